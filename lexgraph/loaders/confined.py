"""Decodes pickles and workbooks in a process with limits on memory and time.

In both formats a few bytes can demand gigabytes, hours or a crash, in more ways than checks could list.
"""

import atexit
import marshal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import psutil

from lexgraph.errors import InputError

_MB = 1 << 20
MOST_MEMORY = 4096 * _MB
# What a byte of a file may cost, in bytes and seconds, beyond a base of 300 MB and 3 s. A workbook is compressed.
_ALLOWANCE = {"pickle": (20, 0.5 / _MB), "workbook": (300, 5 / _MB)}

_one_at_a_time = threading.Lock()


@cache
def _decoder() -> "subprocess.Popen[bytes]":
    """One process serves a whole folder of small files."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("decoders.py"))]
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
    )


@atexit.register
def _dismiss() -> None:
    if _decoder.cache_info().currsize:
        with suppress(OSError), _decoder() as process:
            process.kill()
        _decoder.cache_clear()


def decode(kind: Literal["pickle", "workbook"], file: str | PathLike[str], content: bytes) -> Any:
    memory, seconds = (rate * len(content) for rate in _ALLOWANCE[kind])
    with _one_at_a_time:
        try:
            failure, result = _exchange((kind, content), min(300 * _MB + memory, MOST_MEMORY), 3 + seconds)
        except (EOFError, OSError, psutil.Error):
            failure = "it needs far more memory or time than a real one of its size"
        if failure or len(content) > 8 * _MB:
            _dismiss()
    if failure:
        raise InputError(file, f"cannot be read as a {kind}: {failure}")
    return marshal.loads(result)


def _exchange(request: tuple[str, bytes], memory: float, seconds: float) -> Any:
    if _decoder().poll() is not None:
        _dismiss()
    process: Any = _decoder()
    watched = psutil.Process(process.pid)
    deadline = sum(watched.cpu_times()[:2]) + seconds

    def talk() -> Any:
        marshal.dump(request, process.stdin)
        process.stdin.flush()
        return marshal.load(process.stdout)

    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(talk)
        try:
            while not wait([reply], timeout=0.01).done:
                if watched.memory_info().rss > memory or sum(watched.cpu_times()[:2]) > deadline:
                    process.kill()
        finally:
            if not reply.done():
                process.kill()
        return reply.result()
