"""The studies of Ramiro et al. (2018)."""

from pathlib import Path
from typing import Annotated

import typer

from lexgraph.cli.application import Answer, Datasets, Encoding, Lexicon, Pos, Seed, command, study
from lexgraph.cli.senses import ProtocolOption

Folder = Annotated[
    Path, typer.Option("-o", "--output", metavar="FOLDER", help="Where the tables, figures and page go.")
]
Replace = Annotated[bool, typer.Option("--force", help="Delete the results that another study left in the folder.")]
Paths = Annotated[int, typer.Option(help="How many paths are drawn from a model for its expected cost.")]


@command(study)
def chaining(
    lexicon: Lexicon,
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
) -> Answer:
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
    lexicon: Lexicon,
    output: Folder,
    points: Annotated[int, typer.Option(help="How many points the drawn space has.")] = 15,
    trials: Annotated[int, typer.Option(help="How many spaces of each size are tallied.")] = 200,
    paths: Paths = 20,
    seed: Seed = 0,
    force: Replace = False,
) -> Answer:
    """Run the five models among random points, and tally the cheapest (Ramiro et al. 2018, Fig. 2)."""
    return lexicon.study_simulation(output, points=points, trials=trials, paths=paths, seed=seed, force=force)
