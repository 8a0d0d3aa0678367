"""Results that are kept beside the graph are reused, and never outlive what they were made from."""

import pytest
from samples import write_table

from lexgraph.queries import whole_thesaurus
from lexgraph.queries.watched_rows import WatchedRows
from lexgraph.topics import preparing
from lexgraph.topics.senses import scoring

ROWS = [
    (word, f"01.0{code} n", f"{1300 + 50 * step}–", "")
    for word, codes in {"loom": (1, 2, 1.01, 3), "warp": (2, 3, 1, 1.01), "weft": (3, 1, 2, 4)}.items()
    for step, code in enumerate(f"{code:.2f}".removesuffix(".00") for code in codes)
]
REDATE = "MATCH (s:Sense {word: 'loom', row: 2}) SET s.first = $year"


@pytest.fixture
def table(own, tmp_path):
    file = write_table(tmp_path / "senses.csv", ROWS)
    own.load_hte(file)
    return file


def kept_files(own):
    return list((own._graph.server.folder / "derived").glob("*/*.npz"))


def each_alone(lexicon):
    return lexicon.models("loom", "warp", "weft").rows


def test_senses_are_read_again_only_after_a_write_and_scored_again_only_after_an_edit(own, table, monkeypatch):
    first = own.models(all=True)
    assert first.rows == each_alone(own)
    with monkeypatch.context() as no_scoring:
        no_scoring.delattr(scoring, "histories")
        with monkeypatch.context() as no_reading:
            no_reading.delattr(WatchedRows, "_json")
            again = own.models(all=True)
            assert (again.rows, again.notes, again.cypher) == (first.rows, first.notes, first.cypher)
        own.cypher("CREATE (:Note)", write=True)
        assert own.models(all=True).rows == first.rows
    own.cypher(REDATE, {"year": 1500}, write=True)
    assert first.rows != own.models(all=True).rows == each_alone(own)


def test_flows_are_made_again_only_after_an_edit_to_a_link(own, table, monkeypatch):
    first = own.flows(overall=True)
    with monkeypatch.context() as no_reading:
        no_reading.delattr(whole_thesaurus.WholeThesaurus, "words")
        again = own.flows(overall=True)
        own.cypher("CREATE (:Note)", write=True)
        assert own.flows(overall=True).rows == first.rows
    assert (again.rows, again.cypher) == (first.rows, first.cypher)
    own.cypher("MATCH ()-[e:EXTENDS]->() SET e.probability = e.probability / 2", write=True)
    assert sum(own.flows(overall=True)["links"]) == pytest.approx(sum(first["links"]) / 2)


def test_an_edit_by_another_client_is_seen_by_both(own, guest, table):
    first = own.models(all=True).rows
    assert guest.models(all=True).rows == first
    guest.cypher(REDATE, {"year": 1500}, write=True)
    assert first != own.models(all=True).rows == guest.models(all=True).rows == each_alone(own)
    guest.drop("senses", force=True)


def test_a_spoilt_file_is_made_again_and_a_drop_leaves_none(own, table):
    first = own.models(all=True).rows
    for length, file in enumerate(kept_files(own)):
        file.write_bytes(file.read_bytes()[: 100 * length])
    assert own.models(all=True).rows == first
    own.drop("senses")
    assert not kept_files(own)


def test_a_large_load_prepares_the_first_answers(own, table, monkeypatch):
    monkeypatch.setattr(preparing, "FEWEST_NODES", 1)
    own.load_hte(table)
    monkeypatch.delattr(WatchedRows, "_json")
    monkeypatch.delattr(scoring, "histories")
    assert len(own.models(all=True)) == 3
