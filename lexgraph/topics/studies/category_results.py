"""Records the statistics of a category study, compares them with the paper's, and writes the conclusion."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pandas as pd

from lexgraph.analysis.categories import RandomCategories
from lexgraph.analysis.change import words_needed
from lexgraph.analysis.regression import (
    MIN_WORDS_TO_FIT,
    Correlation,
    InsufficientDataError,
    Regression,
    correlate,
    regress,
)
from lexgraph.model.codes import matching_pos
from lexgraph.model.decades import period_holding
from lexgraph.model.text import counted
from lexgraph.topics.studies import category_figures as figures
from lexgraph.topics.studies.category_data import CategoryData
from lexgraph.topics.studies.category_plans import BOUNDED_K, MOST_INFLUENTIAL_BIRDS, PAPER_K, Plan, Published
from lexgraph.topics.studies.study import (
    SIGNIFICANCE_LEVEL,
    Finding,
    Study,
    Verdict,
    decimal,
    judge,
    judge_correlation,
    p_text,
    untested,
    verdict_lines,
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
"""The paper's findings, by the analysis and the statistic that support each."""
_TYPICALITY_AND_RATE = {
    ("prototypicality and rate", "r"), ("rating and rate", "r"), ("prototypicality and bounded_rate", "r"),
    ("main", "β prototypicality"), ("main", "β rating"), ("more predictors", "β prototypicality"),
}  # fmt: skip
"""The findings that any cluster of words might show, and so must also exceed the random categories."""
_NOT_FOUND_FOR_BIRDS = {("estimate and rating", "r"), ("first_year and rating", "r")}
"""The paper reports these statistics for birds too, but claims no effect."""


@dataclass
class Results:
    """The correlations and regressions run so far. Their figures and omissions are added to `study`."""

    study: Study
    missing_terms: dict[str, str]
    """The terms that no word has a value for, each with the reason."""
    correlations: dict[str, Correlation] = field(default_factory=dict)
    regressions: dict[str, Regression] = field(default_factory=dict)
    formulae: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, dict[str, float]] = field(default_factory=dict)
    """By analysis, then by statistic, under the same names as the published numbers."""
    random_categories: RandomCategories | None = None
    p_matched: float | None = None
    """The main correlation's p against the random categories."""
    skipped_figures: list[str] = field(default_factory=list)
    """The figures that had too few words."""
    omissions: dict[tuple[str, str], list[str]] = field(default_factory=lambda: defaultdict(list))
    """For each (what, why), the analyses that left it out, so that it is reported once."""

    def has(self, *terms: str) -> bool:
        return self.missing_terms.keys().isdisjoint(terms)

    def correlate(self, words: pd.DataFrame, x: str, y: str) -> Correlation | None:
        """Correlate two columns and record the result, or record why there is none."""
        name = f"{x} and {y}"
        if not self.has(x, y):
            return None
        try:
            found = self.correlations[name] = correlate(words, x, y)
        except InsufficientDataError as reason:
            self.study.leave_out(f"The correlation of {_spaced(name)}", f"{_spaced(str(reason)).capitalize()}.")
            return None
        self.numbers[name] = {"n": found.n, "r": found.r}
        for term in (x, y):
            self._record_words_without(term, list(words.index[words[term].isna()]), f"correlation of {_spaced(name)}")
        return found

    def add_scatter(
        self, name: str, points: pd.DataFrame, labels: tuple[str, str], correlation: Correlation | None,
        p_matched: float | None = None,
    ) -> None:  # fmt: skip
        """Add the figure of a correlation, if there is one. `points` has the two columns x and y."""
        if correlation is None:
            return
        if correlation.n < MIN_WORDS_TO_FIT:
            self.skipped_figures.append(name)
            return
        x, y = labels
        caption = f"{y} against {x[0].lower()}{x[1:]}, with the line of fit and its 95% band."
        self.study.figure(name, caption, partial(figures.draw_scatter, points.dropna(), labels, correlation, p_matched))

    def regress(
        self, name: str, words: pd.DataFrame, outcome: str, terms: Sequence[str], span: str
    ) -> Regression | None:
        """Fit and record a regression, and add its figure. The first term is the predictor; the rest are controls."""
        what = f'regression "{name}"'
        try:
            fit = regress(words, outcome, terms[0], [term for term in terms[1:] if self.has(term)])
        except InsufficientDataError as reason:
            self.study.leave_out(f"The {what}", f"{_spaced(str(reason)).capitalize()}.")
            return None
        for term, why in fit.terms_left_out.items():
            self.omissions[f"The term {_spaced(term)}", why.capitalize()].append(what)
        formula = f"{_spaced(outcome)} {span} ~ {' + '.join(map(_spaced, fit.terms))}"
        if formula in self.formulae.values():
            self.study.leave_out(f"The {what}", "None of its further terms can be used.")
            return None
        for term, lacking in fit.words_left_out.items():
            self._record_words_without(term, lacking, what)
        self.regressions[name], self.formulae[name] = fit, formula
        betas = {f"β {term}": fit.coefficients.loc[term, "beta"] for term in fit.terms}
        self.numbers[name] = {"n": len(fit.cooks), "adjusted R²": fit.adjusted_r2, **betas}
        self.study.figure(
            f"coefficients-{name.replace(' ', '-')}",
            f"Coefficients of {formula}, with standard errors. * p < .05, ** p < .01, *** p < .001.",
            partial(figures.draw_coefficients, fit, f"{_spaced(outcome)}, {span}"),
            (6.4, 1.4 + 0.36 * len(fit.terms)),
        )
        return fit

    def add_tables(self) -> None:
        """Add the tables of all the correlations and regressions, and report what they left out."""
        study = self.study
        study.section("All the statistics", "Correlations are Pearson's, tests are two-tailed, and logs are natural.")
        if self.correlations:
            rows = [(*name.split(" and "), *found) for name, found in self.correlations.items()]
            study.table("correlations", "Correlations", pd.DataFrame(rows, columns=["x", "y", "r", "p", "n"]))
        if self.regressions:
            fits = [(k, self.formulae[k], len(m.cooks), m.adjusted_r2, m.p) for k, m in self.regressions.items()]
            columns = ["model", "formula", "n", "adjusted_r2", "p"]
            study.table("models", "Regressions", pd.DataFrame(fits, columns=columns))
            terms = pd.concat({k: fit.coefficients for k, fit in self.regressions.items()}, names=["model", "term"])
            note = "Error is the standard error; low and high bound the 95% interval."
            study.table("coefficients", "Coefficients", terms.reset_index(), [note], max_rows=100)
        for (what, why), analyses in self.omissions.items():
            study.leave_out(what, f"{why}. Not in: {', '.join(analyses)}.")
        if self.skipped_figures:
            study.leave_out(
                f"The figures of {', '.join(self.skipped_figures)}", f"A figure needs {MIN_WORDS_TO_FIT} words."
            )

    def is_comparable(self, analysis: str, published: Published) -> bool:
        """Whether an analysis was run with the paper's settings and, for a regression, with the paper's terms."""
        return self.study.comparable and self.numbers.get(analysis, {}).keys() == published.numbers[analysis].keys()

    def _record_words_without(self, term: str, words: list[str], analysis: str) -> None:
        if words:
            self.omissions[", ".join(words), f"No {_spaced(term)}"].append(analysis)


def headline_table(results: Results, plan: Plan) -> pd.DataFrame:
    """Tabulate the main correlation and regression, and how well prototypicality agrees with the ratings."""
    correlation, published, rows = plan.main_correlation, plan.published, []
    if found := results.correlations.get(correlation):
        rows.append((correlation, "r", found.r, found.p, found.n))
    if fit := results.regressions.get("main"):
        terms, n = fit.coefficients.loc[fit.terms], len(fit.cooks)
        rows += [("main", f"β {term}", row["beta"], row["p"], n) for term, row in terms.iterrows()]
        rows.append(("main", "adjusted R²", fit.adjusted_r2, fit.p, n))
    if found := results.correlations.get("estimate and rating"):
        rows.append(("estimate and rating", "r", found.r, found.p, found.n))
    frame = pd.DataFrame(rows, columns=["analysis", "statistic", "value", "p", "n"])
    if published:
        frame["published"] = [
            published.numbers[analysis].get(statistic) if results.is_comparable(analysis, published) else None
            for analysis, statistic, *_ in rows
        ]
    frame["p_matched"] = [results.p_matched if analysis == correlation else None for analysis, *_ in rows]
    return frame


def conclude(study: Study, results: Results, data: CategoryData, studied: int, pos: str) -> None:
    """Write the conclusion, and compare with the paper if it studied this category. `studied` counts the words."""
    plan, published = data.plan, data.plan.published
    study.conclusion = [_main_result(plan, results, studied)]
    if not published:
        text = "The paper found that typical emotion words change less, and typical birds' names more."
        if _exceeds_random(plan, results):
            is_negative = results.correlations[plan.main_correlation].r < 0
            text += f" This category has the sign of the {'emotions' if is_negative else 'birds'}."
        study.conclusion.append(f"{text} It did not study this list, and used no random categories.")
        return
    study.conclusion += _verdicts(plan, results, published)
    other_settings, other_data = _other_settings(data, published, pos), _other_data(plan, published, studied)
    if other_settings:
        study.conclusion.append(
            f"The settings are not the paper's: {'; '.join(other_settings)}. This measures something else, so the "
            "paper's numbers are not comparable, and the verdicts neither confirm nor refute it."
        )
    if other_data:
        study.conclusion.append(
            f"The data are not the paper's: {'; '.join(other_data)}. Expect its signs at most, not its numbers."
        )
    study.comparable, study.same_data = not other_settings, not (other_settings or other_data)
    if study.same_data:
        study.data_note = (
            "That is judged by the count of words, the tags, the decades and k. An analysis with other words "
            "or terms than the paper's is marked below; --protocol released keeps the words without a valence."
        )
    else:
        study.data_note = f"What differs: {'; '.join(other_settings + other_data)}."
    for analysis, theirs in published.numbers.items():
        ours, comparable = results.numbers.get(analysis, {}), results.is_comparable(analysis, published)
        same_data = study.same_data and comparable and ours.get("n") == theirs.get("n")
        for statistic, value in theirs.items():
            study.compare(_spaced(f"{analysis}: {statistic}"), ours.get(statistic), value, same_data, comparable)
    if plan.predictor == "rating":
        fit = results.regressions.get("main")
        influential = ", ".join(fit.cooks.nlargest(3).index) if fit else None
        comparable = results.is_comparable("main", published)
        study.compare("main: largest Cook's distances", influential, MOST_INFLUENTIAL_BIRDS, comparable=comparable)


def _other_settings(data: CategoryData, published: Published, pos: str) -> list[str]:
    """List the ways in which the user's options differ from the paper's."""
    differences = []
    if data.plan.span != published.span:
        differences.append(f"the span is {data.plan.show_span()}, not {published.span[0]}–{published.span[1]}")
    if data.k != PAPER_K:
        differences.append(f"k is {data.k}, not {PAPER_K}")
    if not matching_pos("noun", data.tags or [pos]):
        differences.append(f"--pos is {pos}, not noun")
    return differences


def _other_data(plan: Plan, published: Published, studied: int) -> list[str]:
    """List the ways in which the words and the vectors differ from the paper's."""
    vectors, differences = plan.vectors, []
    if studied != published.words:
        differences.append(f"{counted(studied, 'word')} in place of {published.words}")
    if not published.vocabulary_sizes.items() <= set(zip(vectors.decades, vectors.sizes, strict=True)):
        differences.append("a vocabulary other than that of HistWords' eng-all")
    if not vectors.tags:
        differences.append("no tags, so that all words compete as neighbours and not only nouns")
    if not vectors.has_frequencies:
        differences.append("no frequencies")
    return differences


def _main_result(plan: Plan, results: Results, studied: int) -> str:
    """Say whether typical words change less, judged against the random categories."""
    found, drawn = results.correlations.get(plan.main_correlation), results.random_categories
    if found is None or found.n < MIN_WORDS_TO_FIT:
        if studied >= MIN_WORDS_TO_FIT and found is None:
            return "No conclusion: typicality and rate of change cannot be correlated for these words."
        count = counted(found.n if found else studied, "word")
        return f"No conclusion: {count} cannot show whether typical words change less. That takes {MIN_WORDS_TO_FIT}."
    direction = "less" if found.r < 0 else "more"
    numbers = f"r = {decimal(found.r)} over {found.n:,} words"
    if drawn is None:
        return (
            f"No conclusion: {numbers} ({p_text(found.p)} by the paper's test, which flatters), and the vectors "
            "have too few other words to test that against random categories."
        )
    low, middle, high = np.quantile(drawn.correlations, [0.025, 0.5, 0.975])
    evidence = (
        f"{numbers}, where random clusters of that size and tightness give {decimal(middle)} (95% of them from "
        f"{decimal(low)} to {decimal(high)}). Against them {p_text(drawn.p(found.r))}; by the paper's test, "
        f"which expects 0, {p_text(found.p)}."
    )
    if _exceeds_random(plan, results):
        return f"Typical words change {direction} here, beyond what random categories show: {evidence}"
    if found.p < SIGNIFICANCE_LEVEL:
        return f"Typical words change {direction} here, but no more so than in random categories: {evidence}"
    return f"There is no evidence here that typical words change less, or more: {evidence}"


def _verdicts(plan: Plan, results: Results, published: Published) -> list[str]:
    """Write a verdict on each of the paper's findings."""
    judged = []
    for key, claim in _CLAIMS.items():
        analysis, statistic = key
        if statistic not in published.numbers.get(analysis, {}):
            continue
        if plan.predictor == "rating" and key in _NOT_FOUND_FOR_BIRDS:
            continue
        if absent := _absent_years(plan, analysis):
            judged.append(untested(claim, f"no vectors for {' or '.join(map(str, absent))}"))
            continue
        finding = _judge(claim, analysis, statistic, results, published)
        if finding.verdict == Verdict.HOLDS and key in _TYPICALITY_AND_RATE and not _exceeds_random(plan, results):
            finding = finding._replace(verdict=Verdict.PAPERS_TEST_ONLY)
        judged.append(finding)
    return verdict_lines(judged)


def _absent_years(plan: Plan, analysis: str) -> list[int]:
    """The years that an analysis needs beyond the study's span, and that the vectors lack."""
    needed = {"estimate and rating": (plan.rated_in,), "ratings as predictor": plan.rating_span}.get(analysis) or ()
    return [year for year in needed if period_holding(plan.vectors, year) is None]


def _exceeds_random(plan: Plan, results: Results) -> bool:
    """Whether the main correlation is significantly stronger than those of the random categories."""
    found, drawn = results.correlations.get(plan.main_correlation), results.random_categories
    if found is None or drawn is None or found.n < MIN_WORDS_TO_FIT:
        return False
    return drawn.p(found.r) < SIGNIFICANCE_LEVEL and drawn.is_beyond_median(found.r)


def _judge(claim: str, analysis: str, statistic: str, results: Results, published: Published) -> Finding:
    theirs = published.numbers[analysis]
    terms = [name.removeprefix("β ") for name in theirs if name.startswith("β ")] or analysis.split(" and ")
    fit, correlation = results.regressions.get(analysis), results.correlations.get(analysis)
    if lacking := [term for term in terms if not results.has(term) or (fit and term not in fit.terms)]:
        return untested(claim, f"no {', '.join(map(_spaced, lacking))}")
    if fit:
        beta, p = fit.coefficients.loc[statistic.removeprefix("β "), ["beta", "p"]]
        return judge(claim, theirs[statistic], beta, p, f"β = {decimal(beta, 3)}")
    fewest = words_needed(BOUNDED_K) if "bounded_rate" in terms else MIN_WORDS_TO_FIT
    if correlation and correlation.n >= fewest:
        return judge_correlation(claim, theirs[statistic], correlation.r, correlation.p)
    return untested(claim, f"it needs data on {fewest} words")


def _spaced(name: str) -> str:
    return name.replace("_", " ")
