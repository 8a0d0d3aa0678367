"""Refuses running text whose words cannot be told: unsegmented, tagged, or in the wrong encoding."""

import re

import regex

SAMPLE = 5_000
"""How many characters are enough to judge a text."""

# A word with its tag (ship/NN), or a line of a CoNLL or vertical file (ship, ship, NN).
_TAGGED_WORD = re.compile(r"(?<!\S)[^\s/]+/[A-Za-z][\w$+-]*(?!\S)|^[^\s]+(?:\t[^\s]+){2,}", re.MULTILINE)
# Scripts that are written without spaces, and a mean length that their words do not reach.
_UNSPACED = {
    "Chinese or Japanese": (regex.compile(r"[\p{Han}\p{Hiragana}]+"), 3),
    "Thai, Lao, Khmer or Burmese": (regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+"), 10),
}
_LETTER = regex.compile(r"\p{L}")


def check_block(block: str) -> None:
    """Raise ValueError with the cause if a block of text cannot be split into words."""
    if "\0" in block:
        raise ValueError("holds NUL bytes. If it is UTF-16 text, add --encoding utf-16.")
    check_segmented(block, fewest_letters=200)
    _check_unannotated(block[:SAMPLE])


def check_segmented(text: str, fewest_letters: int) -> None:
    """Raise ValueError if much of a text is in a script with no spaces between words. A short quotation passes."""
    if text.isascii():
        return
    scattered = text[:: len(text) // SAMPLE + 1]
    for language, (script, too_long) in _UNSPACED.items():
        if not script.search(scattered):
            continue
        runs = script.findall(text)
        letters = sum(map(len, runs))
        if letters >= max(fewest_letters, too_long * len(runs)) and 4 * letters >= len(_LETTER.findall(text)):
            example = next(run for run in runs if len(run) >= too_long)[:30]
            raise ValueError(
                f'is unsegmented {language}, so "{example}" would be one word. Put spaces between its words first, '
                "with a segmenter such as jieba, MeCab or PyThaiNLP."
            )


def _check_unannotated(text: str) -> None:
    """Raise ValueError if most words have annotations, which would become words themselves."""
    tagged = _TAGGED_WORD.findall(text) if "/" in text or "\t" in text else []
    if len(tagged) > 2 and 2 * sum(map(len, tagged)) > len(text):
        example = " ".join(tagged[0].split())[:40]
        raise ValueError(f'is tagged text, as in "{example}". Keep only the words, or join each to its tag: ship_nn.')
