"""Submissions as students and Moodle make them, and ways to read what `grade` writes."""

import io
from html.parser import HTMLParser
from importlib import import_module
from unittest.mock import patch
from zipfile import ZIP_DEFLATED, ZipFile

from click.testing import CliRunner

from labirinto.autograder.classroom import examining
from labirinto.autograder.classroom.examining import workers


def zipped(files, compression=ZIP_DEFLATED):
    """The bytes of a ZIP, from names (or `ZipInfo`s) and contents."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def with_huge_file(name, others):
    """A small ZIP, with a file of 201 MB before the others."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(name, "w") as file:
            file.writelines([bytes(1_000_000)] * 201)
        for other, content in others.items():
            archive.writestr(other, content)
    return buffer.getvalue()


def tree(folder):
    """The names of the files under a folder."""
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}


def put_all(folder, files):
    """Write files under a folder, from names and contents."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def moodle(number, name=None, plugin="file"):
    """The folder that Moodle gives a student."""
    return f"{name or f'Estudante {number}'}_{100 + number}_assignsubmission_{plugin}"


def in_this_process():
    """Inside this block no worker is started, since that would take most of a test's time."""

    def one_by_one(job, tasks):
        yield from enumerate(map(job, tasks))

    return patch.object(examining, "in_parallel", one_by_one)


def grade(package, *args, typed=None, with_a_worker=False):
    """The command, in this process. The students are examined here too, or by one real worker."""
    program = import_module(f"{package}.cli").main
    with patch.object(workers, "_cores", lambda: 1) if with_a_worker else in_this_process():
        return CliRunner().invoke(
            program, ["grade", *map(str, args)], typed, catch_exceptions=False
        )


class Page(HTMLParser):
    """A page's text, and its elements with their attributes."""

    def __init__(self, html):
        super().__init__()
        self.text, self.elements = "", []
        self.feed(html if isinstance(html, str) else html.decode())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.cdata_elem != "style":
            self.text += data

    def all(self, tag, attribute):
        return [attrs.get(attribute) for name, attrs in self.elements if name == tag]
