"""Telling by its words whether a program writes files, opens sockets or starts processes.

This stops accidents and pranks. Anyone who wants to can hide such things from it.
"""

import re
from collections.abc import Iterable, Iterator

from labirinto.common.errors import place
from labirinto.common.language import _
from labirinto.common.programs.errors import UntrustedError
from labirinto.common.programs.sources import Source

_JAVA = {
    "files": r"\b(FileWriter|RandomAccessFile|FileChannel|FileHandler)\s*[(.]"
    r"|\bFileOutputStream\s*\((?!\s*(java\.io\.)?FileDescriptor)"
    r"|\bnew\s+(java\.\w+\.)?(PrintWriter|PrintStream|Formatter)\s*\(\s*+"
    r"(?!System\s*\.|new\s+(?!(java\.io\.)?File\s*\())"
    r"|\bFiles\s*\.\s*(write|delete|create|move|copy|set|new(Output|BufferedW|ByteC)|\*)"
    r"|(\.|::)\s*(delete\s*(\(\s*\)|\))|deleteOnExit|createNewFile|createTempFile|mkdir|renameTo)",
    "network": r"\bjavax?\.(net\.(?!URL\b|URI)|rmi|sql)|\b(Server|Datagram)?Socket(Channel)?\s*[(.]"
    r"|\.\s*openConnection\b|\bnew\s+(java\.net\.)?URL\s*\(|\.\s*toURL\b",
    "processes": r"\bProcessBuilder\s*\(|\.\s*exec\s*\(|\bgetDesktop\b|\bProcessHandle\b"
    r"|\bnew\s+(java\.awt\.)?Robot\s*\(\s*\)",
}
_PYTHON = {
    "files": r"\bshutil\b(?!\s*(\.get_terminal_size|$))|\b(tempfile|sqlite3|shelve)\b"
    r"|\.\s*(write_text|write_bytes|unlink|rmdir|mkdir|makedirs|touch|rename|removedirs)\s*\("
    r"|\bos\s*\.\s*(remove|replace|truncate|open)\b|\bfrom\s+os\s+import\b.*\b(remove|unlink)",
    "network": r"\b(import|from)\s.*\b(socket|urllib|http|requests|ftplib|smtplib|webbrowser)\b",
    "processes": r"\b(system|popen|Popen|startfile|fork|(exec|spawn)[lv]p?e?|killpg)\s*\("
    r"|\bos\s*\.\s*kill\b|\bsubprocess\s*\.|\bfrom\s+subprocess\b|\b(multiprocessing|ctypes)\b",
}
_OPEN_TO_WRITE = re.compile(r"""\bopen\s*\(.*["'][rbt]*[wax+][bt+]*["']""")
# All that a line may say in quotes, if the process that it starts only tidies the screen.
_SCREEN_WORDS = re.compile(
    r"(cmd(\.exe)?|/c|(/bin/)?(ba)?sh|-c|cls|clear|pause|chcp \d+|color \w\w?|title [\w ]*"
    r"|nt|posix|win\w*|linux|os\.name|\|\||\s)*",
    re.IGNORECASE,
)


def refuse_risks(sources: Iterable[Source]) -> None:
    """Raise for the first line that could do harm outside a sandbox."""
    deeds = {
        "files": _("writes or deletes files"),
        "network": _("uses the network"),
        "processes": _("starts other programs"),
    }
    message = _(
        "The program was not run: at {place} it {deed}, and this computer cannot confine it. "
        "Read it, and if it is harmless, run `judge` on it with --trust."
    )
    for source in sources:
        for number, kind, line in _risks(source):
            where = place(source.path.name, number)
            raise UntrustedError(message.format(place=where, deed=deeds[kind]), line.strip())


def _risks(source: Source) -> Iterator[tuple[int, str, str]]:
    lines = source.text.split("\n")
    for kind, pattern in (_JAVA if source.is_java else _PYTHON).items():
        for found in re.finditer(pattern, source.code, re.MULTILINE):
            index = source.code.count("\n", 0, found.start())
            if kind != "processes" or not _tidies_screen(source, lines[index]):
                yield index + 1, kind, lines[index]
    if not source.is_java:
        for index, code in enumerate(source.code.split("\n")):
            if "open" in code and _OPEN_TO_WRITE.search(lines[index]):
                yield index + 1, "files", lines[index]


def _tidies_screen(source: Source, line: str) -> bool:
    """Whether the line's command, or the one in a variable that it names, is `cls` or its kin."""
    strings = Source(source.path, line).strings
    if not strings and (variable := re.search(r"\(\s*(\w+)\s*[,)]", line)):
        assignments = re.findall(rf"\b{variable[1]}\s*=.*", source.text)
        strings = Source(source.path, "\n".join(assignments)).strings
    return bool(strings) and all(_SCREEN_WORDS.fullmatch(text[:80]) for text in strings)
