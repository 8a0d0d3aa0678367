"""Reading norms, users' lists and WordNet."""

import csv
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from planted_categories import BIRDS, ENGLISH, FRENCH, write_norms, write_wordnet
from samples import AWKWARD_WORDS, write_table

from lexgraph.analysis.categories import hierarchy
from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders.categories import read_category, read_norms
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.wordnet import open_wordnet
from lexgraph.topics.studies.category_plans import english_emotions

RATED = {"robin": {"rating": 1.5}, "blue jay": {"rating": -2.25}}


def members(folder, text):
    file = folder / "list.csv"
    file.write_bytes(text.encode())
    return read_category(as_input(file), "list").category.members


@pytest.mark.parametrize(
    "text",
    [
        "word,rating\nrobin,1.5\nblue jay,-2.25\n",
        "\ufeffMy birds\r\n\r\nRating;Word\r\n1,5;robin\r\n;\r\n−2,25;blue jay\r\n",
        ",word,typicality,gloss\n0,robin,1.5,red\n1,blue jay,-2.25,blue\n",
        "# from a survey\nrobin\t1.5\nblue jay\t-2.25",
        "robin;1,5\nblue jay;-2,25",
        "robin 1.5\nblue jay -2.25",
        "robin 1,5\nblue jay -2,25",
        "Birds of the garden\nrobin,1.5\nblue jay,-2.25",
        "bird,rating\nrobin,1.5\nblue jay,-2.25",
    ],
)
def test_a_rated_list_as_people_save_it(tmp_path, text):
    assert members(tmp_path, text) == RATED


@pytest.mark.parametrize("top", ["", "Word\n", "Parts of language\n\nword\n"])
def test_a_bare_list_keeps_every_word(tmp_path, top):
    words = ["phrase", "word", "name", "catch 22", "nan"]
    assert members(tmp_path, top + "\n".join(words)) == {word: {} for word in words}


@given(
    st.permutations(["time", "word", "name", "term", "item", "member", "day"]),
    st.sampled_from(",;\t"),
    st.sampled_from(["4", "4.5", "NA"]),
)
def test_an_entry_is_never_taken_for_a_header(tmp_path_factory, words, separator, rating):
    text = "".join(f"{word}{separator}{rating}\n" for word in words)
    assert list(members(tmp_path_factory.getbasetemp(), text)) == words


def test_a_cell_that_starts_with_a_hash_is_not_always_a_comment(tmp_path):
    assert members(tmp_path, "rating,word\n#N/A,emu\n# a note\n1,robin") == {"emu": {}, "robin": {"rating": 1}}


def test_a_phrase_that_is_taken_for_a_title_is_named(tmp_path, capsys):
    assert list(members(tmp_path, "blue jay\nrobin,1")) == ["robin"]
    assert 'row 1: "blue jay" is taken for a title' in capsys.readouterr().err


def test_unknown_values_stay_unknown_and_names_do_not_clash(tmp_path):
    found = members(tmp_path, "word,Age (years),rate\nnull,NA,2\ntrue,3,\n")
    assert found == {"null": {"own_rate": 2}, "true": {"age_years": 3}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no words"),
        ("word,rating\n", "holds no words"),
        ("word,size\nrobin,1\nemu,big", 'row 3: "size" is "big"'),
        ("word,rating\nrobin,1e999", "row 2"),
        ("word,rating\nrobin,1\nrobin,2", 'row 3: lists "robin" again'),
        ("word,rating\n,1", "row 2: the word is empty"),
        ("word;count\nrobin;1,234", "may be 1234 or 1.234"),
        ("word;rating;count\nrobin;1,5;1.234", "may be 1234 or 1.234"),
        ("word,size\nrobin,1\nemu,2\nTotal,3", "row 4: is a row of totals"),
        ("emu,2\nword,rating\nrobin,1", "row 1: .* above the header"),
        ("time\t5\nword\tbig\nday\t3", "row 1: .* above the header"),
        ("rating,word\n#DIV/0!,emu\n1,robin", 'row 2: "rating" is "#DIV/0!"'),
        ("word,size,Size\nrobin,1,2", "two columns"),
        ("robin, sparrow, emu", "row 1: .* one word on each"),
        ("word,rating\nro\x07bin,1", "control character"),
    ],
)
def test_a_bad_list_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        members(tmp_path, text)


@given(
    st.dictionaries(st.sampled_from(AWKWARD_WORDS), st.floats(allow_nan=False, allow_infinity=False), min_size=1),
    st.sampled_from(",;\t"),
)
def test_a_table_reads_back_as_written(tmp_path_factory, ratings, separator):
    file = tmp_path_factory.getbasetemp() / "written-list.csv"
    write_table(file, ratings.items(), ("word", "rating"), delimiter=separator)
    assert read_category(as_input(file), "list").category.values("rating") == ratings


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Birds"], ["Word", "Rating"], ["robin", 1.5], ["blue jay", -2.25]):
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    assert read_category(as_input(tmp_path / "list.xlsx"), "list").category.members == RATED


def by_name(folder):
    return {category.name: category for category in read_norms(folder).categories}


def test_the_norms_are_joined_by_word(tmp_path):
    write_norms(tmp_path / "data")
    norms = by_name(tmp_path)
    english = english_emotions(norms["English emotions"])
    assert list(english.members) == ENGLISH.words
    assert english.values("valence") == dict(zip(ENGLISH.words[1:], ENGLISH.valence[1:], strict=True))
    assert norms["birds"].members["bird0"] == {"rating": BIRDS.rating[0]}
    assert norms["French emotions"].members["émoi3"] == {"rating": FRENCH.rating[3], "valence": FRENCH.valence[3]}
    assert norms["age of acquisition"].members["awe"] == {"acquisition": ENGLISH.acquisition[0]}


def test_whichever_norms_are_there_are_taken(tmp_path):
    (tmp_path / "1975_birds.txt").write_text("Robin 1.5\r\n")
    norms = read_norms(tmp_path)
    assert [category.members for category in norms.categories] == [{"robin": {"rating": -1.5}}]
    assert len(norms.absent) == 6


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("1987_ratings", "love 3.9\nhate", "1987_ratings, row 2"),
        ("1975_birds", "robin 1\nrobin 2", "row 2: .*second"),
        ("1975_birds", "robin, 1\nemu, 2", 'row 1: "robin," is more than a word'),
        ("1975_birds", "- robin 1", "row 1: .* more than a word"),
        ("AoA_all.csv", "WORD,LWV\nawe,6\njoy,4\nawe,8\nTotal,18", "row 5: is a row of totals"),
        ("1975_birds", "", "no word"),
        ("shaver_valence", "fear\njoy\nEvaluation\n1\nIntensity\n1\n2", "row 3: has 1 values"),
        ("shaver_valence", "fear\njoy", "no line"),
        ("french/valence", "1\n2", "has 2 values, but french_edit has 61"),
        ("french/french_edit", None, "no french_edit beside it"),
        ("AoA_all.csv", "WORD,LWV\nawe,six", "row 2"),
    ],
)
def test_damaged_norms_are_refused(tmp_path, name, text, message):
    file = write_norms(tmp_path) / name
    file.unlink() if text is None else file.write_text(text)
    with pytest.raises(InputError, match=message):
        read_norms(tmp_path)


@pytest.mark.slow
def test_the_real_norms_and_wordnet_leave_the_paper_s_109_words(reference):
    norms = by_name(reference / "norms")
    listed = english_emotions(norms["English emotions"]).members
    assert [len(listed), len(norms["French emotions"].members), len(norms["birds"].members)] == [136, 237, 54]
    if not (folder := Path("/usr/share/wordnet")).is_dir():
        pytest.skip("needs Debian's wordnet-base")
    nouns = open_wordnet(str(folder))
    rungs = hierarchy(listed, nouns.senses("feeling")[0], nouns.senses, nouns.hypernyms)
    assert (rungs["joy"].depth, rungs["thrill"].depth) == (2, 4)
    with (reference / "expected" / "emotion-neighbours-full-data.csv").open(encoding="utf-8") as text:
        studied = {row["word"] for row in csv.DictReader(text) if row["language"] == "English"}
    assert len(studied & rungs.keys() & norms["age of acquisition"].members.keys()) == 109


def test_a_damaged_wordnet_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="no WordNet folder"):
        open_wordnet(str(tmp_path))
    folder = write_wordnet(tmp_path / "dict")
    (folder / "data.noun").write_text("00000010 03 n\n")
    with pytest.raises(InputError, match=r"data\.noun, row 1"):
        open_wordnet(str(tmp_path)).hypernyms("00000010")


def test_wordnet_is_read_only_from_a_folder_that_is_named():
    assert open_wordnet(None) is None
    with pytest.raises(LexgraphError, match=r"is no folder\. Unpack WordNet"):
        open_wordnet("omw-en:1.4")
