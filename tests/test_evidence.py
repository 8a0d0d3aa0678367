"""`concordance` and `collocates`, against plain searches of the files."""

import gzip
import math
import re

import pytest
from invented_corpus import RAILWAY, RANK, write_corpus

from lexgraph import LexgraphError, NotFoundError
from lexgraph.graph.catalogue import read_catalogue
from lexgraph.loaders import text_graph
from lexgraph.queries.snapshot import Snapshot
from lexgraph.topics.evidence import collocation, typical_use

NAME = "evidence"


@pytest.fixture(scope="module")
def texts(lexicon, tmp_path_factory):
    """Each year's text. The limits are small, so that words have several nodes and the load has several parts."""
    folder = tmp_path_factory.mktemp("evidence")
    written = write_corpus(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text_graph, "USES_IN_A_NODE", 40)
        patch.setattr(text_graph, "_WORDS_IN_A_PART", 4_000)
        lexicon.load_corpus(folder, name=NAME, periods="1850s,1900s", min_count=5, dimensions=12, top=0, control=False)
    yield written
    lexicon.drop(NAME)


def searched(texts, pattern):
    return [(year, found) for year, text in texts.items() for found in re.findall(pattern, text, re.IGNORECASE)]


def count_near(texts, word, other):
    """How many uses have the other word within five words in their sentence."""
    total = 0
    for text in texts:
        for sentence in re.split(r"(?<!mr)\.|\n\n", text.lower()):
            words = re.findall(r"[a-z]+", re.sub("['’]s", "", sentence))
            windows = [words[max(0, n - 5) : n] + words[n + 1 : n + 6] for n, each in enumerate(words) if each == word]
            total += sum(other in window for window in windows)
    return total


@pytest.mark.parametrize("word", ["station", "the", "Quill", "zyzzyva", "s", "very", "railway"])
def test_every_use_is_found_as_a_plain_search_finds_it(lexicon, texts, word):
    found = lexicon.concordance(word, dataset=NAME)
    assert list(zip(found["year"], found["word"], strict=True)) == searched(texts, rf"\b{word}\b")
    assert found.total == len(found)
    for use in found:
        assert use["left"] + use["word"] + use["right"] in " ".join(texts[use["year"]].split())
        assert "tale" in use["text"]


def test_an_apostrophe_a_hyphen_and_a_phrase(lexicon, texts):
    for typed, pattern in (
        ("Station’s", "station['’]s"),
        ("railway station", "railway[ -]station"),
        ("Railway-station", "railway-station"),
        ("station-railway", "station-railway"),
    ):
        found = lexicon.concordance(typed, dataset=NAME)
        assert list(zip(found["year"], found["word"], strict=True)) == searched(texts, pattern)


def test_awkward_texts_stay_text_and_periods_that_are_alike_have_typical_uses(lexicon, shell):
    text = "=SUM(A1) the sea at one o'clock's chime. The \x1b[2J sea-wall [red]at two o’clock. " * 30
    lexicon.load_corpus({1850: text, 1900: text}, name="alike", dimensions=2, control=False)
    try:
        command = ("concordance", "sea", "--dataset", "alike")
        assert lexicon.concordance("o'clock", dataset="alike").total == 120
        for printed in (shell(*command), shell(*command, "--typical")):
            assert "\x1b" not in printed
            assert "sea-wall [red]at" in printed
        assert not [cell for row in shell.csv(*command) for cell in row.values() if cell.startswith(("=", "-"))]
        assert {use["year"] for use in shell.json(*command, "--typical")} == {1850, 1900}
    finally:
        lexicon.drop("alike")


def test_pages_are_the_whole_in_parts(lexicon, texts):
    whole = lexicon.concordance("station", 1905, dataset=NAME)
    assert set(whole["year"]) == set(range(1900, 1908))
    last = math.ceil(whole.total / 25)
    pages = [lexicon.concordance("station", 1905, page=page, dataset=NAME) for page in range(1, last + 1)]
    assert [use for page in pages for use in page] == list(whole)
    assert {page.total for page in pages} == {whole.total}
    with pytest.raises(NotFoundError, match=f"no page {last + 1}. There are {last} pages"):
        lexicon.concordance("station", 1905, page=last + 1, dataset=NAME)


def test_a_table_has_one_aligned_page_and_csv_has_every_use(shell, texts, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    command, total = ("concordance", "station", "--dataset", NAME), len(searched(texts, r"\bstation\b"))
    printed = shell(*command)
    lines = [line for line in printed.splitlines() if line.startswith("185")]
    assert len(lines) == 25
    assert max(map(len, lines)) <= 80
    assert any(all(line[column:].lower().startswith("station") for line in lines) for column in range(80))
    assert f"{total} uses" in printed
    assert "[bold]nor[/bold]" in shell("concordance", "nor", "--dataset", NAME)
    assert len(shell.csv(*command)) == total
    assert shell.json(*command, "--page", 2) == shell.json(*command)[25:50]


@pytest.mark.parametrize(("word", "other"), [("station", "railway"), ("station", "quill"), ("very", "very")])
def test_near_is_within_five_words_in_a_sentence(lexicon, texts, word, other):
    assert len(lexicon.concordance(word, near=other, dataset=NAME)) == count_near(texts.values(), word, other) > 0


@pytest.mark.parametrize("read", [1_000, 60])
def test_collocates_are_counted_exactly_even_where_a_sample_finds_them(lexicon, texts, monkeypatch, read):
    monkeypatch.setattr(collocation, "_USES_READ", read)
    monkeypatch.setattr(collocation, "_FEWEST_READ", read)
    found = lexicon.collocates("station", k=20, dataset=NAME)
    for decade, topic in ((1850, RANK), (1900, RAILWAY)):
        period = {year: text for year, text in texts.items() if decade <= year < decade + 10}
        rows = [row for row in found if row["decade"] == decade]
        assert {row["word"] for row in rows} >= set(topic)
        assert [row["log_dice"] for row in rows] == sorted((row["log_dice"] for row in rows), reverse=True)
        for row in (row for row in rows if row["word"] in topic):
            assert row["count"] == count_near(period.values(), "station", row["word"])
            both = len(searched(period, rf"\b(?:station|{row['word']})\b"))
            assert row["log_dice"] == pytest.approx(14 + math.log2(2 * row["count"] / both))


def test_names_are_no_collocates_unless_asked_for(lexicon, shell, texts):
    assert "quill" not in lexicon.collocates("station", dataset=NAME)["word"]
    assert "railway" not in lexicon.collocates("railway", dataset=NAME)["word"]
    assert "quill" in lexicon.collocates("station", all=True, dataset=NAME)["word"]
    assert re.search(r"rank +1850 +1900", shell("collocates", "station", "--dataset", NAME))


def test_typical_uses_show_each_periods_own_meaning(lexicon, texts):
    catalogue = read_catalogue(lexicon._graph)
    snapshot, dataset = Snapshot(lexicon._graph, catalogue), catalogue.find(NAME)
    uses = [typical_use(snapshot, dataset, "station", *pair)._asdict() for pair in ((1850, 1900), (1900, 1850))]
    listed = list(lexicon.concordance("station", typical=True, dataset=NAME))
    assert {use["year"] // 10 for use in uses} == {use["year"] // 10 for use in listed} == {185, 190}
    for use in uses + listed:
        assert set(use["left"].lower().split()) & set(RANK if use["year"] < 1900 else RAILWAY)
        assert use["left"][0].isupper()
        assert use["right"].endswith("of Quill.")
    assert typical_use(snapshot, dataset._replace(texts=0), "station", 1850, 1900) is None


@pytest.mark.parametrize(
    ("word", "options", "cause"),
    [
        ("statoin", {}, 'does not occur in the texts of evidence. Did you mean "station"'),
        ("station", {"near": "aeroplane"}, '"aeroplane" does not occur'),
        ("1890", {}, "Numbers and punctuation are not indexed"),
        ("station*", {}, "takes no wildcards"),
        ("station", {"decade": 1700}, "has no decade 1700"),
        ("quill", {"typical": True}, "has no vector.*Leave out --typical"),
    ],
)
def test_a_search_that_cannot_be_answered_says_why(lexicon, texts, word, options, cause):
    with pytest.raises(LexgraphError, match=cause):
        lexicon.concordance(word, dataset=NAME, **options)


def test_vectors_without_texts_point_to_a_corpus(lexicon, shell, texts):
    for command in ("concordance", "collocates"):
        refusal = shell.fails(command, "awe", "--dataset", "starter-vectors")
        assert "has vectors, but no texts. Texts are stored with" in refusal


@pytest.mark.ordeal
def test_the_novels_counts_equal_a_plain_search(lexicon, reference):
    files = sorted((reference / "novels").glob("*.txt.gz"))
    as_typed = str.maketrans("_’\N{HYPHEN}\N{NON-BREAKING HYPHEN}", " '--")
    written = [gzip.decompress(file.read_bytes()).decode().translate(as_typed) for file in files]
    lexicon.load_corpus(reference / "novels", name="searched", top=0, control=False)
    try:
        for word in ("station", "train", "car", "nice", "want", "darcy", "o'clock", "to-day"):
            expected = sum(len(re.findall(rf"\b{word}\b", text, re.IGNORECASE)) for text in written)
            assert len(lexicon.concordance(word, dataset="searched")) == expected
    finally:
        lexicon.drop("searched")
