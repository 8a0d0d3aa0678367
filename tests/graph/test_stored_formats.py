"""A graph that a released lexgraph stored opens whole in this one. No file that these tests read is ever rewritten.

format-1.dump is a `lexgraph backup` of samples.write_small_set, a category and contents.NOTES.
format-1.json is what that version answered, and a digest of all that the graph held.
"""

import hashlib
import json
from pathlib import Path

from contents import contents


def account(lexicon):
    answers = {
        "chain": lexicon.chain("loom")["parent"],
        "neighbours": lexicon.neighbours("loom", 1900, k=3)["word"],
        "change": lexicon.change(k=3)["rate"],
        "notes": lexicon.cypher("MATCH (n:Note)-[:ABOUT]->(w:Favourite) RETURN n.text, w.comment")[0],
    }
    return answers | {"digest": hashlib.sha256("\n".join(contents(lexicon)).encode()).hexdigest()}


def test_format_1(own, files):
    stored = Path(__file__).with_name("format-1.dump")
    own.restore(stored)
    assert account(own) == json.loads(stored.with_suffix(".json").read_text(encoding="utf-8"))
    assert own.load_hte(files[0]).title == "Reloaded senses"
