"""Takes the marks off a list that is written in Markdown: a fence, bullets, numbers, emphasis or a table."""

import re
from dataclasses import replace

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import Input
from lexgraph.progress import say

BULLET = re.compile(r"(?:[-*+>–—] +|[•◦▪‣·]\s*|\(?[0-9]+[.)](?:\s+|(?=[^\W\d]{2})))(?:\[[ xX]\] +)?(?=\S)")

_FENCE = re.compile(r"(?:```+|~~~+) *[\w+-]*")
_RULE = re.compile(r"(?:[-*_=] *){3,}")
_TABLE_RULE = re.compile(r"(?=.*\|)\|? *:?-+:? *(?:\| *:?-+:? *)*\|?")
_HEADING = re.compile(r"#+(?: .*)?")
_EMPHASIS = re.compile(r"(?<![^\s|,;])(\*\*|__|\*|_|`)(?=\w)([^*_`\t|,;]{1,500})(?<=\S)\1(?![^\s|,;:])")
_LINK = re.compile(r"\[([^][]{1,500})\]\([^() ]{1,2000}\)")

Lines = dict[int, str]
"""The lines that are not blank, by their numbers."""


def without_markdown(given: Input, lines: Lines) -> Input:
    """The same input with plain text to read. Each line keeps its number."""
    content = _inside_fence(given, lines)
    content = {row: line for row, line in content.items() if not _RULE.fullmatch(line.strip())}
    body = {row: line.strip() for row, line in content.items() if not _HEADING.fullmatch(line.strip())}
    rules = [row for row, line in body.items() if _TABLE_RULE.fullmatch(line)]
    bullets = {row: line[found.end() :] for row, line in body.items() if (found := BULLET.match(line))}
    if rules:
        content = _without_emphasis(_only(given, body, _table(given, body, rules)))
    elif 2 * len(bullets) > sum(not _is_prose(line) for line in body.values()):
        content = _without_emphasis(_only(given, body, bullets))
    elif body and body[min(body)].endswith(":"):
        _leave_out(given, min(body), content.pop(min(body)))
    text = "\n".join(content.get(row, "") for row in range(1, max(content, default=0) + 1))
    return replace(given, text=text, has_header=True if rules else None)


def _inside_fence(given: Input, lines: Lines) -> Lines:
    fences = [row for row, line in lines.items() if _FENCE.fullmatch(line.strip())]
    if len(fences) > 2:
        raise InputError(given, "starts a second fenced block. Keep one list in a file.", fences[2])
    rest = {row: line for row, line in lines.items() if row not in fences}
    if len(fences) < 2:
        return rest
    body = {row: line.strip() for row, line in rest.items() if not _HEADING.fullmatch(line.strip())}
    return _only(given, body, {row: line for row, line in rest.items() if fences[0] < row < fences[1]})


def _table(given: Input, body: Lines, rules: list[int]) -> Lines:
    if len(rules) > 1:
        raise InputError(given, "starts a second table. Keep one list in a file.", rules[1] - 1)
    rows = {row: line for row, line in body.items() if "|" in line and row >= rules[0] - 1}
    if rules[0] - 1 not in rows:
        raise InputError(given, "is the rule of a table, but has no header above it", rules[0])
    rows[rules[0]] = ""
    return {row: line.removeprefix("|").removesuffix("|") for row, line in rows.items()}


def _only(given: Input, body: Lines, listed: Lines) -> Lines:
    """Account for each line outside the marked list: a title or a sentence is named, and any other is refused."""
    first = min(body, default=0)
    for row, line in body.items():
        if row in listed:
            continue
        if row != first and not _is_prose(line):
            cause = f'"{line[:80]}" stands outside the list. Mark it as the other entries are, or start it with #.'
            raise InputError(given, cause, row)
        _leave_out(given, row, line)
    return listed


def _is_prose(line: str) -> bool:
    line = line.strip("*_")
    return not BULLET.match(line) and (line.endswith(":") or (" " in line and line.endswith((".", "!", "?"))))


def _leave_out(given: Input, row: int, line: str) -> None:
    say(f'{given}, row {row}: "{line[:80]}" is no entry of the list, and is left out.')


def _without_emphasis(lines: Lines) -> Lines:
    return {row: _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", line)) for row, line in lines.items()}
