"""Serves the marking page to the person who started it, and to no other site or local user.

The page's own files hold no data. Every other request carries the secret token in a header. It is
never in a cookie, which all ports share, or on a command line, which all users can read.
"""

from __future__ import annotations

import json
import secrets
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from rlgrade.errors import UserError
from rlgrade.staff.classroom.marking.api import MarkingApi, Refused
from rlgrade.staff.classroom.pages.html import TEMPLATES

STATIC = Path(__file__).parent / "static"
FILES = {f"/{path.name}": path for path in [*STATIC.iterdir(), TEMPLATES / "page.css"]}
FILES["/"] = STATIC / "mark.html"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
MAX_REQUEST = 1_000_000  # bytes
HEADERS = {
    # A blob is a PDF, for the browser's own viewer. A style attribute aligns a table's cell.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self'; style-src-attr 'unsafe-inline'; img-src data:; frame-src blob:; "
    "object-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingHTTPServer):
    def __init__(self, api: MarkingApi, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.api, self.token = api, secrets.token_urlsafe(32)
        self.hosts = [f"{name}:{self.server_port}" for name in ("127.0.0.1", "localhost")]
        # A browser sends nothing after the # to any server.
        self.url = f"http://{self.hosts[0]}/#token={self.token}"


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30  # seconds of silence

    def do_GET(self) -> None:
        if not self._is_from_our_page():
            self._fail(HTTPStatus.FORBIDDEN, "Open the address that `rlgrade mark` printed.")
        elif path := FILES.get(self.path):
            self._send(HTTPStatus.OK, f"{TYPES[path.suffix]}; charset=utf-8", path.read_bytes())
        else:
            self._fail(HTTPStatus.NOT_FOUND, "There is no such page.")

    def do_POST(self) -> None:
        given, wanted = self.headers.get("Authorization", ""), f"Bearer {self.server.token}"
        if not (
            self._is_from_our_page() and secrets.compare_digest(given.encode(), wanted.encode())
        ):
            self._fail(HTTPStatus.FORBIDDEN, "Open the address that `rlgrade mark` printed.")
            return
        try:
            size = int(self.headers.get("Content-Length", 0))
            if not 0 <= size <= MAX_REQUEST:
                raise Refused(f"A request can have at most {MAX_REQUEST:,} bytes.")
            reply = self.server.api.handle(self.path[1:], json.loads(self.rfile.read(size)))
        except Refused as error:
            self._fail(HTTPStatus.CONFLICT, str(error))
        except (UserError, OSError) as error:  # such as a file that a spreadsheet has locked
            self._fail(HTTPStatus.SERVICE_UNAVAILABLE, str(error))
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            self._fail(HTTPStatus.BAD_REQUEST, f"The request was not understood: {error!r}")
        else:
            if isinstance(reply, bytes):
                self._send(HTTPStatus.OK, "application/octet-stream", reply)
            else:
                self._send(HTTPStatus.OK, "application/json", json.dumps(reply).encode())

    def _is_from_our_page(self) -> bool:
        """Another site's name may be made to point at this machine, so Host is checked too."""
        host = self.headers.get("Host")
        return host in self.server.hosts and self.headers.get("Origin") in (None, f"http://{host}")

    def _fail(self, status: HTTPStatus, why: str) -> None:
        self._send(status, "text/plain; charset=utf-8", why.encode(errors="replace"))

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        with suppress(ConnectionError):  # the tab was closed
            self.send_response(status)
            for name, value in (HEADERS | {"Content-Type": kind}).items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass
