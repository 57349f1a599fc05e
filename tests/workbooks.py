"""Workbooks made on the spot, from rows of values."""

import shutil
import subprocess
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

SOFFICE = shutil.which("soffice")
needs_libreoffice = pytest.mark.skipif(not SOFFICE, reason="no LibreOffice")


def xlsx(**sheets):
    """An Excel file with these rows under each sheet's name."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(workbook)


def saved(workbook):
    workbook.save(file := BytesIO())
    return file.getvalue()


def ods(**sheets):
    """A LibreOffice file with these rows, or this XML of rows, under each sheet's name."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    tables = "".join(
        f'<table:table table:name="{name}">'
        f"{rows if isinstance(rows, str) else ''.join(map(_ods_row, rows))}</table:table>"
        for name, rows in sheets.items()
    )
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
            ZIP_DEFLATED,
        )
    return file.getvalue()


def _ods_row(row):
    texts = ("" if value is None else escape(str(value)) for value in row)
    cells = (f"<table:table-cell><text:p>{text}</text:p></table:table-cell>" for text in texts)
    return f"<table:table-row>{''.join(cells)}</table:table-row>"


def through_libreoffice(file, suffix, *options):
    """The bytes of the file, opened in LibreOffice and saved as another kind."""
    profile, out = file.parent / "profile", file.parent / "saved"
    call = [SOFFICE, f"-env:UserInstallation={profile.as_uri()}", "--headless", *options]
    subprocess.run([*call, "--convert-to", suffix, "--outdir", out, file], check=True)
    return (out / f"{file.stem}.{suffix}").read_bytes()
