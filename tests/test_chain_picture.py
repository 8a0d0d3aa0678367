import random

import numpy as np
import pytest
from invented_senses import invented_thesaurus
from lxml import etree
from samples import AWKWARD_WORDS

from lexgraph.analysis.chains import paper_chain
from lexgraph.analysis.history import history
from lexgraph.analysis.paths import historical_chain
from lexgraph.topics.senses.figure import chain_picture
from lexgraph.topics.senses.tree import tree_picture

STARTER = "starter-senses"


def picture_of(count, panels="map", names=None):
    (senses,) = invented_thesaurus(1, count).values()
    chance = random.Random(0)
    names = names or ["Heading " * chance.randint(1, 3) + "› with a longer subheading" for _ in senses]
    named = [sense._replace(name=name) for sense, name in zip(senses, names, strict=True)]
    return chain_picture("Title", "invented", historical_chain(history(named)), panels)


@pytest.mark.parametrize(("count", "named"), [(1, 1), (2, 2), (20, 20), (225, 225), (1000, 120)])
def test_labels_lie_on_the_page_and_apart(count, named):
    figure = picture_of(count).figure()
    left, bottom, right, top = np.array([text.get_window_extent().extents for text in figure.axes[0].texts]).T
    assert len(left) == named
    assert min(left.min(), bottom.min()) >= 0
    assert right.max() <= figure.bbox.width
    across, up = left[:, None] < right, bottom[:, None] < top
    assert (across & across.T & up & up.T).sum() == named


@pytest.mark.parametrize("count", [1, 20, 225, 1000])
def test_the_trees_labels_lie_on_the_page_and_apart(count):
    (senses,) = invented_thesaurus(1, count).values()
    named = [sense._replace(name="A heading of some length › " * (1 + sense.row % 5)) for sense in senses]
    figure = tree_picture("Title", "A long citation. " * 20, paper_chain(named)).figure()
    figure.draw_without_rendering()
    texts = [text for text in [*figure.axes[0].texts, *figure.texts] if not text.get_text()[:1].isdigit()]
    left, bottom, right, top = np.array([text.get_window_extent().extents for text in texts]).T
    assert len(left) >= 2 * min(count, 40)
    assert min(left.min(), bottom.min()) >= 0
    assert right.max() <= figure.bbox.width
    across, up = left[:, None] < right, bottom[:, None] < top
    assert (across & across.T & up & up.T).sum() == len(left)


def test_awkward_headings_stay_text():
    (svg,) = picture_of(len(AWKWARD_WORDS), "both", AWKWARD_WORDS).render("svg")
    text = "\n".join(etree.fromstring(svg).itertext())
    assert all(text.count(word) >= 2 for word in AWKWARD_WORDS)


def test_the_timeline_draws_each_sense_over_its_years(lexicon):
    chain = lexicon.chain("game", dataset=STARTER)
    (axes,) = chain.plot(panels="timeline").figure().axes
    spans = [tuple(line[:, 0]) for line in axes.collections[0].get_segments()]
    now = max(end for _, end in spans)
    assert spans == [(row["first"], row["last"] or now) for row in chain]
    assert axes.get_yticklabels()[0].get_text().endswith("OE")


def test_the_command_draws_and_still_answers(shell, lexicon, tmp_path):
    file = tmp_path / "new" / "game.SVG"
    rows = shell.json("chain", "game", "--model", "chaining", "--plot", file, "--dataset", STARTER)
    assert len(rows) == len(lexicon.senses("game", dataset=STARTER))
    text = " ".join(etree.parse(file).getroot().itertext())
    assert all(part in text for part in ("chaining model", "Amusement", "illustrative"))
    assert ".svg, .png or .pdf" in shell.fails("chain", "game", "--plot", tmp_path / "a.doc", "--dataset", STARTER)
    assert not (tmp_path / "a.doc").exists()


def test_a_chain_shows_as_a_picture_in_a_notebook(lexicon):
    shown = lexicon.chain("awe", dataset=STARTER)._repr_html_()
    assert "data:image/png;base64,iVBOR" in shown
    assert "<table>" in shown
