"""Finds the words of a study: published norms, a user's list, or a branch of the thesaurus."""

from lexgraph.errors import NotFoundError
from lexgraph.model.codes import matching_pos, parse_code
from lexgraph.model.datasets import Category, Dataset
from lexgraph.model.dates import show_year
from lexgraph.queries.categories import category_names, category_of
from lexgraph.queries.concepts import branch_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot


def norms_dataset(snapshot: Snapshot, norm: str, choice: DatasetChoice) -> Dataset | None:
    """The norms that have a category: the chosen ones, else the default ones, else the latest."""
    published = {dataset.name: dataset for dataset in snapshot.catalogue.datasets}
    norms = [(published.get(owner), name) for owner, name, is_norms in category_names(snapshot) if is_norms]
    chosen = set(snapshot.chosen(choice)) & {owner for owner, _ in norms}
    holders = [owner for owner, name in norms if owner and name == norm and (not chosen or owner in chosen)]
    return max(holders, key=lambda owner: owner.default, default=None)


def norms_if_any(snapshot: Snapshot, norm: str, choice: DatasetChoice) -> Category | None:
    """Read a category without counting its dataset among the answer's."""
    holder = norms_dataset(snapshot, norm, choice)
    return category_of(snapshot, holder, norm) if holder else None


def norms_of(snapshot: Snapshot, norm: str, choice: DatasetChoice) -> Category:
    holder = norms_dataset(snapshot, norm, choice)
    for other in snapshot.chosen(choice):
        if other.kind == "categories" and other != holder:
            raise NotFoundError(f'"{other.name}" has no norms for {norm}. For a list, run `lexgraph study category`.')
    if not holder:
        raise NotFoundError(
            f"No norms for {norm} are loaded. Run `lexgraph fetch norms` or `lexgraph load norms PATH`."
        )
    return category_of(snapshot, snapshot.dataset("categories", holder.name), norm)


def list_named(snapshot: Snapshot, name: str) -> Category | None:
    """A user's list, or else a category of the norms. None where the name is rather a concept's code."""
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


def branch_words(
    snapshot: Snapshot, concept: str, year: int, pos: str | None, choice: DatasetChoice
) -> tuple[Category, str]:
    """The words of a branch of the thesaurus in a year, and a note that says so."""
    thesaurus = snapshot.dataset_to_join("senses", choice)
    branch = branch_of(snapshot, thesaurus, concept)
    present = {sense.pos for sense in branch.senses}
    tags = matching_pos(pos, present) if pos and present != {""} else present
    words = sorted({sense.word for sense in branch.senses if sense.alive(year) and sense.pos in tags})
    which = f"{f'{pos} ' if pos else ''}sense under {branch.name} alive in {show_year(year)}"
    if not words:
        raise NotFoundError(f"No word of {thesaurus.name} has a {which}. See --pos and --from.")
    return Category(branch.name, {word: {} for word in words}), f"The members are the words with a {which}."
