"""What differs on Windows' consoles and pipes, played out with stand-ins on any system."""

import ctypes
import errno
import io
import sys
from types import SimpleNamespace

import pytest

from labirinto.common.commands import expand_wildcards
from labirinto.common.console import say
from labirinto.common.text import Styled
from tests.support import put


class Console(io.StringIO):
    mode_bits = 3

    def isatty(self):
        return True

    def fileno(self):
        return 1


@pytest.mark.parametrize("obeys", [True, False])
def test_the_classic_console_gets_colour_only_once_it_obeys_escapes(obeys, monkeypatch):
    console = Console()

    def get_mode(_handle, mode):
        mode._obj.value = console.mode_bits
        return True

    def set_mode(_handle, bits):
        console.mode_bits = bits
        return obeys

    kernel = SimpleNamespace(GetConsoleMode=get_mode, SetConsoleMode=set_mode)
    with monkeypatch.context() as patch:
        patch.setenv("TERM", "")
        patch.setenv("NO_COLOR", "")
        patch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
        patch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
        patch.setattr("click.echo", lambda text, **_options: console.write(text))
        patch.setattr(sys, "stdout", console)
        patch.setattr(sys, "platform", "win32")
        say(Styled("Vitória!", "green"))
    assert console.mode_bits == 7
    assert ("\x1b" in console.getvalue()) == obeys


@pytest.mark.parametrize(
    ("code", "raised"), [(errno.EINVAL, BrokenPipeError), (errno.ENOSPC, OSError)]
)
def test_an_invalid_argument_in_printing_is_a_closed_pipe(code, raised, monkeypatch):
    def refuse(*_args, **_options):
        raise OSError(code, "refused")

    monkeypatch.setattr("click.echo", refuse)
    with pytest.raises(raised) as caught:
        say("x")
    assert caught.type is raised


def test_brackets_in_a_pattern_are_part_of_the_name(folder):
    file = put("Turma [2026]/a.json", "{}")
    put("Turma 2/b.json", "{}")
    assert expand_wildcards([str(file.with_name("*.json"))]) == [str(file)]
