"""HistWords (Hamilton, Leskovec & Jurafsky 2016): vectors by decade, with tags and frequencies if present."""

import math
import re
import unicodedata
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from numpy.lib import format as npy

from lexgraph.errors import InputError
from lexgraph.loaders.decoder_process import decode
from lexgraph.loaders.files import Member, members
from lexgraph.loaders.inputs import LONGEST_WORD, clean_text, errors_in
from lexgraph.loaders.vectors import MOST_PERIODS, RawVectors, build_space, check_shape
from lexgraph.model.decades import ALL_DECADES, DecadeRanges
from lexgraph.model.spaces import Floats, Space
from lexgraph.progress import say, track

LARGEST_VOCABULARY = 64 << 20
# A tag file has every word of the corpus, at 35 MB a million.
LARGEST_TAGS = 512 << 20
LARGEST_FREQUENCIES = 512 << 20


class _Decade(NamedTuple):
    vocabulary: Member
    array: Member
    tags: Member | None


def read_histwords(path: Path, decades: DecadeRanges = ALL_DECADES) -> list[Space]:
    """Read and check a folder or zip, or those of its decades that are asked for."""
    with members(path, depth=3) as files:
        return read_spaces(path, files, decades)


def needed_files(path: Path, files: list[Member], decades: DecadeRanges) -> list[Member]:
    """The files that `read_spaces` opens. This opens none, so it can come before a download."""
    needed = [file for decade in _decade_files(path, files, decades).values() for file in decade if file]
    frequencies = _frequency_file(files)
    return [*needed, frequencies] if frequencies else needed


def read_spaces(path: Path, files: list[Member], decades: DecadeRanges) -> list[Space]:
    """Read some decades from the files of the folder or zip that errors call `path`."""
    wanted = _decade_files(path, files, decades)
    frequencies = _read_frequencies(_frequency_file(files), list(wanted))
    spaces = []
    for decade, (vocabulary, array, tags) in track(wanted.items(), "Reading vectors"):
        space = _read_space(decade, vocabulary, array)
        known = frequencies.pop(decade)
        counted = {word: known[word] for word in space.words if word in known}
        tagged = _read_tags(tags, list(space.words)) if tags else {}
        spaces.append(replace(space, tags=tagged, frequencies=counted))
    return spaces


def _decade_files(path: Path, files: list[Member], decades: DecadeRanges) -> dict[int, _Decade]:
    arrays = _by_decade(_vector_files(path, files), "w.npy")
    vocabularies = {file.path.with_name(file.path.name.lower()): file for file in files}
    tags = _by_decade(files, "pos.pkl")
    wanted = decades.among(sorted(arrays), str(path))
    if len(wanted) > MOST_PERIODS:
        raise InputError(path, f"has more than {MOST_PERIODS} periods, the limit for a dataset")
    found = {}
    for decade in wanted:
        array = arrays[decade]
        vocabulary = vocabularies.get(array.path.with_name(f"{decade}-vocab.pkl"))
        if vocabulary is None:
            raise InputError(array.label, f"has no {decade}-vocab.pkl beside it")
        _check_pickle_size(vocabulary, LARGEST_VOCABULARY)
        _check_pickle_size(tags.get(decade), LARGEST_TAGS)
        found[decade] = _Decade(vocabulary, array, tags.get(decade))
    return found


def _frequency_file(files: list[Member]) -> Member | None:
    found = [file for file in files if file.path.name.lower() == "freqs.pkl"]
    topmost = min(found, key=lambda file: len(file.path.parts), default=None)
    _check_pickle_size(topmost, LARGEST_FREQUENCIES)
    return topmost


def _check_pickle_size(file: Member | None, largest: int) -> None:
    if file and file.size > largest:
        raise InputError(file.label, f"is larger than {largest >> 20} MB, the limit for such a pickle")


def _vector_files(path: Path, files: list[Member]) -> list[Member]:
    """The arrays, preferring those in `sgns/`, which the papers use, to those of the same names in `svd/`."""
    found = [file for file in files if file.path.name.lower().endswith("-w.npy")]
    found = [file for file in found if file.path.parent.name.lower() == "sgns"] or found
    folders = sorted({str(file.path.parent) for file in found})
    if len(folders) > 1:
        raise InputError(path, f"holds several sets of vectors: {', '.join(folders)}. Name one of those folders.")
    if not _by_decade(found, "w.npy"):
        seen = ", ".join(str(file.path) for file in files[:5]) or "nothing"
        raise InputError(path, f"holds no HistWords vectors, which are named like sgns/1890-w.npy. It holds: {seen}")
    return found


def _by_decade(files: list[Member], ending: str) -> dict[int, Member]:
    found: dict[int, Member] = {}
    for file in files:
        if name := re.fullmatch(rf"([0-9]{{1,4}})-{re.escape(ending)}", file.path.name.lower()):
            if int(name[1]) in found:
                raise InputError(file.label, f"is for the same decade as {found[int(name[1])].label}")
            found[int(name[1])] = file
    return found


def _read_space(decade: int, vocabulary: Member, array: Member) -> Space:
    words, vectors = _read_pickle(vocabulary), _read_array(array)
    if not isinstance(words, list | tuple):
        raise InputError(vocabulary.label, f"holds a {type(words).__name__}, not a list of words")
    spellings = [_text(vocabulary, word, row).encode("utf-8", "surrogatepass") for row, word in enumerate(words, 1)]
    if len(words) != len(vectors):
        raise InputError(array.label, f"has {len(vectors):,} vectors, but its vocabulary has {len(words):,} words")
    raw = RawVectors(array.label, vectors, spellings, range(1, len(words) + 1), {})
    return build_space(raw, decade, say, vocabulary.label)


def _read_array(file: Member) -> Floats:
    with file.open() as content:
        try:
            read_header = npy.read_array_header_1_0 if npy.read_magic(content) == (1, 0) else npy.read_array_header_2_0
            shape, _, kind = read_header(content)
            check_shape(file.label, shape)
            if kind.kind != "f":
                raise InputError(file.label, f"holds values of type {kind}, not floating-point numbers")
            if math.prod(shape) * kind.itemsize > file.size:
                raise InputError(file.label, f"is cut short: it is too small for its shape, {shape}")
            content.seek(0)
            return npy.read_array(content, allow_pickle=False)
        except (ValueError, SyntaxError, TypeError) as error:
            raise InputError(file.label, f"is not a NumPy array: {error}") from None


def _read_pickle(file: Member, words: list[str] | None = None) -> object:
    with file.open() as content:
        return decode("pickle", file.label, content.read(), words)


def _text(file: Member, value: object, row: int | None = None) -> str:
    if isinstance(value, str | bytes):
        # What is left of an overlong word is still too long to be kept, and is quick to handle.
        value = value[: 8 * LONGEST_WORD]
    if isinstance(value, bytes):
        value = value.decode("utf-8", "surrogateescape")
    if not isinstance(value, str):
        raise InputError(file.label, f"holds a {type(value).__name__} where a word should be", row)
    return unicodedata.normalize("NFC", value)


def _mapping(file: Member, value: object, of: str) -> dict[Any, Any]:
    if not isinstance(value, dict):
        raise InputError(file.label, f"holds a {type(value).__name__}, not a mapping of {of}")
    return value


def _read_tags(file: Member, words: list[str]) -> dict[str, str]:
    tags = _mapping(file, _read_pickle(file, words), "words to tags")
    with errors_in(file.label):
        return {word: tag for word in words if tags.get(word) and (tag := clean_text(_text(file, tags[word])))}


def _read_frequencies(file: Member | None, decades: list[int]) -> dict[int, dict[str, float]]:
    known: dict[int, dict[str, float]] = {decade: {} for decade in decades}
    if file:
        say("Reading frequencies...")
        for key, series in _mapping(file, _read_pickle(file), "words to frequencies").items():
            word = _text(file, key)
            series = _mapping(file, series, f'decades to the frequencies of "{word}"')
            for decade in decades:
                value = series.get(decade, series.get(str(decade)))
                if value is not None and (not isinstance(value, int | float) or value < 0 or value == math.inf):
                    raise InputError(file.label, f'the frequency of "{word}" in {decade} is no count or proportion')
                # NaN and 0 both stand for "not counted".
                if value is not None and value > 0:
                    known[decade][word] = float(value)
    return known
