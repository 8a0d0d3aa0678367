"""A word's neighbours, and the similarity of two words."""

from functools import partial
from typing import Literal

from lexgraph.api.base import DatasetChoice, Subject, answers
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.notation.dates import show_year
from lexgraph.notation.decades import DecadeChoice, describe_decades, parse_decades
from lexgraph.notation.parts_of_speech import matching
from lexgraph.output import neighbours, trajectory
from lexgraph.output.answer import Answer
from lexgraph.output.neighbours import Neighbours
from lexgraph.output.series import Cosines
from lexgraph.output.trajectory import Trajectory
from lexgraph.queries.sampling import sampled_words
from lexgraph.queries.senses import senses_of
from lexgraph.queries.usages import cosines, neighbours_of, usage_in, usages_of
from lexgraph.records.choices import PROTOCOLS, Protocol, choose
from lexgraph.records.datasets import Dataset
from lexgraph.records.senses import of_pos

MOST_NEIGHBOURS = 1_000_000
ANCHORS = 4_000
"""How many words the decades of a trajectory are aligned on, at most."""


def competitors(dataset: Dataset, k: int, pos: str | None) -> tuple[list[str], list[str]]:
    """Check a choice of neighbours. Gives the tags that compete, none meaning all, and any note."""
    if not 1 <= k <= MOST_NEIGHBOURS:
        raise LexgraphError(f"k is the number of neighbours, from 1 to {MOST_NEIGHBOURS:,}.")
    if not pos:
        return [], []
    if not dataset.tags:
        return [], [f'{dataset.name} has no part-of-speech tags, so all words compete, not only "{pos}".']
    if tags := matching(pos, dataset.tags):
        return tags, []
    raise NotFoundError(f'{dataset.name} has no tag "{pos}". It has: {", ".join(dataset.tags)}.')


class Vectors(Subject):
    @answers
    def neighbours(
        self,
        word: str,
        decade: DecadeChoice = None,
        *,
        k: int = 10,
        pos: str | None = None,
        dataset: DatasetChoice = None,
    ) -> Neighbours:
        """The k words of highest cosine, exactly, in a decade, a list or range ("1850-1900"), or all."""
        vectors = self._dataset("vectors", dataset)
        tags, notes = competitors(vectors, k, pos)
        decades = parse_decades(decade).among(vectors.decades, vectors.name)
        usages = usages_of(self._graph, vectors, word)
        present = [usages[d] for d in decades if d in usages] or [usage_in(usages, decades[0], vectors)]
        by_decade = {usage.decade: neighbours_of(self._graph, vectors, usage, int(k), tags) for usage in present}
        first = present[0]
        if absent := [d for d in decades if d not in usages]:
            notes.append(f'"{first.word}" has no vector {describe_decades(absent, vectors.decades)}.')
        if len(present) == 1:
            often = f' The frequency of "{first.word}" is {first.frequency:.3g}.' if first.frequency else ""
            size = vectors.sizes[vectors.decades.index(first.decade)]
            notes.append(f"{show_year(first.decade)} has {size:,} words.{often}")
        of_tags = f" ({', '.join(tags)})" if tags else ""
        return Neighbours(
            f"Neighbours of {first.word} {describe_decades(list(by_decade), vectors.decades)}{of_tags}",
            neighbours.COLUMNS,
            [
                (rank, neighbour.word, neighbour.cosine, when, neighbour.pos, neighbour.frequency)
                for when, listed in by_decade.items()
                for rank, neighbour in enumerate(listed, 1)
            ],
            notes,
            shown=("rank", "word", "cosine", "pos", "frequency"),
            word=first.word,
            by_decade=by_decade,
            trajectory=partial(self._trajectory, first.word, list(by_decade), k, pos, dataset=vectors.name),
        )

    @answers
    def _trajectory(self, word: str, decades: list[int], k: int, pos: str | None, *, dataset: str) -> Trajectory:
        from lexgraph.analysis.trajectory import choose_landmarks, project
        from lexgraph.queries.spaces import space_of

        vectors, near = (
            self._dataset("vectors", dataset),
            self.neighbours(word, decades, k=k, pos=pos, dataset=dataset),
        )
        landmarks, decades = choose_landmarks(near.by_decade), list(near.by_decade)
        words = [word, *landmarks]
        if len(decades) > 1:
            # The smallest decade's words are the likeliest to be in all the others.
            smallest = min(decades, key=lambda decade: vectors.sizes[vectors.decades.index(decade)])
            words += sampled_words(self._graph, vectors, smallest, ANCHORS)
        plane = project(word, landmarks, [space_of(self._graph, vectors, decade, words) for decade in decades])
        rows = [(word, "word", decade, *place) for decade, place in plane.path.items()]
        rows += [(name, "neighbour", landmarks[name], *place) for name, place in plane.landmarks.items()]
        title = f"{word} among its neighbours {describe_decades(decades, vectors.decades)}"
        return Trajectory(title, trajectory.COLUMNS, rows, variance=plane.variance)

    @answers
    def similarity(
        self,
        first: str,
        second: str,
        *,
        by: Literal["vectors", "senses"] | None = None,
        pos: str | None = None,
        protocol: Protocol = "paper",
        dataset: DatasetChoice = None,
    ) -> Answer:
        """Two words' cosine in each decade, or the similarity of their closest senses.

        Vectors are the default, unless only senses were chosen or loaded. `pos` and `protocol` choose senses.
        """
        if by is None:
            kinds = {d.kind for d in self._chosen(dataset) or self._catalogue().datasets}
            by = "senses" if "senses" in kinds and "vectors" not in kinds else "vectors"
        if choose("measure", by, ("vectors", "senses")) == "senses":
            return self._by_senses((first, second), pos, choose("protocol", protocol, PROTOCOLS), dataset)
        if pos or protocol != "paper":
            raise LexgraphError("--pos and --protocol choose among senses. Add --by senses, or leave them out.")
        vectors = self._dataset("vectors", dataset)
        a, b = (usages_of(self._graph, vectors, word) for word in (first, second))
        names = [next(iter(usages.values())).word for usages in (a, b)]
        found = cosines(self._graph, vectors, *names)
        if not found:
            spans = (describe_decades(list(usages), vectors.decades) for usages in (a, b))
            has = " and ".join(f'"{name}" has a vector {span}' for name, span in zip(names, spans, strict=True))
            raise NotFoundError(f"The two words share no decade of {vectors.name}: {has}.")
        rows = [(decade, cosine, a[decade].frequency, b[decade].frequency) for decade, cosine in found.items()]
        answer = Cosines(
            f"Cosine of {names[0]} and {names[1]}", ("decade", "cosine", "frequency_1", "frequency_2"), rows
        )
        if absent := [decade for decade in vectors.decades if decade not in found]:
            answer.notes.append(f"One or both have no vector {describe_decades(absent, vectors.decades)}.")
        return answer

    def _by_senses(self, words: tuple[str, str], pos: str | None, protocol: Protocol, dataset: DatasetChoice) -> Answer:
        from lexgraph.analysis.history import history
        from lexgraph.analysis.taxonomy import closest_senses

        thesaurus = self._dataset("senses", dataset)
        sides = [history(of_pos(senses_of(self._graph, thesaurus, word), pos), protocol).senses for word in words]
        for word, senses in zip(words, sides, strict=True):
            if not senses:
                raise NotFoundError(f'"{word}" has no sense left to compare under that --pos and --protocol.')
        similarity, a, b = closest_senses(*sides)
        columns = ("similarity", "sense_1", "code_1", "sense_2", "code_2")
        return Answer(
            f"Closest senses of {a.word} and {b.word}", columns, [(similarity, a.name, a.code, b.name, b.code)]
        )
