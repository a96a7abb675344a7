"""Serves the page to this machine. Answers come from memory: no address is ever a disk path."""

import errno
import json
import os
import re
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Lock
from typing import Any
from urllib.parse import parse_qs

from flipsheet.model.diagnostics import FlipsheetError
from flipsheet.preview.assets import INDEX, read_assets
from flipsheet.preview.catalog import Catalog
from flipsheet.preview.edition import File

# The same from day to day where it can be, so that an open tab and its settings carry on.
USUAL_PORT = 8377

_LOOPBACK = "127.0.0.1"
# Any other name is some website's, pointed at this machine. A tunnel may change the port.
_OWN_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # On Windows, that would share a taken port.
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, catalog: Catalog, port: int) -> None:
        self._catalog = catalog
        self._assets = read_assets()
        self._lock = Lock()
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            cause = "is taken" if error.errno == errno.EADDRINUSE else "cannot be used"
            raise FlipsheetError(
                f"port {port} {cause} ({error.strerror});"
                " choose another with --port, or a free one with --port 0"
            ) from None

    @property
    def url(self) -> str:
        return f"http://{_LOOPBACK}:{self.server_address[1]}/"

    def file(self, address: str) -> File | None:
        path, _, query = address.removeprefix("/").partition("?")
        if asset := self._assets.get(path or INDEX):
            return asset
        with self._lock:
            if path == "state":
                state = self._catalog.state(parse_qs(query).get("sheet", [""])[0])
                return File("application/json", json.dumps(state).encode())
            editions = self._catalog.editions
        return next(filter(None, (edition.file(path) for edition in editions)), None)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A tab was closed.
            super().handle_error(request, client_address)


def open_server(catalog: Catalog, port: int | None) -> Server:
    """Listen on `port`; for None, on the usual one or else on any that is free."""
    if port is not None:
        return Server(catalog, port)
    try:
        return Server(catalog, USUAL_PORT)
    except FlipsheetError:
        return Server(catalog, 0)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        status, file = self._answer()
        self.send_response(status)
        own = {"Content-Type": file.content_type, "Content-Length": str(len(file.data))}
        for name, value in (_HEADERS | own).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(file.data)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet: the page asks several times a second."""

    def _answer(self) -> tuple[HTTPStatus, File]:
        if not _OWN_HOST.fullmatch(self.headers.get("Host", "")):
            return HTTPStatus.FORBIDDEN, _text(f"this preview answers only at {self.server.url}")
        try:
            file = self.server.file(self.path)
        except FlipsheetError as error:
            return HTTPStatus.UNPROCESSABLE_ENTITY, _text(str(error))
        return (HTTPStatus.OK, file) if file else (HTTPStatus.NOT_FOUND, _text("nothing is here"))


def _text(message: str) -> File:
    return File("text/plain;charset=utf-8", message.encode())
