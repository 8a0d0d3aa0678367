"""Everything that a graph holds, in a form that two graphs can be compared by."""

import json

_NODES = "MATCH (n) WHERE NOT n:Lexgraph RETURN n"
_EDGES = """
MATCH (a)-[r]->(b)
RETURN [a.name, a.dataset, a.decade, a.code, a.word], r, [b.name, b.dataset, b.decade, b.code, b.word]"""
_RULES = "SHOW INDEXES YIELD name, type, labelsOrTypes, properties, state WHERE type <> 'LOOKUP'"

NOTES = """
MATCH (w:Word {name: 'loom'})
SET w:Favourite, w.comment = 'check the Scots'
CREATE (n:Note:`Odd ``label` {name: 'a note', made: datetime('2020-02-03T04:05:06.123456789[Europe/London]'),
  took: duration('P1M2DT3S'), at: point({latitude: 55.9, longitude: -4.3}), list: [1.5, 2.5], none: [],
  text: 'a,"b"\\n;c'})
CREATE (n)-[:ABOUT {sure: true}]->(w), (n)-[:`SEE ALSO`]->(n), ({bare: 1})"""


def contents(lexicon):
    """Editions and times of loading are left out, as they tell only how the graph came to be."""

    def settled(value):
        if isinstance(value, dict):
            return {key: settled(item) for key, item in value.items() if key not in ("edition", "loaded")}
        return [settled(item) for item in value] if isinstance(value, list | tuple) else value

    rows = (row for query in (_NODES, _EDGES, _RULES) for row in lexicon.cypher(query).rows)
    return sorted(json.dumps(settled(row), sort_keys=True) for row in rows)
