"""Clocks, gauges, and the rows of the result."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

LEXGRAPH = str(Path(sys.executable).with_name("lexgraph"))


class Ratio(NamedTuple):
    work: str
    baseline: str
    ours: float
    theirs: float

    def __str__(self) -> str:
        ratio = self.theirs / self.ours
        return f"| {self.work} | {self.ours:.3g} s | {self.baseline} | {self.theirs:.4g} s | {ratio:.1f}× |"


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def race(*runners: Callable[[], Any], rounds: int) -> list[tuple[float, Any]]:
    """Each runner's median time and last result. They take turns, so a slow spell falls on all alike."""
    laps = [[timed(runner) for runner in runners] for _ in range(rounds)]
    return [(statistics.median(seconds for seconds, _ in own), own[-1][1]) for own in zip(*laps, strict=True)]


def environment(home: Path) -> dict[str, str]:
    """Never anyone's server but the benchmark's own."""
    return {name: value for name, value in os.environ.items() if name != "LEXGRAPH_URI"} | {"LEXGRAPH_HOME": str(home)}


def command(home: Path, *arguments: object, program: str | Path = LEXGRAPH) -> str:
    done = subprocess.run([program, *map(str, arguments)], env=environment(home), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout


def gauged(home: Path, *arguments: object, program: str | Path = LEXGRAPH) -> tuple[float, int, int]:
    """A command's seconds, the peak memory of its Python processes, and the peak growth of the disk's use."""
    start, free, memory, disk = time.perf_counter(), shutil.disk_usage(home.parent).free, 0, 0
    process = psutil.Popen([program, *map(str, arguments)], env=environment(home), stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            family = [process, *(child for child in process.children() if child.name() != "java")]
            memory = max(memory, sum(member.memory_info().rss for member in family))
        disk = max(disk, free - shutil.disk_usage(home.parent).free)
        time.sleep(0.1)
    if process.returncode:
        raise RuntimeError(f"lexgraph {arguments} failed")
    return time.perf_counter() - start, memory, disk
