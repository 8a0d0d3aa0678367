"""Lists of words that belong together, with what is known of each."""

from typing import Literal, NamedTuple, get_args

Language = Literal["english", "french"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

ENGLISH_EMOTIONS = "English emotions"
FRENCH_EMOTIONS = "French emotions"
BIRDS = "birds"
ACQUISITION = "age of acquisition"
"""The names of the categories that the published norms make."""

MEASURED = (
    "word", "prototypicality", "rate", "frequency", "log_frequency", "bounded_rate", "senses", "first_year",
    "depth", "acquisition", "cooks_distance", "intercept", "dataset",
)  # fmt: skip
"""What a study works out for itself, so that no predictor of a user's may go by these names."""


class Category(NamedTuple):
    name: str
    members: dict[str, dict[str, float]]
    """Each word's rating, valence and other predictors. An unknown value has no entry."""

    @property
    def predictors(self) -> list[str]:
        return list(dict.fromkeys(name for values in self.members.values() for name in values))

    def values(self, predictor: str) -> dict[str, float]:
        return {word: values[predictor] for word, values in self.members.items() if predictor in values}
