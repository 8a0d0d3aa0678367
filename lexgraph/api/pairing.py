"""Choosing senses and vectors for one answer. The starter never joins real data unless it is named."""

from lexgraph.api.base import DatasetChoice, Subject
from lexgraph.errors import NotFoundError
from lexgraph.records.choices import Kind
from lexgraph.records.datasets import Dataset


class Pairing(Subject):
    def _paired(self, kind: Kind, choice: DatasetChoice) -> Dataset:
        """As `_dataset`, for an answer that uses both senses and vectors."""
        if starter := self._intruder(kind, choice):
            raise NotFoundError(
                f"The default {kind} are the starter's, which do not join real data unasked. Load or fetch real "
                f"{kind}, or add --dataset {starter.name}."
            )
        return self._dataset(kind, choice)

    def _paired_if_any(self, kind: Kind, choice: DatasetChoice) -> Dataset | None:
        return None if self._intruder(kind, choice) else self._dataset_if_any(kind, choice)

    def _intruder(self, kind: Kind, choice: DatasetChoice) -> Dataset | None:
        """The starter's dataset of a kind, if it would join a real one of the other kind only by default."""
        chosen = self._chosen(choice)
        used = {d.kind: d for d in [*(d for d in self._catalogue().datasets if d.default), *chosen]}
        own, other = used.get(kind), used.get("vectors" if kind == "senses" else "senses")
        return own if own and own.illustrative and own not in chosen and other and not other.illustrative else None
