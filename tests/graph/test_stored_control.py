"""lexgraph 0.2 stored a corpus's control as a second dataset, with no test."""

from pathlib import Path

import pytest

from lexgraph import LexgraphError


@pytest.mark.ordeal
def test_control_answers_from_a_stored_shuffled_dataset(own):
    own.restore(Path(__file__).with_name("format-1-checksums.dump"))
    answer = own.control(k=2, dataset="texts")
    for column, name in (("real", "texts"), ("shuffled", "texts-shuffled")):
        rates = {row["word"]: row["rate"] for row in own.change(k=2, dataset=name)}
        assert {row["word"]: row[column] for row in answer} == rates
    assert "Load the corpus again" in " ".join(answer.notes)
    with pytest.raises(LexgraphError, match="is itself a control"):
        own.control(k=2, dataset="texts-shuffled")
