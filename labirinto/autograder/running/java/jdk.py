"""Finding the user's JDK."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from labirinto.autograder.running.errors import SetupError
from labirinto.common.language import _

if sys.platform == "win32":
    import winreg

_ECLIPSE = "plugins/org.eclipse.justj.openjdk.*/jre"
_IN_HOME = (
    ".jdks/*",  # downloaded by IntelliJ
    "Library/Java/JavaVirtualMachines/*/Contents/Home",  # the same, on macOS
    f".p2/pool/{_ECLIPSE}",  # Eclipse, by its installer
    *(
        f"{folder}/{_ECLIPSE}" for folder in ("eclipse", "*/eclipse", "*/eclipse*/eclipse")
    ),  # unzipped
    ".vscode/extensions/redhat.java-*/jre/*",  # VS Code
    "AppData/Local/Programs/*/*jdk*",  # installed for one user, on Windows
    "AppData/Local/Programs/*/jbr",
)
# NetBeans has `Apache NetBeans\jdk`, and installers have such as `Java\jdk-21` and `Zulu\zulu-21`.
_IN_PROGRAM_FILES = ("*/*jdk*", "Zulu/*", "JetBrains/*/jbr", "Android/*/jbr", "Android/*/jre")
_IN_REGISTRY = (
    *("JavaSoft", "Eclipse Adoptium", "Eclipse Foundation", "AdoptOpenJDK", r"Microsoft\JDK"),
    *(r"Azul Systems\Zulu", "BellSoft", "Android Studio"),
)
_ROOT = Path("/")
_IN_ROOT = (
    *("usr/lib/jvm/*", "usr/lib/apache-netbeans/jdk"),
    *("Library/Java/JavaVirtualMachines/*/Contents/Home", "Applications/*NetBeans*/Contents/Home"),
    "Applications/IntelliJ*/Contents/jbr/Contents/Home",
    *("Applications/Android Studio*/Contents/jbr/Contents/Home", "opt/android-studio/jbr"),
    f"Applications/Eclipse*/Contents/Eclipse/{_ECLIPSE}",
)


class NoJdkError(SetupError):
    """This computer cannot compile Java."""


def find_jdk() -> Path:
    """The newest JDK on this computer, unless the variable `LABIRINTO_JDK` names one."""
    if chosen := _folder_in("LABIRINTO_JDK"):
        if not _has_compiler(chosen):
            message = _("LABIRINTO_JDK names a folder that has no JDK: {folder}")
            raise NoJdkError(message.format(folder=chosen))
        return chosen.resolve()
    if homes := list(filter(_has_compiler, [*_homes_on_the_path(), *_usual_homes()])):
        return max(homes, key=version).resolve()  # Among equal versions, the first one found wins.
    raise NoJdkError(
        _(
            "No JDK was found, and a Java program needs one. Install it from https://adoptium.net, "
            "then close this window and start again. If you have one, set JAVA_HOME to its "
            "folder."
        )
    )


def tool(home: Path, name: str) -> str:
    """The JDK's `java` or `javac`."""
    return str(_program(home / "bin", name))


def version(home: Path) -> int:
    """The JDK's version, such as 8 or 21."""
    release = home / "release"
    text = release.read_text(errors="replace") if release.is_file() else ""
    # Only Java 8 was ever shipped without that file.
    stated = re.search(r'JAVA_VERSION="(?:1\.)?(\d+)', text)
    return int(stated[1]) if stated else 8


def _folder_in(variable: str) -> Path | None:
    value = os.environ.get(variable, "").strip('"')
    return Path(value) if value else None


def _has_compiler(home: Path) -> bool:
    return os.access(tool(home, "javac"), os.F_OK)


def _homes_on_the_path() -> Iterator[Path]:
    """The JDK in `JAVA_HOME`, then those of the `javac`s on the path."""
    stated = _folder_in("JAVA_HOME")
    for folder in [*([stated / "bin"] if stated else []), *map(Path, os.get_exec_path())]:
        # Never the current folder, where a submission could have brought its own `javac`.
        javac = _program(folder, "javac")
        if javac.is_absolute() and os.access(javac, os.F_OK) and (home := _home_of(javac)):
            yield home


def _usual_homes() -> Iterator[Path]:
    """The folders in which IDEs and installers keep a JDK."""
    places: list[tuple[Path | None, tuple[str, ...]]] = [(Path.home(), _IN_HOME)]
    if sys.platform == "win32":
        yield from _homes_in_the_registry()
        variables = "PROGRAMFILES", "PROGRAMW6432", "PROGRAMFILES(X86)"
        places += [(_folder_in(variable), _IN_PROGRAM_FILES) for variable in variables]
    else:
        places.append((_ROOT, _IN_ROOT))
    for folder, patterns in places:
        for pattern in patterns:
            yield from sorted(folder.glob(pattern)) if folder else ()


if sys.platform == "win32":

    def _homes_in_the_registry() -> Iterator[Path]:
        """The folders that installers have recorded, which may be on any drive."""
        for root in winreg.HKEY_LOCAL_MACHINE, winreg.HKEY_CURRENT_USER:
            for vendor in _IN_REGISTRY:
                yield from _folders_under(root, rf"SOFTWARE\{vendor}")
                yield from _folders_under(root, rf"SOFTWARE\WOW6432Node\{vendor}")

    def _folders_under(parent: int | winreg.HKEYType, name: str) -> Iterator[Path]:
        with suppress(OSError), winreg.OpenKey(parent, name) as key:
            for value in "JavaHome", "Path", "InstallationPath":
                with suppress(OSError):
                    if (folder := Path(str(winreg.QueryValueEx(key, value)[0]))).is_absolute():
                        yield from (folder, folder / "jbr")
            for index in range(winreg.QueryInfoKey(key)[0]):
                yield from _folders_under(key, winreg.EnumKey(key, index))


def _program(folder: Path, name: str) -> Path:
    return folder / (f"{name}.exe" if sys.platform == "win32" else name)


def _home_of(javac: Path) -> Path | None:
    home = javac.resolve().parent.parent
    if (home / "release").is_file():
        return home
    # macOS, Oracle's installer and version managers put only a launcher on the path, so the
    # launcher is asked where its JDK is.
    try:
        asked = [str(javac), "-J-XshowSettings:properties", "-version"]
        answer = subprocess.run(asked, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return None
    told = re.search(r"java\.home = (.*\S)", answer.stderr.decode(errors="replace"))
    return Path(told[1].removesuffix("jre")) if told else None
