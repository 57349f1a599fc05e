"""Searching a program's code for calls that write files, use the network or start processes.

This stops accidents and pranks. It does not stop an attacker, who can easily hide such calls.
"""

import re
from collections.abc import Iterable, Iterator

from labirinto.autograder.evidence import Evidence, SourceLine
from labirinto.autograder.message import Message
from labirinto.autograder.running.errors import UntrustedError
from labirinto.autograder.running.sources import SourceFile
from labirinto.common.errors import place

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
    "processes": r"(?<!platform\.)\b(system|popen|startfile|fork|(exec|spawn)[lv]p?e?|killpg)\s*\("
    r"|\bos\s*\.\s*kill\b|\bsubprocess\s*\.\s*\w+\s*\(|\bfrom\s+subprocess\b"
    r"|\b(multiprocessing|ctypes)\b",
}
_WRITING_MODE = re.compile(r"[rbt]*[wax+][bt+]*")
# Conditions, keyword arguments and array types do not affect which command is run.
_NOT_A_VALUE = re.compile(r"\bif\b.*?\belse\b|[^,?:]*\?|\w+\s*=\s*[\w.]+|new\s+String", re.DOTALL)
# The only strings that may appear in a command that just clears the screen.
_SCREEN_WORDS = re.compile(
    r"(cmd(\.exe)?|/c|(/bin/)?(ba)?sh|-c|cls|clear|pause|chcp \d+|color \w\w?|title [\w ]*"
    r"|nt|posix|win\w*|linux|os\.name|darwin|\|\||\s){0,12}+",
    re.IGNORECASE,
)


def refuse_risks(sources: Iterable[SourceFile]) -> None:
    """Raise `UntrustedError` for the first line that could do harm outside a sandbox."""
    actions = {
        "files": Message("writes or deletes files"),
        "network": Message("uses the network"),
        "processes": Message("starts other programs"),
    }
    message = Message(
        "The program was not run: at {place} it {deed}, and this computer cannot confine it."
    )
    for source in sources:
        for kind, position in _risks(source):
            index = source.code.count("\n", 0, position)
            where, line = place(source.path.name, index + 1), source.lines[index]
            reason = message.format(place=where, deed=actions[kind])
            risky = SourceLine(str(source.path), index + 1, line)
            raise UntrustedError(Evidence(reason, source=(risky,), flags=("--trust",)))


def _risks(source: SourceFile) -> Iterator[tuple[str, int]]:
    """The kind and the position of each call that could do harm."""
    for kind, pattern in (_JAVA if source.is_java else _PYTHON).items():
        for found in re.finditer(pattern, source.code, re.MULTILINE):
            if kind != "processes" or not _only_clears_screen(
                source, _arguments(source, found.end())
            ):
                yield kind, found.start()
    for found in () if source.is_java else re.finditer(r"\bopen\s*\(", source.code):
        if any(map(_WRITING_MODE.fullmatch, _arguments(source, found.end()).strings)):
            yield "files", found.start()


def _arguments(source: SourceFile, start: int) -> SourceFile:
    """The arguments of the call whose opening bracket is just before `start`."""
    end = source.end_of_arguments(start) if source.code[start - 1] == "(" else start
    return SourceFile(source.path, source.text[start:end])


def _only_clears_screen(source: SourceFile, command: SourceFile) -> bool:
    """Whether the command is only `cls` or the like, written in place or kept in variables."""
    values = [command]
    for variable in re.findall(r"\w+", _NOT_A_VALUE.sub("", command.code)):
        assigned = re.findall(rf"\b{variable}\s*\+?=(?!=)(.*)", source.text)
        values += [SourceFile(source.path, value) for value in assigned or [variable]]
    strings = [text for value in values for text in value.strings]
    is_literal = not any(re.search(r"\w", _NOT_A_VALUE.sub("", value.code)) for value in values[1:])
    return is_literal and bool(strings) and all(map(_SCREEN_WORDS.fullmatch, strings))
