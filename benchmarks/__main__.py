"""Generate the inputs, run lexgraph beside each baseline, check that the answers agree, and print the ratios."""

import argparse
import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks import answering, computing, corpus, earlier, exploring, first_run, inputs, loading, survey
from benchmarks.timing import Ratio, command
from lexgraph import places
from lexgraph.loaders.hte import read_hte

PARTS = (
    "demo",
    "knn",
    "scoring",
    "corpus",
    "routes",
    "order",
    "loading",
    "earlier",
    "answering",
    "exploring",
    "survey",
)


def _generate(work: Path, scale: float) -> None:
    if not (work / "generated").exists():
        print(f"Generating the inputs in {work}...")
        inputs.write_thesaurus(work / "thesaurus", scale)
        inputs.write_histwords(work / "histwords", scale)
        (work / "generated").touch()


def _scoring(work: Path) -> Ratio:
    """On the published sample if it is at hand, else on generated words with as many senses."""
    if reference := os.environ.get("LEXGRAPH_REFERENCE_DATA"):
        return computing.scoring(list(read_hte(Path(reference, "hte-sample")).senses.values()), "real")
    senses = read_hte(work / "thesaurus").senses
    return computing.scoring([senses[word] for word in inputs.words(406)[6:]], "generated")


def _ratios(work: Path, scale: float, parts: list[str], gensim: Path | None) -> Iterator[Ratio]:
    home = work / "home"
    if "demo" in parts:
        yield first_run.demo(work)
    if "knn" in parts:
        yield from computing.knn(work, scale)
    if "scoring" in parts:
        yield _scoring(work)
    if "corpus" in parts:
        if gensim and (reference := os.environ.get("LEXGRAPH_REFERENCE_DATA")):
            yield corpus.load(Path(reference, "novels"), work, scale, gensim)
        else:
            print("The corpus is skipped, as it needs --gensim, and the novels in LEXGRAPH_REFERENCE_DATA.")
    if "routes" in parts:
        loading.routes(work)
    if "order" in parts:
        loading.other_order(work)
    try:
        if "loading" in parts:
            yield from loading.load(work, home)
        if "earlier" in parts:
            yield from earlier.questions(work, home)
        if "answering" in parts:
            yield from answering.whole_processes(home)
            yield answering.ranking(home)
        if "exploring" in parts:
            exploring.run(home)
        if "survey" in parts:
            survey.run(work, home)
    finally:
        command(home, "server", "stop")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1.0, help="a share of the full size, from 0.05")
    parser.add_argument("--work", type=Path, help="a folder for inputs and graphs; full size needs 45 GB")
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, help="the last four need an earlier `loading`"
    )
    parser.add_argument("--gensim", type=Path, metavar="PYTHON", help="a Python 3.13 or older that has gensim")
    options = parser.parse_args()
    work = (options.work or places.cache() / f"benchmark-{options.scale}").resolve()
    work.mkdir(parents=True, exist_ok=True)
    if set(options.only) - {"demo", "corpus", "routes"}:
        _generate(work, options.scale)
    ratios = []
    for ratio in _ratios(work, options.scale, options.only, options.gensim):
        print(ratio, flush=True)
        ratios.append(ratio)
    print("\n| work | lexgraph | beside | which takes | ratio |\n|---|---|---|---|---|", *ratios, sep="\n")


if __name__ == "__main__":
    main()
