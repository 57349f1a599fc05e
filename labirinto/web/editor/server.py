"""Serving the editor to this computer alone."""

import secrets
import sys
from socketserver import ThreadingMixIn
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer

from labirinto.common.errors import InputError
from labirinto.common.language import _
from labirinto.web.editor.app import create_app
from labirinto.web.editor.session import Session

LOOPBACK = "127.0.0.1"


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """Log nothing: the terminal is the user's."""


class Server(ThreadingMixIn, WSGIServer):
    """The editor, listening on that port or, given 0, on any free one."""

    daemon_threads = True
    request_queue_size = 32
    allow_reuse_address = sys.platform != "win32"  # there it would share a port that is in use

    def __init__(self, session: Session, port: int = 0) -> None:
        try:
            super().__init__((LOOPBACK, port), _QuietHandler)
        except (OSError, OverflowError) as error:
            message = _("Port {port} cannot be used. Choose another, or leave --port out.")
            raise InputError(message.format(port=port)) from error
        # A browser leaves the usual port out of what it sends.
        host = f"{LOOPBACK}:{self.server_port}".removesuffix(":80")
        secret = secrets.token_hex(16)
        self.url = f"http://{host}/{secret}/"
        self.set_app(create_app(session, host, secret))

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Report a failure, unless it is only a browser dropping a spare connection."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
