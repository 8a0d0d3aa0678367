"""A network for Gephi, and its files: GEXF 1.3, GraphML, and node and edge tables, written an element at a time."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from statistics import fmean
from typing import Any, Literal, NamedTuple

from lxml import etree

from lexgraph.errors import LexgraphError
from lexgraph.output.answer import Answer
from lexgraph.output.files import atomic_write
from lexgraph.output.formats import write_csv

Interval = tuple[int, int | None]
"""A run of years, both ends included. An end of None is still open. GEXF calls it a spell."""
Columns = Mapping[str, Literal["string", "integer", "double", "boolean", "timed"]]
"""A timed value is a dict from interval to number."""

PALETTE = ("#56b4e9", "#e69f00", "#4cc29b", "#cc79a7", "#e8d94a", "#ec8551", "#9d9be8", "#a6c85a")
NEUTRAL = "#b8c0c8"
_GEXF, _VIZ = "http://gexf.net/1.3", "http://gexf.net/1.3/viz"
_GRAPHML = "http://graphml.graphdrawing.org/xmlns"
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

_NAMED_IN_TITLE = 8


class Node(NamedTuple):
    id: str
    label: str
    x: float
    y: float
    size: float
    colour: str
    intervals: Sequence[Interval]
    values: Mapping[str, Any]


class Edge(NamedTuple):
    """Gephi merges parallel edges, so a source and a target have at most one. Its values include `weight`."""

    source: str
    target: str
    intervals: Sequence[Interval]
    values: Mapping[str, Any]
    colour: str | None = None
    dashed: bool = False


@dataclass(repr=False, kw_only=True)
class Network(Answer):
    """A graph to export. Its nodes and edges may be generators, so they can be read only once."""

    node_columns: Columns
    edge_columns: Columns
    nodes: Iterable[Node]
    edges: Iterable[Edge]
    spans_time: bool = True
    """Whether a timeline is worth writing by default."""
    has_edge_colours: bool = False

    @property
    def description(self) -> str:
        return f"{self.title}. {self.citation}"


def network_title(what: str, words: Sequence[str], pos: str | None) -> str:
    """A title that names the words or, if they are many, counts them."""
    named = ", ".join(words) if len(words) <= _NAMED_IN_TITLE else f"{len(words):,} words"
    return f"{what} {named}" + (f" ({pos})" if pos else "")


def merge_intervals(intervals: Iterable[Interval]) -> list[Interval]:
    """The same years as intervals that do not overlap, as Gephi requires.

    >>> merge_intervals([(1500, 1600), (1000, 1150), (1600, None), (1700, 1800)])
    [(1000, 1150), (1500, None)]
    """
    result: list[Interval] = []
    for start, end in sorted(intervals, key=lambda interval: interval[0]):
        if not result or (result[-1][1] is not None and start > result[-1][1]):
            result.append((start, end))
        elif result[-1][1] is not None and (end is None or end > result[-1][1]):
            result[-1] = (result[-1][0], end)
    return result


def files_for(file: Path, dynamic: bool | None) -> list[Path]:
    """The files to write for a name. Raises LexgraphError for an unknown format, or a timeline that it lacks."""
    suffix = file.suffix.lower()
    if suffix not in _WRITERS:
        raise LexgraphError(f"{file}: end the file's name in .gexf, .graphml or .csv to choose its format.")
    if dynamic and suffix == ".graphml":
        raise LexgraphError("GraphML has no timeline. Write a .gexf file, or leave out --dynamic.")
    if suffix == ".csv":
        # Gephi takes timed weights only into an empty workspace, so the edges come first.
        return [file.with_stem(f"{file.stem}-{table}") for table in ("edges", "nodes")]
    return [file]


def write(network: Network, file: Path, dynamic: bool) -> tuple[int, int]:
    """Write the format that the file's name ends in, and count the nodes and the edges."""
    network.nodes = nodes = _Counted(network.nodes)
    network.edges = edges = _Counted(network.edges)
    with ExitStack() as stack:
        drafts = [stack.enter_context(atomic_write(target)) for target in files_for(file, dynamic)]
        _WRITERS[file.suffix.lower()](network, dynamic, *drafts)
    return nodes.count, edges.count


def _values_of(item: Node | Edge, columns: Columns, dynamic: bool) -> Iterator[tuple[str, Any]]:
    """Each column's value, or None. Where a file has no time, a timed value is the mean over its intervals."""
    for name, kind in columns.items():
        value = item.values.get(name)
        if kind == "timed":
            value = (value if dynamic else fmean(value.values())) if value else None
        yield name, value


class _Counted[T]:
    """An iterable that counts the items that pass through it."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items, self.count = items, 0

    def __iter__(self) -> Iterator[T]:
        for item in self._items:
            self.count += 1
            yield item


def _text(value: Any) -> str:
    """XML cannot hold most control characters, even escaped, so they are spelt out."""
    if isinstance(value, bool):
        return str(value).lower()
    return _NOT_IN_XML.sub(lambda found: ascii(found[0])[1:-1], value) if type(value) is str else str(value)


class _Xml:
    def __init__(self, stream: Any, namespace: str) -> None:
        self._stream, self._prefix = stream, f"{{{namespace}}}"

    def open(self, tag: str, attributes: dict[str, Any] | None = None, line: bool = True) -> Any:
        if line:
            self._stream.write("\n")
        given = {name: _text(value) for name, value in (attributes or {}).items() if value is not None}
        return self._stream.element(tag if tag[0] == "{" else self._prefix + tag, given)

    def leaf(self, tag: str, attributes: dict[str, Any] | None = None, text: Any = None) -> None:
        with self.open(tag, attributes, line=False):
            if text is not None:
                self._stream.write(_text(text))


@contextmanager
def _document(file: Path, root: str, namespaces: dict[Any, str], **attributes: str) -> Iterator[_Xml]:
    # Python opens the file, as libxml2 reads a name as a URL and drops the cause of a failed write.
    with file.open("wb") as target, etree.xmlfile(target, encoding="UTF-8") as stream:
        stream.write_declaration()
        with stream.element(f"{{{namespaces[None]}}}{root}", attributes, nsmap=namespaces):
            yield _Xml(stream, namespaces[None])


def _gexf(network: Network, dynamic: bool, file: Path) -> None:
    timeline = {"mode": "dynamic", "timeformat": "double", "timerepresentation": "interval"}
    # A weight that changes is an attribute of this id. One that does not belongs to the edge itself.
    edge_columns = dict(network.edge_columns)
    has_timed_weight = dynamic and edge_columns["weight"] == "timed"
    if not has_timed_weight:
        del edge_columns["weight"]
    with _document(file, "gexf", {None: _GEXF, "viz": _VIZ}, version="1.3") as xml:
        with xml.open("meta"):
            xml.leaf("creator", text="lexgraph")
            xml.leaf("description", text=network.description)
        with xml.open("graph", {"defaultedgetype": "directed", **(timeline if dynamic else {"mode": "static"})}):
            _declare(xml, "node", {**network.node_columns, "dataset": "string"}, dynamic)
            _declare(xml, "edge", edge_columns, dynamic)
            source = network.source
            with xml.open("nodes"):
                for node in network.nodes:
                    with xml.open("node", {"id": node.id, "label": node.label}):
                        values = [*_values_of(node, network.node_columns, dynamic), ("dataset", source)]
                        _attribute_values(xml, values, node.intervals if dynamic else ())
                        xml.leaf(f"{{{_VIZ}}}color", _rgb(node.colour))
                        xml.leaf(f"{{{_VIZ}}}position", {"x": round(node.x, 1), "y": round(node.y, 1)})
                        xml.leaf(f"{{{_VIZ}}}size", {"value": round(node.size, 1)})
            with xml.open("edges"):
                for number, edge in enumerate(network.edges):
                    own = dict(_values_of(edge, network.edge_columns, dynamic))
                    weight = None if has_timed_weight else own.pop("weight")
                    with xml.open("edge", {**_ends(number, edge), "weight": weight}):
                        _attribute_values(xml, own.items(), edge.intervals if dynamic else ())
                        if edge.colour:
                            xml.leaf(f"{{{_VIZ}}}color", _rgb(edge.colour))
                        if edge.dashed:
                            xml.leaf(f"{{{_VIZ}}}shape", {"value": "dashed"})


def _declare(xml: _Xml, owner: str, columns: Columns, dynamic: bool) -> None:
    for mode in ("static", "dynamic"):
        if names := [n for n, kind in columns.items() if (dynamic and kind == "timed") == (mode == "dynamic")]:
            with xml.open("attributes", {"class": owner, "mode": mode}):
                for name in names:
                    kind = columns[name].replace("timed", "double")
                    xml.leaf("attribute", {"id": name, "title": name, "type": kind})


def _attribute_values(xml: _Xml, values: Iterable[tuple[str, Any]], intervals: Iterable[Interval]) -> None:
    if given := [(name, value) for name, value in values if value is not None]:
        with xml.open("attvalues", line=False):
            for name, value in given:
                timed = value if isinstance(value, dict) else {(None, None): value}
                for (start, end), then in timed.items():
                    xml.leaf("attvalue", {"for": name, "value": then, "start": start, "end": end})
    if intervals:
        with xml.open("spells", line=False):
            for start, end in intervals:
                xml.leaf("spell", {"start": start, "end": end})


def _ends(number: int, edge: Edge) -> dict[str, str]:
    return {"id": f"e{number}", "source": edge.source, "target": edge.target}


def _rgb(colour: str) -> dict[str, int]:
    return dict(zip("rgb", bytes.fromhex(colour[1:]), strict=True))


def _geometry(node: Node) -> dict[str, float]:
    return {"x": round(node.x, 1), "y": round(node.y, 1), "size": round(node.size, 1)}


def _graphml(network: Network, dynamic: bool, file: Path) -> None:
    look = {"label": "string", **dict.fromkeys(("x", "y", "size"), "double"), **dict.fromkeys("rgb", "integer")}
    declared = {"node": {**look, **network.node_columns, "dataset": "string"}, "edge": network.edge_columns}
    if network.has_edge_colours:
        declared["edge"] = {**network.edge_columns, **dict.fromkeys("rgb", "integer")}

    def data(owner: str, values: Iterable[tuple[str, Any]]) -> None:
        for name, value in values:
            if value is not None:
                xml.leaf("data", {"key": f"{owner}_{name}"}, value)

    with _document(file, "graphml", {None: _GRAPHML}) as xml:
        xml.leaf("desc", text=network.description)
        for owner, columns in declared.items():
            for name, kind in columns.items():
                kind = {"integer": "int", "timed": "double"}.get(kind, kind)
                xml.leaf("key", {"id": f"{owner}_{name}", "for": owner, "attr.name": name, "attr.type": kind})
        with xml.open("graph", {"edgedefault": "directed"}):
            source = network.source
            for node in network.nodes:
                with xml.open("node", {"id": node.id}):
                    data("node", {"label": node.label, **_geometry(node), **_rgb(node.colour)}.items())
                    data("node", [*_values_of(node, network.node_columns, dynamic), ("dataset", source)])
            for number, edge in enumerate(network.edges):
                with xml.open("edge", _ends(number, edge)):
                    data("edge", _values_of(edge, network.edge_columns, dynamic))
                    data("edge", _rgb(edge.colour).items() if edge.colour else ())


def _tables(network: Network, dynamic: bool, edge_file: Path, node_file: Path) -> None:
    source = network.source

    def table(file: Path, own: list[str], columns: Columns, rows: Iterable[tuple[list[Any], Node | Edge]]) -> None:
        def cells(first: list[Any], item: Node | Edge) -> Iterator[Any]:
            values = [value for _, value in _values_of(item, columns, dynamic)]
            if dynamic:
                values.append(dict.fromkeys(item.intervals))
            return map(_cell, [*first, *values, source])

        with file.open("w", encoding="utf-8", newline="") as target:
            header = [*own, *columns, "timeset", "dataset"] if dynamic else [*own, *columns, "dataset"]
            write_csv(header, (list(cells(*row)) for row in rows), target)

    nodes = (([n.id, n.label, *_geometry(n).values(), n.colour], n) for n in network.nodes)
    table(node_file, ["id", "label", "x", "y", "size", "color"], network.node_columns, nodes)
    own = ["id", "source", "target", "type", "color"][: 5 if network.has_edge_colours else 4]
    edges = (([*_ends(n, e).values(), "Directed", e.colour][: len(own)], e) for n, e in enumerate(network.edges))
    table(edge_file, own, network.edge_columns, edges)


def _cell(value: Any) -> Any:
    """Gephi's tables write time as `<[start, end, value]; ...>`, and take a backslash as an escape."""
    if isinstance(value, dict):
        parts = (
            f"[{start}, {'Infinity' if end is None else end}{'' if then is None else f', {_number(then)}'}]"
            for (start, end), then in value.items()
        )
        return f"<{'; '.join(parts)}>"
    return value.replace("\\", "\\\\") if isinstance(value, str) else value


def _number(value: float) -> str:
    """A number with no decimal point, as Gephi would read a timed column as integers and drop the decimals.

    >>> _number(0.25), _number(-1.5e-07), _number(3)
    ('25e-2', '-15e-8', '3')
    """
    if isinstance(value, int):
        return str(value)
    is_negative, digits, exponent = Decimal(repr(value)).as_tuple()
    return f"{'-' if is_negative else ''}{''.join(map(str, digits))}e{exponent}"


_WRITERS: dict[str, Callable[..., None]] = {".gexf": _gexf, ".graphml": _graphml, ".csv": _tables}
