"""From files to a graph that answers."""

import pickle
import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import lexgraph
from benchmarks import inputs
from benchmarks.computing import faiss_nearest
from benchmarks.timing import Ratio, command, gauged, timed

_PART = 1890
_EDGES_TIMED = 1_000_000
_BATCH = 20_000

_NODES = "UNWIND $rows AS row CREATE (u:Usage {name: row.name, decade: row.decade, vector: row.vector})"
_EDGES = """
UNWIND $rows AS row
MATCH (a:Usage {name: row.source, decade: row.decade}), (b:Usage {name: row.target, decade: row.decade})
CREATE (a)-[:SIMILAR {decade: row.decade, rank: row.rank, cosine: row.cosine}]->(b)"""


def _decade(folder: Path, decade: int) -> tuple[list[str], np.ndarray]:
    vectors = np.load(folder / "sgns" / f"{decade}-w.npy")
    words = pickle.loads((folder / "sgns" / f"{decade}-vocab.pkl").read_bytes())
    present = np.flatnonzero(vectors.any(axis=1))
    return [words[row] for row in present], vectors[present]


def _usual_recipe(work: Path) -> float:
    """Seconds for all decades, from one of average size: faiss by the square of the words, the rest in step."""
    home = work / "baseline-home"
    with lexgraph.open(home) as server:
        server.cypher("CREATE INDEX FOR (u:Usage) ON (u.name, u.decade)", write=True)
        reading, (words, vectors) = timed(lambda: _decade(work / "histwords", _PART))
        searching, (rows, cosines) = timed(lambda: faiss_nearest(vectors.astype(np.float32)))

        def write(query: str, maps: list[dict[str, object]], batch: int) -> None:
            for start in range(0, len(maps), batch):
                server._graph.write(query, rows=maps[start : start + batch])

        def write_nodes() -> None:
            write(
                _NODES,
                [{"name": w, "decade": _PART, "vector": v} for w, v in zip(words, vectors.tolist(), strict=True)],
                2000,
            )

        sources = min(len(words), _EDGES_TIMED // 100)

        def write_edges() -> None:
            maps = [
                {"source": words[source], "target": words[target], "decade": _PART, "rank": rank, "cosine": cosine}
                for source in range(sources)
                for rank, (target, cosine) in enumerate(
                    zip(rows[source].tolist(), cosines[source].tolist(), strict=True), 1
                )
            ]
            write(_EDGES, maps, _BATCH)

        nodes, edges = timed(write_nodes)[0], timed(write_edges)[0]
        server.server_stop()
    shutil.rmtree(home)
    print(f"The usual recipe: faiss {searching:.1f} s a decade; {100 * sources / edges:,.0f} edges a second.")
    sizes = np.array(inputs.PRESENT) / inputs.PRESENT[inputs.DECADES.index(_PART)]
    return float(searching * (sizes**2).sum() + (reading + nodes + edges * len(words) / sources) * sizes.sum())


def _check_against_brute_force(work: Path, home: Path) -> None:
    random, checked = np.random.default_rng(4), 0
    with lexgraph.open(home) as lexicon:
        for decade in inputs.DECADES:
            words, vectors = _decade(work / "histwords", decade)
            place = {word: row for row, word in enumerate(words)}
            for row in random.choice(len(words), 10):
                cosines, answer = vectors @ vectors[row], lexicon.neighbours(words[row], decade, k=100)
                assert len(set(answer["word"]) - {words[row]}) == 100
                for claimed in (answer["cosine"], cosines[[place[word] for word in answer["word"]]]):
                    np.testing.assert_allclose(claimed, np.sort(cosines)[-2:-102:-1], atol=1e-6)
                checked += 1
    print(f"The 100 neighbours of {checked} sampled usages equal brute force.")


def load(work: Path, home: Path) -> Iterator[Ratio]:
    """Load both datasets into a new home whose server is running, and leave them there."""
    command(home, "server", "stop")
    shutil.rmtree(home, ignore_errors=True)
    command(home, "server", "start")
    for kind, name in (("histwords", "histwords"), ("hte", "thesaurus")):
        seconds, memory, disk = gauged(home, "load", kind, work / name)
        stored = sum(file.stat().st_size for file in home.rglob("*") if file.is_file())
        print(
            f"load {kind}: {seconds:.0f} s; Python's peak memory {memory / 1e9:.1f} GB; "
            f"the disk's peak growth {disk / 1e9:.1f} GB; the graph is now {stored / 1e9:.1f} GB."
        )
        if kind == "histwords":
            yield Ratio(
                "HistWords files to a queryable graph",
                "faiss, then `UNWIND` of a map per edge",
                seconds,
                _usual_recipe(work),
            )
            _check_against_brute_force(work, home)


def _timed_load(home: Path, *arguments: object) -> float:
    return timed(lambda: command(home, "load", *arguments))[0]


def other_order(work: Path) -> None:
    """HistWords into an empty graph, and into one that has the thesaurus."""
    home, seconds = work / "order-home", []
    for is_second in (False, True):
        try:
            command(home, "server", "start")
            if is_second:
                print(f"load hte, into an empty graph: {_timed_load(home, 'hte', work / 'thesaurus'):.0f} s.")
            seconds.append(_timed_load(home, "histwords", work / "histwords"))
        finally:
            command(home, "server", "stop")
            shutil.rmtree(home)
    alone, second = seconds
    print(f"load histwords: {alone:.0f} s alone, and {second:.0f} s after the thesaurus: {second / alone - 1:+.0%}.")


def routes(work: Path) -> None:
    """Small loads into an empty graph by each route, and by the one that lexgraph chooses."""
    home = work / "routes-home"
    print("\n| share of HistWords | Bolt | bulk | as chosen |\n|---|---|---|---|")
    for scale in (0.01, 0.04, 0.1):
        inputs.write_histwords(folder := work / "small-histwords", scale)
        cells = []
        for route in ("bolt", "bulk", "auto"):
            try:
                command(home, "server", "start")
                cells.append(f"{_timed_load(home, 'histwords', folder, '--route', route):.0f} s")
            finally:
                command(home, "server", "stop")
                shutil.rmtree(home)
        print(f"| {scale:.0%} | {' | '.join(cells)} |", flush=True)
