"""Which senses a word's vector is closest to over time: the questions `drift` and `evaluate_drift`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lexgraph.analysis.change import USUAL_K, words_needed
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.datasets import Dataset, Usage
from lexgraph.model.decades import describe_decades
from lexgraph.model.senses import Sense, require_pos
from lexgraph.output.answer import Answer
from lexgraph.progress import track
from lexgraph.queries.senses import senses_by_word, senses_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.usages import usages_of

if TYPE_CHECKING:
    from lexgraph.analysis.drift import AnchorCosines, SenseShares
    from lexgraph.topics.drift.shares import Shares

CHECKED_WORDS = 500


def drift(snapshot: Snapshot, word: str, *, pos: str | None = None, dataset: DatasetChoice = None) -> "Shares":
    """Estimate which of its senses a word's vector is closest to in each decade.

    Args:
        word: A word that both the thesaurus and the vectors have.
        pos: Only senses of this part of speech, such as "noun" or "vt".
        dataset: The thesaurus, the vectors or a list of both, if not the defaults.

    Returns:
        A row for each `decade` and group of senses: `sense`, `share`, `code`, `senses`, `date`, `first`, `last`,
        `alive`, `evidence`, `thin` and `anchors`. `.plot()` draws them.

    Raises:
        NotFoundError: The word has no such senses, or no vector, or a dataset is unknown.

    Example:
        >>> top = lexicon.drift("awe")[0]
        >>> top["decade"], top["sense"], round(top["share"], 2)
        (1890, 'Be in fear of', 0.68)
    """
    from lexgraph.topics.drift.shares import shares_table

    thesaurus, vectors = snapshot.dataset_to_join("senses", dataset), snapshot.dataset_to_join("vectors", dataset)
    senses = require_pos(senses_of(snapshot, thesaurus, word), pos)
    usages = usages_of(snapshot, vectors, senses[0].word)
    subject = f"{senses[0].word} ({pos})" if pos else senses[0].word
    title = f"Senses that {subject} leans toward"
    shares = shares_table(title, *_sense_shares(snapshot, thesaurus, vectors, senses, usages))
    if absent := [decade for decade in vectors.decades if decade not in usages]:
        shares.notes.append(f'"{senses[0].word}" has no vector {describe_decades(absent, vectors.decades)}.')
    return shares


def evaluate_drift(
    snapshot: Snapshot, *, sample: int = CHECKED_WORDS, seed: int = 0, dataset: DatasetChoice = None
) -> Answer:
    """Test the shares and the rates of change against the thesaurus's dates, on up to `sample` words.

    Args:
        sample: The most words to check, drawn at random from those that both datasets have.
        seed: Fixes that draw and the permutation tests.
        dataset: The thesaurus, the vectors or a list of both, if not the defaults.

    Returns:
        A row for each `check`: its `null` value, `effect`, `low`, `high`, `p`, `words` and `cases`.

    Raises:
        NotFoundError: The datasets have no word in common.
        LexgraphError: `sample` is under 10.

    Example:
        >>> lexicon.evaluate_drift(sample=10)["check"][0]
        'share of living senses, against dead'
    """
    from lexgraph.analysis import drift_checks as checks
    from lexgraph.queries.drift import nearest_by_decade, words_in_both

    if sample < checks.FEWEST_WORDS:
        raise LexgraphError(f"--sample is a number of words, at least {checks.FEWEST_WORDS}.")
    thesaurus, vectors = snapshot.dataset_to_join("senses", dataset), snapshot.dataset_to_join("vectors", dataset)
    shared = words_in_both(snapshot, thesaurus, vectors)
    if not shared:
        raise NotFoundError(f"{thesaurus.name} and {vectors.name} have no word in common.")
    has_rates = min(vectors.sizes) >= words_needed(USUAL_K)
    words = checks.sample_words(shared, sample, seed)
    senses, word_shares, records = senses_by_word(snapshot, thesaurus, words), [], []
    for word in track(words, "Placing senses"):
        usages = usages_of(snapshot, vectors, word)
        word_shares.append(_sense_shares(snapshot, thesaurus, vectors, senses[word], usages)[0])
        nearest = nearest_by_decade(snapshot, vectors, word) if has_rates else {}
        frequency = next(iter(usages.values())).frequency
        records.append(checks.WordRecord([sense.first for sense in senses[word]], nearest, frequency))
    answer = Answer(
        "Vectors against the dates of senses",
        ("check", "null", *checks.CheckResult._fields),
        checks.all_checks(word_shares, records, vectors.decades, seed),
    )
    answer.notes = [
        f"{len(words):,} of the {len(shared):,} words that both datasets have. low and high bound 95%.",
        "share: the ratio to what dates shuffled within each word give.",
        "turnover: the added rate of change for each doubling of 1 + senses gained.",
    ]
    if not has_rates:
        answer.notes.append(f"{vectors.name} has too few words for {USUAL_K} neighbours, so turnover is not tested.")
    elif not vectors.has_frequencies:
        answer.notes.append(f"{vectors.name} has no frequencies, so turnover is not adjusted for them.")
    if None in answer["effect"]:
        answer.notes.append(
            f"A check is blank where the evidence is too thin. It needs {checks.FEWEST_WORDS} words, "
            f"and a rise needs {checks.MARGIN} decades on each side of a first attestation."
        )
    return answer


def _sense_shares(
    snapshot: Snapshot, thesaurus: Dataset, vectors: Dataset, senses: Sequence[Sense], usages: dict[int, Usage]
) -> tuple["SenseShares", "AnchorCosines"]:
    from lexgraph.analysis.drift import anchor_concepts, group_senses, sense_shares
    from lexgraph.queries.drift import anchor_cosines, synonyms_of

    codes = (code for sense in senses for code in anchor_concepts(sense))
    groups = group_senses(senses, synonyms_of(snapshot, thesaurus, vectors, codes))
    anchors = (anchor for group in groups for anchor in group.anchors)
    cosines = anchor_cosines(snapshot, vectors, next(iter(usages.values())).word, usages, anchors)
    return sense_shares(groups, list(usages), cosines), cosines
