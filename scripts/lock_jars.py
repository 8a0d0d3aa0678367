"""Pin the jars of a Neo4j release by SHA-256.

    python scripts/lock_jars.py 2026.10.2 lexgraph/graph/jars.json

Needs Maven (`mvn`), whose reading of Neo4j's runtime closure is the authority.
"""

import hashlib
import json
import subprocess
import sys
import tempfile
from pathlib import Path

BROWSER = "5.24.0"
# It compiles lexgraph/graph/Launcher.java.
JANINO = "3.1.12"
SETTINGS = {
    # Two more ways to call out, and a trust in proxies that a private server has none of.
    "dbms.fleet_manager.enabled": "false",
    "server.fleet_discovery.enabled": "false",
    "server.http.x_forward.enabled": "false",
    # Users' queries keep their meaning. One that starts with CYPHER 25 gets the newer language.
    "db.query.default_language": "CYPHER_5",
    "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
}
"""Those that Neo4j 5 lacks. The others are in lexgraph/graph/store.py."""
POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>lexgraph</groupId><artifactId>server</artifactId><version>1</version><dependencies>
<dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{neo4j}</version></dependency>
<dependency><groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>{browser}</version>
</dependency>
<dependency><groupId>org.codehaus.janino</groupId><artifactId>janino</artifactId><version>{janino}</version>
</dependency></dependencies></project>"""


def closure(version: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(neo4j=version, browser=BROWSER, janino=JANINO))
        options = ["-DincludeScope=runtime", "-DoutputFile=list.txt", "-DoutputAbsoluteArtifactFilename=true"]
        subprocess.run(["mvn", "-q", "-B", "dependency:list", *options], cwd=folder, check=True)
        lines = Path(folder, "list.txt").read_text().splitlines()
    jars = {}
    for line in filter(lambda line: ":jar:" in line, lines):
        group, artifact, _, *classifier, release, _, path = line.split(" -- ")[0].strip().split(":")
        coordinate = ":".join([group, artifact, release, *classifier])
        jars[coordinate] = hashlib.sha256(Path(path).read_bytes()).hexdigest()
    return dict(sorted(jars.items()))


def main(version: str, target: str) -> None:
    lock = {"version": version, "main": "org.neo4j.server.Neo4jCommunity", "settings": SETTINGS}
    if version.startswith("5."):
        lock |= {"main": "org.neo4j.server.CommunityEntryPoint", "settings": {}}
    Path(target).write_text(json.dumps({**lock, "jars": closure(version)}, indent=1) + "\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
