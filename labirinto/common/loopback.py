"""A web server that only this computer's user can reach."""

import mimetypes
import secrets
import sys
from hmac import compare_digest
from socketserver import ThreadingMixIn
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from flask import Blueprint, Flask, Response, abort, request

from labirinto.common.errors import InputError
from labirinto.common.language import _

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 100_000  # a route that takes more sets `request.max_content_length`

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
}

# Windows' registry often lists .js files as plain text, and browsers refuse to run a module that is
# served with that type.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(pages: Blueprint, host: str, secret: str) -> Flask:
    """An app that serves the pages at http://HOST/SECRET/, and refuses every other request."""
    home = f"/{secret}/"
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    app.register_blueprint(pages, url_prefix=home)

    @app.before_request
    def admit_only_our_page() -> None:
        """Refuse a request unless it has the secret, our origin and our host name.

        Any site that is open in the browser can send requests here, even under its own host name
        (DNS rebinding).
        """
        knows_secret = compare_digest(request.path[: len(home)].encode(), home.encode())
        is_our_origin = request.origin in (None, f"http://{host}")
        if not (knows_secret and is_our_origin and request.headers.get("Host") == host):
            abort(403, _("Open the whole address that was printed in the terminal."))

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    return app


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Log nothing, so that requests do not fill the user's terminal."""


class Server(ThreadingMixIn, WSGIServer):
    """Serves the pages on the given port. Port 0 means any free port."""

    daemon_threads = True
    request_queue_size = 32
    # On Windows, this setting would let the server share a port that is already in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, pages: Blueprint, port: int = 0) -> None:
        try:
            super().__init__((LOOPBACK, port), _QuietHandler)
        except (OSError, OverflowError) as error:
            message = _("Port {port} cannot be used. Choose another, or leave --port out.")
            raise InputError(message.format(port=port)) from error
        # Browsers leave the default port, 80, out of the Host header.
        host = f"{LOOPBACK}:{self.server_port}".removesuffix(":80")
        secret = secrets.token_hex(16)
        self.url = f"http://{host}/{secret}/"
        self.set_app(create_app(pages, host, secret))

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Report a failure, unless it is only a browser dropping a spare connection."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
