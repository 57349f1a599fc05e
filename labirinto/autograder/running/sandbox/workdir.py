"""A temporary folder where a program is compiled or run."""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath

from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import NotPlayedError, SetupError, is_disk_trouble
from labirinto.autograder.running.sandbox.bubblewrap import can_confine, confined
from labirinto.autograder.running.sandbox.processes import Child
from labirinto.common.folders import long_path

FILES = "files"  # the subfolder with the copy of the student's files

# A confined program runs on a copy of its files in memory, the only place that it can write to.
_COPY_AND_RUN = 'cp -R ./* /tmp && cd "$0" && exec "$@"'


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """A new folder, which is removed afterwards."""
    try:
        parent = Path(tempfile.gettempdir()).resolve()
        # With the long form of the path, even deeply nested files can be removed on Windows.
        # Programs are given the plain form.
        folder = tempfile.TemporaryDirectory(
            prefix="labirinto-", dir=long_path(parent), ignore_cleanup_errors=True
        )
    except OSError as error:
        raise SetupError.because(str(error)) from error
    with folder as name:
        yield parent / Path(name).name


@dataclass(frozen=True)
class Workdir:
    """A folder, and the JDK or Python that the processes started in it may see."""

    folder: Path
    runtime: tuple[Path, ...]

    @property
    def root(self) -> Path:
        """The folder's path as a running program sees it. The program may write there."""
        return Path("/tmp") if can_confine() else self.folder

    def write(self, files: Mapping[str, bytes]) -> None:
        for name, data in files.items():
            file = long_path(self.folder / name)
            with self._writing(name):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)

    def start_compiler(self, command: Sequence[str]) -> Child:
        if can_confine():
            command = confined(command, self.folder, self.runtime, writable=True)
        return Child(command, self.folder, self.root)

    def start_host(self, command: Sequence[str], working_folder: PurePath) -> Child:
        """Start the command in that folder of the student's files."""
        with self._writing(working_folder):
            (self.folder / FILES / working_folder).mkdir(parents=True, exist_ok=True)
        folder = self.root / FILES / working_folder
        if not can_confine():
            return Child(command, folder, self.root)
        command = ["/bin/sh", "-c", _COPY_AND_RUN, str(folder), *command]
        command = confined(command, self.folder, self.runtime, writable=False)
        return Child(command, self.folder, self.root)

    @contextmanager
    def _writing(self, name: PurePath | str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if is_disk_trouble(error):
                raise SetupError.because(f"{self.folder}: {error.strerror}") from error
            message = Message("The program could not be started here.")
            raise NotPlayedError(message, f"{name}: {error.strerror}") from error
