"""Rows of a vector file whose word cannot be used. Published files have a few, which must not cost the rest."""

from collections.abc import Sequence
from pathlib import Path

from lexgraph.errors import InputError
from lexgraph.loaders.words import clean_word
from lexgraph.model.text import counted

_NAMED = 10
# A file with more odd rows than both of these is itself at fault.
_ALWAYS_ALLOWED = 20
_ALLOWED_SHARE = 0.05


def usable_words(spellings: Sequence[bytes], rows: Sequence[int], encoding: str, odd: dict[int, str]) -> dict[str, int]:
    """Each usable word and its place among the spellings. The cause for any other goes under its row in `odd`.

    Of two rows that come to the same word, the one that spells it exactly is kept, or else the first.
    """
    places: dict[str, int] = {}
    for place, spelling in enumerate(spellings):
        try:
            word = clean_word(spelling.decode(encoding))
        except UnicodeError:
            odd[rows[place]] = f"the word {repr(spelling[:40])[1:]} is not {encoding.upper()} (see --encoding)"
            continue
        except ValueError as error:
            odd[rows[place]] = str(error)
            continue
        kept = places.setdefault(word, place)
        if kept != place:
            dropped = place
            if spelling.decode(encoding) == word != spellings[kept].decode(encoding):
                places[word], kept, dropped = place, place, kept
            odd[rows[dropped]] = f'"{word[:40]}" has two vectors, and that of row {rows[kept]} is kept'
    return places


def account_for(file: Path, odd: dict[int, str], usable: int) -> str:
    """The note that counts and names a file's odd rows. Too many raise InputError."""
    total, first = len(odd) + usable, min(odd)
    if not usable or len(odd) > max(_ALWAYS_ALLOWED, _ALLOWED_SHARE * total):
        raise InputError(file, f"{odd[first]}. In all, {len(odd):,} of its {total:,} rows cannot be used.", first)
    named = [f"row {row}: {odd[row]}" for row in sorted(odd)[:_NAMED]]
    if len(odd) > _NAMED:
        named.append(f"and {len(odd) - _NAMED:,} more")
    return f"Left out {counted(len(odd), 'row')} of {total:,} in {file.name}: {'; '.join(named)}."
