"""The lexicon-wide study, from its parts."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from lexgraph.errors import NotFoundError
from lexgraph.model.choices import Protocol
from lexgraph.model.datasets import Dataset
from lexgraph.model.senses import Sense
from lexgraph.model.text import counted
from lexgraph.topics.studies.chaining import published
from lexgraph.topics.studies.chaining.likelihoods import add_models, add_old_english, add_superiority, score_words
from lexgraph.topics.studies.chaining.path_costs import add_costs
from lexgraph.topics.studies.chaining.reuse import add_reuse
from lexgraph.topics.studies.study import Study

TABLES = ("models", "paired", "winners", "superiority", "words", "costs", "word-costs", "reuse", "reuse-by-year")
"""Those that every run writes."""

_TOO_FEW: dict[Protocol, str] = {
    "paper": "fewer than two years of new senses after the first",
    "released": "fewer than two counted senses after the first year's",
}
_NAMED = 8


def empty_study(thesaurus: Dataset, parameters: dict[str, Any]) -> Study:
    return Study("How word senses emerge: five models against the record", (thesaurus,), parameters, published.PAPER)


def add_lexicon(study: Study, lexicon: Mapping[str, Sequence[Sense]], missing: Sequence[str]) -> None:
    """`missing` are listed words that the thesaurus lacks. `pos` may have left a word with no senses."""
    (thesaurus,), parameters = study.datasets, study.parameters
    protocol = parameters["protocol"]
    words = score_words(lexicon, protocol)
    if words.empty:
        raise NotFoundError(
            f"No word chosen from {thesaurus.name} can tell a model from chance: each has {_TOO_FEW[protocol]}."
        )
    study.same_data = published.has_papers_data(thesaurus, len(words)) and not parameters["pos"]
    study.comparable = published.has_papers_settings(parameters) and (study.same_data or parameters["words"] == "all")
    study.data_note = (
        f"The paper scores {published.WORDS:,} common words in the whole Historical Thesaurus of English. "
        f"This run scores {len(words):,} from {thesaurus.name}, which has {thesaurus.senses:,} senses. "
    )
    if study.same_data:
        study.data_note += "The sizes agree; the words themselves were not checked."
    else:
        study.data_note += "t grows with the number of words, so the paper's values of t are not comparable."
    scored = {word: lexicon[word] for word in words["word"]}
    add_models(study, words, published.has_public_data(thesaurus, len(words), protocol) and not parameters["pos"])
    add_old_english(study, words)
    add_superiority(study, words)
    _add_unscored(study, {
        f"Not in {thesaurus.name}.": missing,
        f"No “{parameters['pos']}” sense.": [w for w, own in lexicon.items() if not own],
        f"No evidence: {_TOO_FEW[protocol]}.": [w for w, own in lexicon.items() if own and w not in scored],
    })  # fmt: skip
    add_costs(study, scored, protocol, parameters["paths"], parameters["seed"])
    add_reuse(study, filter(None, lexicon.values()))


def _add_unscored(study: Study, reasons: Mapping[str, Sequence[str]]) -> None:
    for why, words in reasons.items():
        if words:
            named = ", ".join(words[:_NAMED])
            if len(words) > _NAMED:
                named += " …"
            study.leave_out(f"{counted(len(words), 'word')} ({named})", why)
    if rows := [(word, why) for why, words in reasons.items() for word in words]:
        study.table("unscored", "Words that are not scored", pd.DataFrame(rows, columns=["word", "why"]), max_rows=5)
