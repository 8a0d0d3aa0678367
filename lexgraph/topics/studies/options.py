"""The ranges of the studies' numeric options."""

from numbers import Real

from lexgraph.errors import LexgraphError

_RANGES = {"paths": (1, 1_000), "points": (3, 100), "trials": (1, 100_000), "seed": (0, 2**63)}


def checked(**numbers: int) -> dict[str, int]:
    """The same numbers, once each is known to be whole and within its option's range."""
    for name, number in numbers.items():
        low, high = _RANGES[name]
        if not (isinstance(number, Real) and low <= number <= high and number == int(number)):
            raise LexgraphError(f"--{name} must be a whole number from {low} to {high:,}, not {number!r}.")
    return {name: int(number) for name, number in numbers.items()}
