"""From concepts to words."""
