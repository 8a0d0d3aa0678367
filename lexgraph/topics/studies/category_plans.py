"""Which words and analyses each study of a category takes, and what Xu, Stellar & Xu (2021) found for it."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.loaders.categories import read_category
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.model.choices import Protocol, choose
from lexgraph.model.codes import matching_pos, parse_code
from lexgraph.model.datasets import BIRDS, ENGLISH_EMOTIONS, FRENCH_EMOTIONS, LANGUAGES, Category, Dataset, Language
from lexgraph.model.dates import show_year
from lexgraph.model.decades import period_holding, period_label, period_noun, periods_to_compare
from lexgraph.queries.categories import category_names, category_of
from lexgraph.queries.concepts import branch_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.spaces import space_of

PAPER = "Aotao Xu, Jennifer E. Stellar and Yang Xu (2021), Evolution of emotion semantics, Cognition."
PAPER_K = 100
BOUNDED_K = 25
"""How many neighbours are compared when they are taken from the category alone."""
CHOICES_OF_K = (20, 40, 60, 80, 100)
_DOUBTFUL_VALENCE = {"rage": 1.09, "dismay": 1.03, "melancholy": 0.0}
"""Values in the authors' file that look like mistakes: unpleasant emotions without a negative valence."""


class Published(NamedTuple):
    """What the paper reports for one category."""

    span: tuple[int, int]
    words: int
    vocabulary_sizes: dict[int, int]
    """How many words the paper's vectors have in a decade, where that is known."""
    numbers: dict[str, dict[str, float]]
    """By analysis, then by statistic."""


def _regression(n: int, adjusted_r2: float, **betas: float) -> dict[str, float]:
    return {"n": n, "adjusted R²": adjusted_r2, **{f"β {term}": beta for term, beta in betas.items()}}


_ENGLISH_SIZES = {1890: 37_729, 1990: 71_097}

PUBLISHED_ENGLISH = Published((1890, 1990), 123, _ENGLISH_SIZES, {
    "prototypicality and rate": {"n": 123, "r": -0.580},
    "main": _regression(123, 0.680, prototypicality=-0.417, log_frequency=-0.0451, valence=0.0053),
    "estimate and rating": {"n": 123, "r": 0.428},
    "prototypicality and bounded_rate": {"n": 123, "r": -0.535},
    "rate and bounded_rate": {"n": 123, "r": 0.751},
    "log_frequency and bounded_rate": {"n": 123, "r": -0.489},
    "bounded": _regression(123, 0.432, prototypicality=-0.479, log_frequency=-0.0356, valence=0.0112),
    "more predictors": _regression(
        109, 0.697, prototypicality=-0.4704, log_frequency=-0.0460, valence=0.0049, senses=0.0029,
        depth=-0.0057, acquisition=0.0036,
    ),
    "ratings as predictor": _regression(
        109, 0.524, rating=-0.0887, log_frequency=-0.0793, valence=0.0222, senses=0.0097, depth=-0.0250,
        acquisition=0.0062,
    ),
    "first_year and rating": {"n": 135, "r": -0.366},
    "choice of k": {"lowest r": 0.826, "highest r": 0.980},
})  # fmt: skip

PUBLISHED_FRENCH = Published((1890, 1990), 112, {}, {
    "prototypicality and rate": {"n": 112, "r": -0.576},
    "main": _regression(112, 0.538, prototypicality=-0.6363, log_frequency=-0.0331, valence=0.0019),
    "estimate and rating": {"n": 112, "r": 0.438},
    "prototypicality and bounded_rate": {"n": 112, "r": -0.558},
    "rate and bounded_rate": {"n": 112, "r": 0.604},
    "log_frequency and bounded_rate": {"n": 112, "r": -0.203},
    "bounded": _regression(112, 0.381, prototypicality=-0.600, log_frequency=-0.0208, valence=-0.0015),
})  # fmt: skip

PUBLISHED_BIRDS = Published((1970, 1990), 41, _ENGLISH_SIZES, {
    "rating and rate": {"n": 41, "r": 0.428},
    "main": _regression(41, 0.508, rating=0.0283, log_frequency=-0.0454),
    "estimate and rating": {"n": 41, "r": 0.153},
    "first_year and rating": {"n": 52, "r": -0.0657},
})  # fmt: skip
MOST_INFLUENTIAL_BIRDS = "turkey, bat, chicken"


@dataclass(frozen=True)
class Plan:
    """The words, decades and analyses of one study of a category."""

    title: str
    category: Category
    vectors: Dataset
    span: tuple[int, int]
    """The first and last decade."""
    rated_in: int
    """A year of the period whose prototypicality is compared with people's ratings."""
    predictor: str = "prototypicality"
    """The measure of typicality that the study is about: "prototypicality" or "rating"."""
    language: str | None = None
    only_nouns: bool = False
    """Whether to keep only the words tagged as nouns in the last decade."""
    rating_span: tuple[int, int] | None = None
    """A year in each period of the regression in which ratings replace prototypicality, if there is one."""
    with_bounded_rate: bool = True
    with_word_age: bool = True
    with_more_predictors: bool = True
    root: str | None = None
    """The WordNet sense that depth counts from."""
    pair: tuple[str, str] | None = None
    """Two words to follow through the decades."""
    compared_with: Category | None = None
    """Another category, whose rates are drawn beside this one's."""
    protocol: Protocol = "paper"
    published: Published | None = None
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.span[0] >= self.span[1]:
            start, end = self.labels
            raise LexgraphError(f"--from ({start}) must be an earlier {period_noun(self.vectors)} than --to ({end}).")

    def label(self, decade: int) -> str:
        return period_label(self.vectors, decade)

    @property
    def labels(self) -> tuple[str, str]:
        """The first and last period, as people read them."""
        return self.label(self.span[0]), self.label(self.span[1])

    def show_span(self, span: tuple[int, int] | None = None) -> str:
        """Two periods, by default the first and last: "1890–1990" for decades, or else "1770–1839 to 1890–1929"."""
        return ("–" if period_noun(self.vectors) == "decade" else " to ").join(map(self.label, span or self.span))

    @property
    def main_correlation(self) -> str:
        return f"{self.predictor} and rate"

    @property
    def controls(self) -> list[str]:
        """The terms that every regression has beside typicality."""
        return ["log_frequency", *(name for name in self.category.predictors if name != "rating")]


def plan_emotions(
    snapshot: Snapshot, asked: Language | None, start: int | None, end: int | None, protocol: Protocol,
    pair: tuple[str, str] | None, dataset: DatasetChoice,
) -> Plan:  # fmt: skip
    """Plan the study of emotion words, in the language asked for or else in that of the vectors."""
    vectors = snapshot.dataset("vectors", dataset)
    english, french = (_norms_if_any(snapshot, name, dataset) for name in (ENGLISH_EMOTIONS, FRENCH_EMOTIONS))
    language = _language(snapshot, vectors, choose("language", asked, LANGUAGES) if asked else None, english, french)
    norms = _norms(snapshot, ENGLISH_EMOTIONS if language == "english" else FRENCH_EMOTIONS, dataset)
    span, notes = _span(vectors, start, end, PUBLISHED_ENGLISH if language == "english" else PUBLISHED_FRENCH)
    category = english_emotions(norms) if language == "english" else norms
    valence = category.values("valence")
    if slips := [f"{word} {value:+.2f}" for word, value in _DOUBTFUL_VALENCE.items() if valence.get(word) == value]:
        notes.append(f"These values of valence look like slips, and are used as given: {', '.join(slips)}.")
    if protocol == "released" and valence and (unknown := sorted(category.members.keys() - valence.keys())):
        notes.append(f"As in the authors' program, a missing valence is read as 0: {', '.join(unknown)}.")
        filled = {word: {"valence": 0.0, **values} for word, values in category.members.items()}
        category = category._replace(members=filled)
    if not asked:
        other = "French" if language == "english" else "English"
        notes.append(f"{other} is left out: it is a run of its own, on {other} vectors (--dataset).")
    title = f"{language.title()} emotion words: prototypicality and change"
    if language == "english":
        return Plan(
            title, category, vectors, span, rated_in=1980, language="English", rating_span=(1980, 1990),
            root="feeling.n.01", pair=pair or ("awe", "disgust"), protocol=protocol, published=PUBLISHED_ENGLISH,
            notes=notes,
        )  # fmt: skip
    return Plan(
        title, category, vectors, span, rated_in=1990, language="French", only_nouns=True, with_word_age=False,
        with_more_predictors=False, pair=pair, protocol=protocol, published=PUBLISHED_FRENCH, notes=notes,
    )  # fmt: skip


def plan_birds(
    snapshot: Snapshot, start: int | None, end: int | None, protocol: Protocol, dataset: DatasetChoice
) -> Plan:
    """Plan the study of bird names, with the English emotions for comparison if they have ratings."""
    vectors, birds = snapshot.dataset("vectors", dataset), _norms(snapshot, BIRDS, dataset)
    english, french = (_norms_if_any(snapshot, name, dataset) for name in (ENGLISH_EMOTIONS, FRENCH_EMOTIONS))
    _language(snapshot, vectors, "english", english or birds, french)
    emotions = None
    if english and english.values("rating"):
        emotions = english_emotions(_norms(snapshot, ENGLISH_EMOTIONS, dataset))
    span, notes = _span(vectors, start, end, PUBLISHED_BIRDS)
    return Plan(
        "Bird names: prototypicality and change", birds, vectors, span, rated_in=1970, predictor="rating",
        language="English", with_bounded_rate=False, with_more_predictors=False, compared_with=emotions,
        protocol=protocol, published=PUBLISHED_BIRDS,
        notes=[*notes, "Rosch's ratings are negated, so that a higher one is a more typical bird."],
    )  # fmt: skip


def plan_category(
    snapshot: Snapshot, name: Given, branch: bool, start: int | None, end: int | None, pos: str, root: str | None,
    pair: tuple[str, str] | None, dataset: DatasetChoice,
) -> Plan:  # fmt: skip
    """Plan the study of the words given, of a loaded list, or of a branch of the thesaurus."""
    vectors = snapshot.dataset("vectors", dataset)
    span, notes = periods_to_compare(vectors, start, end), []
    if not isinstance(name, str):
        if branch:
            raise LexgraphError("With branch=True, give a heading of the thesaurus, not a list of words.")
        category, ignored = read_category(as_input(name), "Your list")
        if ignored:
            notes.append(f"Left out, having no name or no numbers: {', '.join(ignored)}.")
    elif not branch and (loaded := _loaded_list(snapshot, name)):
        category = loaded
    else:
        category, note = _branch_words(snapshot, name, span[0], None if pos.lower() == "all" else pos, dataset)
        notes.append(note)
    title = f"{category.name}: prototypicality and change"
    return Plan(title, category, vectors, span, rated_in=span[1], rating_span=span, root=root, pair=pair, notes=notes)


def _span(
    vectors: Dataset, start: int | None, end: int | None, published: Published
) -> tuple[tuple[int, int], list[str]]:
    """The periods to compare, and any note on them. By default they are the paper's, if the vectors have both."""
    first, last = (period_holding(vectors, year) for year in published.span)
    if first is not None and last is not None and first != last:
        return periods_to_compare(vectors, first if start is None else start, last if end is None else end), []
    note = (
        f"{vectors.name} cannot compare the paper's {published.span[0]} and {published.span[1]}, so --from and --to "
        f"default to its first and last {period_noun(vectors)}."
    )
    return periods_to_compare(vectors, start, end), [note] if start is None or end is None else []


def english_emotions(norms: Category) -> Category:
    """Select the paper's words from the list of Shaver et al. (1987): those rated above 2.75, with six exceptions."""
    if not (ratings := norms.values("rating")):
        raise NotFoundError(
            "The English emotions have no ratings, which choose the words. Run `lexgraph load norms` on a "
            "folder that has 1987_ratings."
        )
    chosen = {word for word, rating in ratings.items() if rating > 2.75 or word in ("awe", "surprise")}
    chosen -= {"abhorrence", "ire", "malevolence", "titillation"}
    return norms._replace(members={word: values for word, values in norms.members.items() if word in chosen})


def norms_dataset(snapshot: Snapshot, category: str, choice: DatasetChoice) -> Dataset | None:
    """Find the dataset of norms that has a category: the chosen one, else the default, else the latest."""
    datasets = {dataset.name: dataset for dataset in snapshot.catalogue.datasets}
    norms = [(datasets.get(owner), name) for owner, name, is_norms in category_names(snapshot) if is_norms]
    chosen = set(snapshot.chosen(choice)) & {owner for owner, _ in norms}
    holders = [owner for owner, name in norms if owner and name == category and (not chosen or owner in chosen)]
    return max(holders, key=lambda owner: owner.default, default=None)


def _norms_if_any(snapshot: Snapshot, category: str, choice: DatasetChoice) -> Category | None:
    """Read a category of the norms, if it is loaded, without naming its dataset in the answer."""
    holder = norms_dataset(snapshot, category, choice)
    return category_of(snapshot, holder, category) if holder else None


def _norms(snapshot: Snapshot, category: str, choice: DatasetChoice) -> Category:
    """Read a category of the norms, and name its dataset in the answer."""
    holder = norms_dataset(snapshot, category, choice)
    for other in snapshot.chosen(choice):
        if other.kind == "categories" and other != holder:
            raise NotFoundError(
                f'"{other.name}" has no norms for {category}. For a list, run `lexgraph study category`.'
            )
    if not holder:
        raise NotFoundError(
            f"No norms for {category} are loaded. Run `lexgraph fetch norms` or `lexgraph load norms PATH`."
        )
    return category_of(snapshot, snapshot.dataset("categories", holder.name), category)


def _loaded_list(snapshot: Snapshot, name: str) -> Category | None:
    """Read the user's list of that name, or else the norms' category. Return None if the name is a concept's code."""
    known = category_names(snapshot)
    alike = [entry for entry in known if entry[1].casefold() == name.casefold()]
    if alike:
        owner, spelt, _ = min(alike, key=lambda entry: (entry[2], entry[1] != name))
        return category_of(snapshot, snapshot.dataset("categories", owner), spelt)
    try:
        parse_code(name)
    except ValueError:
        names = ", ".join(dict.fromkeys(listed for _, listed, _ in known)) or "none"
        raise NotFoundError(
            f'There is no list "{name}". The graph has: {names}. Load one with '
            "`lexgraph load category FILE`, or add --branch for a heading of the thesaurus."
        ) from None
    return None


def _branch_words(
    snapshot: Snapshot, concept: str, year: int, pos: str | None, choice: DatasetChoice
) -> tuple[Category, str]:
    """Return the words that have a sense under a concept in a year, and a note that says how they were chosen."""
    thesaurus = snapshot.dataset_to_join("senses", choice)
    branch = branch_of(snapshot, thesaurus, concept)
    present = {sense.pos for sense in branch.senses}
    tags = matching_pos(pos, present) if pos and present != {""} else present
    words = sorted({sense.word for sense in branch.senses if sense.alive(year) and sense.pos in tags})
    which = f"sense under {branch.name} alive in {show_year(year)}"
    if pos:
        which = f"{pos} {which}"
    if not words:
        raise NotFoundError(f"No word of {thesaurus.name} has a {which}. See --pos and --from.")
    return Category(branch.name, {word: {} for word in words}), f"The members are the words with a {which}."


def _language(
    snapshot: Snapshot, vectors: Dataset, asked: Language | None, english: Category | None, french: Category | None
) -> Language:
    """Check that the vectors are of the language asked for, or guess it from which emotion words they have.

    Vectors of the wrong language would still give results, since English has French's `passion` and `surprise`.
    But it has few of the words with accents.
    """
    if french is None:
        return asked or "english"
    listed = [*french.members, *(english.members if english else ())]
    present = set(space_of(snapshot, vectors, vectors.decades[-1], listed).words)
    found = present & french.members.keys()
    can_be_french = bool(found) and 3 * _share_with_accents(found) >= _share_with_accents(french.members)
    french_share = len(found) / len(french.members)
    english_share = len(present & english.members.keys()) / len(english.members) if english else 0
    if asked == "french" and not can_be_french:
        raise LexgraphError(
            f"{vectors.name} does not seem to be French: of the {len(french.members)} French emotion "
            f"words it has {len(found)}, hardly any with accents. Name French vectors with --dataset."
        )
    if asked == "english" and can_be_french and french_share > 2 * english_share and english:
        raise LexgraphError(
            f"{vectors.name} seems to be French: it has {french_share:.0%} of the French emotion words and "
            f"{english_share:.0%} of the English list. Name English vectors with --dataset."
        )
    return asked or ("french" if can_be_french and french_share > english_share else "english")


def _share_with_accents(words: Collection[str]) -> float:
    return sum(not word.isascii() for word in words) / len(words)
