"""Neo4j itself: pinned jars, downloaded once into the cache and verified before each use."""

import hashlib
import json
import os
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lexgraph import places
from lexgraph.errors import ServerError
from lexgraph.progress import track

if TYPE_CHECKING:
    import requests

_AT_ONCE = 6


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
    from filelock import FileLock

    lib = places.cache() / f"neo4j-{release().version}" / "lib"
    lib.mkdir(parents=True, exist_ok=True)
    files = {jar: lib / _file_name(jar) for jar in release().jars}
    with FileLock(lib.parent / "download.lock"):
        if missing := {jar: file for jar, file in files.items() if not _is_sound(jar, file)}:
            _download_all(missing)
    return list(files.values())


def _file_name(jar: str) -> str:
    return jar.replace(":", "_") + ".jar"


def _is_sound(jar: str, file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest() == release().jars[jar]


def _download_all(files: dict[str, Path]) -> None:
    """All share a few connections. To open one for each jar takes longer than the download itself."""
    from concurrent.futures import ThreadPoolExecutor

    import requests
    from requests.adapters import HTTPAdapter, Retry

    with requests.Session() as session, ThreadPoolExecutor(_AT_ONCE) as pool:
        session.mount("https://", HTTPAdapter(max_retries=Retry(3, backoff_factor=0.5)))
        downloads = pool.map(partial(_download, session), files, files.values())
        list(track(downloads, f"Downloading Neo4j {release().version} (once, about 170 MB)", len(files)))


def _download(session: requests.Session, jar: str, file: Path) -> None:
    """A file that is cut short fails its checksum, and so is downloaded again by the next command."""
    from jgo.constants import MAVEN_CENTRAL_URL

    group, artifact, version, *classifier = jar.split(":")
    path = [*group.split("."), artifact, version, "-".join([artifact, version, *classifier]) + ".jar"]
    try:
        response = session.get("/".join([MAVEN_CENTRAL_URL, *path]), timeout=120)
        response.raise_for_status()
        file.write_bytes(response.content)
    except OSError as error:
        raise ServerError(
            f"Could not download {jar}, a part of Neo4j: {error}\n"
            "Run the command again to resume, or use a server of your own with --uri."
        ) from None
    if not _is_sound(jar, file):
        file.unlink()
        raise ServerError(f"The download of {jar} does not match its checksum. Run the command again.")
