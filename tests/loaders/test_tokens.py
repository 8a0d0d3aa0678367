import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders import tokens
from lexgraph.loaders.tokens import LONGEST_SENTENCE, tokenise_corpus
from lexgraph.model.corpus import END, Document, Text
from lexgraph.model.running_text import tokenise


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Tokenise some texts, each a string or a list of blocks. The corpus lasts until the next call."""
    folder = tmp_path_factory.mktemp("spool")

    def corpus_of(*texts, by_line=False):
        blocks = [[text] if isinstance(text, str) else text for text in texts]
        documents = [Document(f"text {row}", 1890, each, "c.csv", row) for row, each in enumerate(blocks, 1)]
        return tokenise_corpus(documents, folder, by_line)

    return corpus_of


def sentences(corpus, text=0):
    joined = " ".join("|" if number == END else corpus.words[number] for number in corpus.numbers(text))
    assert joined.endswith("|")
    return [sentence.strip() for sentence in joined.split("|")[:-1]]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("O’Clock, 'tis _so_", ["o'clock", "tis", "so"]),
        ("nai\u0308ve NAÏVE", ["naïve", "naïve"]),
        ("the 19th plane_nn of 1890", ["the", "19th", "plane_nn", "of"]),
        ("_a_la_mode_, _very_good, so_nice_", ["a", "la", "mode", "very", "good", "so", "nice"]),
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("broad\xadcast", ["broadcast"]),
        ("Bleſſed ﬂoor, oﬃce, ＳＥＡ, woꝛd", ["blessed", "floor", "office", "sea", "word"]),
        ("น้ำ tʰa brand™", ["น้ำ", "tʰa", "brand"]),
        ("mill--race\xa0pond\ud83d", ["mill", "race", "pond"]),
    ],
)
def test_words_are_the_same_when_loaded_and_when_searched(read, text, words):
    assert tokenise(text) == words
    assert sentences(read(text)) == [" ".join(words)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Awe and dread. Nan!? ... Null", ["awe and dread", "nan", "null"]),
        ("Awe and\r\ndread\r\n \r\nnan", ["awe and dread", "nan"]),
        ("awe and\rdread\r\rnan", ["awe and dread", "nan"]),
        ("Mr. J. Hay paid 3.5 pence. So did I. Then", ["mr j hay paid pence", "so did i", "then"]),
        ("我们 看 船。我们 去", ["我们 看 船", "我们 去"]),
        ("on " * (LONGEST_SENTENCE + 1), [("on " * LONGEST_SENTENCE).strip(), "on"]),
    ],
)
def test_sentences(read, text, expected):
    assert sentences(read(text)) == expected


def test_lines_as_sentences(read):
    assert sentences(read("awe and. dread\r\nnan\n", by_line=True)) == ["awe and dread", "nan"]


def test_a_capital_counts_only_where_nothing_else_explains_it(read):
    corpus = read('Rose met Mr. Rose and Rose. Rose said, "Rose, a rose!"')
    rose = corpus.words.index("rose")
    assert (corpus.counts[rose], corpus.capitalised[rose], corpus.uncapitalised[rose]) == (6, 2, 1)


def test_texts_with_no_words_are_left_out(read):
    corpus = read("", "awe", [], "1890 ...", " \n", "awe and dread")
    assert corpus.texts == [Text("text 2", 1890, 1), Text("text 6", 1890, 3)]
    assert [sentences(corpus, 0), sentences(corpus, 1)] == [["awe"], ["awe and dread"]]
    assert read().texts == read("...").texts == []


PIECES = ["awe ", "Naïve\n", "o'clock. ", "\r\n", "x ", "Mr. ", "--", "_", "7", '!" ', "\t"]


@given(st.lists(st.text("".join(PIECES), max_size=6).map(lambda text: text + " ") | st.sampled_from(PIECES[:6])))
def test_blocks_batches_and_passages_lose_and_split_nothing(read, pieces):
    text = "".join(pieces) + "end"
    with pytest.MonkeyPatch.context() as patch:
        for name, value in {"_BLOCK": 17, "_BATCH": 20, "_MOST_CHUNKS": 3, "PASSAGE": 2}.items():
            patch.setattr(tokens, name, value)
        corpus = read("first", [text[start : start + 5] for start in range(0, len(text), 5)])
    assert " ".join(sentences(corpus, 1)).split() == tokenise(text)
    assert corpus.texts[1].size == corpus.counts.sum() - 1 == len(tokenise(text))
    numbers, start = corpus.numbers(1), 0
    written, sizes = corpus.passages(1)
    assert " ".join(written).split() == text.split()
    for passage, size in zip(written, sizes, strict=True):
        assert [corpus.words[number] for number in numbers[start : start + size] if number != END] == tokenise(passage)
        start += size


def test_a_long_text_is_cut_only_between_sentences(read, monkeypatch):
    text = 'Mr. Hay came by the late train. "Did he?" she said.\n\nChapter two\n\n' * 30
    whole = sentences(read(text))
    monkeypatch.setattr(tokens, "_BLOCK", 50)
    assert sentences(read(text)) == whole


def test_an_overlong_word_is_left_out_and_counted(read, capsys):
    assert sentences(read(f"awe {'x' * 501} dread {'x' * 501}.")) == ["awe dread"]
    assert "Left out 2 words of over 500 characters" in capsys.readouterr().err


def test_too_many_different_words_are_refused(read, monkeypatch):
    monkeypatch.setattr(tokens, "MOST_FORMS", 2)
    with pytest.raises(LexgraphError, match="more than 2 different words"):
        read("awe and dread")


@pytest.mark.parametrize(
    "sentence",
    ["我们今天去河边看船，天气很好。", "わたしは川で船を見ました。", "วันนี้เราไปดูเรือที่แม่น้ำ อากาศดีมากเลยทีเดียว\n"],
)
def test_unsegmented_text_is_refused(read, sentence):
    with pytest.raises(InputError, match="row 2: is unsegmented"):
        read("awe " * 2000, "A preface. " * 600 + sentence * 1000)
    with pytest.raises(InputError, match="row 1: is unsegmented"):
        read(sentence, sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "我们 今天 去 河边 看 船",
        "わたし は 川 で 船 を 見 まし た",
        "วันนี้ เรา ไป ดู เรือ ที่ แม่น้ำ",
        "the sign by the river said 我们今天去河边 in red paint",
    ],
)
def test_segmented_text_and_quotations_load(read, sentence):
    assert sentences(read(f"{sentence}。" * 40)) == [sentence] * 40


def test_a_few_slashes_are_no_tags(read):
    assert read("he/she and/or they may bring his/her own tea or water to the mill").texts[0].size == 16


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\0w\0e\0", "holds NUL bytes"),
        ("The/DT old/JJ mill/NN turns/VBZ ./.", 'is tagged text, as in "The/DT"'),
        ("1\tOld\told\tADJ\n2\tmills\tmill\tNOUN\n3\tturn\tturn\tVERB\n", "is tagged text"),
        ("a" * 3_000_000, "has over 1,048,576 characters with no space between words"),
    ],
    ids=["NUL", "tagged", "CoNLL", "no space"],
)
def test_text_whose_words_cannot_be_told_is_refused(read, text, cause):
    with pytest.raises(InputError, match=f"c.csv, row 2: {cause}"):
        read("awe", text)
