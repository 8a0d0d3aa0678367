"""Fit the coefficients by which `chain` chooses parents. docs/links.md gives the method.

python scripts/fit_links.py /usr/share/wordnet CHAINNET SHEETS
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from linked_words import Word, chainnet_words, dated, folders_given, questions, thesaurus_words
from scipy.optimize import minimize

from lexgraph.analysis.parents import Candidates, Terms
from lexgraph.analysis.wording import FITTED
from lexgraph.model.spaces import Floats

SEEDS = 5
AGE = ("log_rank", "oldest")
NOT_IN_CHAINNET = ("lapse", "other_pos")
"""ChainNet has only living nouns, so a dictionary takes these coefficients from the thesaurus."""


class Choices:
    """A row of terms for each candidate of each question. A question's rows are consecutive."""

    def __init__(self, words: Sequence[Word]) -> None:
        rows, right = [], []
        for word in words:
            candidates = Candidates(word.senses)
            terms = np.stack(np.broadcast_arrays(*candidates.terms(slice(len(word.senses)))), axis=-1)
            for place, earlier, is_right in questions(word, candidates):
                pools = candidates.pools[earlier]
                rows.append(terms[place, earlier])
                right.append(np.isin(pools, pools[is_right]))
        self.terms, self.right = np.vstack(rows), np.concatenate(right)
        self.starts = np.cumsum([0, *map(len, rows[:-1])])

    def fit(self, names: Sequence[str], prior: dict[str, float]) -> dict[str, float]:
        """The likeliest coefficients, under a normal prior of unit variance about `prior`, or else about 0."""
        terms = self.terms[:, [Terms._fields.index(name) for name in names]]
        centre = np.array([prior.get(name, 0) for name in names])

        def loss(coefficients: Floats) -> float:
            weights = np.exp(terms @ coefficients)
            chances = np.add.reduceat(weights * self.right, self.starts) / np.add.reduceat(weights, self.starts)
            return ((coefficients - centre) ** 2).sum() / 2 - np.log(chances).sum()

        return dict(zip(names, minimize(loss, centre, jac="3-point").x.round(2).tolist(), strict=True))


def main(wordnet: Path, chainnet: Path, sheets: Path) -> None:
    words = [word for word in chainnet_words(wordnet, chainnet) if not word.held_out]
    people = Choices([dated(word, seed) for word in words for seed in range(SEEDS)])
    thesaurus = Choices([word for word in thesaurus_words(sheets) if not word.held_out])

    def adapted(shared: Sequence[str], added: Sequence[str]) -> dict[str, float]:
        prior = people.fit(shared, {})
        print("ChainNet alone:", prior)
        return thesaurus.fit([*shared, *added], prior)

    both = adapted(["cosine", "distance", *AGE], [*NOT_IN_CHAINNET, "namesake"])
    fits = {
        "wording": people.fit(["cosine", *AGE], {}) | {name: both[name] for name in NOT_IN_CHAINNET},
        "wording and taxonomy": both,
        "taxonomy": adapted(["distance", *AGE], NOT_IN_CHAINNET),
    }
    whole = {evidence: dict.fromkeys(Terms._fields, 0) | fit for evidence, fit in fits.items()}
    (FITTED / "coefficients.json").write_text(json.dumps(whole, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main(**folders_given(__doc__))
