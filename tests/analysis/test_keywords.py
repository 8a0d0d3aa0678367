from hypothesis import given
from hypothesis import strategies as st

from lexgraph.analysis.keywords import context_end, context_start, phrase_end, spans_of
from lexgraph.model.running_text import PARAGRAPH, inner_words, tokenise

PIECES = [
    "sea",
    "SEA",
    "ſea",
    "se\xada",
    "ＳＥＡ",
    "séa",
    "se\u0301a",
    "s",
    "o's’",
    "'",
    "’",
    "“",
    "_",
    "-",
    "7",
    " ",
    " ",
    ". ",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_passage_has_as_many_uses_of_each_word_as_the_index(text):
    indexed = [each for word in tokenise(text) for each in (word, *inner_words(word))]
    for word in {"sea", *indexed}:
        spans = list(spans_of(word, text))
        assert len(spans) == indexed.count(word)
        assert spans == sorted(set(spans))


def test_a_context_is_whole_sentences_of_one_paragraph():
    text = f'Chapter I {PARAGRAPH} It rained. "Is Mr. Hay at sea?" He was. So we sat. {PARAGRAPH} Next day'
    ((start, end),) = spans_of("sea", text)

    def context(margin):
        return text[context_start(text, start, margin) : context_end(text, end, margin)]

    assert context(0) == '"Is Mr. Hay at sea?"'
    assert context(5) == '"Is Mr. Hay at sea?" He was.'
    assert context(500) == 'It rained. "Is Mr. Hay at sea?" He was. So we sat.'


def test_a_phrase_runs_to_its_last_word():
    text = "the sea's far edge"
    assert text[4 : phrase_end(text, 7, 1)] == "sea's far"
