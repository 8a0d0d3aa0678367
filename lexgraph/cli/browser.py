"""Neo4j Browser, and other clients of the same graph."""
