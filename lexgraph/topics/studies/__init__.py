"""The five studies, as `Lexicon` offers them. Each gives tables, figures and a conclusion, and can write a folder.

- Ramiro et al. (2018): `chaining` and `simulation`, with `chaining_conclusion` and `chaining_figures`.
- Xu, Stellar & Xu (2021): `category_plans` chooses the words, `category_data` measures them, `category` runs the
  analyses, `category_results` records and judges them, and `category_figures` draws them.
- Shared: `study` collects a study's output, and `folder` writes it.

Every command imports this module, so those modules, which need pandas and matplotlib, are imported on use.
"""

from typing import TYPE_CHECKING

from lexgraph.errors import LexgraphError
from lexgraph.graph.connection import Graph
from lexgraph.loaders.inputs import Given
from lexgraph.model.choices import PROTOCOLS, Protocol, choose
from lexgraph.model.datasets import Language
from lexgraph.places import AnyPath
from lexgraph.queries.snapshot import DatasetChoice, Snapshot

if TYPE_CHECKING:
    from lexgraph.topics.studies.study import StudyAnswer

_RANGES = {"paths": (1, 1_000), "points": (3, 100), "trials": (1, 100_000), "seed": (0, 2**63)}


def study_chaining(
    snapshot: Snapshot,
    output: AnyPath | None = None,
    *,
    words: Given | None = None,
    protocol: Protocol = "paper",
    pos: str | None = None,
    simlex: Given | None = None,
    wordsim: Given | None = None,
    paths: int = 20,
    seed: int = 0,
    encoding: str = "utf-8",
    force: bool = False,
    dataset: DatasetChoice = None,
) -> "StudyAnswer":
    """Test which of five models best predicts the order in which words gained their senses (Ramiro et al. 2018).

    Args:
        output: The folder for the tables, figures and page. By default nothing is written.
        words: The words to score, as a file, a list, or a frame with the column `word`. By default, all.
        protocol: "paper" follows the paper's text, and "released" the authors' program.
        pos: Count only the senses with this part of speech.
        simlex: SimLex-999's ratings of word pairs, as a file, a frame, or a list of (word, word, rating).
        wordsim: WordSim-353's ratings, in the same forms.
        paths: How many paths are sampled from a model to estimate its cost, from 1 to 1,000.
        seed: The seed for sampling paths.
        encoding: The encoding of the files given as `words`, `simlex` and `wordsim`.
        force: Replace another study's results in `output`.
        dataset: The name of a dataset of senses, if not the default.

    Returns:
        A row for each model, with its mean log likelihood ratio, t test and share of the words won. `opening` has
        the conclusion, `tables` and `figures` have the other results by name, and `page` is the page's path.

    Raises:
        NotFoundError: No senses are loaded, or none of the chosen words has enough senses to be scored.
        InputError: A file cannot be read.
        LexgraphError: An option is out of range, or `output` holds another study or files that would be overwritten.

    Example:
        >>> study = lexicon.study_chaining(paths=2)
        >>> study["model"]
        ['exemplar', 'prototype', 'progenitor', 'local', 'chaining']
        >>> "game" in study.tables["words"]["word"]
        True
    """
    from lexgraph.topics.studies.chaining import run_chaining

    _check_ranges(paths=paths, seed=seed)
    settings = {"protocol": choose("protocol", protocol, PROTOCOLS), "pos": pos, "paths": paths, "seed": seed}
    ratings = {"SimLex-999": simlex, "WordSim-353": wordsim}
    return run_chaining(snapshot, settings, words, ratings, encoding, dataset, output, force)


def study_simulation(
    graph: Graph,
    output: AnyPath | None = None,
    *,
    points: int = 15,
    trials: int = 200,
    paths: int = 20,
    seed: int = 0,
    force: bool = False,
) -> "StudyAnswer":
    """Count how often each model links random points most cheaply (Ramiro et al. 2018, Fig. 2). It needs no data.

    Args:
        output: The folder for the tables, figures and page. By default nothing is written.
        points: How many points the space in the figure of paths has, from 3 to 100.
        trials: How many spaces of each size (5, 10, ... 30 points) are simulated, from 1 to 100,000.
        paths: How many paths are sampled from a model to estimate its cost, from 1 to 1,000.
        seed: The seed for the points and the paths.
        force: Replace another study's results in `output`.

    Returns:
        A row for each size of space and kind of path, with the number of spaces in which each model is cheapest.
        `opening`, `tables`, `figures` and `page` are as for `study_chaining`.

    Raises:
        LexgraphError: An option is out of range, or `output` holds another study or files that would be overwritten.

    Example:
        >>> row = lexicon.study_simulation(trials=2, paths=2)[0]
        >>> row["path"], row["points"], row["chaining"]
        ('likeliest', 5, 2)
    """
    from lexgraph.topics.studies.simulation import run_simulation

    _check_ranges(points=points, trials=trials, paths=paths, seed=seed)
    return run_simulation(points, trials, paths, seed, output, force)


def study_emotions(
    snapshot: Snapshot,
    output: AnyPath | None = None,
    *,
    language: Language | None = None,
    start: int | None = None,
    end: int | None = None,
    k: int | None = None,
    pos: str = "noun",
    protocol: Protocol = "paper",
    wordnet: AnyPath | None = None,
    pair: tuple[str, str] | None = None,
    seed: int = 0,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> "StudyAnswer":
    """Test whether typical emotion words change less (Xu, Stellar & Xu 2021). It needs vectors and the norms.

    Args:
        output: The folder for the tables, figures and page. By default nothing is written.
        language: "english" or "french". By default, the language of the vectors.
        start: A year of the first period. By default the paper's 1890, or the first if the vectors lack its decades.
        end: A year of the last period. By default the paper's 1990, or else the last.
        k: How many neighbours are compared. By default 100, or fewer if the vocabulary is small.
        pos: The part of speech of the words that can be neighbours, or "all".
        protocol: "released" treats missing values as the authors' program does; "paper" fills in none.
        wordnet: A WordNet folder, for the words' depths. None is downloaded.
        pair: Two words to follow through the decades. In English the default is awe and disgust.
        seed: The seed for the random categories that the result is tested against.
        force: Replace another study's results in `output`.
        dataset: The names of the vectors, norms and senses to use, if not the defaults.

    Returns:
        The main correlation and regression, a row for each statistic, beside the published values. `opening` has
        the conclusion, `tables` and `figures` have the other results by name, and `page` is the page's path.

    Raises:
        NotFoundError: The vectors, the norms or a decade are missing, or no word has a vector in both decades.
        LexgraphError: The vectors are of the other language, an option is out of range, or `output` holds
            another study or files that would be overwritten.

    Example:
        `lexicon.fetch("norms")` gets the real norms. These ratings are model-written.

        >>> from pathlib import Path
        >>> Path("tiny-norms").mkdir()
        >>> _ = Path("tiny-norms/1987_ratings").write_text("love 3.9\\nfear 3.8\\njoy 3.7\\nawe 3.0\\n")
        >>> _ = lexicon.load_norms("tiny-norms", name="tiny-norms")
        >>> lexicon.study_emotions().tables["words"]["word"]
        ['love', 'fear', 'joy', 'awe']
        >>> _ = lexicon.drop("tiny-norms")
    """
    from lexgraph.topics.studies.category import run_category
    from lexgraph.topics.studies.category_plans import plan_emotions

    _check_ranges(seed=seed)
    plan = plan_emotions(snapshot, language, start, end, choose("protocol", protocol, PROTOCOLS), pair, dataset)
    return run_category(snapshot, plan, k, pos, wordnet, seed, dataset, output, force)


def study_birds(
    snapshot: Snapshot,
    output: AnyPath | None = None,
    *,
    start: int | None = None,
    end: int | None = None,
    k: int | None = None,
    pos: str = "noun",
    protocol: Protocol = "paper",
    seed: int = 0,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> "StudyAnswer":
    """Test whether the names of typical birds change less, by Rosch's ratings (Xu, Stellar & Xu 2021).

    Args:
        output: The folder for the tables, figures and page. By default nothing is written.
        start: A year of the first period. By default the paper's 1970, or the first if the vectors lack its decades.
        end: A year of the last period. By default the paper's 1990, or else the last.
        k: How many neighbours are compared. By default 100, or fewer if the vocabulary is small.
        pos: The part of speech of the words that can be neighbours, or "all".
        protocol: "released" treats missing values as the authors' program does; "paper" fills in none.
        seed: The seed for the random categories that the result is tested against.
        force: Replace another study's results in `output`.
        dataset: The names of the vectors, norms and senses to use, if not the defaults.

    Returns:
        The main correlation and regression, a row for each statistic, beside the published values. `opening` has
        the conclusion, `tables` and `figures` have the other results by name, and `page` is the page's path.

    Raises:
        NotFoundError: The vectors, the norms or a decade are missing, or no bird has a vector in both decades.
        LexgraphError: The vectors are French, an option is out of range, or `output` holds another study or files
            that would be overwritten.

    Example:
        The starter has no norms, and the error says how to get them.

        >>> lexicon.study_birds()
        Traceback (most recent call last):
        lexgraph.errors.NotFoundError: No norms for birds are loaded. Run `lexgraph fetch norms` or ...
    """
    from lexgraph.topics.studies.category import run_category
    from lexgraph.topics.studies.category_plans import plan_birds

    _check_ranges(seed=seed)
    plan = plan_birds(snapshot, start, end, choose("protocol", protocol, PROTOCOLS), dataset)
    return run_category(snapshot, plan, k, pos, None, seed, dataset, output, force)


def study_category(
    snapshot: Snapshot,
    name: Given,
    output: AnyPath | None = None,
    *,
    branch: bool = False,
    start: int | None = None,
    end: int | None = None,
    k: int | None = None,
    pos: str = "noun",
    wordnet: AnyPath | None = None,
    root: str | None = None,
    pair: tuple[str, str] | None = None,
    seed: int = 0,
    force: bool = False,
    dataset: DatasetChoice = None,
) -> "StudyAnswer":
    """Test whether the typical words of any list, or of a branch of the thesaurus, change less.

    Args:
        name: A loaded list's name or a concept's code. Or the words themselves: a list, or a frame with the column
            `word` and optionally `rating` and other numeric predictors.
        output: The folder for the tables, figures and page. By default nothing is written.
        branch: Take `name` as a heading of the thesaurus.
        start: A year of the first period. By default, the first that the vectors have.
        end: A year of the last period. By default, the last that the vectors have.
        k: How many neighbours are compared. By default 100, or fewer if the vocabulary is small.
        pos: The part of speech of the words that can be neighbours, and of a branch's senses; or "all".
        wordnet: A WordNet folder, for the words' depths. It needs `root`.
        root: The WordNet sense that depth counts from, such as "bird.n.01".
        pair: Two of the words to follow through the decades.
        seed: The seed for the random categories that the result is tested against.
        force: Replace another study's results in `output`.
        dataset: The names of the vectors, senses and norms to use, if not the defaults.

    Returns:
        The main correlation and regression, a row for each statistic. `opening` has the conclusion, `tables` and
        `figures` have the other results by name, and `page` is the page's path.

    Raises:
        NotFoundError: There is no such list, concept, decade or root, or no word has a vector in both decades.
        InputError: The words cannot be read as a list.
        LexgraphError: An option is out of range, or `output` holds another study or files that would be overwritten.

    Example:
        >>> study = lexicon.study_category(["awe", "fear", "joy", "love", "pride"], start=1840, end=1890)
        >>> study[0]["analysis"], study[0]["statistic"], study[0]["n"]
        ('prototypicality and rate', 'r', 5)
        >>> study.tables["words"].columns[:3]
        ['word', 'prototypicality', 'rate']
    """
    from lexgraph.topics.studies.category import run_category
    from lexgraph.topics.studies.category_plans import plan_category

    if wordnet is not None and not root:
        raise LexgraphError("Depth in WordNet counts from a root. Add one, such as --root bird.n.01.")
    _check_ranges(seed=seed)
    plan = plan_category(snapshot, name, branch, start, end, pos, root, pair, dataset)
    return run_category(snapshot, plan, k, pos, wordnet, seed, dataset, output, force)


def _check_ranges(**options: int) -> None:
    for name, number in options.items():
        low, high = _RANGES[name]
        if not low <= number <= high:
            raise LexgraphError(f"--{name} must be a whole number from {low} to {high:,}, not {number!r}.")
