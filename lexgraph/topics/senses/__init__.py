"""How a word's senses arose: the questions `senses`, `chain` and `models`."""

from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Literal, get_args

from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.choices import MODELS, PROTOCOLS, Model, Protocol, choose
from lexgraph.model.dates import show_year
from lexgraph.model.links import Link, lineage
from lexgraph.model.selection import find_sense, select_senses
from lexgraph.model.senses import Sense, UndatedSense, require_pos, unknown_end_notes
from lexgraph.model.text import counted
from lexgraph.output.answer import Answer
from lexgraph.queries.chosen_links import chosen_links
from lexgraph.queries.senses import entry_of, senses_by_word, senses_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.words import composed, each_known, words_or_all
from lexgraph.topics.senses.answer import COLUMNS, Chain, chain_row

Rule = Literal["meaning", "taxonomy"]

_SENSE_COLUMNS = ("sense", "code", "pos", "date", "first", "last", "form", "row")
_DICTIONARY_COLUMNS = ("etymology", "first_by", "quoted", "quotation")
_LEAST_KNOWN_WORDS = 0.5


def senses(
    snapshot: Snapshot, word: str, *, alive: int | None = None, pos: str | None = None, dataset: DatasetChoice = None
) -> Answer:
    """List a word's senses, oldest first, and then any that have no date.

    Args:
        word: A word, in any letter case.
        alive: Only the senses that were alive in this year. A year BC is negative.
        pos: Only senses of this part of speech, such as "noun" or "vt".
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each sense: `sense`, `code`, `pos`, `date`, `first`, `last`, `form`, `row` and `gap`. With `alive`,
        `gap` is true for a sense that is attested before and after that year, but not in it. A dictionary's
        senses also have `etymology`, `first_by` (the latest year that a vague date allows), `quoted` (whether only
        a quotation dates it) and `quotation`.

    Raises:
        NotFoundError: The word or the dataset is unknown, or no sense has that part of speech.

    Example:
        >>> lexicon.senses("game", alive=1100)["sense"]
        ['Joy', 'Amusement']
    """
    thesaurus = snapshot.dataset("senses", dataset)
    dated, undated = entry_of(snapshot, thesaurus, word)
    wanted = {sense.row for sense in require_pos([*dated, *map(_without_years, undated)], pos)}
    title = f"Senses of {(dated or undated)[0].word}" + (f" alive in {show_year(alive)}" if alive is not None else "")
    listed = sorted((sense for sense in dated if sense.row in wanted), key=lambda sense: (sense.first, sense.row))
    answer = senses_table(title, listed, _SENSE_COLUMNS, alive, _DICTIONARY_COLUMNS if not thesaurus.concepts else ())
    undated = [sense for sense in undated if sense.row in wanted]
    if alive is None:
        answer.rows = [*answer.rows, *(_undated_row(sense, answer.columns) for sense in undated)]
    elif unknown := len(undated) + sum(bool(sense.quoted) and sense.first > alive for sense in listed):
        answer.notes.append(
            f"Left out, as their dates cannot tell whether they lived then: {counted(unknown, 'sense')}."
        )
    answer.shown = ("date", "sense", "form", "code", "gap") if thesaurus.concepts else ("row", "date", "pos", "sense")
    if not thesaurus.concepts and len({s.etymology for s in dated} | {s.etymology for s in undated}) > 1:
        answer.shown += ("etymology",)
    return answer


def chain(
    snapshot: Snapshot,
    word: str,
    *,
    by: Rule | None = None,
    model: Model | None = None,
    to: str | int | None = None,
    until: int | None = None,
    pos: str | None = None,
    phrases: bool = True,
    once: bool = True,
    dataset: DatasetChoice = None,
) -> Chain:
    """Find which earlier sense each of a word's senses extends, and how sure that is.

    Args:
        word: A word, in any letter case.
        by: "meaning", the default, weighs taxonomy, wording and age, and follows the links that you have set.
            "taxonomy" is the rule of Ramiro et al. (2018): the nearest living sense.
        model: Give the path that this model predicts instead: "exemplar", "prototype", "progenitor", "local" or
            "chaining".
        to: Trace only this sense to its root. Give its row, its code, or words from its name.
        until: Only the senses that had arisen by this year.
        pos: Only senses of this part of speech, such as "noun" or "vt".
        phrases: Whether to include phrases, such as "make game of".
        once: Whether to include senses that are attested only once.
        dataset: The thesaurus or dictionary, if not the default.

    Returns:
        A row for each sense: `sense`, `code`, `first`, `parent`, `distance`, `pos`, `date`, `last`, `form`, `row`,
        `parent_code`, `parent_row`, `probability`, `tied`, `alternatives`, `doubtful`, `chosen`, `note`, `etymology`
        and `quotation`. It also has `.links`, `.plot()` and `.to_networkx()`, and the paper's `.cost`,
        `.spanning_cost` and `.scores`.

    Raises:
        NotFoundError: The word or the dataset is unknown, no sense is left, or `to` names none or several.
        LexgraphError: The rule or the model is unknown, or `model` was given with "meaning".

    Example:
        >>> joke = lexicon.chain("game", to="joke")[-1]
        >>> joke["parent"], joke["doubtful"]
        ('Amusement', False)
    """
    from lexgraph.analysis.chains import paper_figures

    model = choose("model", model, MODELS) if model else None
    by = choose_rule(by, model)
    thesaurus = snapshot.dataset("senses", dataset)
    whole = senses_of(snapshot, thesaurus, word)
    kept = select_senses(whole, pos, until, phrases, once)
    notes: list[str] = []
    (links,) = chains_of(snapshot, thesaurus.name, [kept], by, model, notes)
    if not links:
        raise NotFoundError(f'Only quotations date the senses of "{kept[0].word}", and the paper needs first dates.')
    paper = cache(partial(paper_figures, kept, None if by == "meaning" else links))
    title = chain_title(by, model, has_codes=bool(kept[0].code)) + f" {kept[0].word}" + (f" ({pos})" if pos else "")
    if until is not None:
        title += f" until {show_year(until)}"
    if to is not None:
        links = lineage(links, find_sense([link.sense for link in links], to))
        title += f", to “{links[-1].sense.name}”"
    if left_out := len(select_senses(whole, pos, until)) - len(kept):
        kinds = " or ".join(kind for kind, is_kept in (("phrases", phrases), ("attested once", once)) if not is_kept)
        notes.append(f"Left out, as {kinds}: {counted(left_out, 'sense')}.")
    return Chain(
        title,
        COLUMNS,
        list(map(chain_row, links)),
        notes,
        shown=("date", "sense", "code", "parent", "probability", "distance", "doubtful", "note"),
        links=links,
        model=model,
        is_trace=to is not None,
        paper=paper,
    )


def models(
    snapshot: Snapshot,
    *words: str | Iterable[str],
    all: bool = False,
    protocol: Protocol = "paper",
    pos: str | None = None,
    dataset: DatasetChoice = None,
) -> Answer:
    """Score the five models of sense emergence: each one's log likelihood ratio against chance.

    Args:
        *words: Words, or lists of words. An unknown one is left out, and named in the notes.
        all: Score every word of the thesaurus instead.
        protocol: "paper" follows the text of Ramiro et al. (2018), and "released" their program.
        pos: Only senses of this part of speech, such as "noun" or "vt".
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each `word`: `exemplar`, `prototype`, `progenitor`, `local`, `chaining`, `senses` and `evidence`,
        which is false where the word has too few new senses to score.

    Raises:
        NotFoundError: None of the words is known, or the dataset is not.
        LexgraphError: Both words and `all` were given, or neither.

    Example:
        >>> [round(score, 2) for score in lexicon.models("game", "face")["chaining"]]
        [-0.13, 0.53]
    """
    from lexgraph.queries.whole_thesaurus import WholeThesaurus
    from lexgraph.topics.senses.scoring import score_thesaurus, score_words

    protocol, asked = choose("protocol", protocol, PROTOCOLS), words_or_all(words, all)
    thesaurus = snapshot.dataset("senses", dataset)
    found = {} if all else senses_by_word(snapshot, thesaurus, asked)
    notes: list[str] = []

    def look_up(word: str) -> list[Sense]:
        return require_pos(found.get(composed(word)) or senses_of(snapshot, thesaurus, word), pos)

    if all:
        scored = score_thesaurus(WholeThesaurus(snapshot, thesaurus), protocol, pos)
    else:
        scored = score_words(each_known(asked, look_up, notes), protocol)
    rows = list(map(tuple, scored["rows"]))
    title = f"Log likelihood ratio against chance, {protocol} protocol"
    answer = Answer(title, ("word", *MODELS, "senses", "evidence"), rows, notes, shown=("word", *MODELS, "senses"))
    if blank := answer["evidence"].count(False):
        answer.notes.append(f"{blank:,} of {len(rows):,} words have too few new senses to carry evidence, and score 0.")
    if not thesaurus.concepts:
        answer.notes.append("Distances are between wordings. Homonyms are scored apart, and their scores added.")
    answer.notes += _quotation_notes(scored["quoted"])
    return answer


def choose_rule(by: Rule | None, model: Model | None) -> Rule:
    """A model's path is the paper's, so it implies the paper's rule."""
    rule = choose("rule", by or ("taxonomy" if model else "meaning"), get_args(Rule))
    if model and rule == "meaning":
        raise LexgraphError("--model gives one of the paper's paths, which do not go --by meaning. Leave one out.")
    return rule


def chain_title(by: Rule, model: Model | None, has_codes: bool) -> str:
    """A title, up to the word."""
    if model:
        return f"Path that the {model} model predicts for"
    if by == "meaning":
        return "Historical chain of"
    return "Nearest senses in the taxonomy, for" if has_codes else "Nearest senses by wording, for"


def chains_of(
    snapshot: Snapshot, dataset: str, words: Sequence[Sequence[Sense]], by: Rule, model: Model | None, notes: list[str]
) -> list[list[Link]]:
    """The chain of each word's senses."""
    from lexgraph.analysis.chains import meaning_chains, paper_chain
    from lexgraph.analysis.wording import known_share

    if by == "taxonomy":
        notes += _quotation_notes(sum(bool(sense.quoted) for senses in words for sense in senses))
        return [paper_chain(senses, model) for senses in words]
    chosen = chosen_links(snapshot, dataset, [senses[0].word for senses in words])
    chains = list(meaning_chains(words, chosen))
    if unused := len(chosen) - sum(link.chosen for links in chains for link in links):
        notes.append(f"Not shown, as a sense is missing here: {counted(unused, 'link')} of yours. See `lexgraph link`.")
    if len(words) == 1 and len(words[0]) > 2 and known_share(words[0]) < _LEAST_KNOWN_WORDS:
        notes.append("Few words of these senses' names are English, so wording says little and the odds are untested.")
    return chains


def senses_table(
    title: str, senses: Sequence[Sense], columns: Sequence[str], alive: int | None, after: Sequence[str] = ()
) -> Answer:
    """The senses or, with `alive`, those living in that year. After `columns`, `gap` marks any unattested then."""

    def values(sense: Sense, names: Sequence[str]) -> list[object]:
        found = (getattr(sense, "name" if name == "sense" else name) for name in names)
        return [None if name == "code" and not value else value for name, value in zip(names, found, strict=True)]

    rows = [
        (*values(sense, columns), None if alive is None else sense.in_gap(alive), *values(sense, after))
        for sense in senses
        if alive is None or sense.alive(alive)
    ]
    answer = Answer(title, (*columns, "gap", *after), rows, unknown_end_notes(senses))
    if alive is not None and any(answer["gap"]):
        answer.notes.append(f"gap: the sense is attested before and after {show_year(alive)}, but not in it.")
    return answer


def _without_years(sense: UndatedSense) -> Sense:
    """Enough of a `Sense` to be chosen by its part of speech."""
    return Sense(sense.word, sense.name, sense.word, "", sense.date, 0, None, sense.row, word_class=sense.word_class)


def _undated_row(sense: UndatedSense, columns: Sequence[str]) -> tuple[object, ...]:
    known = {"sense": sense.name, "pos": sense.word_class, "date": sense.date or None, "form": sense.word}
    return tuple(map((known | {"row": sense.row, "etymology": sense.etymology}).get, columns))


def _quotation_notes(quoted: int) -> list[str]:
    return [f"Left out, as only a quotation dates them: {counted(quoted, 'sense')}."] if quoted else []
