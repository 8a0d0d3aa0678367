"""Neo4j Browser's files, unpacked in the cache, so that the server can serve a page of lexgraph's among them."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from lexgraph import places
from lexgraph.graph.jars import release


def served_folder() -> Path:
    """What lexgraph's servers serve at /browser/. It is absent until one has started."""
    # Jetty serves nothing through a symbolic link.
    return places.cache().resolve() / f"neo4j-{release().version}" / "web" / "browser"


def class_path(jars: Sequence[Path]) -> list[str]:
    """The jars' addresses, with the unpacked folder in place of Browser's jar."""
    return [_unpack(jar).as_uri() + "/" if "neo4j-browser" in jar.name else jar.as_uri() for jar in jars]


def _unpack(jar: Path) -> Path:
    import zipfile

    from filelock import FileLock

    root = served_folder().parent
    with FileLock(root.with_suffix(".lock")):
        if not root.exists():
            with tempfile.TemporaryDirectory(dir=root.parent) as draft, zipfile.ZipFile(jar) as archive:
                archive.extractall(Path(draft, root.name))
                Path(draft, root.name).replace(root)
    return root
