"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from lexgraph.model.choices import Protocol


def _decade(text: str) -> int:
    from lexgraph.model.decades import parse_decade

    return parse_decade(text)


def _complete_word(incomplete: str) -> list[str]:
    from lexgraph.topics.datasets import complete_word

    return complete_word(incomplete)


def _complete_dataset(incomplete: str) -> list[str]:
    from lexgraph.topics.datasets import complete_dataset

    return complete_dataset(incomplete)


Word = Annotated[str, typer.Argument(help="A word, in any letter case.", autocompletion=_complete_word)]
Words = Annotated[list[str] | None, typer.Argument(help="Words, in any letter case.", autocompletion=_complete_word)]
DatasetName = Annotated[
    str, typer.Argument(help="A name that `lexgraph datasets` lists.", autocompletion=_complete_dataset)
]
Datasets = Annotated[
    list[str] | None,
    typer.Option(
        "--dataset",
        help="Answer from this dataset, not the default. Once for each kind.",
        autocompletion=_complete_dataset,
    ),
]
Pos = Annotated[
    str | None, typer.Option(help="Only this part of speech: noun, verb, adjective, or the data's own tag.")
]
K = Annotated[int, typer.Option("-k", "--k", help="How many neighbours.")]
Start = Annotated[int | None, typer.Option("--from", parser=_decade, metavar="DECADE", help="The first decade.")]
End = Annotated[int | None, typer.Option("--to", parser=_decade, metavar="DECADE", help="The last decade.")]
Seed = Annotated[int, typer.Option(min=0, help="Seeds all that is random.")]
Name = Annotated[
    str | None, typer.Option(help="The dataset's name; by default the path's. A load from the same path replaces it.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Go ahead even if that destroys your edits, or data from another source.")
]
Source = Annotated[Path, typer.Argument(metavar="PATH", help="The file or folder.")]
Encoding = Annotated[str, typer.Option(help="The encoding of text files, such as cp1252, latin-1 or utf-16.")]
ProtocolOption = Annotated[
    Protocol, typer.Option(case_sensitive=False, help="The paper's text, or what its authors' released program does.")
]
Decades = Annotated[list[str] | None, typer.Option(help="1890, 1850-1900, 1890,1990 or 700BC. By default, all.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw it too, as .svg, .png or .pdf.")]
