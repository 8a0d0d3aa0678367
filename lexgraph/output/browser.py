"""What Neo4j Browser takes in: a link that opens on a query, favourites, and a style sheet."""

import zipfile
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote, urlencode

from lexgraph.output.files import replacing


def link(page: str, uri: str, user: str, database: str | None, query: str) -> str:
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


def write_imports(folder: Path, queries: Mapping[str, str]) -> tuple[Path, Path]:
    """Write the favourites and the style sheet. Browser imports each when it is dropped on its window."""
    favourites, style = folder / "lexgraph-queries.zip", folder / "lexgraph.grass"
    with replacing(favourites) as draft, zipfile.ZipFile(draft, "w") as archive:
        for name, text in queries.items():
            archive.writestr(f"lexgraph/{name}.cypher", text)
    with replacing(style) as draft:
        draft.write_bytes(files(__package__).joinpath("browser.grass").read_bytes())
    return favourites, style
