"""The command line. Each command is a few lines that call the `Lexicon` method of its name."""

import io
import sys

# Importing a module adds its commands to the application.
from lexgraph.cli import data, history, server, studies, usage, views  # noqa: F401
from lexgraph.cli.application import app
from lexgraph.errors import LexgraphError
from lexgraph.progress import say


def main(arguments: list[str] | None = None) -> None:
    """Run a command, by default the process's own, and exit."""
    # Windows would write redirected output in its code page, which lacks most of what a dictionary holds.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(arguments, prog_name="lexgraph")
    except LexgraphError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
        sys.exit(1)
