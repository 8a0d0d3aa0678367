"""A graph that a released lexgraph stored opens whole in this one. No file that these tests read is ever rewritten.

format-1.dump is a `lexgraph backup` of samples.write_small_set, a category and contents.NOTES.
format-1.json is what that version answered, and a digest of all that the graph held.
"""

import hashlib
import json
from pathlib import Path

from contents import contents
from samples import write_small_set

import lexgraph


def account(lexicon):
    answers = {
        "chain": lexicon.chain("loom")["parent"],
        "neighbours": lexicon.neighbours("loom", 1900, k=3)["word"],
        "change": lexicon.change(k=3)["rate"],
        "notes": lexicon.cypher("MATCH (n:Note)-[:ABOUT]->(w:Favourite) RETURN n.text, w.comment")[0],
    }
    return answers | {"digest": hashlib.sha256("\n".join(contents(lexicon)).encode()).hexdigest()}


def test_format_1(own_home, tmp_path):
    stored = Path(__file__).with_name("format-1.dump")
    with lexgraph.open(own_home) as lexicon:
        lexicon.restore(stored)
        assert account(lexicon) == json.loads(stored.with_suffix(".json").read_text(encoding="utf-8"))
        senses, _ = write_small_set(tmp_path)
        assert lexicon.load_hte(senses).title == "Reloaded senses"
