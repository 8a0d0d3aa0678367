name: lexgraph

x-password: &password ${LEXGRAPH_PASSWORD:?Set LEXGRAPH_PASSWORD to a password of 8 or more characters, with no slash}

services:
  neo4j:
    image: neo4j:2026.10.2-community
    restart: unless-stopped
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${LEXGRAPH_PASSWORD:?Set LEXGRAPH_PASSWORD to a password of 8 or more characters, with no slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_db_query_default__language: CYPHER_5
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:;
        connect-src 'self' ws://localhost:7687 ws://127.0.0.1:7687; frame-ancestors 'none'
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 2g
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, http://localhost:7474]
      interval: 5s
      timeout: 5s
      retries: 30

  lexgraph:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    profiles: [command]
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      LEXGRAPH_URI: bolt://neo4j:7687
      LEXGRAPH_PASSWORD: *password
    volumes:
      - ${LEXGRAPH_FILES:-.}:/work

volumes:
  graph:
