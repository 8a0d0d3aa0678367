"""Neo4j Browser, and other clients of the same graph."""

import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from lexgraph import places
from lexgraph.api.base import AnyPath, DatasetChoice, answers
from lexgraph.api.pairing import Pairing
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.clients import browser_page, py2neo_graph
from lexgraph.notation.cypher import inlined
from lexgraph.output.answer import Answer
from lexgraph.records.choices import Kind, choose
from lexgraph.records.queries import Query

_OPENS_ON: dict[Kind, str] = {"senses": "chain", "vectors": "neighbours"}


class Browser(Pairing):
    @answers
    def ready_queries(self, word: str | None = None, *, dataset: DatasetChoice = None) -> Answer:
        """The ready queries that the graph can answer, with a word or examples written in."""
        from lexgraph.queries.ready import ready_queries, starting_values

        chosen: dict[str, str] = {named.kind: named.name for named in self._chosen(dataset)}
        values: dict[str, dict[str, Any]] = {}
        lacking, notes = [], []
        for kind in _OPENS_ON:
            if held := self._dataset_if_any(kind, dataset):
                try:
                    values[kind] = starting_values(self._graph, held, word)
                except NotFoundError as error:
                    if kind in chosen:
                        raise
                    lacking.append(str(error))
                    notes.append(f'"{word}" has no {kind} in {held.name}.')
        if word is not None and not values:
            raise NotFoundError(" ".join(lacking) or "The graph is empty. Run `lexgraph demo` for the starter.")
        can_join = not any(self._intruder(kind, dataset) for kind in _OPENS_ON)
        rows = []
        for ready in ready_queries():
            if values.keys() >= set(ready.kinds) and (can_join or len(set(ready.kinds)) < 2):
                # A dataset left as null is the default one on the day that the query runs.
                given: dict[str, Any] = {kind: chosen.get(kind) for kind in _OPENS_ON}
                own = {"dataset": given.get(ready.kinds[0]), **values[ready.kinds[0]]} if ready.kinds else {}
                rows.append((ready.name, *ready.about, inlined(ready.text, {**given, **own})))
        columns = ("name", "title", "shows", "cypher")
        return Answer("Ready queries", columns, rows, notes, shown=columns[:3])

    def browser(
        self,
        word: str | None = None,
        *,
        query: str | None = None,
        open: bool = True,
        show_password: bool = False,
        at: str | None = None,
        output: AnyPath | None = None,
        force: bool = False,
        dataset: DatasetChoice = None,
    ) -> Answer:
        """Open Neo4j Browser on a ready query, and write its favourites and style to the folder `output`.

        The answer says how to sign in. `at` is the address of a Browser other than the server's own.
        A file that you have edited there is kept, unless `force` is true.
        """
        from lexgraph.output.browser import favourites, link, style, write_unless_users

        if at and not (at.startswith(("http://", "https://")) and "@" not in at):
            raise LexgraphError("Give --at a web address with no user in it, such as http://localhost:7474/browser/.")
        ready = self.ready_queries(word, dataset=dataset)
        queries = _by_name(ready)
        every_query = _by_name(self.ready_queries(dataset=dataset)) | queries
        kinds = [named.kind for named in self._chosen(dataset)] + list(_OPENS_ON)
        first = next((_OPENS_ON[kind] for kind in kinds if _OPENS_ON.get(kind) in queries), "datasets")
        name = choose("ready query", query or first, tuple(every_query))
        if name not in queries:
            raise NotFoundError(" ".join(ready.notes))

        address, server = self._graph.address, self._graph.server
        page = at.partition("?")[0] if at else browser_page(self._graph)
        url = link(page, address.uri, address.user, address.database, queries[name])
        folder = Path(output or (server.folder.parent if server else places.home()) / "browser")
        imports = [folder.expanduser().resolve() / name for name in ("lexgraph-queries.zip", "lexgraph.grass")]
        written = [
            write_unless_users(imports[0], favourites(every_query), force or output is None),
            write_unless_users(imports[1], style(), force),
        ]
        kept = [
            f"{file} is not as lexgraph wrote it, so it was kept. --force replaces it."
            for file, is_written in zip(imports, written, strict=True)
            if not is_written
        ]
        is_open = open and _open_page(url)
        row = {
            "browser": page,
            "user": address.user,
            "password": address.password if show_password else None,
            "password_file": str(server.password_file) if server else None,
            "favourites": str(imports[0]),
            "style": str(imports[1]),
            "query": name,
        }
        notes = [*ready.notes, *kept, *self._directions(page, url, is_open, show_password)]
        answer = Answer("Neo4j Browser", [*row, "url"], [[*row.values(), url]], notes, shown=list(row))
        answer.upright, answer.datasets, answer.queries = True, ready.datasets, [Query(queries[name], {})]
        return answer

    def _directions(self, page: str, url: str, is_open: bool, show_password: bool) -> list[str]:
        if not self._graph.server:
            password = "that server's password"
        elif show_password:
            password = "the password above"
        else:
            password = "the password in password_file (--show-password prints it)"
        steps = [
            "Browser is opening in your web browser." if is_open else f"Open this link:\n{url}",
            f"Sign in with {password}, then press ▶ to run the query.",
            "Drop the favourites and the style on Browser's window, one at a time, to import them.",
        ]
        if not self._graph.server:
            steps.append("If that server's Browser is at another address, give it with --at.")
        elif not is_open:
            ports = (urlsplit(address).port for address in (page, self._graph.address.uri))
            forwards = " ".join(f"-L {port}:127.0.0.1:{port}" for port in ports)
            steps.append(f"From another machine, first forward both ports: ssh {forwards} THIS_MACHINE")
        return steps

    def py2neo(self) -> Any:
        """A `py2neo.Graph` that is connected to the same database. It needs the `py2neo` extra."""
        return py2neo_graph(self._graph)


def _by_name(ready: Answer) -> dict[str, str]:
    return {name: text for name, *_, text in ready.rows}


def _open_page(url: str) -> bool:
    """With no display, `webbrowser` would start a text browser in the terminal, which cannot run Browser."""
    import webbrowser

    has_display = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    return has_display and webbrowser.open(url)
