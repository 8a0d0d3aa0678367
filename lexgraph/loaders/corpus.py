"""Reads a dated corpus as documents: a folder, a zip or a file of text, TEI or JSON Lines, or a table."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import PurePosixPath

from lexgraph.errors import InputError
from lexgraph.loaders import tei
from lexgraph.loaders.corpus_rows import REQUIRED, json_documents, table_documents
from lexgraph.loaders.files import Member, as_table, files_in
from lexgraph.loaders.inputs import Input, errors_in, first_few
from lexgraph.loaders.metadata import Entry, find_metadata, full_title, read_metadata
from lexgraph.loaders.periods import NoYearError, Years, are_numbered_parts, catalogue_numbers, years_of
from lexgraph.loaders.plain_text import Notices, gutenberg_title, plain_blocks
from lexgraph.loaders.tables import DELIMITED, WORKBOOKS, find_table
from lexgraph.model.corpus import Document
from lexgraph.progress import say, track

_BLOCK = 1 << 20
_TEXT, _TEI, _JSON_LINES, _TABLE, _OTHER = "text", "TEI", "JSON Lines", "table", "other"
_ARCHIVES = (".tar", ".tgz", ".bz2", ".xz", ".zst", ".7z", ".rar", ".zip")
_TEXT_FIELD = re.compile(rf'"(?:{"|".join(REQUIRED["text"])})"\s*:', re.IGNORECASE)
_HOW_TO_DATE = (
    "Give it one year in its name or its folder's, as in 1890.txt or 1890/novel.txt, or in a table named by "
    "--metadata; or move it out."
)


def read_documents(given: Input, metadata: Input | None = None) -> Iterator[Document]:
    """Yield each text of a corpus, in the order of its paths or rows. `metadata` is a table that dates its files.

    Read a document's blocks, or skip them, before asking for the next.
    """
    notices = Notices()
    if given.path is None:
        _refuse_metadata(metadata, given)
        yield from table_documents(given, "", notices)
    else:
        with files_in(given.path) as files:
            if len(files) == 1 and _is_table_of_texts(files[0], given):
                _refuse_metadata(metadata, given)
                with as_table(files[0], given.encoding) as table:
                    yield from table_documents(table, files[0].path.stem, notices)
            else:
                yield from _file_documents(given, files, metadata, notices)
    notices.say()


def _refuse_metadata(metadata: Input | None, given: Input) -> None:
    if metadata:
        raise InputError(given, "has no text or TEI files for --metadata to date. Put the years in its own rows.")


def _is_table_of_texts(file: Member, given: Input) -> bool:
    """Whether a lone file is a table. One that the user names may have any ending."""
    kind, is_named = _kind(file, given), file.label == str(given)
    if kind == _TEXT and is_named:
        with as_table(file, given.encoding) as table:
            return find_table(table, REQUIRED) is not None
    return kind == _TABLE or (kind == _OTHER and is_named and file.path.suffix.lower() not in (*_ARCHIVES, ".xml"))


def _kind(file: Member, given: Input) -> str:
    ending = file.path.suffix.lower()
    if ending in (".txt", ".xml", ".tei") and tei.is_tei(_beginning(file, given)):
        return _TEI
    if ending == ".txt":
        return _TEXT
    if ending in (".jsonl", ".ndjson") or (ending == ".json" and file.label == str(given)):
        return _JSON_LINES
    return _TABLE if ending in (*DELIMITED, *WORKBOOKS) else _OTHER


def _kinds(files: Sequence[Member], given: Input, metadata: Input | None) -> dict[Member, str]:
    """The kind of each file but the table of metadata, which may lie among them."""
    if metadata and metadata.path:
        table = metadata.path.resolve()
        files = [file for file in files if not file.on_disk or file.on_disk.resolve() != table]
    kinds = {file: _kind(file, given) for file in files}
    if not {_TEXT, _TEI}.isdisjoint(kinds.values()):
        # Beside other texts, JSON Lines may as well be their catalogue.
        lines = [file for file in files if kinds[file] == _JSON_LINES]
        kinds |= {file: _OTHER for file in lines if not _TEXT_FIELD.search(_beginning(file, given))}
    return kinds


def _beginning(file: Member, given: Input) -> str:
    return file.first_bytes().decode(given.encoding, "replace")


def _file_documents(
    given: Input, files: Sequence[Member], metadata: Input | None, notices: Notices
) -> Iterator[Document]:
    kinds = _kinds(files, given, metadata)
    texts = [file for file, kind in kinds.items() if kind in (_TEXT, _TEI, _JSON_LINES)]
    if not texts:
        holds = first_few([file.path.name for file in kinds])
        advice = f" It holds {holds}: unpack an archive, or name a table itself." if holds else ""
        raise InputError(given, f"holds no .txt, TEI or .jsonl files, such as 1893-letters.txt.{advice}")
    _check_single(texts)
    entries = _entries(given, kinds, metadata)
    # Plain texts are dated first, so that a fault in the last name is not met after an hour's reading.
    are_parts = are_numbered_parts(file.path.name for file in texts)
    years = {file: entries[file].years or _path_years(file, are_parts) for file in texts if kinds[file] == _TEXT}
    for file in track(texts, "Reading texts"):
        if kinds[file] == _JSON_LINES:
            yield from json_documents(file, given.encoding, notices)
        elif kinds[file] == _TEI:
            yield from _tei_documents(file, given.encoding, entries[file], are_parts, notices)
        else:
            title = _title(file, entries[file], *gutenberg_title(_beginning(file, given)))
            yield Document(title, notices.first_year(years[file]), _blocks(file, given.encoding, notices), file.label)


def _check_single(texts: Sequence[Member]) -> None:
    """Refuse a text that is there in two forms, such as plain and gzipped."""
    seen: dict[PurePosixPath, Member] = {}
    for file in texts:
        if (other := seen.setdefault(file.path.with_suffix(""), file)) != file:
            raise InputError(file.label, f"stands beside {other.label}, so its text would count twice. Move one out.")


def _entries(given: Input, kinds: Mapping[Member, str], metadata: Input | None) -> dict[Member, Entry]:
    """What the metadata say of each text or TEI file. The files that are put to no use are named."""
    texts = [file for file, kind in kinds.items() if kind in (_TEXT, _TEI)]
    unread = [file for file, kind in kinds.items() if kind in (_TABLE, _OTHER)]
    entries = dict.fromkeys(texts, Entry())
    if not texts:
        _refuse_metadata(metadata, given)
    elif metadata:
        entries = read_metadata(metadata, texts)
    elif found := find_metadata([file for file in unread if kinds[file] == _TABLE], texts, given.encoding):
        table, entries = found
        unread.remove(table)
    if unread:
        say(f"Left out, as they are not text, TEI or JSON Lines: {first_few([file.path.name for file in unread])}")
    return entries


def _path_years(file: Member, are_parts: bool, header: Years | None = None) -> Years:
    """The date in a file's path. A header's serves where the path has none, or has a span that holds it."""
    not_years = catalogue_numbers(file.path.name, file.first_bytes(), are_parts)
    try:
        years = years_of(*file.path.parts, not_years=not_years)
    except ValueError as error:
        if header and isinstance(error, NoYearError):
            return header
        raise InputError(file.label, f"{error}. {_HOW_TO_DATE}") from None
    return header if header and years.first <= header.first <= header.last <= years.last else years


def _title(file: Member, entry: Entry, own_title: str, own_author: str) -> str:
    return full_title(entry.title or own_title, entry.author or own_author, file.path.stem)


def _blocks(file: Member, encoding: str, notices: Notices) -> Iterator[str]:
    with errors_in(file.label), file.open_text(encoding) as text:
        yield from plain_blocks(iter(partial(text.read, _BLOCK), ""), notices)


def _tei_documents(file: Member, encoding: str, entry: Entry, are_parts: bool, notices: Notices) -> Iterator[Document]:
    texts = tei.texts_in(tei.parse_file(file, encoding))
    for text in texts:
        header = tei.header_years(text)
        if len(texts) == 1:
            years, title = entry.years, _title(file, entry, *tei.header_title(text))
        else:
            # The path and the metadata describe the collection, and each header its own text.
            years, title = header or entry.years, _title(file, Entry(), *tei.header_title(text))
        year = notices.first_year(years or _path_years(file, are_parts, header))
        yield Document(title, year, map(tei.body_text, [text]), file.label)
