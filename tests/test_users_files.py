"""A file whose name the user never typed is not overwritten, and saved text opens on any desktop."""

import subprocess
import sys

import pytest
from shell import Process

from lexgraph import LexgraphError

SENSES = "starter-senses"


def test_an_export_keeps_a_users_table(lexicon, tmp_path):
    def export(word, **options):
        lexicon.export_chain(word, output=tmp_path / "mine.csv", dataset=SENSES, **options)

    nodes = tmp_path / "mine-nodes.csv"
    nodes.write_text("my own")
    with pytest.raises(LexgraphError, match=r"mine-nodes\.csv.*--force"):
        export("game")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["my own"]
    export("game", force=True)
    export("face")
    edited = nodes.read_bytes() + b"my row\n"
    assert b"face" in edited
    nodes.write_bytes(edited)
    with pytest.raises(LexgraphError, match="changed"):
        export("game")
    assert nodes.read_bytes() == edited


def test_browser_keeps_an_edited_style(lexicon, tmp_path):
    style = tmp_path / "lexgraph.grass"
    assert "kept" not in str(lexicon.browser(output=tmp_path, open=False).notes)
    original = style.read_bytes()
    style.write_bytes(b"node { color: #123456; }")
    assert f"{style} is not as lexgraph wrote it" in " ".join(lexicon.browser(output=tmp_path, open=False).notes)
    assert style.read_bytes() == b"node { color: #123456; }"
    lexicon.browser(output=tmp_path, open=False, force=True)
    assert style.read_bytes() == original


def test_redirected_output_is_utf8_whatever_the_code_page(home):
    shell = Process(home, PYTHONIOENCODING="cp1252")
    assert "├" in shell("chain", "game", "--dataset", SENSES)
    assert '"λόγος"' in shell.fails("senses", "λόγος")
    assert "─" in shell("--help")


@pytest.mark.parametrize(("system", "mark"), [("darwin", b"\xef\xbb\xbf"), ("linux", b"")])
def test_a_csv_file_gets_the_mark_that_excel_needs_and_a_pipe_does_not(tmp_path, system, mark):
    program = (
        "import sys; from lexgraph.cli.application import emit; from lexgraph.output.answer import Answer; "
        f"sys.platform = {system!r}; emit(Answer('', ['date'], [['OE–1500']]), 'csv')"
    )
    command = [sys.executable, "-X", "utf8", "-c", program]
    with (tmp_path / "saved.csv").open("wb") as file:
        subprocess.run(command, stdout=file, check=True)
    assert (tmp_path / "saved.csv").read_bytes().startswith(mark + b"date")
    assert subprocess.run(command, capture_output=True, check=True).stdout.startswith(b"date")
