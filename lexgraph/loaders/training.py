"""From a corpus's files to the vectors of its decades, and those of its shuffled-time control."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from lexgraph.analysis.training import END, train
from lexgraph.errors import InputError, LexgraphError
from lexgraph.loaders.corpus import read_corpus
from lexgraph.loaders.inputs import LONGEST_WORD, Input
from lexgraph.model.choices import TrainingSettings
from lexgraph.model.spaces import Ints, Space
from lexgraph.model.text import counted
from lexgraph.progress import say, track

MOST_FORMS = 20_000_000
LONGEST_PASSAGE = 200
_BATCH = 1 << 21


@dataclass
class CorpusStore:
    """A corpus as word numbers, in one file for each decade. The caller makes and removes `folder`."""

    folder: Path
    words: list[str]
    sizes: dict[int, int]
    """The number of running words in each decade."""

    @classmethod
    def write(cls, folder: Path, passages: Iterable[tuple[int, list[str]]]) -> "CorpusStore":
        """Store passages, each a decade and its words, which may come in any order."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        sizes: Counter[int] = Counter()
        buffers: dict[int, array[int]] = defaultdict(lambda: array("i"))
        buffered = overlong = 0
        for decade, passage in passages:
            encoded = [numbers[word] for word in passage if len(word) <= LONGEST_WORD]
            overlong += len(passage) - len(encoded)
            # Text without punctuation must still come apart, or the control could not shuffle it.
            for start in range(0, len(encoded), LONGEST_PASSAGE):
                buffers[decade].extend([*encoded[start : start + LONGEST_PASSAGE], END])
            sizes[decade] += len(encoded)
            if len(numbers) > MOST_FORMS:
                raise LexgraphError(f"The corpus has more than {MOST_FORMS:,} different words, the limit.")
            if (buffered := buffered + len(encoded)) >= _BATCH:
                _append(folder, buffers.items())
                buffers.clear()
                buffered = 0
        _append(folder, buffers.items())
        if overlong:
            say(f"Left out {counted(overlong, 'word')} of over {LONGEST_WORD} characters.")
        return cls(folder, list(numbers), dict(sorted((+sizes).items())))

    def batches(self, decade: int) -> Iterator[Ints]:
        """A decade's text, in batches of whole passages."""
        with (self.folder / str(decade)).open("rb") as file:
            rest = np.empty(0, np.int32)
            while len(read := np.fromfile(file, np.int32, _BATCH)):
                batch = np.concatenate([rest, read])
                whole = np.flatnonzero(batch == END).max(initial=-1) + 1
                yield batch[:whole]
                rest = batch[whole:]

    def shuffled(self, folder: Path, seed: int) -> "CorpusStore":
        """The same passages dealt to decades at random, each decade's chance being its share of the words."""
        random = np.random.default_rng(seed)
        decades = list(self.sizes)
        shares = np.array(list(self.sizes.values())) / sum(self.sizes.values())
        sizes = dict.fromkeys(decades, 0)
        for decade in decades:
            for batch in self.batches(decade):
                lengths = np.diff(np.flatnonzero(batch == END), prepend=-1)
                dealt = np.repeat(random.choice(decades, len(lengths), p=shares), lengths)
                parts = {other: batch[dealt == other] for other in decades}
                _append(folder, parts.items())
                for other, part in parts.items():
                    sizes[other] += int(np.count_nonzero(part != END))
        return CorpusStore(folder, self.words, sizes)


class TrainedCorpus(NamedTuple):
    sizes: dict[int, int]
    """The running words of every decade, those too thin to train among them."""
    spaces: list[Space]
    shuffled: list[Space]
    """Empty where no control is wanted, or a single decade leaves nothing to shuffle."""


def _append(folder: Path, texts: Iterable[tuple[int, "array[int] | Ints"]]) -> None:
    for decade, numbers in texts:
        with (folder / str(decade)).open("ab") as file:
            file.write(numbers.tobytes())


def train_corpus(given: Input, settings: TrainingSettings, by_line: bool, control: bool) -> TrainedCorpus:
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


def _train(store: CorpusStore, settings: TrainingSettings, doing: str) -> list[Space]:
    decades = track(store.sizes, doing)
    spaces = (train(decade, store.words, partial(store.batches, decade), settings) for decade in decades)
    return [space for space in spaces if len(space.words) > 1]
