"""Neo4j itself: pinned jars, downloaded once into the cache and verified before each use."""

import hashlib
import json
import os
import shutil
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lexgraph import places
from lexgraph.errors import ServerError
from lexgraph.progress import track


class Release(NamedTuple):
    """What scripts/lock_jars.py writes."""

    version: str
    main: str
    settings: dict[str, str]
    jars: dict[str, str]
    """The SHA-256 of each group:artifact:version[:classifier]."""


@cache
def release() -> Release:
    lock = Path(os.environ.get("LEXGRAPH_JARS") or Path(__file__).with_name("jars.json"))
    return Release(**json.loads(lock.read_text(encoding="utf-8")))


def library() -> list[Path]:
    """The release's jars, each of them whole."""
    from concurrent.futures import ThreadPoolExecutor

    from filelock import FileLock

    folder = places.cache() / f"neo4j-{release().version}"
    lib, partial = folder / "lib", folder / "partial"
    lib.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "download.lock"):
        missing = [jar for jar in release().jars if not _is_sound(jar, lib / _file_name(jar))]
        if missing:
            # jgo writes in place and trusts what it finds, so it works in a folder that starts empty.
            shutil.rmtree(partial, ignore_errors=True)
            with ThreadPoolExecutor(6) as pool:
                downloads = pool.map(lambda jar: _download(jar, partial), missing)
                doing = f"Downloading Neo4j {release().version} (once, about 150 MB)"
                for jar, file in track(zip(missing, downloads, strict=True), doing, len(missing)):
                    file.replace(lib / _file_name(jar))
            shutil.rmtree(partial)
    return [lib / _file_name(jar) for jar in release().jars]


def _file_name(jar: str) -> str:
    return jar.replace(":", "_") + ".jar"


def _is_sound(jar: str, file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest() == release().jars[jar]


def _download(jar: str, partial: Path) -> Path:
    from jgo.maven import MavenContext

    group, artifact, version, *classifier = jar.split(":")
    component = MavenContext(repo_cache=partial, timeout=120).project(group, artifact).at_version(version)
    try:
        file = component.artifact(classifier="".join(classifier)).resolve()
    except (OSError, RuntimeError, ValueError) as error:
        raise ServerError(
            f"Could not download {jar}, a part of Neo4j: {error}\n"
            "Run the command again to resume, or use a server of your own with --uri."
        ) from None
    if not _is_sound(jar, file):
        raise ServerError(f"The download of {jar} does not match its checksum. Run the command again.")
    return file
