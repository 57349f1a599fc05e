"""Correct programs in several styles, into which one slip can be planted.

A line that ends in HERE is the one that a tutor would point at.
"""

from typing import NamedTuple

import milhao.referee
from milhao.game import QuizRules

HERE = " <- here"
WAYS = "NSLO"


class Slip(NamedTuple):
    """What is done wrong and, where that matters, at which crossroads or question, and how."""

    kind: str = ""
    at: int = 0
    way: str = ""
    to: int = 0


class Writer:
    """Writes the parts of a program, each right unless the slip is in it."""

    def __init__(self, slip):
        self.slip = slip

    def has(self, kind, at=None, way=None):
        slip = self.slip
        return kind == slip.kind and at in (None, slip.at) and way in (None, slip.way)

    def either(self, kind, right, wrong, at=None):
        return wrong + HERE if self.has(kind, at) else right


class MazeWriter(Writer):
    def __init__(self, maze, slip):
        super().__init__(slip)
        self.start, self.exit = maze["start"], maze["exit"]
        self.places = {int(number): place for number, place in maze["crossroads"].items()}
        self.hazards = [n for n, place in self.places.items() if "hazard" in place]
        self.rooms = [n for n in self.places if n not in (*self.hazards, self.exit)]

    def leads(self, number, way):
        if self.has("missing-passage", number, way):
            return 0
        is_wrong = self.has("wrong-number", number, way)
        return self.slip.to if is_wrong else self.places.get(number, {}).get(way, 0)

    def ways(self, number):
        return [way for way in WAYS if self.leads(number, way)]

    def offers(self, number):
        return " ".join(w for w in self.ways(number) if not self.has("wrong-offer", number, w))

    def mark(self, number, way=None):
        kinds = "wrong-number", "missing-passage", "missing-count"
        return HERE if any(self.has(kind, number, way) for kind in kinds) else ""

    def count(self, number, way, text):
        return "" if self.has("missing-count", number, way) else text

    def row(self, number, separator):
        return separator.join(str(self.leads(number, way)) for way in WAYS)

    def is_deadly(self, variable):
        return " || ".join(f"{variable} == {number}" for number in self.hazards)


def java(body, members=()):
    return [
        "import java.util.*;",
        "public class Jogo {",
        "static Scanner in = new Scanner(System.in);",
        *members,
        "public static void main(String[] args) throws Exception {",
        *body,
        "}",
        "}",
    ]


def switch(w):
    body = [f"int pos = {w.start};", "int mov = 0;", "boolean fim = false;", "String d;"]
    body += ["while (!fim) {", "switch (pos) {"]
    for n in w.rooms:
        screen = f'd = perguntar({n}, "{w.offers(n)}");'
        body += [f"case {n}:", w.either("wrong-offer", screen, screen, n)]
        for way in w.ways(n):
            step = f"pos = {w.leads(n, way)}; {w.count(n, way, 'mov++;')}"
            body.append(f'if (d.equals("{way}")) {{ {step} }} else{w.mark(n, way)}')
        body += ['System.out.println("Parede!");', w.either("missing-break", "break;", "", n)]
    for n in *w.hazards, w.exit:
        words = "Vitória!" if n == w.exit else "Você morreu."
        body += [f"case {n}:", f'System.out.println("{words} Movimentos: " + mov);']
        body += [w.either("missing-end", "fim = true;", "", n), "break;"]
    ask = [
        "static String perguntar(int sala, String portas) {",
        'System.out.println("Sala " + sala + ". Portas: " + portas);',
        "return in.nextLine();",
        "}",
    ]
    return {"Jogo.java": java([*body, "}", "}"], ask)}


def _table_loop(w):
    return [
        f"int pos = {w.start};",
        w.either("count-starts-at-1", "int mov = 0;", "int mov = 1;"),
        f"while (pos != {w.exit} && !({w.is_deadly('pos')})) {{",
        'String portas = "";',
        'for (int i = 0; i < 4; i++) if (mapa[pos][i] > 0) portas += " " + "NSLO".charAt(i);',
        'System.out.println("Sala " + pos + ". Portas:" + portas);',
        "String d = in.nextLine();",
        w.either(
            "empty-line", "char c = d.length() == 1 ? d.charAt(0) : '?';", "char c = d.charAt(0);"
        ),
        'int lado = "NSLO".indexOf(c);',
        w.either("counts-walls", "", "mov++;"),
        'if (lado < 0 || mapa[pos][lado] == 0) { System.out.println("Parede!"); continue; }',
        "pos = mapa[pos][lado];",
        "" if w.has("counts-walls") else "mov++;",
        "}",
        f'System.out.println(pos == {w.exit} ? "Vitória!" : "Você morreu.");',
        'System.out.println("Movimentos: " + mov);',
    ]


def table(w):
    rows = [f"{{{w.row(n, ', ')}}},{w.mark(n)}" for n in range(max(w.places) + 1)]
    return {"Jogo.java": java(_table_loop(w), ["static int[][] mapa = {", *rows, "};"])}


def data_file(w):
    size = max(w.places) + 1
    reading = [
        f"int[][] mapa = new int[{size}][4];",
        'Scanner arquivo = new Scanner(new java.io.File("mapa.txt"));',
        "for (int[] sala : mapa) for (int i = 0; i < 4; i++) sala[i] = arquivo.nextInt();",
    ]
    rows = [w.row(n, " ") + w.mark(n) for n in range(size)]
    return {"Jogo.java": java(reading + _table_loop(w)), "mapa.txt": rows}


def objects(w):
    body = [f"Sala s{n} = new Sala({n});" for n in w.places]
    for n in w.places:
        body += [f's{n}.portas.put("{d}", s{w.leads(n, d)});{w.mark(n, d)}' for d in w.ways(n)]
    body += [
        f"Sala atual = s{w.start};",
        "int mov = 0;",
        f"while (atual != s{w.exit} && !({w.is_deadly('atual.numero')})) {{",
        'System.out.println("Sala " + atual.numero + ". Portas: " + atual.portas.keySet());',
        "Sala proxima = atual.portas.get(in.nextLine());",
        'if (proxima == null) { System.out.println("Parede!"); continue; }',
        "atual = proxima;",
        "mov++;",
        "}",
        f'System.out.println(atual == s{w.exit} ? "Vitória!" : "Você morreu.");',
        'System.out.println("Movimentos: " + mov);',
    ]
    room = [
        "import java.util.*;",
        "class Sala {",
        "int numero;",
        "Map<String, Sala> portas = new TreeMap<>();",
        "Sala(int numero) { this.numero = numero; }",
        "}",
    ]
    return {"Jogo.java": java(body), "Sala.java": room}


def recursion(w):
    members = ["static int mov = 0;"]
    for n in w.rooms:
        screen = f'System.out.println("Sala {n}. Portas: {w.offers(n)}");'
        members += [f"static void sala{n}() {{", w.either("wrong-offer", screen, screen, n)]
        members.append("String d = in.nextLine();")
        for way in w.ways(n):
            step = f"{w.count(n, way, 'mov++;')} sala{w.leads(n, way)}();"
            members.append(f'if (d.equals("{way}")) {{ {step} }} else{w.mark(n, way)}')
        members += [f'{{ System.out.println("Parede!"); sala{n}(); }}', "}"]
    for n in *w.hazards, w.exit:
        words = "Vitória!" if n == w.exit else "Você morreu."
        members.append(
            f'static void sala{n}() {{ System.out.println("{words} Movimentos: " + mov); }}'
        )
    return {"Jogo.java": java([f"sala{w.start}();"], members)}


def python(w):
    rows = [f"    {n}: { {d: w.leads(n, d) for d in w.ways(n)} },{w.mark(n)}" for n in w.places]
    lines = [
        "mapa = {",
        *rows,
        "}",
        f"pos = {w.start}",
        w.either("count-starts-at-1", "mov = 0", "mov = 1"),
        f"while pos not in {[w.exit, *w.hazards]}:",
        "    print('Sala', pos, 'Portas:', *mapa[pos])",
        "    d = input()",
        w.either("counts-walls", "", "    mov += 1"),
        "    if d not in mapa[pos]:",
        "        print('Parede!')",
        "        continue",
        "    pos = mapa[pos][d]",
        "" if w.has("counts-walls") else "    mov += 1",
        f"print('Vitória!' if pos == {w.exit} else 'Você morreu.')",
        "print('Movimentos:', mov)",
    ]
    return {"jogo.py": lines}


# A short quiz, since the number of games grows with the number of questions.
PRIZES = [100, 150, 200, 1000]
ANSWERS = "CEEC"
SUBJECTS = "JVM", "JDK", "switch", "while"
QUESTIONS = [f"O assunto {subject} faz parte de Java." for subject in SUBJECTS]


def judge_quiz(folder):
    return milhao.referee.judge(folder, rules=QuizRules(tuple(PRIZES)), skip=["topics"])


class QuizWriter(Writer):
    def prizes(self):
        return [p + 30 * self.has("wrong-prize", n) for n, p in enumerate(PRIZES, 1)]


def quiz_ifs(w):
    body = ["int pontos = 0;", "String r;"]
    for n, (text, right, prize) in enumerate(zip(QUESTIONS, ANSWERS, w.prizes(), strict=True), 1):
        wrong = "E" if right == "C" else "C"
        body += [
            f'System.out.println("{n}) {text}");',
            w.either("any-case", "r = in.nextLine();", "r = in.nextLine().toUpperCase();", n),
            f'if (r.equals("{right}")) {{',
            w.either("wrong-prize", f"pontos = {prize};", f"pontos = {prize};", n),
            f'}} else if (r.equals("{wrong}")) {{',
            'System.out.println("Você não pontuou.");',
            w.either("missing-return", "return;", "", n),
            w.either("same-object", '} else if (r.equals("P")) {', '} else if (r == "P") {', n),
            'System.out.println("Você ganhou " + pontos + " pontos.");',
            "return;",
            "} else {",
            'throw new Exception("Opção inválida");',
            "}",
        ]
    return {"Jogo.java": java([*body, 'System.out.println("Você ganhou " + pontos + " pontos.");'])}


def quiz_loop(w):
    texts, prizes = (str(items)[1:-1].replace("'", '"') for items in (QUESTIONS, w.prizes()))
    table = f"int[] premios = {{{prizes}}};"
    age = ['System.out.println("Qual é a sua idade?");', "int idade = in.nextInt();" + HERE]
    body = [
        w.either("wrong-prize", table, table),
        f"String[] textos = {{{texts}}};",
        *(age if w.has("leftover-line") else []),
        "int pontos = 0;",
        w.either("loop-bound", "for (int i = 0; i < 4; i++) {", "for (int i = 0; i < 3; i++) {"),
        'System.out.println((i + 1) + ") " + textos[i]);',
        "String r = in.nextLine();",
        'if (!r.matches("[CEP]")) throw new Exception("Opção inválida");',
        'if (r.equals("P")) break;',
        f'if (r.charAt(0) != "{ANSWERS}".charAt(i)) {{',
        w.either("keeps-points", "pontos = 0;", ""),
        "break;",
        "}",
        "pontos = premios[i];",
        "}",
        'System.out.println("Você ganhou " + pontos + " pontos.");',
    ]
    return {"Jogo.java": java(body)}


def quiz_python(w):
    table = f"premios = {w.prizes()}"
    refusal = "        raise Exception('Opção inválida')"
    lines = [
        w.either("wrong-prize", table, table),
        f"textos = {QUESTIONS}",
        "pontos = 0",
        w.either("loop-bound", "for i in range(4):", "for i in range(3):"),
        "    print(f'{i + 1}) {textos[i]}')",
        w.either("any-case", "    r = input()", "    r = input().upper()"),
        "    if r == 'P':",
        "        break",
        "    if r not in ('C', 'E'):",
        w.either("no-exception", refusal, "        print('Opção inválida'); exit()"),
        f"    if r != '{ANSWERS}'[i]:",
        w.either("keeps-points", "        pontos = 0", ""),
        "        break",
        "    pontos = premios[i]",
        "print('Você ganhou', pontos, 'pontos.')",
    ]
    return {"jogo.py": lines}


def quiz_python_formula(w):
    table, formula = f"PREMIOS = {w.prizes()}", "    return PREMIOS[acertos - 1]"
    lines = [
        w.either("wrong-prize", table, table),
        "def premio(acertos):",
        "    if acertos == 0:",
        "        return 0",
        w.either("wrong-formula", formula, "    return 50 + 50 * acertos"),
        "acertos = 0",
        f"for texto, certa in zip({QUESTIONS}, '{ANSWERS}'):",
        "    r = input(texto)",
        "    if r not in ('C', 'E', 'P'):",
        "        raise Exception('Opção inválida')",
        "    if r != certa:",
        "        acertos = acertos if r == 'P' else 0",
        "        break",
        "    acertos += 1",
        "print('Você ganhou', premio(acertos), 'pontos.')",
    ]
    return {"jogo.py": lines}


def hand_in(files, folder):
    """Write the files, and tell where the slip is."""
    folder.mkdir()
    for name, lines in files.items():
        (folder / name).write_text("\n".join(lines).replace(HERE, ""), encoding="utf-8")
    ((name, number),) = (
        (name, number)
        for name, lines in files.items()
        for number, line in enumerate(lines, 1)
        if line.endswith(HERE)
    )
    return name, number


def random_slip(kind, maze, rng):
    """At a passage between two plain crossroads, and to a third one that is not its neighbour."""
    writer = MazeWriter(maze, Slip())
    if kind == "missing-end":
        return Slip(kind, rng.choice(writer.hazards))
    rooms = writer.rooms[:-1] if kind == "missing-break" else writer.rooms
    doors = [(n, way) for n in rooms for way in WAYS if writer.leads(n, way) in rooms]
    at, way = rng.choice([(n, way) for n, way in doors if len(writer.ways(n)) > 1])
    near = {at, *(writer.leads(at, other) for other in WAYS)}
    return Slip(kind, at, way, rng.choice([n for n in writer.rooms if n not in near]))
