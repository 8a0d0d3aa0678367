"""Categories, and the studies of Xu, Stellar & Xu (2021)."""

from typing import Annotated

import typer

from lexgraph.cli.application import (
    Answer,
    Datasets,
    Encoding,
    End,
    Force,
    Lexicon,
    Name,
    Seed,
    Source,
    Start,
    command,
    load,
    study,
)
from lexgraph.cli.chaining_studies import Folder, Replace
from lexgraph.records.categories import Language
from lexgraph.records.choices import Protocol

_From = Annotated[int, typer.Option("--from", help="The first decade.")]
_To = Annotated[int, typer.Option("--to", help="The last decade.")]
_K = Annotated[
    int | None, typer.Option("-k", "--k", help="How many neighbours: 100, or fewer if the vocabulary is small.")
]
_Pos = Annotated[str, typer.Option(help="The part of speech whose words compete as neighbours, or `all`.")]
_Protocol = Annotated[
    Protocol, typer.Option(case_sensitive=False, help="`released` handles missing values as the authors' program does.")
]
_WordNet = Annotated[
    str | None,
    typer.Option(help="For depth: a WordNet folder, or a lexicon that the wn library holds. None is downloaded."),
]
_Pair = Annotated[
    tuple[str, str] | None, typer.Option(metavar="WORD WORD", help="Two members to follow through the decades.")
]


@command(load, "norms", asks=False)
def load_norms(
    lexicon: Lexicon, path: Source, name: Name = None, force: Force = False, encoding: Encoding = "utf-8"
) -> Answer:
    """Load the emotion and bird norms, valence and ages of acquisition: whichever the folder has."""
    return lexicon.load_norms(path, name=name, force=force, encoding=encoding)


@command(load, "category", asks=False)
def load_category(
    lexicon: Lexicon, path: Source, name: Name = None, force: Force = False, encoding: Encoding = "utf-8"
) -> Answer:
    """Load your own list: a word on each line, or a table with a rating and other predictors."""
    return lexicon.load_category(path, name=name, force=force, encoding=encoding)


@command(study, "emotions")
def study_emotions(
    lexicon: Lexicon,
    output: Folder,
    language: Annotated[
        Language | None, typer.Option(case_sensitive=False, help="By default, that of the vectors.")
    ] = None,
    start: _From = 1890,
    end: _To = 1990,
    k: _K = None,
    pos: _Pos = "noun",
    protocol: _Protocol = "paper",
    wordnet: _WordNet = None,
    pair: _Pair = None,
    seed: Seed = 0,
    force: Replace = False,
    dataset: Datasets = None,
) -> Answer:
    """Do typical emotion words change less? After Xu, Stellar & Xu (2021), in English or French."""
    return lexicon.study_emotions(
        output, language=language, start=start, end=end, k=k, pos=pos, protocol=protocol, wordnet=wordnet,
        pair=pair, seed=seed, force=force, dataset=dataset,
    )  # fmt: skip


@command(study, "birds")
def study_birds(
    lexicon: Lexicon,
    output: Folder,
    start: _From = 1970,
    end: _To = 1990,
    k: _K = None,
    pos: _Pos = "noun",
    protocol: _Protocol = "paper",
    seed: Seed = 0,
    force: Replace = False,
    dataset: Datasets = None,
) -> Answer:
    """Do the names of typical birds change less? After Xu, Stellar & Xu (2021)."""
    return lexicon.study_birds(
        output, start=start, end=end, k=k, pos=pos, protocol=protocol, seed=seed, force=force, dataset=dataset
    )


@command(study, "category")
def study_category(
    lexicon: Lexicon,
    name: Annotated[str, typer.Argument(help="The name of a loaded list, or the code of a thesaurus concept.")],
    output: Folder,
    branch: Annotated[bool, typer.Option("--branch", help="NAME is a heading of the thesaurus.")] = False,
    start: Start = None,
    end: End = None,
    k: _K = None,
    pos: _Pos = "noun",
    wordnet: _WordNet = None,
    root: Annotated[
        str | None, typer.Option(help="The WordNet sense that depth counts from, such as bird.n.01.")
    ] = None,
    pair: _Pair = None,
    seed: Seed = 0,
    force: Replace = False,
    dataset: Datasets = None,
) -> Answer:
    """Do the typical words of your own list, or of a branch of the thesaurus, change less?"""
    return lexicon.study_category(
        name, output, branch=branch, start=start, end=end, k=k, pos=pos, wordnet=wordnet, root=root,
        pair=pair, seed=seed, force=force, dataset=dataset,
    )  # fmt: skip
