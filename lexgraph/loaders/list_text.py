"""Turns a list as people type it, in Markdown or with only spaces between its columns, into rows of cells."""

import re
from dataclasses import replace

from lexgraph.errors import InputError
from lexgraph.loaders.files import check_size, open_text
from lexgraph.loaders.inputs import Input
from lexgraph.loaders.tables import Row, is_number, is_workbook
from lexgraph.progress import say

LARGEST_LIST = 16 << 20
BULLET = re.compile(r"(?:[-*+>–—] +|[•◦▪‣·]\s*|\(?[0-9]+[.)](?:\s+|(?=[^\W\d]{2})))(?:\[[ xX]\] +)?(?=\S)")

_FENCE = re.compile(r"(?:```+|~~~+) *[\w+-]*")
_RULE = re.compile(r"(?:[-*_=] *){3,}")
_TABLE_RULE = re.compile(r"(?=.*\|)\|? *:?-+:? *(?:\| *:?-+:? *)*\|?")
_HEADING = re.compile(r"#+(?: .*)?")
_EMPHASIS = re.compile(r"(?<![^\s|,;])(\*\*|__|\*|_|`)(?=\w)([^*_`\t|,;]{1,500})(?<=\S)\1(?![^\s|,;:])")
_LINK = re.compile(r"\[([^][]{1,500})\]\([^() ]{1,2000}\)")

_UNKNOWN_RATINGS = ("NA", "N/A", "n/a", "NaN", "nan", "?")
_WORD_HEADING = re.compile(r"word(s|_?1)?|lemma|target|term", re.IGNORECASE)
_SEPARATOR = re.compile(r"[\t;|]|(?<![0-9]),|,(?![0-9])")

Lines = dict[int, str]
"""The lines that are not blank, by their numbers."""


def read_lines(given: Input) -> Lines:
    if given.path:
        check_size(given.path, LARGEST_LIST, "a list of words")
    with open_text(given) as text:
        return {row: line.rstrip("\r\n") for row, line in enumerate(text, 1) if line.strip()}


def plain_list(given: Input) -> Input:
    """The same input without Markdown, and with tabs between any columns. Each line keeps its number."""
    if given.path is None or not given.path.is_file():
        return given
    if is_workbook(given):
        check_size(given.path, LARGEST_LIST, "a list of words")
        return given
    lines = _inside_fence(given, read_lines(given))
    content = {row: line for row, line in lines.items() if not _RULE.fullmatch(line.strip())}
    body = _without_headings(content)
    rules = [row for row, line in body.items() if _TABLE_RULE.fullmatch(line)]
    bullets = {row: line[found.end() :] for row, line in body.items() if (found := BULLET.match(line))}
    top, has_header = min(body, default=0), None
    if rules:
        content, has_header = _without_emphasis(_keep_only(given, body, _table_lines(given, body, rules))), True
    elif 2 * len(bullets) > sum(not _is_prose(line) for line in body.values()):
        content, has_header = _without_emphasis(_keep_only(given, body, bullets)), False
    elif body and (body[top].endswith(":") or _is_underlined_title(body[top], lines.get(top + 1, ""))):
        _report_left_out(given, top, content.pop(top))
    content = _with_tabs(content) or content
    text = "\n".join(content.get(row, "") for row in range(1, max(content, default=0) + 1))
    return replace(given, text=text, has_header=has_header)


def _without_headings(lines: Lines) -> Lines:
    return {row: line.strip() for row, line in lines.items() if not _HEADING.fullmatch(line.strip())}


def _is_underlined_title(line: str, below: str) -> bool:
    is_row = _SEPARATOR.search(line) or _WORD_HEADING.fullmatch(line.split()[0]) or _is_value(line.split()[-1])
    return bool(_RULE.fullmatch(below.strip())) and not is_row


def _inside_fence(given: Input, lines: Lines) -> Lines:
    fences = [row for row, line in lines.items() if _FENCE.fullmatch(line.strip())]
    if len(fences) > 2:
        raise InputError(given, "starts a second fenced block. Keep one list in a file.", fences[2])
    rest = {row: line for row, line in lines.items() if row not in fences}
    if len(fences) < 2:
        return rest
    fenced = {row: line for row, line in rest.items() if fences[0] < row < fences[1]}
    return _keep_only(given, _without_headings(rest), fenced)


def _table_lines(given: Input, body: Lines, rules: list[int]) -> Lines:
    if len(rules) > 1:
        raise InputError(given, "starts a second table. Keep one list in a file.", rules[1] - 1)
    rows = {row: line for row, line in body.items() if "|" in line and row >= rules[0] - 1}
    if rules[0] - 1 not in rows:
        raise InputError(given, "is the rule of a table, but has no header above it", rules[0])
    rows[rules[0]] = ""
    return {row: line.removeprefix("|").removesuffix("|") for row, line in rows.items()}


def _keep_only(given: Input, body: Lines, listed: Lines) -> Lines:
    """Return `listed`. Of the other lines, a title or a sentence is reported, and any other is refused."""
    first = min(body, default=0)
    for row, line in body.items():
        if row in listed:
            continue
        if row != first and not _is_prose(line):
            cause = f'"{line[:80]}" stands outside the list. Mark it as the other entries are, or start it with #.'
            raise InputError(given, cause, row)
        _report_left_out(given, row, line)
    return listed


def _is_prose(line: str) -> bool:
    line = line.strip("*_")
    return not BULLET.match(line) and (line.endswith(":") or (" " in line and line.endswith((".", "!", "?"))))


def _report_left_out(given: Input, row: int, line: str) -> None:
    say(f'{given}, row {row}: "{line[:80]}" is no entry of the list, and is left out.')


def _without_emphasis(lines: Lines) -> Lines:
    return {row: _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", line)) for row, line in lines.items()}


def _with_tabs(lines: Lines) -> Lines | None:
    """Replace spaces by tabs, if they divide a header and every row into the same number of columns."""
    table = {row: line.split() for row, line in lines.items() if line.strip() and not line.startswith("#")}
    if len(table) < 2 or any(_SEPARATOR.search(lines[row]) for row in table):
        return None
    header, *body = table.values()
    if any(map(is_number, header)) or not any(map(_WORD_HEADING.fullmatch, header)):
        return None
    if not all(len(cells) == len(header) and any(map(_is_value, cells)) for cells in body):
        return None
    return {row: "\t".join(cells) for row, cells in table.items()}


def split_at_spaces(rows: list[Row], words: int) -> list[Row]:
    """Split the values from the words in rows of one cell.

    This is done if half of the rows have a value, or if any has one that is not a whole number.
    `words` is how many words come before the values.
    """
    split = {number: _split_line(cells[0], words) for number, cells in rows if len(cells) == 1}
    values = [cells[-1] for cells in split.values() if len(cells) > 1 and is_number(cells[-1])]
    valued = len(values) + len(rows) - len(split)
    if 2 * valued < len(rows) and all(value.isdigit() for value in values):
        return rows
    return [(number, split.get(number, cells)) for number, cells in rows]


def _split_line(line: str, words: int) -> list[str]:
    """`robin 2`, `robin: 2`, `robin = 2`, `robin - 2` and `robin (2)` are alike."""
    if _SEPARATOR.search(line):
        return [line]
    parts = re.sub(r"[:=](?=[-+−]?[0-9])", " ", line).split()
    values = []
    while len(parts) > 1 and _is_value(parts[-1].strip("()")):
        values.append(parts.pop().strip("()"))
    if not values:
        return [line]
    if len(parts) > 1 and parts[-1] in ("-", "–", "—", "=", ":"):
        parts.pop()
    parts[-1] = parts[-1].removesuffix(":")
    return [*(parts if len(parts) == words else [" ".join(parts)]), *reversed(values)]


def _is_value(text: str) -> bool:
    return is_number(text) or text in _UNKNOWN_RATINGS
