"""How well each model predicts the words' histories (the paper's Figs. 3 and 4, and its control for age)."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

from lexgraph.analysis import lexicon_wide, significance
from lexgraph.analysis.history import history
from lexgraph.analysis.models import scores
from lexgraph.model.choices import MODELS, Protocol
from lexgraph.model.senses import Sense
from lexgraph.model.spaces import Floats
from lexgraph.progress import track
from lexgraph.topics.studies.chaining import published
from lexgraph.topics.studies.chaining.figures import draw_means, draw_superiority, draw_winners
from lexgraph.topics.studies.study import Study

_FEWEST_SENSES = 3
"""One to start from and two to choose between."""
_TESTS = "low and high bound the 95% interval. t and p test, one-tailed, whether the mean is above chance (0)."
_WINS = "A model wins a word if it alone scores best, and above chance."


def score_words(lexicon: Mapping[str, Sequence[Sense]], protocol: Protocol) -> pd.DataFrame:
    """A row for each word that carries evidence, those that chaining suits best first."""
    rows = []
    for word in track([w for w, senses in lexicon.items() if len(senses) >= _FEWEST_SENSES], "Scoring words"):
        senses = lexicon[word]
        record = history(senses, protocol)
        if record.has_evidence:
            is_old = lexicon_wide.in_use_since_old_english(senses)
            rows.append((word, *scores(record), len(senses), len(word), is_old))
    words = pd.DataFrame(rows, columns=["word", *MODELS, "senses", "length", "old_english"])
    llr = _llr(words)
    words = words.assign(winner=lexicon_wide.winners(llr), superiority=lexicon_wide.superiority(llr))
    return words.sort_values("superiority", ascending=False, kind="stable")


def add_models(study: Study, words: pd.DataFrame, is_public: bool) -> None:
    study.section(
        "The models against chance",
        "Each model predicts which of a word’s remaining senses comes next. Its score is the log "
        "likelihood ratio of the recorded order against a random one, so 0 is chance.",
    )
    means, paired, shares = _compare_models(study, words, "", "")
    # t grows with the number of words.
    same_t = study.comparable and study.same_data
    study.compare("Words scored", len(words), published.WORDS, comparable=True)
    for model, t in zip(MODELS, means["t"], strict=True):
        study.compare(f"t against chance, {model}", t, published.T[model], comparable=same_t)
    for model, t in zip(paired["against"], paired["t"], strict=True):
        study.compare(f"Paired t, chaining against {model}", t, published.PAIRED_T[model], comparable=same_t)
    study.compare("Share of words that the null wins", shares["share"].iloc[-1], published.NULL_SHARE)
    for model, mean in zip(MODELS, means["mean_llr"], strict=True):
        quantity = f"Mean ratio, {model} (published: the authors’ 500 public words, released protocol)"
        study.compare(quantity, mean, published.PUBLIC_MEANS[model], is_public)


def add_old_english(study: Study, words: pd.DataFrame) -> None:
    old = words[words["old_english"]]
    ts = [None] * len(MODELS)
    if len(old):
        study.section(
            "Words of one age",
            "Older words have had longer to gain senses. This control keeps the words whose senses cover "
            "every year from Old English to the present.",
        )
        ts = list(_compare_models(study, old, "old-english-", ", Old English words")[0]["t"])
    else:
        study.leave_out("The Old English control", "No word scored has been in use ever since Old English.")
    # The paper takes these words from the whole thesaurus, not from its list of common words.
    same = published.is_whole(study.datasets[0]) and len(old) == published.OLD_ENGLISH_WORDS
    same_t = same and published.has_papers_settings(study.parameters)
    study.compare("Old English words scored", len(old), published.OLD_ENGLISH_WORDS, same, comparable=True)
    for model, t in zip(MODELS, ts, strict=True):
        study.compare(f"t against chance, {model}, Old English words", t, published.OLD_ENGLISH_T[model], same, same_t)


def add_superiority(study: Study, words: pd.DataFrame) -> None:
    study.section(
        "Where chaining does best",
        "A word’s chaining superiority is its ratio under chaining less its mean under the other four models.",
    )
    score, rows = words["superiority"].to_numpy(), []
    for against, other in (("senses", "length"), ("length", "senses")):
        x = words[against].to_numpy()
        plain = significance.correlation(x, score)
        held = significance.correlation(x, score, words[other].to_numpy())
        rows.append((against, *plain, other, *held, len(words)))
        for name, ours, theirs in zip(("r", "partial r"), (plain, held), published.SUPERIORITY[against], strict=True):
            study.compare(f"Superiority against {against}, {name}", ours.r, theirs)
    table = pd.DataFrame(rows, columns=["against", "r", "p", "given", "partial_r", "partial_p", "words"])
    if table[["r", "partial_r"]].isna().any(axis=None):
        study.leave_out("Correlations of superiority that are blank", "The words are too few or too alike.")
    study.figure(
        "superiority",
        "Chaining superiority against word length and number of senses, with least-squares lines (the paper’s Fig. 4).",
        partial(draw_superiority, words, table),
        (7.2, 3.6),
    )
    study.table("superiority", "Pearson correlations of chaining superiority", table)
    each = study.table("words", "Each word’s scores, from the greatest superiority down", words, max_rows=15)
    each.shown = ("word", *MODELS, "senses", "winner", "superiority")


def _llr(words: pd.DataFrame) -> Floats:
    return words[list(MODELS)].to_numpy(float)


def _compare_models(
    study: Study, words: pd.DataFrame, prefix: str, suffix: str
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    llr, count = _llr(words), len(words)
    means = pd.DataFrame(
        [(model, *significance.mean_against_zero(own), count) for model, own in zip(MODELS, llr.T, strict=True)],
        columns=["model", "mean_llr", "low", "high", "t", "p", "words"],
    )
    paired = pd.DataFrame(
        [(model, *test, count) for model, test in lexicon_wide.chaining_against_others(llr).items()],
        columns=["against", "mean_difference", "low", "high", "t", "p", "words"],
    )
    wins = words["winner"].value_counts().reindex(lexicon_wide.OUTCOMES, fill_value=0)
    shares = pd.DataFrame({"winner": wins.index, "words": np.array(wins), "share": np.array(wins) / count})
    means["share_of_wins"] = shares["share"][: len(MODELS)]
    if means["t"].isna().any() or paired["t"].isna().any():
        study.leave_out(f"t tests that are blank{suffix}", "A test needs two or more words whose scores differ.")

    fig_a, fig_b = ("", "") if prefix else (" (the paper’s Fig. 3A)", " (the paper’s Fig. 3B)")
    caption = f"Mean log likelihood ratio of each model, with its 95% interval{suffix}{fig_a}."
    study.figure(f"{prefix}models", caption, partial(draw_means, means), (5.6, 3.6))
    study.table(f"{prefix}models", f"Mean log likelihood ratio against chance{suffix}", means, [_TESTS, _WINS])
    note = "Paired t tests, two-tailed. p is Bonferroni-corrected for the four; the intervals are not."
    study.table(f"{prefix}paired", f"Chaining against each other model{suffix}", paired, [note])
    caption = f"Which model wins each word{suffix}{fig_b}. The null wins where no model is above chance."
    study.figure(f"{prefix}winners", caption, partial(draw_winners, shares), (5.6, 3.0))
    study.table(f"{prefix}winners", f"Winner takes all{suffix}", shares)
    return means, paired, shares
