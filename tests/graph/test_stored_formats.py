"""A graph that a released lexgraph stored opens whole in this one. No file that these tests read is ever rewritten.

format-1.dump is a backup by 0.1.0 of samples.write_small_set, a category and contents.NOTES. format-1.json is what
that version answered, and a digest of all that the graph held.

format-1-checksums.dump is a backup by 0.2.0 of a corpus with its control, and of eight model-written senses loaded
twice. In "annotated", sense 4 and the edges of senses 3 and 7 have notes, that of 6 is deleted, and that of 8 moved.

format-2.dump is a backup by 0.3.0 of samples.write_small_set, a dictionary, a corpus with its texts, a rated category,
a link of the user's, a kept fit and contents.NOTES. format-2.json has a digest of all that the graph held.

format-2-home.tar.xz is a home in which 0.3.0, on Neo4j 5.26, restored that backup. A node was then added, and the
server was killed, so that the node is only in its transaction log.
"""

import hashlib
import json
import shutil
from pathlib import Path

import pytest
from contents import contents

import lexgraph
from lexgraph import LexgraphError
from lexgraph.graph import migration
from lexgraph.graph.catalogue import Catalogue

HERE = Path(__file__).parent
EDGES = "MATCH (s:Sense {dataset: $name})-[e:EXTENDS]->(p) RETURN s.row AS row, p.row AS parent, properties(e) AS own"
VERSION = "MATCH (f:Lexgraph {name: 'format'}) RETURN f.version AS version"


def digest_of(rows):
    return hashlib.sha256("\n".join(rows).encode()).hexdigest()


def answers(lexicon):
    return {
        "chain": lexicon.chain("loom")["parent"],
        "neighbours": lexicon.neighbours("loom", 1900, k=3)["word"],
        "change": sorted(lexicon.change(k=3)["rate"], reverse=True),
        "notes": lexicon.cypher("MATCH (n:Note)-[:ABOUT]->(w:Favourite) RETURN n.text, w.comment")[0],
    }


def edges(lexicon, name):
    return {edge["row"]: (edge["parent"], edge["own"]) for edge in lexicon.cypher(EDGES, {"name": name})}


def test_format_1_answers_as_it_is_and_migrates_whole(own, files, monkeypatch):
    recorded = json.loads((HERE / "format-1.json").read_text(encoding="utf-8"))
    digest = recorded.pop("digest")
    with monkeypatch.context() as read_only:
        read_only.setattr(Catalogue, "needs_sweep", False)
        own.restore(HERE / "format-1.dump")
        before = contents(own)
        assert digest_of(before) == digest
        assert answers(own) == recorded
    assert answers(own) == recorded
    assert own.cypher(VERSION)["version"] == [2]
    # Only the EXTENDS edges differ, the Dataset node's list of properties, and the senses, which gain a caption.
    changed = set(before) - set(contents(own))
    assert sum("EXTENDS" in row for row in changed) == 14
    assert all("EXTENDS" in row or '"Sense"' in row for row in changed)
    assert all(own.cypher("MATCH (s:Sense) RETURN s.browser_caption AS caption")["caption"])
    assert own.load_hte(files[0]).title == "Reloaded senses"


def test_a_migration_survives_a_cut_and_keeps_every_note(own, monkeypatch):
    with monkeypatch.context() as cut:
        cut.setattr(migration, "recording", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            own.restore(HERE / "format-1-checksums.dump")
    assert own._graph.read(VERSION)[0][0] == 1

    chain = own.chain("loom", dataset="plain")
    assert own.cypher(VERSION)["version"] == [2]
    likely = {link.sense.row: (link.parent.row, link.edge_properties()) for link in chain.links if link.parent}
    assert edges(own, "plain") == likely

    by_paper = {row["row"]: row for row in own.chain("loom", by="taxonomy", dataset="plain")}
    assert by_paper[7]["parent_row"] != likely[7][0]
    annotated = edges(own, "annotated")
    assert annotated.pop(3)[1].items() >= {"note": "sure", "probability": "high"}.items()
    assert annotated.pop(7) == (by_paper[7]["parent_row"], {"distance": by_paper[7]["distance"], "note": "I doubt it"})
    assert annotated.pop(8) == (5, {})
    assert annotated == {row: likely[row] for row in (2, 4, 5)}
    assert own.cypher("MATCH (s:Sense {dataset: 'annotated', row: 4}) RETURN s.note AS note")["note"] == ["see Scots"]

    # The user's edits are still protected, and the migration's own do not count as any.
    with pytest.raises(LexgraphError, match="edits of your own"):
        own.drop("annotated")
    own.drop("plain")
    assert len(own.neighbours("loom", 1890, k=2, dataset="texts")) == 2
    assert own.drop("texts")["name"] == ["annotated"]


def test_format_2_opens_unchanged_and_its_checksums_still_hold(own):
    recorded = json.loads((HERE / "format-2.json").read_text(encoding="utf-8"))
    own.restore(HERE / "format-2.dump")
    assert digest_of(contents(own)) == recorded.pop("digest")
    assert answers(own) == recorded
    own.cypher("MATCH (u:Usage {dataset: 'vectors', name: 'loom'}) SET u.frequency = 0.5", write=True)
    with pytest.raises(LexgraphError, match="edits of your own"):
        own.drop("vectors")
    for name in ("senses", "dictionary", "texts", "rated", "invented"):
        own.drop(name)


def test_a_home_that_neo4j_5_left_open_is_recovered_whole_and_can_be_rebuilt(tmp_path, files):
    recorded = json.loads((HERE / "format-2.json").read_text(encoding="utf-8"))
    shutil.unpack_archive(HERE / "format-2-home.tar.xz", tmp_path / "home")
    with lexgraph.open(tmp_path / "home") as old:
        try:
            assert old.cypher("MATCH (n:LastWrite) DELETE n RETURN count(*) AS found", write=True)["found"] == [1]
            assert digest_of(contents(old)) == recorded.pop("digest")
            assert old.load_histwords(files[1], force=True, route="bulk").title == "Reloaded vectors"
            assert answers(old) == recorded
        finally:
            old.server_stop()
