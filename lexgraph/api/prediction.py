"""The fitted models: how well they account for words' histories, and where a word might go next."""

from lexgraph.api.base import DatasetChoice, Subject, answers
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.output.answer import Answer
from lexgraph.queries.fits import kept_fit
from lexgraph.queries.senses import headings, senses_by_word, senses_of
from lexgraph.records.choices import choose
from lexgraph.records.datasets import Dataset
from lexgraph.records.features import SHOWN, Shown

_LAST_YEAR = 9999


class Prediction(Subject):
    @answers
    def predict(self, word: str, *, year: int, top: int = 20, dataset: DatasetChoice = None) -> Answer:
        """The concepts that a word might reach next, from its senses up to and including `year`."""
        from lexgraph.analysis.fitted.forecast import fit_without, forecast
        from lexgraph.analysis.fitted.holdout import fold_of
        from lexgraph.output.prediction import forecast_table

        if top < 1:
            raise LexgraphError(f"--top must be 1 or more, not {top}.")
        if year > _LAST_YEAR:
            raise LexgraphError(f"--year must have four digits at most, not {year}.")
        thesaurus = self._dataset("senses", dataset)
        oldest = min(senses_of(self._graph, thesaurus, word), key=lambda sense: sense.first)
        word, fold = oldest.word, fold_of(oldest.word)
        if year < oldest.first:
            raise NotFoundError(
                f'"{word}" has no sense by {year} in {thesaurus.name}. '
                f"Its first is from {oldest.since}: give --year {oldest.first} or later."
            )
        words = senses_by_word(self._graph, thesaurus)
        fit = kept_fit(self._graph, thesaurus, words, f"reach {fold}", lambda: fit_without(words, fold))
        return forecast_table(forecast(words, word, year, fit, top), word, year)

    @answers
    def evaluate_senses(
        self,
        *,
        train: str | None = None,
        test: str | None = None,
        show: Shown = "models",
        dataset: DatasetChoice = None,
    ) -> Answer:
        """The five models and the fitted one on held-out words: those of `test`, or each fifth in turn.

        Under `show="models"`, `.more` holds what each group of features adds, and the main coefficients.
        """
        from lexgraph.analysis.fitted import emergence
        from lexgraph.analysis.fitted.evaluation import evaluate
        from lexgraph.output.prediction import coefficients_table, groups_table, models_table

        show = choose("table", show, SHOWN)
        source, target, how = self._split(train, test, dataset)
        words = senses_by_word(self._graph, source)

        def coefficients(whole: bool) -> Answer:
            fit = kept_fit(self._graph, source, words, "emergence", lambda: emergence.fit_emergence(words))
            return coefficients_table(fit, headings(self._graph, source), whole)

        if show == "coefficients":
            return coefficients(whole=True)
        tested = senses_by_word(self._graph, target) if target else None
        held_out = evaluate(words, tested)
        if show == "groups":
            answer = groups_table(held_out)
        else:
            answer = models_table(held_out, how)
            answer.more += [groups_table(held_out), coefficients(whole=False)]
        total, able = len(tested or words), sum(map(emergence.has_evidence, (tested or words).values()))
        if able < total:
            answer.notes.append(
                f"{total - able:,} of {total:,} words have too few new senses for evidence, and are left out."
            )
        if len(held_out.words) < able:
            answer.notes.append(
                f"To bound the time, a fixed sample of {len(held_out.words):,} of {able:,} words is tested."
            )
        if tested and (shared := len({*map(str.casefold, words)} & {*map(str.casefold, tested)})):
            answer.notes.append(f"{shared:,} words are in both datasets, and are left out of training.")
        return answer

    @answers
    def evaluate_predict(
        self, *, train: str | None = None, test: str | None = None, dataset: DatasetChoice = None
    ) -> Answer:
        """How high `predict`, chaining and popularity rank the concepts that held-out words reached next."""
        from lexgraph.analysis.fitted.reach_evaluation import evaluate_reach
        from lexgraph.output.prediction import ranking_table

        source, target, how = self._split(train, test, dataset)
        tested = senses_by_word(self._graph, target) if target else None
        return ranking_table(evaluate_reach(senses_by_word(self._graph, source), tested), how)

    def _split(
        self, train: str | None, test: str | None, dataset: DatasetChoice
    ) -> tuple[Dataset, Dataset | None, str]:
        """The dataset to fit to, the one to test on if it is another, and that in words."""
        for named in (self._named(name) for name in (train, test) if name):
            if named.kind != "senses":
                raise LexgraphError(f'"{named.name}" is a dataset of {named.kind}, and this needs one of senses.')
        source = self._dataset("senses", train or dataset)
        if not test:
            return source, None, "cross-validated by word"
        target = self._dataset("senses", test)
        if target == source:
            raise LexgraphError(
                f'"{source.name}" cannot be both trained and tested on. '
                "Name another with --train, or leave out --test to cross-validate."
            )
        return source, target, f"fitted to {source.name} and tested on {target.name}"
