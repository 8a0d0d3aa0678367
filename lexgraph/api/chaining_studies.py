"""The studies of Ramiro et al. (2018)."""

from collections import defaultdict
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from lexgraph.api.base import AnyPath, DatasetChoice, Subject, answers
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.queries.senses import senses_by_word
from lexgraph.queries.words import composed, folded
from lexgraph.records.choices import PROTOCOLS, Protocol, choose
from lexgraph.records.datasets import Dataset
from lexgraph.records.senses import Sense, of_pos

if TYPE_CHECKING:
    from lexgraph.output.studies.study import StudyAnswer

_RANGES = {"paths": (1, 1_000), "points": (3, 100), "trials": (1, 100_000), "seed": (0, 2**63)}


class ChainingStudies(Subject):
    @answers
    def study_chaining(
        self,
        output: AnyPath | None = None,
        *,
        words: AnyPath | Iterable[str] | None = None,
        protocol: Protocol = "paper",
        pos: str | None = None,
        simlex: AnyPath | None = None,
        wordsim: AnyPath | None = None,
        paths: int = 20,
        seed: int = 0,
        dataset: DatasetChoice = None,
    ) -> "StudyAnswer":
        """Score the five models over a thesaurus, or over `words`: a file, or the words themselves.

        `simlex` and `wordsim` are the files of people's ratings. With no `output` folder, nothing is written.
        """
        from lexgraph.loaders.judgements import read_judgements
        from lexgraph.loaders.word_selection import read_selection
        from lexgraph.output.studies.folders import check_folder
        from lexgraph.studies.chaining.similarity import add_similarity
        from lexgraph.studies.chaining.whole import chaining_study

        protocol = choose("protocol", protocol, PROTOCOLS)
        parameters = {"protocol": protocol, "pos": pos, **_checked(paths=paths, seed=seed)}
        check_folder(output, "words.csv")
        files = {"SimLex-999": simlex, "WordSim-353": wordsim}
        lists = {name: read_judgements(Path(file)) for name, file in files.items() if file}
        thesaurus = self._dataset("senses", dataset)
        if words is None:
            listed, found, missing = None, senses_by_word(self._graph, thesaurus), []
        else:
            listed = read_selection(Path(words)) if isinstance(words, str | PathLike) else list(words)
            spelt = self._senses_as_spelt(thesaurus, listed)
            found = dict(sorted((senses[0].word, senses) for senses in spelt.values()))
            missing = [word for word in listed if word not in spelt]
            if not found:
                first = f', such as "{missing[0]}"' if missing else ""
                raise NotFoundError(f"{thesaurus.name} has none of the {len(missing):,} words listed{first}.")
        lexicon = {word: of_pos(senses, pos) for word, senses in found.items()} if pos else found
        if not any(lexicon.values()):
            raise NotFoundError(f'No word chosen from {thesaurus.name} has the part of speech "{pos}".')
        names = {"simlex": simlex and Path(simlex).name, "wordsim": wordsim and Path(wordsim).name}
        study = chaining_study(thesaurus, lexicon, missing, {**parameters, "words": listed or "all", **names})
        rated = {word for pairs in lists.values() for pair in pairs for word in pair[:2]}
        add_similarity(study, lists, self._senses_as_spelt(thesaurus, map(str, rated)), protocol)
        return study.finish("models", output)

    def study_simulation(
        self, output: AnyPath | None = None, *, points: int = 15, trials: int = 200, paths: int = 20, seed: int = 0
    ) -> "StudyAnswer":
        """Draw each model's path among random points, and tally the cheapest in `trials` spaces a size."""
        from lexgraph.output.studies.folders import check_folder
        from lexgraph.studies.chaining.simulation import simulation_study

        check_folder(output)
        study = simulation_study(**_checked(points=points, trials=trials, paths=paths, seed=seed))
        return study.finish("cheapest", output)

    def _senses_as_spelt(self, thesaurus: Dataset, words: Iterable[str]) -> dict[str, list[Sense]]:
        """The senses of each word that is there as spelt, else in lower case, else in just one case."""
        words = list(words)
        found, variants = senses_by_word(self._graph, thesaurus, words), defaultdict(list)
        for name in found:
            variants[folded(name)].append(name)
        spelt = {}
        for word in words:
            alike = variants[folded(word)]
            names = composed(word), composed(word).lower(), *(alike if len(alike) == 1 else ())
            if known := [name for name in names if name in found]:
                spelt[word] = found[known[0]]
        return spelt


def _checked(**numbers: int) -> dict[str, int]:
    for name, number in numbers.items():
        low, high = _RANGES[name]
        if not (low <= number <= high and number == int(number)):
            raise LexgraphError(f"--{name} must be a whole number from {low} to {high:,}, not {number}.")
    return {name: int(number) for name, number in numbers.items()}
