"""The one rule for what may be a word."""

import re
import unicodedata

LONGEST_WORD = 500

# Control characters and lone surrogates can be written to neither XML nor Neo4j.
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile(r"[\t\r\n]+")


def clean_text(text: str) -> str:
    """Put a cell on one line and compose its accents, or raise ValueError with the cause."""
    if found := _UNWRITABLE.search(text):
        raise ValueError(f"{text[:40]!a} holds the control character {found[0]!a}")
    return unicodedata.normalize("NFC", _BREAKS.sub(" ", text).strip())


def clean_word(text: str) -> str:
    word = " ".join(clean_text(text).split())
    if not word:
        raise ValueError("the word is empty")
    if len(word) > LONGEST_WORD:
        raise ValueError(f'the word "{word[:40]}..." is longer than {LONGEST_WORD} characters')
    return word
