"""Runs correlations and regressions for a study, and keeps their numbers, figures and omissions."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import pandas as pd

from lexgraph.analysis.category_measures import RandomCategories
from lexgraph.analysis.regression import (
    FEWEST_TO_FIT,
    Correlation,
    Regression,
    TooLittleError,
    correlate,
    regress,
)
from lexgraph.topics.studies.categories import figures
from lexgraph.topics.studies.categories.published import Published
from lexgraph.topics.studies.study import Study


def spaced(name: str) -> str:
    return name.replace("_", " ")


class Findings:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.correlations: dict[str, Correlation] = {}
        self.models: dict[str, Regression] = {}
        self.random_categories: RandomCategories | None = None
        self.p_matched: float | None = None
        """Of the main correlation, against the random categories."""
        self.numbers: dict[str, dict[str, float]] = {}
        """By analysis and statistic, under the names that the published numbers have."""
        self._formulae: dict[str, str] = {}
        self._undrawn: list[str] = []
        self._unknown: set[str] = set()
        self._gaps: dict[tuple[str, str], list[str]] = defaultdict(list)

    def lacks(self, term: str, why: str) -> None:
        """Name, once for all analyses, a term that no word has."""
        self._unknown.add(term)
        self.study.leave_out(f"The term {spaced(term)}, and what rests on it", why)

    def has(self, *terms: str) -> bool:
        return self._unknown.isdisjoint(terms)

    def correlate(self, words: pd.DataFrame, x: str, y: str) -> Correlation | None:
        name = f"{x} and {y}"
        if not self.has(x, y):
            return None
        try:
            found = self.correlations[name] = correlate(words, x, y)
        except TooLittleError as reason:
            self.study.leave_out(f"The correlation of {spaced(name)}", f"{spaced(str(reason)).capitalize()}.")
            return None
        self.numbers[name] = {"n": found.n, "r": found.r}
        for term in (x, y):
            self._note_gap(term, list(words.index[words[term].isna()]), f"correlation of {spaced(name)}")
        return found

    def can_draw(self, figure: str, words: int) -> bool:
        """Whether a figure has enough words. One that has not is named among the omissions."""
        if words < FEWEST_TO_FIT:
            self._undrawn.append(figure)
        return words >= FEWEST_TO_FIT

    def scatter(self, name: str, words: pd.DataFrame, x: str, y: str, labels: tuple[str, str]) -> None:
        self.correlate(words, x, y)
        self.draw_scatter(name, words, x, y, labels)

    def draw_scatter(
        self, name: str, words: pd.DataFrame, x: str, y: str, labels: tuple[str, str], p_matched: float | None = None
    ) -> None:
        """Draw a correlation that has been run, if it gave a result."""
        found = self.correlations.get(f"{x} and {y}")
        if found and self.can_draw(name, found.n):
            across = labels[0][0].lower() + labels[0][1:]
            caption = f"{labels[1]} against {across}, with the line of fit and its 95% band."
            draw = partial(figures.scatter, words[[x, y]].dropna(), labels, found, p_matched)
            self.study.figure(name, caption, draw)

    def regress(
        self, name: str, words: pd.DataFrame, outcome: str, terms: Sequence[str], span: tuple[int, int]
    ) -> Regression | None:
        """The first term is the one that the regression is about."""
        what = f'regression "{name}"'
        try:
            fit = regress(words, outcome, terms[0], [term for term in terms[1:] if self.has(term)])
        except TooLittleError as reason:
            self.study.leave_out(f"The {what}", f"{spaced(str(reason)).capitalize()}.")
            return None
        for term, why in fit.terms_left_out.items():
            self._gaps[f"The term {spaced(term)}", why.capitalize()].append(what)
        formula = f"{spaced(outcome)} {span[0]}–{span[1]} ~ {' + '.join(map(spaced, fit.terms))}"
        if formula in self._formulae.values():
            self.study.leave_out(f"The {what}", "None of its further terms can be used.")
            return None
        for term, lacking in fit.words_left_out.items():
            self._note_gap(term, lacking, what)
        self.models[name], self._formulae[name] = fit, formula
        betas = {f"β {term}": fit.coefficients.loc[term, "beta"] for term in fit.terms}
        self.numbers[name] = {"n": len(fit.cooks), "adjusted R²": fit.adjusted_r2, **betas}
        self.study.figure(
            f"coefficients-{name.replace(' ', '-')}",
            f"Coefficients of {formula}, with standard errors. * p < .05, ** p < .01, *** p < .001.",
            partial(figures.coefficients, fit, f"{spaced(outcome)}, {span[0]}–{span[1]}"),
            (6.4, 1.4 + 0.36 * len(fit.terms)),
        )
        return fit

    def headline(self, correlation: str, published: Published | None) -> pd.DataFrame:
        rows = []
        if found := self.correlations.get(correlation):
            rows.append((correlation, "r", found.r, found.p, found.n))
        if fit := self.models.get("main"):
            terms, n = fit.coefficients.loc[fit.terms], len(fit.cooks)
            rows += [("main", f"β {term}", row["beta"], row["p"], n) for term, row in terms.iterrows()]
            rows.append(("main", "adjusted R²", fit.adjusted_r2, fit.p, n))
        if found := self.correlations.get("estimate and rating"):
            rows.append(("estimate and rating", "r", found.r, found.p, found.n))
        frame = pd.DataFrame(rows, columns=["analysis", "statistic", "value", "p", "n"])
        if published:
            frame["published"] = [
                published.numbers[analysis].get(statistic) if self.is_comparable(analysis, published) else None
                for analysis, statistic, *_ in rows
            ]
        frame["p_matched"] = [self.p_matched if analysis == correlation else None for analysis, *_ in rows]
        return frame

    def tabulate(self) -> None:
        study = self.study
        study.section("All the statistics", "Correlations are Pearson's, tests are two-tailed, and logs are natural.")
        if self.correlations:
            rows = [(*name.split(" and "), *found) for name, found in self.correlations.items()]
            study.table("correlations", "Correlations", pd.DataFrame(rows, columns=["x", "y", "r", "p", "n"]))
        if self.models:
            fits = [(k, self._formulae[k], len(m.cooks), m.adjusted_r2, m.p) for k, m in self.models.items()]
            columns = ["model", "formula", "n", "adjusted_r2", "p"]
            study.table("models", "Regressions", pd.DataFrame(fits, columns=columns))
            terms = pd.concat({k: fit.coefficients for k, fit in self.models.items()}, names=["model", "term"])
            note = "Error is the standard error; low and high bound the 95% interval."
            study.table("coefficients", "Coefficients", terms.reset_index(), [note], max_rows=100)
        for (what, why), analyses in self._gaps.items():
            study.leave_out(what, f"{why}. Not in: {', '.join(analyses)}.")
        if self._undrawn:
            study.leave_out(f"The figures of {', '.join(self._undrawn)}", f"A figure needs {FEWEST_TO_FIT} words.")

    def compare(self, published: Published) -> None:
        """An analysis is on the paper's data only if it also has the paper's terms and count of words."""
        for analysis, theirs in published.numbers.items():
            ours = self.numbers.get(analysis, {})
            comparable = self.is_comparable(analysis, published)
            same = self.study.same_data and comparable and ours.get("n") == theirs.get("n")
            for statistic, value in theirs.items():
                self.study.compare(spaced(f"{analysis}: {statistic}"), ours.get(statistic), value, same, comparable)

    def is_comparable(self, analysis: str, published: Published) -> bool:
        """Whether it was run with the paper's settings and, if it is a regression, with the paper's terms."""
        return self.study.comparable and self.numbers.get(analysis, {}).keys() == published.numbers[analysis].keys()

    def _note_gap(self, term: str, words: list[str], analysis: str) -> None:
        if words:
            self._gaps[", ".join(words), f"No {spaced(term)}"].append(analysis)
