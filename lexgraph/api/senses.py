"""How a word's senses arose."""

from collections.abc import Iterable, Sequence

from lexgraph.api.base import DatasetChoice, Subject, answers, listed
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.notation.dates import parse_dates
from lexgraph.notation.parts_of_speech import matching
from lexgraph.output import chains
from lexgraph.output.answer import Answer
from lexgraph.output.chains import Chain
from lexgraph.queries.senses import senses_by_word, senses_of
from lexgraph.queries.words import composed
from lexgraph.records.choices import MODELS, PROTOCOLS, Model, Protocol, choose
from lexgraph.records.senses import Sense


def of_pos(senses: Sequence[Sense], pos: str | None) -> list[Sense]:
    """The senses of a part of speech, which may be none."""
    wanted = matching(pos, {sense.pos for sense in senses}) if pos else None
    return [sense for sense in senses if wanted is None or sense.pos in wanted]


def _required(senses: Sequence[Sense], pos: str | None) -> list[Sense]:
    if chosen := of_pos(senses, pos):
        return chosen
    present = ", ".join(sorted({sense.pos or "(none)" for sense in senses}))
    raise NotFoundError(
        f'"{senses[0].word}" has no sense with the part of speech "{pos}". It has: {present}.'
    )


class Senses(Subject):
    @answers
    def senses(
        self, word: str, *, alive: int | None = None, pos: str | None = None, dataset: DatasetChoice = None
    ) -> Answer:
        """A word's senses, oldest first. With `alive`, those living in that year; `gap` marks any unattested then."""
        senses = _required(senses_of(self._graph, self._dataset("senses", dataset), word), pos)
        title = f"Senses of {senses[0].word}" + (f" alive in {alive}" if alive is not None else "")
        rows = [
            (s.name, s.code, s.pos, s.date, s.first, s.last, s.form, s.row, _has_gap(s, alive))
            for s in sorted(senses, key=lambda sense: (sense.first, sense.row))
            if alive is None or s.alive(alive)
        ]
        columns = ("sense", "code", "pos", "date", "first", "last", "form", "row", "gap")
        answer = Answer(title, columns, rows, shown=("date", "sense", "form", "code", "gap"))
        if any(answer["gap"]):
            answer.notes.append(f"gap: the sense is attested before and after {alive}, but not in it.")
        return answer

    @answers
    def chain(
        self, word: str, *, model: Model | None = None, pos: str | None = None, dataset: DatasetChoice = None
    ) -> Chain:
        """The historical chain, in which each sense extends its nearest living one, or a model's predicted path."""
        from lexgraph.analysis.history import history
        from lexgraph.analysis.models import scores
        from lexgraph.analysis.paths import historical_chain, predicted_path, spanning_cost

        model = choose("model", model, MODELS) if model else None
        record = history(_required(senses_of(self._graph, self._dataset("senses", dataset), word), pos))
        links = predicted_path(record, model) if model else historical_chain(record)
        name = links[0].sense.word + (f" ({pos})" if pos else "")
        chain = Chain(
            f"Path that the {model} model predicts for {name}" if model else f"Historical chain of {name}",
            chains.COLUMNS,
            [chains.chain_row(link) for link in links],
            shown=("date", "sense", "code", "parent", "distance"),
            links=links,
            model=model,
            cost=sum(link.distance or 0.0 for link in links),
            spanning_cost=spanning_cost(record),
            scores=dict(zip(MODELS, scores(record).tolist(), strict=True)),
        )
        chain.notes.append(
            f"Cost {chain.cost:.3f}; the minimum spanning tree's is {chain.spanning_cost:.3f}."
        )
        scored = Answer(
            "Log likelihood ratio of the recorded history, against chance", MODELS, [[*chain.scores.values()]]
        )
        if not record.has_evidence:
            scored.notes.append(
                "With fewer than two years of new senses after the first, no model can be told from chance."
            )
        chain.more.append(scored)
        return chain

    @answers
    def models(
        self,
        *words: str | Iterable[str],
        all: bool = False,
        protocol: Protocol = "paper",
        pos: str | None = None,
        dataset: DatasetChoice = None,
    ) -> Answer:
        """Each model's log likelihood ratio against chance, for the given words or for all."""
        from lexgraph.analysis.history import history
        from lexgraph.analysis.models import scores

        protocol, asked = choose("protocol", protocol, PROTOCOLS), listed(words)
        if bool(asked) == all:
            raise LexgraphError("Name one or more words, or give --all.")
        thesaurus = self._dataset("senses", dataset)
        found = senses_by_word(self._graph, thesaurus, asked or None)
        if all:
            lexicon = [senses for whole in found.values() if (senses := of_pos(whole, pos))]
        else:
            lexicon = [
                _required(found.get(composed(w)) or senses_of(self._graph, thesaurus, w), pos) for w in asked
            ]
        rows = []
        for senses in lexicon:
            record = history(senses, protocol)
            rows.append((senses[0].word, *scores(record).tolist(), len(record.senses), record.has_evidence))
        title = f"Log likelihood ratio against chance, {protocol} protocol"
        answer = Answer(
            title, ("word", *MODELS, "senses", "evidence"), rows, shown=("word", *MODELS, "senses")
        )
        if blank := answer["evidence"].count(False):
            answer.notes.append(
                f"{blank:,} of {len(rows):,} words have too few new senses to carry evidence, and score 0."
            )
        return answer


def _has_gap(sense: Sense, year: int | None) -> bool | None:
    return None if year is None else not parse_dates(sense.date).attested(year)
