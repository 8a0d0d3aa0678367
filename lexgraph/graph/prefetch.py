"""Making the next batch while this one is written."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def one_ahead(batches: Iterable[T]) -> Iterator[T]:
    remaining = iter(batches)
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(lambda: next(remaining, None))
        while (batch := coming.result()) is not None:
            coming = thread.submit(lambda: next(remaining, None))
            yield batch
