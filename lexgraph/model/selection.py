"""Which of a word's senses a user means: one by its row, code or name, or several by filters."""

import re
from collections.abc import Sequence

from lexgraph.errors import NotFoundError
from lexgraph.model.dates import show_year, stored_dates
from lexgraph.model.forms import is_phrase
from lexgraph.model.senses import Sense, require_pos

_MOST_LISTED = 12


def select_senses(
    senses: Sequence[Sense], pos: str | None, until: int | None = None, phrases: bool = True, once: bool = True
) -> list[Sense]:
    """The senses that pass the filters. It is a NotFoundError if none does."""
    kept = filter_senses(require_pos(senses, pos), None, phrases, once)
    if not kept:
        raise NotFoundError(f'"{senses[0].word}" has no sense left. Leave out --no-phrases or --no-once.')
    oldest = min(kept, key=lambda sense: sense.first)
    if until is not None and oldest.first > until:
        raise NotFoundError(f'"{oldest.word}" has no sense by {show_year(until)}. Its first is dated {oldest.since}.')
    return filter_senses(kept, until)


def filter_senses(senses: Sequence[Sense], until: int | None, phrases: bool = True, once: bool = True) -> list[Sense]:
    """The senses that had arisen by a year, with or without phrases and those attested once. There may be none."""
    return [
        sense
        for sense in senses
        if (until is None or sense.first <= until)
        and (phrases or not is_phrase(sense))
        and (once or not is_attested_once(sense))
    ]


def is_attested_once(sense: Sense) -> bool:
    """Whether its whole record is one year, or one uncertain year such as 1577/87. A period is more than that."""
    if sense.last is None or sense.first_by is not None:
        return False
    dates = stored_dates(sense.date)
    return sense.last == sense.first or bool(dates and dates.is_one_year and dates.since not in ("OE", "ME"))


def find_sense(senses: Sequence[Sense], typed: str | int) -> Sense:
    """The one sense that has this row, code or name, or else all of these words in its name, form and date."""
    text = " ".join(str(typed).casefold().split())
    terms = re.findall(r"\w+", text)
    tests = (
        lambda sense: text.removeprefix("#") == str(sense.row),
        lambda sense: text in (sense.code, sense.name.casefold()),
        lambda sense: text in (sense.code.partition(" ")[0], sense.name.casefold().rpartition(" › ")[2]),
        lambda sense: set(terms) <= set(re.findall(r"\w+", _searched(sense))),
        lambda sense: not text.removeprefix("#").isdigit() and all(term in _searched(sense) for term in terms),
    )
    found = next(filter(None, (list(filter(test, senses)) for test in tests)), []) if terms else []
    if len(found) == 1:
        return found[0]
    word = senses[0].word
    if not found:
        raise NotFoundError(f'No sense of "{word}" here matches "{typed}". Give a # that `lexgraph chain` shows.')
    lines = [f"  #{s.row}  {s.since}  {s.name}  {s.code or s.pos}".rstrip() for s in found[:_MOST_LISTED]]
    if len(found) > _MOST_LISTED:
        lines.append(f"  and {len(found) - _MOST_LISTED:,} more")
    raise NotFoundError(
        f'"{typed}" matches {len(found):,} senses of "{word}". Give the number of one:\n' + "\n".join(lines)
    )


def _searched(sense: Sense) -> str:
    return f"{sense.name} {sense.form} {sense.since} {sense.first} {sense.pos}".casefold()
