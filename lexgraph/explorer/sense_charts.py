"""The page's charts of dated senses."""

from collections.abc import Sequence
from textwrap import wrap

from lexgraph.explorer.page import BRANCH, Chart, Fact, Spec, axis, escaped, figure, hover_text, label_axis
from lexgraph.model.codes import TOP_TIERS
from lexgraph.model.dates import OLD_ENGLISH, show_tick
from lexgraph.model.links import Link
from lexgraph.model.senses import Sense
from lexgraph.output.answer import Answer
from lexgraph.output.figures import BLUE, GREEN, GREY, INK, ORANGE, VERMILION
from lexgraph.topics.senses import Chain

_PRESENT = 2020
_LABELLED = 40
"""The most senses that are shown with a label each, until the reader unfolds more."""
_COLOURS = {1: GREEN, 2: VERMILION, 3: BLUE}
_TALLEST = 0.86


def tree(chain: Chain) -> Chart:
    """The historical chain as a tree over time. page.js lays out its nodes."""
    links = [link for _, link in chain.outline()]
    senses = [link.sense for link in links]
    places = {sense.row: place for place, sense in enumerate(senses)}
    oldest, latest = min(senses, key=lambda sense: sense.first), max(sense.first for sense in senses)

    def room(sense: Sense) -> int:
        """An earlier sense has more room to its right, and so a longer label."""
        return 46 + 60 * (latest - sense.first) // (latest - oldest.first + 1)

    nodes = [
        {
            "parent": places[link.parent.row] if link.parent else None,
            "year": link.sense.first,
            "label": f'{escaped(link.sense.name, room(link.sense))}  <span style="color:{GREY}">'
            f"{escaped(link.sense.pos)} {link.sense.since}</span>",
            "words": f"{link.sense.name} {link.sense.form} {link.sense.code}",
            "hover": _hover_label(link),
            "colour": _colour(link.sense),
            "current": link.sense.last is None,
        }
        for link in links
    ]
    branches = {"mode": "lines", "line": {"color": BRANCH, "width": 1.2}, "hoverinfo": "skip"}
    dots = {"mode": "markers+text", "textposition": "middle right", "hoverinfo": "text", "cliponaxis": False}
    lasting = "with no known end" if any(sense.end_unknown for sense in senses) else "still current"
    years = _year_axis(senses, latest, domain=[0, 0.58], side="top")
    return Chart(
        "chain",
        "How its senses arose",
        "Each sense branches from the nearest one that was alive when it appeared. Hollow senses are "
        "obsolete. Click a sense's dot to fold or unfold what grew from it.",
        chain,
        figure([branches, dots], chain, 400, xaxis=years, yaxis=axis(visible=False)),
        _key(senses),
        [
            Fact(f"{len(senses):,}", "senses" if len(senses) > 1 else "sense"),
            Fact(f"{sum(sense.last is None for sense in senses):,}", lasting),
            Fact(oldest.since, "first attested"),
        ],
        {"nodes": nodes, "rows": _LABELLED},
    )


def timeline(chain: Chain, listing: Answer) -> Chart:
    """A bar for each sense's years, under the number of senses alive."""
    links = sorted(chain.links, key=lambda link: (link.sense.first, link.sense.concept, link.sense.row))
    senses = [link.sense for link in links]
    # A current sense has no last year, so its bar runs to the present, and past every year that is named.
    edge = 40 + max(year for sense in senses for span in sense.spans for year in span if year)
    if any(sense.last is None for sense in senses):
        edge = max(edge, _PRESENT)
    least = (edge - senses[0].first) / 250
    spans = [
        (row, link, start, max((end or edge) - start, least))
        for row, link in enumerate(links)
        for start, end in link.sense.spans
    ]
    bars = {
        "type": "bar",
        "orientation": "h",
        "y": [row for row, *_ in spans],
        "base": [start for _, _, start, _ in spans],
        "x": [length for *_, length in spans],
        "width": 0.62,
        "marker": {
            "color": [_colour(link.sense) for _, link, *_ in spans],
            "opacity": [1 if link.sense.last is None else 0.45 for _, link, *_ in spans],
        },
        **hover_text([_hover_label(link) for _, link, *_ in spans]),
    }
    years = sorted({s.first for s in senses} | {s.last + 1 for s in senses if s.last} | {edge})
    living = [sum(sense.alive(year) for sense in senses) for year in years]
    count = {
        "x": years,
        "y": living,
        "yaxis": "y2",
        "mode": "lines",
        "line": {"shape": "hv", "color": INK, "width": 1.5},
        "fill": "tozeroy",
        "fillcolor": "rgba(35,39,46,0.07)",
        **hover_text([f"{number} alive" for number in living]),
    }
    is_labelled = len(senses) <= _LABELLED
    body = max(60, 21 * len(senses)) if is_labelled else min(900, max(420, 3 * len(senses)))
    split = body / (body + 120)
    rows = label_axis([sense.name for sense in senses] if is_labelled else [], len(senses), domain=[0, split])
    return Chart(
        "timeline",
        "When each sense lived",
        "One bar for each sense, oldest first, broken where the record has a gap. Pale senses are obsolete."
        + ("" if is_labelled else " Point at a bar for its sense."),
        listing,
        figure(
            [bars, count],
            listing,
            body + 220,
            xaxis=_year_axis(senses, edge),
            yaxis=rows,
            yaxis2=axis(
                "alive", domain=[split + 20 / (body + 120), 1], range=[0, 1.1 * max(living)], nticks=3, tickformat="d"
            ),
        ),
        _key(senses),
    )


def _colour(sense: Sense) -> str:
    return _COLOURS.get(sense.concept.tiers[0], ORANGE)


def _key(senses: Sequence[Sense]) -> list[tuple[str, str]]:
    ordered = sorted(senses, key=lambda sense: sense.concept)
    return list({TOP_TIERS.get(s.concept.tiers[0], "Other"): _colour(s) for s in ordered}.items())


def _hover_label(link: Link) -> str:
    sense, parent, distance = link
    lines = [f"<b>{escaped(line)}</b>" for line in wrap(sense.name, 60)]
    lines += [escaped(f"{sense.form} · {sense.date}"), escaped(sense.code)]
    if parent:
        lines.append(f"from {escaped(parent.name, 50)}, at distance {distance:.2f}")
    return "<br>".join(lines)


def _year_axis(senses: Sequence[Sense], last: int, **settings: object) -> Spec:
    first = min(sense.first for sense in senses)
    step = next((step for step in (5, 10, 25, 50, 100, 200, 500) if (last - first) / step <= 11), 1000)
    ticks = {year: show_tick(year) for year in range(first - first % step, last + 1, step)}
    if any(sense.since == "OE" for sense in senses):
        start, end = OLD_ENGLISH
        ticks = {start: "OE"} | {year: text for year, text in ticks.items() if not start <= year <= end}
    room = max(5, (last - first) / 50)
    span = [first - room, last + room]
    return axis(tickvals=list(ticks), ticktext=list(ticks.values()), range=span) | settings
