import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import AWKWARD_WORDS, write_table

from lexgraph.errors import InputError
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.ratings import read_judgements, read_selection


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "list.txt").write_text(text, encoding="utf-8")
        return tmp_path / "list.txt"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "word\tterm\t1.5\nnan\tby far\t9\n",
        "# Ratings, rounded\n# Word 1\tWord 2\tHuman (mean)\nword\tterm\t1.5\n\n# more\nnan\tby far\t9\n",
        "Word 1,Word 2,Human (mean)\r\nword,term,1.5\r\nnan,by far,9\r\n",
        "Our ratings\nword;term;1,5\nnan;by far;9\n",
        "word1\tword2\tPOS\tSimLex999\tSD\nword\tterm\tN\t1.5\t0.3\nnan\tby far\tA\t9\t1\n",
        "Word A,Word B,Mean\nword,term,1.5\nnan,by far,9\n",
    ],
)
def test_ratings_read_the_same_however_they_are_saved(saved, text):
    assert read_judgements(as_input(saved(text))) == [("word", "term", 1.5), ("nan", "by far", 9)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no line of two words and a score"),
        ("a\t1\nb\t2\n", "no line of two words and a score"),
        ("a\tb\t1\nc\td\n", "row 2.*not two words and a score"),
        ("a\tb\nc\td\t1\n", "row 1.*not two words and a score"),
        ("a\tb\t1\nc\td\tnan\n", 'row 2: the score is "nan"'),
        ("word\tterm\tNA\nc\td\t1\n", 'row 1: the score is "NA"'),
        ("a,b,1\nword1,word2,score\nc,d,2\n", "row 1: .* above the header"),
        ("word1,word2,score\na,b,1\n,d,2\n", "row 3: the word is empty"),
    ],
)
def test_bad_ratings_are_refused_by_row(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_judgements(as_input(saved(text)))


@pytest.mark.parametrize(
    "text",
    [
        "game\nword\nby far\n",
        "Our common words\n\nWord\ngame\nword\n# an aside, ignored\nby far\ngame\n",
        "game\t12\nword\t7\nby far\t3\n",
        "game;1,5\nword;7\nby far;3\n",
        "rank,word,pos\n1,game,n\n2,word,n\n3,game,v\n4,by far,av\n",
        "sep=;\nword;n\ngame;1\nword;2\nby far;3\n",
        "rank,word\n#1,game\n#2,word\n#3,by far\n",
        ",game\n,word\n,by far\n",
        ",word\n0,game\n1,word\n2,by far\n",
    ],
)
def test_a_word_list_reads_the_same_however_it_is_saved(saved, text):
    assert read_selection(as_input(saved(text))) == ["game", "word", "by far"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "lists no words"), ("word\n", "lists no words"), ("game,face\n", "row 1: has several columns")],
)
def test_a_bad_word_list_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_selection(as_input(saved(text)))


_WORDS = st.sampled_from([word for word in AWKWARD_WORDS if ";" not in word])


@given(st.lists(st.tuples(_WORDS, _WORDS, st.floats(0, 10)), min_size=1), st.sampled_from(",\t;"))
def test_any_pairs_survive_saving(tmp_path_factory, pairs, separator):
    file = write_table(tmp_path_factory.mktemp("pairs") / "p.csv", pairs[1:], pairs[0], delimiter=separator)
    assert read_judgements(as_input(file)) == pairs


def test_the_real_lists_are_read_whole(reference):
    assert len(read_judgements(as_input(reference / "judgements" / "simlex999.txt"))) == 999
    assert len(read_judgements(as_input(reference / "judgements" / "wordsim353.tsv"))) == 353
    assert len(read_selection(as_input(reference / "hte-sample" / "_word_list.xlsx"))) == 400
