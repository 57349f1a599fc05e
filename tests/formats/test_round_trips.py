import csv
import io
import json
import shlex
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import labirinto
from labirinto.files import encode, parse, rewrite
from labirinto.formats.protocol import Content
from tests.support import (
    REAL_MAZES,
    cistern,
    documents,
    needs_real_mazes,
    read,
    refusal,
    run,
)

SUFFIXES = ".json", ".txt", ".csv", ".graphml"


@given(documents(words=True))
def test_a_sound_maze_comes_back_whole(document):
    maze = read(document)
    for suffix in SUFFIXES:
        data, losses = encode(maze, suffix)
        assert (parse(data), losses) == (maze, []), suffix


OWN_WORDS = [
    *("norte", "sul", "leste", "oeste", "N", "S", "L", "O", "N, S, L, O", "N;S;L;O", "I", "F"),
    *("perigo:", "texto:", "nome:", "vitória:", "saída: 2", "7", "7:", "não", "sim", "true", "n/a"),
    *("<", "<graphml>", "]]>", "&amp;", "{", '"crossroads":', "[[", "NaN", "sep=", "//", "\\n"),
    *"();,|\"'\\-#.= \t\n",
    "+----+",
    "| I  F |",
]
own_texts = st.lists(st.sampled_from(OWN_WORDS), max_size=5).map("".join).map(str.strip)


@given(st.lists(own_texts, min_size=5, max_size=5))
def test_texts_made_of_the_formats_own_words_come_back(texts):
    name, author, intro, clue, death = texts
    maze = replace(read(cistern()), name=name, author=author, intro=intro)
    maze.graph.nodes[2]["text"], maze.graph.nodes[3]["hazard"] = clue or "Oi", death or True
    for suffix in SUFFIXES:
        back = parse(encode(maze, suffix).data)
        assert (back, back.source.findings) == (maze, ()), suffix


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("word", ["não", "Nenhum", "n/a", "-", "0", "FALSO", "Sem perigo."])
def test_a_word_for_no_is_no_hazard(suffix, word):
    document = cistern()
    document["crossroads"]["3"]["hazard"] = "@@"
    typed = encode(read(document), suffix).data.replace(b"'@@", b"@@").replace(b"3X", b"3 ")
    assert parse(typed).hazards() == {3}
    assert parse(typed.replace(b"@@", word.encode())).hazards() == set()


@pytest.mark.parametrize("suffix", [".json", ".txt"])
def test_a_half_finished_grid_keeps_its_size_and_its_walled_in_cells(suffix):
    maze = read("+--+--+--+\n|I |X |  |\n+--+--+--+\n|F |7 |  |\n+--+--+--+\n7: Oi\n")
    back = parse(encode(maze, suffix).data)
    assert (back, back.source.size, back.source.findings) == (maze, (3, 2), ())


def test_graphml_as_other_tools_write_it():
    graph = nx.MultiDiGraph(inicio=1.0, saida=3.0, node_default={"perigo": "Cai."})
    graph.add_node("n0", id="1", perigo="não", cor="azul", row=float("nan"))
    graph.add_node("n1", id="2")
    graph.add_node("n2", id="3", perigo="")
    for here, there, way in ("n0", "n1", "L"), ("n1", "n0", "O"), ("n0", "n2", "sul"):
        graph.add_edge(here, there, direcao=way)
    maze = read("\n".join(nx.generate_graphml(graph)))
    assert maze.passages() == {1: {"L": 2, "S": 3}, 2: {"O": 1}, 3: {}}
    assert maze.attribute("hazard") == {2: "Cai."}
    assert maze.source.notes == (
        "These attributes of the nodes are kept, but have no effect: cor.",
    )


def faulty():
    document = cistern() | {"turma": "B"}
    document["crossroads"]["4"] |= {"N": 1, "S": 77, "cor": [1]}
    return read(document)


def test_graphml_holds_even_the_faults_and_opens_in_networkx():
    data = encode(faulty(), ".graphml").data
    assert read(data) == faulty()
    assert nx.read_graphml(io.BytesIO(data)).edges["1", "2"]["direction"] == "L"


def test_what_a_format_cannot_hold_is_named():
    keys, passages = encode(faulty(), ".txt").losses
    assert "turma and cor" in keys
    assert "2-4, 4-1 and 4-77" in passages
    table, losses = encode(faulty(), ".csv")
    assert (read(table).stated_passages(), losses) == (faulty().stated_passages(), [keys])


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<!DOCTYPE g [<!ENTITY a "aa">]><graphml>&a;</graphml>', "DOCTYPE"),
        ("<graphml>\n<graph>", "XML breaks"),
        ("<graphml></graphml>", "no graph"),
        ("<html></html>", "not a GraphML"),
        ("\n".join(nx.generate_graphml(nx.path_graph(2))), '"direction"'),
        ("\n".join(nx.generate_graphml(nx.path_graph(2, nx.DiGraph))), '"direction"'),
    ],
    ids=range(6),
)
def test_other_xml_is_refused(xml, cause):
    assert cause in refusal(xml).message


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_keeps_the_positions():
    maze = read(cistern() | {"name": 'a "b" \\N <c>'})
    plain = subprocess.check_output(["dot", "-Tplain"], input=encode(maze, ".dot").data).decode()
    rows = [line.split() for line in plain.splitlines() if line.startswith("node")]
    at = {int(row[1]): (float(row[2]), float(row[3])) for row in rows}
    cells = {
        n: (round((x - at[1][0]) / 0.8), round((at[1][1] - y) / 0.8)) for n, (x, y) in at.items()
    }
    assert cells == maze.positions()


def real_files():
    table = REAL_MAZES / "expected.csv"
    return list(csv.reader(table.read_text().splitlines()))[1:] if table.exists() else []


@needs_real_mazes
@pytest.mark.parametrize(("name", "flags", "expected"), real_files())
def test_a_real_file_gives_its_expected_result(name, flags, expected, folder):
    def result(*options):
        Path("out.json").unlink(missing_ok=True)
        converted = run("convert", REAL_MAZES / name, "out.json", *options)
        if converted.exit_code:
            return "refused", converted.stderr
        by = "moves" if "moves" in expected else "length"
        way = json.loads(run("solve", "out.json", "--json", "--by", by).stdout)
        length = way["length"] or (way["moves"] and f"{len(way['moves'])} moves")
        return str(length or "no route"), converted.stderr

    assert result(*shlex.split(flags))[0] == expected
    if flags:
        unaided, said = result()
        assert unaided == expected or (unaided == "refused" and flags.split()[0] in said)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_bytes_alone_tell_the_format(suffix):
    maze = labirinto.generate(seed=1)
    assert parse(encode(maze, suffix).data) == maze


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_our_own_files_are_rewritten_in_their_format(suffix):
    maze, other = labirinto.generate(seed=1), labirinto.generate(seed=2)
    assert rewrite(other, Content(encode(maze, suffix).data)) == encode(other, suffix)


def test_a_rewritten_drawing_keeps_its_comments_and_a_dialect_is_not_rewritten():
    maze = read(cistern())
    drawn = encode(maze, ".txt").data
    lines = drawn.split(b"\n")
    for place in range(len(lines) - 1):
        if lines[place]:
            commented = b"\n".join([*lines[:place], b"// um", *lines[place:], b"// dois\n"])
            assert rewrite(maze, Content(commented)).data == commented
    gone = drawn.replace(b"2 texto", b"// um\n4: Frio.\n2 texto")
    assert b"// um\n2 texto" in rewrite(maze, Content(gone)).data
    assert rewrite(maze, Content(drawn + b"falta o fim")).data.endswith(b"\n// falta o fim\n")
    for dialect in b"#####\n#I F#\n#####", drawn.replace(b"+", b"o"), drawn.replace(b"I", b"S"):
        assert rewrite(maze, Content(dialect)) is None


FAULTS = REAL_MAZES.parent / "faults" / "mazes"


@pytest.mark.skipif(not FAULTS.is_dir(), reason="no sample of faulty files")
@pytest.mark.parametrize(
    ("name", "hints", "length"),
    [
        ("caption-with-directions.txt", {}, 2),
        ("no-outer-wall.txt", {}, 16),
        ("sheet.csv", {}, 10),
        ("sheet-with-letters.csv", {}, 40),
        ("emptied-row.txt", {}, 5),
        ("header-lines.txt", {"wall": "0", "start": "1,1", "exit": "8"}, 31),
        ("spaced-one-slip.txt", {}, 16),
        ("comeco-saida.txt", {"wall": "B", "start": "C", "exit": "S"}, 6),
        ("player-and-items.txt", {"exit": "S"}, 14),
        ("matrix.json", {"start": "1,1", "exit": "1,3"}, 6),
        ("wall-on-edge.png", {"start": "0,0", "exit": "9,5"}, 34),
        ("numbered-paint.png", {"start": "7,6", "exit": "2,2"}, 49),
    ],
)
def test_an_awkward_file_gives_its_length(name, hints, length):
    assert labirinto.solve(labirinto.load(FAULTS / name, **hints), by="length").length == length
