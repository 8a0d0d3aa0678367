"""A mirror of the public datasets on loopback, which counts what it sends and can be made to fail."""

import io
import threading
import zipfile
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from werkzeug.http import parse_range_header

from lexgraph import places


class Mirror(ThreadingHTTPServer):
    ranges = True
    suffix_ranges = True
    gives_length = True
    version = '"1"'
    cut = None
    """The most bytes that one response sends."""
    down_after = None
    """The count of bytes sent, after which it sends no more."""
    served = 0

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.asked = {}, []
        self.on_request = lambda: None


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror, url = self.server, "https:/" + unquote(self.path)
        mirror.asked.append(url)
        mirror.on_request()
        if url not in mirror.files:
            return self.send_error(404)
        content = mirror.files[url]
        start, stop = 0, len(content)
        if asked := mirror.ranges and parse_range_header(self.headers["Range"]):
            first, last = asked.ranges[0]
            if first < 0 and not mirror.suffix_ranges:
                return self.send_error(501)
            start, stop, _ = slice(first, last).indices(len(content))
            if start >= stop:
                return self.send_error(416)
        self.send_response(206 if asked else 200)
        headers = {
            "Content-Range": asked and f"bytes {start}-{stop - 1}/{len(content)}",
            "Content-Length": mirror.gives_length and str(stop - start),
            "Accept-Ranges": mirror.ranges and "bytes",
            "ETag": mirror.version,
        }
        for name, value in headers.items():
            if value:
                self.send_header(name, value)
        self.end_headers()
        if mirror.cut is not None:
            stop = min(stop, start + mirror.cut)
        if mirror.down_after is not None:
            stop = min(stop, start + mirror.down_after - mirror.served)
        with suppress(ConnectionError):
            for position in range(start, stop, 1 << 20):
                chunk = content[position : min(stop, position + (1 << 20))]
                mirror.served += len(chunk)
                self.wfile.write(chunk)
        return None

    def log_message(self, *_):
        pass


@contextmanager
def serving(monkeypatch, cache):
    """Run a mirror, and make lexgraph fetch from it into an empty cache."""
    with Mirror() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        # A load may run Neo4j's importer, whose jars must not be downloaded again.
        cache.mkdir()
        for jars in places.cache().glob("neo4j-*"):
            (cache / jars.name).symlink_to(jars)
        monkeypatch.setenv("LEXGRAPH_CACHE", str(cache))
        monkeypatch.setenv("LEXGRAPH_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def zipped(files, method=zipfile.ZIP_STORED, comment=b""):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        archive.comment = comment
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def contents(folder, prefix=""):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {prefix + file.relative_to(folder).as_posix(): file.read_bytes() for file in files}
