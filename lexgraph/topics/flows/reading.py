"""What flows need of a whole thesaurus: its links as steps, and how many senses lived when."""

from collections import Counter

from lexgraph.analysis.flows import Life, Step, likeliest_first
from lexgraph.graph.derived import Values, as_columns, as_rows
from lexgraph.model.links import Link
from lexgraph.queries.snapshot import Snapshot
from lexgraph.queries.whole_thesaurus import WholeThesaurus, all_links


def steps_and_lives(snapshot: Snapshot, whole: WholeThesaurus) -> tuple[list[Step], Counter[Life]]:
    """The likeliest steps come first."""
    stored = all_links(snapshot, whole.dataset)

    def make() -> Values:
        senses = {(sense.word, sense.row): sense for own in whole.words.values() for sense in own}
        links = [
            Link(senses[word, row], senses[word, parent_row], distance, None if chosen else probability, chosen=chosen)
            for word, row, parent_row, distance, probability, chosen in stored.rows()
            if (word, row) in senses and (word, parent_row) in senses
        ]
        lives = Counter(map(Life.of, senses.values()))
        return {"steps": as_columns(likeliest_first(links)), "lives": as_columns(lives), "counts": list(lives.values())}

    kept = whole.derived("flows", make, stored)
    lives = Counter(dict(zip(as_rows(Life, kept["lives"]), kept["counts"], strict=True)))
    return as_rows(Step, kept["steps"]), lives
