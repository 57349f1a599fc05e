"""One small program for each kind of slip whose line is not where the symptom shows."""

import pytest

import labirinto.referee
from labirinto.autograder.judging.slips import slips
from tests.autograder.judging.lines.students import (
    ANSWERS,
    HERE,
    PRIZES,
    QUESTIONS,
    hand_in,
    java,
    judge_quiz,
)
from tests.autograder.running.helpers import needs_jdk
from tests.referee import half_written
from tests.referee.helpers import generated
from tests.support import put, read

ROOMS = {
    1: {"L": 2},
    2: {"O": 1, "L": 3, "S": 5},
    3: {"O": 2, "S": 6, "L": 4},
    5: {"N": 2, "O": 7, "S": 8},
}
ENDINGS = {4: {"O": 3}, 7: {"L": 5}, 8: {"N": 5}}
PLACES = ROOMS | {6: {"N": 3}} | {at: ways | {"hazard": True} for at, ways in ENDINGS.items()}
MAZE = read({"start": 1, "exit": 6, "crossroads": {str(at): p for at, p in PLACES.items()}})

MAZE_GAME = f"""\
def devagar(texto):
    for letra in texto:
        print(letra, end='')
    print()
mapa = {ROOMS}
perigos = [4, 7, 8]
saida = 6
sala, passos, tentativas = 1, 0, 0
while sala != saida and sala not in perigos:
    d = input('Sala ' + str(sala) + '. Caminhos: ' + ' '.join(mapa.get(sala, '')) + ' > ')
    tentativas += 1
    if d == 'N' and 'N' in mapa.get(sala, ''):
        sala = mapa[sala]['N']
    elif d == 'O' and 'O' in mapa.get(sala, ''):
        sala = mapa[sala]['O']
    elif d in ('S', 'L') and d in mapa.get(sala, ''):
        sala = mapa[sala][d]
    else:
        devagar('Não há porta.')
        continue
    passos += 1
devagar('Você venceu!' if sala == 6 else 'Você morreu.')
devagar('Movimentos: ' + str(passos))
"""
MAZE_SLIPS = {
    "printed by a helper": ("str(passos))", "str(passos + 1))"),
    "the wrong counter is printed": ("str(passos))", "str(tentativas))"),
    "the counter jumps": ("    passos += 1", "    passos += 2"),
    "a comparison that is never true": ("d == 'N' and", "d == 'n' and"),
    "a hazard is not listed": ("[4, 7, 8]", "[4, 8]"),
    "a plain crossroads is listed": ("[4, 7, 8]", "[4, 5, 7, 8]"),
    "an invalid key leaves the loop": ("        continue", "        break"),
    "a wall is counted": ("        continue", "        passos += 1; continue"),
    "a loop that never reads": ("        continue", "        while d not in mapa[sala]: pass"),
}


def planted(text, right, wrong):
    """The lines of the program, with the slip in one of them."""
    (line,) = (line for line in text.split("\n") if right in line)
    return text.replace(line, line.replace(right, wrong) + HERE).split("\n")


def first_lines(judgement):
    """The lines that are named for the first thing to mend."""
    return [(at.file, at.line) for at in slips(judgement.rules)[0].evidence.source]


@pytest.mark.parametrize("kind", MAZE_SLIPS)
def test_a_slip_in_a_python_maze(kind, tmp_path):
    where = hand_in({"jogo.py": planted(MAZE_GAME, *MAZE_SLIPS[kind])}, tmp_path / "jogo")
    judgement = labirinto.referee.judge(tmp_path / "jogo", maze=MAZE, min_crossroads=4)
    assert first_lines(judgement)[:1] == [where]


def test_both_ends_of_a_one_way_passage_are_named(tmp_path):
    rows = ["1: {'L': 2, 'S': 3},", "2: {'O': 1, 'S': 5},", "3: {'N': 1, 'L': 5, 'S': 7},"]
    table = "\n".join(["{", *rows, "5: {'O': 3, 'S': 6}," + HERE, "}"])
    where = hand_in({"jogo.py": MAZE_GAME.replace(str(ROOMS), table).split("\n")}, tmp_path / "j")
    assert where in first_lines(labirinto.referee.judge(tmp_path / "j", min_crossroads=4))


def test_the_ending_is_named_and_not_the_question_after_it(tmp_path):
    *game, ending, _count = MAZE_GAME.strip().split("\n")
    body = [*game[7:], ending + HERE, "de_novo = input('Jogar de novo? (s/n) ')"]
    lines = [*game[:7], "de_novo = 's'", "while de_novo == 's':", *(f"  {each}" for each in body)]
    where = hand_in({"jogo.py": lines}, tmp_path / "jogo")
    judgement = labirinto.referee.judge(tmp_path / "jogo", maze=MAZE, min_crossroads=4)
    assert first_lines(judgement) == [where]


@needs_jdk
def test_a_row_of_a_text_block_and_the_caller_of_value_of(tmp_path):
    rows = ["1 L2", "2 O1 L3 S5", "3 O2 S6 L4", "5 N2 O7"]  # the last lacks S8
    body = [
        "int sala = 1, passos = 0;",
        "while (sala < 4 || sala == 5) {",
        "Map<Rumo, Integer> portas = new TreeMap<>();",
        'for (String linha : MAPA.split("\\n")) if (linha.startsWith(sala + " "))',
        'for (String p : linha.substring(2).split(" "))',
        "portas.put(Rumo.valueOf(p.substring(0, 1)), Integer.valueOf(p.substring(1)));",
        'System.out.println("Sala " + sala + ". Caminhos: " + portas.keySet());',
        "Rumo rumo = Rumo.valueOf(in.nextLine());" + HERE,
        'if (!portas.containsKey(rumo)) { System.out.println("Parede!"); continue; }',
        "sala = portas.get(rumo);",
        "passos++;",
        "}",
        'System.out.println((sala == 6 ? "Vitória!" : "Você morreu.") + " Movimentos: " + passos);',
    ]
    lines = java(
        body, ["enum Rumo { N, S, L, O }", 'static final String MAPA = """', *rows, '""";']
    )
    where = hand_in({"Jogo.java": lines}, tmp_path / "jogo")
    judgement = labirinto.referee.judge(tmp_path / "jogo", maze=MAZE, min_crossroads=4)
    named = [[(at.file, at.line) for at in each.evidence.source] for each in slips(judgement.rules)]
    assert named == [[("Jogo.java", lines.index(rows[-1]) + 1)], [where]]


@needs_jdk
def test_a_break_that_leaves_only_the_switch(tmp_path):
    texts, prizes = (str(items)[1:-1].replace("'", '"') for items in (QUESTIONS, PRIZES))
    body = [
        f"String[] textos = {{{texts}}};",
        f"int[] premios = {{{prizes}}};",
        "int pontos = 0;",
        "jogo: for (int i = 0; i < 4; i++) {",
        'System.out.println((i + 1) + ") " + textos[i]);',
        "String r = in.nextLine();",
        "switch (r) {",
        'case "P": break jogo;',
        'case "C": case "E":',
        f'if (r.charAt(0) != "{ANSWERS}".charAt(i)) {{',
        "pontos = 0;",
        "break;" + HERE,
        "}",
        "pontos = premios[i];",
        "break;",
        'default: throw new Exception("Opção inválida");',
        "}",
        "}",
        'System.out.println("Você ganhou " + pontos + " pontos.");',
    ]
    where = hand_in({"Jogo.java": java(body)}, tmp_path / "jogo")
    named = first_lines(judge_quiz(tmp_path / "jogo"))
    assert any(file == where[0] and 0 <= line - where[1] <= 3 for file, line in named)


def test_a_question_too_many(tmp_path):
    lines = [
        "textos = [",
        *(f"'{text}'," for text in QUESTIONS),
        "'Um arquivo de código termina em ponto java.'," + HERE,
        "]",
        "pontos = 0",
        f"for texto, certa, premio in zip(textos, '{ANSWERS}C', {[*PRIZES, 2000]}):",
        "    r = input(texto)",
        "    if r not in ('C', 'E', 'P'):",
        "        raise Exception('Opção inválida')",
        "    if r != certa:",
        "        pontos = pontos if r == 'P' else 0",
        "        break",
        "    pontos = premio",
        "print('Você ganhou', pontos, 'pontos.')",
    ]
    where = hand_in({"jogo.py": lines}, tmp_path / "jogo")
    assert first_lines(judge_quiz(tmp_path / "jogo"))[0] == where


def slip_in(lines, tmp_path, maze=MAZE, **other_files):
    """Whether the marked line of this maze program is named, and no other."""
    where = hand_in({"jogo.py": lines, **other_files}, tmp_path / "jogo")
    judgement = labirinto.referee.judge(tmp_path / "jogo", maze=maze, min_crossroads=4)
    named = [at for each in slips(judgement.rules) for at in each.evidence.source]
    return {(at.file, at.line) for at in named} == {where}


def test_a_comparison_in_place_of_an_assignment(tmp_path):
    (lines,) = half_written.python_ifs(half_written.HalfWriter(MAZE, MAZE.graph)).values()
    assert slip_in(planted("\n".join(lines), "sala = 7", "sala == 7"), tmp_path)


def test_a_test_of_a_key_that_was_copied_and_not_changed(tmp_path):
    (lines,) = half_written.python_ifs(half_written.HalfWriter(MAZE, MAZE.graph)).values()
    test = lines.index("            sala = 7") - 2
    lines[test] = lines[test].replace("'O'", "'S'") + HERE
    assert slip_in(lines, tmp_path)


def test_a_text_in_another_case(tmp_path):
    game = MAZE_GAME.replace("sala != saida", "not e_saida()").replace("saida = 6", "tipo = 'SALA'")
    game = game.replace("    passos += 1", "    passos += 1; tipo = 'SAIDA' if sala == 6 else tipo")
    assert slip_in(["def e_saida():", "    return tipo == 'saida'" + HERE, game], tmp_path)


def test_a_key_that_fails_everywhere_blames_no_row_and_no_unread_file(tmp_path):
    steps = ["passo = {", "'N': 0," + HERE, "'S': 1,", "'L': 1,", "'O': 1,", "}"]
    maze = read(generated(seed=3, crossroads=14))
    lines = [
        *steps,
        f"mapa = { {at: maze.ways(at) for at in maze.graph} }",
        f"inicio = {maze.start}",
        "sala, passos = inicio, 0",
        f"while sala not in {[maze.exit, *maze.hazards()]}:",
        "    d = input('Sala ' + str(sala) + '. Caminhos: ' + ' '.join(mapa[sala]) + ' > ')",
        "    if d in mapa[sala]:",
        "        sala, passos = mapa[sala][d] * passo[d] or inicio, passos + 1",
        "    else:",
        "        print('Parede!')",
        f"print('Vitória!' if sala == {maze.exit} else 'Você morreu.', 'Movimentos:', passos)",
    ]
    notes = [f"{at}: {maze.ways(at)}" for at in maze.graph]
    assert slip_in(lines, tmp_path, maze, **{"notas.txt": notes})


def test_several_wrong_numbers_of_one_key_each_get_their_line(tmp_path):
    maze = read(generated(seed=3, crossroads=14))
    wrong = {(at, "N"): to for at, to in ((8, 5), (10, 11), (13, 2))}
    (lines,) = half_written.python_ifs(half_written.HalfWriter(maze, maze.graph, wrong)).values()
    program = put(tmp_path / "jogo.py", "\n".join(lines))
    judgement = labirinto.referee.judge(program, maze=maze, min_crossroads=4)
    named = {each.evidence.source[0].text for each in slips(judgement.rules)}
    assert named == {"sala = 5", "sala = 11", "sala = 2"}
