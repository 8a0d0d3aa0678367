"""How a word's senses arose."""

from collections.abc import Iterable

from lexgraph.api.base import DatasetChoice, Subject, answers, each_known, listed
from lexgraph.errors import LexgraphError
from lexgraph.notation.dates import show_year
from lexgraph.output import chains
from lexgraph.output.answer import Answer
from lexgraph.output.chains import Chain
from lexgraph.output.senses import senses_table
from lexgraph.queries.senses import senses_by_word, senses_of
from lexgraph.queries.words import composed
from lexgraph.records.choices import MODELS, PROTOCOLS, Model, Protocol, choose
from lexgraph.records.senses import Sense, of_pos, require_pos, unknown_ends


def words_or_all(words: Iterable[str | Iterable[str]], all: bool) -> list[str]:
    """The words named, which are none where all are wanted."""
    asked = listed(words)
    if bool(asked) == all:
        raise LexgraphError("Name one or more words, or give --all.")
    return asked


class Senses(Subject):
    @answers
    def senses(
        self, word: str, *, alive: int | None = None, pos: str | None = None, dataset: DatasetChoice = None
    ) -> Answer:
        """A word's senses, oldest first. With `alive`, those living in that year; `gap` marks any unattested then."""
        senses = require_pos(senses_of(self._graph, self._dataset("senses", dataset), word), pos)
        title = f"Senses of {senses[0].word}" + (f" alive in {show_year(alive)}" if alive is not None else "")
        oldest_first = sorted(senses, key=lambda sense: (sense.first, sense.row))
        answer = senses_table(
            title, oldest_first, ("sense", "code", "pos", "date", "first", "last", "form", "row"), alive
        )
        answer.shown = ("date", "sense", "form", "code", "gap")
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
        record = history(require_pos(senses_of(self._graph, self._dataset("senses", dataset), word), pos))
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
        chain.notes.append(f"Cost {chain.cost:.3f}; the minimum spanning tree's is {chain.spanning_cost:.3f}.")
        chain.notes += unknown_ends(record.senses)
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
        """Each model's log likelihood ratio against chance, for the given words or for all.

        An unknown word is named in the notes and left out, unless no word is known.
        """
        from lexgraph.analysis.history import history
        from lexgraph.analysis.models import scores

        protocol, asked = choose("protocol", protocol, PROTOCOLS), words_or_all(words, all)
        thesaurus = self._dataset("senses", dataset)
        found = senses_by_word(self._graph, thesaurus, asked or None)
        notes: list[str] = []

        def look_up(word: str) -> list[Sense]:
            return require_pos(found.get(composed(word)) or senses_of(self._graph, thesaurus, word), pos)

        if all:
            lexicon = [senses for whole in found.values() if (senses := of_pos(whole, pos))]
        else:
            lexicon = each_known(asked, look_up, notes)
        rows = []
        for senses in lexicon:
            record = history(senses, protocol)
            rows.append((senses[0].word, *scores(record).tolist(), len(record.senses), record.has_evidence))
        title = f"Log likelihood ratio against chance, {protocol} protocol"
        answer = Answer(title, ("word", *MODELS, "senses", "evidence"), rows, notes, shown=("word", *MODELS, "senses"))
        answer.notes += unknown_ends(sense for senses in lexicon for sense in senses)
        if blank := answer["evidence"].count(False):
            answer.notes.append(
                f"{blank:,} of {len(rows):,} words have too few new senses to carry evidence, and score 0."
            )
        return answer
