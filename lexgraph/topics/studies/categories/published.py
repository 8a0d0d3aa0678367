"""The numbers that Xu, Stellar & Xu (2021) print, by analysis and statistic."""

from typing import NamedTuple

PAPER = "Aotao Xu, Jennifer E. Stellar and Yang Xu (2021), Evolution of emotion semantics, Cognition."


class Published(NamedTuple):
    span: tuple[int, int]
    words: int
    sizes: dict[int, int]
    """How many words the paper's vectors have in a decade, where that is known."""
    numbers: dict[str, dict[str, float]]


def _model(n: int, adjusted_r2: float, **betas: float) -> dict[str, float]:
    return {"n": n, "adjusted R²": adjusted_r2, **{f"β {term}": beta for term, beta in betas.items()}}


_ENGLISH_SIZES = {1890: 37_729, 1990: 71_097}

ENGLISH = Published((1890, 1990), 123, _ENGLISH_SIZES, {
    "prototypicality and rate": {"n": 123, "r": -0.580},
    "main": _model(123, 0.680, prototypicality=-0.417, log_frequency=-0.0451, valence=0.0053),
    "estimate and rating": {"n": 123, "r": 0.428},
    "prototypicality and bounded_rate": {"n": 123, "r": -0.535},
    "rate and bounded_rate": {"n": 123, "r": 0.751},
    "log_frequency and bounded_rate": {"n": 123, "r": -0.489},
    "bounded": _model(123, 0.432, prototypicality=-0.479, log_frequency=-0.0356, valence=0.0112),
    "more predictors": _model(
        109, 0.697, prototypicality=-0.4704, log_frequency=-0.0460, valence=0.0049, senses=0.0029,
        depth=-0.0057, acquisition=0.0036,
    ),
    "ratings as predictor": _model(
        109, 0.524, rating=-0.0887, log_frequency=-0.0793, valence=0.0222, senses=0.0097, depth=-0.0250,
        acquisition=0.0062,
    ),
    "first_year and rating": {"n": 135, "r": -0.366},
    "choice of k": {"lowest r": 0.826, "highest r": 0.980},
})  # fmt: skip

FRENCH = Published((1890, 1990), 112, {}, {
    "prototypicality and rate": {"n": 112, "r": -0.576},
    "main": _model(112, 0.538, prototypicality=-0.6363, log_frequency=-0.0331, valence=0.0019),
    "estimate and rating": {"n": 112, "r": 0.438},
    "prototypicality and bounded_rate": {"n": 112, "r": -0.558},
    "rate and bounded_rate": {"n": 112, "r": 0.604},
    "log_frequency and bounded_rate": {"n": 112, "r": -0.203},
    "bounded": _model(112, 0.381, prototypicality=-0.600, log_frequency=-0.0208, valence=-0.0015),
})  # fmt: skip

BIRDS = Published((1970, 1990), 41, _ENGLISH_SIZES, {
    "rating and rate": {"n": 41, "r": 0.428},
    "main": _model(41, 0.508, rating=0.0283, log_frequency=-0.0454),
    "estimate and rating": {"n": 41, "r": 0.153},
    "first_year and rating": {"n": 52, "r": -0.0657},
})  # fmt: skip
MOST_INFLUENTIAL_BIRDS = "turkey, bat, chicken"
