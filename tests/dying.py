"""Runs the command line, and strikes at a chosen call of one of its functions.

python dying.py lexgraph.graph.catalogue:publish 1 after command load hte ...
"""

import importlib
import os
import signal
import sys
from urllib.parse import quote

import psutil

from lexgraph import places
from lexgraph.cli import main


def strike(victim):
    if victim in ("server", "both"):
        mark = f"-Dlexgraph.store={quote(str(places.home().resolve()) + os.sep)}"
        for process in psutil.process_iter(["cmdline"]):
            if any(part.startswith(mark) for part in process.info["cmdline"] or ()):
                process.kill()
    if victim in ("command", "both"):
        psutil.Process().kill()
    if victim == "interrupt":
        os.kill(os.getpid(), signal.SIGINT)
    if victim == "pause":
        print("paused", flush=True)
        sys.stdin.readline()


def arm(point, count, moment, victim):
    module, _, path = point.partition(":")
    owner = importlib.import_module(module)
    *classes, name = path.split(".")
    for part in classes:
        owner = getattr(owner, part)
    original, calls = getattr(owner, name), []

    def armed(*arguments, **options):
        calls.append(None)
        is_due = len(calls) == int(count)
        if is_due and moment == "before":
            print("struck", file=sys.stderr, flush=True)
            strike(victim)
        result = original(*arguments, **options)
        if is_due and moment == "after":
            print("struck", file=sys.stderr, flush=True)
            strike(victim)
        return result

    setattr(owner, name, armed)


if __name__ == "__main__":
    arm(*sys.argv[1:5])
    del sys.argv[1:5]
    main()
