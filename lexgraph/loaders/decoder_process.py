"""Runs `decoders` in a child process with limits on memory and time.

In a pickle or a workbook a few bytes can demand gigabytes, hours or a crash, in more ways than checks could list.
"""

import atexit
import marshal
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

import psutil

from lexgraph.errors import InputError, LexgraphError

_MB = 1 << 20
MOST_MEMORY = 4096 * _MB
# What a byte of a file may cost, in bytes and seconds, beyond a base of 300 MB and 3 s. A workbook is compressed.
_COST_PER_BYTE = {"pickle": (20, 0.5 / _MB), "workbook": (300, 15 / _MB)}
_CLOCK_FACTOR = 4

_LOCK = threading.Lock()


class _Decoder(NamedTuple):
    process: Any
    """The `subprocess.Popen` that was started. In a Windows venv it is only a launcher."""
    pid: int
    """The id that the interpreter behind any launcher reports."""

    def usage(self) -> tuple[int, float] | None:
        """Its bytes of memory and seconds of processor time, or None if the system will not tell."""
        try:
            watched = psutil.Process(self.pid)
            return watched.memory_info().rss, sum(watched.cpu_times()[:2])
        # On macOS psutil lets the last two through.
        except psutil.Error, OSError, SystemError:
            return None

    def kill(self) -> None:
        # A launcher ends with its interpreter, whose id may then be another program's.
        if self.process.poll() is None:
            with suppress(OSError):
                os.kill(self.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            self.process.kill()


@cache
def _decoder() -> _Decoder:
    """Start the process, or reuse it, so that one serves a whole folder of small files."""
    command = [sys.executable, "-P", str(Path(__file__).with_name("decoders.py"))]
    try:
        process: Any = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, start_new_session=True
        )
        return _Decoder(process, marshal.load(process.stdout))
    except OSError, EOFError, ValueError:
        raise LexgraphError(f"{sys.executable} cannot be started to read workbooks and pickles.") from None


@atexit.register
def _stop_decoder() -> None:
    if _decoder.cache_info().currsize:
        with suppress(OSError), _decoder().process:
            _decoder().kill()
        _decoder.cache_clear()


def decode(
    kind: Literal["pickle", "workbook"], file: str | PathLike[str], content: bytes, words: list[str] | None = None
) -> Any:
    """The plain data in a file. Of a pickled mapping, only the entries of `words` come back, if any are given."""
    memory, seconds = (rate * len(content) for rate in _COST_PER_BYTE[kind])
    with _LOCK:
        try:
            failure, result = _exchange((kind, words), content, min(300 * _MB + memory, MOST_MEMORY), 3 + seconds)
        except EOFError, OSError:
            failure = "it needs far more memory or time than a real one of its size"
        if failure or len(content) > 8 * _MB:
            _stop_decoder()
    if failure:
        raise InputError(file, f"cannot be read as a {kind}: {failure}")
    return marshal.loads(result)


def _exchange(request: tuple[str, list[str] | None], content: bytes, memory: float, seconds: float) -> Any:
    if _decoder().process.poll() is not None:
        _stop_decoder()
    decoder = _decoder()
    started, before = time.monotonic(), decoder.usage()

    def is_over_limit() -> bool:
        now = decoder.usage()
        if now and now[0] > memory:
            return True
        if now and before:
            return now[1] - before[1] > seconds
        # The clock also runs while other programs do, so it allows more.
        return time.monotonic() - started > _CLOCK_FACTOR * seconds

    def send_and_receive() -> Any:
        marshal.dump((*request, len(content)), decoder.process.stdin)
        decoder.process.stdin.write(content)
        decoder.process.stdin.flush()
        return marshal.load(decoder.process.stdout)

    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(send_and_receive)
        try:
            while not wait([reply], timeout=0.01).done:
                if is_over_limit():
                    decoder.kill()
        finally:
            if not reply.done():
                decoder.kill()
        return reply.result()
