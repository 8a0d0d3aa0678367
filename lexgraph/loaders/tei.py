"""TEI documents: the running text of their bodies, and the dates and titles in their headers."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from lexgraph.errors import InputError
from lexgraph.loaders.files import Member
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.periods import Years, years_of_date

LARGEST_FILE = 256 << 20

_ROOT = re.compile(r"<(?:\w+:)?(?:TEI|teiCorpus)(?:\.2)?[\s>]", re.IGNORECASE)
_SPACES = re.compile(r"\s+")
# A mark for a break that lies inside a word. XML cannot hold this character.
_JOIN = "\0"
_JOINED = re.compile(r"[-¬\xad]? *\x00 *")
_EDITION = re.compile(r" ?: [^:]{0,30}\b(?:edition|édition|ausgabe)\b.*", re.IGNORECASE)
_LIFE = re.compile(r",? \(?[0-9?]{4} ?[-–] ?[0-9?]{0,4}\)?\.?$")

_SKIPPED = {"teiHeader", "front", "back", "note", "fw", "del", "figDesc", "desc", "speaker", "interpGrp"}
_PASSAGES = {"p", "s", "ab", "u", "head", "div", "lg", "sp", "stage", "item", "cell", "trailer", "opener", "closer"}
_LINE_BREAKS = {"l", "lb", "pb", "cb", "milestone"}
_SPACED = {"w", "pc", "gap", "space", "label", "dateline", "salute", "signed", "addrLine", "byline"}
_PREFERRED_READINGS = ("corr", "reg", "expan", "lem", "rdg")

Element = Any


def is_tei(beginning: str) -> bool:
    return beginning.lstrip("\ufeff \t\r\n").startswith("<") and bool(_ROOT.search(beginning))


def parse_file(file: Member, encoding: str) -> Element:
    """Parse a file in the encoding that the user names, or else in the one that it declares."""
    with file.open() as stream:
        content = stream.read(LARGEST_FILE + 1) if file.size <= LARGEST_FILE else None
    if content is None or len(content) > LARGEST_FILE:
        raise InputError(file.label, f"is larger than {LARGEST_FILE >> 20} MB, the limit for a TEI file")
    if encoding == Input.encoding:
        return _parse(file.label, content, None, None)
    with file.open_text(encoding) as text:
        return parse_text(file.label, text.read())


def parse_text(given: object, text: str, row: int | None = None) -> Element:
    return _parse(given, text.encode(errors="replace"), "utf-8", row)


def _parse(given: object, content: bytes, encoding: str | None, row: int | None) -> Element:
    # No other file or address is opened, and libxml2 bounds the depth of elements and the growth of entities.
    parser = etree.XMLParser(
        encoding=encoding, resolve_entities="internal", load_dtd=False, no_network=True, collect_ids=False,
        remove_comments=True, remove_pis=True,
    )  # fmt: skip
    try:
        root = etree.fromstring(content.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(given, f"cannot be read as TEI: {error.msg}", row or error.lineno) from None
    if root.find(".//{*}body") is None:
        raise InputError(given, "is TEI with no <body>, so it has no text. Move it out.", row)
    if root.find(".//{*}body//{http://www.w3.org/2001/XInclude}include") is not None:
        raise InputError(given, "includes other files, which are not opened. Join them with `xmllint --xinclude`.", row)
    return root


def body_text(root: Element) -> str:
    """The text of every body, with a blank line after each paragraph or sentence and a line end after each line."""
    bodies = (body for body in root.iterfind(".//{*}body") if next(body.iterancestors("{*}body"), None) is None)
    return _JOINED.sub("", "\n\n".join("".join(_pieces(body)) for body in bodies))


def _pieces(element: Element) -> Iterator[str]:
    name = etree.QName(element).localname
    if name in _SKIPPED:
        return
    if name in ("choice", "app") and len(element):
        # These hold several readings of the same words.
        preferred = (child for best in _PREFERRED_READINGS for child in element.iterchildren(f"{{*}}{best}"))
        yield from _pieces(next(preferred, element[0]))
        return
    if name in _PASSAGES:
        yield "\n\n"
    elif name in _LINE_BREAKS:
        yield _JOIN if element.get("break") == "no" else " "
    elif name in _SPACED:
        yield " "
    yield _SPACES.sub(" ", element.text or "")
    for child in element:
        yield from _pieces(child)
        yield _SPACES.sub(" ", child.tail or "")
    if name in _PASSAGES:
        yield "\n\n"
    elif name == "l":
        yield "\n"
    elif name in _SPACED:
        yield " "


def texts_in(root: Element) -> list[Element]:
    """The documents of a <teiCorpus>, or else the one document."""
    inner = root.iterdescendants("{*}TEI", "{*}TEI.2")
    return [text for text in inner if text.find("{*}text") is not None] or [root]


def header_years(root: Element) -> Years | None:
    """When the text was written or else first printed, if the header's dates for that lie in one decade.

    A header's other dates are those of the file or of a reprint.
    """
    for place in ("{*}creation", "{*}sourceDesc//*[@type='firstEdition']"):
        try:
            found = [_years(date) for date in root.findall(f"{{*}}teiHeader//{place}//{{*}}date")]
        except ValueError:
            return None
        if found:
            return min(found) if len({years.decades[0] for years in found}) == 1 else None
    return None


def _years(date: Element) -> Years:
    start, end = date.get("from", date.get("notBefore")), date.get("to", date.get("notAfter"))
    if start and end and not date.get("when"):
        return Years(years_of_date(start).first, years_of_date(end).last)
    return years_of_date(date.get("when") or "".join(date.itertext()))


def header_title(root: Element) -> tuple[str, str]:
    """The title and the author, each empty if the header has none, without the edition or the author's dates."""
    title, author = (root.find(f"{{*}}teiHeader//{{*}}titleStmt/{{*}}{name}") for name in ("title", "author"))
    return _EDITION.sub("", _words(title)), _LIFE.sub("", _words(author))


def _words(element: Element | None) -> str:
    if element is None:
        return ""
    # An identifier stands beside the parts of a name.
    return " ".join(" ".join(element.xpath(".//text()[not(ancestor::*[local-name()='idno'])]")).split())[:1000]
