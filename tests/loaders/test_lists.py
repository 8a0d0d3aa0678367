"""What all lists share: data from Python, encodings, Markdown and spaces."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders.categories import read_category
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.ratings import read_graded, read_judgements, read_selection

RATINGS = {"oak": 1.5, "word": 2, "red pine": 3}
FRAME = pd.DataFrame({"word": list(RATINGS), "rating": list(RATINGS.values())})


def saved(folder, text, encoding="utf-8"):
    (folder / "list.txt").write_bytes(text.encode(encoding))
    return as_input(folder / "list.txt", encoding)


def ratings(source):
    return read_category(source, "list").category.values("rating")


@pytest.mark.parametrize(
    "data",
    [
        RATINGS,
        list(RATINGS.items()),
        [("word", "rating"), *RATINGS.items()],
        FRAME,
        FRAME.set_index("word"),
        FRAME.set_index("word")["rating"],
        FRAME.rename(columns={"word": "tree"}),
        FRAME.to_dict("records"),
        pd.Series(RATINGS),
        pd.DataFrame({"rating": RATINGS}),
    ],
)
def test_data_from_python(data):
    assert ratings(as_input(data)) == read_graded(as_input(data)) == RATINGS
    assert read_selection(as_input(data)) == list(RATINGS)


@pytest.mark.parametrize("wrap", [list, pd.Series, lambda words: pd.DataFrame({"word": words})])
def test_words_from_python_are_taken_as_they_are(wrap):
    words = ["word", "#tag", "route 66", "a, b"]
    assert list(read_category(as_input(wrap(words)), "list").category.members) == words
    assert read_selection(as_input(wrap(words))) == words


def test_a_row_of_totals_is_no_word_to_select(tmp_path):
    with pytest.raises(InputError, match="row 4: is a row of totals"):
        read_selection(saved(tmp_path, "word,n\noak,1\nelm,2\nTotal,3"))


def test_a_frame_s_gaps_are_empty_and_its_years_whole():
    assert as_input(pd.DataFrame({"year": [1890, None]})).rows == [["year"], ["1890"], [""]]


@pytest.mark.parametrize("arguments", [(3,), (None,), (b"oak",), ([object()],), ("a.txt", "klingon"), ("a.txt", "hex")])
def test_a_wrong_type_or_encoding(arguments):
    with pytest.raises(LexgraphError):
        as_input(*arguments)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "mac-roman"])
def test_an_encoding_is_read_if_named_and_else_the_line_is(tmp_path, encoding):
    source = saved(tmp_path, "oak\r\n" * 3000 + "chêne\r\n", encoding)
    assert read_selection(source) == ["oak", "chêne"]
    with pytest.raises(InputError, match=f"row {1 if encoding == 'utf-16' else 3001}: is not UTF-8.*--encoding"):
        read_selection(as_input(source.path))


@pytest.mark.parametrize(
    "text",
    [
        "oak 1.5\nword 2\nred pine 3",
        "word rating\noak 1.5\nword 2\nred pine 3",
        "Some trees:\n\n```csv\nword,rating\noak,1.5\nword,2\nred pine,3\n```\nThat is all.",
        "# Trees\n- **oak**: 1.5\n- word - 2\n  * red pine (3)",
        "Trees\n=====\n| Tree | Rating |\n|:--|--:|\n| `oak` | 1.5 |\n| word | 2 |\n| red pine | 3 |",
    ],
)
def test_a_list_as_people_type_it(tmp_path, text):
    source = saved(tmp_path, text)
    assert ratings(source) == read_graded(source) == RATINGS
    assert read_selection(source) == list(RATINGS)


@pytest.mark.parametrize(
    "title", ["Kinds of tree", "Trees\n", "some trees\n", "trees\n-----", "List", "Our trees\nSeen in May\n"]
)
def test_a_title_above_a_plain_list_is_left_out_and_named(tmp_path, capsys, title):
    source = saved(tmp_path, f"{title}\noak\nelm\nash")
    assert list(read_category(source, "list").category.members) == read_selection(source) == ["oak", "elm", "ash"]
    assert f'row 1: "{title.splitlines()[0]}"' in capsys.readouterr().err


@pytest.mark.parametrize("first", ["red pine", "Trees", "yew\n"])
def test_a_first_line_that_may_be_a_title_or_a_word_is_kept_and_named(tmp_path, capsys, first):
    assert read_selection(saved(tmp_path, f"{first}\noak\nelm")) == [first.strip(), "oak", "elm"]
    assert "is taken for a word. If it is a title" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["Red Oak\nAsh\nRed Elm", "oak\n\nash\n\nelm", "- Red Oak\n- ash\n- elm"])
def test_a_first_entry_like_the_others_is_no_title(tmp_path, capsys, text):
    assert read_selection(saved(tmp_path, text)) == [line.lstrip("- ") for line in text.split("\n") if line]
    assert not capsys.readouterr().err


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.dictionaries(
        st.sampled_from(["oak", "red pine", "nan", "*dóru", "-ing", "o'er"]), st.integers(-9, 99), min_size=1
    ),
    st.sampled_from(["", "- ", "* ", "•\t", "1. ", "12) ", "- [x] "]),
    st.sampled_from([" ", "   ", "\t", ",", "; ", ": ", " - "]),
    st.sampled_from(["", "```", "~~~"]),
)
def test_marks_never_become_part_of_a_word(tmp_path_factory, rated, bullet, separator, fence):
    lines = [fence, *(f"{bullet}{word}{separator}{rating}" for word, rating in rated.items()), fence]
    assert ratings(saved(tmp_path_factory.getbasetemp(), "\n".join(lines))) == rated


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("- oak\n- elm\nash", "row 3: .* outside the list"),
        ("oak\nelm\n- ash", "row 3: .* more than a word"),
        ("- oak - a tree", "row 1: .* more than a word"),
        ("oak\nelm (a tree)", "row 2: .* more than a word"),
        ("rating\n1.5\n2", "row 2: starts with the number"),
        ("oak 4/5", "row 1: .* more than a word"),
        ("4 oak\n2 elm", "row 1: .* more than a word"),
        ('[\n"oak",\n"elm"\n]', "row 1: .* more than a word"),
        ("oak 1 2\nelm 3 4", "row 1: .* neither a word"),
        ("oak,1\n,2", "row 2: the word is empty"),
        ("word,rating\n#NAME?,1", "row 2: .* error"),
        ("```\noak\n```\n```\nelm\n```", "row 4: .* second fenced block"),
    ],
)
def test_what_is_not_understood_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        ratings(saved(tmp_path, text))


@pytest.mark.parametrize("text", ["oak elm 2\nash yew 3", "|A|B|Mean|\n|-|-|-|\n|oak|elm|2|\n|ash|yew|3|"])
def test_pairs_as_people_type_them(tmp_path, text):
    assert read_judgements(saved(tmp_path, text)) == [("oak", "elm", 2), ("ash", "yew", 3)]


@pytest.mark.parametrize(
    ("header", "column", "score"),
    [
        ("word,pos,n,score\n", None, 0.5),
        ("word,pos,n,average\n", None, 0.5),
        ("word,pos,n,score\n", "N", 7),
        ("", "4", 0.5),
    ],
)
def test_the_column_of_scores_is_found_or_chosen(tmp_path, header, column, score):
    assert read_graded(saved(tmp_path, f"{header}oak,NN,7,0.5"), column) == {"oak": score}


@pytest.mark.parametrize(("header", "column"), [("word,a,b", None), ("word,score,mean", None), ("word,a,b", "c")])
def test_the_column_of_scores_is_never_guessed(tmp_path, header, column):
    with pytest.raises(InputError, match="Choose one with --column"):
        read_graded(saved(tmp_path, f"{header}\noak,7,0.5"), column)
