"""Where lexgraph keeps things on disk."""

import os
from pathlib import Path

AnyPath = str | os.PathLike[str]


def home() -> Path:
    """The folder of one graph and its server."""
    if chosen := os.environ.get("LEXGRAPH_HOME"):
        return Path(chosen)
    import platformdirs

    return platformdirs.user_data_path("lexgraph", appauthor=False)


def cache() -> Path:
    """The folder of downloads, which every home shares."""
    if chosen := os.environ.get("LEXGRAPH_CACHE"):
        return Path(chosen).expanduser().resolve()
    import platformdirs

    return platformdirs.user_cache_path("lexgraph", appauthor=False)
