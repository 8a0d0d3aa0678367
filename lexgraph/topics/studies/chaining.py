"""The study of Ramiro et al. (2018) over dated senses. Each `_add_` function makes one section of its page."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lexgraph.analysis import chaining_statistics as statistics
from lexgraph.analysis.history import closest_senses, history
from lexgraph.analysis.models import scores
from lexgraph.analysis.paths import expected_costs, historical_chain, spanning_cost
from lexgraph.analysis.significance import mean_against_zero, pearson, share_against_half, spearman
from lexgraph.errors import NotFoundError
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.loaders.ratings import Judgement, read_judgements, read_selection
from lexgraph.model.choices import MODELS, Protocol
from lexgraph.model.codes import matching_pos
from lexgraph.model.datasets import Dataset
from lexgraph.model.dates import OLD_ENGLISH
from lexgraph.model.senses import Sense, by_homonym, of_pos
from lexgraph.model.text import counted
from lexgraph.places import AnyPath
from lexgraph.progress import track
from lexgraph.queries.senses import senses_by_word
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.whole_thesaurus import WholeThesaurus
from lexgraph.queries.words import composed, folded
from lexgraph.topics.studies import chaining_figures as figures
from lexgraph.topics.studies.chaining_conclusion import PAPER, compare_with_paper, conclusion, is_dictionary, measure
from lexgraph.topics.studies.study import Study, StudyAnswer, checksum

SensesByWord = Mapping[str, Sequence[Sense]]

MAX_WORDS_FOR_COSTS = 5_000
"""Sampling paths takes far longer than scoring. This is more words than the paper's study has."""

_ALWAYS_WRITTEN = (
    "models", "paired", "winners", "superiority", "words", "costs", "word-costs", "reuse", "reuse-by-year",
)  # fmt: skip
_RATING_OPTIONS = {"SimLex-999": "simlex", "WordSim-353": "wordsim"}
_WHY_NO_EVIDENCE = {
    "paper": "fewer than two years of new senses after the first",
    "released": "fewer than two counted senses after the first year's",
}


def run_chaining(
    snapshot: Snapshot, settings: Mapping[str, Any], words: Given | None, ratings: Mapping[str, Given | None],
    encoding: str, dataset: DatasetChoice, output: AnyPath | None, force: bool,
) -> StudyAnswer:  # fmt: skip
    """Run `study_chaining`. `settings` has its protocol, pos, paths and seed, and `ratings` its two lists by name."""
    protocol, pos = settings["protocol"], settings["pos"]
    listed = None if words is None else read_selection(as_input(words, encoding))
    inputs = {name: as_input(given, encoding) for name, given in ratings.items() if given is not None}
    judgements = {name: read_judgements(given) for name, given in inputs.items()}
    file_names = {name: given.path.name if given.path else str(given) for name, given in inputs.items()}
    thesaurus = snapshot.dataset("senses", dataset)
    parameters = {
        **settings,
        "words": listed or "all",
        **{option: file_names.get(name) for name, option in _RATING_OPTIONS.items()},
        "ratings_checksum": checksum(judgements) if judgements else None,
    }
    study = Study("How word senses emerge: five models against the record", (thesaurus,), parameters, PAPER)
    study.check_folder(output, force, *_ALWAYS_WRITTEN)

    lexicon, unknown = _read_senses(snapshot, thesaurus, listed, pos)
    lacking_pos = [word for word, senses in lexicon.items() if not senses]
    only_quoted = [word for word, senses in lexicon.items() if senses and all(sense.quoted for sense in senses)]
    _leave_out_undated(study, lexicon)
    lexicon = _homonyms(lexicon)
    scored = _score_words(lexicon, protocol)
    if scored.empty:
        raise NotFoundError(
            f"No word chosen from {thesaurus.name} can tell a model from chance: each has {_WHY_NO_EVIDENCE[protocol]}."
        )
    scored_senses = {word: lexicon[word] for word in scored["word"]}
    no_evidence = [word for word, senses in lexicon.items() if word not in scored_senses]
    rated = {str(word) for pairs in judgements.values() for pair in pairs for word in pair[:2]}

    _add_models(study, scored)
    _add_superiority(study, scored)
    _add_unscored(study, {
        f"Not in {thesaurus.name}{', or undated' if is_dictionary(study) else ''}.": unknown,
        f"No “{pos}” sense.": lacking_pos,
        "Known only to have existed by some year, as from a quotation.": only_quoted,
        f"No evidence: {_WHY_NO_EVIDENCE[protocol]}.": no_evidence,
    })  # fmt: skip
    _add_costs(study, scored_senses, protocol, settings["paths"], settings["seed"])
    if is_dictionary(study):
        study.leave_out("Reuse against new forms", "It needs the first year of every sense of a word.")
    else:
        _add_reuse(study, lexicon)
    _add_similarity(study, judgements, _look_up(snapshot, thesaurus, list(rated)), protocol)
    study.notes += dict.fromkeys(snapshot.caveats)
    if not is_dictionary(study):
        compare_with_paper(study)
    study.conclusion = conclusion(study)
    return study.finish("models", output, force)


def _read_senses(
    snapshot: Snapshot, thesaurus: Dataset, listed: list[str] | None, pos: str | None
) -> tuple[dict[str, list[Sense]], list[str]]:
    """Return the senses of the listed words (or of all words), and the listed words that the thesaurus lacks."""
    if listed is None:
        lexicon, unknown = WholeThesaurus(snapshot, thesaurus).words, []
    elif found := _look_up(snapshot, thesaurus, listed):
        lexicon = dict(sorted((senses[0].word, senses) for senses in found.values()))
        unknown = [word for word in listed if word not in found]
    else:
        raise NotFoundError(f'{thesaurus.name} has none of the {len(listed):,} words listed, such as "{listed[0]}".')
    if pos:
        lexicon = {word: of_pos(senses, pos) for word, senses in lexicon.items()}
    if not any(lexicon.values()):
        raise NotFoundError(f'No word chosen from {thesaurus.name} has the part of speech "{pos}".')
    return lexicon, unknown


def _look_up(snapshot: Snapshot, thesaurus: Dataset, words: list[str]) -> dict[str, list[Sense]]:
    """Find each word's senses under its exact spelling, else in lower case, else in its only other letter case."""
    found, variants = senses_by_word(snapshot, thesaurus, words), defaultdict(list)
    for name in found:
        variants[folded(name)].append(name)
    senses = {}
    for word in words:
        spellings = [composed(word), composed(word).lower()]
        if len(variants[folded(word)]) == 1:
            spellings += variants[folded(word)]
        if known := [name for name in spellings if name in found]:
            senses[word] = found[known[0]]
    return senses


def _leave_out_undated(study: Study, lexicon: SensesByWord) -> None:
    """Count the senses that do not say when they arose."""
    (dictionary,), senses = study.datasets, [sense for own in lexicon.values() for sense in own]
    is_whole = study.parameters["words"] == "all" and not study.parameters["pos"]
    if is_whole and dictionary.senses > len(senses):
        study.leave_out(f"{dictionary.senses - len(senses):,} of the {dictionary.senses:,} senses", "They are undated.")
    if quoted := sum(bool(sense.quoted) for sense in senses):
        study.leave_out(counted(quoted, "sense"), "A quotation’s year, or “by 1500”, does not say when a sense arose.")


def _homonyms(lexicon: SensesByWord) -> dict[str, list[Sense]]:
    """Each homonym as a word of its own, such as "bank (2)", with the senses whose beginnings are known."""
    words = {}
    for word, senses in lexicon.items():
        homonyms = by_homonym(sense for sense in senses if not sense.quoted)
        for own in homonyms:
            words[word if len(homonyms) == 1 else f"{word} ({own[0].etymology or 'unmarked'})"] = own
    return words


def _score_words(lexicon: SensesByWord, protocol: Protocol) -> pd.DataFrame:
    """Score each word whose history can tell the models apart. Those that chaining suits best come first."""
    rows = []
    # A model needs one sense to start from and two to choose between.
    for word in track([word for word, senses in lexicon.items() if len(senses) >= 3], "Scoring words"):
        senses = lexicon[word]
        record = history(senses, protocol)
        if record.has_evidence:
            # An obsolete sense with no last date covers no known run of years.
            is_old = statistics.in_use_since_old_english(s for s in senses if not (s.obsolete and s.last is None))
            rows.append((word, *scores(record), len(senses), len(senses[0].word), is_old))
    words = pd.DataFrame(rows, columns=["word", *MODELS, "senses", "length", "old_english"])
    llr = words[list(MODELS)].to_numpy(float)
    words = words.assign(winner=statistics.winners(llr), superiority=statistics.superiority(llr))
    return words.sort_values("superiority", ascending=False, kind="stable")


def _add_models(study: Study, words: pd.DataFrame) -> None:
    study.section(
        "The models against chance",
        "Each model predicts which of a word’s remaining senses comes next. Its score is the log "
        "likelihood ratio of the recorded order against a random one, so 0 is chance.",
    )
    _add_model_tests(study, words)
    if words["old_english"].any():
        study.section(
            "Words of one age",
            "Older words have had longer to gain senses. This control keeps the words whose senses cover "
            "every year from Old English to the present.",
        )
        _add_model_tests(study, words[words["old_english"]], "old-english-", ", Old English words")
    else:
        study.leave_out("The Old English control", "No word scored has been in use ever since Old English.")


def _add_model_tests(study: Study, words: pd.DataFrame, prefix: str = "", suffix: str = "") -> None:
    """Add the three tests of the models. `prefix` goes before the files' names, and `suffix` after the titles."""
    llr, count = words[list(MODELS)].to_numpy(float), len(words)
    means = pd.DataFrame(
        [(model, *mean_against_zero(column), count) for model, column in zip(MODELS, llr.T, strict=True)],
        columns=["model", "mean_llr", "low", "high", "t", "p", "words"],
    )
    paired = pd.DataFrame(
        [(model, *test, count) for model, test in statistics.chaining_against_others(llr).items()],
        columns=["against", "mean_difference", "low", "high", "t", "p", "words"],
    )
    wins = words["winner"].value_counts().reindex(statistics.OUTCOMES, fill_value=0).to_numpy()
    shares = pd.DataFrame({"winner": statistics.OUTCOMES, "words": wins, "share": wins / count})
    means["share_of_wins"] = shares["share"][: len(MODELS)]
    if means["t"].isna().any() or paired["t"].isna().any():
        study.leave_out(f"t tests that are blank{suffix}", "A test needs two or more words whose scores differ.")

    caption = f"Mean log likelihood ratio of each model, with its 95% interval{suffix or ' (the paper’s Fig. 3A)'}."
    study.figure(f"{prefix}models", caption, partial(figures.draw_means, means), (5.6, 3.6))
    notes = [
        "low and high bound the 95% interval. t and p test, one-tailed, whether the mean is above chance (0).",
        "A model wins a word if it alone scores best, and above chance.",
    ]
    study.table(f"{prefix}models", f"Mean log likelihood ratio against chance{suffix}", means, notes)
    notes = ["Paired t tests, two-tailed. p is Bonferroni-corrected for the four; the intervals are not."]
    study.table(f"{prefix}paired", f"Chaining against each other model{suffix}", paired, notes)
    caption = f"Which model wins each word{suffix or ' (the paper’s Fig. 3B)'}."
    caption += " The null wins where no model is above chance."
    study.figure(f"{prefix}winners", caption, partial(figures.draw_winners, shares), (5.6, 3.0))
    study.table(f"{prefix}winners", f"Winner takes all{suffix}", shares)


def _add_superiority(study: Study, words: pd.DataFrame) -> None:
    study.section(
        "Where chaining does best",
        "A word’s chaining superiority is its ratio under chaining less its mean under the other four models.",
    )
    rows = []
    for against, given in (("senses", "length"), ("length", "senses")):
        x, y, control = (words[column].to_numpy() for column in (against, "superiority", given))
        rows.append((against, *pearson(x, y), given, *pearson(x, y, control), len(words)))
    table = pd.DataFrame(rows, columns=["against", "r", "p", "given", "partial_r", "partial_p", "words"])
    if table[["r", "partial_r"]].isna().any(axis=None):
        study.leave_out("Correlations of superiority that are blank", "The words are too few or too alike.")
    caption = (
        "Chaining superiority against word length and number of senses, with least-squares lines (the paper’s Fig. 4)."
    )
    study.figure("superiority", caption, partial(figures.draw_superiority, words, table), (7.2, 3.6))
    study.table("superiority", "Pearson correlations of chaining superiority", table)
    by_word = study.table("words", "Each word’s scores, from the greatest superiority down", words, max_rows=15)
    by_word.shown = ("word", *MODELS, "senses", "winner", "superiority")


def _add_unscored(study: Study, words_by_reason: Mapping[str, Sequence[str]]) -> None:
    for why, words in words_by_reason.items():
        if words:
            examples = ", ".join(words[:8]) + (" …" if len(words) > 8 else "")
            study.leave_out(f"{counted(len(words), 'word')} ({examples})", why)
    if rows := [(word, why) for why, words in words_by_reason.items() for word in words]:
        study.table("unscored", "Words that are not scored", pd.DataFrame(rows, columns=["word", "why"]), max_rows=5)


def _add_costs(study: Study, lexicon: SensesByWord, protocol: Protocol, paths: int, seed: int) -> None:
    words = sorted(lexicon)
    if len(words) > MAX_WORDS_FOR_COSTS:
        study.leave_out(
            f"The costs of {len(words) - MAX_WORDS_FOR_COSTS:,} words",
            f"Costs are estimated on a seeded random sample of {MAX_WORDS_FOR_COSTS:,} of the words scored.",
        )
        words = [words[i] for i in sorted(np.random.default_rng(seed).permutation(len(words))[:MAX_WORDS_FOR_COSTS])]
    rows = []
    for word in track(words, "Sampling paths"):
        record = history(lexicon[word], protocol)
        # Seeding by the word makes its costs the same in any list of words.
        random = np.random.default_rng([seed, *word.encode()])
        recorded = sum(link.distance or 0.0 for link in historical_chain(record))
        expected = expected_costs(record.distance, range(record.roots), random, paths)
        rows.append((word, spanning_cost(record), recorded, *expected))
    kinds = ("spanning_tree", "recorded", *MODELS, "random")
    by_word = pd.DataFrame(rows, columns=["word", *kinds])
    costs = pd.DataFrame(
        [(kind.replace("_", " "), *mean_against_zero(by_word[kind].to_numpy())[:3]) for kind in kinds],
        columns=["path", "mean_cost", "low", "high"],
    )
    costs = costs.assign(over_tree=costs["mean_cost"] - costs["mean_cost"].iloc[0], words=len(by_word))
    study.section(
        "What the paths cost",
        "A path’s cost is the summed distance from each sense to its parent. No path is cheaper than the "
        "minimum spanning tree. “Recorded” takes the senses in their real order, each from its nearest "
        f"living sense. A model’s cost is the mean of {paths} paths drawn from it; “random” draws both "
        "order and parents by chance. Chaining takes the nearest parent whatever the order, so a low cost "
        "is in its nature and no evidence for it.",
    )
    caption = "Mean cost of each kind of path, with its 95% interval."
    study.figure("costs", caption, partial(figures.draw_costs, costs), (5.6, 3.2))
    study.table("costs", "Mean cost of a word’s path", costs)
    study.table("word-costs", "Each word’s costs", by_word, max_rows=5)


def _add_reuse(study: Study, lexicon: SensesByWord) -> None:
    by_year = statistics.reuse_by_year(lexicon.values())
    years = pd.DataFrame([(year, *counts) for year, counts in by_year.items()], columns=["year", "reuse", "new_form"])
    later, rows = years[years["year"] > OLD_ENGLISH[0]], []
    for span, counts in (("all years", years), ("after Old English", later)):
        reuse, new = int(counts["reuse"].sum()), int(counts["new_form"].sum())
        if reuse + new:
            rows.append((span, reuse, new, *share_against_half(reuse, new)))
    study.section(
        "Reuse against new forms",
        "A sense counts as a new form if it dates from its word’s first year, and as a reuse otherwise. On "
        "a sample of common words this overstates reuse, since such words are old and rich in senses: only "
        "a whole thesaurus gives the language’s own rate.",
    )
    if len(later):
        caption = "New senses a year, by half-century. Old English senses have no year, and are not drawn."
        study.figure("reuse", caption, partial(figures.draw_reuse, later), (6.4, 4.4))
    table = pd.DataFrame(rows, columns=["span", "reuse", "new_form", "reuse_share", "low", "high", "p"])
    notes = ["The exact binomial test against one half, two-tailed, with the share’s 95% interval."]
    study.table("reuse", "New senses by reuse and by a new form", table, notes)
    study.table("reuse-by-year", "New senses in each year", years, ["1000 stands for Old English."], max_rows=5)


def _add_similarity(
    study: Study, judgements: Mapping[str, Sequence[Judgement]], lexicon: SensesByWord, protocol: Protocol
) -> None:
    """Correlate the words' similarity with people's ratings. `lexicon` has the rated words, spelt as rated."""
    senses = {word: history(found, protocol).senses for word, found in lexicon.items()}
    nouns = {word: [sense for sense in found if matching_pos("noun", [sense.pos])] for word, found in senses.items()}
    pairs = pd.DataFrame(
        [
            (name, *pair, _similarity(senses, pair), _similarity(nouns, pair))
            for name, rated in judgements.items()
            for pair in rated
        ],
        columns=["list", "word_1", "word_2", "rating", "similarity", "noun_similarity"],
    )
    rows = []
    for name, option in _RATING_OPTIONS.items():
        if name not in judgements:
            study.leave_out(f"Similarity against {name}", f"Name its file with --{option}.")
            continue
        listed = pairs[pairs["list"] == name]
        for kind, column in (("all", "similarity"), ("nouns", "noun_similarity")):
            known = listed.dropna(subset=column)
            rows.append((name, kind, *spearman(list(known["rating"]), list(known[column])), len(known), len(listed)))
        if lacking := int(listed["similarity"].isna().sum()):
            why = "One or both words have no dated sense in the dataset. similarity-pairs.csv has them, blank."
            study.leave_out(f"{lacking:,} of the {len(listed):,} pairs of {name}", why)
    if not judgements:
        return
    study.section(
        "Similarity against people’s ratings",
        "Two words are as similar as their closest senses. The pairs are looked up in the whole dataset, "
        "whatever words and part of speech the rest of the study is limited to.",
    )
    if len(known := pairs.dropna(subset="similarity")):
        rhos = {name: rho for name, kind, rho, *_ in rows if kind == "all"}
        caption = f"Similarity in {measure(study)}, over all senses, against people’s ratings."
        study.figure("similarity", caption, partial(figures.draw_similarity, known, rhos), (1.0 + 3.3 * len(rhos), 3.4))
    table, notes = pd.DataFrame(rows, columns=["list", "senses", "rho", "p", "pairs", "listed"]), []
    if table["rho"].isna().any():
        notes.append("A correlation needs three or more pairs that differ, and is blank otherwise.")
    study.table("similarity", "Spearman correlation with the ratings", table, notes)
    pairs = pairs.sort_values("similarity", ascending=False, kind="stable")
    study.table("similarity-pairs", "Each pair, the most similar first", pairs, max_rows=10)


def _similarity(senses: SensesByWord, pair: Judgement) -> float | None:
    first, second = senses.get(pair.first), senses.get(pair.second)
    return closest_senses(first, second)[0] if first and second else None
