"""Loading norms and lists of words, and finding them again."""

from lexgraph.api.base import AnyPath, DatasetChoice
from lexgraph.api.loading import Loading
from lexgraph.api.pairing import Pairing
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.loaders.inputs import Given, as_input
from lexgraph.notation.codes import parse_code
from lexgraph.notation.counts import counted
from lexgraph.notation.dates import show_year
from lexgraph.notation.parts_of_speech import matching
from lexgraph.output.answer import Answer
from lexgraph.queries.categories import category_names, category_of
from lexgraph.queries.concepts import branch_of
from lexgraph.records.categories import Category
from lexgraph.records.datasets import Dataset

NORMS_TERMS = (
    "As its sources': Shaver et al. (1987), Niedenthal et al. (2004), Rosch (1975) and the Living Word "
    "Vocabulary, as gathered by Xu, Stellar & Xu (2021)."
)


class Categories(Loading, Pairing):
    def load_norms(
        self, path: AnyPath, *, name: str | None = None, force: bool = False, encoding: str = "utf-8"
    ) -> Answer:
        """Load whichever a folder has of the emotion and bird norms, valence and ages of acquisition."""
        from lexgraph.loaders.norms import read_norms

        given = as_input(path, encoding)
        if given.path is None:
            raise LexgraphError("load_norms takes the path of a folder. For a list or a frame, use load_category.")
        dataset = self._new_dataset("categories", "norms", given, name, force, NORMS_TERMS)
        norms = read_norms(given.path, encoding)
        answer = self._load_categories(norms.categories, dataset, True, force)
        if norms.absent:
            answer.notes.append(f"The folder has no {', '.join(norms.absent)}.")
        return answer

    def load_category(
        self, path: Given, *, name: str | None = None, force: bool = False, encoding: str = "utf-8"
    ) -> Answer:
        """Load a list of words: one to a line, or a table with a column `word` and columns of numbers."""
        from lexgraph.loaders.category import read_category

        given = as_input(path, encoding)
        dataset = self._new_dataset("categories", "category", given, name, force)
        category, ignored = read_category(given, dataset.name)
        answer = self._load_categories([category], dataset, False, force)
        if ignored:
            answer.notes.append(f"Left out, having no name or no numbers: {', '.join(ignored)}.")
        return answer

    def _load_categories(self, categories: list[Category], dataset: Dataset, norms: bool, force: bool) -> Answer:
        from lexgraph.ingest.categories import lay_out_categories

        answer = self._publish(lay_out_categories(categories, dataset, norms), force)
        for category in categories:
            known = "".join(f", {len(category.values(key)):,} with {key}" for key in category.predictors)
            answer.notes.append(f"{category.name}: {counted(len(category.members), 'word')}{known}.")
        return answer

    def _holder(self, norm: str, choice: DatasetChoice) -> Dataset | None:
        """The norms that have a category: the chosen ones, else the default ones, else the latest."""
        published = {dataset.name: dataset for dataset in self._catalogue().datasets}
        norms = [(published.get(owner), name) for owner, name, is_norms in category_names(self._graph) if is_norms]
        chosen = set(self._chosen(choice)) & {owner for owner, _ in norms}
        holders = [owner for owner, name in norms if owner and name == norm and (not chosen or owner in chosen)]
        return max(holders, key=lambda owner: owner.default, default=None)

    def _peek_at_norms(self, norm: str, choice: DatasetChoice) -> Category | None:
        """Read a category without counting its dataset among the answer's."""
        holder = self._holder(norm, choice)
        return category_of(self._graph, holder, norm) if holder else None

    def _norms(self, norm: str, choice: DatasetChoice) -> Category:
        holder = self._holder(norm, choice)
        for other in self._chosen(choice):
            if other.kind == "categories" and other != holder:
                raise NotFoundError(
                    f'"{other.name}" has no norms for {norm}. For a list, run `lexgraph study category`.'
                )
        if not holder:
            raise NotFoundError(
                f"No norms for {norm} are loaded. Run `lexgraph fetch norms` or `lexgraph load norms PATH`."
            )
        return category_of(self._graph, self._dataset("categories", holder.name), norm)

    def _list(self, name: str) -> Category | None:
        """A user's list, or else a category of the norms. None where the name is rather a concept's code."""
        known = category_names(self._graph)
        alike = [entry for entry in known if entry[1].casefold() == name.casefold()]
        if alike:
            owner, spelt, _ = min(alike, key=lambda entry: (entry[2], entry[1] != name))
            return category_of(self._graph, self._dataset("categories", owner), spelt)
        try:
            parse_code(name)
        except ValueError:
            names = ", ".join(dict.fromkeys(listed for _, listed, _ in known)) or "none"
            raise NotFoundError(
                f'There is no list "{name}". The graph has: {names}. Load one with '
                "`lexgraph load category FILE`, or add --branch for a heading of the thesaurus."
            ) from None
        return None

    def _branch(self, concept: str, year: int, pos: str | None, choice: DatasetChoice) -> tuple[Category, str]:
        """The words of a branch of the thesaurus in a year, and a note that says so."""
        thesaurus = self._paired("senses", choice)
        branch = branch_of(self._graph, thesaurus, concept)
        present = {sense.pos for sense in branch.senses}
        tags = matching(pos, present) if pos and present != {""} else present
        words = sorted({sense.word for sense in branch.senses if sense.alive(year) and sense.pos in tags})
        which = f"{f'{pos} ' if pos else ''}sense under {branch.name} alive in {show_year(year)}"
        if not words:
            raise NotFoundError(f"No word of {thesaurus.name} has a {which}. See --pos and --from.")
        return Category(branch.name, {word: {} for word in words}), f"The members are the words with a {which}."
