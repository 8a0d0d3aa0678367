"""What counts as a word and as the end of a sentence, both when a corpus is loaded and when it is searched."""

import unicodedata

import regex

WINDOW = 5
"""Two words of one sentence are near each other if they are no further apart than this. Stored positions rest on it."""
PARAGRAPH = "\u2029"
"""Stands for a blank line in a stored passage, which is all on one line."""

# Marks and soft hyphens belong to their word, as does an inner apostrophe (o'clock).
_REST = r"[\p{L}\p{M}\p{N}]++"
_START = rf"(?<!\p{{N}})\p{{N}}*+(?=\p{{L}}){_REST}"
_JOINERS = r"'’\xad\u200c\u200d\u2060\ufeff"
# So does an inner underscore (plane_nn), unless one at either end shows that they mark _italics_.
_WORD = rf"(?<!_){_START}(?:[_{_JOINERS}]{_REST})*+(?!_)|{_START}(?:[{_JOINERS}]{_REST})*+"

_TITLES = "Mr|Mrs|Ms|Messrs|Dr|St|Mme|Mlle|MM|Hr|Hrn|Fr|Sr|Sra|Prof|Rev|Hon|Capt|Col|Gen|Lt|Lieut|Sgt|Gov"
# A full stop, question or exclamation mark of any script, but not the stop of a title, an initial or a decimal.
_END = (
    rf"(?!\.)[\p{{Sentence_Terminal}}{PARAGRAPH}]"
    rf"|\.(?<!(?<![\p{{L}}\p{{M}}\p{{N}}'’])(?:{_TITLES}|{_TITLES.upper()}|(?!I)\p{{Lu}})\.)(?!\d)"
)

WORD = regex.compile(_WORD)
WORD_OR_END = regex.compile(rf"({_WORD})|{_END}")
"""Its group is the word, and is empty at the end of a sentence."""
SENTENCE_BREAK = rf"(?:{_END})[^\s\p{{L}}\p{{N}}]{{0,9}}\s"
"""A pattern for the end of a sentence, with the quotation marks that close it and the space after them."""

# Other shapes of the same letters: the long s, ligatures, Greek and Arabic variants, and full-width forms.
_VARIANTS = regex.compile(r"[ſẛĳĲǄ-ǌϐϑϕϖϰϱ\ufb00-\ufdff\ufe70-\ufefc\uff01-\uffef\U0001d400-\U0001d7ff]+")
_INVISIBLE = regex.compile(r"[\xad\u2060\ufeff]")
_PART = regex.compile(r"[^'’]+")
_MOST_PARTS = 3
"""Of an inner word, such as fo'c'sle."""


def normal_form(written: str) -> str:
    """A word as it is counted: in lower case, and with one shape for each letter."""
    if written.isascii():
        return written.lower()
    word = _VARIANTS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), written)
    word = _INVISIBLE.sub("", word).replace("’", "'").replace("ꝛ", "r")
    return unicodedata.normalize("NFC", word.lower())


def tokenise(text: str) -> list[str]:
    """The words of a text in lower case, without punctuation or bare numbers.

    >>> tokenise("At 5 O’Clock, the naïve well-wisher")
    ['at', "o'clock", 'the', 'naïve', 'well', 'wisher']
    >>> tokenise("The ſhip and the ﬁeld")
    ['the', 'ship', 'and', 'the', 'field']
    """
    return [normal_form(written) for written in WORD.findall(text)]


def inner_words(word: str) -> list[str]:
    """The words that a plain search finds inside one that has an apostrophe.

    >>> inner_words("station's"), inner_words("station")
    (['station', 's'], [])
    >>> inner_words("o'clock's")
    ['o', "o'clock", 'clock', "clock's", 's']
    """
    return [word[start:end] for start, end in inner_spans(word)] if "'" in word else []


def inner_spans(written: str) -> list[tuple[int, int]]:
    """Where the inner words start and end: each is a run of the parts between apostrophes, short of the whole."""
    parts = [part.span() for part in _PART.finditer(written)]
    runs = [(start, end) for place, (start, _) in enumerate(parts) for _, end in parts[place : place + _MOST_PARTS]]
    return [run for run in runs if run != (0, len(written))]
