"""What a study of a category found, in words, and how it differs from the paper's."""

from collections.abc import Sequence

import numpy as np

from lexgraph.analysis.change import words_needed
from lexgraph.analysis.regression import FEWEST_TO_FIT
from lexgraph.model.text import counted
from lexgraph.topics.studies.categories.design import BOUNDED_K, Design
from lexgraph.topics.studies.categories.findings import Findings, spaced
from lexgraph.topics.studies.categories.published import Published
from lexgraph.topics.studies.verdicts import (
    LEVEL,
    Finding,
    Verdict,
    decimal,
    in_words,
    judge,
    judge_correlation,
    p_text,
    untested,
)

_CLAIMS = {
    ("prototypicality and rate", "r"): "typical emotion words change less",
    ("rating and rate", "r"): "the names of typical birds change more",
    ("main", "β prototypicality"): "typical words change less at equal frequency and valence",
    ("main", "β rating"): "typical birds' names change more at equal frequency",
    ("main", "β log_frequency"): "frequent words change less",
    ("prototypicality and bounded_rate", "r"): "typical words change less within the category",
    ("more predictors", "β prototypicality"): "the effect survives senses, depth and age of acquisition",
    ("ratings as predictor", "β rating"): "words that people rate as typical change less",
    ("estimate and rating", "r"): "estimated prototypicality agrees with people's ratings",
    ("first_year and rating", "r"): "typical words are older",
}
"""By the analysis and statistic that the paper rests each on."""
_TYPICALITY_AND_RATE = {
    ("prototypicality and rate", "r"), ("rating and rate", "r"), ("prototypicality and bounded_rate", "r"),
    ("main", "β prototypicality"), ("main", "β rating"), ("more predictors", "β prototypicality"),
}  # fmt: skip
"""The claims that the shape of any cluster could produce."""
_NOT_FOUND_FOR_BIRDS = {("estimate and rating", "r"), ("first_year and rating", "r")}


def main_result(design: Design, findings: Findings, studied: int) -> str:
    """Whether typical words change less, judged against the random categories."""
    found, chance = findings.correlations.get(design.main_correlation), findings.random_categories
    if found is None or found.n < FEWEST_TO_FIT:
        if studied >= FEWEST_TO_FIT and found is None:
            return "No conclusion: typicality and rate of change cannot be correlated for these words."
        count = counted(found.n if found else studied, "word")
        return f"No conclusion: {count} cannot show whether typical words change less. That takes {FEWEST_TO_FIT}."
    direction = "less" if found.r < 0 else "more"
    numbers = f"r = {decimal(found.r)} over {found.n:,} words"
    if chance is None:
        return (
            f"No conclusion: {numbers} ({p_text(found.p)} by the paper's test, which flatters), and the vectors "
            "have too few other words to test that against random categories."
        )
    low, middle, high = np.quantile(chance.correlations, [0.025, 0.5, 0.975])
    evidence = (
        f"{numbers}, where random clusters of that size and tightness give {decimal(middle)} (95% of them from "
        f"{decimal(low)} to {decimal(high)}). Against them {p_text(chance.p(found.r))}; by the paper's test, "
        f"which expects 0, {p_text(found.p)}."
    )
    if _exceeds_random(design, findings):
        return f"Typical words change {direction} here, beyond what random categories show: {evidence}"
    if found.p < LEVEL:
        return f"Typical words change {direction} here, but no more so than in random categories: {evidence}"
    return f"There is no evidence here that typical words change less, or more: {evidence}"


def beside_the_paper(design: Design, findings: Findings, published: Published) -> list[str]:
    """A line for each of the paper's findings."""
    judged = []
    for key, claim in _CLAIMS.items():
        analysis, statistic = key
        if statistic not in published.numbers.get(analysis, {}):
            continue
        if design.focus == "rating" and key in _NOT_FOUND_FOR_BIRDS:
            continue
        finding = _judge(claim, analysis, statistic, findings, published)
        if finding.verdict == Verdict.HOLDS and key in _TYPICALITY_AND_RATE and not _exceeds_random(design, findings):
            finding = finding._replace(verdict=Verdict.PAPERS_TEST_ONLY)
        judged.append(finding)
    return in_words(judged)


def beside_the_papers_categories(design: Design, findings: Findings) -> list[str]:
    """For a category that the paper did not study, which of its two it resembles, if that is known."""
    text = "The paper found that typical emotion words change less, and typical birds' names more."
    if _exceeds_random(design, findings):
        is_negative = findings.correlations[design.main_correlation].r < 0
        text += f" This category has the sign of the {'emotions' if is_negative else 'birds'}."
    return [f"{text} It did not study this list, and used no random categories."]


def differences(settings: Sequence[str], data: Sequence[str]) -> list[str]:
    """How the settings and the data depart from the paper's."""
    lines = []
    if settings:
        lines.append(
            f"The settings are not the paper's: {'; '.join(settings)}. This measures something else, so the "
            "paper's numbers are not comparable, and the verdicts neither confirm nor refute it."
        )
    if data:
        lines.append(f"The data are not the paper's: {'; '.join(data)}. Expect its signs at most, not its numbers.")
    return lines


def _exceeds_random(design: Design, findings: Findings) -> bool:
    """Whether r is significantly further out, on its own side of 0, than the random categories' are."""
    found, chance = findings.correlations.get(design.main_correlation), findings.random_categories
    if found is None or chance is None or found.n < FEWEST_TO_FIT:
        return False
    return bool(chance.p(found.r) < LEVEL and found.r * (found.r - np.median(chance.correlations)) > 0)


def _judge(claim: str, analysis: str, statistic: str, findings: Findings, published: Published) -> Finding:
    theirs = published.numbers[analysis]
    terms = [name.removeprefix("β ") for name in theirs if name.startswith("β ")] or analysis.split(" and ")
    fit, correlation = findings.models.get(analysis), findings.correlations.get(analysis)
    if lacking := [term for term in terms if not findings.has(term) or (fit and term not in fit.terms)]:
        return untested(claim, f"no {', '.join(map(spaced, lacking))}")
    if fit:
        beta, p = fit.coefficients.loc[statistic.removeprefix("β "), ["beta", "p"]]
        return judge(claim, theirs[statistic], beta, p, f"β = {decimal(beta, 3)}")
    fewest = words_needed(BOUNDED_K) if "bounded_rate" in terms else FEWEST_TO_FIT
    if correlation and correlation.n >= fewest:
        return judge_correlation(claim, theirs[statistic], correlation.r, correlation.p)
    return untested(claim, f"it needs data on {fewest} words")
