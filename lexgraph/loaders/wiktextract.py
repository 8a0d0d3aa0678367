"""Wiktionary as wiktextract's JSON Lines: an object for each word, etymology and part of speech.

The files run to gigabytes, so they are read a line at a time, and only the senses are kept.
"""

import gzip
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from typing import IO, Any

from lexgraph.errors import InputError
from lexgraph.loaders.dictionary_senses import Definition, DictionaryBuilder, Quotation, plain_text
from lexgraph.loaders.files import first_bytes, open_text
from lexgraph.loaders.inputs import Input, clean_word, errors_in
from lexgraph.model import citations
from lexgraph.model.dictionary_dates import dictionary_date, is_obsolete
from lexgraph.model.senses import Thesaurus
from lexgraph.model.vague_dates import MONTH_AND_DAY
from lexgraph.progress import track

JSON_LINES = tuple(ending + packed for ending in (".jsonl", ".json", ".ndjson") for packed in ("", ".gz"))
LONGEST_LINE = 32 << 20

_ENGLISH = {"english", "en"}
_FORMS = "senses that only give a form or spelling of another word"
_UNDEFINED = "senses with no definition"
_REPEATS = "senses that were read already"
_OTHER_LANGUAGES = "entries of other languages"
_REDIRECTS = "redirects"

_MONTH_AND_DAY = re.compile(MONTH_AND_DAY, re.IGNORECASE)
_YEARS = re.compile(r"(?:(?:a|c|ca)\.? ?|circa |ante )?[12][0-9]{3}s?(?: *[-–/] *[0-9]{1,4}s?|-[0-9]{2}-[0-9]{2})?")
# A stray control character in one of a million entries must not stop the load.
_UNWRITABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")

Json = dict[str, Any]


def read_wiktextract(files: Sequence[Input], language: str | None = None) -> Thesaurus:
    """Read the entries of one language, by its name or code. There may be no senses."""
    reader = _Reader(language or "English")
    lines = ((file, *line) for file in files for line in numbered_lines(file))
    for file, number, line in track(lines, "Reading entries"):
        reader.take(file, number, line)
    if not reader.has_language and reader.other_language:
        cause = f'has no entry in "{reader.language}". To load its language, add --language'
        raise InputError(files[0], f'{cause} "{reader.other_language}".')
    left_out = "; ".join(f"{what}, {count:,}" for what, count in reader.left_out.items())
    left_out = left_out.replace(_OTHER_LANGUAGES, f'{_OTHER_LANGUAGES}, such as "{_plain(reader.other_language)}"')
    dictionary = reader.builder.build([f"Left out: {left_out}."] if left_out else [])
    return dictionary._replace(citation=citations.WIKTIONARY, licence=citations.WIKTIONARY_TERMS)


def numbered_lines(file: Input) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, of a file that may be gzipped."""
    if file.path is None or not first_bytes(file.path).startswith(b"\x1f\x8b"):
        with open_text(file) as text:
            yield from _lines(file, text)
        return
    try:
        with gzip.open(file.path, "rt", encoding=file.encoding) as unpacked:
            yield from _lines(file, unpacked)
    except UnicodeError:
        raise InputError(file, f"is not {file.encoding.upper()} text. Name its encoding with --encoding.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(file, f"is no whole gzip file ({error}). If it is a download, it may be cut short.") from None


def _lines(file: Input, text: IO[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
        if len(line) == LONGEST_LINE:
            raise InputError(file, f"has a line of more than {LONGEST_LINE >> 20} MB, the limit for an entry", number)
        if stripped := line.strip().removeprefix("\ufeff"):
            yield number, stripped


def parse_entry(file: Input, number: int, line: str) -> Json:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError) as error:
        cause = f"is no whole JSON object ({getattr(error, 'msg', 'it is too long or too deeply nested')})."
        raise InputError(file, f"{cause} Each line must hold one, and the file may be cut short.", number) from None
    if not isinstance(entry, dict) or not ("redirect" in entry or entry.keys() >= {"word", "senses"}):
        raise InputError(file, 'is no entry of wiktextract\'s, which is an object with "word" and "senses"', number)
    return entry


class _Reader:
    def __init__(self, language: str) -> None:
        self.language = language
        self.has_language = False
        self.other_language = ""
        self.builder = DictionaryBuilder()
        self.left_out: Counter[str] = Counter()
        self._seen: set[int] = set()
        self._wanted = _ENGLISH if language.casefold() in _ENGLISH else {language.casefold()}
        spellings = {spelt for name in self._wanted for spelt in (language, name, name.title())}
        self._names = {json.dumps(name, ensure_ascii=escaped) for name in spellings for escaped in (False, True)}

    def take(self, file: Input, number: int, line: str) -> None:
        # Most of a dump of all languages can be told from its text, which is far quicker than parsing it.
        if self.other_language and line.endswith("}") and '"lang"' in line and not self._is_named_in(line):
            self.left_out[_OTHER_LANGUAGES] += 1
            return
        entry = parse_entry(file, number, line)
        named = [str(entry[key]).strip() for key in ("lang", "lang_code") if key in entry]
        if "senses" not in entry:
            self.left_out[_REDIRECTS] += 1
        elif named and self._wanted.isdisjoint(map(str.casefold, named)):
            self.other_language = self.other_language or named[0]
            self.left_out[_OTHER_LANGUAGES] += 1
        else:
            self.has_language = True
            with errors_in(file, number):
                self._take_senses(entry)

    def _is_named_in(self, line: str) -> bool:
        return any(name in line for name in self._names)

    def _take_senses(self, entry: Json) -> None:
        word = clean_word(_text(entry, "word"))
        pos, etymology = _text(entry, "pos"), _text(entry, "etymology_number")
        pos = "proper noun" if pos == "name" else pos
        senses = _list(entry, "senses", dict)
        paths = [_list(sense, "glosses", str) for sense in senses]
        own_glosses = {path[-1] for path in paths if path}
        for sense, path in zip(senses, paths, strict=True):
            tags = _list(sense, "tags", str)
            if "form-of" in tags or "alt-of" in tags or sense.get("form_of") or sense.get("alt_of"):
                self.left_out[_FORMS] += 1
                continue
            if not path or not _plain(path[-1]):
                self.left_out[_UNDEFINED] += 1
                continue
            text = _definition(path, _list(sense, "raw_glosses", str), own_glosses, "obsolete" in tags)
            if (key := hash((word, pos, etymology, text, *path))) in self._seen:
                self.left_out[_REPEATS] += 1
                continue
            self._seen.add(key)
            self.builder.add(Definition(word, text, _date(sense, len(path) > 1), pos, etymology, _quotation(sense)))


def _definition(path: list[str], labelled: list[str], own_glosses: set[str], has_obsolete_tag: bool) -> str:
    """A sense's labels and its gloss, after those of the glosses above it that are no senses themselves."""
    # An entry's labelled glosses are its glosses with their labels before them.
    pairs = zip(reversed(labelled), reversed(path), strict=False)
    labels = [raw.removesuffix(gloss).strip() for raw, gloss in pairs if raw.endswith(gloss)]
    glosses = [gloss for gloss in path[:-1] if gloss not in own_glosses] + path[-1:]
    text = " ".join(filter(None, [*reversed(labels), " › ".join(glosses)]))
    return _UNWRITABLE.sub(" ", f"(obsolete) {text}" if has_obsolete_tag and not is_obsolete(text) else text)


def _date(sense: Json, is_nested: bool) -> str:
    """Of several dates, the earliest. A nested sense may carry its parent's too, so there it is the latest."""
    texts = [text for given in _list(sense, "attestations", dict) if (text := _text(given, "date"))]
    firsts = {text: dates.first for text in texts if (dates := dictionary_date(text))}
    if not firsts:
        return texts[0] if texts else ""
    return (max if is_nested else min)(firsts, key=firsts.__getitem__)


def _quotation(sense: Json) -> Quotation | None:
    examples = _list(sense, "examples", dict)
    dated = [(year, example) for example in examples if (year := quotation_year(str(example.get("ref", ""))))]
    if not dated:
        return None
    year, earliest = min(dated, key=lambda pair: pair[0])
    reference, text = _text(earliest, "ref").rstrip(":, "), _text(earliest, "text")
    return Quotation(year, f"{reference}: {text}" if text else reference)


def quotation_year(reference: str) -> int | None:
    """The latest year that the date at the start of a reference allows. None unless it opens with nothing but a date.

    >>> [quotation_year(text) for text in ("c. 1601–1602, A Play", "1897 May 3, A Letter", "1001 Nights, page 1850")]
    [1602, 1897, None]
    """
    opening = re.split(r"[,:;(\[“]", reference[:200], maxsplit=1)[0]
    years = _MONTH_AND_DAY.sub("", opening).strip(" -–/")
    if not _YEARS.fullmatch(years) or not (dates := dictionary_date(years)):
        return None
    year = dates.last or dates.first_by
    return year if year <= date.today().year else None


def _list(record: Json, key: str, kind: type) -> list[Any]:
    values = record.get(key) or []
    if not isinstance(values, list) or not all(isinstance(value, kind) for value in values):
        raise ValueError(f'"{key}" is no list of {"objects" if kind is dict else "texts"}, as wiktextract writes it')
    return values


def _text(record: Json, key: str) -> str:
    value = record.get(key) or ""
    if not isinstance(value, str | int | float):
        raise ValueError(f'"{key}" is no text, as wiktextract writes it')
    return _plain(str(value))


def _plain(text: str) -> str:
    return plain_text(_UNWRITABLE.sub(" ", text))
