"""A rebuilt graph keeps every value as it was, whether the importer or the driver copies it."""

from contents import contents

from lexgraph.graph import writing

PLAIN = {
    "Text": ['a,"b";c', " spaced ", "back\\", '\\"', "null", "1", "naïve 言葉 🐍\u00a0\u2028", "],["],
    "Whole": [0, -(2**63), 2**63 - 1],
    "Real": [1.0, -0.0, 1e-300, 1.7e308, 0.1 + 0.2],
    "Truth": [True, False],
    "Wholes": [[1], [2**62, -3]],
    "Reals": [[1.0], [1e-9, 0.1 + 0.2]],
}
ODD = {
    "Empty": [""],
    "Lines": ["a\nb", "a\rb", "a\x00b"],
    "Long": ["a" * 5_000_000],
    "Mixed": [1, 1.0, "1"],
    "Infinite": [float("inf"), 1.0],
    "Texts": [["a;b", "c"]],
    "Lists": [[1], [1.0]],
    "Bare": [[], [1]],
}
_MAKE = """
MATCH (w:Word {name: 'loom'})
UNWIND $values AS value
CREATE (w)-[:%s {value: value}]->(:%s {value: value, name: 'n'}), (w)-[:%s]->(:%s {name: 'n'})"""


def test_plain_values_go_by_the_importer_and_others_by_the_driver(own, files, monkeypatch):
    own.load_hte(files[0]), own.load_histwords(files[1]), own.load_histwords(files[1], name="kept")
    for label, values in (PLAIN | ODD).items():
        own.cypher(_MAKE % ((label,) * 4), {"values": values}, write=True)
    before, left = contents(own), set()
    copy_graph = writing.copy_graph

    def watched(source, target, remainder):
        listing = "MATCH (n) WHERE id(n) IN $ids RETURN labels(n)[0]"
        left.update(label for (label,) in source.read(listing, ids=remainder.nodes))
        assert len(remainder.edges) == 2 * sum(map(len, ODD.values()))
        copy_graph(source, target, remainder)

    monkeypatch.setattr(writing, "copy_graph", watched)
    own.load_histwords(files[1], route="bulk")
    assert left - {"Dataset", "Lexgraph"} == set(ODD)
    assert contents(own) == before
    # The datasets that were carried still match their checksums.
    own.drop("kept")
    own.load_hte(files[0])
