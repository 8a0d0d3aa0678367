"""Saying in words what became of a paper's findings."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

LEVEL = 0.05
"""A p below this is significant."""
TOO_LITTLE = "the words are too few or too alike"


class Verdict(StrEnum):
    HOLDS = "Holds"
    PAPERS_TEST_ONLY = "Holds by the paper's test only"
    SAME_SIGN = "Same sign, not significant"
    OPPOSITE = "Opposite sign"
    OPPOSITE_BY_CHANCE = "Opposite sign, not significant"
    UNTESTED = "Could not be tested"


class Finding(NamedTuple):
    claim: str
    """What the paper found, as a clause."""
    verdict: Verdict
    evidence: str
    """Our numbers, or why there are none."""


def judge(claim: str, published: float, ours: float, p: float, evidence: str) -> Finding:
    """Set the sign of our statistic against the published one's.

    >>> judge("long words change less", -0.3, 0.2, 0.01, "r = .20").verdict.value
    'Opposite sign'
    """
    if ours * published > 0:
        verdict = Verdict.HOLDS if p < LEVEL else Verdict.SAME_SIGN
    else:
        verdict = Verdict.OPPOSITE if p < LEVEL else Verdict.OPPOSITE_BY_CHANCE
    return Finding(claim, verdict, f"{evidence}, {p_text(p)}")


def judge_correlation(claim: str, published: float, r: float | None, p: float | None, symbol: str = "r") -> Finding:
    if r is None or p is None:
        return untested(claim, TOO_LITTLE)
    return judge(claim, published, r, p, f"{symbol} = {decimal(r)}")


def untested(claim: str, why: str) -> Finding:
    return Finding(claim, Verdict.UNTESTED, why)


def in_words(findings: Sequence[Finding]) -> list[str]:
    """A line for each finding, from those that hold to those that could not be tested."""
    return [
        f"{verdict}: {finding.claim} ({finding.evidence})."
        for verdict in Verdict
        for finding in findings
        if finding.verdict == verdict
    ]


def decimal(value: float, places: int = 2) -> str:
    """A number as the papers print it.

    >>> decimal(-0.462), decimal(10.04, 1)
    ('−.46', '10.0')
    """
    digits = f"{abs(value):.{places}f}".removeprefix("0")
    return f"−{digits}" if value < 0 else digits


def p_text(p: float) -> str:
    return "p < .001" if p < 0.001 else f"p = {decimal(p, 3)}"
