"""A dataset's entry in the catalogue, and the records read from datasets of vectors and of categories."""

from typing import Literal, NamedTuple, get_args

from lexgraph.model.choices import STORED_NEIGHBOURS, Kind

Language = Literal["english", "french"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

ENGLISH_EMOTIONS = "English emotions"
FRENCH_EMOTIONS = "French emotions"
BIRDS = "birds"
ACQUISITION = "age of acquisition"
"""The names of the categories that the published norms make."""

RESERVED_COLUMNS = (
    "word", "prototypicality", "rate", "frequency", "log_frequency", "bounded_rate", "senses", "first_year",
    "depth", "acquisition", "cooks_distance", "intercept", "dataset",
)  # fmt: skip
"""The columns that a study computes. A user's predictor may not have one of these names."""

STARTER = "starter"
"""The origin of the datasets that come with lexgraph."""


class Dataset(NamedTuple):
    name: str
    kind: Kind
    source: str = ""
    licence: str = ""
    illustrative: bool = False
    """Whether its data are only for illustration, as the starter's senses are."""
    control: bool = False
    """Whether it is a control for another dataset, and so never becomes the default automatically."""
    origin: str = ""
    """A hash of the loader and the path that it read, by which a reload recognises the same source."""
    words: int = 0
    senses: int = 0
    concepts: int = 0
    decades: tuple[int, ...] = ()
    sizes: tuple[int, ...] = ()
    """The number of words present in each decade."""
    tags: tuple[str, ...] = ()
    top: int = 0
    """How many SIMILAR edges leave each usage."""
    last_years: tuple[int, ...] = ()
    """The last year of each period in `decades`. Empty where every period is a decade."""
    texts: int = 0
    """How many of a corpus's texts are stored with it."""
    citation: str = ""
    """Who made the data, and where they are published."""

    # The remaining fields are set when the dataset is written.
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
    def is_starter(self) -> bool:
        """Whether it came with lexgraph. It then gives way to any other dataset of its kind as the default."""
        return self.origin == STARTER or self.illustrative

    @property
    def caption(self) -> str:
        return f"{self.name} (illustrative starter data)" if self.illustrative else self.name

    @property
    def reference(self) -> str:
        """What a reader needs in order to find the same data."""
        credit = f"{self.citation.rstrip('.')}. " if self.citation else ""
        return f"{credit}Dataset {self.caption}, from {self.source}, loaded on {self.loaded[:10]}."

    @property
    def has_frequencies(self) -> bool:
        return "Usage.frequency" in self.properties


class Usage(NamedTuple):
    word: str
    decade: int
    pos: str | None
    frequency: float | None
    place: int
    """Its rank by frequency in the decade, from 0. If frequencies are unknown, its alphabetical rank."""


class Neighbour(NamedTuple):
    word: str
    cosine: float
    pos: str | None = None
    frequency: float | None = None


class NeighbourCriteria(NamedTuple):
    """Which neighbours a rate of change compares: the k nearest of these tags, or of any."""

    dataset: Dataset
    k: int
    tags: list[str]

    @property
    def is_stored(self) -> bool:
        """Whether each usage's `nearest` list holds the neighbours that are asked for."""
        return self.k <= STORED_NEIGHBOURS and not self.tags


class Category(NamedTuple):
    name: str
    members: dict[str, dict[str, float]]
    """Each word's rating, valence and other predictors. An unknown value has no entry."""

    @property
    def predictors(self) -> list[str]:
        return list(dict.fromkeys(name for values in self.members.values() for name in values))

    def values(self, predictor: str) -> dict[str, float]:
        return {word: values[predictor] for word, values in self.members.items() if predictor in values}
