"""`link`: the user sets or cuts a sense's parent, and the stored chain follows."""

from collections.abc import Sequence

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.connection import Graph
from lexgraph.graph.lock import locked, sole_writer
from lexgraph.graph.sweep import sweep
from lexgraph.loaders.inputs import clean_text
from lexgraph.model.datasets import Dataset
from lexgraph.model.links import ChosenLink, Link, SenseKey
from lexgraph.model.selection import find_sense
from lexgraph.model.senses import Sense
from lexgraph.model.text import Query
from lexgraph.output.answer import Answer
from lexgraph.queries.chosen_links import chosen_links
from lexgraph.queries.senses import senses_by_word, senses_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot, ask
from lexgraph.queries.words import folded

_LONGEST_NOTE = 10_000

_FORGET = "MATCH (c:ChosenLink {dataset: $dataset, word: $word}) WHERE c.sense IN $senses DETACH DELETE c"
_REMEMBER = """
MERGE (c:ChosenLink {dataset: $dataset, word: $word, sense: $old})
SET c.name = $sense[0], c.sense = $sense, c.parent = $parent, c.note = $note, c.made = datetime()"""


def link(
    graph: Graph,
    word: str | None = None,
    sense: str | int | None = None,
    *,
    parent: str | int | None = None,
    cut: bool = False,
    reset: bool = False,
    note: str | None = None,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> Answer:
    """Set or cut the parent of a sense, or list the links that you have set. They hold through reloads.

    Args:
        word: A word, in any letter case. Without it, your links of every word are listed.
        sense: Its row, its code, or words from its name. Without it, your links of the word are listed.
        parent: The sense that it extends, named in the same way.
        cut: Give it no parent.
        reset: Forget your choice, so that the likeliest parent returns. With no sense, forget those of the word's
            links whose senses a reload has removed.
        note: Your reason.
        force: Go ahead even if the stored edge has been edited by Cypher, and lose that edit.
        dataset: The thesaurus or dictionary, if not the default.

    Returns:
        A row for each of your links: `word`, `sense`, `row`, `parent`, `parent_row`, `note` and `applies`, which is
        false if a reload has removed one of the two senses.

    Raises:
        NotFoundError: The word or the dataset is unknown, or a name matches no sense or several.
        LexgraphError: The options conflict, the link would close a circle, or it needs `force`.

    Example:
        >>> lexicon.link("game", "joke", parent="joy", note="Compare glee.")["parent"]
        ['Joy']
        >>> len(lexicon.link("game", "joke", reset=True))
        0
    """
    actions = (parent is not None) + cut + reset
    if word is None and (actions or sense is not None):
        raise LexgraphError("Name a word and one of its senses.")
    if actions > 1 or (sense is not None and not actions):
        raise LexgraphError("Give one of --parent SENSE, --cut and --reset.")
    if sense is None and actions and not reset:
        raise LexgraphError(
            f'Name a sense of "{word}", by the # that `lexgraph chain` shows or by words from its name.'
        )
    if note is not None and (reset or not actions):
        raise LexgraphError("A --note goes with --parent or --cut.")
    # This refuses an unknown word or dataset before anything is written to what may be someone else's database.
    listed = ask(graph, _listing, word, dataset=dataset)
    if word is None or not actions:
        return listed
    with sole_writer(graph), locked(graph):
        snapshot = Snapshot(graph, sweep(graph))
        thesaurus = snapshot.dataset("senses", dataset)
        senses = senses_of(snapshot, thesaurus, word)
        child = None if sense is None else find_sense(senses, sense)
        new = None
        if child and not reset:
            key = None if parent is None else SenseKey.of(find_sense(senses, parent))
            new = ChosenLink(child.word, SenseKey.of(child), key, _checked_note(note))
        _store(snapshot, thesaurus, senses, child, new, force)
    return ask(graph, _listing, word, dataset=dataset)


def _checked_note(note: str | None) -> str | None:
    if note and len(note) > _LONGEST_NOTE:
        raise LexgraphError(f"A note has at most {_LONGEST_NOTE:,} characters.")
    try:
        return clean_text(note or "") or None
    except ValueError as error:
        raise LexgraphError(f"The note {error}.") from None


def _store(
    snapshot: Snapshot, dataset: Dataset, senses: list[Sense], child: Sense | None, new: ChosenLink | None, force: bool
) -> None:
    """Put `new` in place of the choice for `child`, and rewrite the edges that then differ. It is one transaction."""
    from lexgraph.analysis.chains import meaning_chains
    from lexgraph.graph.links import Relinking, as_edges, recording

    graph, word = snapshot.graph, senses[0].word
    held = chosen_links(snapshot, dataset.name, [word])
    old = [c for c in held if (c.sense.among(senses) == child if child else c.among(senses) is None)]
    if not old and not new:
        raise NotFoundError(f'You have set no such link of "{word}", so there is none to forget.')
    kept = [choice for choice in held if choice not in old]
    where = {"dataset": dataset.name, "word": word}
    queries = [Query(_FORGET, {**where, "senses": [list(choice.sense) for choice in old[bool(new) :]]})]
    if new:
        kept.append(new._replace(note=new.note or _note_to_keep(old, new, senses)))
        stored = {"sense": list(new.sense), "parent": new.parent and list(new.parent), "note": kept[-1].note}
        queries.append(Query(_REMEMBER, {**where, **stored, "old": list((old[0] if old else new).sense)}))
    (before,), (after,) = meaning_chains([senses], held), meaning_chains([senses], kept)
    if child and new and not any(link.chosen and link.sense == child for link in after):
        raise LexgraphError("That link would close a circle, alone or with others of yours. Nothing was changed.")
    changed = [pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]]
    edges = as_edges([link for link, _ in changed]), as_edges([link for _, link in changed])
    relinking = Relinking(graph, dataset, *edges)
    if not force and relinking.count_edited():
        raise LexgraphError(
            f'This would replace an EXTENDS edge of "{word}" that you have edited or annotated. Nothing was changed. '
            "Add --force to go ahead and lose that."
        )
    graph.write_together([*queries, *relinking.rewriting(force), recording(graph, dataset, *edges)])


def _note_to_keep(old: Sequence[ChosenLink], new: ChosenLink, senses: Sequence[Sense]) -> str | None:
    """Setting the same link again with no note does not erase the reason for it."""
    return next((c.note for c in old if c._replace(note=None).among(senses) == new.among(senses)), None)


def _listing(snapshot: Snapshot, word: str | None, *, dataset: DatasetChoice) -> Answer:
    thesaurus = snapshot.dataset("senses", dataset)
    chosen = [c for c in chosen_links(snapshot, thesaurus.name) if word is None or folded(c.word) == folded(word)]
    if word is not None and not chosen:
        word = senses_of(snapshot, thesaurus, word)[0].word
    words = senses_by_word(snapshot, thesaurus, [choice.word for choice in chosen])
    snapshot.caveats.clear()
    rows = [_row(choice, choice.among(words.get(choice.word, []))) for choice in chosen]
    title = f"Your links of {word}" if word else "Your links"
    answer = Answer(title, ("word", "sense", "row", "parent", "parent_row", "note", "applies"), rows)
    if not all(answer["applies"]):
        answer.notes.append("A link does not apply if one of its senses is gone. `link WORD --reset` forgets those.")
    return answer


def _row(choice: ChosenLink, found: Link | None) -> tuple[object, ...]:
    if not found:
        return choice.word, choice.sense.name, None, choice.parent and choice.parent.name, None, choice.note, False
    parent = (found.parent.name, found.parent.row) if found.parent else (None, None)
    return choice.word, found.sense.name, found.sense.row, *parent, choice.note, True
