"""The arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from lexgraph.model.choices import STORED_NEIGHBOURS, Protocol, Route


def _decade(text: str) -> int:
    from lexgraph.model.decades import parse_decade

    return parse_decade(text)


def year_option(name: str, help: str) -> Any:
    """An option that chooses a period by one of its years, such as 1890, 1890s or 700BC."""
    return typer.Option(name, parser=_decade, metavar="YEAR", help=help)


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
        help="Answer from this dataset, not the default. Give it once for each kind of data.",
        autocompletion=_complete_dataset,
    ),
]
Pos = Annotated[
    str | None, typer.Option(help="Only this part of speech: noun, verb, adjective, adverb, or the data's own tag.")
]
K = Annotated[int, typer.Option("-k", "--k", help="The number of neighbours.")]
RateK = Annotated[
    int | None,
    typer.Option(
        "-k", "--k", help="The number of neighbours that a rate compares: 100, or fewer in a small vocabulary."
    ),
]
Start = Annotated[int | None, year_option("--from", "A year of the first period; by default the dataset's first.")]
End = Annotated[int | None, year_option("--to", "A year of the last period; by default the dataset's last.")]
Seed = Annotated[int, typer.Option(min=0, help="The seed for all random choices.")]
Name = Annotated[
    str | None, typer.Option(help="The dataset's name; by default the path's. A load from the same path replaces it.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Go ahead even if that destroys your edits, or data from another source.")
]
Source = Annotated[Path, typer.Argument(metavar="PATH", help="The file or folder to read.")]
Encoding = Annotated[str, typer.Option(help="The encoding of text files, such as cp1252, latin-1 or utf-16.")]
ProtocolOption = Annotated[
    Protocol, typer.Option(case_sensitive=False, help="Follow the paper's text, or its authors' released program.")
]
Decades = Annotated[
    list[str] | None,
    typer.Option(help="The periods, by years in them: `1890`, `1850-1900`, `1800,1890` or `700BC`; by default all."),
]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Also save a figure, as .svg, .png or .pdf.")]
Alive = Annotated[int | None, typer.Option(metavar="YEAR", help="Only the senses living in this year; -500 is 500 BC.")]
RouteOption = Annotated[
    Route, typer.Option(help="Write through Bolt, or rebuild the store by bulk import; by default the quicker.")
]
Top = Annotated[
    int,
    typer.Option(
        min=0,
        max=STORED_NEIGHBOURS,
        help="Store SIMILAR edges to this many neighbours. Fewer saves disk, and answers stay exact.",
    ),
]
Cite = Annotated[
    str | None, typer.Option("--cite", metavar="TEXT", help="How to cite the data. Figures and pages carry it.")
]
ChainRule = Annotated[
    Literal["meaning", "taxonomy"] | None,
    typer.Option(
        case_sensitive=False,
        help="Choose parents by taxonomy, wording and age together, the default, or by the paper's rule.",
    ),
]
Until = Annotated[int | None, typer.Option(metavar="YEAR", help="Only the senses that had arisen by this year.")]
WithPhrases = Annotated[bool, typer.Option(help="Include phrases, such as *make game of*.")]
WithOnce = Annotated[bool, typer.Option(help="Include senses that are attested only once.")]
