"""Concept codes: `03.13.04.04|04.03.02 n` is main tiers, sub-tiers and a part of speech."""

import re
from functools import lru_cache
from typing import NamedTuple

DEEPEST = 32
TOP_TIERS = {1: "The world", 2: "The mind", 3: "Society"}

_TIERS = r"[0-9]{1,6}(?:\.[0-9]{1,6})*"
_CODE = re.compile(rf"({_TIERS})\.?(?:\s*\|\s*({_TIERS})\.?)?\s*([^\W\d_](?:[^\W\d_]|\. ?){{0,19}})?")


class Code(NamedTuple):
    main: tuple[int, ...]
    sub: tuple[int, ...] = ()
    pos: str = ""

    @property
    def tiers(self) -> tuple[int, ...]:
        return self.main + self.sub

    @property
    def parent(self) -> "Code | None":
        """The code less its last tier."""
        if self.sub:
            return Code(self.main, self.sub[:-1], self.pos)
        return Code(self.main[:-1], (), self.pos) if len(self.main) > 1 else None

    def __str__(self) -> str:
        tiers = "|".join(".".join([f"{tier:02}" for tier in part]) for part in (self.main, self.sub) if part)
        return f"{tiers} {self.pos}" if self.pos else tiers


@lru_cache(maxsize=1 << 19)
def parse_code(text: str) -> Code:
    """Read a code, or raise ValueError with the cause.

    >>> parse_code("03.13|04 n")
    Code(main=(3, 13), sub=(4,), pos='n')
    """
    found = _CODE.fullmatch(" ".join(text.split()))
    if not found:
        raise ValueError(f'"{text[:80]}" is no concept code; write one such as 03.13.04 n or 03.13.04|02.01 vt')
    main, sub = (tuple(map(int, part.split("."))) if part else () for part in (found[1], found[2]))
    if len(main) + len(sub) > DEEPEST:
        raise ValueError(f'the code "{text[:80]}" has more than {DEEPEST} tiers')
    return Code(main, sub, (found[3] or "").lower())
