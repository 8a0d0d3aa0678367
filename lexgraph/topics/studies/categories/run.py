"""The study of one category, analysis by analysis, in the order of its page."""

from functools import partial

import numpy as np
import pandas as pd

from lexgraph.analysis.change import words_needed
from lexgraph.analysis.regression import FEWEST_TO_FIT
from lexgraph.model.codes import matching_pos
from lexgraph.model.datasets import Dataset
from lexgraph.model.text import counted
from lexgraph.queries.snapshot import Snapshot
from lexgraph.topics.studies.categories import conclusion, figures, word_trees
from lexgraph.topics.studies.categories.chance import draw_random_categories, show_random_categories
from lexgraph.topics.studies.categories.design import BOUNDED_K, CHOICES_OF_K, PAPER_K, Design
from lexgraph.topics.studies.categories.findings import Findings
from lexgraph.topics.studies.categories.measures import Measures
from lexgraph.topics.studies.categories.pair import follow_pair
from lexgraph.topics.studies.categories.published import MOST_INFLUENTIAL_BIRDS, Published
from lexgraph.topics.studies.categories.sources import Sources, look_up
from lexgraph.topics.studies.study import Study

TABLES = ("results", "words", "most-changed", "least-changed", "neighbours")
"""Those that every run writes."""

_EXTREMES = 20
_FURTHER = ["senses", "depth", "acquisition"]


class CategoryStudy:
    def __init__(
        self, snapshot: Snapshot, vectors: Dataset, design: Design, sources: Sources, k: int, tags: list[str],
        study: Study,
    ) -> None:  # fmt: skip
        self.design, self.sources, self.study, self.vectors = design, sources, study, vectors
        self.measures = Measures(snapshot, vectors, design, k, tags, study)
        self.entries = look_up(snapshot, sources, self.measures.listed.index, design.root)
        self.words = self.measures.words.join(self.entries.predictors(design.start))
        self.controls = ["log_frequency", *(name for name in design.category.predictors if name != "rating")]
        self.findings = Findings(study)
        self.rate = f"Rate of change, {design.start}–{design.end}"
        self.estimate = f"Prototypicality in {design.start}"

    def run(self, pos: str, seed: int) -> None:
        """Fill the study. Its headline table is "results". `pos` is the part of speech that was asked for."""
        design, study = self.design, self.study
        self._name_missing_terms()
        self._main(seed)
        show_random_categories(self.findings, design)
        self._extremes()
        if design.pair:
            follow_pair(study, self.measures, design.pair)
        if self.findings.has("rating"):
            self._ratings()
        if design.bounded:
            self._bounded()
        if design.more_predictors:
            self._more_predictors()
        self._choice_of_k()
        self.findings.tabulate()
        words = self.words.drop(columns=[name for name in self.words if self.words[name].isna().all()])
        words = words.astype({name: "Int64" for name in ("senses", "depth") if name in words})
        study.table("words", "The words", words.reset_index(), max_rows=10)
        study.sections = [section for section in study.sections if section.names]
        study.conclusion = [conclusion.main_result(design, self.findings, len(words))]
        if design.published:
            self._compare(design.published, pos)
        else:
            study.conclusion += conclusion.beside_the_papers_categories(design, self.findings)
        study.section("Results")
        headline = self.findings.headline(design.main_correlation, design.published)
        title = f"{design.title}, {design.start}–{design.end}"
        notes = [f"{len(words):,} of the {len(design.category.members):,} listed words are studied."]
        if self.findings.random_categories:
            notes.append("p is the paper's test, which flatters. p_matched is against matched random categories.")
        study.table("results", title, headline, notes)
        study.sections.insert(0, study.sections.pop())

    def _name_missing_terms(self) -> None:
        design, sources, lacks = self.design, self.sources, self.findings.lacks
        if self.words["frequency"].isna().all():
            lacks("log_frequency", f"{self.vectors.name} has no frequencies for these words in {design.start}.")
        if self.measures.listed["rating"].isna().all():
            lacks("rating", "The list has no ratings.")
        if design.published and "β valence" in design.published.numbers["main"] and "valence" not in self.controls:
            lacks("valence", "The norms were loaded without it.")
        no_thesaurus = "No thesaurus but the starter is loaded: see `lexgraph load hte`."
        if not self.entries.noun_senses:
            why = f"{sources.thesaurus.name} has none of the words." if sources.thesaurus else no_thesaurus
            if design.more_predictors:
                lacks("senses", why)
            if design.word_age and self.findings.has("rating"):
                lacks("first_year", why)
        if design.more_predictors and not self.entries.rungs:
            if not design.root:
                lacks("depth", "Name the WordNet sense that it counts from, such as --root bird.n.01.")
            elif not sources.wordnet:
                lacks("depth", "Name a WordNet folder, or a lexicon of the wn library, with --wordnet.")
            else:
                lacks("depth", f"No word has a sense under {design.root}.")
        if design.more_predictors and not self.entries.ages:
            lacks("acquisition", "No loaded norms give these words an age of acquisition (AoA_all.xlsx).")

    def _main(self, seed: int) -> None:
        design, study, findings = self.design, self.study, self.findings
        study.section(
            "Do typical words change less?",
            f"A word's rate is the Jaccard distance between its {self.measures.k} nearest neighbours in "
            f"{design.start} and in {design.end}. Its prototypicality is √(2π) · exp(−|x − μ|²), with μ "
            f"the mean vector of the studied words. Predictors are taken in {design.start}.",
        )
        label = "Rated prototypicality" if design.focus == "rating" else self.estimate
        findings.correlate(self.words, design.focus, "rate")
        draw_random_categories(findings, self.measures, seed)
        findings.draw_scatter("rate", self.words, design.focus, "rate", (label, self.rate), findings.p_matched)
        if fit := findings.regress("main", self.words, "rate", [design.focus, *self.controls], self.measures.span):
            self.words["cooks_distance"] = fit.cooks
            cooks = fit.cooks.dropna().nlargest(figures.MOST_BARS)
            caption = "Cook's distance of the words that weigh most on that regression. The line is at 4/n."
            study.figure("influence", caption, partial(figures.influence, cooks, len(fit.cooks)), (7.4, 3.4))
        groups = {design.category.name: self.words}
        if design.beside:
            groups[design.beside.name] = self.measures.rates_of(design.beside, study).dropna(subset="rate")
            if absent := len(design.beside.members) - len(groups[design.beside.name]):
                study.leave_out(f"{absent} {design.beside.name}", "No rate, so not among the densities.")
            rates = pd.concat({k: frame[["rate", "rating"]] for k, frame in groups.items()}, names=["category"])
            study.table("densities", "Rates in the two categories", rates.reset_index(), max_rows=6)
        elif design.focus == "rating":
            study.leave_out("The emotions beside the birds", "The norms have no English emotion ratings.")
        if findings.can_draw("densities", len(self.words)):
            caption = "The density of rates. Each dot is a word, larger if it is more typical of its category."
            study.figure("densities", caption, partial(figures.densities, groups, self.rate))

    def _extremes(self) -> None:
        self.study.section("The most and the least changed words")
        order = self.words["rate"].sort_values(kind="stable").index
        table = pd.DataFrame({"word": order})
        for decade in self.measures.span:
            table[f"top3_{decade}"] = [self.measures.neighbours(decade)[word][:3] for word in order]
        if self.design.language:
            table.insert(0, "language", self.design.language)
        count = max(1, min(_EXTREMES, len(table) // 2))
        self.study.table("most-changed", "Most changed, with their nearest neighbours", table[::-1][:count])
        self.study.table("least-changed", "Least changed, with their nearest neighbours", table[:count])
        self.study.table("neighbours", "Every word, from the least changed", table, max_rows=3)

    def _ratings(self) -> None:
        design, study, listed = self.design, self.study, self.measures.listed
        study.section("The ratings", "How far the estimate agrees with people, and whether typical words are older.")
        if design.rated_in in self.vectors.decades:
            # The authors take only the words that have a rate.
            words = self.words.index if design.protocol == "released" else listed.index
            estimates = self.measures.estimates(design.rated_in, words).rename("estimate")
            frame = estimates.to_frame().join(listed["rating"]).rename_axis("word")
            labels = (f"Prototypicality estimated in {design.rated_in}", "Rated prototypicality")
            self.findings.scatter("estimates", frame, "estimate", "rating", labels)
            study.table("estimates", f"Estimates in {design.rated_in}", frame.reset_index(), max_rows=5)
        else:
            study.leave_out("The estimate against ratings", f"{self.vectors.name} has no {design.rated_in}.")
        if design.word_age and self.findings.has("first_year"):
            frame = listed[["rating"]].assign(first_year=self.entries.first_years())
            labels = ("Year of the first noun sense (Old English as 1000)", "Rated prototypicality")
            self.findings.scatter("word-age", frame, "first_year", "rating", labels)
            dated = frame.dropna().astype({"first_year": int}).reset_index()
            study.table("word-age", "First noun senses", dated, max_rows=5)

    def _bounded(self) -> None:
        study, findings, words = self.study, self.findings, self.words
        if len(words) < words_needed(BOUNDED_K):
            why = f"It needs {words_needed(BOUNDED_K)} words, or lists of {BOUNDED_K} overlap whatever a word means."
            study.leave_out("The category-bounded rate", why)
            return
        text = f"Here a word's neighbours are its {BOUNDED_K} nearest among the {len(words):,} studied words."
        text += " Noise alone can make a central word's neighbours steadier, so read the result with care."
        study.section("Within the category", text)
        words["bounded_rate"] = self.measures.bounded_rates()
        labels = (self.estimate, f"Category-bounded {self.rate.lower()}")
        findings.scatter("bounded-rate", words, "prototypicality", "bounded_rate", labels)
        findings.correlate(words, "rate", "bounded_rate")
        findings.correlate(words, "log_frequency", "bounded_rate")
        findings.regress("bounded", words, "bounded_rate", ["prototypicality", *self.controls], self.measures.span)

    def _more_predictors(self) -> None:
        design, study, findings = self.design, self.study, self.findings
        study.section(
            "Other predictors",
            "Senses are the noun senses alive in the first decade, depth is a word's level in WordNet "
            "among the listed words, and acquisition is its mean age of acquisition.",
        )
        controls = [*self.controls, *_FURTHER]
        findings.regress("more predictors", self.words, "rate", ["prototypicality", *controls], self.measures.span)
        if (span := design.rating_span) and findings.has("rating"):
            if absent := [str(decade) for decade in span if decade not in self.vectors.decades]:
                study.leave_out("Ratings as predictor", f"{self.vectors.name} has no {' or '.join(absent)}.")
            else:
                words = self.measures.over(*span, self.words.index).join(self.entries.predictors(span[0]))
                if gone := self.words.index.difference(words.index).tolist():
                    study.leave_out(", ".join(gone), f"No rate from {span[0]} to {span[1]} to set against ratings.")
                findings.regress("ratings as predictor", words, "rate", ["rating", *controls], span)
                if span != self.measures.span:
                    table = words.dropna(axis=1, how="all").reset_index()
                    study.table("rated-words", f"The words from {span[0]} to {span[1]}", table, max_rows=5)
        if design.root:
            word_trees.add_trees(study, self.entries.rungs, self.measures.listed["valence"], design.root)

    def _choice_of_k(self) -> None:
        if self.measures.fewest_competitors() < words_needed(max(CHOICES_OF_K)):
            self.study.leave_out("The choice of k", f"The vectors have too few words for k = {max(CHOICES_OF_K)}.")
            return
        rates = self.measures.rates_by_k()
        if len(rates) < FEWEST_TO_FIT or (rates.nunique() < 2).any():
            self.study.leave_out("The choice of k", f"It needs {FEWEST_TO_FIT} words, with rates that vary at every k.")
            return
        matrix = rates.corr()
        apart = matrix.to_numpy()[np.triu_indices(len(matrix), 1)]
        self.findings.numbers["choice of k"] = {"lowest r": apart.min(), "highest r": apart.max()}
        self.study.section("The choice of k")
        caption = "Correlations between the rates that different numbers of neighbours give."
        self.study.figure("choice-of-k", caption, partial(figures.matrix, matrix, CHOICES_OF_K), (4.6, 3.9))
        self.study.table(
            "choice-of-k", "Correlations", matrix.reset_index(drop=True).assign(k=CHOICES_OF_K)[["k", *matrix]]
        )

    def _compare(self, published: Published, pos: str) -> None:
        study = self.study
        settings, data = self._other_settings(published, pos), self._other_data(published)
        study.comparable, study.same_data = not settings, not (settings or data)
        study.conclusion += conclusion.beside_the_paper(self.design, self.findings, published)
        study.conclusion += conclusion.differences(settings, data)
        if study.same_data:
            study.data_note = (
                "That is judged by the count of words, the tags, the decades and k. An analysis with other words "
                "or terms than the paper's is marked below; --protocol released keeps the words without a valence."
            )
        else:
            study.data_note = f"What differs: {'; '.join(settings + data)}."
        self.findings.compare(published)
        if self.design.focus == "rating":
            fit = self.findings.models.get("main")
            ours = ", ".join(fit.cooks.nlargest(3).index) if fit else None
            comparable = self.findings.is_comparable("main", published)
            study.compare("main: largest Cook's distances", ours, MOST_INFLUENTIAL_BIRDS, comparable=comparable)

    def _other_settings(self, published: Published, pos: str) -> list[str]:
        """The user's choices that are not the paper's."""
        measures, found = self.measures, []
        if measures.span != published.span:
            found.append("the span is {}–{}, not {}–{}".format(*measures.span, *published.span))
        if measures.k != PAPER_K:
            found.append(f"k is {measures.k}, not {PAPER_K}")
        if not matching_pos("noun", measures.tags or [pos]):
            found.append(f"--pos is {pos}, not noun")
        return found

    def _other_data(self, published: Published) -> list[str]:
        vectors, found = self.vectors, []
        if len(self.words) != published.words:
            found.append(f"{counted(len(self.words), 'word')} in place of {published.words}")
        if not published.sizes.items() <= set(zip(vectors.decades, vectors.sizes, strict=True)):
            found.append("a vocabulary other than that of HistWords' eng-all")
        if not vectors.tags:
            found.append("no tags, so that all words compete as neighbours and not only nouns")
        if not vectors.has_frequencies:
            found.append("no frequencies")
        return found
