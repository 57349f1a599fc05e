"""A ZIP unpacks whole, into its folder alone, and within the limits."""

import random
import stat
import unicodedata
from zipfile import ZIP_BZIP2, ZIP_STORED, ZipInfo

import pytest

from labirinto.autograder.running.finding import archives
from labirinto.common.errors import InputError
from labirinto.common.folders import walk
from tests.autograder.classroom.support import put_all, tree, with_huge_file, zipped


@pytest.fixture
def unpack(tmp_path):
    def unpack(data):
        (tmp_path / "a.zip").write_bytes(data)
        notes = archives.unpack(tmp_path / "a.zip", tmp_path / "in" / "out")
        assert {name for name in tree(tmp_path) if not name.startswith("in/out/")} == {"a.zip"}
        return tree(tmp_path / "in" / "out"), list(map(str, notes))

    return unpack


def test_a_zip_within_becomes_a_folder_and_clutter_is_dropped(unpack, tmp_path):
    inner = zipped({"src\\A.java": "class A {}", "__MACOSX/._A.java": "", ".git/HEAD": ""})
    files, notes = unpack(zipped({"p/": "", "p/Projeto.ZIP": inner, "r.docx": inner}))
    assert (files, notes) == ({"p/Projeto.ZIP/src/A.java", "r.docx"}, [])
    assert (tmp_path / "in/out/p/Projeto.ZIP/src/A.java").read_bytes() == b"class A {}"


@pytest.mark.parametrize("encoding", ["cp850", "cp1252", "utf-8", "macOS"])
@pytest.mark.parametrize("name", ["Direção.java", "Exercício 1.java", "MILHÃO.java", "Área.java"])
def test_names_in_any_code_page(unpack, name, encoding):
    raw = (
        unicodedata.normalize("NFD", name).encode()
        if encoding == "macOS"
        else name.encode(encoding)
    )
    stand_in = "#" * len(raw)
    assert unpack(zipped({stand_in: ""}).replace(stand_in.encode(), raw)) == ({name}, [])


@pytest.mark.parametrize("name", ["../x", "a/../../x", "..\\x", "/x", "a/" * 50 + "x"])
def test_a_path_that_leads_out_is_a_note(unpack, name):
    files, (note,) = unpack(zipped({name: "", "good": ""}))
    assert files == {"good"}
    assert "leads out" in note


def test_names_that_windows_cannot_hold(unpack):
    names = {"C:/a?.txt": "C_/a_.txt", "aux.java": "_aux.java", "b./c ": "b_/c_", "con2": "con2"}
    assert unpack(zipped(dict.fromkeys(names, ""))) == (set(names.values()), [])


def test_a_link_is_left_out(unpack):
    link = ZipInfo("link")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert unpack(zipped({link: "../a.zip"})) == (
        set(),
        ["link: It is a link to another file, and was left out."],
    )


def test_archives_that_cannot_be_opened_stay_as_they_are(unpack):
    inner = {
        "cut.zip": (zipped({"a": "b"})[:-30], "damaged"),
        "a.rar": (b"Rar!", "Only ZIP"),
        "renamed.zip": (b"Rar!\x1a\x07", "Only ZIP"),
        "bzip.zip": (zipped({"a": "b"}, ZIP_BZIP2), "unusual"),
    }
    files, notes = unpack(zipped({name: data for name, (data, _) in inner.items()}))
    assert files == set(inner)
    for note, (name, (_, cause)) in zip(notes, inner.items(), strict=True):
        assert note.startswith(name)
        assert cause in note


def test_a_video_over_the_limit_is_left_out_and_the_sources_are_taken(unpack):
    project = with_huge_file("video.mp4", {"src/Jogo.java": "", "mapa.png": ""})
    files, (note,) = unpack(zipped({"projeto.zip": project}))
    assert files == {"projeto.zip/src/Jogo.java", "projeto.zip/mapa.png"}
    assert "limit of 200 MB and 5000 files: projeto.zip/video.mp4" in note


def test_among_too_many_files_the_sources_go_first(unpack, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 3)
    names = "sons/1.wav", "sons/2.wav", "sons/3.wav", "mapa.txt", "a/b/jogo.py", "a/b/sala.py"
    files, (note,) = unpack(zipped(dict.fromkeys(names, "")))
    assert files == set(names[3:])
    assert note.startswith("3 files did not fit")


@pytest.mark.parametrize("environment", ["env/", "meu ambiente/", ""])
def test_a_virtual_environment_is_known_by_its_mark(unpack, tmp_path, environment):
    names = "pyvenv.cfg", "Scripts/activate_this.py", "Lib/site-packages/pip/main.py", "bin/x.py"
    own = {"jogo.py": "", "outro/lib/sala.py": ""}
    project = {environment + name: "" for name in names} | own
    assert unpack(zipped(project)) == (set(own), [])
    folder = put_all(tmp_path / "unpacked", project)
    assert set(walk(folder)) - {folder / environment} == {folder / name for name in own}


def test_nesting_has_a_limit(unpack):
    data = zipped({"x": ""})
    for _ in range(6):
        data = zipped({"z.zip": data})
    files, (note,) = unpack(data)
    assert files == {"z.zip/z.zip/z.zip/z.zip"}
    assert "within 3 other archives" in note


def test_a_damaged_file_is_not_left_half_written(unpack):
    data = zipped({"bad": "0123456789", "good": ""}, ZIP_STORED).replace(b"01234", b"43210")
    files, (note,) = unpack(data)
    assert files == {"good"}
    assert note.startswith("bad: The archive is damaged")


def test_any_damage_is_a_note_or_a_refusal(tmp_path):
    sound, chance = zipped({"é/a.txt": "abc" * 50, "b.zip": zipped({"c": "d"})}), random.Random(1)
    outcomes = set()
    for trial in range(400):
        data = bytearray(sound)
        for _ in range(3):
            data[chance.randrange(len(data))] = chance.randrange(256)
        (tmp_path / "a.zip").write_bytes(data)
        try:
            outcomes.add(bool(archives.unpack(tmp_path / "a.zip", tmp_path / str(trial))))
        except InputError:
            outcomes.add("refused")
    assert outcomes == {True, False, "refused"}
