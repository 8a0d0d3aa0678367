"""Users' own vectors and corpora."""

import shlex
from typing import TYPE_CHECKING

from lexgraph.analysis.change import USUAL_K, words_needed
from lexgraph.api.base import AnyPath
from lexgraph.api.change_checks import ChangeChecks, control_name
from lexgraph.api.loading import Loading
from lexgraph.errors import LexgraphError
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.notation.decades import show_decades
from lexgraph.output.answer import Answer
from lexgraph.records.choices import STORED_NEIGHBOURS, Route
from lexgraph.records.datasets import Dataset
from lexgraph.records.training import Training

if TYPE_CHECKING:
    from lexgraph.ingest.corpus import TrainedCorpus


class OwnData(Loading, ChangeChecks):
    def load_vectors(
        self,
        path: AnyPath,
        *,
        name: str | None = None,
        encoding: str = "utf-8",
        top: int = STORED_NEIGHBOURS,
        force: bool = False,
        route: Route = "auto",
    ) -> Answer:
        """Load a folder of word2vec files, text or binary, each named by a year of its decade.

        A row whose word cannot be used is left out, and named in the answer's notes.
        """
        from lexgraph.loaders.word2vec import read_vectors

        given = as_input(path, encoding)
        dataset = self._new_dataset("vectors", "vectors", given, name, force)
        left_out: list[str] = []
        answer = self._load_spaces(read_vectors(given, left_out), dataset, top, force, route)
        answer.notes += left_out
        return answer

    def load_corpus(
        self,
        path: Given,
        *,
        name: str | None = None,
        encoding: str = "utf-8",
        window: int = Training.window,
        dimensions: int = Training.dimensions,
        min_count: int = Training.min_count,
        vocabulary: int = Training.vocabulary,
        seed: int = Training.seed,
        by_line: bool = False,
        control: bool = True,
        top: int = STORED_NEIGHBOURS,
        force: bool = False,
        route: Route = "auto",
    ) -> Answer:
        """Train and load vectors for each decade of a folder of dated texts, or a table of year and text.

        The table may be a file, a frame, a list of (year, text), or a mapping from a year to its text or texts.
        With `control`, the same sentences are also dealt to decades at random and loaded as NAME-shuffled.
        """
        from lexgraph.ingest.corpus import train_corpus

        settings = Training(window, dimensions, min_count, vocabulary, seed)
        given = as_input(path, encoding)
        dataset = self._new_dataset("vectors", "corpus", given, name, force)
        described = f"{settings}, by line" if by_line else str(settings)
        dataset = dataset._replace(source=f"{dataset.source} ({described})")
        shuffled = dataset._replace(
            name=control_name(dataset), source=f"{dataset.source}, shuffled in time", control=True
        )
        held = self._catalogue().named(shuffled.name)
        if control and held and not held.control:
            mend = "Choose another --name, or add --no-control."
            raise LexgraphError(f'The control would replace "{held.name}", which is no control. {mend}')
        corpus = train_corpus(given, settings, by_line, control)
        answer = self._load_spaces(corpus.spaces, dataset, top, force, route)
        _report_training(answer, corpus, dataset)
        if corpus.shuffled:
            # Rankings read the usages' own lists, so the control needs no edges.
            self._load_spaces(corpus.shuffled, shuffled, 0, force, route)
            command = f"lexgraph control --dataset {shlex.quote(dataset.name)}"
            answer.notes.append(f"{shuffled.name} is its control: `{command}` shows how much change is noise.")
        return answer


def _report_training(answer: Answer, corpus: "TrainedCorpus", dataset: Dataset) -> None:
    vectors = {space.decade: len(space.words) for space in corpus.spaces}
    rows = [(decade, size, vectors.get(decade, 0)) for decade, size in corpus.sizes.items()]
    answer.more.append(Answer(f"Trained on {dataset.source}", ("decade", "running words", "vectors"), rows))
    if thin := [decade for decade in corpus.sizes if decade not in vectors]:
        answer.notes.append(f"Left out, with too little text for this --min-count: {show_decades(thin)}.")
    if small := [decade for decade, size in vectors.items() if size < words_needed(USUAL_K)]:
        answer.notes.append(
            f"Few words have vectors in {show_decades(small)}, so change there is measured by few neighbours, "
            "if at all. More text or a lower --min-count gives more."
        )
