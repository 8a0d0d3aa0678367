"""A corpus's texts are loaded, guarded, copied and dropped like the rest of its dataset."""

import pytest
from contents import contents
from invented_corpus import write_corpus

from lexgraph import LexgraphError

SMALL = {"periods": "1850s,1900s", "min_count": 5, "dimensions": 5, "top": 0, "control": False}
STORED = "MATCH (n:CorpusPassage|CorpusIndex) RETURN count(n) AS nodes"


@pytest.fixture
def tales(tmp_path):
    write_corpus(tmp_path / "tales", texts=4)
    return tmp_path / "tales"


def test_a_reload_and_a_drop_on_a_shared_server_leave_no_text_behind(guest, tales):
    guest.cypher("CREATE (:Text:Passage {edition: 1, dataset: 'tales'})", write=True)
    guest.load_corpus(tales, **SMALL)
    uses, stored = list(guest.concordance("station")), guest.cypher(STORED)["nodes"]
    guest.load_corpus(tales, **SMALL)
    assert (list(guest.concordance("station")), guest.cypher(STORED)["nodes"]) == (uses, stored)
    guest.drop("tales")
    assert guest.cypher("MATCH (n) WHERE NOT n:Lexgraph RETURN labels(n) AS labels")["labels"] == [["Text", "Passage"]]


def test_an_edited_passage_stops_a_reload_and_a_drop(own, tales):
    own.load_corpus(tales, **SMALL)
    title = own.cypher("MATCH (p:CorpusPassage {start: 0}) SET p.text = 'Cut.' RETURN p.title AS t", write=True)[0]["t"]
    with pytest.raises(LexgraphError, match="have been edited"):
        own.concordance("station")
    for change in (lambda: own.load_corpus(tales, **SMALL), lambda: own.drop("tales")):
        with pytest.raises(LexgraphError, match=f'edits of your own, to "{title}"'):
            change()
    own.drop("tales", force=True)
    assert own.cypher(STORED)["nodes"] == [0]


@pytest.mark.ordeal
def test_both_routes_a_rebuild_and_a_backup_keep_the_same_texts(own, tales, files, tmp_path):
    own.load_corpus(tales, route="bolt", **SMALL)
    through_bolt, uses = contents(own), list(own.concordance("station"))
    own.load_corpus(tales, route="bulk", **SMALL)
    assert contents(own) == through_bolt
    own.load_histwords(files[1], route="bulk")
    own.backup(tmp_path / "graph.dump")
    own.drop("tales")
    own.restore(tmp_path / "graph.dump", force=True)
    assert list(own.concordance("station", dataset="tales")) == uses
    own.drop("tales")
    assert own.cypher(STORED)["nodes"] == [0]
