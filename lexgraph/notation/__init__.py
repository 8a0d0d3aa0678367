"""The thesaurus's two small languages: dates and concept codes."""
