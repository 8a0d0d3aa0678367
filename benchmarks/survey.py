"""Every other command, from the shell, from Python and as bare Cypher, on the starter and on the full graph."""

from collections.abc import Callable
from contextlib import chdir, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import lexgraph
from benchmarks.timing import command, timed
from lexgraph import Lexicon
from lexgraph.output.answer import Answer

Question = Callable[[Lexicon], Answer]

QUICK: dict[str, Question] = {
    "senses game": lambda x: x.senses("game"),
    "chain game": lambda x: x.chain("game"),
    "chain thousand": lambda x: x.chain("thousand"),
    "chain thousand --model prototype": lambda x: x.chain("thousand", model="prototype"),
    "models game face": lambda x: x.models("game", "face"),
    "neighbours awe --decade 1890": lambda x: x.neighbours("awe", 1890),
    "neighbours awe": lambda x: x.neighbours("awe"),
    "neighbours awe --decade 1890 -k 500": lambda x: x.neighbours("awe", 1890, k=500),
    "change awe": lambda x: x.change("awe"),
    "change awe --pos noun": lambda x: x.change("awe", pos="noun"),
    "change awe --series": lambda x: x.change("awe", series=True),
    "similarity awe fear": lambda x: x.similarity("awe", "fear"),
    "similarity awe fear --by senses": lambda x: x.similarity("awe", "fear", by="senses"),
    "words 02.02.02": lambda x: x.words("02.02.02"),
    "concepts fear": lambda x: x.concepts("fear"),
    "report game -o game.html": lambda x: x.report("game", "game.html"),
    "export chain game -o game.gexf": lambda x: x.export_chain("game", output="game.gexf"),
    "export change awe -o awe.gexf": lambda x: x.export_change("awe", output="awe.gexf"),
    "chain game --plot game.svg": lambda x: (chain := x.chain("game"), chain.plot("game.svg"))[0],
    "neighbours awe --plot awe.svg": lambda x: (near := x.neighbours("awe"), near.plot("awe.svg"))[0],
}
LONG = [
    "change --format csv",
    "concepts",
    "flows",
    "models --all --format csv",
    "predict game --year 1600",
    "evaluate senses",
    "load category list.txt --name list",
    "study category list --from 1800 --to 1890 -o category",
    "drop list",
    "study chaining -o chaining",
]


def _three_ways(lexicon: Lexicon, home: Path, typed: str, question: Question) -> list[float]:
    """Each is the second of two runs, so that the server has planned the queries."""
    queries = question(lexicon).queries
    return [
        timed(partial(command, home, *typed.split()))[0],
        timed(partial(question, lexicon))[0],
        timed(lambda: [lexicon._graph.read(text, **parameters) for text, parameters in queries])[0],
    ]


def _times(home: Path) -> dict[str, list[float]]:
    times = {}
    with lexgraph.open(home) as lexicon, TemporaryDirectory() as folder, chdir(folder):
        Path("list.txt").write_text("\n".join(lexicon.neighbours("awe", 1890, k=120)["word"]), encoding="utf-8")
        for typed, question in QUICK.items():
            # The starter has no word of a thousand senses.
            with suppress(lexgraph.NotFoundError):
                times[typed] = _three_ways(lexicon, home, typed, question)
        for typed in LONG:
            times[typed] = [timed(partial(command, home, *typed.split()))[0]]
        lexicon.server_stop()
    return times


def run(work: Path, home: Path) -> None:
    full = _times(home)
    command(work / "starter-home", "demo")
    small = _times(work / "starter-home")
    print("\n| seconds | starter: shell | Python | Cypher | full: shell | Python | Cypher |\n" + "|---" * 7 + "|")
    for typed in full:
        cells = [
            (
                [f"{seconds:.{3 if seconds < 0.1 else 2 if seconds < 10 else 0}f}" for seconds in side.get(typed, [])]
                + [""] * 3
            )[:3]
            for side in (small, full)
        ]
        print(f"| `{typed}` | " + " | ".join(cells[0] + cells[1]) + " |")
