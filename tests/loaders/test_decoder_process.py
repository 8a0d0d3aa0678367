"""The process that decodes workbooks and pickles."""

import pickle
import sys

import openpyxl
import psutil
import pytest
from samples import ENDLESS_PICKLE

from lexgraph.errors import InputError
from lexgraph.loaders import decoder_process
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.tables import readings


@pytest.fixture
def fresh(monkeypatch):
    """A decoder of the test's own, which has 0.2 s for the endless pickle."""
    monkeypatch.setitem(decoder_process._COST_PER_BYTE, "pickle", (20, -2.8 / len(ENDLESS_PICKLE)))
    decoder_process._stop_decoder()
    yield
    decoder_process._stop_decoder()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="there every test has a real launcher")
def test_the_interpreter_behind_a_launcher_is_watched_and_killed(fresh, tmp_path, monkeypatch):
    launcher = tmp_path / "launcher"
    launcher.write_text(f'#!/bin/sh\n"{sys.executable}" "$@"\nexit $?\n')
    launcher.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(launcher))
    assert decoder_process.decode("pickle", "good", pickle.dumps(["a"])) == ["a"]
    [interpreter] = psutil.Process(decoder_process._decoder().process.pid).children()
    with pytest.raises(InputError, match="far more memory or time"):
        decoder_process.decode("pickle", "endless", ENDLESS_PICKLE)
    assert not psutil.wait_procs([interpreter], timeout=0.5)[1] or interpreter.status() == psutil.STATUS_ZOMBIE


@pytest.mark.slow
@pytest.mark.parametrize("error", [OSError, SystemError, psutil.AccessDenied])
def test_a_system_that_will_not_tell_a_process_s_usage(fresh, monkeypatch, error):
    def refuse(_):
        raise error

    monkeypatch.setattr(psutil.Process, "memory_info", refuse)
    assert decoder_process.decode("pickle", "good", pickle.dumps(["a"])) == ["a"]
    with pytest.raises(InputError, match="far more memory or time"):
        decoder_process.decode("pickle", "endless", ENDLESS_PICKLE)


def test_a_cell_is_read_as_it_shows_but_never_rounded(tmp_path):
    cells = [
        (2.3, "00.00", "02.30"),
        (2.03, "00.00", "02.03"),
        (2, "0.00", "2.00"),
        (2.305, "00.00", "02.305"),
        (20304, '00"."00"."00', "02.03.04"),
        (450, '0" BC"', "450 BC"),
        (1450, "\\c0", "c1450"),
        (-1.25, "0.0", "-1.25"),
        (1.25, "0", "1.25"),
        (12345.5, "#,##0.00", "12345.5"),
        (0.1 + 0.2, "General", "0.3"),
        (1626, "General", "1626"),
        (True, "00.00", "true"),
        ("#REF!", "General", "#REF!"),
    ]
    book = openpyxl.Workbook()
    for row, (value, number_format, _) in enumerate(cells, 3):
        book.active.cell(row, 2, value).number_format = number_format
    book.save(tmp_path / "cells.xlsx")
    assert [row[1] for _, row in readings(as_input(tmp_path / "cells.xlsx"))[0]] == [shown for *_, shown in cells]
