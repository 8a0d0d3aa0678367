"""The site's routes. All of them only read."""

import io

import flask
from flask.typing import ResponseReturnValue

from lexgraph.errors import LexgraphError, NotFoundError, ServerError
from lexgraph.explorer.address import Address, parse_address
from lexgraph.explorer.page import Page, read_page
from lexgraph.explorer.views import SECTIONS, VIEWS, suggestions
from lexgraph.explorer.writing import MEDIA_TYPES, Writer
from lexgraph.graph.connection import Graph
from lexgraph.queries.snapshot import ask

_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(graph: Graph) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    # Any other Host is a site elsewhere that has pointed its own name at this machine.
    app.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]

    def writer_for(view: str) -> Writer:
        return Writer(graph, parse_address(view, flask.request.args.to_dict(flat=False)), is_live=True)

    @app.get("/", defaults={"view": ""})
    @app.get("/<view>")
    def page(view: str) -> ResponseReturnValue:
        if view not in VIEWS:
            raise NotFoundError("There is no such page.")
        writer = writer_for(view)
        at = writer.address
        try:
            found = ask(graph, read_page, VIEWS[view], at)
        except NotFoundError:
            if view != "word":
                raise
            return flask.redirect(at.to("search", text=at.word))
        if at.go and found.values.get("is_known"):
            return flask.redirect(at.to("word", word=at.text))
        return writer.page(found)

    @app.get("/suggestions")
    def suggest() -> str:
        writer = writer_for("")
        return writer.render("suggestions.html", **ask(graph, suggestions, writer.address).values)

    @app.get("/section/<name>.<suffix>")
    def section(name: str, suffix: str) -> ResponseReturnValue:
        if name not in SECTIONS or suffix not in ("html", *MEDIA_TYPES):
            raise NotFoundError("There is no such section.")
        writer, wanted = writer_for(""), SECTIONS[name]
        content = ask(graph, wanted.read, writer.address)
        if suffix == "html":
            return writer.render("section.html", section=wanted, content=content)
        file, file_name = io.BytesIO(writer.file(content, suffix)), writer.file_name(wanted, suffix)
        return flask.send_file(file, MEDIA_TYPES[suffix], as_attachment=True, download_name=file_name)

    @app.errorhandler(LexgraphError)
    def refuse(error: LexgraphError) -> ResponseReturnValue:
        status = 404 if isinstance(error, NotFoundError) else 503 if isinstance(error, ServerError) else 400
        writer = Writer(graph, Address("error"), is_live=True)
        if flask.request.path.endswith(".html"):
            return writer.render("refusal.html", message=str(error)), status
        choices = () if status == 503 else ask(graph, read_page, lambda *_: Page(""), writer.address).choices
        return writer.page(Page("Nothing to show", values={"message": str(error)}, choices=choices)), status

    @app.after_request
    def guard(response: flask.Response) -> flask.Response:
        response.headers.update(_HEADERS)
        return response

    return app
