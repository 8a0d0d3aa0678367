"""From concepts to words: the questions `words` and `concepts`."""

from dataclasses import replace

from lexgraph.analysis.growth import Growth
from lexgraph.analysis.growth import growth as growth_of
from lexgraph.errors import LexgraphError
from lexgraph.model.codes import parse_code
from lexgraph.model.dates import show_year
from lexgraph.model.senses import of_pos, pos_present, unknown_end_notes
from lexgraph.output.answer import Answer
from lexgraph.output.formats import readable
from lexgraph.queries.concepts import branch_of, search_concepts
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.topics.senses import senses_table

_COLUMNS = ("word", "sense", "code", "pos", "date", "first", "last", "form")


def words(
    snapshot: Snapshot,
    concept: str,
    *,
    alive: int | None = None,
    under: bool = True,
    pos: str | None = None,
    growth: bool = False,
    dataset: DatasetChoice = None,
) -> Answer:
    """List the words for a concept, oldest first.

    Args:
        concept: A code, such as "02.02.01.01 n", or a heading.
        alive: Only the senses that were alive in this year. A year BC is negative.
        under: Whether to include the concepts under this one.
        pos: Only senses of this part of speech, such as "noun" or "vt".
        growth: Count the senses and words by century instead.
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each sense: `word`, `sense`, `code`, `pos`, `date`, `first`, `last`, `form` and `gap`. With
        `growth`, a row for each `period`: `gained`, `lost`, `senses`, `words` and `newcomers`.

    Raises:
        NotFoundError: The concept or the dataset is unknown.
        LexgraphError: Both `growth` and `alive` were given.

    Example:
        >>> lexicon.words("amusement")["word"]
        ['game']
    """
    if growth and alive is not None:
        raise LexgraphError("--growth follows every century, and --alive one year. Give one of the two.")
    branch = branch_of(snapshot, snapshot.dataset("senses", dataset), concept, under)
    senses = of_pos(branch.senses, pos)
    name = f"{branch.name} ({pos})" if pos else branch.name
    if under:
        name += " and all under it"
    notes = []
    if len({parse_code(each.code)[:2] for each in branch.concepts}) > 1:
        codes = [each.code for each in branch.concepts]
        notes.append(f"{len(codes):,} concepts bear this heading: {readable(codes)}. Give a code for one.")
    if not branch.senses and not under:
        notes.append("No word means this very concept. Leave out --no-under for those below it.")
    if branch.senses and not senses:
        notes.append(f'No sense here has the part of speech "{pos}". There are: {pos_present(branch.senses)}.')
    centuries = Answer(f"Growth of {name}", Growth._fields, growth_of(senses))
    if growth:
        centuries.notes = notes + unknown_end_notes(senses)
        return centuries
    title = f"Words for {name}" if alive is None else f"Words for {name}, alive in {show_year(alive)}"
    answer = senses_table(title, senses, _COLUMNS, alive)
    return replace(
        answer,
        notes=notes + answer.notes,
        more=[centuries] if senses else [],
        shown=("date", "word", "form", "sense", "code", "gap"),
        max_rows=200,
    )


def concepts(snapshot: Snapshot, text: str, *, dataset: DatasetChoice = None) -> Answer:
    """Search the headings of concepts.

    Args:
        text: Words that a heading must all contain, in any letter case.
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each concept, the closest match first: `code`, `heading` and its own `words`.

    Raises:
        NotFoundError: The dataset is unknown.
        LexgraphError: The text is blank.

    Example:
        >>> lexicon.concepts("fear")["heading"][:2]
        ['Fear', 'Be in fear of']
    """
    found = search_concepts(snapshot, snapshot.dataset("senses", dataset), text)
    return Answer(
        f'Concepts with "{text}" in their heading',
        ("code", "heading", "words"),
        [(concept.code, concept.name, concept.words) for concept in found],
        max_rows=50,
    )
