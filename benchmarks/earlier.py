"""The slow questions at full size, beside the first release on a graph of its own."""

import csv
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import inputs
from benchmarks.first_run import first_release
from benchmarks.timing import LEXGRAPH, Ratio, command, gauged, race
from lexgraph.loaders.hte import read_hte

_FIRST = "0.1.0"
_HUGE = 5_000


def _huge_word(work: Path) -> Path:
    """A table that gives a small thesaurus's first few thousand senses all to one word."""
    inputs.write_thesaurus(work / "tenth", 0.1)
    senses = [sense for own in read_hte(work / "tenth").senses.values() for sense in own][:_HUGE]
    with (work / "huge.csv").open("w", newline="", encoding="utf-8") as file:
        rows = (("huge", "huge", sense.code, sense.date, sense.name) for sense in senses)
        csv.writer(file).writerows([("word", "form", "code", "date", "heading"), *rows])
    return work / "huge.csv"


def questions(work: Path, home: Path) -> Iterator[Ratio]:
    """Run this straight after the loads, so that each release's first `predict` is timed as a user would meet it."""
    old_home = work / "first-release-home"
    ours, theirs = partial(command, home), partial(command, old_home, program=first_release(work))
    words = iter(inputs.words(500)[len(inputs.HEADLINE) :])

    def compare(name: str, typed: str, rounds: int) -> Ratio:
        asked = [typed.format(word=next(words), work=work).split() for _ in range(rounds)]
        first, second = iter(asked), iter(asked)
        (mine, _), (other, _) = race(lambda: ours(*next(first)), lambda: theirs(*next(second)), rounds=rounds)
        return Ratio(name, _FIRST, mine, other)

    try:
        if not old_home.exists():
            theirs("load", "histwords", work / "histwords")
            theirs("load", "hte", work / "thesaurus")
        theirs("cypher", "--write", "MATCH (d:Dataset) REMOVE d.fitted")
        ours("senses", "game")
        yield compare("`predict`, the first time", "predict game --year 1600", 1)
        yield compare("`predict` again", "predict game --year 1700", 1)
        yield compare("`models --all`", "models --all --format csv", 1)
        yield compare("`neighbours WORD --plot`", "neighbours {word} --plot {work}/plot.svg", 5)
        table = _huge_word(work)
        for run in (ours, theirs):
            run("load", "hte", table, "--name", "huge", "--force")
        yield compare(f"`chain --plot`, {_HUGE:,} senses", "chain huge --dataset huge --plot {work}/plot.svg", 3)
        for name, program, at in (("lexgraph", LEXGRAPH, home), (_FIRST, first_release(work), old_home)):
            for options in ((), ("--plot", work / "plot.svg")):
                _, memory, _ = gauged(at, "chain", "huge", "--dataset", "huge", *options, program=program)
                print(f"{name}: `chain`{' --plot' * bool(options)} for {_HUGE:,} senses takes {memory / 1e6:.0f} MB.")
        for run in (ours, theirs):
            run("drop", "huge")
        yield compare("`predict` after a write to the graph", "predict game --year 1600", 1)
    finally:
        theirs("server", "stop")
