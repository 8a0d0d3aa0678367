"""No load or drop destroys a user's work unless it is forced."""

import re
from functools import partial

import pytest
from samples import write_small_set, write_table

from lexgraph import LexgraphError
from lexgraph.graph import catalogue, writing
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import ALL_DECADES
from lexgraph.topics import loading

SENSE = "MATCH (s:Sense {dataset: 'edited', word: 'loom', row: 2})"
USAGE = "MATCH (u:Usage {dataset: 'edited', name: 'loom', decade: 1900})"
OTHER = "MATCH (o:Sense {dataset: 'edited', word: 'nan', row: 1})"
CHANGES = {
    "a date": ("senses", f"{SENSE} SET s.first = 1499", "loom"),
    "a removed value": ("senses", f"{SENSE} REMOVE s.form", "loom"),
    "a value of another type": ("senses", f"{SENSE} SET s.first = 'OE'", "loom"),
    "a value that Python lacks": ("senses", f"{SENSE} SET s.date = date('-0500-01-01')", "loom"),
    "a heading": ("senses", "MATCH (c:Concept {dataset: 'edited', code: '03.01 n'}) SET c.heading = 'Mine'", "03.01 n"),
    "a distance": ("senses", f"{SENSE} MATCH (s)-[e:EXTENDS]->() SET e.distance = 0.9", "loom"),
    "a parent": (
        "senses",
        f"{SENSE} {OTHER} MATCH (s)-[e:EXTENDS]->() CREATE (s)-[:EXTENDS {{distance: e.distance}}]->(o) DELETE e",
        "loom",
    ),
    "a vector": ("vectors", f"{USAGE} SET u.vector = [x IN u.vector | -x]", "loom"),
    "a cosine": ("vectors", f"{USAGE} MATCH (u)-[s:SIMILAR {{rank: 3}}]->() SET s.cosine = 0.5", "loom"),
    "two ranks": ("vectors", f"{USAGE} MATCH (u)-[s:SIMILAR]->() WHERE s.rank < 3 SET s.rank = 3 - s.rank", "loom"),
    "a rating": (
        "categories",
        "MATCH (:Word {name: 'loom'})-[m]->(:Category {dataset: 'edited'}) SET m.rating = 9",
        "loom",
    ),
}
ADDITIONS = {
    "a property": ("senses", f"{SENSE} SET s.note = 'mine'", "loom"),
    "a label": ("senses", f"{SENSE} SET s:Mine", "loom"),
    "a note's edge": ("senses", f"{SENSE} CREATE (:EditNote)-[:ON]->(s)", "loom"),
    "a property of an edge": ("senses", f"{SENSE} MATCH (s)-[e:EXTENDS]->() SET e.doubt = 1", "loom"),
    "a reason": ("vectors", f"{USAGE} MATCH (u)-[s:SIMILAR {{rank: 1}}]->() SET s.why = 'rhyme'", "loom"),
    "a tick": ("vectors", f"{USAGE} MATCH (u)<-[r:USED_AS]-() SET r.checked = true", "loom"),
    "an edge of our type": ("vectors", f"{USAGE} CREATE (:EditNote)-[:SIMILAR]->(u)", "loom"),
}
OTHERS = {
    "a second parent": ("senses", f"{SENSE} {OTHER} CREATE (s)-[:EXTENDS]->(o)", "loom"),
    "a cut link": ("senses", f"{SENSE} MATCH (s)-[e:EXTENDS]->() DELETE e", "loom"),
    "a deleted sense": ("senses", f"{SENSE} DETACH DELETE s", "loom"),
    "a citation": ("senses", "MATCH (d:Dataset {name: 'edited'}) SET d.licence = 'CC0'", None),
}
EVERY_EDIT = CHANGES | ADDITIONS | OTHERS
# Dates before the year 1 cannot be read, so the state is compared as text.
STATE = """
MATCH (n {dataset: 'edited'})
RETURN n.name, n.code, n.decade, labels(n), [key IN keys(n) WHERE key <> 'edition' | toStringOrNull(n[key])],
  toStringList(n.vector), [(n)-[r]-(m) | [type(r), properties(r), m.name]] AS edges"""


def state(lexicon):
    rows = lexicon.cypher(STATE).rows
    return sorted(str([sorted(map(str, cell)) if isinstance(cell, list) else cell for cell in row]) for row in rows)


@pytest.fixture(scope="module")
def loaders(lexicon, tmp_path_factory):
    folder = tmp_path_factory.mktemp("edited")
    senses, vectors = write_small_set(folder)
    rated = write_table(folder / "list.csv", [("loom", 1), ("nan", 2)], header=("word", "rating"))
    yield {
        "senses": partial(lexicon.load_hte, senses, name="edited"),
        "vectors": partial(lexicon.load_histwords, vectors, name="edited"),
        "categories": partial(lexicon.load_category, rated, name="edited"),
    }
    drop_unless(lexicon, None)


def drop_unless(lexicon, kind):
    if any(row["name"] == "edited" and row["kind"] != kind for row in lexicon.datasets()):
        lexicon.drop("edited", force=True)


@pytest.fixture
def fresh(lexicon, loaders):
    """Loads the dataset "edited", of a kind, in place of whatever was there. Gives the function that reloads it."""

    def load(kind):
        drop_unless(lexicon, kind)
        loaders[kind](force=True)
        return loaders[kind]

    yield load
    lexicon.cypher("MATCH (n:EditNote|LexgraphKept) DETACH DELETE n", write=True)


def as_stored_without_checksums(lexicon):
    lexicon.cypher(
        "MATCH (d:Dataset {name: 'edited'}), (c:Lexgraph {name: 'checksums ' + d.edition}) REMOVE d.origin DELETE c",
        write=True,
    )


def assert_names_and_finds(lexicon, error, name):
    message, query = str(error.value).split("\n")
    assert re.search(r"would destroy .* of your own.*--force", message)
    assert f'"{name}"' in message if name else "Dataset node" in message
    counted = query.partition(" RETURN ")[0] + " RETURN DISTINCT coalesce(n.word, n.code, n.name) AS name"
    # A rating lies on an edge to the category, which the query gives with its edges.
    assert {name, "edited"} & set(lexicon.cypher(counted)["name"])
    assert lexicon.cypher(f"EXPLAIN {query}").columns == ["n", "edges"]


@pytest.mark.parametrize(("kind", "edit", "name"), EVERY_EDIT.values(), ids=EVERY_EDIT)
def test_an_edit_stops_a_reload_and_a_drop(lexicon, fresh, kind, edit, name):
    reload = fresh(kind)
    lexicon.cypher(edit, write=True)
    edited = state(lexicon)
    for destroy in (reload, lambda: lexicon.drop("edited")):
        with pytest.raises(LexgraphError) as error:
            destroy()
        assert_names_and_finds(lexicon, error, name)
    assert state(lexicon) == edited


@pytest.mark.parametrize("kind", ["senses", "vectors"])
def test_force_puts_back_what_was_loaded(lexicon, fresh, kind):
    reload = fresh(kind)
    clean = state(lexicon)
    for _, edit, _ in (each for each in EVERY_EDIT.values() if each[0] == kind):
        lexicon.cypher(edit, write=True)
    assert state(lexicon) != clean
    reload(force=True)
    assert state(lexicon) == clean


@pytest.mark.parametrize("which", ["a date", "a heading", "a parent", "a cosine", "a rating", "a note's edge"])
def test_a_dataset_stored_without_checksums_is_compared_with_its_source(lexicon, fresh, which):
    kind, edit, name = EVERY_EDIT[which]
    reload = fresh(kind)
    as_stored_without_checksums(lexicon)
    assert reload().title == "Reloaded edited"
    as_stored_without_checksums(lexicon)
    lexicon.cypher(edit, write=True)
    edited = state(lexicon)
    with pytest.raises(LexgraphError, match="stored without checksums") as error:
        reload()
    assert_names_and_finds(lexicon, error, name)
    assert state(lexicon) == edited


@pytest.mark.parametrize("which", ["a date", "a heading", "a parent", "a property", "a second parent"])
def test_a_drop_of_senses_stored_without_checksums_finds_what_does_not_add_up(lexicon, fresh, which):
    fresh("senses")
    as_stored_without_checksums(lexicon)
    lexicon.cypher(EVERY_EDIT[which][1], write=True)
    with pytest.raises(LexgraphError) as error:
        lexicon.drop("edited")
    assert_names_and_finds(lexicon, error, EVERY_EDIT[which][2])


def test_unedited_senses_stored_without_checksums_are_dropped(lexicon, fresh):
    fresh("senses")
    as_stored_without_checksums(lexicon)
    assert "edited" not in lexicon.drop("edited")["name"]


def test_an_edit_made_while_the_new_edition_is_written_stops_the_load(lexicon, fresh, monkeypatch):
    reload = fresh("senses")
    write_parts = writing.write_parts

    def edit_first(graph, parts):
        graph.write(f"{SENSE} SET s.note = 'just now'")
        write_parts(graph, parts)

    monkeypatch.setattr(writing, "write_parts", edit_first)
    with pytest.raises(LexgraphError, match="loom"):
        reload()
    assert [row[0] for row in lexicon._graph.read(f"{SENSE} RETURN s.note")] == ["just now"]


@pytest.mark.parametrize(
    ("edit", "kept"),
    [
        ("SET s.note = 'just now'", "MATCH (s {note: 'just now'})"),
        ("SET s.first = 1499", "MATCH (s {dataset: 'edited', first: 1499})"),
        ("CREATE (:EditNote)-[:ON]->(s)", "MATCH (:EditNote)-[:ON]->(s)"),
        ("MATCH (s)-[e:EXTENDS]->() SET e.doubt = 1", "MATCH (s)-[:EXTENDS {doubt: 1}]->({row: 1})"),
    ],
)
def test_an_edit_made_after_the_check_survives_the_sweep(lexicon, fresh, monkeypatch, capsys, edit, kept):
    reload = fresh("senses")
    edition = lexicon.senses("loom", dataset="edited").datasets[0].edition
    publish = catalogue.publish

    def edit_last(graph, *arguments):
        publish(graph, *arguments)
        graph.write(f"{SENSE} WHERE s.edition = {edition} {edit}")

    monkeypatch.setattr(catalogue, "publish", edit_last)
    reload()
    assert lexicon.cypher(f"{kept} WHERE s:LexgraphKept RETURN s.word, s.row").rows == [("loom", 2)]
    assert "MATCH (n:LexgraphKept)" in capsys.readouterr().err
    assert lexicon.cypher("RETURN COUNT { (:LexgraphKept) } AS kept")["kept"][0] <= 2
    assert lexicon.chain("loom", dataset="edited")["first"] == [1450, 1500]


def test_only_the_same_source_replaces_a_dataset(lexicon, loaders, tmp_path, monkeypatch):
    drop_unless(lexicon, None)
    lexicon.load_hte(write_small_set(tmp_path)[0], name="edited")
    (tmp_path / "french").mkdir()
    french = write_table(tmp_path / "french" / "senses.csv", [("métier", "03.02 n", "1200–", "Outil")])
    with pytest.raises(LexgraphError, match=r'"edited" comes from another source \(senses.csv.*--name.*--force'):
        lexicon.load_hte(french, name="edited")
    with pytest.raises(LexgraphError, match="is a dataset of senses"):
        loaders["vectors"](force=True)
    assert len(lexicon.senses("loom", dataset="edited")) == 2

    write_table(tmp_path / "senses.csv", [("loom", "03.02 n", "1400–", "Tool")])
    monkeypatch.chdir(tmp_path / "french")
    assert lexicon.load_hte("../senses.csv", name="edited")[0]["senses"] == 1
    lexicon.load_hte(french, name="edited", force=True)
    assert lexicon.senses("métier", dataset="edited")["first"] == [1200]


@pytest.mark.parametrize("end", ["reload", "drop"])
def test_an_earlier_releases_control_goes_with_its_corpus(lexicon, tmp_path, end):
    _, vectors = write_small_set(tmp_path)
    lexicon.load_histwords(vectors, name="mortal")
    control = Dataset("mortal-shuffled", "vectors", control=True)
    loading.write_histwords(lexicon._graph, vectors, control, ALL_DECADES)
    if end == "reload":
        lexicon.load_histwords(vectors, name="mortal")
        assert [name for name in lexicon.datasets()["name"] if name.startswith("mortal")] == ["mortal"]
    assert not [name for name in lexicon.drop("mortal")["name"] if name.startswith("mortal")]
    assert lexicon.cypher("MATCH (u:Usage) WHERE u.dataset STARTS WITH 'mortal' RETURN u").rows == []
