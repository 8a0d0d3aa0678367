"""The plain values that all layers share, such as Sense, Space and Dataset, and how dates and codes are written."""
