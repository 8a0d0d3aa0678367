"""`make demo` in a new clone with empty caches, for this release and for the first."""

import shutil
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

from benchmarks.timing import Ratio, environment

FIRST_RELEASE = "06639da"


def _unpack(commit: str, folder: Path) -> None:
    archive = folder.with_suffix(".tar")
    subprocess.run(["git", "archive", "--output", archive, commit], cwd=Path(__file__).parents[1], check=True)
    shutil.unpack_archive(archive, folder, filter="data")
    archive.unlink()


def _megabytes(folder: Path) -> int:
    return round(sum(file.lstat().st_size for file in folder.rglob("*")) / 1e6)


def _demo(commit: str, folder: Path) -> float:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    clone, cache = folder / "clone", folder / "cache"
    _unpack(commit, clone)
    fresh = environment(folder / "home") | {"LEXGRAPH_CACHE": str(cache), "PIP_NO_CACHE_DIR": "1"}
    fresh["PYTHON"] = sys.executable
    fresh.pop("PYTHONDONTWRITEBYTECODE", None)
    moments = [time.perf_counter()]
    with subprocess.Popen(
        ["make", "demo"], cwd=clone, env=fresh, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as make:
        moments += [time.perf_counter() for _ in make.stdout]
    moments.append(time.perf_counter())
    subprocess.run([clone / ".venv/bin/lexgraph", "server", "stop"], env=fresh, capture_output=True, check=True)
    if make.returncode:
        raise RuntimeError(f"`make demo` failed in {clone}")
    print(
        f"`make demo` at {commit}: silent for at most {max(b - a for a, b in pairwise(moments)):.0f} s; "
        f"it installed {_megabytes(clone / '.venv'):,} MB, and {_megabytes(cache)} MB of Neo4j."
    )
    return moments[-1] - moments[0]


def first_release(work: Path) -> Path:
    """The first release's `lexgraph` program, installed if need be."""
    program = work / "first-release/clone/.venv/bin/lexgraph"
    if not program.exists():
        _demo(FIRST_RELEASE, work / "first-release")
    return program


def demo(work: Path) -> Ratio:
    theirs = _demo(FIRST_RELEASE, work / "first-release")
    return Ratio("`make demo` on a fresh machine", "0.1.0", _demo("HEAD", work / "this-release"), theirs)
