"""The studies of Ramiro et al. (2018) and of Xu, Stellar & Xu (2021)."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import command, study
from lexgraph.cli.options import (
    Datasets,
    Encoding,
    End,
    Pos,
    ProtocolOption,
    Seed,
    Start,
)
from lexgraph.model.choices import Protocol
from lexgraph.model.datasets import Language

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


Folder = Annotated[
    Path, typer.Option("-o", "--output", metavar="FOLDER", help="Where the tables, figures and page go.")
]
Replace = Annotated[bool, typer.Option("--force", help="Delete the results that another study left in the folder.")]
Paths = Annotated[int, typer.Option(help="How many paths are drawn from a model for its expected cost.")]


@command(study)
def chaining(
    lexicon: "Lexicon",
    output: Folder,
    words: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Only these words: one a line, or a column headed `word`.")
    ] = None,
    protocol: ProtocolOption = "paper",
    pos: Pos = None,
    simlex: Annotated[Path | None, typer.Option(metavar="FILE", help="SimLex-999's ratings.")] = None,
    wordsim: Annotated[Path | None, typer.Option(metavar="FILE", help="WordSim-353's ratings.")] = None,
    paths: Paths = 20,
    seed: Seed = 0,
    encoding: Encoding = "utf-8",
    force: Replace = False,
    dataset: Datasets = None,
) -> "Answer":
    """Test the five models of sense emergence on a whole thesaurus (Ramiro et al. 2018)."""
    return lexicon.study_chaining(
        output,
        words=words,
        protocol=protocol,
        pos=pos,
        simlex=simlex,
        wordsim=wordsim,
        paths=paths,
        seed=seed,
        encoding=encoding,
        force=force,
        dataset=dataset,
    )


@command(study, asks=False)
def simulation(
    lexicon: "Lexicon",
    output: Folder,
    points: Annotated[int, typer.Option(help="How many points the drawn space has.")] = 15,
    trials: Annotated[int, typer.Option(help="How many spaces of each size are tallied.")] = 200,
    paths: Paths = 20,
    seed: Seed = 0,
    force: Replace = False,
) -> "Answer":
    """Run the five models among random points, and tally the cheapest (Ramiro et al. 2018, Fig. 2)."""
    return lexicon.study_simulation(output, points=points, trials=trials, paths=paths, seed=seed, force=force)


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


@command(study, "emotions")
def study_emotions(
    lexicon: "Lexicon",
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
) -> "Answer":
    """Do typical emotion words change less? After Xu, Stellar & Xu (2021), in English or French."""
    return lexicon.study_emotions(
        output, language=language, start=start, end=end, k=k, pos=pos, protocol=protocol, wordnet=wordnet,
        pair=pair, seed=seed, force=force, dataset=dataset,
    )  # fmt: skip


@command(study, "birds")
def study_birds(
    lexicon: "Lexicon",
    output: Folder,
    start: _From = 1970,
    end: _To = 1990,
    k: _K = None,
    pos: _Pos = "noun",
    protocol: _Protocol = "paper",
    seed: Seed = 0,
    force: Replace = False,
    dataset: Datasets = None,
) -> "Answer":
    """Do the names of typical birds change less? After Xu, Stellar & Xu (2021)."""
    return lexicon.study_birds(
        output, start=start, end=end, k=k, pos=pos, protocol=protocol, seed=seed, force=force, dataset=dataset
    )


@command(study, "category")
def study_category(
    lexicon: "Lexicon",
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
) -> "Answer":
    """Do the typical words of your own list, or of a branch of the thesaurus, change less?"""
    return lexicon.study_category(
        name, output, branch=branch, start=start, end=end, k=k, pos=pos, wordnet=wordnet, root=root,
        pair=pair, seed=seed, force=force, dataset=dataset,
    )  # fmt: skip
