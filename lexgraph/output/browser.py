"""What Neo4j Browser takes in: a link that opens on a query, favourites, and a style sheet."""

import io
import zipfile
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote, urlencode

from lexgraph.output.files import is_users, remember, replacing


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


def favourites(queries: Mapping[str, str]) -> bytes:
    """The queries as a zip that Browser imports when it is dropped on its window."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in queries.items():
            archive.writestr(f"lexgraph/{name}.cypher", text)
    return content.getvalue()


def style() -> bytes:
    return files(__package__).joinpath("browser.grass").read_bytes()


def write_unless_users(file: Path, content: bytes, force: bool) -> bool:
    """Write a file, unless the user has one of their own there. Tell whether it now has this content."""
    if is_users(file) and not force:
        return file.is_file() and file.read_bytes() == content
    with replacing(file) as draft:
        draft.write_bytes(content)
    remember(file)
    return True
