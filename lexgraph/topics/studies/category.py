"""The study of Xu, Stellar & Xu (2021) for one category. Each `_add_` function makes one section of its page."""

from functools import partial

import numpy as np
import pandas as pd

from lexgraph.analysis.categories import bounded_rates, random_categories, rates
from lexgraph.analysis.change import USUAL_K, choose_k, words_needed
from lexgraph.analysis.regression import MIN_WORDS_TO_FIT, InsufficientDataError
from lexgraph.errors import LexgraphError
from lexgraph.loaders.wordnet import open_wordnet
from lexgraph.model.datasets import ACQUISITION, Dataset
from lexgraph.model.dates import show_year
from lexgraph.model.decades import period_holding, period_noun, periods_to_compare, show_comparison
from lexgraph.places import AnyPath
from lexgraph.progress import say
from lexgraph.queries.snapshot import DatasetChoice, Snapshot
from lexgraph.queries.usages import competitors, count_competitors
from lexgraph.topics.change import note_on_k
from lexgraph.topics.studies import category_data
from lexgraph.topics.studies import category_figures as figures
from lexgraph.topics.studies.category_data import CategoryData, PredictorSources
from lexgraph.topics.studies.category_plans import BOUNDED_K, CHOICES_OF_K, PAPER, Plan, norms_dataset
from lexgraph.topics.studies.category_results import Results, conclude, headline_table
from lexgraph.topics.studies.study import Study, StudyAnswer, checksum, decimal

_ALWAYS_WRITTEN = ("results", "words", "most-changed", "least-changed", "neighbours")
_MAX_TREE_WORDS = 200


def run_category(
    snapshot: Snapshot, plan: Plan, k: int | None, pos: str, wordnet: AnyPath | None, seed: int,
    dataset: DatasetChoice, output: AnyPath | None, force: bool,
) -> StudyAnswer:  # fmt: skip
    """Carry out a plan. The other arguments are those of `study_category`."""
    vectors, (start, end) = plan.vectors, plan.span
    tags, notes = competitors(vectors, USUAL_K if k is None else k, None if pos.lower() == "all" else pos)
    sizes = count_competitors(snapshot, vectors, plan.span, tags, words_needed(k or USUAL_K))
    chosen_k = choose_k(k, sizes, f"{vectors.name} ({', '.join(tags)})" if tags else vectors.name)
    notes += note_on_k(k, chosen_k)
    sources = _open_sources(snapshot, plan, wordnet, dataset)
    parameters = {
        "category": plan.category.name,
        "from": start,
        "to": end,
        "k": chosen_k,
        "neighbours": ", ".join(tags) or "all words",
        "protocol": plan.protocol,
        "wordnet": sources.wordnet and sources.wordnet.name,
        "root": plan.root,
        "pair": plan.pair,
        "seed": seed,
        "words_checksum": checksum(plan.category.members),
    }
    study = Study(plan.title, tuple(snapshot.datasets), parameters, PAPER, notes=[*notes, *plan.notes])
    study.check_folder(output, force, *_ALWAYS_WRITTEN)

    data = category_data.read_data(snapshot, study, plan, sources, chosen_k, tags)
    words = category_data.word_table(data, plan.span, data.listed.index)
    results = Results(study, _missing_terms(data, words, sources))
    for term, why in results.missing_terms.items():
        study.leave_out(f"The term {term.replace('_', ' ')}, and what rests on it", why)
    _add_main(study, results, data, words, seed)
    _add_densities(study, results, data, words)
    _add_random_categories(study, results, plan)
    _add_extremes(study, data, words)
    if plan.pair:
        _add_pair(study, data, words, plan.pair)
    if results.has("rating"):
        _add_ratings(study, results, data, words)
    if plan.with_bounded_rate:
        _add_bounded_rate(study, results, data, words)
    if plan.with_more_predictors:
        _add_more_predictors(study, results, data, words)
    if plan.root and data.wordnet_positions:
        _add_wordnet_trees(study, data, plan.root)
    _add_choice_of_k(study, results, data, words)
    results.add_tables()
    table = words.dropna(axis=1, how="all")
    table = table.astype({name: "Int64" for name in ("senses", "depth") if name in table})
    study.table("words", "The words", table.reset_index(), max_rows=10)
    conclude(study, results, data, len(words), pos)

    notes = [f"{len(words):,} of the {len(plan.category.members):,} listed words are studied."]
    if results.random_categories:
        notes.append("p is the paper's test, which flatters. p_matched is against matched random categories.")
    study.section("Results")
    study.table("results", f"{plan.title}, {plan.show_span()}", headline_table(results, plan), notes)
    # The summary is made last and shown first.
    *sections, summary = study.sections
    study.sections = [summary, *(section for section in sections if section.contents)]
    return study.finish("results", output, force)


def _open_sources(snapshot: Snapshot, plan: Plan, wordnet: AnyPath | None, dataset: DatasetChoice) -> PredictorSources:
    thesaurus = acquisition = nouns = None
    if plan.with_word_age or plan.with_more_predictors:
        thesaurus = _thesaurus(snapshot, plan, dataset)
    if plan.with_more_predictors and (norms := norms_dataset(snapshot, ACQUISITION, dataset)):
        acquisition = snapshot.dataset("categories", norms.name)
    if plan.root:
        nouns = open_wordnet(None if wordnet is None else str(wordnet))
    return PredictorSources(thesaurus, acquisition, nouns)


def _thesaurus(snapshot: Snapshot, plan: Plan, choice: DatasetChoice) -> Dataset | None:
    """The senses to count and date. Illustrative ones enter a study of real vectors only if they are named."""
    is_named = any(dataset.kind == "senses" for dataset in snapshot.chosen(choice))
    is_illustrative = any(dataset.default and dataset.illustrative for dataset in snapshot.catalogue.of_kind("senses"))
    if is_illustrative and not (is_named or plan.vectors.illustrative):
        return None
    return snapshot.dataset_to_join_if_any("senses", choice)


def _missing_terms(data: CategoryData, words: pd.DataFrame, sources: PredictorSources) -> dict[str, str]:
    """Find the terms that the plan uses and no word has a value for, each with the reason."""
    plan, missing = data.plan, {}
    if words["frequency"].isna().all():
        missing["log_frequency"] = f"{plan.vectors.name} has no frequencies for these words in {plan.labels[0]}."
    if data.listed["rating"].isna().all():
        missing["rating"] = "The list has no ratings."
    if plan.published and "β valence" in plan.published.numbers["main"] and "valence" not in plan.controls:
        missing["valence"] = "The norms were loaded without it."
    if not data.noun_senses:
        why = "No thesaurus but the starter is loaded: see `lexgraph load hte`."
        if sources.thesaurus:
            why = f"{sources.thesaurus.name} has none of the words."
        if plan.with_more_predictors:
            missing["senses"] = why
        if plan.with_word_age and "rating" not in missing:
            missing["first_year"] = why
    if plan.with_more_predictors and not data.wordnet_positions:
        if not plan.root:
            missing["depth"] = "Name the WordNet sense that it counts from, such as --root bird.n.01."
        elif not sources.wordnet:
            missing["depth"] = "Name a WordNet folder with --wordnet."
        else:
            missing["depth"] = f"No word has a sense under {plan.root}."
    if plan.with_more_predictors and not data.ages_of_acquisition:
        missing["acquisition"] = "No loaded norms give these words an age of acquisition (AoA_all.xlsx)."
    return missing


def _add_main(study: Study, results: Results, data: CategoryData, words: pd.DataFrame, seed: int) -> None:
    """Add the main correlation and regression. `words` gains the column `cooks_distance`."""
    plan, (start, end), (first, last) = data.plan, data.plan.labels, data.spaces.values()
    study.section(
        "Do typical words change less?",
        f"A word's rate is the Jaccard distance between its {data.k} nearest neighbours in "
        f"{start} and in {end}. Its prototypicality is √(2π) · exp(−|x − μ|²), with μ "
        f"the mean vector of the studied words. Predictors are taken in {start}.",
    )
    correlation = results.correlate(words, plan.predictor, "rate")
    if any(dataset.is_starter and dataset.kind == "vectors" for dataset in study.datasets):
        study.leave_out("The test against random categories", "The starter has too few rare words for it to be fair.")
    elif correlation:
        typicality = words[plan.predictor].dropna()
        ratings = list(typicality) if plan.predictor == "rating" else None
        say("Drawing random categories...")
        try:
            drawn = random_categories(first, last, list(typicality.index), data.k, data.tags, seed, ratings)
            results.random_categories, results.p_matched = drawn, drawn.p(correlation.r)
        except InsufficientDataError as reason:
            study.leave_out("The test against random categories", f"{str(reason).capitalize()}.")
    label = "Rated prototypicality" if plan.predictor == "rating" else f"Prototypicality in {start}"
    labels = (label, f"Rate of change, {plan.show_span()}")
    results.add_scatter("rate", words[[plan.predictor, "rate"]], labels, correlation, results.p_matched)
    if fit := results.regress("main", words, "rate", [plan.predictor, *plan.controls], plan.show_span()):
        words["cooks_distance"] = fit.cooks
        caption = "Cook's distance of the words that weigh most on that regression. The line is at 4/n."
        study.figure("influence", caption, partial(figures.draw_influence, fit.cooks), (7.4, 3.4))


def _add_densities(study: Study, results: Results, data: CategoryData, words: pd.DataFrame) -> None:
    plan = data.plan
    groups = {plan.category.name: words}
    if other := plan.compared_with:
        groups[other.name] = category_data.rates_of_category(study, data, other)
        if absent := len(other.members) - len(groups[other.name]):
            study.leave_out(f"{absent} {other.name}", "No rate, so not among the densities.")
        table = pd.concat({name: group[["rate", "rating"]] for name, group in groups.items()}, names=["category"])
        study.table("densities", "Rates in the two categories", table.reset_index(), max_rows=6)
    elif plan.predictor == "rating":
        study.leave_out("The emotions beside the birds", "The norms have no English emotion ratings.")
    if len(words) < MIN_WORDS_TO_FIT:
        results.skipped_figures.append("densities")
    else:
        caption = "The density of rates. Each dot is a word, larger if it is more typical of its category."
        study.figure(
            "densities", caption, partial(figures.draw_densities, groups, f"Rate of change, {plan.show_span()}")
        )


def _add_random_categories(study: Study, results: Results, plan: Plan) -> None:
    if not (drawn := results.random_categories):
        return
    found, (start, end) = results.correlations[plan.main_correlation], plan.span
    ours, theirs = (" and ".join(map(decimal, pair)) for pair in (drawn.real_cohesions, drawn.cohesions.mean(axis=0)))
    text = (
        "In most clusters of words the central ones change less, so r is tested against "
        f"{len(drawn.words)} random clusters of {found.n:,} other words, chosen to be as tight as this category. "
        f"Its words' mean cosines in {' and '.join(plan.labels)} are {ours}; theirs average {theirs}."
    )
    if plan.predictor == "rating":
        text += " A cluster's words take the category's ratings, rank for rank of nearness to the centre."
    study.section("Against random categories", text)
    if found.n >= MIN_WORDS_TO_FIT:
        caption = "The correlation of typicality with rate of change in the random categories, and in this one."
        draw = partial(figures.draw_random_categories, drawn.correlations, found.r, drawn.p(found.r))
        study.figure("random-categories", caption, draw, (6.4, 3.2))
    cosines = {f"cosine_{start}": drawn.cohesions[:, 0], f"cosine_{end}": drawn.cohesions[:, 1]}
    table = pd.DataFrame({"r": drawn.correlations, **cosines, "words": drawn.words})
    study.table("random-categories", "The random categories, the best matched first", table, max_rows=5)


def _add_extremes(study: Study, data: CategoryData, words: pd.DataFrame) -> None:
    study.section("The most and the least changed words")
    table = pd.DataFrame({"word": words["rate"].sort_values(kind="stable").index})
    for decade, nearest in data.neighbours.items():
        table[f"top3_{decade}"] = [nearest[word][:3] for word in table["word"]]
    if data.plan.language:
        table.insert(0, "language", data.plan.language)
    count = max(1, min(20, len(table) // 2))
    study.table("most-changed", "Most changed, with their nearest neighbours", table[::-1][:count])
    study.table("least-changed", "Least changed, with their nearest neighbours", table[:count])
    study.table("neighbours", "Every word, from the least changed", table, max_rows=3)


def _add_pair(study: Study, data: CategoryData, words: pd.DataFrame, pair: tuple[str, str]) -> None:
    title, (start, end) = f"{pair[0]} against {pair[1]} over time", data.plan.labels
    spelt = category_data.match_spellings(pair, words.index)
    if lacking := [word for word in pair if word not in spelt]:
        study.leave_out(title, f"The study has no rate for {' or '.join(lacking)}. --pair WORD WORD names others.")
        return
    if len(words) < MIN_WORDS_TO_FIT:
        study.leave_out(title, f"Prototypicality and principal components need {MIN_WORDS_TO_FIT} words.")
        return
    followed = list(dict.fromkeys(spelt.values()))
    try:
        places = category_data.pair_map(data, words, followed)
    except LexgraphError as error:
        study.leave_out(title, str(error))
        return
    series, signed = category_data.pair_by_decade(data, followed), _is_signed(data.listed["valence"])
    signs = " (+ and − give the sign of valence)" if signed else ""
    caption = (
        f"Each word's prototypicality, frequency and rate of change since {start}; then the two "
        f"among the most typical members{signs}, on the first two principal components, "
        f"with {start} aligned to {end} by Procrustes. A ring marks a word's place in {start}."
    )
    study.section(title)
    study.figure("pair", caption, partial(figures.draw_pair, series, places, signed, data.plan.vectors), (7.4, 6.2))
    study.table("pair", f"The two words by {period_noun(data.plan.vectors)}", series)
    study.table("pair-map", "Places on the principal components", places, max_rows=6)


def _add_ratings(study: Study, results: Results, data: CategoryData, words: pd.DataFrame) -> None:
    plan, ratings = data.plan, data.listed[["rating"]]
    study.section("The ratings", "How far the estimate agrees with people, and whether typical words are older.")
    if (rated_in := period_holding(plan.vectors, plan.rated_in)) is not None:
        # The authors' program takes only the words that have a rate.
        among = words.index if plan.protocol == "released" else ratings.index
        table = category_data.prototypicality_in(data, rated_in, among).to_frame("estimate").join(ratings)
        labels = (f"Prototypicality estimated in {plan.label(rated_in)}", "Rated prototypicality")
        results.add_scatter("estimates", table, labels, results.correlate(table, "estimate", "rating"))
        study.table("estimates", f"Estimates in {plan.label(rated_in)}", table.reset_index(names="word"), max_rows=5)
    else:
        study.leave_out("The estimate against ratings", f"{plan.vectors.name} has no {plan.rated_in}.")
    if plan.with_word_age and results.has("first_year"):
        years = {word: min(sense.first for sense in senses) for word, senses in data.noun_senses.items() if senses}
        table = ratings.assign(first_year=pd.Series(years, dtype=float))
        labels = ("Year of the first noun sense (Old English as 1000)", "Rated prototypicality")
        correlation = results.correlate(table, "first_year", "rating")
        results.add_scatter("word-age", table[["first_year", "rating"]], labels, correlation)
        dated = table.dropna().astype({"first_year": int}).reset_index()
        study.table("word-age", "First noun senses", dated, max_rows=5)


def _add_bounded_rate(study: Study, results: Results, data: CategoryData, words: pd.DataFrame) -> None:
    """Repeat the analysis with neighbours taken from the category alone. `words` gains the column `bounded_rate`."""
    if len(words) < words_needed(BOUNDED_K):
        why = f"It needs {words_needed(BOUNDED_K)} words, or lists of {BOUNDED_K} overlap whatever a word means."
        study.leave_out("The category-bounded rate", why)
        return
    study.section(
        "Within the category",
        f"Here a word's neighbours are its {BOUNDED_K} nearest among the {len(words):,} studied words. "
        "Noise alone can make a central word's neighbours steadier, so read the result with care.",
    )
    plan, (start, _), (first, last) = data.plan, data.plan.labels, data.spaces.values()
    words["bounded_rate"] = pd.Series(bounded_rates(first, last, words.index, BOUNDED_K), dtype=float)
    labels = (f"Prototypicality in {start}", f"Category-bounded rate of change, {plan.show_span()}")
    correlation = results.correlate(words, "prototypicality", "bounded_rate")
    results.add_scatter("bounded-rate", words[["prototypicality", "bounded_rate"]], labels, correlation)
    results.correlate(words, "rate", "bounded_rate")
    results.correlate(words, "log_frequency", "bounded_rate")
    results.regress("bounded", words, "bounded_rate", ["prototypicality", *plan.controls], plan.show_span())


def _add_more_predictors(study: Study, results: Results, data: CategoryData, words: pd.DataFrame) -> None:
    study.section(
        "Other predictors",
        f"Senses are the noun senses alive in {show_year(data.plan.span[0])}, depth is a word's level in WordNet "
        "among the listed words, and acquisition is its mean age of acquisition.",
    )
    plan, years = data.plan, data.plan.rating_span
    controls = [*plan.controls, "senses", "depth", "acquisition"]
    results.regress("more predictors", words, "rate", ["prototypicality", *controls], plan.show_span())
    if not years or not results.has("rating"):
        return
    if absent := [str(year) for year in years if period_holding(plan.vectors, year) is None]:
        study.leave_out("Ratings as predictor", f"{plan.vectors.name} has no {' or '.join(absent)}.")
        return
    span = periods_to_compare(plan.vectors, *years)
    if span[0] == span[1]:
        study.leave_out("Ratings as predictor", f"{years[0]} and {years[1]} are one period of {plan.vectors.name}.")
        return
    compared = show_comparison(plan.vectors, *span)
    rated = category_data.word_table(data, span, words.index)
    if lost := words.index.difference(rated.index).tolist():
        study.leave_out(", ".join(lost), f"No rate {compared} to set against ratings.")
    results.regress("ratings as predictor", rated, "rate", ["rating", *controls], plan.show_span(span))
    if span != plan.span:
        table = rated.dropna(axis=1, how="all").reset_index()
        study.table("rated-words", f"The words {compared}", table, max_rows=5)


def _add_wordnet_trees(study: Study, data: CategoryData, root: str) -> None:
    """Draw the words under the root: in two trees, by the sign of valence, if valence is signed."""
    positions, valence = data.wordnet_positions, data.listed["valence"]
    below_root = {word for word, position in positions.items() if position.depth > 1}
    trees = {"wordnet": ("words", below_root)}
    if _is_signed(valence):
        positive = below_root & set(valence.index[valence > 0])
        trees = {
            "wordnet-positive": ("words of positive valence", positive),
            "wordnet-negative": ("other words", below_root - positive),
        }
    for name, (which, words) in trees.items():
        if len(words) > _MAX_TREE_WORDS:
            study.leave_out(f"The tree of the {which}", f"It would have more than {_MAX_TREE_WORDS} of them.")
        elif words:
            caption = f"The {which} under {root} in WordNet."
            if len(trees) > 1:
                caption += " Grey words belong to the other tree."
            draw = partial(figures.draw_tree, positions, words, root.partition(".n.")[0])
            study.figure(name, caption, draw, figures.tree_size(positions, words))
    table = pd.DataFrame([(word, *at) for word, at in positions.items()], columns=["word", "depth", "parent"])
    study.table("wordnet", "Depths in WordNet", table, max_rows=5)


def _add_choice_of_k(study: Study, results: Results, data: CategoryData, words: pd.DataFrame) -> None:
    for space in data.spaces.values():
        tagged = space.tagged(data.tags)
        if len(space.words if tagged is None else tagged) < words_needed(max(CHOICES_OF_K)):
            study.leave_out("The choice of k", f"The vectors have too few words for k = {max(CHOICES_OF_K)}.")
            return
    before, after = data.neighbours.values()
    by_k = pd.DataFrame({f"k_{k}": rates(before, after, k) for k in CHOICES_OF_K}, index=words.index)
    if len(by_k) < MIN_WORDS_TO_FIT or (by_k.nunique() < 2).any():
        study.leave_out("The choice of k", f"It needs {MIN_WORDS_TO_FIT} words, with rates that vary at every k.")
        return
    matrix = by_k.corr()
    off_diagonal = matrix.to_numpy()[np.triu_indices(len(matrix), 1)]
    results.numbers["choice of k"] = {"lowest r": off_diagonal.min(), "highest r": off_diagonal.max()}
    study.section("The choice of k")
    caption = "Correlations between the rates that different numbers of neighbours give."
    study.figure("choice-of-k", caption, partial(figures.draw_choice_of_k, matrix, CHOICES_OF_K), (4.6, 3.9))
    study.table("choice-of-k", "Correlations", matrix.set_axis(list(CHOICES_OF_K)).reset_index(names="k"))


def _is_signed(valence: pd.Series) -> bool:
    """Whether the values lie on both sides of 0. On any other scale, such as 1 to 9, the neutral point is unknown."""
    return bool((valence > 0).any() and (valence < 0).any())
