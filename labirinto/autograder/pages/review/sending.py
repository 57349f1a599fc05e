"""The review's last step: a fresh worksheet, the conflicts with it, and the files to upload."""

from collections.abc import Callable

from flask import Blueprint, Response, abort, redirect, request, send_from_directory, url_for
from flask.typing import ResponseReturnValue

from labirinto.autograder.classroom.file_names import FEEDBACK, GRADES_ONLY, TABLE, WORKSHEET
from labirinto.autograder.classroom.moodle.worksheet import MAX_MEGABYTES, parse_worksheet
from labirinto.autograder.classroom.store.folder import GradedFolder
from labirinto.common.errors import InputError, blaming
from labirinto.common.language import _
from labirinto.common.reading import MEGABYTE, decode


def sending_pages(folder: GradedFolder, render: Callable[..., str]) -> Blueprint:
    """`render` fills in a template of the review, given its name, the class and other values."""
    pages = Blueprint("sending", __name__)

    @pages.get("/upload")
    def last_step(problem: str = "") -> str:
        is_refresh = "live-only" in request.args
        return render(
            "upload",
            folder.read() if is_refresh else folder.write_outputs(),
            folder=folder.path.resolve(),
            files={"worksheet": WORKSHEET, "grades_only": GRADES_ONLY, "table": TABLE},
            is_fresh="fresh" in request.args and not problem,
            problem=problem,
        )

    @pages.post("/upload")
    def take_worksheet() -> ResponseReturnValue:
        request.max_content_length = MAX_MEGABYTES * MEGABYTE
        try:
            if not (file := request.files.get("worksheet")):
                raise InputError(_("Choose the worksheet's file first."))
            with blaming(file.filename or ""):
                worksheet = parse_worksheet(decode(file.read()))
            folder.take_worksheet(worksheet)
        except InputError as error:
            return last_step(str(error)), 422
        return redirect(url_for(".last_step", fresh=1), 303)

    @pages.post("/choose")
    def choose() -> dict[str, str]:
        asked = request.args
        folder.choose(asked["key"], asked["conflict"], replaces=asked["value"] == "ours")
        return {}

    @pages.get("/outputs/<name>")
    def output(name: str) -> Response:
        if name not in (WORKSHEET, GRADES_ONLY, FEEDBACK, TABLE):
            abort(404)
        return send_from_directory(folder.path.resolve(), name, as_attachment=True)

    return pages
