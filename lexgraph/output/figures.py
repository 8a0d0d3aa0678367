"""The one style of all figures, and saving them.

A `Picture` holds a function that draws. It runs only under `_styled`, which puts matplotlib's settings back
afterwards, so a user's settings and ours never meet. Nothing here touches pyplot.
"""

import base64
import io
import math
import textwrap
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexgraph.errors import ArgumentTypeError, LexgraphError
from lexgraph.output.answer import Answer
from lexgraph.output.files import atomic_write
from lexgraph.output.formats import year_label
from lexgraph.progress import printable, say

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D


# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
BLUE, VERMILION, GREEN, ORANGE = "#0072b2", "#d55e00", "#009e73", "#e69f00"
PURPLE, SKY = "#cc79a7", "#56b4e9"
PALETTE = (BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY)
INK, GREY, PALE = "#1f2328", "#6e7781", "#d8dee4"

Draw = Callable[["Figure"], object]

# Dates are left out, so that the same figure is the same bytes.
_METADATA: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "png": {}, "pdf": {"CreationDate": None}}
_CJK_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei", "Arial Unicode MS")
_FOOTER_LINE, _FOOTER_LETTERS_AN_INCH = 0.11, 19
_TICKS, _TICKS_ON_A_PHONE = 7, 4
_PHONE_WIDTH = 3.7
_ONE_AT_A_TIME = threading.RLock()
"""matplotlib's settings are shared by all threads."""
_MOST_PIXELS = 24_000_000
_STYLE = {
    # Verdana has the widths of DejaVu Sans, so an SVG keeps its layout where that is missing.
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "font.size": 9,
    "text.parse_math": False,
    "text.color": INK,
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.prop_cycle": f"cycler(color={[colour[1:] for colour in PALETTE]})",
    "figure.titlesize": 11,
    "figure.titleweight": "bold",
    "grid.color": PALE,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "image.cmap": "cividis",
    "svg.fonttype": "none",
    "svg.hashsalt": "lexgraph",
    "pdf.fonttype": 42,
}


@dataclass(frozen=True, repr=False)
class Picture:
    """A figure that can be saved, shown in a notebook, or taken over as a matplotlib Figure."""

    caption: str
    source: str
    """The citation of its data, which stands at its foot."""
    draw: Draw
    """Fills an empty Figure, whose layout is constrained. It may run more than once. A layout of its own must
    measure from the top, as a long citation adds to the height."""
    size: tuple[float, float] = (6.4, 4.2)
    """Width and height in inches."""
    narrow_height: float | None = None
    """Its height at the width of a phone, if that differs."""

    def for_phone(self) -> Picture:
        """The same figure, laid out anew for a narrow screen. Its type keeps its size."""
        return replace(self, size=(_PHONE_WIDTH, self.narrow_height or self.size[1]))

    def figure(self) -> "Figure":
        """Draw the figure with matplotlib.

        Returns:
            A new Figure, which the caller may change.

        Example:
            >>> lexicon.similarity("awe", "dread").plot().figure().axes[0].get_ylabel()
            'Cosine'
        """
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure
        from matplotlib.layout_engine import ConstrainedLayoutEngine
        from matplotlib.text import Text

        width, height = self.size
        lines, letters = f"Data: {self.source}".splitlines(), int((width - 0.3) * _FOOTER_LETTERS_AN_INCH)
        lines = [part for line in lines for part in textwrap.wrap(line, letters, break_on_hyphens=False)]
        # The citation's further lines lengthen the page, so the drawing keeps its size.
        height += _FOOTER_LINE * (len(lines) - 1)
        foot = _FOOTER_LINE * (len(lines) + 1) / height
        with _styled():
            figure = Figure((width, height), layout=ConstrainedLayoutEngine(rect=(0, foot, 1, 1 - foot)))
            FigureCanvasAgg(figure)
            self.draw(figure)
            figure.text(0.1 / width, 0.06 / height, "\n".join(lines), size=6.5, color=GREY, in_layout=False)
            for text in figure.findobj(Text):
                # XML has no way to write a control character.
                text.set_text(printable(text.get_text()))
        return figure

    def render(self, *formats: str, dpi: float = 300) -> list[bytes]:
        """The file's bytes in each of the formats: svg, png or pdf."""
        figure, files = self.figure(), []
        dpi = min(dpi, (_MOST_PIXELS / (self.size[0] * self.size[1])) ** 0.5)
        with _styled():
            for format in formats:
                file = io.BytesIO()
                figure.savefig(file, format=format, dpi=dpi, metadata=_METADATA[format])
                files.append(file.getvalue())
                figure.set_layout_engine("none")
            if set(formats) - {"svg"} and (missing := _undrawable(figure)):
                say(f"No installed font has {missing[:20]}, so a figure shows boxes. An SVG keeps the text.")
        return files

    def save(self, path: str | PathLike[str]) -> Path:
        """Write the figure to a file.

        Args:
            path: A name that ends in .svg, .png or .pdf.

        Returns:
            The path.

        Raises:
            LexgraphError: The name has another suffix, or the file cannot be written.

        Example:
            >>> lexicon.similarity("awe", "dread").plot().save("cosine.svg").name
            'cosine.svg'
        """
        (content,) = self.render(picture_format(path))
        with atomic_write(Path(path)) as draft:
            draft.write_bytes(content)
        return Path(path)

    def as_html(self) -> str:
        """An image element that holds the figure."""
        from html import escape

        png = base64.b64encode(self._repr_png_()).decode()
        return f'<img alt="{escape(self.caption)}" style="max-width: 100%" src="data:image/png;base64,{png}">'

    def _repr_png_(self) -> bytes:
        return self.render("png", dpi=110)[0]

    def __repr__(self) -> str:
        return f"<Picture: {self.caption}>"


class Plottable(Answer):
    """An answer that has a figure. A subclass supplies `_picture`."""

    def plot(self, file: str | PathLike[str] | None = None) -> Picture:
        """Draw the answer.

        Args:
            file: A .svg, .png or .pdf file to save the figure to.

        Returns:
            The figure. A notebook shows it, and its `.figure()` is a matplotlib Figure.

        Raises:
            LexgraphError: There is nothing to draw, or the file has another suffix or cannot be written.

        Example:
            >>> lexicon.similarity("awe", "dread").plot("cosine.svg")
            <Picture: Cosine of awe and dread>
        """
        picture = self._picture()
        if file is not None:
            picture.save(file)
        return picture

    def _picture(self) -> Picture:
        raise NotImplementedError

    def _repr_html_(self) -> str:
        table = super()._repr_html_()
        return f"{self._picture().as_html()}<details><summary>Table</summary>{table}</details>" if self.rows else table


def picture_format(path: str | PathLike[str]) -> str:
    """The format that a file's suffix names."""
    if not isinstance(path, str | PathLike):
        raise ArgumentTypeError(f"A figure is saved to a path, not to the {type(path).__name__} {path!r}.")
    suffix = Path(path).suffix.lower().removeprefix(".")
    if suffix not in _METADATA:
        raise LexgraphError(f"Cannot draw to {path}: a figure's name must end in .svg, .png or .pdf.")
    return suffix


def is_narrow(figure: Figure) -> bool:
    """Whether a figure is being drawn for a phone."""
    return figure.get_figwidth() <= _PHONE_WIDTH


def decade_line(axes: Axes, values: Mapping[int, float], decades: Sequence[int], **style: Any) -> Line2D:
    """Plot a value for each decade. A decade with no value breaks the line."""
    from matplotlib.ticker import MaxNLocator

    heights = [values.get(decade, math.nan) for decade in decades]
    (line,) = axes.plot(decades, heights, **{"marker": "o", "markersize": 4, "linewidth": 1.6, **style})
    ticks = _TICKS_ON_A_PHONE if is_narrow(axes.get_figure(root=True)) else _TICKS  # type: ignore[arg-type]
    if len(decades) <= ticks:
        axes.set_xticks(decades)
    else:
        axes.xaxis.set_major_locator(MaxNLocator(ticks, steps=(1, 2, 5, 10), integer=True))
    axes.xaxis.set_major_formatter(lambda year, _: year_label(round(year), decades))
    axes.grid(True, axis="y")
    return line


def mark_absent(axes: Axes, start: float, end: float) -> None:
    """Hatch the years in which a word has no vector."""
    axes.axvspan(start, end, facecolor="none", edgecolor=PALE, hatch="///", linewidth=0)
    along = axes.get_xaxis_transform()
    axes.text((start + end) / 2, 0.5, "no vector", transform=along, rotation=90, ha="center", va="center", color=GREY)


def plain_log_ticks(axis: Axis) -> None:
    """Label a logarithmic axis 1, 10, 100. The usual labels are mathtext, which is off."""
    from matplotlib import ticker

    low, high = sorted(axis.get_view_interval())
    axis.set_major_locator(ticker.LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
    axis.set_major_formatter(ticker.StrMethodFormatter("{x:,g}"))
    axis.set_minor_formatter(ticker.NullFormatter())


@contextmanager
def _styled() -> Iterator[None]:
    from matplotlib import font_manager, style

    installed = set(font_manager.get_font_names())
    family = ["sans-serif", *(font for font in _CJK_FONTS if font in installed)]
    with _ONE_AT_A_TIME, style.context(["default", {**_STYLE, "font.family": family}]), warnings.catch_warnings():
        # matplotlib warns once for each character; `Picture.render` says it once.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not support")
        yield


def _undrawable(figure: Figure) -> str:
    """The characters in a figure that no installed font has."""
    from matplotlib import font_manager, rcParams
    from matplotlib.text import Text

    codes = {ord(letter) for text in figure.findobj(Text) for letter in text.get_text() if letter != "\n"}
    for family in rcParams["font.family"]:
        font = font_manager.findfont(font_manager.FontProperties(family=[family]))
        codes -= font_manager.get_font(font).get_charmap().keys()
    return "".join(map(chr, sorted(codes)))
