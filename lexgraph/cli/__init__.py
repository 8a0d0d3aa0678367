"""The command line. Each command is a few lines that call the `Lexicon` method of its name."""

import gc
import io
import sys

# Importing a module adds its commands to the application.
from lexgraph.cli import (  # noqa: F401
    concepts,
    corpus,
    data,
    evidence,
    history,
    prediction,
    server,
    studies,
    usage,
    views,
)
from lexgraph.cli.application import app_for
from lexgraph.errors import LexgraphError
from lexgraph.progress import say


def main() -> None:
    """The `lexgraph` program."""
    # Imports make many objects and little garbage. Collecting as they run, and again at exit, would make a one-word
    # command half as slow again. `command` turns collection back on once they are done.
    gc.disable()
    # Windows would write redirected output in its code page, which lacks most of what a dictionary holds.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        run(sys.argv[1:])
    finally:
        gc.freeze()


def run(arguments: list[str]) -> None:
    """Run a command, and exit with its status."""
    try:
        app_for(arguments)(arguments, prog_name="lexgraph")
    except LexgraphError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
        sys.exit(1)
