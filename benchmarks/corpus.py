"""From dated texts to a graph that holds their vectors, their test and their sentences."""

import json
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

from benchmarks.timing import Ratio, command, gauged
from lexgraph.loaders.corpus import read_documents
from lexgraph.loaders.inputs import as_input
from lexgraph.loaders.tokens import tokenise_corpus
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.corpus import END

_CORES, _EPOCHS = 2, 5


def _share_of(novels: Path, work: Path, scale: float) -> Path:
    """An even sample of the files."""
    folder = work / "novels"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for file in sorted(novels.glob("*.txt*"))[:: max(1, round(1 / scale))]:
        shutil.copyfile(file, folder / file.name)
    return folder


def _write_decades(texts: Path, folder: Path) -> list[Path]:
    """A file for each decade, of the words and sentences that lexgraph finds, in the form that gensim reads fastest."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    corpus = tokenise_corpus(read_documents(as_input(texts)), folder, by_line=False)
    written = {END: "\n"} | {number: f"{word} " for number, word in enumerate(corpus.words)}
    decades = defaultdict(list)
    for number, text in enumerate(corpus.texts):
        decades[folder / f"{text.year // 10 * 10}.txt"].append(number)
    for file, held in decades.items():
        with file.open("w", encoding="utf-8") as lines:
            for number in held:
                lines.write("".join(map(written.__getitem__, corpus.numbers(number).tolist())))
    return list(decades)


def _skip_gram(decades: list[Path], python: Path) -> float:
    usual = TrainingSettings()
    settings = {"vector_size": usual.dimensions, "window": usual.window, "min_count": usual.min_count}
    settings |= {"epochs": _EPOCHS, "workers": _CORES}
    script = Path(__file__).with_name("skip_gram.py")
    return float(subprocess.check_output([python, script, json.dumps(settings), *decades]))


def load(novels: Path, work: Path, scale: float, gensim: Path) -> Ratio:
    """The whole load, into an empty graph whose server is running, beside gensim's training alone."""
    texts, home = _share_of(novels, work, scale), work / "corpus-home"
    shutil.rmtree(home, ignore_errors=True)
    try:
        command(home, "server", "start")
        seconds, memory, _ = gauged(home, "load", "corpus", texts)
    finally:
        command(home, "server", "stop")
    print(f"load corpus: {seconds:.0f} s; Python's peak memory {memory / 1e9:.2f} GB.")
    decades = _write_decades(texts, work / "decades")
    return Ratio(
        "novels to a tested, searchable graph",
        "gensim's skip-gram for each decade, on tokenised text",
        seconds,
        _skip_gram(decades, gensim),
    )
