"""From a corpus's files to the spaces of its decades, and those of its shuffled-time control."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lexgraph.analysis.training import train
from lexgraph.errors import InputError
from lexgraph.loaders.corpus import read_corpus
from lexgraph.loaders.corpus_store import CorpusStore
from lexgraph.loaders.inputs import Input
from lexgraph.model.choices import Training
from lexgraph.model.spaces import Space
from lexgraph.progress import track


class TrainedCorpus(NamedTuple):
    sizes: dict[int, int]
    """The running words of every decade, those too thin to train among them."""
    spaces: list[Space]
    shuffled: list[Space]
    """Empty where no control is wanted, or a single decade leaves nothing to shuffle."""


def train_corpus(given: Input, settings: Training, by_line: bool, control: bool) -> TrainedCorpus:
    with TemporaryDirectory(prefix="lexgraph-") as real, TemporaryDirectory(prefix="lexgraph-") as dealt:
        store = CorpusStore.write(Path(real), read_corpus(given, by_line))
        if not store.sizes:
            raise InputError(given, "holds no words")
        spaces = _train(store, settings, "Training")
        if not spaces:
            raise InputError(
                given,
                f"has no decade in which two words each occur {settings.min_count:,} times in sentences; the "
                f"largest has {max(store.sizes.values()):,} running words. Add text, or lower --min-count.",
            )
        if not control or len(spaces) < 2:
            return TrainedCorpus(store.sizes, spaces, [])
        kept = CorpusStore(store.folder, store.words, {s.decade: store.sizes[s.decade] for s in spaces})
        shuffled = _train(kept.shuffled(Path(dealt), settings.seed), settings, "Training the control")
        return TrainedCorpus(store.sizes, spaces, shuffled)


def _train(store: CorpusStore, settings: Training, doing: str) -> list[Space]:
    decades = track(store.sizes, doing)
    spaces = (train(decade, store.words, partial(store.batches, decade), settings) for decade in decades)
    return [space for space in spaces if len(space.words) > 1]
