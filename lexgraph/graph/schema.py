"""The graph's labels, indexes and format version. docs/graph.md describes the properties."""

from lexgraph.errors import LexgraphError
from lexgraph.graph.connection import Graph

FORMAT = 2

OWNED = ("Sense", "Concept", "Usage", "Category", "CorpusPassage", "CorpusIndex")
"""The labels of nodes that belong to one edition of one dataset."""
EDGES = {
    "HAS_SENSE": ("Word", "Sense"),
    "MEANS": ("Sense", "Concept"),
    "UNDER": ("Concept", "Concept"),
    "EXTENDS": ("Sense", "Sense"),
    "USED_AS": ("Word", "Usage"),
    "SIMILAR": ("Usage", "Usage"),
    "MEMBER_OF": ("Word", "Category"),
}
"""The labels at the start and the end of each type of edge."""
KEYS = {
    "Dataset": ("name",),
    "Word": ("name",),
    "Sense": ("word", "row"),
    "Concept": ("code",),
    "Usage": ("name", "decade"),
    "Category": ("name",),
    "CorpusPassage": ("title", "start"),
    "CorpusIndex": ("name", "first"),
}
"""The properties that tell a node from the others of its edition. The first is what messages call it."""
LABELS = ("Lexgraph", "Dataset", "Word", *OWNED)

_BOOKKEEPING = "CREATE CONSTRAINT lexgraph_bookkeeping IF NOT EXISTS FOR (n:Lexgraph) REQUIRE n.name IS UNIQUE"
UNIQUE_WORDS = "CREATE CONSTRAINT lexgraph_word IF NOT EXISTS FOR (n:Word) REQUIRE n.name IS UNIQUE"
_RULES = (
    UNIQUE_WORDS,
    "CREATE CONSTRAINT lexgraph_dataset IF NOT EXISTS FOR (n:Dataset) REQUIRE n.name IS UNIQUE",
    "CREATE INDEX lexgraph_word_folded IF NOT EXISTS FOR (n:Word) ON (n.folded)",
    "CREATE INDEX lexgraph_sense_word IF NOT EXISTS FOR (n:Sense) ON (n.word)",
    "CREATE INDEX lexgraph_sense_edition IF NOT EXISTS FOR (n:Sense) ON (n.edition)",
    "CREATE INDEX lexgraph_concept_code IF NOT EXISTS FOR (n:Concept) ON (n.code)",
    "CREATE INDEX lexgraph_concept_edition IF NOT EXISTS FOR (n:Concept) ON (n.edition)",
    "CREATE INDEX lexgraph_usage_name IF NOT EXISTS FOR (n:Usage) ON (n.name)",
    "CREATE INDEX lexgraph_usage_name_decade IF NOT EXISTS FOR (n:Usage) ON (n.name, n.decade)",
    "CREATE INDEX lexgraph_usage_edition IF NOT EXISTS FOR (n:Usage) ON (n.edition)",
    "CREATE INDEX lexgraph_usage_place IF NOT EXISTS FOR (n:Usage) ON (n.edition, n.decade, n.place)",
    "CREATE INDEX lexgraph_category_edition IF NOT EXISTS FOR (n:Category) ON (n.edition)",
    "CREATE INDEX lexgraph_passage_stop IF NOT EXISTS FOR (n:CorpusPassage) ON (n.edition, n.stop)",
    "CREATE INDEX lexgraph_index_name IF NOT EXISTS FOR (n:CorpusIndex) ON (n.edition, n.name, n.first)",
)

_VERSION = "MATCH (f:Lexgraph {name: 'format'}) RETURN f.version"
_CREATE = """
MERGE (f:Lexgraph {name: 'format'}) ON CREATE SET f.version = $version, f.editions = 0, f.unpublished = []
MERGE (:Lexgraph {name: 'lock'})"""


def check_format(version: object) -> None:
    if version not in (1, FORMAT):
        raise LexgraphError(
            f"This graph is stored in format {version}, and this lexgraph reads formats up to {FORMAT}. "
            "Nothing was changed. Upgrade lexgraph to open it."
        )


def create_schema(graph: Graph) -> None:
    """Prepare the database for lexgraph, unless someone else already uses its labels there."""
    if found := graph.read(_VERSION):
        return check_format(found[0][0])
    taken = [label for label in LABELS if graph.read(f"MATCH (n:{label}) RETURN 1 LIMIT 1")]
    for name, labels in graph.read("SHOW INDEXES YIELD name, labelsOrTypes"):
        taken += [label for label in labels or () if label in LABELS and not name.startswith("lexgraph_")]
    # Another lexgraph may have prepared it since the first look.
    if taken and not graph.read(_VERSION):
        raise LexgraphError(
            f"The database at {graph.address.uri} already uses the label {', '.join(dict.fromkeys(taken))} for "
            "something else. Nothing was changed. Choose another database with LEXGRAPH_DATABASE or --uri."
        )
    graph.write(_BOOKKEEPING)
    graph.write(_CREATE, version=FORMAT)
    return None


def create_indexes(graph: Graph) -> None:
    present = {name for (name,) in graph.read("SHOW INDEXES YIELD name WHERE name STARTS WITH 'lexgraph_' RETURN name")}
    missing = {name: rule for rule in _RULES if (name := rule.split()[2]) not in present}
    for rule in missing.values():
        graph.write(rule)
    # An equivalent index of a user's may stand in for one of ours, under its own name.
    for (name,) in graph.read("SHOW INDEXES YIELD name, state WHERE state <> 'ONLINE' RETURN name"):
        if name.startswith("lexgraph_"):
            graph.read("CALL db.awaitIndex($name, 3600)", name=name)
