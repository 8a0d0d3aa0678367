"""The studies of Ramiro et al. (2018) and of Xu, Stellar & Xu (2021)."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lexgraph.cli.application import command, study
from lexgraph.cli.options import Datasets, Encoding, End, Pos, ProtocolOption, RateK, Seed, Start, year_option
from lexgraph.model.choices import Protocol
from lexgraph.model.datasets import Language

if TYPE_CHECKING:
    from lexgraph.lexicon import Lexicon
    from lexgraph.output.answer import Answer


Folder = Annotated[
    Path, typer.Option("-o", "--output", metavar="FOLDER", help="The folder for the tables, figures and page.")
]
Replace = Annotated[bool, typer.Option("--force", help="Delete the results that another study left in the folder.")]
Paths = Annotated[int, typer.Option(help="The number of paths sampled for a model's expected cost, up to 1,000.")]
PapersStart = Annotated[
    int | None,
    year_option("--from", "A year of the first period; by default the paper's, or else the dataset's first."),
]
PapersEnd = Annotated[
    int | None, year_option("--to", "A year of the last period; by default the paper's, or else the dataset's last.")
]
CompetingPos = Annotated[
    str,
    typer.Option(
        help="The part of speech whose words compete as neighbours, or `all`. It also selects a branch's senses."
    ),
]
MissingValues = Annotated[
    Protocol,
    typer.Option(
        case_sensitive=False,
        help="`released` follows the authors' program: a missing valence is 0, and only words "
        "that have a rate enter the comparison of estimates with ratings.",
    ),
]
WordNet = Annotated[
    str | None,
    typer.Option(help="For depth in WordNet: a folder with index.noun and data.noun. It is never downloaded."),
]
Pair = Annotated[
    tuple[str, str] | None, typer.Option(metavar="WORD WORD", help="Two members to follow through the decades.")
]


@command(study, "chaining")
def study_chaining(
    lexicon: Lexicon,
    output: Folder,
    words: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Only these words: one a line, or a column headed `word`.")
    ] = None,
    protocol: ProtocolOption = "paper",
    pos: Pos = None,
    simlex: Annotated[
        Path | None, typer.Option(metavar="FILE", help="SimLex-999, or other lines of word, word and score.")
    ] = None,
    wordsim: Annotated[
        Path | None, typer.Option(metavar="FILE", help="WordSim-353, or other lines of word, word and score.")
    ] = None,
    paths: Paths = 20,
    seed: Seed = 0,
    encoding: Encoding = "utf-8",
    force: Replace = False,
    dataset: Datasets = None,
) -> Answer:
    """Test the five models of sense emergence on a whole thesaurus (Ramiro et al. 2018).

    Prints a verdict on each of the paper's findings, then each model's mean score and share of the words won.

    Columns: `model`, `mean_llr`, `low`, `high`, `t`, `p`, `words`, `share_of_wins`.

    Writes the tables `models`, `paired` (chaining against each other model) and `winners`; the same three with
    `old-english-` in front; `superiority` and `words` (each word's scores); `costs` and `word-costs`; `reuse` and
    `reuse-by-year`; `similarity` and `similarity-pairs`; `published`, `left-out` and `unscored`. The main ones are
    drawn too.
    """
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


@command(study, "simulation", asks=False)
def study_simulation(
    lexicon: Lexicon,
    output: Folder,
    points: Annotated[int, typer.Option(help="The number of points in the figure, from 3 to 100.")] = 15,
    trials: Annotated[int, typer.Option(help="The number of spaces of each size in the tally, up to 100,000.")] = 200,
    paths: Paths = 20,
    seed: Seed = 0,
    force: Replace = False,
) -> Answer:
    """Run the five models among random points, and tally the cheapest (Ramiro et al. 2018, Fig. 2).

    Needs no data. Writes `paths` and `costs`, for one set of points, and `cheapest` and `tally`, for sets of 5 to 30.

    Columns: `path`, `points`, `exemplar`, `prototype`, `progenitor`, `local`, `chaining`.
    """
    return lexicon.study_simulation(output, points=points, trials=trials, paths=paths, seed=seed, force=force)


@command(study, "emotions")
def study_emotions(
    lexicon: Lexicon,
    output: Folder,
    language: Annotated[
        Language | None,
        typer.Option(
            case_sensitive=False,
            help="By default, the list that the vectors cover better. Vectors of the other language are refused.",
        ),
    ] = None,
    start: PapersStart = None,
    end: PapersEnd = None,
    k: RateK = None,
    pos: CompetingPos = "noun",
    protocol: MissingValues = "paper",
    wordnet: WordNet = None,
    pair: Pair = None,
    seed: Seed = 0,
    force: Replace = False,
    dataset: Datasets = None,
) -> Answer:
    """Test whether typical emotion words change less, in English or French (Xu, Stellar & Xu 2021).

    Needs the norms. See `study category` for the columns, and the tables and figures written.
    """
    return lexicon.study_emotions(
        output, language=language, start=start, end=end, k=k, pos=pos, protocol=protocol, wordnet=wordnet,
        pair=pair, seed=seed, force=force, dataset=dataset,
    )  # fmt: skip


@command(study, "birds")
def study_birds(
    lexicon: Lexicon,
    output: Folder,
    start: PapersStart = None,
    end: PapersEnd = None,
    k: RateK = None,
    pos: CompetingPos = "noun",
    protocol: MissingValues = "paper",
    seed: Seed = 0,
    force: Replace = False,
    dataset: Datasets = None,
) -> Answer:
    """Test whether the names of typical birds change less (Xu, Stellar & Xu 2021).

    Needs the norms. See `study category` for the columns, and the tables and figures written.
    """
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
    k: RateK = None,
    pos: CompetingPos = "noun",
    wordnet: WordNet = None,
    root: Annotated[
        str | None, typer.Option(help="The WordNet sense that depth counts from, such as bird.n.01.")
    ] = None,
    pair: Pair = None,
    seed: Seed = 0,
    force: Replace = False,
    dataset: Datasets = None,
) -> Answer:
    """Test whether the typical words of your own list, or of a branch of the thesaurus, change less.

    Columns: `analysis`, `statistic`, `value`, `p`, `n`, `p_matched`.

    Writes, as far as the data allow, the tables `results` (the headline), `words`, `random-categories`,
    `correlations`, `models` and `coefficients`; `neighbours`, `most-changed` and `least-changed` (three neighbours in
    each decade); `estimates`, `word-age`, `rated-words`, `wordnet`, `choice-of-k`, `densities`, `pair` and
    `pair-map`; `published` and `left-out`.

    The figures are `rate`, `bounded-rate`, `estimates` and `word-age` (scatters with a 95% band);
    `random-categories`; `coefficients-MODEL` (with standard errors); `influence` (the 45 largest Cook's distances);
    `densities` (of rates; for birds, beside the English emotions'); `choice-of-k` (20 to 100); `wordnet` (split into
    `wordnet-positive` and `wordnet-negative` if valence has both signs); and `pair`.
    """
    return lexicon.study_category(
        name, output, branch=branch, start=start, end=end, k=k, pos=pos, wordnet=wordnet, root=root,
        pair=pair, seed=seed, force=force, dataset=dataset,
    )  # fmt: skip
