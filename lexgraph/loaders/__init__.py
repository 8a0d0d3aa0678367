"""Files to plain records. A loader knows its format, and nothing of Neo4j."""
