"""The Neo4j side: the private server, the connection, the schema, and the writing of datasets."""

import sys


def import_without_arrays() -> None:
    """Import the driver as if numpy, pandas and pyarrow were not installed.

    It imports each that it finds, only to accept their values as parameters, and they take four fifths
    of its import time. lexgraph sends plain Python values. The library never calls this, since it would
    change the driver for the program around it.
    """
    hidden = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import neo4j  # noqa: F401
    finally:
        for name in hidden:
            del sys.modules[name]
