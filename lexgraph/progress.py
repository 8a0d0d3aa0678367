"""Notices and progress bars. They go to stderr, so that stdout holds only the answer."""

import re
import sys
from collections.abc import Iterable, Iterator, Sized

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Spell out control characters, which a terminal would obey."""
    return _CONTROLS.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def say(notice: str) -> None:
    print(printable(notice), file=sys.stderr, flush=True)


def track[T](items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    """Yield the items under a progress bar or, where stderr is no terminal, a line at each quarter."""
    if total is None and isinstance(items, Sized):
        total = len(items)
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import track as bar

        yield from bar(items, escape(printable(doing)), total, console=Console(stderr=True), transient=True)
        return
    say(f"{doing}...")
    for done, item in enumerate(items, 1):
        yield item
        if total and total >= 8 and 4 * done // total > 4 * (done - 1) // total:
            say(f"{doing}: {done:,} of {total:,}")
