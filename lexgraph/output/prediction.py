"""The fitted models' results, as tables."""

import math
import re
from collections.abc import Mapping, Sequence

import numpy as np

from lexgraph.analysis.fitted.emergence import GROUPS
from lexgraph.analysis.fitted.evaluation import HeldOut, interval
from lexgraph.analysis.fitted.forecast import Forecast
from lexgraph.analysis.fitted.reach_evaluation import LEVELS, RANKERS, TOP, Target, word_means
from lexgraph.errors import LexgraphError
from lexgraph.output.answer import Answer
from lexgraph.records.choices import MODELS
from lexgraph.records.features import Fit

_CODE = re.compile(r"\d\d+(?:\.\d+)+")
_LARGEST = 4


def models_table(held_out: HeldOut, how: str) -> Answer:
    count = len(held_out.words)
    rows = [(name, *interval(llr), count) for name, llr in zip((*MODELS, "fitted"), held_out.models.T, strict=True)]
    chaining, fitted = held_out.models.T[[MODELS.index("chaining"), -1]]
    gain, low, high = interval(fitted - chaining)
    bounds = "" if math.isnan(low) else f" (95% interval {low:+.2f} to {high:+.2f})"
    # A ratio to a mean that may be zero says nothing.
    has_ratio = interval(chaining)[1] > 0 and fitted.mean() > 0
    ratio = f", or {fitted.mean() / chaining.mean():.2f} times its mean" if has_ratio else ""
    notes = [
        f"Fitted less chaining: {gain:+.2f} a word{bounds}{ratio}. "
        f"It is ahead on {np.count_nonzero(fitted > chaining):,} of {count:,} words.",
        "low and high bound a 95% interval. Fitted is lexgraph's model; the rest are Ramiro et al.'s (2018).",
    ]
    title = f"Held-out log likelihood ratio against chance, {how}"
    return Answer(title, ("model", "mean_llr", "low", "high", "words"), rows, notes)


def groups_table(held_out: HeldOut) -> Answer:
    added = np.diff(held_out.stages, prepend=0)
    rows = [
        (group, float(total), *interval(own))
        for group, total, own in zip(GROUPS, held_out.stages.mean(axis=0), added.T, strict=True)
    ]
    note = "Each row refits the model with that group and those above it, so what two share goes to the upper."
    return Answer(
        "What each group of features adds, held out", ("group", "mean_llr", "adds", "low", "high"), rows, [note]
    )


def coefficients_table(fit: Fit, headings: Mapping[str, str], whole: bool) -> Answer:
    # A domain takes its noun's heading if it has one.
    named = {code.partition(" ")[0]: headings[code] for code in sorted(headings, key=lambda c: (c.endswith(" n"), c))}

    def spelt(name: str) -> str:
        return _CODE.sub(lambda code: f"{code[0]} ({named[code[0]]})" if code[0] in named else code[0], name)

    rows = []
    for group in GROUPS:
        own = sorted((f for f in fit.coefficients if f.group == group), key=lambda f: -abs(fit.coefficients[f]))
        for feature in own if whole else own[:_LARGEST]:
            value = fit.coefficients[feature]
            rows.append((group, spelt(feature.name), feature.per, value, math.exp(value)))
    notes = [
        "odds multiplies a candidate's odds of coming next, all else equal: above 1 it comes sooner. "
        f"The ridge ({fit.ridge:g}) draws every one toward 1."
    ]
    if not whole:
        notes.append("The largest of each group are shown. `--show coefficients` has all.")
    title = f"Coefficients, fitted to {fit.words:,} words"
    return Answer(title, ("group", "feature", "per", "coefficient", "odds"), rows, notes)


def ranking_table(targets: Sequence[Target], how: str) -> Answer:
    rows, notes = [], []
    for level in LEVELS:
        own = [target for target in targets if target.level == level]
        covered, means = sum(bool(target.scores) for target in own), word_means(own)
        notes.append(f"{level}: {covered:,} of {len(own):,} targets are among the candidates, and are scored.")
        for place, ranker in enumerate(RANKERS if covered else ()):
            shares = np.clip([*map(interval, means[:, place].T)], 0, 1).ravel().tolist()
            rows.append((level, ranker, *shares, covered / len(own), len(means)))
    if not rows:
        raise LexgraphError("No tested word went on to a main category that the training words have.")
    notes.append(f"mrr is the mean reciprocal rank and hits the share in the top {TOP}, with 95% intervals.")
    columns = ("level", "model", "mrr", "mrr_low", "mrr_high", "hits", "hits_low", "hits_high", "coverage", "words")
    return Answer(f"Ranks of the concepts that held-out words reached next, {how}", columns, rows, notes)


def forecast_table(found: Forecast, word: str, year: int) -> Answer:
    rows = [
        (rank, p.code, p.name, p.probability, p.parent.name, p.parent.code, "; ".join(p.reasons), p.like, p.reached)
        for rank, p in enumerate(found.prospects, 1)
    ]
    notes = [
        f"Ranked among {found.candidates:,} concepts of other words, whose whole histories the model knows. "
        f'Of "{word}" it knows nothing after {year}.',
        f'"{word}" reached {found.later:,} new concepts after {year}. Of those, {found.covered:,} are ranked '
        f"and {sum(p.reached is not None for p in found.prospects):,} shown, each with its year.",
    ]
    return Answer(
        f"Where {word} might go after {year}",
        ("rank", "code", "concept", "probability", "extends", "extends_code", "reason", "like", "reached"),
        rows,
        notes,
        shown=("concept", "code", "probability", "reached", "extends", "reason"),
    )
