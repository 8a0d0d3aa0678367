"""The rotations that bring a word's decades into one space, for its trajectory.

Each rests on thousands of vectors, which are slow to read. So their product is kept, and serves every word.
"""

from collections.abc import Sequence
from functools import cache

from lexgraph.analysis.alignment import cannot_align, cross_product, rotation
from lexgraph.graph.derived import Derived, Values
from lexgraph.model.datasets import Dataset
from lexgraph.model.spaces import Floats, Space
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.spaces import space_of
from lexgraph.queries.usages import sampled_words

_MOST_ANCHORS = 4_000


class Aligner:
    """Aligns decades to the last of them. A load that has their spaces `in_memory` need not read them back."""

    def __init__(self, snapshot: Snapshot, dataset: Dataset, last: int, in_memory: Sequence[Space] = ()) -> None:
        self._last, held = last, {space.decade: space for space in in_memory}
        self._sizes = dict(zip(dataset.decades, dataset.sizes, strict=True))
        self._derived = Derived(snapshot.graph, dataset)
        self._anchors = cache(lambda sampled: sampled_words(snapshot, dataset, sampled, _MOST_ANCHORS))
        self._space = cache(
            lambda decade, sampled: held.get(decade) or space_of(snapshot, dataset, decade, self._anchors(sampled))
        )

    def product(self, decade: int) -> Values:
        """The `product` of a decade's anchors with the last decade's, and those `anchors`."""

        def make() -> Values:
            sampled = self._to_sample(decade)
            source, target = self._space(decade, sampled), self._space(self._last, sampled)
            shared = [word for word in self._anchors(sampled) if word in source.index and word in target.index]
            return {"anchors": shared, "product": cross_product(source, target, shared) if shared else None}

        return self._derived.get(f"alignment-{decade}-{self._last}", make)

    def _to_sample(self, decade: int) -> int:
        """The smaller of the two decades if all its words can be anchors, or else the smallest that has more."""
        smaller = min(decade, self._last, key=self._sizes.__getitem__)
        large = (other for other, size in self._sizes.items() if size > _MOST_ANCHORS)
        return smaller if self._sizes[smaller] <= _MOST_ANCHORS else min(large, key=self._sizes.__getitem__)

    def rotations(self, word: str, spaces: Sequence[Space]) -> list[Floats]:
        """One for each space but the last. The word is no anchor, as that would hide some of its movement."""
        found = []
        for space in spaces[:-1]:
            kept = self.product(space.decade)
            if not set(kept["anchors"]) - {word}:
                raise cannot_align(space, spaces[-1])
            own = cross_product(space, spaces[-1], [word]) if word in kept["anchors"] else 0
            found.append(rotation(kept["product"] - own))
        return found
