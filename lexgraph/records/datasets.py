"""A published dataset, as its node in the graph describes it."""

from typing import NamedTuple

from lexgraph.records.choices import Kind


class Dataset(NamedTuple):
    name: str
    kind: Kind
    source: str = ""
    licence: str = ""
    illustrative: bool = False
    """Whether it is the starter, which is no evidence of anything."""
    control: bool = False
    """Whether it is a control for another dataset, and so never becomes the default unasked."""
    origin: str = ""
    """A digest of the loader and the place that it read, by which a reload knows the same source."""
    words: int = 0
    senses: int = 0
    concepts: int = 0
    decades: tuple[int, ...] = ()
    sizes: tuple[int, ...] = ()
    """The number of words present in each decade."""
    tags: tuple[str, ...] = ()
    top: int = 0
    """How many SIMILAR edges leave each usage."""

    # The rest is settled as the dataset is written.
    edition: int = 0
    """The number that its nodes carry. A reload makes a new edition."""
    default: bool = False
    loaded: str = ""
    nodes: int = 0
    edges: int = 0
    ends: int = 0
    """How many ends of its edges are at its own nodes, not at words."""
    properties: tuple[str, ...] = ()
    """Each property that was written, as Label.key or TYPE.key. Any other is a user's."""

    @property
    def caption(self) -> str:
        return f"{self.name} (illustrative starter data)" if self.illustrative else self.name

    @property
    def has_frequencies(self) -> bool:
        return "Usage.frequency" in self.properties
