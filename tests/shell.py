"""The command line as a user runs it. `Shell` runs it in this process, which is quick, and `Process` in its own."""

import csv
import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from lexgraph import cli


class Shell:
    def __init__(self, home, **variables):
        self.variables = {"LEXGRAPH_HOME": str(home), **variables}

    def run(self, *arguments):
        out, err = io.StringIO(), io.StringIO()
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
            for name, value in self.variables.items():
                patch.setenv(name, value)
            patch.setattr(sys, "stdin", io.StringIO())
            with pytest.raises(SystemExit) as end:
                cli.run(list(map(str, arguments)))
        return subprocess.CompletedProcess(arguments, end.value.code or 0, out.getvalue(), err.getvalue())

    def __call__(self, *arguments):
        """What a command that succeeds prints."""
        result = self.run(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def json(self, *arguments):
        return json.loads(self(*arguments, "--format", "json"))

    def csv(self, *arguments):
        return list(csv.DictReader(io.StringIO(self(*arguments, "--format", "csv"))))

    def fails(self, *arguments):
        """The message of a command that fails cleanly."""
        result = self.run(*arguments)
        assert result.returncode != 0, result.stdout
        assert not result.stdout
        assert "Traceback" not in result.stderr, result.stderr
        return result.stderr


class Process(Shell):
    """For tests of imports, encodings, kills, and commands that run side by side."""

    def start(self, *arguments, fault=None, **options):
        """A `fault` is the four arguments of dying.py, in one string."""
        program = [str(Path(__file__).with_name("dying.py")), *fault.split()] if fault else ["-m", "lexgraph"]
        return subprocess.Popen(
            [sys.executable, *program, *map(str, arguments)],
            env=os.environ | self.variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )

    def run(self, *arguments, **options):
        process = self.start(*arguments, **options)
        try:
            out, err = process.communicate(timeout=400)
        finally:
            process.kill()
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)
