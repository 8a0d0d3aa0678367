"""The checksums of a load's tables equal those of the plain lists that the driver reads back, and no others."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexgraph.graph import checksums

SINGLE = st.floats(width=32, allow_nan=False, allow_infinity=False)
ROW = st.tuples(st.text(max_size=8), st.none() | st.integers(-3000, 3000), st.lists(SINGLE, min_size=3, max_size=3))


def of(rows):
    return checksums.of_nodes("Usage", dict(zip(("name", "decade", "vector"), zip(*rows, strict=True), strict=True)))


@given(st.lists(ROW, min_size=1, max_size=5))
def test_a_table_and_its_lists_agree(rows):
    names, decades, vectors = zip(*rows, strict=True)
    table = {
        "name": names,
        "decade": decades if None in decades else np.array(decades, np.int16),
        "vector": np.array(vectors, np.float32),
        "pos": [None] * len(rows),
        "edition": np.full(len(rows), 7),
    }
    assert checksums.of_nodes("Usage", table).tolist() == of(rows).tolist()


@given(ROW, ROW)
def test_rows_have_one_checksum_only_if_they_are_equal(first, second):
    for other in (second, (*first[:2], second[2]), (first[0], second[1], first[2]), (*first[:2], first[2][::-1])):
        assert (of([first])[0] == of([other])[0]) == (first == other)


def test_a_value_of_another_type_spoils_only_its_own_row():
    rows = [("a", 1890, [1.0, 2.0]), ("b", 1900, [3.0, 4.0])]
    for odd in (("b", "1900", [3.0, 4.0]), ("b", 1900, "none"), ("b", 1900, [-3.0, -4.0]), ("b", None, [3.0])):
        assert (of([rows[0], odd]) == of(rows)).tolist() == [True, False]


def test_the_checksums_that_graphs_store_do_not_change():
    assert of([("naïve", 1890, [0.5, -0.25]), ("", None, [])]).tolist() == [4806821195541612859, 12328215544873075370]
