"""The page's chart of the senses that a word's usage leans toward."""

from lexgraph.notation.dates import show_year
from lexgraph.output.drift import Shares, label, peak
from lexgraph.output.figures import BLUE, GREY, INK, ORANGE
from lexgraph.output.page.plotting import Chart, column_axis, figure, hovering, label_axis, plain

_TALLEST = 0.86


def leaning(shares: Shares) -> Chart:
    courses, top = shares.leading(), max(shares["share"])
    cells = [(line, row) for line, course in enumerate(courses) for row in course.values()]
    hover = [
        f"<b>{show_year(row['decade'])}: {row['share']:.0%}</b>{' (thin evidence)' * row['thin']}"
        f"<br>{plain(row['sense'], 70)}<br>drawn by {plain(', '.join(row['anchors']))}"
        for _, row in cells
    ]
    bars = {
        "type": "bar",
        "x": [shares.decades.index(row["decade"]) for _, row in cells],
        # The axis runs downwards, so a bar rises from its line by a negative height.
        "base": [line + 0.45 for line, _ in cells],
        "y": [-_TALLEST * row["share"] / top for _, row in cells],
        "width": 0.86 if len(shares.decades) > 4 else 0.5,
        "text": [f"{row['share']:.0%}" if row["share"] > top / 3 else "" for _, row in cells],
        "textposition": "inside",
        "textfont": {"size": 10, "color": [INK if row["thin"] or not row["alive"] else "white" for _, row in cells]},
        "marker": {
            "color": [BLUE if row["alive"] else ORANGE for _, row in cells],
            "opacity": [0.45 if row["thin"] else 1 for _, row in cells],
        },
        **hovering(hover),
    }
    names = [
        f'{plain(label(course), 44)}<br><span style="color:{GREY}">{plain(peak(course)["date"], 30)}</span>'
        for course in courses
    ]
    rows = label_axis(names) | {"ticktext": names}
    return Chart(
        "drift",
        "Which senses its usage leaned toward",
        f"How far its vector leans toward each group of its senses, for the leading {len(courses)} of "
        f"{len(set(shares['sense']))} groups, beside their dates. A share is not a count of uses. Pale bars "
        "rest on very few words, and are not to be relied on.",
        shares,
        figure([bars], shares, 100 + 52 * len(courses), xaxis=column_axis(shares.decades), yaxis=rows),
        [("Attested in that decade", BLUE), ("Not attested then", ORANGE)],
    )
