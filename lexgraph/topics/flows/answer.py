"""The answer of `flows`: its rows, how a terminal shows them, and its figure."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexgraph.analysis.flows import Domain, Flow
from lexgraph.errors import LexgraphError
from lexgraph.model.codes import Code
from lexgraph.model.dates import show_year
from lexgraph.model.text import counted
from lexgraph.output.answer import Line
from lexgraph.output.figures import BLUE, GREY, INK, Picture, Plottable, is_narrow

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.collections import PathCollection
    from matplotlib.figure import Figure

COLUMNS = (
    "source", "target", "century", "links", "expected", "examples",
    "source_heading", "target_heading", "score", "words",
)  # fmt: skip

_EXAMPLES = 3
_FLOWS_DRAWN = 20
_LARGEST_AREA = 380
_LONGEST_LABEL = 34


def row_of(flow: Flow, names: Mapping[Domain, str]) -> tuple[Any, ...]:
    """A flow's values, in the order of `COLUMNS`."""
    return (
        str(Code(flow.source)),
        str(Code(flow.target)),
        flow.century,
        flow.links,
        flow.expected,
        examples(flow),
        names[flow.source],
        names[flow.target],
        flow.score,
        [word for word, _ in flow.by_word.most_common()],
    )


def examples(flow: Flow) -> list[str]:
    """The likeliest links, each of a different word."""
    best: dict[str, str] = {}
    for step in flow.crossings:
        best.setdefault(step.word, step.example)
        if len(best) == _EXAMPLES:
            break
    return list(best.values())


def century_label(century: int) -> str:
    """
    >>> century_label(1500), century_label(0), century_label(-500)
    ('1500s', 'AD 1–99', '500–401 BC')
    """
    if century < 0:
        return f"{-century}–{show_year(century + 99)}"
    return f"{century}s" if century else "AD 1–99"


@dataclass(repr=False, kw_only=True)
class Flows(Plottable):
    """The flows of words between domains. Its figure follows the strongest through the centuries."""

    by_century: list[Flow]
    overall: list[Flow]
    """Each pair of domains over all centuries. Both lists have the highest score first."""
    names: Mapping[Domain, str]
    sizes: Mapping[Domain, int]
    """How many senses each domain has, at any date."""

    def lines(self) -> list[Line]:
        # Two headings and an example do not fit in a row of a table.
        lines: list[Line] = []
        for row in self[: self.max_rows]:
            when = "" if row["century"] is None else f"  {century_label(row['century'])}"
            lines.append([
                (f"{row['source']} ", "dim"), (f"{row['source_heading']} → ", "bold"),
                (f"{row['target']} ", "dim"), (row["target_heading"], "bold"), (when, "cyan"),
            ])  # fmt: skip
            some = textwrap.shorten(", ".join(row["words"]), 40, placeholder=" …")
            words = f"{counted(len(row['words']), 'word')}: {some}"
            lines.append([(f"  {row['links']:.1f} links, {row['expected']:.1f} expected; {words}", "")])
            lines += [[(f"  {example}", "dim")] for example in row["examples"][:2]]
        return lines

    def label(self, domain: Domain) -> str:
        return f"{Code(domain)} {self.names[domain]}".strip()

    def require_flows(self) -> None:
        if not self.overall:
            raise LexgraphError(self.notes[0])

    def _picture(self) -> Picture:
        self.require_flows()
        height = 1.7 + 0.3 * min(len(self.overall), _FLOWS_DRAWN)
        return Picture(self.title, self.citation, self._draw, (11, height), narrow_height=1.7 * height - 1)

    def _draw(self, figure: Figure) -> None:
        drawn = self.overall[:_FLOWS_DRAWN]
        places = {(flow.source, flow.target): place for place, flow in enumerate(drawn)}
        cells = [flow for flow in self.by_century if (flow.source, flow.target) in places]
        links = [(flow.century, places[flow.source, flow.target], flow.links) for flow in cells]
        expected = [(c, place, share) for place, flow in enumerate(drawn) for c, share in flow.expected_in.items()]
        centuries = [century for century, _, _ in expected]
        scale = _LARGEST_AREA / max(value for _, _, value in [*links, *expected])

        figure.suptitle(self.title, wrap=True)
        axes, narrow = figure.subplots(), is_narrow(figure)

        def circles(points: Sequence[tuple[Any, int, float]], **style: Any) -> PathCollection:
            across, down, values = zip(*points, strict=True)
            return axes.scatter(across, down, [scale * value for value in values], **style)

        discs = circles(links, color=BLUE, alpha=0.55, linewidths=0)
        circles(expected, facecolors="none", edgecolors=INK, linewidths=0.7)
        ticks = range(min(centuries), max(centuries) + 1, 100 * (len(set(centuries)) // (5 if narrow else 13) + 1))
        axes.set_xticks(ticks, list(map(century_label, ticks)))
        axes.set(xlim=(min(centuries) - 50, max(centuries) + 50), ylim=(len(drawn) - 0.4, -0.8 if narrow else -0.6))
        axes.grid(True, axis="y")
        axes.spines["left"].set_visible(False)
        axes.tick_params("y", length=0)
        axes.set_title("Discs: links\nRings: expected", color=GREY, pad=14)
        self._name_rows(axes, drawn, narrow)

        def as_links(area: Any) -> Any:
            return area / scale

        key = discs.legend_elements("sizes", num=3, func=as_links, fmt="{x:g}", color=BLUE)
        axes.legend(*key, loc="lower right", bbox_to_anchor=(1, 1), ncols=5, columnspacing=1)

    def _name_rows(self, axes: Axes, drawn: Sequence[Flow], narrow: bool) -> None:
        """Beside each row, with its totals; or on a phone, above it."""
        rows = range(len(drawn))
        if narrow:
            axes.set_yticks(rows, [""] * len(drawn))
            for row, flow in enumerate(drawn):
                source, target = (_short(self.names[d] or self.label(d), 27) for d in (flow.source, flow.target))
                along = axes.get_yaxis_transform()
                axes.text(0, row - 0.33, f"{source} → {target}", size=7.5, transform=along, in_layout=False)
            return
        axes.set_yticks(rows, [f"{_short(self.label(f.source))} → {_short(self.label(f.target))}" for f in drawn])
        totals = axes.secondary_yaxis("right")
        totals.set_yticks(rows, [f"{flow.links:.1f} / {flow.expected:.1f}" for flow in drawn])
        totals.set_ylabel("Links / expected, in all")
        totals.spines["right"].set_visible(False)
        totals.tick_params("y", length=0)


def _short(label: str, longest: int = _LONGEST_LABEL) -> str:
    return label if len(label) <= longest else f"{label[: longest - 1].rstrip()}…"
