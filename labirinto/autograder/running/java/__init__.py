"""Compiling a Java program together with its host, in one run of javac."""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path

from labirinto.autograder.message import Message
from labirinto.autograder.running.compile_errors import JavacError, java_error
from labirinto.autograder.running.connection import LINES_PER_FILE
from labirinto.autograder.running.errors import TOO_SLOW, CompileError, NotPlayedError, SetupError
from labirinto.autograder.running.finding.portability import without_device_names
from labirinto.autograder.running.finding.project import Project
from labirinto.autograder.running.java.classfile import ClassFile, JvmMember
from labirinto.autograder.running.java.instrumentation import (
    read_all_text_as_utf8,
    redirect,
    with_hooks,
)
from labirinto.autograder.running.java.jdk import find_jdk, tool, version
from labirinto.autograder.running.java.literals import Push, changed_class, pushes_of_literals
from labirinto.autograder.running.java.loops import count_laps
from labirinto.autograder.running.java.tracing import traced
from labirinto.autograder.running.outline import loops_in
from labirinto.autograder.running.sandbox.workdir import FILES, Workdir
from labirinto.autograder.running.sources import SourceFile
from labirinto.autograder.running.trace import Change, NumberLiteral
from labirinto.common.text import unix_lines

HOST_SOURCES = Path(__file__).parents[1] / "hosts" / "labirintohost"

_COMPILE_SECONDS = 120
_MAINS = ("([Ljava/lang/String;)V", "()V")
# These options make the JVM start fast, use little memory, leave no files behind, and print the
# same text on every computer.
_JVM_OPTIONS = (
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xshare:auto",
    "-Xlog:disable",
    "-XX:-PrintWarnings",  # they would mix with the host's answers
    "-Xms32m",
    "-Xmx256m",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
)
# Rewritten methods lack the table that the JVM's verifier needs. They come from javac, so it is
# safe not to verify them.
_NO_VERIFYING = ("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote")
# Without these, a HashMap with enum keys would have a different order in each game.
_SAME_HASH_CODES = ("-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2")
_MOST_RESOURCE_FOLDERS = 30
_JAVAC_OPTIONS = (
    *("-g", "-proc:none", "-encoding", "UTF-8", "-nowarn", "-Xmaxerrs", "3"),
    # Otherwise each game would be slowed by linking every `+` on strings again.
    "-XDstringConcat=inline",
)
_HOST_FOLDER = "classes/labirintohost"

# The host's classes, by the JDK that compiled them. Later programs need not compile them again.
_host_classes: dict[Path, dict[str, bytes]] = {}


class JavaBuild:
    """A compiled Java program: the files that its host needs, and the command that starts it."""

    def __init__(self, project: Project, folder: Path) -> None:
        self._jdk, self._sources = find_jdk(), without_device_names(project.sources)
        # A resource may lie in any folder of the data files, depending on the build tool.
        self._resources = {
            project.place_of(folder) for name in project.data for folder in name.parents
        }
        self.runtime = _runtime(self._jdk)
        _compile(self._sources, Workdir(folder, self.runtime), self._jdk)
        classes = [ClassFile(file.read_bytes()) for file in folder.glob("classes/**/*.class")]
        declared = {method for compiled in classes for method in compiled.code}
        own = [compiled for compiled in classes if not compiled.name.startswith("labirintohost/")]
        self._main = _main_class(self._sources[0], own)
        # The host's classes go in a separate folder, because only the program's classes are
        # reloaded for each game.
        self.files = {f"host/{one.name}.class": one.to_bytes() for one in classes if one not in own}
        self.files["classes.txt"] = b""  # each of the program's classes, and its source's index
        self._origins: dict[str, SourceFile] = {}  # the source of each class file in `plain`
        for compiled in own:
            self._add_class(compiled, declared)

    def _add_class(self, compiled: ClassFile, declared: set[JvmMember]) -> None:
        """Add a class of the program twice: as javac wrote it, and with its calls to the host."""
        source, file = self._source_of(compiled), f"{compiled.name}.class"
        index = self._sources.index(source)
        self.files[f"untouched/{file}"] = compiled.to_bytes()
        redirect(compiled, declared)
        read_all_text_as_utf8(compiled)
        count_laps(compiled, loops_in(source), index * LINES_PER_FILE)
        self.files[f"plain/{file}"] = compiled.to_bytes()
        self.files["classes.txt"] += f"{index} {compiled.name.replace('/', '.')}\n".encode()
        self._origins[f"plain/{file}"] = source

    def command(self, root: Path) -> list[str]:
        return [
            tool(self._jdk, "java"),
            *_JVM_OPTIONS,
            *_NO_VERIFYING,
            *_SAME_HASH_CODES,
            *("-XX:-OmitStackTraceInFastThrow", "-Djava.awt.headless=true"),
            *("-cp", str(root / "host"), "labirintohost.Host", str(root), self._main),
        ]

    def plain_command(self, root: Path, locale: str) -> list[str]:
        """The command that runs the program on its own, with none of its calls redirected."""
        language, country = locale.split("-")
        resources = [root / FILES / folder for folder in sorted(self._resources)]
        folders = root / "untouched", root / "host", *resources[:_MOST_RESOURCE_FOLDERS]
        return [
            tool(self._jdk, "java"),
            *_JVM_OPTIONS,
            *(f"-Duser.language={language}", f"-Duser.country={country}"),
            *("-Djava.awt.headless=true", "-cp", os.pathsep.join(map(str, folders)), self._main),
        ]

    def traced_files(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """The traced version of each class among the files. This may raise `TooLargeError`."""
        return {
            file.replace("plain", "traced", 1): traced(files[file], self._sources.index(source))
            for file, source in self._origins.items()
            if file in files
        }

    def literals(self) -> list[NumberLiteral]:
        return list(self._pushes)

    def changed_files(self, change: Change) -> dict[str, bytes]:
        pushes = self._pushes[change.literal]
        by_file = {file: [p for p in pushes if p.file == file] for file in {p.file for p in pushes}}
        return {f: changed_class(self.files[f], own, change.value) for f, own in by_file.items()}

    @cached_property
    def _pushes(self) -> dict[NumberLiteral, list[Push]]:
        return pushes_of_literals({f: (src, self.files[f]) for f, src in self._origins.items()})

    def _source_of(self, compiled: ClassFile) -> SourceFile:
        package = compiled.name.rpartition("/")[0].replace("/", ".")
        named = [s for s in self._sources if f"{s.java_name}.java" == compiled.source_file]
        return max(named, key=lambda source: source.package == package)


def _runtime(jdk: Path) -> tuple[Path, ...]:
    """The folders that a confined JVM must see: the JDK, and its settings and libraries."""
    conda = [folder for folder in jdk.parents if (folder / "conda-meta").is_dir()][:1]
    libraries = [folder / name for folder in conda for name in ("lib", "etc/fonts", "fonts")]
    settings = "/etc/crypto-policies", "/etc/fonts", "/var/cache/fontconfig"
    return *libraries, jdk, *Path("/etc").glob("java*"), *map(Path, settings)


def _compile(sources: Sequence[SourceFile], workdir: Workdir, jdk: Path) -> None:
    """Compile into the folder `classes`, or raise the error that explains why that failed.

    After a failure, the host or the student's unchanged code is compiled alone, to find out which
    of them is at fault.
    """
    host = {f"host/{file.name}": file.read_bytes() for file in HOST_SOURCES.glob("*.java")}
    own = {f"src/{index}/{source.java_name}.java": source for index, source in enumerate(sources)}
    hooked = {name: with_hooks(source).encode() for name, source in own.items()}
    workdir.write(_host_classes.get(jdk, {}))
    files = hooked if jdk in _host_classes else host | hooked
    if (raw := _javac(workdir, jdk, files, "classes", "-XDrawDiagnostics")) is None:
        # A program could add its own classes to the host's package. They must not be cached, or
        # other programs would get them.
        if not any("labirintohost" in source.text or "\\u" in source.code for source in sources):
            found = (workdir.folder / _HOST_FOLDER).iterdir()
            _host_classes[jdk] = {f"{_HOST_FOLDER}/{one.name}": one.read_bytes() for one in found}
        return
    diagnostic = re.search(r"compiler\.err\.(.*)", raw)
    if not diagnostic or diagnostic[1].startswith("class.cant.write"):
        if (printed := _javac(workdir, jdk, host, "host-alone")) is not None:
            raise SetupError.because(printed)
        raise NotPlayedError(Message("The compiler stopped before it was done."), raw)
    originals = {name: source.text.encode() for name, source in own.items()}
    printed = _javac(workdir, jdk, originals, "as-written") or ""
    if not (first := re.search(r"(?m)^src[/\\](\d+)[/\\].*?:(\d+): error", printed)):
        raise NotPlayedError(Message("The compiler stopped before it was done."), printed or raw)
    printed = re.sub(r"(?m)^src[/\\]\d+[/\\]", "", printed)
    error = JavacError(sources[int(first[1])], int(first[2]), diagnostic[1], printed)
    raise java_error(error, sources, version(jdk))


def _javac(
    workdir: Workdir, jdk: Path, files: Mapping[str, bytes], output: str, *options: str
) -> str | None:
    """Run javac. Return its output if it failed, and None if it succeeded."""
    workdir.write({**files, f"{output}/.keep": b""})  # javac 8 makes no folder
    command = [tool(jdk, "javac"), *(f"-J{option}" for option in _JVM_OPTIONS), *_JAVAC_OPTIONS]
    command += [*options, "-cp", output, "-d", output, *files]
    with closing(workdir.start_compiler(command)) as javac:
        javac.allow(_COMPILE_SECONDS)
        status, printed = javac.finish()
    if javac.timed_out:
        raise NotPlayedError(TOO_SLOW)
    return unix_lines(printed).strip() if status else None


def _main_class(main: SourceFile, classes: list[ClassFile]) -> str:
    """The class to start. If several in the file have a `main`, the one named after the file."""
    startable = sorted(
        compiled.name.replace("/", ".")
        for compiled in classes
        if any(method.name == "main" and method.descriptor in _MAINS for method in compiled.code)
    )
    for wanted in {main.java_name}, main.types:
        for name in startable:
            package, _dot, simple = name.rpartition(".")
            if package == main.package and simple.rpartition("$")[2] in wanted:
                return name
    raise CompileError("", Message("It has no method `public static void main(String[] args)`."))
