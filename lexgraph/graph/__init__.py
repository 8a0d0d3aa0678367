"""The Neo4j side: the private server, the connection, the schema, and the writing of datasets."""
