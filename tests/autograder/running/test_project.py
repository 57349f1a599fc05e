"""Finding the program among the files that were handed in."""

import os
import shutil
import sys

import pytest

from labirinto.autograder.running.finding.project import NoProgramError, find_project
from labirinto.autograder.running.java import jdk
from labirinto.autograder.running.java.jdk import NoJdkError, find_jdk
from labirinto.common.errors import InputError
from tests.autograder.running.helpers import java, shown
from tests.support import put

READS = "new java.util.Scanner(System.in).next();"


def names(path, keywords=()):
    return [str(source.path) for source in find_project(path, keywords).sources]


def test_the_main_that_plays_is_taken_with_what_it_needs(folder):
    put("src/Teste.java", java("new Sala(); /* System.in */", "Teste", "int muito, muito_mais;"))
    put("src/App.java", java("Jogo.main(args);", "App"))
    put("src/Jogo.java", java(f"new Sala(); new Porta(); {READS}", "Jogo"))
    put("src/Sala.java", "class Sala {} class Porta {}")
    put("src/Velho.java", "class Velho {")
    assert names(folder) == ["src/App.java", "src/Jogo.java", "src/Sala.java"]
    assert find_project(folder).rivals == ()


def test_keywords_put_the_exercise_first(folder):
    put("ex1/Main.java", java(f'{READS} String s = "Norte";'))
    put("ex2/Main.java", java(f'{READS} String s = "O que a JVM faz?";'))
    assert names(folder, ["norte"]) == ["ex1/Main.java"]
    assert find_project(folder, ["jvm"]).rivals == ("ex1/Main.java",)


def test_a_project_handed_in_twice_is_not_mixed(folder):
    for copy in "a", "b":
        put(f"{copy}/Main.java", java(f"new Sala(); {READS}"))
        put(f"{copy}/Sala.java", "class Sala {}")
    project = find_project(folder, main="b/Main.java")
    assert [str(source.path) for source in project.sources] == ["b/Main.java", "b/Sala.java"]
    with pytest.raises(NoProgramError, match=r"no source file \.\./Main"):
        find_project(folder / "a", main="../Main.java")


def test_a_file_brings_only_what_it_names(folder):
    body = 'new Sala(); new java.io.File("mapa.txt");'
    main = put("p/src/visao/Main.java", f"package visao; import modelo.Sala; {java(body)}")
    put("p/src/modelo/Sala.java", "package modelo; public class Sala {}")
    put("p/src/outro/Sala.java", "package outro; public class Sala {}")
    put("p/mapa.txt", "1")
    put("p/diario.txt", "2")
    project = find_project(main)
    assert names(main) == ["src/visao/Main.java", "src/modelo/Sala.java"]
    assert (list(map(str, project.data)), str(project.working_folder)) == (["mapa.txt"], ".")


def test_a_zip_reads_as_its_folder_and_no_binary_is_taken(folder):
    for name in "main.py", "dados.py", "mapa.txt", "dados.pyc", "lib.jar", "Main.class":
        put(f"jogo/{name}", "import dados\ninput()" if name == "main.py" else "x = 1")
    project = find_project(shutil.make_archive("entrega", "zip", folder, "jogo"))
    assert [str(source.path) for source in project.sources] == ["jogo/main.py", "jogo/dados.py"]
    assert list(map(str, project.data)) == ["jogo/mapa.txt"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_a_link_is_not_followed(folder):
    put("jogo/main.py", "open('mapa.txt')")
    (folder / "jogo/mapa.txt").symlink_to(put("segredo.txt", "1").resolve())
    (folder / "jogo/acima").symlink_to(folder)
    assert find_project("jogo").data == {}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_reads_the_same(encoding, folder):
    put("Main.JAVA", "").write_bytes(java('String s = "ação";\r\n').encode(encoding))
    assert find_project("Main.JAVA").main.text == java('String s = "ação";\n')


@pytest.mark.parametrize(
    ("name", "given", "reason"),
    [
        ("a/Main.class", "a", "Compiled files are not run"),
        ("a/Sala.java", "a", "no source file has a `main`"),
        ("Sala.java", "Sala.java", "has no `main`"),
        ("jogo.jar", "jogo.jar", "Give a .java or .py file"),
        ("Jogo.java", "Jogo", "no such file"),
    ],
)
def test_no_program_is_said_so(name, given, reason, folder):
    put(name, "class Sala {}")
    with pytest.raises(NoProgramError, match=f"^{given}: .*{reason}"):
        find_project(given)


@pytest.mark.parametrize(
    ("encoding", "asked"),
    [
        ("utf-8-sig", ""),
        ("cp1252", ""),
        ("cp1252", ", encoding='latin-1'"),
        ("utf-16", ", 'r', -1, 'utf-16'"),
    ],
)
def test_a_data_file_reads_the_same_whatever_the_source_says(encoding, asked, folder):
    put("dados.txt", "").write_bytes("Opção inválida\r\n".encode(encoding))
    put("jogo.py", f"ano = 1252; print(open('dados.txt'{asked}).read())")
    assert shown("jogo.py") == "Opção inválida\n\n"


@pytest.mark.parametrize("content", [b"", b"1 2\r\n3", b"\0\0\0\1\0\0\0\2", b"\xac\xed\0\5t\0\1a"])
def test_data_that_needs_no_converting_keeps_its_bytes(content, folder):
    put("mapa.dat", "").write_bytes(content)
    assert list(find_project(put("jogo.py", "open('mapa.dat')")).data.values()) == [content]


def test_an_empty_file_is_said_so(folder):
    with pytest.raises(InputError, match="empty"):
        find_project(put("jogo.py", "\n"))


def install(home, version):
    put(f"{home}/bin/javac{'.exe' * (sys.platform == 'win32')}", "")
    put(f"{home}/release", f'JAVA_VERSION="{version}.0.1"')


def test_the_newest_jdk_is_taken_and_the_current_folder_never(folder, monkeypatch):
    for home, version in {"um": 17, "dois": 17, "tres": 11, ".": 99}.items():
        install(home, version)
    monkeypatch.delenv("LABIRINTO_JDK", raising=False)
    monkeypatch.setattr(jdk, "_usual_homes", list)
    monkeypatch.setenv("PATH", os.pathsep.join(["bin", f"{folder}/tres/bin", f"{folder}/um/bin"]))
    monkeypatch.setenv("JAVA_HOME", f'"{folder / "dois"}"')
    assert find_jdk().name == "dois"
    monkeypatch.setenv("JAVA_HOME", str(folder / "tres"))
    assert find_jdk().name == "um"
    monkeypatch.setenv("LABIRINTO_JDK", str(folder / "tres"))
    assert find_jdk().name == "tres"
    monkeypatch.setenv("LABIRINTO_JDK", str(folder / "quatro"))
    with pytest.raises(NoJdkError, match="quatro"):
        find_jdk()
    for variable in "LABIRINTO_JDK", "JAVA_HOME", "PATH":
        monkeypatch.setenv(variable, "")
    with pytest.raises(NoJdkError, match="Install it from"):
        find_jdk()


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has a registry")
def test_a_jdk_on_any_drive_is_found_by_the_registry(folder, monkeypatch):
    import winreg

    install("jdk", 99)
    name = r"SOFTWARE\labirinto-test"
    monkeypatch.delenv("LABIRINTO_JDK", raising=False)
    monkeypatch.setattr(jdk, "_IN_REGISTRY", ["labirinto-test"])
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, rf"{name}\99") as key:
        winreg.SetValueEx(key, "JavaHome", 0, winreg.REG_SZ, str(folder / "jdk"))
    try:
        assert find_jdk() == (folder / "jdk").resolve()
    finally:
        for each in rf"{name}\99", name:
            winreg.DeleteKey(winreg.HKEY_CURRENT_USER, each)


def test_the_jdk_of_an_ide_is_found(folder, monkeypatch):
    monkeypatch.delenv("LABIRINTO_JDK", raising=False)
    for variable in "HOME", "USERPROFILE", "PROGRAMFILES(X86)":
        monkeypatch.setenv(variable, str(folder))
    eclipse = "plugins/org.eclipse.justj.openjdk.hotspot.jre.full.win32.x86_64_21.0.6.v2025/jre"
    homes = [
        ".jdks/openjdk-21.0.2",
        f".p2/pool/{eclipse}",
        f"Downloads/eclipse-java-2024-09-R-win32-x86_64/eclipse/{eclipse}",
        ".vscode/extensions/redhat.java-1.54.0-win32-x64/jre/21.0.10-win32-x86_64",
        *["Apache NetBeans/jdk", "JetBrains/IDEA 2025.1/jbr", "Android/Android Studio/jbr"]
        * (sys.platform == "win32"),
    ]
    put(".jdks/jre-only/release", 'JAVA_VERSION="999"')
    for version, home in enumerate(homes, 97):
        install(home, version)
        assert find_jdk() == (folder / home).resolve()
