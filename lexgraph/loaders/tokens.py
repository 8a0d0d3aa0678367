"""Running text as words and sentences."""

import unicodedata

import regex

# Marks belong to their word, as do an inner apostrophe (o'clock) and an inner underscore (plane_nn).
_WORD = regex.compile(r"(?<!\p{N})\p{N}*+\p{L}[\p{L}\p{M}\p{N}]*+(?:['_\u200c\u200d][\p{L}\p{M}\p{N}]++)*+")
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}\u2029]|(?>\r\n?|\n)[ \t]*+[\r\n]")


def tokenise(text: str) -> list[str]:
    """The words of a text in lower case, without punctuation or bare numbers.

    >>> tokenise("At 5 O’Clock, the naïve well-wisher")
    ['at', "o'clock", 'the', 'naïve', 'well', 'wisher']
    """
    return _WORD.findall(unicodedata.normalize("NFC", text.lower().replace("’", "'").replace("\xad", "")))


def sentences(text: str) -> list[str]:
    """Split at full stops, question and exclamation marks of any script, and at blank lines."""
    return _SENTENCE_END.split(text)
