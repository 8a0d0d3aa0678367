"""Answers in Jupyter, and the tutorial."""

import os
from pathlib import Path

import nbformat
from lxml import html
from nbclient import NotebookClient
from samples import AWKWARD_WORDS

from lexgraph.output.answer import Answer

TUTORIAL = Path(__file__).parents[1] / "docs" / "tutorial.ipynb"


def test_a_table_keeps_words_as_text():
    answer = Answer("<b>", ("word", "rate"), [(word, 0.5) for word in AWKWARD_WORDS], ["<i>"])
    shown = html.fromstring(answer._repr_html_())
    assert shown.xpath("//td[1]/text()") == AWKWARD_WORDS
    assert shown.xpath("//p//text()[normalize-space()]") == ["<b>", "<i>"]


def test_the_tutorial_runs_and_shows_tables_and_pictures(home, tmp_path):
    notebook = nbformat.read(TUTORIAL, as_version=4)
    variables = os.environ | {"LEXGRAPH_HOME": str(home), "IPYTHONDIR": str(tmp_path / "ipython")}
    NotebookClient(notebook, timeout=300).execute(cwd=tmp_path, env=variables)

    def shown(call):
        (cell,) = (cell for cell in notebook.cells if cell.cell_type == "code" and call in cell.source)
        return cell.outputs[-1].data

    assert "<table>" in shown(".senses(")["text/html"]
    assert "illustrative" in shown(".senses(")["text/html"]
    assert "railway" in shown(".neighbours(")["text/html"]
    assert "<img" in shown(".chain(")["text/html"]
    assert "<img" in shown(".similarity(")["text/html"]
    assert "image/png" in shown(".plot(")
    assert (tmp_path / "awe.html").is_file()
