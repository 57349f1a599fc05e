"""The routes of the editor's web server."""

import io
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

from flask import Blueprint, Response, abort, request, send_file

from labirinto.autograder.judging.scoring import Weights
from labirinto.autograder.pages.panel import panel_pages
from labirinto.autograder.pages.rendering import template
from labirinto.common.errors import InputError
from labirinto.editor.requests import MalformedError
from labirinto.editor.session import Session
from labirinto.editor.testing import maze_referee
from labirinto.files import encode
from labirinto.maze import Maze
from labirinto.narrator import STOCK_DEATH, STOCK_INTRO
from labirinto.views.diagram.files import render
from labirinto.views.diagram.sheet import compose

_drawing = Lock()  # matplotlib draws one thing at a time


@contextmanager
def editor_with_panel(
    session: Session, skip: Collection[str] = (), weights: Weights | None = None
) -> Iterator[Blueprint]:
    """The editor's routes, with those of the "Test my program" panel under test/."""
    pages = editor_pages(session)
    with panel_pages(maze_referee(session, skip), weights) as panel:
        pages.register_blueprint(panel, url_prefix="/test")
        yield pages


def editor_pages(session: Session) -> Blueprint:
    """The editor's page, and what its scripts ask for."""
    pages = Blueprint("editor", __name__, static_folder="static")
    editing = Lock()

    @pages.get("/")
    def page() -> str:
        editor = template("editor.html", Path(__file__).with_name("templates"))
        return editor.render(stock_death=STOCK_DEATH, stock_intro=STOCK_INTRO)

    @pages.post("/edit")
    def edit() -> dict[str, object]:
        asked, refusal, notice = request.get_json(), None, None
        with editing:
            try:
                notice = session.perform(asked)
            except InputError as error:
                refusal = str(error)
            except MalformedError:
                abort(400)
            return session.state() | {"refusal": refusal, "notice": notice}

    # The next two routes only read a board, which is immutable, so edits need not wait for them.

    @pages.get("/checklist")
    def checklist() -> dict[str, object]:
        with editing:
            make_checklist = session.checklist_job()
        return make_checklist()

    @pages.get("/export/<any(png, pdf, csv, html):kind>")
    def export(kind: str) -> Response:
        try:
            content = io.BytesIO(_exported(session.board.maze, f".{kind}"))
        except InputError as error:  # a maze that cannot be played has no HTML page
            abort(409, error.message)
        return send_file(content, download_name=f"{session.file.path.stem}.{kind}")

    return pages


def _exported(maze: Maze, suffix: str) -> bytes:
    with _drawing:
        if suffix in (".png", ".pdf"):
            return render(compose(maze).page, suffix)
        return encode(maze, suffix).data
