"""The command line. Each command is a few lines that call the `Lexicon` method of its name."""

import gc
import io
import sys
from importlib import import_module

# These take less time to answer than all the other commands take to import. So each loads only its own
# module here, and only the subject of `Lexicon` that has its method.
_ONE_WORD = {
    **dict.fromkeys(("senses", "chain", "models"), ("senses", "senses:Senses")),
    **dict.fromkeys(("neighbours", "similarity"), ("vectors", "vectors:Vectors")),
    "change": ("vectors", "change:Changes"),
}


def main() -> None:
    # Most of a short command is imports, which make many objects and no garbage.
    gc.disable()
    # Windows would write redirected output in its code page, which lacks most of what a dictionary holds.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    from lexgraph.cli.application import app
    from lexgraph.errors import LexgraphError
    from lexgraph.progress import say

    commands, subject = _ONE_WORD.get("".join(sys.argv[1:2]), ("commands", None))
    import_module(f"lexgraph.cli.{commands}")
    try:
        app(prog_name="lexgraph", obj=subject)
    except LexgraphError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {error.filename}: {error.strerror}" if error.filename else f"Error: {error}")
        sys.exit(1)
    finally:
        gc.freeze()
