"""The figures of similarity, change and neighbours."""

from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from samples import AWKWARD_WORDS, drifting_decades, write_histwords
from shell import Process

from lexgraph import LexgraphError

STARTER = ("--dataset", "starter-vectors")
COMMANDS = [("similarity", "awe", "dread"), ("change", "awe", "--series"), ("neighbours", "awe")]


@pytest.fixture(scope="module")
def gappy(lexicon, tmp_path_factory):
    """Awkward words, of which "$x$" has no vector in 1900."""
    decades = drifting_decades([*AWKWARD_WORDS, *(f"w{n}" for n in range(20))], (1890, 1900, 1910, 1920))
    words, vectors = decades[1900]
    vectors[words.index("$x$")] = 0
    folder = write_histwords(tmp_path_factory.mktemp("plots"), decades)
    return lexicon.load_histwords(folder, name="plots-vectors")[0]["name"]


def words_in(svg):
    return {text.text for text in ElementTree.parse(svg).iterfind(".//{*}text")}


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_plot_draws_the_answer_and_still_prints_it(shell, tmp_path, command):
    assert shell.json(*command, *STARTER, "--plot", tmp_path / "figure.svg")
    words = words_in(tmp_path / "figure.svg")
    assert any("awe" in text for text in words)
    assert any("ELTeC-eng" in text for text in words)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_without_plot_no_heavy_library_is_imported(home, command):
    result = Process(home, PYTHONPROFILEIMPORTTIME="1").run(*command, *STARTER)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert result.returncode == 0
    assert "lexgraph.queries.usages" in imported
    assert not {name for name in imported if name.startswith(("numpy.", "matplotlib.", "scipy."))}


@pytest.mark.parametrize(
    ("command", "file", "cause"),
    [
        (("change", "awe", *STARTER), "figure.png", "--series"),
        (("similarity", "awe", "game", "--dataset", "starter-senses"), "figure.png", "one number"),
        (("neighbours", "awe", *STARTER), "figure.csv", ".svg, .png or .pdf"),
    ],
)
def test_what_cannot_be_drawn_is_refused(shell, tmp_path, command, file, cause):
    assert cause in shell.fails(*command, "--plot", tmp_path / file)
    assert not list(tmp_path.iterdir())


def test_a_missing_decade_breaks_the_line_of_cosines(lexicon, gappy):
    answer = lexicon.similarity("$x$", "<b>", dataset=gappy)
    (line,) = answer.plot().figure().axes[0].lines
    assert list(line.get_xdata()) == [1890, 1900, 1910, 1920]
    np.testing.assert_array_equal(line.get_ydata(), np.insert(answer["cosine"], 1, np.nan))


def test_the_series_shows_both_distances_of_each_word(lexicon, gappy, tmp_path):
    answer = lexicon.change("nan", "$x$", k=5, series=True, dataset=gappy)
    panels = answer.plot(tmp_path / "change.svg").figure().axes
    for axes, column in zip(panels, ("distance", "cumulative_distance"), strict=True):
        drawn = np.concatenate([line.get_ydata() for line in axes.lines if line.get_linestyle() == "-"])
        assert list(drawn[~np.isnan(drawn)]) == answer[column]
    assert words_in(tmp_path / "change.svg") >= {"nan", "$x$"}


def test_too_many_lines_are_refused_and_a_notebook_shows_the_table(lexicon, gappy):
    words = [*AWKWARD_WORDS, *(f"w{n}" for n in range(14))]
    answer = lexicon.change(words, start=1910, k=5, series=True, dataset=gappy)
    with pytest.raises(LexgraphError, match="24 words"):
        answer.plot()
    assert "<img" not in answer._repr_html_()


@pytest.mark.parametrize(("decade", "path"), [(None, [1890, 1910, 1920]), (1910, [1910])])
def test_the_map_has_the_word_in_each_decade_and_its_neighbours(lexicon, gappy, tmp_path, decade, path):
    near = lexicon.neighbours("$x$", decade, k=30, dataset=gappy)
    assert [row["decade"] for row in near.trajectory() if row["role"] == "word"] == path
    near.plot(tmp_path / "map.svg")
    assert words_in(tmp_path / "map.svg") >= {*near["word"], f"$x$ {path[0]}", f"$x$ {path[-1]}"}


def test_a_long_citation_lengthens_the_map_and_stays_below_it(lexicon):
    picture = lexicon.neighbours("station", dataset="starter-vectors").plot()
    short, long = (replace(picture, source=source).figure() for source in ("Mine.", "Many authors. " * 80))
    assert long.axes[0].bbox.size == pytest.approx(short.axes[0].bbox.size)
    (footer,) = (text for text in long.texts if text.get_text().startswith("Data:"))
    assert footer.get_text().count("\n") > 5
    assert footer.get_window_extent().y1 < long.axes[0].bbox.y0


def test_years_of_both_eras_are_told_apart(lexicon, tmp_path):
    words = [f"w{n}" for n in range(20)]
    for decade, (listed, vectors) in drifting_decades(words, ("150 BC", "50 BC", "AD 50")).items():
        rows = (" ".join([word, *map(str, vector)]) for word, vector in zip(listed, vectors, strict=True))
        (tmp_path / f"{decade}.txt").write_text("\n".join(["20 16", *rows]))
    lexicon.load_vectors(tmp_path, name="plots-ancient", top=0)
    near = lexicon.neighbours("w0", k=3, dataset="plots-ancient")
    assert near.display_table().columns == ("rank", "150 BC", "50 BC", "AD 50")
    near.plot(tmp_path / "map.svg")
    assert words_in(tmp_path / "map.svg") >= {"w0 150 BC", "w0 AD 50"}
    axes = lexicon.change("w0", "w1", series=True, dataset="plots-ancient").plot().figure().axes[0]
    assert [label.get_text() for label in axes.get_xticklabels()] == ["50 BC", "AD 50"]
    assert axes.get_ygridlines()[0].get_visible()
