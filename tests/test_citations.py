"""A dataset credits its source only where that is recognised, or as the user says."""

import pytest
from samples import drifting_decades, write_histwords

from lexgraph.errors import LexgraphError
from lexgraph.model import citations


def stored_citation(lexicon, loaded):
    name = loaded[0]["name"]
    citation = lexicon.cypher(f"MATCH (d:Dataset {{name: '{name}'}}) RETURN d.citation").rows[0][0]
    lexicon.drop(name)
    return citation


@pytest.mark.parametrize(
    ("folder", "cite", "expected"),
    [
        ("ger-all_sgns", None, citations.HISTWORDS),
        ("my-novels", None, ""),
        ("fre-all", "Weaver (2020)", "Weaver (2020)"),
    ],
)
def test_histwords_is_credited_by_its_name_not_its_layout(lexicon, tmp_path, folder, cite, expected):
    path = write_histwords(tmp_path / folder, drifting_decades(["awe", "joy", "woe"]))
    assert stored_citation(lexicon, lexicon.load_histwords(path, name="cited-vectors", cite=cite, top=0)) == expected


def test_a_table_has_its_users_citation(lexicon, shell, tmp_path):
    file = tmp_path / "cited.csv"
    file.write_text("word,definition,date\nloom,A tool.,from 9th c.\n", "utf-8")
    loaded = shell.json("load", "dictionary", file, "--cite", "Weaver,\nLooms (2020)")
    assert stored_citation(lexicon, loaded) == "Weaver, Looms (2020)"
    with pytest.raises(LexgraphError, match="--cite"):
        lexicon.load_dictionary(file, cite="\x1b[2J")
