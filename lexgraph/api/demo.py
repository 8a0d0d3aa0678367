"""The first five minutes."""

from dataclasses import replace

from lexgraph.api.loading import Loading
from lexgraph.api.senses import Senses
from lexgraph.api.vectors import Vectors
from lexgraph.output.answer import Answer


class Demo(Loading, Vectors, Senses):
    def demo(self) -> Answer:
        """Load the starter, and ask it the two headline questions."""
        from lexgraph import starter

        loaded = self.load_starter()
        shown = {
            "chain game": self.chain("game", dataset=starter.SENSES.name),
            "neighbours awe --decade 1890": self.neighbours("awe", 1890, dataset=starter.VECTORS.name),
        }
        for typed, answer in shown.items():
            choice = "".join(f" --dataset {dataset.name}" for dataset in answer.datasets if not dataset.default)
            loaded.more.append(replace(answer, title=f"$ lexgraph {typed}{choice}\n{answer.title}"))
        onward = "Next: `lexgraph report awe -o awe.html`, `lexgraph browser game`, or `lexgraph fetch` for real data."
        loaded.more.append(Answer(onward, (), ()))
        return loaded
