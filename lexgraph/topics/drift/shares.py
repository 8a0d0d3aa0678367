"""The shares of a word's senses over time, as an answer and as a figure."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexgraph.analysis.drift import MIN_EVIDENCE, AnchorCosines, SenseShares
from lexgraph.errors import LexgraphError
from lexgraph.model.dates import show_tick, show_year
from lexgraph.output.answer import Answer
from lexgraph.output.figures import BLUE, GREY, INK, PALE, Picture, Plottable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


LEADING = 8

_BARS = "▁▂▃▄▅▆▇█"

Course = dict[int, dict[str, Any]]
"""A group's row in each decade in which it has a share."""


@dataclass(repr=False, kw_only=True)
class Shares(Plottable):
    """A row for each decade and group of senses. People see the leading groups, one to a line."""

    decades: Sequence[int]

    def leading(self, most: int = LEADING) -> list[Course]:
        """The groups that reach the highest shares, oldest first."""
        courses: dict[str, Course] = {}
        for row in self:
            courses.setdefault(row["sense"], {})[row["decade"]] = row
        highest = sorted(courses.values(), key=lambda course: -peak(course)["share"])[:most]
        return sorted(highest, key=lambda course: peak(course)["first"])

    def display_table(self) -> Answer:
        if not self.rows:
            return Answer(self.title, self.columns, [])
        start, end, top = self.decades[0], self.decades[-1], max(self["share"])
        ends = sorted({start, end})
        rows = [
            (
                label(course),
                peak(course)["date"],
                "".join(_bar(course.get(decade), top) for decade in self.decades),
                *(_percentage(course.get(decade)) for decade in ends),
            )
            for course in self.leading()
        ]
        return Answer(self.title, ("sense", "attested", "share by decade", *map(show_year, ends)), rows)

    def footnotes(self) -> list[str]:
        count = len(set(self["sense"]))
        cut = f"The {LEADING} leading groups of {count} are shown. CSV, JSON and frames have them all."
        return [cut] * (count > LEADING) + self.notes

    def _picture(self) -> Picture:
        """Each leading group's share over time, against the years in which it is attested."""
        if not self.rows:
            raise LexgraphError(f"There is nothing to draw. {self.notes[0]}")
        return Picture(self.title, self.source, self._draw, (7.2, 1.5 + 0.62 * len(self.leading())))

    def _draw(self, figure: "Figure") -> None:
        from matplotlib.lines import Line2D
        from matplotlib.patches import Patch
        from matplotlib.ticker import MaxNLocator

        courses = self.leading()
        panels = figure.subplots(len(courses), sharex=True, sharey=True, squeeze=False)[:, 0]
        margin = max(5, (self.decades[-1] - self.decades[0]) / 40)
        span = self.decades[0] - margin, self.decades[-1] + margin
        for axes, course in zip(panels, courses, strict=True):
            _draw_course(axes, course, self.decades, span)
        panels[0].set(xlim=span, ylim=(0, 1.15 * max(self["share"])))
        panels[0].xaxis.set_major_locator(MaxNLocator(steps=(1, 2, 5, 10), integer=True))
        panels[0].xaxis.set_major_formatter(lambda year, _: show_tick(round(year)))
        figure.suptitle(self.title)
        key = [
            Line2D([], [], color=BLUE, marker="o", markersize=3.5, label="share"),
            Line2D([], [], color=BLUE, marker="o", markersize=3.5, mfc="white", ls="", label="thin evidence"),
            Patch(color=PALE, alpha=0.6, label="from first to last attestation"),
        ]
        panels[0].legend(handles=key, loc="lower right", bbox_to_anchor=(1, 1), ncols=3, fontsize=7.5)


def peak(course: Course) -> dict[str, Any]:
    return max(course.values(), key=lambda row: row["share"])


def label(course: Course) -> str:
    row = peak(course)
    return str(row["sense"]) + f" (+{row['senses'] - 1})" * (row["senses"] > 1)


def _bar(row: dict[str, Any] | None, top: float) -> str:
    return _BARS[round(row["share"] / top * (len(_BARS) - 1))] if row else " "


def _percentage(row: dict[str, Any] | None) -> str | None:
    return f"{row['share']:4.0%}" + "?" * row["thin"] if row else None


def _draw_course(axes: "Axes", course: Course, decades: Sequence[int], span: tuple[float, float]) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    about = peak(course)
    axes.axvspan(about["first"], about["last"] or max(span[1], about["first"]), color=PALE, alpha=0.6, lw=0)
    axes.axvline(about["first"], color=GREY, lw=0.8)
    axes.plot(decades, [course[d]["share"] if d in course else float("nan") for d in decades], color=BLUE)
    faces = ["white" if row["thin"] else BLUE for row in course.values()]
    shares = [row["share"] for row in course.values()]
    axes.scatter(list(course), shares, s=11, facecolors=faces, edgecolors=BLUE, lw=0.8, zorder=3, clip_on=False)
    name = textwrap.fill(label(course), 40, max_lines=3, placeholder="…")
    date = textwrap.shorten(about["date"], 40, placeholder="…")
    axes.set_ylabel(f"{name}\n{date}", rotation=0, ha="right", va="center", size=7.5, color=INK)
    axes.yaxis.set_major_locator(MaxNLocator(2, steps=(1, 2, 5, 10)))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(axis="y", labelsize=7)


_COLUMNS = (
    "decade",
    "sense",
    "share",
    "code",
    "senses",
    "date",
    "first",
    "last",
    "alive",
    "evidence",
    "thin",
    "anchors",
)
_NAMED_ANCHORS = 5


def shares_table(title: str, leaning: SenseShares, cosines: AnchorCosines) -> Shares:
    shares = Shares(title, _COLUMNS, list(_rows(leaning, cosines)), decades=leaning.decades)
    shares.notes = _notes(shares, leaning)
    if peaks := [peak(course) for course in shares.leading()]:
        rows = [(row["sense"], row["decade"], row["anchors"]) for row in peaks]
        shares.more.append(Answer("Anchors: the words that stand for each", ("sense", "peak", "nearest then"), rows))
    return shares


def _rows(leaning: SenseShares, cosines: AnchorCosines) -> Iterator[tuple[Any, ...]]:
    for decade, shares, evidence in zip(
        leaning.decades, leaning.shares.T.tolist(), leaning.evidence.T.tolist(), strict=True
    ):
        placed = [found for found in zip(shares, evidence, leaning.groups, strict=True) if found[0] > 0]
        for share, weight, group in sorted(placed, key=lambda found: -found[0]):
            near = sorted((-cosines[a][decade], a) for a in group.anchors if decade in cosines.get(a, ()))
            yield (
                *(decade, group.name, share, group.senses[0].code, len(group.senses)),
                *(group.date, group.first, group.last, group.alive_in(decade)),
                *(weight, weight < MIN_EVIDENCE, [anchor for _, anchor in near[:_NAMED_ANCHORS]]),
            )


def _notes(shares: Shares, leaning: SenseShares) -> list[str]:
    if len(leaning.groups) == 1:
        return ["All its senses lie in one main category, so there is nothing to tell apart."]
    if not shares.rows:
        return ["The evidence is too thin: fewer than two groups of its senses have an anchor with a vector."]
    notes = ["A share is a leaning of the word's vector, not a count of uses. (+n): further senses in the group."]
    if thin := sum(shares["thin"]):
        notes.append(
            "The evidence is too thin to rely on: " * (2 * thin > len(shares))
            + f"{thin:,} of {len(shares):,} shares rest on very few anchors. They are marked thin, or ?."
        )
    placed = set(shares["sense"])
    if unplaced := [group.name for group in leaning.groups if group.name not in placed]:
        named = "; ".join(unplaced[:3]) + "; …" * (len(unplaced) > 3)
        notes.append(f"{len(unplaced)} of {len(leaning.groups)} groups have no anchor with a vector: {named}")
    return notes
