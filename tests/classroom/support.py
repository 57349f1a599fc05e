"""ZIP archives, as students and Moodle make them."""

import io
from zipfile import ZIP_DEFLATED, ZipFile


def zipped(files, compression=ZIP_DEFLATED):
    """The bytes of a ZIP, from names (or `ZipInfo`s) and contents."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def bomb(megabytes=250):
    """A small ZIP of one huge file."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive, archive.open("zeros", "w") as file:
        for _ in range(megabytes):
            file.write(bytes(1_000_000))
    return buffer.getvalue()


def tree(folder):
    """The names of the files under a folder."""
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}
