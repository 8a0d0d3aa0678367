"""Pure functions from records and arrays to results. Nothing here knows of files or of Neo4j."""
