"""Running text as words and sentences."""

import unicodedata

import regex

# Marks belong to their word, as do an inner apostrophe (o'clock) and an inner underscore (plane_nn).
_WORD = regex.compile(r"(?<!\p{N})\p{N}*+\p{L}[\p{L}\p{M}\p{N}]*+(?:['_\u200c\u200d][\p{L}\p{M}\p{N}]++)*+")
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}\u2029]|(?>\r\n?|\n)[ \t]*+[\r\n]")
# Other shapes of the same letters: the long s, ligatures, Greek and Arabic variants, and full-width forms.
_VARIANTS = regex.compile(r"[ſẛĳĲǄ-ǌϐϑϕϖϰϱ\ufb00-\ufdff\ufe70-\ufefc\uff01-\uffef\U0001d400-\U0001d7ff]+")
_INVISIBLE = regex.compile(r"[\xad\u2060\ufeff]")

# Scripts that are written without spaces, and a mean length that their words do not reach.
_UNSPACED = {
    "Chinese or Japanese": (regex.compile(r"[\p{Han}\p{Hiragana}]+"), 3),
    "Thai, Lao, Khmer or Burmese": (regex.compile(r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+"), 10),
}
_LETTER = regex.compile(r"\p{L}")


def tokenise(text: str) -> list[str]:
    """The words of a text in lower case, without punctuation or bare numbers.

    >>> tokenise("At 5 O’Clock, the naïve well-wisher")
    ['at', "o'clock", 'the', 'naïve', 'well', 'wisher']
    >>> tokenise("The ſhip and the ﬁeld")
    ['the', 'ship', 'and', 'the', 'field']
    """
    if not text.isascii():
        text = _VARIANTS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
        text = _INVISIBLE.sub("", text).replace("’", "'").replace("ꝛ", "r")
    return _WORD.findall(unicodedata.normalize("NFC", text.lower()))


def check_segmented(text: str, fewest_letters: int) -> None:
    """Raise ValueError if whole clauses would pass for words. A quotation in another language's text may."""
    if text.isascii():
        return
    for language, (script, too_long) in _UNSPACED.items():
        runs = script.findall(text)
        letters = sum(map(len, runs))
        if letters >= max(fewest_letters, too_long * len(runs)) and 4 * letters >= len(_LETTER.findall(text)):
            example = next(run for run in runs if len(run) >= too_long)[:30]
            raise ValueError(
                f'is unsegmented {language}, so "{example}" would be one word. Put spaces between its words first, '
                "with a segmenter such as jieba, MeCab or PyThaiNLP."
            )


def sentences(text: str) -> list[str]:
    """Split at full stops, question and exclamation marks of any script, and at blank lines."""
    return _SENTENCE_END.split(text)
