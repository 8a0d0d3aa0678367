"""From concepts to words."""

from lexgraph.analysis.growth import Growth
from lexgraph.analysis.growth import growth as growth_of
from lexgraph.api.base import DatasetChoice, Subject, answers
from lexgraph.api.senses import _has_gap, of_pos
from lexgraph.errors import LexgraphError
from lexgraph.notation.codes import parse_code
from lexgraph.output.answer import Answer
from lexgraph.output.cells import readable
from lexgraph.queries.concepts import branch_of, search_concepts

_COLUMNS = ("word", "sense", "code", "pos", "date", "first", "last", "form", "gap")


class Concepts(Subject):
    @answers
    def words(
        self,
        concept: str,
        *,
        alive: int | None = None,
        under: bool = True,
        pos: str | None = None,
        growth: bool = False,
        dataset: DatasetChoice = None,
    ) -> Answer:
        """The words for a code or heading, oldest first; or, with `growth`, their counts by century.

        What lies under the concept counts too, unless `under` is false.
        """
        if growth and alive is not None:
            raise LexgraphError("--growth follows every century, and --alive one year. Give one of the two.")
        branch = branch_of(self._graph, self._dataset("senses", dataset), concept, under)
        senses = of_pos(branch.senses, pos)
        name = branch.name + f" ({pos})" * bool(pos) + " and all under it" * under
        notes = []
        if len({parse_code(each.code)[:2] for each in branch.concepts}) > 1:
            codes = [each.code for each in branch.concepts]
            notes.append(
                f"{len(codes):,} concepts bear this heading: {readable(codes)}. Give a code for one."
            )
        if not branch.senses and not under:
            notes.append("No word means this very concept. Leave out --no-under for those below it.")
        if branch.senses and not senses:
            present = ", ".join(sorted({sense.pos or "(none)" for sense in branch.senses}))
            notes.append(f'No sense here has the part of speech "{pos}". There are: {present}.')
        centuries = Answer(f"Growth of {name}", Growth._fields, growth_of(senses))
        if growth:
            centuries.notes = notes
            return centuries
        rows = [
            (s.word, s.name, s.code, s.pos, s.date, s.first, s.last, s.form, _has_gap(s, alive))
            for s in senses
            if alive is None or s.alive(alive)
        ]
        answer = Answer(
            f"Words for {name}" + f", alive in {alive}" * (alive is not None),
            _COLUMNS,
            rows,
            notes,
            more=[centuries] if senses else [],
            shown=("date", "word", "form", "sense", "code", "gap"),
            most_shown=200,
        )
        if any(answer["gap"]):
            notes.append(f"gap: the sense is attested before and after {alive}, but not in it.")
        return answer

    @answers
    def concepts(self, text: str, *, dataset: DatasetChoice = None) -> Answer:
        """The concepts whose heading holds every word of the text, closest first, each with its own words."""
        found = search_concepts(self._graph, self._dataset("senses", dataset), text)
        return Answer(
            f'Concepts with "{text}" in their heading',
            ("code", "heading", "words"),
            [(concept.code, concept.name, concept.words) for concept in found],
            most_shown=50,
        )
