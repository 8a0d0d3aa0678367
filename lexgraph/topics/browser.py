"""Neo4j Browser: the ready queries, the link that opens one, and the favourites and style to import."""

import hashlib
import io
import os
import re
import sys
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode, urljoin, urlsplit

from lexgraph import places
from lexgraph.analysis.noise import FEWEST_STEPS
from lexgraph.errors import LexgraphError, NotFoundError
from lexgraph.graph.browser_files import served_folder
from lexgraph.graph.clients import browser_page
from lexgraph.model.changes import is_tested
from lexgraph.model.choices import Kind, choose
from lexgraph.model.datasets import Dataset
from lexgraph.model.decades import period_noun, show_periods
from lexgraph.model.text import Query, inline_parameters
from lexgraph.output.answer import Answer
from lexgraph.output.files import atomic_write, belongs_to_user, record_as_written, render
from lexgraph.places import AnyPath
from lexgraph.queries.snapshot import DatasetChoice, Snapshot

_OPENS_ON: dict[Kind, str] = {"senses": "first-steps", "vectors": "neighbours"}
"""The ready query that Browser opens on, for each kind of dataset."""
_STYLE_FILE = Path(__file__).with_name("browser.grass")


def browser(
    snapshot: Snapshot,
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
    """Open Neo4j Browser on a ready query, and write the favourites and style that it can import.

    Args:
        word: The word to write into the queries. It defaults to an example.
        query: The name of the ready query to open. It defaults to the chain's first steps, or the neighbours.
        open: Whether to start a web browser. If not, the notes give the link.
        show_password: Put the password in the answer.
        at: The address of a Browser other than the server's own.
        output: The folder for the favourites and style. It defaults to `browser` in the home.
        force: Replace those files even if you have edited them.
        dataset: The thesaurus, the vectors or a list of both, if not the defaults.

    Returns:
        One row: `browser`, `user`, `password`, `password_file`, `favourites`, `style`, `query` and `url`.
        The notes say how to sign in.

    Raises:
        NotFoundError: The word or a dataset is unknown, or the query needs data that the word lacks.
        LexgraphError: `query` or `at` is invalid, or the files cannot be written.

    Example:
        >>> lexicon.browser("game", open=False, output="browser")["query"]
        ['first-steps']
    """
    from lexgraph.queries.ready import read_ready_queries

    if at and not (at.startswith(("http://", "https://")) and "@" not in at):
        raise LexgraphError("Give --at a web address with no user in it, such as http://localhost:7474/browser/.")
    ready = snapshot.ask(ready_queries, word, dataset=dataset)
    queries = _by_name(ready)
    every_query = _by_name(snapshot.ask(ready_queries, dataset=dataset)) | queries
    kinds = [named.kind for named in snapshot.chosen(dataset)] + list(_OPENS_ON)
    first = next((_OPENS_ON[kind] for kind in kinds if _OPENS_ON.get(kind) in queries), "datasets")
    name = choose("ready query", query or first, tuple(known.name for known in read_ready_queries()))
    if name not in queries:
        offered = f'The ready query "{name}" needs other data. Choose from: {", ".join(queries)}.'
        raise NotFoundError(" ".join([*ready.notes, offered]))

    address, server = snapshot.graph.address, snapshot.graph.server
    page = at.partition("?")[0] if at else browser_page(snapshot.graph)
    folder = Path(output or (server.folder.parent if server else places.home()) / "browser")
    imports = [folder.expanduser().resolve() / name for name in ("lexgraph-queries.zip", "lexgraph.grass")]
    written = [
        _write_unless_edited(imports[0], _favourites_zip(every_query), force or output is None),
        _write_unless_edited(imports[1], _STYLE_FILE.read_bytes(), force),
    ]
    kept = [
        f"{file} is not as lexgraph wrote it, so it was kept. --force replaces it."
        for file, is_written in zip(imports, written, strict=True)
        if not is_written
    ]
    installer = _serve_installer(page, server.folder, every_query) if server and not at else None
    url = _link(installer or page, address.uri, address.user, address.database, queries[name])
    is_open = open and open_page(url)
    row = {
        "browser": page,
        "user": address.user,
        "password": address.password if show_password else None,
        "password_file": str(server.password_file) if server else None,
        "favourites": str(imports[0]),
        "style": str(imports[1]),
        "query": name,
    }
    notes = [*ready.notes, *kept, *_directions(snapshot, page, url, is_open, show_password, bool(installer))]
    if name == "first-steps":
        notes.append('It draws the first seven steps. Raise `steps` for more; the favourite "Chain" has them all.')
    snapshot.queries = [Query(queries[name], {})]
    return Answer("Neo4j Browser", [*row, "url"], [[*row.values(), url]], notes, shown=list(row), transposed=True)


def ready_queries(snapshot: Snapshot, word: str | None = None, *, dataset: DatasetChoice = None) -> Answer:
    """List the ready Cypher queries that the graph can answer.

    Args:
        word: The word to write into the queries. It defaults to an example.
        dataset: The thesaurus, the vectors or a list of both, if not the defaults.

    Returns:
        A row for each query: `name`, `title`, `shows` and `cypher`.

    Raises:
        NotFoundError: The word or a dataset is unknown.

    Example:
        >>> lexicon.ready_queries("awe")["name"][:3]
        ['first-steps', 'chain', 'steps']
    """
    from lexgraph.queries.ready import read_ready_queries, starting_values

    chosen: dict[str, str] = {named.kind: named.name for named in snapshot.chosen(dataset)}
    values: dict[str, dict[str, Any]] = {}
    lacking, notes, has_concepts = [], [], True
    for kind in _OPENS_ON:
        if held := snapshot.dataset_if_any(kind, dataset):
            notes += _notes_on(held)
            has_concepts &= kind != "senses" or held.concepts > 0
            try:
                values[kind] = starting_values(snapshot, held, word)
            except NotFoundError as error:
                if kind in chosen:
                    raise
                lacking.append(str(error))
                notes.append(f'"{word}" has no {"dated senses" if kind == "senses" else kind} in {held.name}.')
    if word is not None and not values:
        raise NotFoundError(" ".join(lacking) or "The graph is empty. Run `lexgraph demo` for the starter.")
    can_join = not any(snapshot.unwanted_starter(kind, dataset) for kind in _OPENS_ON)
    rows = []
    for ready in read_ready_queries():
        if ready.needs_concepts and not has_concepts:
            continue
        if values.keys() >= set(ready.kinds) and (can_join or len(set(ready.kinds)) < 2):
            # A dataset left as null is the default one on the day that the query runs.
            given: dict[str, Any] = {kind: chosen.get(kind) for kind in _OPENS_ON}
            own = {"dataset": given.get(ready.kinds[0]), **values[ready.kinds[0]]} if ready.kinds else {}
            rows.append((ready.name, *ready.about, inline_parameters(ready.text, {**given, **own})))
    columns = ("name", "title", "shows", "cypher")
    return Answer("Ready queries", columns, rows, notes, shown=columns[:3])


def _notes_on(dataset: Dataset) -> list[str]:
    if dataset.kind == "senses":
        return [] if dataset.concepts else [f"{dataset.name} has no concepts, so the queries on them are left out."]
    notes = []
    if period_noun(dataset) != "decade":
        notes.append(f"The queries name each period by its first year: {show_periods(dataset, dataset.decades)}.")
    if not is_tested(dataset) and "Usage.steps" not in dataset.properties and len(dataset.decades) > FEWEST_STEPS:
        notes.append(f"Until {dataset.name} is reloaded, `most-changed` lacks each word's own noise.")
    return notes


def _directions(
    snapshot: Snapshot, page: str, url: str, is_open: bool, show_password: bool, is_installed: bool
) -> list[str]:
    if not snapshot.graph.server:
        password = "that server's password"
    elif show_password:
        password = "the password above"
    else:
        password = "the password in password_file (--show-password prints it)"
    steps = [
        "Browser is opening in your web browser." if is_open else f"Open this link:\n{url}",
        f"Sign in with {password}, then press ▶ to run the query.",
    ]
    if not is_installed:
        steps.append(
            "Drop the style on Browser's window, for captions with years, and then the favourites. If Browser "
            'already has a folder of favourites called "lexgraph", delete that first, or it will hold each twice.'
        )
    if not snapshot.graph.server:
        steps.append("If that server's Browser is at another address, give it with --at.")
    elif not is_open:
        ports = (urlsplit(address).port for address in (page, snapshot.graph.address.uri))
        forwards = " ".join(f"-L {port}:127.0.0.1:{port}" for port in ports)
        steps.append(f"From another machine, first forward both ports: ssh {forwards} THIS_MACHINE")
    return steps


def _by_name(ready: Answer) -> dict[str, str]:
    return {name: text for name, *_, text in ready.rows}


def open_page(url: str) -> bool:
    """Open a web browser, if there is a display. Without one, `webbrowser` would start a text browser."""
    import webbrowser

    has_display = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
    return has_display and webbrowser.open(url)


def _link(page: str, uri: str, user: str, database: str | None, query: str) -> str:
    """The address that fills in the sign-in form, less the password, and puts the query in the editor."""
    scheme, _, place = uri.partition("://")
    # Browser decodes the link before it splits it, so these two go as Cypher's own escapes.
    query = query.replace("&", "\\u0026").replace("#", "\\u0023")
    fields = {
        # A web page cannot choose to trust a self-signed certificate, so Browser has no such scheme.
        "dbms": f"{scheme.replace('+ssc', '+s')}://{quote(user, safe='')}@{place}",
        **({"db": database} if database else {}),
        "cmd": "edit",
        "arg": query,
    }
    return f"{page}?{urlencode(fields, quote_via=quote)}"


def _serve_installer(page: str, store: Path, queries: Mapping[str, str]) -> str | None:
    """Write the page that gives Browser the favourites and style and then opens it, and return its address.

    Return None if the server does not serve it, as one that an earlier lexgraph started does not.
    """
    from http.client import HTTPConnection

    if not served_folder().is_dir():
        return None
    # Every home's server serves the same folder.
    name = f"lexgraph-{hashlib.sha256(bytes(store)).hexdigest()[:8]}.html"
    content = render("lexgraph.topics", "browser.html", style=_style_rules(), queries=list(queries.items()))
    with atomic_write(served_folder() / name) as draft:
        draft.write_text(content, encoding="utf-8")
    address = urljoin(page, name)
    with closing(HTTPConnection(urlsplit(address).netloc, timeout=30)) as connection:
        try:
            connection.request("HEAD", urlsplit(address).path)
            return address if connection.getresponse().status == 200 else None
        except OSError:
            return None


def _style_rules() -> dict[str, dict[str, str]]:
    """Our style sheet as Browser stores it. The file has one rule on each line."""
    rules = (line.split(" { ", 1) for line in _STYLE_FILE.read_text(encoding="utf-8").splitlines())
    return {selector: dict(re.findall(r'([\w-]+): "?(.*?)"?;', body)) for selector, body in rules}


def _favourites_zip(queries: Mapping[str, str]) -> bytes:
    """The queries as a zip that Browser imports when it is dropped on its window."""
    import zipfile

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in queries.items():
            archive.writestr(f"lexgraph/{name}.cypher", text)
    return content.getvalue()


def _write_unless_edited(file: Path, content: bytes, force: bool) -> bool:
    """Write a file, unless the user has one of their own there. Return whether it now has this content."""
    if belongs_to_user(file) and not force:
        return file.is_file() and file.read_bytes() == content
    with atomic_write(file) as draft:
        draft.write_bytes(content)
    record_as_written(file)
    return True
