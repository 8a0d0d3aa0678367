"""What a study of a category takes and asks: the paper's three designs, and the one for anyone's list."""

from dataclasses import dataclass, field

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.choices import Protocol
from lexgraph.model.datasets import Category, Language
from lexgraph.topics.studies.categories import published
from lexgraph.topics.studies.categories.published import Published

PAPER_K = 100
BOUNDED_K = 25
CHOICES_OF_K = (20, 40, 60, 80, 100)

_LEAST_RATING = 2.75
_ADDED = ("awe", "surprise")
_REMOVED = ("abhorrence", "ire", "malevolence", "titillation")
_DOUBTFUL_VALENCE = {"rage": 1.09, "dismay": 1.03, "melancholy": 0.0}


@dataclass(frozen=True)
class Design:
    title: str
    category: Category
    start: int
    end: int
    rated_in: int
    """The decade whose vectors are set against the ratings."""
    focus: str = "prototypicality"
    """The predictor that the study is about."""
    language: str | None = None
    only_nouns: bool = False
    """Whether members must be tagged as nouns in the last decade."""
    rating_span: tuple[int, int] | None = None
    """The decades over which ratings stand in for the estimate, if they do."""
    bounded: bool = True
    word_age: bool = True
    more_predictors: bool = True
    root: str | None = None
    """The WordNet sense that depth counts from."""
    pair: tuple[str, str] | None = None
    """Two members to follow through the decades."""
    beside: Category | None = None
    """Another category, whose rates are drawn beside this one's."""
    protocol: Protocol = "paper"
    published: Published | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def main_correlation(self) -> str:
        return f"{self.focus} and rate"

    def __post_init__(self) -> None:
        if self.start >= self.end:
            raise LexgraphError(f"--from ({self.start}) must be an earlier decade than --to ({self.end}).")


def english_emotions(norms: Category) -> Category:
    """The paper's selection from the list of Shaver et al. (1987)."""
    if not (ratings := norms.values("rating")):
        raise NotFoundError(
            "The English emotions have no ratings, which choose the words. Run `lexgraph load norms` on a "
            "folder that has 1987_ratings."
        )
    chosen = {word for word, rating in ratings.items() if rating > _LEAST_RATING or word in _ADDED}
    members = {word: values for word, values in norms.members.items() if word in chosen - set(_REMOVED)}
    return norms._replace(members=members)


def emotions(
    norms: Category, language: Language, start: int, end: int, protocol: Protocol, pair: tuple[str, str] | None
) -> Design:
    is_english = language == "english"
    category = english_emotions(norms) if is_english else norms
    valence, notes = category.values("valence"), []
    if slips := [f"{word} {value:+.2f}" for word, value in _DOUBTFUL_VALENCE.items() if valence.get(word) == value]:
        notes.append(f"These values of valence look like slips, and are used as given: {', '.join(slips)}.")
    if protocol == "released" and valence and (unknown := sorted(category.members.keys() - valence.keys())):
        notes.append(f"As in the authors' program, a missing valence is read as 0: {', '.join(unknown)}.")
        filled = {word: {"valence": 0.0, **values} for word, values in category.members.items()}
        category = category._replace(members=filled)
    title = f"{language.title()} emotion words: prototypicality and change"
    if is_english:
        return Design(
            title, category, start, end, 1980, language="English", rating_span=(1980, 1990),
            root="feeling.n.01", pair=pair or ("awe", "disgust"), protocol=protocol,
            published=published.ENGLISH, notes=notes,
        )  # fmt: skip
    return Design(
        title, category, start, end, 1990, language="French", only_nouns=True, word_age=False,
        more_predictors=False, pair=pair, protocol=protocol, published=published.FRENCH, notes=notes,
    )  # fmt: skip


def birds(norms: Category, beside: Category | None, start: int, end: int, protocol: Protocol) -> Design:
    return Design(
        "Bird names: prototypicality and change", norms, start, end, 1970, focus="rating", language="English",
        bounded=False, more_predictors=False, beside=beside, protocol=protocol, published=published.BIRDS,
        notes=["Rosch's ratings are negated, so that a higher one is a more typical bird."],
    )  # fmt: skip


def own(category: Category, start: int, end: int, root: str | None, pair: tuple[str, str] | None) -> Design:
    title = f"{category.name}: prototypicality and change"
    return Design(title, category, start, end, end, rating_span=(start, end), root=root, pair=pair)
