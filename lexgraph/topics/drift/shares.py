"""The shares of a word's senses over time, as an answer and as a figure."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lexgraph.analysis.drift import MIN_EVIDENCE, AnchorCosines, SenseShares
from lexgraph.errors import LexgraphError
from lexgraph.model.dates import show_tick
from lexgraph.output.answer import Answer
from lexgraph.output.figures import BLUE, GREY, INK, PALE, Picture, Plottable
from lexgraph.output.formats import year_label

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MOST_GROUPS = 8

_BARS = "▁▂▃▄▅▆▇█"

ShareSeries = dict[int, dict[str, Any]]
"""One group's rows, by decade."""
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


@dataclass(repr=False, kw_only=True)
class Shares(Plottable):
    """A row for each decade and group of senses. It is displayed as a line for each leading group."""

    decades: Sequence[int]

    def leading(self, most: int = _MOST_GROUPS) -> list[ShareSeries]:
        """The groups that reach the highest shares, oldest first."""
        groups: dict[str, ShareSeries] = {}
        for row in self:
            groups.setdefault(row["sense"], {})[row["decade"]] = row
        highest = sorted(groups.values(), key=lambda series: -peak_row(series)["share"])[:most]
        return sorted(highest, key=lambda series: peak_row(series)["first"])

    def display_table(self) -> Answer:
        if not self.rows:
            return Answer(self.title, self.columns, [])
        start, end, top = self.decades[0], self.decades[-1], max(self["share"])
        ends = sorted({start, end})
        rows = [
            (
                group_label(series),
                peak_row(series)["date"],
                "".join(_bar(series.get(decade), top) for decade in self.decades),
                *(_percentage(series.get(decade)) for decade in ends),
            )
            for series in self.leading()
        ]
        return Answer(self.title, ("sense", "attested", "share by decade", *(year_label(d, ends) for d in ends)), rows)

    def footnotes(self) -> list[str]:
        count = len(set(self["sense"]))
        if count <= _MOST_GROUPS:
            return self.notes
        cut = f"The {_MOST_GROUPS} leading groups of {count} are shown. CSV, JSON and frames have them all."
        return [cut, *self.notes]

    def _picture(self) -> Picture:
        """Each leading group's share over time, against the years in which it is attested."""
        if not self.rows:
            raise LexgraphError(f"There is nothing to draw. {self.notes[0]}")
        return Picture(self.title, self.citation, self._draw, (7.2, 1.5 + 0.62 * len(self.leading())))

    def _draw(self, figure: "Figure") -> None:
        from matplotlib.lines import Line2D
        from matplotlib.patches import Patch
        from matplotlib.ticker import MaxNLocator

        groups = self.leading()
        panels = figure.subplots(len(groups), sharex=True, sharey=True, squeeze=False)[:, 0]
        margin = max(5, (self.decades[-1] - self.decades[0]) / 40)
        span = self.decades[0] - margin, self.decades[-1] + margin
        for axes, series in zip(panels, groups, strict=True):
            _draw_group(axes, series, self.decades, span)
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


def shares_table(title: str, found: SenseShares, cosines: AnchorCosines) -> Shares:
    """The answer of `drift`, with a further table of each leading group's anchors."""
    shares = Shares(title, _COLUMNS, list(_rows(found, cosines)), decades=found.decades)
    shares.notes = _notes(shares, found)
    if peaks := [peak_row(series) for series in shares.leading()]:
        rows = [(row["sense"], row["decade"], row["anchors"]) for row in peaks]
        shares.more.append(Answer("Anchors: the words that stand for each", ("sense", "peak", "nearest then"), rows))
    return shares


def peak_row(series: ShareSeries) -> dict[str, Any]:
    """The row of the decade in which a group's share is highest."""
    return max(series.values(), key=lambda row: row["share"])


def group_label(series: ShareSeries) -> str:
    """A group's name, with the number of its further senses."""
    row = peak_row(series)
    return f"{row['sense']} (+{row['senses'] - 1})" if row["senses"] > 1 else str(row["sense"])


def _rows(found: SenseShares, cosines: AnchorCosines) -> Iterator[tuple[Any, ...]]:
    for decade, shares, evidence in zip(found.decades, found.shares.T.tolist(), found.evidence.T.tolist(), strict=True):
        placed = [each for each in zip(shares, evidence, found.groups, strict=True) if each[0] > 0]
        for share, weight, group in sorted(placed, key=lambda each: -each[0]):
            near = sorted((-cosines[a][decade], a) for a in group.anchors if decade in cosines.get(a, ()))
            yield (
                *(decade, group.name, share, group.senses[0].code, len(group.senses)),
                *(group.date, group.first, group.last, group.alive_in(decade)),
                *(weight, weight < MIN_EVIDENCE, [anchor for _, anchor in near[:_NAMED_ANCHORS]]),
            )


def _notes(shares: Shares, found: SenseShares) -> list[str]:
    if len(found.groups) == 1:
        return ["All its senses lie in one main category, so there is nothing to tell apart."]
    if not shares.rows:
        return ["The evidence is too thin: fewer than two groups of its senses have an anchor with a vector."]
    notes = ["A share is a leaning of the word's vector, not a count of uses. (+n): further senses in the group."]
    if thin := sum(shares["thin"]):
        note = f"{thin:,} of {len(shares):,} shares rest on very few anchors. They are marked thin, or ?."
        notes.append(f"The evidence is too thin to rely on: {note}" if 2 * thin > len(shares) else note)
    placed = set(shares["sense"])
    if unplaced := [group.name for group in found.groups if group.name not in placed]:
        named = "; ".join(unplaced[:3]) + ("; …" if len(unplaced) > 3 else "")
        notes.append(f"{len(unplaced)} of {len(found.groups)} groups have no anchor with a vector: {named}")
    return notes


def _bar(row: dict[str, Any] | None, top: float) -> str:
    return _BARS[round(row["share"] / top * (len(_BARS) - 1))] if row else " "


def _percentage(row: dict[str, Any] | None) -> str | None:
    if not row:
        return None
    return f"{row['share']:4.0%}" + ("?" if row["thin"] else "")


def _draw_group(axes: "Axes", series: ShareSeries, decades: Sequence[int], span: tuple[float, float]) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    about = peak_row(series)
    axes.axvspan(about["first"], about["last"] or max(span[1], about["first"]), color=PALE, alpha=0.6, lw=0)
    axes.axvline(about["first"], color=GREY, lw=0.8)
    axes.plot(decades, [series[d]["share"] if d in series else float("nan") for d in decades], color=BLUE)
    faces = ["white" if row["thin"] else BLUE for row in series.values()]
    shares = [row["share"] for row in series.values()]
    axes.scatter(list(series), shares, s=11, facecolors=faces, edgecolors=BLUE, lw=0.8, zorder=3, clip_on=False)
    name = textwrap.fill(group_label(series), 40, max_lines=3, placeholder="…")
    date = textwrap.shorten(about["date"], 40, placeholder="…")
    axes.set_ylabel(f"{name}\n{date}", rotation=0, ha="right", va="center", size=7.5, color=INK)
    axes.yaxis.set_major_locator(MaxNLocator(2, steps=(1, 2, 5, 10)))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(axis="y", labelsize=7)
