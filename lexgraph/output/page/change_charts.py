"""The page's charts of how fast a word changed, and how often it was used."""

from collections import Counter

from lexgraph.analysis.change import percentile
from lexgraph.notation.dates import show_year
from lexgraph.output.answer import Answer
from lexgraph.output.figures import BLUE, GREY, VERMILION
from lexgraph.output.page.plotting import Chart, Fact, Spec, axis, decade_axis, figure, hovering, plain, remark

_BINS = 50
_WIDE, _NARROW = "#e4e8ed", "#c9d0d9"


def rates(word: str, standing: Answer, whole: Answer) -> Chart:
    *steps, overall = standing
    rate, sample, span = overall["rate"], overall["sampled_rates"], _span(overall)
    counts = Counter(min(int(other * _BINS), _BINS - 1) for other in sample)
    traces: list[Spec] = [
        {
            "type": "bar",
            "x": [(place + 0.5) / _BINS for place in counts],
            "y": list(counts.values()),
            "width": 0.88 / _BINS,
            "marker": {"color": _NARROW},
            **hovering([f"{count} words" for count in counts.values()]),
        }
    ]
    mark = {"type": "line", "x0": rate, "x1": rate, "yref": "paper", "y0": 0, "y1": 1}
    name = f"<b>{plain(word)}</b> {rate:.2f}"
    layout: Spec = {
        "xaxis": axis(f"rate from {span}", range=[0, 1.01], showgrid=False, domain=[0.66 if steps else 0, 1]),
        "yaxis": axis("words"),
        "shapes": [mark | {"line": {"color": VERMILION, "width": 2.5}}],
        "annotations": [remark(name, rate, 1, xref="x", xanchor="right", font={"color": VERMILION})],
    }
    key = [(word, VERMILION), ("The lexicon", _NARROW)]
    if steps:
        traces += [trace | {"xaxis": "x2", "yaxis": "y2"} for trace in _series(word, steps)]
        ends = [step["to"] for step in steps]
        layout["xaxis2"] = decade_axis(ends, domain=[0, 0.57], anchor="y2")
        layout["yaxis2"] = axis("rate since the decade before", anchor="x2", range=[0, 1.02])
        key[1:] = [("The lexicon's middle half, about its median", _NARROW), ("Its middle 90%", _WIDE)]
    reading = "The rate is the Jaccard distance between two decades' neighbours: 0 if all stay, 1 if none does."
    facts = [Fact(f"{rate:.2f}", "rate of change")]
    if sample:
        less = percentile(sum(other < rate for other in sample), sample.count(rate), len(sample))
        reading += f" From {span} it changed more than {less:.0f}% of an even sample of {len(sample):,} words"
        if (among_peers := whole[0]["percentile"]) is None:
            reading += ". Rare words seem to change more, and these data give no frequency to allow for that."
        else:
            reading += f", and more than {among_peers:.0f}% of words of like frequency, which is the fairer test."
            facts.append(Fact(f"{among_peers:.0f}%", "of words as frequent changed less"))
    standing.queries = (*standing.queries, *whole.queries)
    return Chart(
        "change", "How fast it changed", reading, standing, figure(traces, standing, 380, **layout), key, facts
    )


def _span(row: Spec) -> str:
    return f"{show_year(row['from'])} to {show_year(row['to'])}"


def _series(word: str, steps: list[Spec]) -> list[Spec]:
    def line(column: str, **style: object) -> Spec:
        points = {"x": [step["to"] for step in steps], "y": [step[column] for step in steps]}
        return points | {"mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"} | style

    hover = [f"<b>{plain(word)}</b>, {_span(step)}: {step['rate']:.2f}" for step in steps]
    return [
        line("p5"),
        line("p95", fill="tonexty", fillcolor=_WIDE),
        line("p25"),
        line("p75", fill="tonexty", fillcolor=_NARROW),
        line("median", line={"color": GREY, "width": 1.2, "dash": "dot"}),
        line("rate", mode="lines+markers", line={"color": VERMILION, "width": 2.5}, **hovering(hover)),
    ]


def frequency(counts: Answer) -> Chart:
    decades, per_million = counts["decade"], [1e6 * share for share in counts["frequency"]]
    hover = [
        f"<b>{show_year(decade)}</b>: {often:,.{0 if often >= 100 else 2}f} in a million<br>rank {rank:,}"
        for decade, often, rank in zip(decades, per_million, counts["rank"], strict=True)
    ]
    bars = {"type": "bar", "x": decades, "y": per_million, "marker": {"color": BLUE}, **hovering(hover)}
    return Chart(
        "frequency",
        "How often it was used",
        "Its share of each decade's text. A vector made from few uses is less sure.",
        counts,
        figure(
            [bars],
            counts,
            300,
            bargap=0.25 if len(decades) > 4 else 0.6,
            xaxis=decade_axis(decades),
            yaxis=axis("uses in a million words", rangemode="tozero"),
        ),
    )
