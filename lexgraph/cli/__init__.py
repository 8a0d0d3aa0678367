"""The command line. Each command is a few lines that call the `Lexicon` method of its name."""

import gc
import sys


def main() -> None:
    # Most of a short command is imports, which make many objects and no garbage.
    gc.disable()
    from lexgraph.cli.commands import app
    from lexgraph.errors import LexgraphError
    from lexgraph.progress import say

    try:
        app(prog_name="lexgraph")
    except LexgraphError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
        sys.exit(1)
    finally:
        gc.freeze()
