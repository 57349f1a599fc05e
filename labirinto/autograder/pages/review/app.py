"""The review's addresses."""

from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, request, send_file
from werkzeug.security import safe_join

from labirinto.autograder.classroom.examining import program_copy
from labirinto.autograder.classroom.file_names import REPORT, UNPACKED
from labirinto.autograder.classroom.grades import GradedClass, Result
from labirinto.autograder.classroom.outputs.feedback import automatic_comment
from labirinto.autograder.classroom.store.folder import WEIGHTS, GradedFolder, StaleError
from labirinto.autograder.classroom.store.propositions import shared_items
from labirinto.autograder.pages.overview import figures
from labirinto.autograder.pages.playing import PagePlayer, ProgramFiles
from labirinto.autograder.pages.rendering import STATIC, template
from labirinto.autograder.pages.report import link, report, student_page
from labirinto.autograder.pages.review.changes import (
    Changes,
    NewWeights,
    decision_fields,
    marks_by_text,
    posted,
)
from labirinto.autograder.pages.review.sending import sending_pages
from labirinto.autograder.pages.review.work import (
    is_pdf,
    missing_files,
    read_listing,
    text_files,
    work,
)
from labirinto.common.errors import InputError
from labirinto.common.folders import long_path
from labirinto.common.language import _, numeral

_OUR_FILES_ONLY = "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'"


def review_pages(folder: GradedFolder, player: PagePlayer) -> Blueprint:
    """The pages for one graded folder."""
    pages = Blueprint("review", __name__, static_folder=STATIC)
    _add_pages(pages, folder)
    _add_actions(pages, folder, player)
    _add_files(pages, folder)

    @pages.errorhandler(InputError)
    def refuse(error: InputError) -> tuple[str | dict[str, str], int]:
        if request.method == "GET":
            return template("review/error.html").render(message=str(error)), 500
        if isinstance(error, StaleError):
            return {"message": _conflict(_student(folder)[1])}, 409
        return {"message": str(error).replace("`", "")}, 422

    @pages.after_request
    def allow_no_other_script(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", _OUR_FILES_ONLY)
        return response

    return pages


def _add_pages(pages: Blueprint, folder: GradedFolder) -> None:
    def render(name: str, graded: GradedClass, **values: object) -> str:
        return template(f"review/{name}.html").render(
            graded=graded,
            looks=[result for result in graded.results if result.needs_a_look],
            href=_href,
            link=partial(link, folder.path),
            **values,
        )

    @pages.get("/")
    def the_class() -> str:
        graded = folder.read()
        return render("class", graded, figures=figures(graded), can_undo=folder.can_undo(WEIGHTS))

    @pages.get("/student")
    def student() -> str:
        graded, result = _student(folder)
        total = sum(result.weights[code] for code in result.verdicts)
        return render(
            "student",
            graded,
            result=result,
            work=None if "live-only" in request.args else work(graded, result),
            automatic_comment=automatic_comment(graded, result),
            missing_files=missing_files(result),
            cost=lambda code: 10 * result.weights[code] / total,
            can_undo=folder.can_undo(result.key),
            next_page=_next_page(graded, result),
        )

    @pages.get("/propositions")
    def propositions() -> str:
        graded = folder.read()
        if not graded.exercise.syllabus:
            abort(404)
        return render("propositions", graded, items=shared_items(graded))

    @pages.get("/source")
    def source() -> str:
        graded, result = _student(folder)
        if (file := request.args["file"]) not in text_files(result):
            abort(404)
        return render("listing", graded, result=result, listing=read_listing(result, file))

    pages.register_blueprint(sending_pages(folder, render))

    @pages.get(f"/{REPORT}")
    def whole_report() -> str:
        return "".join(report(folder.read(), folder.path))

    @pages.get("/feedback")
    def feedback() -> str:
        return student_page(*_student(folder))


def _add_actions(pages: Blueprint, folder: GradedFolder, player: PagePlayer) -> None:
    @pages.post("/decide")
    def decide() -> dict[str, str]:
        changes = posted(Changes)
        graded, result = _student(folder)
        if fields := decision_fields(changes, graded, result):
            folder.decide(result.key, changes.seen, **fields)
        return mark() if changes.marks else {}

    @pages.post("/mark")
    def mark() -> dict[str, str]:
        folder.mark(marks_by_text(posted(Changes).marks, folder.read()))
        return {}

    @pages.post("/weigh")
    def weigh() -> dict[str, str]:
        folder.weigh(posted(NewWeights).weights)
        return {}

    @pages.post("/undo")
    def undo() -> dict[str, str]:
        key = request.args.get("key", WEIGHTS)
        graded = folder.undo(key, posted(Changes).seen)
        if key != WEIGHTS and graded.find(key).is_outdated:
            _judge_again(folder, graded.find(key))
        return {}

    @pages.post("/judge")
    def judge() -> dict[str, str]:
        _judge_again(folder, _student(folder)[1])
        return {}

    @pages.post("/write")
    def write() -> dict[str, str]:
        folder.write_outputs()
        return {}

    @pages.post("/play")
    def play() -> dict[str, object]:
        _graded, result = _student(folder)
        if message := missing_files(result):
            return {"outputs": [""], "end": message}
        hints, main = result.record.hints, result.examination.main
        with program_copy(result.submission, hints) as path:
            version = result.key, result.record.fingerprint
            return player.answer(ProgramFiles(path, main or None, hints.trust, version))


def _add_files(pages: Blueprint, folder: GradedFolder) -> None:
    @pages.get(f"/{UNPACKED}/<path:name>")
    def handed_in(name: str) -> Response:
        """A PDF goes to the browser's viewer. Any other file is a download, and never a page."""
        path = safe_join(str((folder.path / UNPACKED).resolve()), name)
        if path is None or not (file := long_path(Path(path))).is_file():
            abort(404)
        if is_pdf(file):
            return send_file(file, mimetype="application/pdf")
        response = send_file(file, mimetype="application/octet-stream", as_attachment=True)
        response.headers["Content-Security-Policy"] = "sandbox; default-src 'none'"
        return response


def _student(folder: GradedFolder) -> tuple[GradedClass, Result]:
    """The class as it is now, and the student whom the request names."""
    graded = folder.read()
    return graded, graded.find(request.args["key"])


def _judge_again(folder: GradedFolder, result: Result) -> None:
    """Refuse if a file is gone, since the program would fail through no fault of its own."""
    if message := missing_files(result):
        raise InputError(message)
    folder.judge_again(result.key)


def _href(result: Result) -> str:
    return f"student?{urlencode({'key': result.key})}"


def _next_page(graded: GradedClass, result: Result) -> str:
    """The next student who needs a look, going round the class, or else the uploads."""
    others = [*graded.results[result.place + 1 :], *graded.results[: result.place]]
    return next((_href(other) for other in others if other.needs_a_look), "upload")


def _conflict(result: Result) -> str:
    """What happened, and what saving again would replace."""
    grade = "—" if result.grade is None else numeral(result.grade, 2)
    message = _(
        "Another tab, or the grade command, changed this student. Saved now: grade {grade}."
    )
    told = message.format(grade=grade)
    return f"{told} “{result.decision.comment}”" if result.decision.comment else told
