"""From concepts to words: the questions `words` and `concepts`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lexgraph.analysis.growth import Growth
from lexgraph.analysis.growth import growth as growth_of
from lexgraph.errors import LexgraphError
from lexgraph.model.codes import Code, parse_code
from lexgraph.model.datasets import Dataset
from lexgraph.model.dates import show_year
from lexgraph.model.forms import is_phrase
from lexgraph.model.senses import of_pos, pos_present, unknown_end_notes
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.output.figures import BLUE, GREEN, GREY, INK, VERMILION, Picture, Plottable, is_narrow
from lexgraph.output.formats import readable
from lexgraph.queries.concepts import as_code, branch_of, coded, find_concepts, search_concepts
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.taxonomy import Child, children_of
from lexgraph.topics.senses import senses_table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMNS = ("word", "sense", "code", "pos", "date", "first", "last", "form")
_MOST_TICKS, _MOST_TICKS_ON_A_PHONE = 14, 6


@dataclass(repr=False, kw_only=True)
class Words(Plottable):
    """The words for a concept. Its figure is their growth."""

    name: str
    codes: list[str]
    """The concepts that were asked for, without those under them."""
    growth: list[Growth]

    def _picture(self) -> Picture:
        if not self.growth:
            raise LexgraphError(" ".join([f"There are no words to draw for {self.name}.", *self.notes]))
        return Picture(f"Growth of {self.name}", self.citation, self._draw, (7, 5), narrow_height=5.6)

    def _draw(self, figure: Figure) -> None:
        periods, gained, lost, senses, words, _ = zip(*self.growth, strict=True)
        places = range(len(periods))
        figure.suptitle(f"Growth of {self.name}", wrap=True)
        living, turnover = figure.subplots(2, sharex=True, height_ratios=(3, 2))
        living.plot(places, senses, "o-", color=GREY, markersize=4, label="senses")
        living.plot(places, words, "s-", color=BLUE, markersize=4, label="words")
        living.set_ylim(bottom=0)
        living.set_title(f"Alive, among the dataset's {counted(self.datasets[0].words, 'word')}")
        turnover.bar(places, gained, color=GREEN, label="first attested")
        turnover.bar(places, [-count for count in lost], color=VERMILION, label="last attested")
        turnover.axhline(0, color=INK, linewidth=0.6)
        turnover.yaxis.set_major_formatter(lambda count, _: f"{abs(count):,.0f}")
        turnover.set_title("Senses gained and lost")
        step = len(periods) // (_MOST_TICKS_ON_A_PHONE if is_narrow(figure) else _MOST_TICKS) + 1
        turnover.set_xticks(places[::step], [period.replace("–", "–\n") for period in periods[::step]])
        for axes in (living, turnover):
            axes.locator_params("y", integer=True, nbins=5)
            axes.grid(True, axis="y")
            if is_narrow(figure):
                axes.set_title(axes.get_title("left"), pad=20)
                axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0)
            else:
                axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


@dataclass(repr=False, kw_only=True)
class Children(Answer):
    """What lies directly under a concept, or at the top."""

    code: str | None
    """The concept's code. None is the top."""
    parent: str | None
    """The code one step up. None where that is the top, or there is no step."""


def words(
    snapshot: Snapshot,
    concept: str,
    *,
    alive: int | None = None,
    under: bool = True,
    pos: str | None = None,
    phrases: bool = False,
    growth: bool = False,
    dataset: DatasetChoice = None,
) -> Words:
    """List the words for a concept, oldest first.

    Args:
        concept: A code, such as "02.02.01.01 n", or a heading.
        alive: Only the senses that were alive in this year. A year BC is negative.
        under: Whether to include the concepts under this one.
        pos: Only senses of this part of speech, such as "noun" or "vt".
        phrases: Include phrases and compounds, such as "make game of", each under every headword that lists it.
        growth: Count the senses and words by century instead.
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each sense: `word`, `sense`, `code`, `pos`, `date`, `first`, `last`, `form` and `gap`. With
        `growth`, a row for each `period`: `gained`, `lost`, `senses`, `words` and `newcomers`. Either way, `plot`
        draws the growth.

    Raises:
        NotFoundError: The concept or the dataset is unknown.
        LexgraphError: Both `growth` and `alive` were given, or the dataset is a dictionary.

    Example:
        >>> lexicon.words("amusement")["word"]
        ['game']
    """
    if growth and alive is not None:
        raise LexgraphError("--growth follows every century, and --alive one year. Give one of the two.")
    thesaurus = snapshot.dataset("senses", dataset)
    branch = branch_of(snapshot, thesaurus, concept, under)
    listed = of_pos(branch.senses, pos)
    senses = [sense for sense in listed if phrases or not is_phrase(sense)]
    codes = [each.code for each in branch.concepts]
    name = f"{branch.name} ({pos})" if pos else branch.name
    if under:
        name += " and all under it"

    notes = []
    if len({parse_code(code)[:2] for code in codes}) > 1:
        notes.append(f"{len(codes):,} concepts bear this heading: {readable(codes)}. Give a code for one.")
    if not branch.senses and not under:
        notes.append("No word means this very concept. Leave out --no-under for those below it.")
    if branch.senses and not listed:
        notes.append(f'No sense here has the part of speech "{pos}". There are: {pos_present(branch.senses)}.')
    if not phrases and (left_out := sum(is_phrase(s) for s in listed if alive is None or s.alive(alive))):
        notes.append(f"Left out: {counted(left_out, 'phrase')}. Add --phrases to include phrases.")
    notes.append(f"{thesaurus.name} has {counted(thesaurus.words, 'word')}, and no other word can appear here.")

    periods = growth_of(senses)
    if growth:
        notes += unknown_end_notes(senses)
        return Words(f"Growth of {name}", Growth._fields, periods, notes, name=name, codes=codes, growth=periods)
    title = f"Words for {name}" if alive is None else f"Words for {name}, alive in {show_year(alive)}"
    listing = senses_table(title, senses, _COLUMNS, alive)
    return Words(
        title,
        listing.columns,
        listing.rows,
        notes + listing.notes,
        more=[Answer(f"Growth of {name}", Growth._fields, periods)] if senses else [],
        shown=("date", "word", "form", "sense", "code", "gap"),
        max_rows=200,
        name=name,
        codes=codes,
        growth=periods,
    )


def concepts(snapshot: Snapshot, text: str | None = None, *, dataset: DatasetChoice = None) -> Answer:
    """List the top of the taxonomy or a concept's children, or search the headings.

    Args:
        text: A code, such as "02.04" or "02.04 n", whose children to list; or words that a heading must all
            contain, in any letter case. Without it, the top of the taxonomy is listed.
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each child: `code`, `heading`, how many `words` lie in or under it, how many `children` it has, and
        how many `senses`. The answer's `code` is the concept's, and its `parent` is the code above that.
        From a search, a row for each concept, the closest match first: `code`, `heading`, a list of its own `words`,
        and `children`.

    Raises:
        NotFoundError: The code or the dataset is unknown.
        LexgraphError: The text is blank, or the dataset is a dictionary.

    Example:
        >>> lexicon.concepts()["heading"]
        ['The world', 'The mind', 'Society']
        >>> lexicon.concepts("fear")["heading"][:2]
        ['Fear', 'Be in fear of']
    """
    thesaurus = snapshot.dataset("senses", dataset)
    if text is None:
        return _children(snapshot, thesaurus, None)
    # A heading may look like a code, as "1914" and "20 questions" do.
    code = as_code(text)
    if code and coded(snapshot, thesaurus, code):
        return _children(snapshot, thesaurus, code)
    found = search_concepts(snapshot, thesaurus, text)
    if code and not found and (len(code.tiers) > 1 or text.strip().startswith("0")):
        return _children(snapshot, thesaurus, code)
    return Answer(
        f'Concepts with "{text}" in their heading',
        ("code", "heading", "words", "children"),
        [(concept.code, concept.name, concept.words, concept.children) for concept in found],
        max_rows=50,
    )


def _children(snapshot: Snapshot, dataset: Dataset, code: Code | None) -> Children:
    name, found = find_concepts(snapshot, dataset, str(code)) if code else ("", [])
    rows = children_of(snapshot, dataset, [each.code for each in found], merged=not (code and code.pos))
    parent = str(code.parent) if code and code.parent else None
    notes = []
    if any(row.heading.startswith("[") for row in rows):
        notes.append(f"[ ]: {dataset.name} has no heading for the concept, so its largest named parts stand in.")
    if code:
        above = f"It lies under {parent}. " if parent else ""
        notes.append(f'{above}`lexgraph words "{code}"` lists its words.')
    else:
        notes.append("`lexgraph concepts CODE` goes one step down, and `lexgraph words CODE` lists a concept's words.")
    title = f"Concepts under {name}" if code else "The top of the taxonomy"
    return Children(title, Child._fields, rows, notes, code=str(code) if code else None, parent=parent)
