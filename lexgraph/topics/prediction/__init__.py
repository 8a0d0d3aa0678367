"""The fitted models: the questions `predict`, `evaluate_senses` and `evaluate_predict`."""

from lexgraph.analysis.prediction import PREDICT_LEVELS, TABLES, EvaluationTable, Level
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.model.choices import choose
from lexgraph.model.datasets import Dataset
from lexgraph.model.dates import show_year
from lexgraph.output.answer import Answer
from lexgraph.queries.senses import headings, headings_of, senses_of
from lexgraph.queries.snapshot import DatasetChoice, Snapshot

_LAST_YEAR = 9999


def predict(
    snapshot: Snapshot, word: str, *, year: int, top: int = 20, level: Level = "category", dataset: DatasetChoice = None
) -> Answer:
    """Rank the new main categories that a word might reach next, from its senses up to and including `year`.

    Args:
        word: A headword of the thesaurus.
        year: Nothing about the word after this year is used, except to fill in `reached`.
        top: How many to list.
        level: "category" ranks the main categories in which the word has had no sense. "concept" ranks the
            concepts that it lacks, many of which are close to senses that it has.
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each, likeliest first: `rank`, `code`, `concept` (its heading), `probability`, `extends`,
        `extends_code`, `reason`, `like` and `reached`.

    Raises:
        NotFoundError: The word is unknown, or has no sense by `year`.
        LexgraphError: `top` or `year` is out of range, or the dataset has no codes or is too small to learn from.

    Example:
        >>> lexicon.predict("game", year=1600, top=3)["concept"]
        ['Fool', 'Intellect', 'Leader']
    """
    from lexgraph.analysis.prediction.holdout import fold_of
    from lexgraph.analysis.prediction.ranking import forecast
    from lexgraph.queries.whole_thesaurus import WholeThesaurus
    from lexgraph.topics.prediction.fits import forecast_fit, sense_table
    from lexgraph.topics.prediction.forecast import forecast_table

    level = choose("level", level, PREDICT_LEVELS)
    if top < 1:
        raise LexgraphError(f"--top must be 1 or more, not {top}.")
    if year > _LAST_YEAR:
        raise LexgraphError(f"--year must have four digits at most, not {year}.")
    thesaurus = _thesaurus(snapshot, dataset)
    senses = senses_of(snapshot, thesaurus, word)
    oldest = min(senses, key=lambda sense: sense.first)
    word, fold = oldest.word, fold_of(oldest.word)
    if year < oldest.first:
        raise NotFoundError(
            f'"{word}" has no sense by {show_year(year)} in {thesaurus.name}. '
            f"Its first is from {oldest.since}: give --year {oldest.first} or later."
        )
    whole = WholeThesaurus(snapshot, thesaurus)
    table = sense_table(whole)
    found = forecast(table, senses, year, forecast_fit(whole, table, fold), top, level)
    # A main category spans the parts of speech, and takes its noun's heading if it has one.
    nouns = headings_of(snapshot, thesaurus, [f"{c.code} n" for c in found.ranked]) if level == "category" else {}
    return forecast_table(found, word, year, level, {code.removesuffix(" n"): name for code, name in nouns.items()})


def evaluate_senses(
    snapshot: Snapshot,
    *,
    train: str | None = None,
    test: str | None = None,
    show: EvaluationTable = "models",
    dataset: DatasetChoice = None,
) -> Answer:
    """Score the fitted model, its two baselines and the paper's five models on held-out words.

    Args:
        train: The thesaurus to fit to. It defaults to `dataset`.
        test: The thesaurus to test on. Without it, each fifth of the words is held out in turn.
        show: The table to return: "models", "groups" or "coefficients".
        dataset: The thesaurus, if not the default.

    Returns:
        For "models", a row for each model: `model`, `mean_llr`, `low`, `high`, `words`, `per_sense` and
        `temperature`. Its `.more` holds what each group of features adds, and the main coefficients.

    Raises:
        LexgraphError: `train` and `test` are the same or have no codes, or too few words gained senses.

    Example:
        >>> lexicon.evaluate_senses()["model"][4:6]
        ['chaining', 'fitted']
    """
    from lexgraph.analysis.prediction.emergence import fit_emergence
    from lexgraph.analysis.prediction.evaluation import evaluate_emergence
    from lexgraph.queries.whole_thesaurus import WholeThesaurus
    from lexgraph.topics.prediction.fits import kept_fit
    from lexgraph.topics.prediction.tables import coefficients_table, groups_table, models_table

    show = choose("table", show, TABLES)
    source, target, how = _train_and_test(snapshot, train, test, dataset)
    trained = WholeThesaurus(snapshot, source)

    def coefficients(whole: bool) -> Answer:
        fit = kept_fit(trained, "emergence", lambda: fit_emergence(trained.words))
        return coefficients_table(fit, headings(snapshot, source), whole)

    if show == "coefficients":
        return coefficients(whole=True)
    tested = WholeThesaurus(snapshot, target).words if target else None
    scores = evaluate_emergence(trained.words, tested)
    if show == "groups":
        return groups_table(scores, alone=True)
    answer = models_table(scores, how)
    answer.more += [groups_table(scores, alone=False), coefficients(whole=False)]
    return answer


def evaluate_predict(
    snapshot: Snapshot, *, train: str | None = None, test: str | None = None, dataset: DatasetChoice = None
) -> Answer:
    """Measure how high `predict`, chaining and popularity rank the concepts that held-out words reached next.

    Args:
        train: The thesaurus to fit to. It defaults to `dataset`.
        test: The thesaurus to test on. Without it, each fifth of the words is held out in turn.
        dataset: The thesaurus, if not the default.

    Returns:
        A row for each `level` and `model`: the mean reciprocal rank `mrr` and the share in the top 100 `hits`,
        each with its interval, then `coverage` and `words`.

    Raises:
        LexgraphError: `train` and `test` are the same or have no codes, or the words share too few concepts.

    Example:
        >>> lexicon.evaluate_predict()["model"][:3]
        ['popularity', 'chaining', 'fitted']
    """
    from lexgraph.analysis.prediction.evaluation import evaluate_forecast
    from lexgraph.queries.whole_thesaurus import WholeThesaurus
    from lexgraph.topics.prediction.tables import ranking_table

    source, target, how = _train_and_test(snapshot, train, test, dataset)
    tested = WholeThesaurus(snapshot, target).words if target else None
    return ranking_table(evaluate_forecast(WholeThesaurus(snapshot, source).words, tested), how)


def _thesaurus(snapshot: Snapshot, choice: DatasetChoice) -> Dataset:
    """The chosen dataset of senses, which must have concept codes."""
    dataset = snapshot.dataset("senses", choice)
    if not dataset.concepts:
        raise LexgraphError(
            f'"{dataset.name}" is a dictionary with no concept codes, and the fitted models need a thesaurus\'s. '
            "Name one that `lexgraph datasets` lists with concepts, or load one with `lexgraph load hte PATH`."
        )
    return dataset


def _train_and_test(
    snapshot: Snapshot, train: str | None, test: str | None, dataset: DatasetChoice
) -> tuple[Dataset, Dataset | None, str]:
    """The dataset to fit to, the one to test on (None to cross-validate), and a phrase for the title."""
    for named in (snapshot.catalogue.find(name) for name in (train, test) if name):
        if named.kind != "senses":
            raise LexgraphError(f'"{named.name}" is a dataset of {named.kind}, and this needs one of senses.')
    source = _thesaurus(snapshot, train or dataset)
    if not test:
        return source, None, "cross-validated by word"
    target = _thesaurus(snapshot, test)
    if target == source:
        raise LexgraphError(
            f'"{source.name}" cannot be both trained and tested on. '
            "Name another with --train, or leave out --test to cross-validate."
        )
    return source, target, f"fitted to {source.name} and tested on {target.name}"
