"""The private server's neo4j.conf."""

from collections.abc import Mapping

import psutil

from lexgraph.graph.jars import release

HOST = "127.0.0.1"


def heap() -> str:
    return f"{min(max(psutil.virtual_memory().total // 6 >> 20, 1024), 4096)}m"


def configuration(bolt: int, http: int, overrides: Mapping[str, str]) -> str:
    sockets = " ".join(f"ws://{host}:{bolt}" for host in (HOST, "localhost"))
    settings = {
        "server.default_listen_address": HOST,
        "server.default_advertised_address": HOST,
        "server.bolt.listen_address": f":{bolt}",
        "server.bolt.advertised_address": f":{bolt}",
        "server.http.listen_address": f":{http}",
        "server.http.advertised_address": f":{http}",
        "server.http.enabled": "true",
        "server.bolt.enabled": "true",
        "server.memory.pagecache.size": f"{min(psutil.virtual_memory().total // 4 >> 20, 8192)}m",
        # The HTTP port answers pages of any origin, so the password is all that keeps them out.
        "dbms.security.auth_enabled": "true",
        "dbms.security.allow_csv_import_from_file_urls": "false",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        # Browser calls outside hosts whatever the settings above say, unless a policy confines it.
        "dbms.security.http_static_content_security_policy_header": (
            "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
            "img-src 'self' data: blob:; font-src 'self' data:; worker-src 'self' blob:; "
            f"connect-src 'self' {sockets}; object-src 'none'; frame-ancestors 'none'; form-action 'self'"
        ),
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
        "db.tx_log.rotation.retention_policy": "keep_none",
        "db.tx_log.preallocate": "false",
        **release().settings,
        **overrides,
    }
    return "".join(f"{name}={value}\n" for name, value in settings.items())
