"""A server for one page, which answers only this machine, and only at an unguessable address."""

import json
import secrets
import socketserver
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from importlib.resources import files
from typing import Any
from urllib.parse import parse_qsl

from .sights import sight_of

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
        "img-src 'self' data:; connect-src 'self'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = sys.platform != "win32"  # where it would let others share the port
    request_queue_size = 64

    def __init__(self, maze: Any, name: str, port: int, threads: int | None) -> None:
        self.sight, self.name = sight_of(maze, threads), name
        self.token = secrets.token_urlsafe(16)
        super().__init__(("127.0.0.1", port), _Handler)
        self.hosts = [f"{host}:{self.server_address[1]}" for host in ("127.0.0.1", "localhost")]
        self.address = f"http://{self.hosts[0]}/{self.token}/"

    def answer(self, what: str, query: dict[str, str]) -> tuple[str, bytes] | None:
        """The type and the contents, or None if there is no such thing."""
        if what == "":
            return "text/html; charset=utf-8", (files(__package__) / "page.html").read_bytes()
        ends = query.get("start"), query.get("goal")
        if what == "picture":
            return self.sight.picture(query.get("tile", ""), *ends)
        if what == "about":
            facts = {"name": self.name, **self.sight.about()}
        elif what == "place":
            facts = self.sight.place(query.get("at", ""))
        elif what == "route":
            facts = self.sight.route(*ends)
        else:
            return None
        return "application/json", json.dumps(facts).encode()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], OSError):  # a browser may hang up at any time
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 60

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        token, slash, what = path[1:].partition("/")
        # Another site's page can reach this port under a name of its own.
        is_local = self.headers.get_all("Host") in [[host] for host in self.server.hosts]
        if not is_local or not secrets.compare_digest(token.encode(), self.server.token.encode()):
            self._refuse(HTTPStatus.FORBIDDEN, "use the address that mazecore view printed")
            return
        try:
            found = slash and self.server.answer(what, dict(parse_qsl(query, max_num_fields=8)))
        except (ValueError, MemoryError) as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
            return
        if found:
            self._send(HTTPStatus.OK, *found)
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "there is nothing at this address")

    def _refuse(self, status: HTTPStatus, cause: str) -> None:
        self._send(status, "text/plain; charset=utf-8", cause.encode("utf-8", "replace"))

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        self.send_response(status)
        for name, value in {**_HEADERS, "Content-Type": kind, "Content-Length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """A log would fill the terminal with tiles."""
