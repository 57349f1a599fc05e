"""The editor's few addresses, and the guard in front of them."""

import io
import mimetypes
from hmac import compare_digest
from threading import Lock

from flask import Flask, Response, abort, render_template, request, send_file

from labirinto.common.errors import InputError
from labirinto.common.language import language
from labirinto.diagram.files import render
from labirinto.diagram.sheet import compose
from labirinto.formats import encode
from labirinto.maze import Maze
from labirinto.web.editor.requests import MalformedError
from labirinto.web.editor.review import review
from labirinto.web.editor.session import Session
from labirinto.web.editor.words import words

MAX_REQUEST_BYTES = 100_000

_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "SAMEORIGIN",
}
_drawing = Lock()  # matplotlib draws one thing at a time

# Windows' registry often calls scripts plain text, and a browser runs no such module.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(session: Session, host: str, secret: str) -> Flask:
    """The editor at http://HOST/SECRET/."""
    home = f"/{secret}/"
    app = Flask(__name__, static_url_path=f"{home}static")
    app.config["MAX_CONTENT_LENGTH"] = MAX_REQUEST_BYTES
    editing = Lock()

    @app.before_request
    def admit_only_our_page() -> None:
        """Any site open in the browser can send requests here, even under a name of its own."""
        knows_secret = compare_digest(request.path[: len(home)].encode(), home.encode())
        is_our_origin = request.origin in (None, f"http://{host}")
        if not (knows_secret and is_our_origin and request.headers.get("Host") == host):
            abort(403, words()["forbidden"])

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.get(home)
    def page() -> str:
        return render_template("editor.html", words=words(), language=language().replace("_", "-"))

    @app.post(f"{home}edit")
    def edit() -> dict[str, object]:
        asked, refusal = request.get_json(), None
        with editing:
            try:
                session.perform(asked)
            except InputError as error:
                refusal = str(error)
            except MalformedError:
                abort(400)
            return session.state() | {"refusal": refusal}

    # These read one immutable board, so no edit waits for them.

    @app.get(f"{home}review")
    def findings() -> dict[str, object]:
        return review(session.board.maze)

    @app.get(f"{home}export/<any(png, pdf, csv, html):kind>")
    def export(kind: str) -> Response:
        content = io.BytesIO(_exported(session.board.maze, f".{kind}"))
        return send_file(content, download_name=f"{session.file.path.stem}.{kind}")

    return app


def _exported(maze: Maze, suffix: str) -> bytes:
    with _drawing:
        if suffix in (".png", ".pdf"):
            return render(compose(maze).page, suffix)
        return encode(maze, suffix).data
