"""The command line as a user runs it: a process of its own."""

import csv
import io
import json
import os
import subprocess
import sys
from pathlib import Path


class Shell:
    def __init__(self, home, **variables):
        self.variables = {"LEXGRAPH_HOME": str(home), **variables}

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

    def __call__(self, *arguments, **options):
        """What a command that succeeds prints."""
        result = self.run(*arguments, **options)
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
