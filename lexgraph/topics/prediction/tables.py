"""The fitted models' scores and coefficients, as tables."""

import math
import re
from collections.abc import Mapping, Sequence

from lexgraph.analysis.prediction import Fit
from lexgraph.analysis.prediction.emergence import GROUPS
from lexgraph.analysis.prediction.evaluation import (
    COMPARED,
    FITTED,
    HISTORY_ONLY,
    NO_HISTORY,
    TOP,
    EmergenceScores,
    RankingScores,
)
from lexgraph.output.answer import Answer

_CODE = re.compile(r"\d\d+(?:\.\d+)+")
_LARGEST = 4


def models_table(scores: EmergenceScores, how: str) -> Answer:
    """Each model's held-out score. `how` says in the title how the words were split."""
    rows = [
        (model, *scores.mean(model), len(scores.words), scores.per_sense(model), scores.temperatures.get(model))
        for model in COMPARED
    ]
    notes = [
        "The fitted model sees more than the paper's five can: the year of the next sense, and other words' dates, "
        "later ones included. Its lead over them is not a like-for-like comparison.",
        _comparison(scores, "Fitted less chaining", FITTED, "chaining"),
        _comparison(scores, "What the word's earlier senses add to the fitted model", FITTED, NO_HISTORY),
        _comparison(
            scores,
            f"Earlier senses only, less the best of the five ({scores.best_tuned()})",
            HISTORY_ONLY,
            scores.best_tuned(),
        ),
        "earlier senses only: a candidate's likeness to the word's earlier senses, and nothing else. "
        "no earlier senses: the candidate itself, the year and other words' dates. "
        "tuned: similarity is exp(-d / temperature), fitted on the training words; the paper's temperature is 1.",
        f"mean_llr is in nats a word, and low and high bound its 95% interval. per_sense is in nats for each of the "
        f"{scores.senses:,} senses predicted. The first five models are Ramiro et al.'s (2018).",
        *_left_out(scores),
    ]
    columns = ("model", "mean_llr", "low", "high", "words", "per_sense", "temperature")
    return Answer(f"Held-out log likelihood ratio against chance, {how}", columns, rows, notes)


def groups_table(scores: EmergenceScores, *, alone: bool) -> Answer:
    """What each group of features adds. If it is shown `alone`, its notes name the words left out."""
    rows = [(group, total, *gain) for group, total, gain in scores.group_gains()]
    notes = ["Each row refits the model with that group and those above it, so what two share goes to the upper."]
    if alone:
        notes += _left_out(scores)
    return Answer(
        "What each group of features adds, held out", ("group", "mean_llr", "adds", "low", "high"), rows, notes
    )


def coefficients_table(fit: Fit, headings: Mapping[str, str], whole: bool) -> Answer:
    """The coefficients by group, largest first: all if `whole`, or else a few of each group."""
    # A domain takes its noun's heading if it has one.
    named = {code.partition(" ")[0]: headings[code] for code in sorted(headings, key=lambda c: (c.endswith(" n"), c))}

    def with_headings(name: str) -> str:
        return _CODE.sub(lambda code: f"{code[0]} ({named[code[0]]})" if code[0] in named else code[0], name)

    rows = []
    for group in GROUPS:
        own = sorted((f for f in fit.coefficients if f.group == group), key=lambda f: -abs(fit.coefficients[f]))
        for feature in own if whole else own[:_LARGEST]:
            value = fit.coefficients[feature]
            rows.append((group, with_headings(feature.name), feature.per, value, math.exp(value)))
    notes = [
        "odds multiplies a candidate's odds of coming next, all else equal: above 1 it comes sooner. "
        f"The ridge ({fit.ridge:g}) draws every one toward 1."
    ]
    if not whole:
        notes.append("The largest of each group are shown. `--show coefficients` has all.")
    title = f"Coefficients, fitted to {fit.words:,} words"
    return Answer(title, ("group", "feature", "per", "coefficient", "odds"), rows, notes)


def ranking_table(levels: Sequence[RankingScores], how: str) -> Answer:
    """How high each model ranked the concepts that words reached."""
    rows = [
        (scores.level, ranker, *mrr, *hits, scores.covered / scores.targets, scores.words)
        for scores in levels
        for ranker, (mrr, hits) in scores.rankers.items()
    ]
    notes = [
        f"{scores.level}: {scores.covered:,} of {scores.targets:,} targets are among the candidates, and are scored."
        for scores in levels
    ]
    notes.append(f"mrr is the mean reciprocal rank and hits the share in the top {TOP}, with 95% intervals.")
    columns = ("level", "model", "mrr", "mrr_low", "mrr_high", "hits", "hits_low", "hits_high", "coverage", "words")
    return Answer(f"Ranks of the concepts that held-out words reached next, {how}", columns, rows, notes)


def _comparison(scores: EmergenceScores, label: str, model: str, other: str) -> str:
    mean, low, high = scores.difference(model, other)
    bounds = "" if math.isnan(low) else f" ({low:+.2f} to {high:+.2f})"
    return (
        f"{label}: {mean:+.2f} a word{bounds}, ahead on {scores.wins(model, other):,} of {len(scores.words):,} words."
    )


def _left_out(scores: EmergenceScores) -> list[str]:
    """Notes on the words that were not tested, or not trained on."""
    notes = []
    if lacking := scores.offered - scores.with_evidence:
        notes.append(f"{lacking:,} of {scores.offered:,} words have too few new senses for evidence, and are left out.")
    if len(scores.words) < scores.with_evidence:
        notes.append(
            f"To bound the time, a fixed sample of {len(scores.words):,} of {scores.with_evidence:,} words is tested."
        )
    if scores.in_both:
        notes.append(f"{scores.in_both:,} words are in both datasets, and are left out of training.")
    return notes
