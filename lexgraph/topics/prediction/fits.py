"""Fitted models, kept as JSON in the property `fitted` of their Dataset node, which a reload clears."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from hashlib import blake2b
from typing import Any

from lexgraph.analysis.prediction import METHOD, Feature, Fit
from lexgraph.errors import ServerError
from lexgraph.graph.catalogue import keep_fits
from lexgraph.model.datasets import Dataset
from lexgraph.model.senses import Sense
from lexgraph.progress import say
from lexgraph.queries.snapshot import Snapshot

_READ = "MATCH (d:Dataset {name: $dataset}) RETURN d.fitted"


def kept_fit(
    snapshot: Snapshot, dataset: Dataset, words: Mapping[str, Sequence[Sense]], name: str, fit: Callable[[], Fit]
) -> Fit:
    """The dataset's fit of this name. It is made and kept if there is none for these very senses."""
    basis = _basis(words)
    if found := _read(snapshot, dataset, basis).get(name):
        return _unpacked(found)
    say(f"Fitting a model to {dataset.name}, to keep in the graph...")
    made = _packed(fit())
    try:
        # No lock is needed. At worst a fit that another command keeps at this moment has to be made again.
        text = json.dumps({"basis": basis, "fits": _read(snapshot, dataset, basis) | {name: made}})
        keep_fits(snapshot.graph, dataset, text)
    except ServerError as error:
        # Someone who may only read the graph still gets an answer.
        say(f"The model could not be kept. {error}")
    return _unpacked(made)


def _basis(words: Mapping[str, Sequence[Sense]]) -> str:
    """Users can edit senses by Cypher, so the edition alone does not say what a fit was made from."""
    digest = blake2b(digest_size=16)
    for senses in words.values():
        digest.update(json.dumps(senses).encode())
    return f"{METHOD}:{digest.hexdigest()}"


def _read(snapshot: Snapshot, dataset: Dataset, basis: str) -> dict[str, Any]:
    for (text,) in snapshot.read(_READ, dataset=dataset.name):
        if text and (kept := json.loads(text))["basis"] == basis:
            return dict(kept["fits"])
    return {}


def _packed(fit: Fit) -> dict[str, Any]:
    blocks: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for feature, coefficient in fit.coefficients.items():
        blocks[feature.group, feature.per][feature.name] = coefficient
    features = [{"group": group, "per": per, "coefficients": own} for (group, per), own in blocks.items()]
    return {"ridge": fit.ridge, "words": fit.words, "features": features}


def _unpacked(kept: dict[str, Any]) -> Fit:
    coefficients = {
        Feature(block["group"], name, block["per"]): coefficient
        for block in kept["features"]
        for name, coefficient in block["coefficients"].items()
    }
    return Fit(coefficients, kept["ridge"], kept["words"])
