"""The fitted models of a thesaurus, which are kept until its senses change."""

from collections.abc import Callable

from lexgraph.analysis.prediction import FIT_VERSION, Feature, Fit
from lexgraph.analysis.prediction.sense_table import SenseTable
from lexgraph.graph.derived import Values
from lexgraph.progress import say
from lexgraph.queries.whole_thesaurus import WholeThesaurus


def sense_table(whole: WholeThesaurus) -> SenseTable:
    return SenseTable.from_dict(whole.derived(f"table-{FIT_VERSION}", lambda: SenseTable.of(whole.words).as_dict()))


def forecast_fit(whole: WholeThesaurus, table: SenseTable, fold: int) -> Fit:
    """The model of `predict` for the words of one fold."""

    def fit() -> Fit:
        # The optimiser is slow to import, and a kept fit does not need it.
        from lexgraph.analysis.prediction.calibration import fit_without

        return fit_without(table, whole.words, fold)

    return kept_fit(whole, f"forecast-{fold}", fit)


def kept_fit(whole: WholeThesaurus, name: str, fit: Callable[[], Fit]) -> Fit:
    def make() -> Values:
        say(f"Fitting a model to {whole.dataset.name}...")
        made = fit()
        return made._asdict() | {"coefficients": list(made.coefficients.items())}

    kept = whole.derived(f"{name}-{FIT_VERSION}", make)
    return Fit(**kept)._replace(coefficients={Feature(*feature): value for feature, value in kept["coefficients"]})
