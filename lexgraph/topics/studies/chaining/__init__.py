"""The studies of Ramiro et al. (2018)."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from lexgraph.errors import NotFoundError
from lexgraph.graph.connection import Graph
from lexgraph.loaders.inputs import Given, Input, as_input
from lexgraph.model.choices import PROTOCOLS, Protocol, choose
from lexgraph.model.datasets import Dataset
from lexgraph.model.senses import Sense, of_pos
from lexgraph.places import AnyPath
from lexgraph.queries.senses import senses_by_word
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.words import composed, folded
from lexgraph.topics.studies.options import checked

if TYPE_CHECKING:
    from lexgraph.topics.studies.study import StudyAnswer


def study_chaining(
    snapshot: Snapshot,
    output: AnyPath | None = None,
    *,
    words: Given | None = None,
    protocol: Protocol = "paper",
    pos: str | None = None,
    simlex: Given | None = None,
    wordsim: Given | None = None,
    paths: int = 20,
    seed: int = 0,
    encoding: str = "utf-8",
    force: bool = False,
    dataset: DatasetChoice = None,
) -> "StudyAnswer":
    """Score the five models over a thesaurus, or over `words`.

    `simlex` and `wordsim` are people's ratings of word pairs. Each of the three is a file in `encoding`, a list
    or a frame. With no `output` folder, nothing is written; `force` replaces another study's results there.
    """
    from lexgraph.loaders.ratings import read_judgements, read_selection
    from lexgraph.topics.studies.chaining.conclusion import conclusion
    from lexgraph.topics.studies.chaining.similarity import add_similarity
    from lexgraph.topics.studies.chaining.whole import TABLES, add_lexicon, empty_study
    from lexgraph.topics.studies.study import checksum

    protocol = choose("protocol", protocol, PROTOCOLS)
    numbers = checked(paths=paths, seed=seed)
    listed = None if words is None else read_selection(as_input(words, encoding))
    given = {"SimLex-999": simlex, "WordSim-353": wordsim}
    inputs = {name: as_input(ratings, encoding) for name, ratings in given.items() if ratings is not None}
    lists = {name: read_judgements(ratings) for name, ratings in inputs.items()}
    thesaurus = snapshot.dataset("senses", dataset)
    parameters = {
        "protocol": protocol,
        "pos": pos,
        **numbers,
        "words": listed or "all",
        "simlex": _name(inputs.get("SimLex-999")),
        "wordsim": _name(inputs.get("WordSim-353")),
        "ratings_checksum": checksum(lists) if lists else None,
    }
    study = empty_study(thesaurus, parameters)
    study.check_folder(output, force, *TABLES)
    found, missing = _senses_to_score(snapshot, thesaurus, listed)
    lexicon = {word: of_pos(senses, pos) for word, senses in found.items()} if pos else found
    if not any(lexicon.values()):
        raise NotFoundError(f'No word chosen from {thesaurus.name} has the part of speech "{pos}".')
    add_lexicon(study, lexicon, missing)
    rated = {word for pairs in lists.values() for pair in pairs for word in pair[:2]}
    add_similarity(study, lists, _senses_as_spelt(snapshot, thesaurus, map(str, rated)), protocol)
    study.notes += dict.fromkeys(snapshot.caveats)
    study.conclusion = conclusion(study)
    return study.finish("models", output, force)


def study_simulation(
    graph: Graph,
    output: AnyPath | None = None,
    *,
    points: int = 15,
    trials: int = 200,
    paths: int = 20,
    seed: int = 0,
    force: bool = False,
) -> "StudyAnswer":
    """Draw each model's path among random points, and tally the cheapest in `trials` spaces a size.

    With no `output` folder, nothing is written; `force` replaces another study's results there.
    """
    from lexgraph.topics.studies.chaining.simulation import TABLES, empty_simulation, simulate

    study = empty_simulation(checked(points=points, trials=trials, paths=paths, seed=seed))
    study.check_folder(output, force, *TABLES)
    simulate(study)
    return study.finish("cheapest", output, force)


def _senses_to_score(
    snapshot: Snapshot, thesaurus: Dataset, listed: list[str] | None
) -> tuple[dict[str, list[Sense]], list[str]]:
    """The senses of the listed words, or of all, and the listed words that the thesaurus lacks."""
    if listed is None:
        return senses_by_word(snapshot, thesaurus), []
    spelt = _senses_as_spelt(snapshot, thesaurus, listed)
    if not spelt:
        raise NotFoundError(f'{thesaurus.name} has none of the {len(listed):,} words listed, such as "{listed[0]}".')
    found = dict(sorted((senses[0].word, senses) for senses in spelt.values()))
    return found, [word for word in listed if word not in spelt]


def _senses_as_spelt(snapshot: Snapshot, thesaurus: Dataset, words: Iterable[str]) -> dict[str, list[Sense]]:
    """The senses of each word that is there as spelt, else in lower case, else in just one case."""
    words = list(words)
    found, variants = senses_by_word(snapshot, thesaurus, words), defaultdict(list)
    for name in found:
        variants[folded(name)].append(name)
    spelt = {}
    for word in words:
        alike = variants[folded(word)]
        names = composed(word), composed(word).lower(), *(alike if len(alike) == 1 else ())
        if known := [name for name in names if name in found]:
            spelt[word] = found[known[0]]
    return spelt


def _name(given: Input | None) -> str | None:
    if given is None:
        return None
    return given.path.name if given.path else str(given)
