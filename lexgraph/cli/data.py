"""Commands that fill the graph, and list, choose and drop its datasets."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import DATA, Format, command, emit, load
from lexgraph.cli.options import Cite, DatasetName, Encoding, Force, Name, RouteOption, Source, Top
from lexgraph.model.choices import STORED_NEIGHBOURS

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


@command(panel=DATA, asks=False)
def demo(lexicon: Lexicon, format: Format) -> Answer:
    """Load the starter, and run `chain`, `neighbours` and `change` on it."""
    from lexgraph.output.answer import Answer
    from lexgraph.topics.fetching import offer_small_sources

    answer = lexicon.demo()
    in_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    if not in_terminal or format != "table":
        return answer
    emit(answer, "table")
    for source in offer_small_sources(answer["name"]):
        emit(lexicon.fetch(source, yes=True), "table")
    return Answer("`lexgraph fetch` lists all the public datasets.", (), ())


@command(load, "hte", asks=False)
def load_hte(
    lexicon: Lexicon,
    path: Source,
    name: Name = None,
    cite: Cite = None,
    encoding: Encoding = "utf-8",
    force: Force = False,
    route: RouteOption = "auto",
) -> Answer:
    """Load dated senses: per-word sheets, the thesaurus's licensed export, or a table of word, code and date.

    Prints the dataset as `datasets` does.
    """
    return lexicon.load_hte(path, name=name, cite=cite, encoding=encoding, force=force, route=route)


@command(load, "dictionary", asks=False)
def load_dictionary(
    lexicon: Lexicon,
    path: Source,
    name: Name = None,
    cite: Cite = None,
    language: Annotated[
        str | None, typer.Option(help="For JSON Lines: the name or code of the language to load, if not English.")
    ] = None,
    encoding: Encoding = "utf-8",
    force: Force = False,
    route: RouteOption = "auto",
) -> Answer:
    """Load a dictionary: a table of word, definition and date, or Wiktionary as wiktextract's JSON Lines.

    Prints the dataset as `datasets` does.
    """
    return lexicon.load_dictionary(
        path, name=name, cite=cite, language=language, encoding=encoding, force=force, route=route
    )


@command(load, "histwords", asks=False)
def load_histwords(
    lexicon: Lexicon,
    path: Source,
    name: Name = None,
    cite: Cite = None,
    decades: Annotated[
        list[str] | None, typer.Option(help="Load only these decades, as `1890,1990` or `1900-1990`.")
    ] = None,
    top: Top = STORED_NEIGHBOURS,
    force: Force = False,
    route: RouteOption = "auto",
) -> Answer:
    """Load word vectors by decade from a HistWords folder or zip.

    Prints the dataset as `datasets` does.
    """
    chosen = ",".join(decades) if decades else None
    return lexicon.load_histwords(path, name=name, cite=cite, decades=chosen, top=top, force=force, route=route)


@command(load, "vectors", asks=False)
def load_vectors(
    lexicon: Lexicon,
    path: Source,
    name: Name = None,
    cite: Cite = None,
    encoding: Encoding = "utf-8",
    top: Top = STORED_NEIGHBOURS,
    force: Force = False,
    route: RouteOption = "auto",
) -> Answer:
    """Load your own vectors: a folder of word2vec files, text or binary, named by year.

    Prints the dataset as `datasets` does.
    """
    return lexicon.load_vectors(path, name=name, cite=cite, encoding=encoding, top=top, force=force, route=route)


@command(load, "norms", asks=False)
def load_norms(
    lexicon: Lexicon,
    path: Source,
    name: Name = None,
    cite: Cite = None,
    force: Force = False,
    encoding: Encoding = "utf-8",
) -> Answer:
    """Load the emotion and bird norms, valence and ages of acquisition: whichever the folder has.

    Prints the dataset as `datasets` does.
    """
    return lexicon.load_norms(path, name=name, cite=cite, force=force, encoding=encoding)


@command(load, "category", asks=False)
def load_category(
    lexicon: Lexicon,
    path: Source,
    name: Name = None,
    cite: Cite = None,
    force: Force = False,
    encoding: Encoding = "utf-8",
) -> Answer:
    """Load your own word list: a word on each line, or a table with a rating and other predictors.

    Prints the dataset as `datasets` does.
    """
    return lexicon.load_category(path, name=name, cite=cite, force=force, encoding=encoding)


@command(panel=DATA, asks=False)
def datasets(lexicon: Lexicon) -> Answer:
    """List the datasets in the graph.

    Columns: `name`, `kind`, `default`, `words`, `senses`, `concepts`, `usages`, `decades`, `span`, `source`,
    `licence`, `loaded`, `illustrative`.
    """
    return lexicon.datasets()


@command(panel=DATA, asks=False)
def use(lexicon: Lexicon, name: DatasetName) -> Answer:
    """Make a dataset the default of its kind."""
    return lexicon.use(name)


@command(panel=DATA, asks=False)
def drop(lexicon: Lexicon, name: DatasetName, force: Force = False) -> Answer:
    """Delete a dataset. A corpus's control is deleted with it."""
    return lexicon.drop(name, force=force)


@command(panel=DATA, asks=False)
def fetch(
    lexicon: Lexicon,
    source: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="The dataset to fetch. Leave it out for the list.")
    ] = None,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[WORD]...", help="For wiktionary: add these words. Leave them out for all of English."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Accept the terms without being asked.")] = False,
    name: Annotated[str | None, typer.Option(help="The dataset's name, if not the source's.")] = None,
    decades: Annotated[
        list[str] | None,
        typer.Option(help="For vectors: download and load only these, as `1890,1990` or `1900-1990`."),
    ] = None,
    top: Annotated[
        int | None, typer.Option(help=f"For vectors: store edges to this many neighbours, not {STORED_NEIGHBOURS}.")
    ] = None,
    force: Force = False,
) -> Answer:
    """Download, check and load a public dataset. With no name, list them.

    Columns of the list: `name`, `kind`, `size`, `about`, `source`, `terms`.
    """
    chosen = ",".join(decades) if decades else None
    return lexicon.fetch(source, *(words or ()), yes=yes, name=name, decades=chosen, top=top, force=force)
