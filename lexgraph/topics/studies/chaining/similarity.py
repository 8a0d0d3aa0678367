"""Whether distance in the taxonomy agrees with people's ratings of word pairs."""

from collections.abc import Mapping, Sequence
from functools import partial

import pandas as pd

from lexgraph.analysis.history import closest_senses, history
from lexgraph.analysis.significance import spearman
from lexgraph.loaders.ratings import Judgement
from lexgraph.model.choices import Protocol
from lexgraph.model.codes import matching_pos
from lexgraph.model.senses import Sense
from lexgraph.topics.studies.chaining import published
from lexgraph.topics.studies.chaining.figures import draw_similarity
from lexgraph.topics.studies.study import Study

_OPTIONS = {"SimLex-999": "--simlex", "WordSim-353": "--wordsim"}
_MEASURES = {"all": "similarity", "nouns": "noun_similarity"}
COMPARED = {"SimLex-999": "all", "WordSim-353": "nouns"}
"""The authors' released scores for WordSim-353 rest on noun senses."""


def add_similarity(
    study: Study, lists: Mapping[str, Sequence[Judgement]], senses: Mapping[str, Sequence[Sense]], protocol: Protocol
) -> None:
    """`senses` holds the lists' words that the thesaurus has, under the lists' spellings."""
    counted = {word: history(own, protocol).senses for word, own in senses.items()}
    nouns = {word: [s for s in own if matching_pos("noun", [s.pos])] for word, own in counted.items()}
    pairs = pd.DataFrame(
        [
            (name, *pair, _similarity(counted, pair), _similarity(nouns, pair))
            for name, judgements in lists.items()
            for pair in judgements
        ],
        columns=["list", "word_1", "word_2", "rating", *_MEASURES.values()],
    )
    rows, rhos = [], {}
    for name, option in _OPTIONS.items():
        own = pairs[pairs["list"] == name]
        for kind, column in _MEASURES.items() if name in lists else ():
            known = own.dropna(subset=column)
            rho, p = spearman(list(known["rating"]), list(known[column]))
            rhos[name, kind] = rho
            rows.append((name, kind, rho, p, len(known), len(own)))
        if name not in lists:
            study.leave_out(f"Similarity against {name}", f"Name its file with {option}.")
        elif lacking := int(own["similarity"].isna().sum()):
            why = "One or both words have no sense in the thesaurus. similarity-pairs.csv has them, blank."
            study.leave_out(f"{lacking:,} of the {len(own):,} pairs of {name}", why)
        kind = COMPARED[name]
        quantity = f"Spearman’s ρ with {name} (senses: {kind})"
        # The pairs do not depend on the study's words or part of speech.
        study.compare(quantity, rhos.get((name, kind)), published.SIMILARITY[name], comparable=protocol == "released")
    if not lists:
        return
    study.section(
        "Similarity against people’s ratings",
        "Two words are as similar as their closest senses. The pairs are looked up in the whole thesaurus, "
        "whatever words and part of speech the rest of the study is limited to.",
    )
    if len(known := pairs.dropna(subset="similarity")):
        study.figure(
            "similarity",
            "Similarity in the taxonomy, over all senses, against people’s ratings.",
            partial(draw_similarity, known, {name: rhos[name, "all"] for name in lists}),
            (1.0 + 3.3 * len(lists), 3.4),
        )
    table = pd.DataFrame(rows, columns=["list", "senses", "rho", "p", "pairs", "listed"])
    notes = []
    if None in rhos.values():
        notes.append("A correlation needs three or more pairs that differ, and is blank otherwise.")
    study.table("similarity", "Spearman correlation with the ratings", table, notes)
    pairs = pairs.sort_values("similarity", ascending=False, kind="stable")
    study.table("similarity-pairs", "Each pair, the most similar first", pairs, max_rows=10)


def _similarity(senses: Mapping[str, Sequence[Sense]], pair: Judgement) -> float | None:
    a, b = senses.get(pair.first), senses.get(pair.second)
    return closest_senses(a, b)[0] if a and b else None
