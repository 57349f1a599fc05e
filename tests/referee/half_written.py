"""Correct programs in each style, in which only some of the crossroads are written."""

from tests.autograder.judging.lines.students import java

NOT_YET = "ainda nao fiz"


class HalfWriter:
    """Writes the crossroads in `written`. `slip` sends one (crossroads, key) to a wrong number."""

    def __init__(self, maze, written, slip=None):
        self.maze, self.written, self.slip = maze, sorted(written), slip or {}
        self.endings = {*maze.hazards(), maze.exit}
        self.rooms = [number for number in self.written if number not in self.endings]
        self.written_endings = [number for number in self.written if number in self.endings]
        self.unwritten = sorted(set(maze.graph) - set(written))

    def ways(self, number):
        ways = self.maze.ways(number)
        return {way: self.slip.get((number, way), there) for way, there in ways.items()}

    def screen(self, number):
        return "Saídas: " + " ".join(self.ways(number))

    def ending(self, number):
        return "Você venceu!" if number == self.maze.exit else "Você morreu."


def _java_room(w, number, move):
    lines = [f'System.out.println("{w.screen(number)}");', "d = in.nextLine();"]
    for way, there in w.ways(number).items():
        lines.append(f'if (d.equals("{way}")) {{ mov++; {move.format(there)} }} else')
    return lines


def _java_ending(w, number):
    return f'System.out.println("{w.ending(number)} Movimentos: " + mov);'


def java_switch(w, default=()):
    body = [f"int sala = {w.maze.start};", "int mov = 0;", "String d;", "while (true) {"]
    body.append("switch (sala) {")
    for n in w.rooms:
        body += [f"case {n}:", *_java_room(w, n, "sala = {};"), 'System.out.println("Parede!");']
        body.append("break;")
    for n in w.written_endings:
        body += [f"case {n}:", _java_ending(w, n), "return;"]
    return {"Jogo.java": java([*body, *default, "}", "}"])}


def java_switch_with_default(w):
    return java_switch(w, ["default:", f'System.out.println("{NOT_YET}");', "return;"])


def java_methods(w):
    members = ["static int mov = 0;", "static String d;"]
    for n in w.rooms:
        members += [f"static void sala{n}() {{", *_java_room(w, n, "sala{}();")]
        members += [f'{{ System.out.println("Parede!"); sala{n}(); }}', "}"]
    members += [f"static void sala{n}() {{ {_java_ending(w, n)} }}" for n in w.written_endings]
    members += [f"static void sala{n}() {{ }}" for n in w.unwritten]
    return {"Jogo.java": java([f"sala{w.maze.start}();"], members)}


def java_table(w):
    """The rows that are not filled in hold zeros, so the player is trapped there."""
    body = [f"int[][] mapa = new int[{max(w.maze.graph) + 1}][4];"]
    for n in w.rooms:
        row = ", ".join(str(w.ways(n).get(way, 0)) for way in "NSLO")
        body.append(f"mapa[{n}] = new int[] {{{row}}};")
    body += [f"int sala = {w.maze.start};", "int mov = 0;", "while (true) {"]
    body += [f"if (sala == {n}) {{ {_java_ending(w, n)} return; }}" for n in w.written_endings]
    body += [
        'String portas = "Saídas:";',
        'for (int i = 0; i < 4; i++) if (mapa[sala][i] > 0) portas += " " + "NSLO".charAt(i);',
        "System.out.println(portas);",
        'int lado = Arrays.asList("N", "S", "L", "O").indexOf(in.nextLine());',
        'if (lado < 0 || mapa[sala][lado] == 0) System.out.println("Parede!");',
        "else { sala = mapa[sala][lado]; mov++; }",
    ]
    return {"Jogo.java": java([*body, "}"])}


def _python_room(w, number, move):
    lines = [f"d = input('{w.screen(number)} ')"]
    for index, (way, there) in enumerate(w.ways(number).items()):
        lines += [f"{'elif' if index else 'if'} d == '{way}':", "    mov += 1"]
        lines.append("    " + move.format(there))
    return [*lines, "else:", "    print('Parede!')"]


def _python_ending(w, number):
    return f"print('{w.ending(number)} Movimentos:', mov)"


def _indented(lines):
    return ["    " + line for line in lines]


def python_ifs(w, otherwise=()):
    chain = []
    for n in w.written:
        is_ending = n in w.endings
        code = [_python_ending(w, n), "break"] if is_ending else _python_room(w, n, "sala = {}")
        chain += [f"{'elif' if chain else 'if'} sala == {n}:", *_indented(code)]
    start = [f"sala = {w.maze.start}", "mov = 0", "while True:"]
    return {"jogo.py": start + _indented([*chain, *otherwise])}


def python_ifs_with_else(w):
    return python_ifs(w, ["else:", f"    print('{NOT_YET}')", "    break"])


def python_ifs_back_to_the_start(w):
    return python_ifs(w, ["else:", f"    print('{NOT_YET}')", f"    sala = {w.maze.start}"])


def python_functions(w):
    """A function that is not written is a NameError."""
    lines = ["mov = 0"]
    for n in w.rooms:
        code = ["global mov", *_python_room(w, n, "sala{}()"), f"    sala{n}()"]
        lines += [f"def sala{n}():", *_indented(code)]
    for n in w.written_endings:
        lines += [f"def sala{n}():", "    " + _python_ending(w, n)]
    return {"jogo.py": [*lines, f"sala{w.maze.start}()"]}


def python_dictionary(w):
    """A row that is not written is a KeyError."""
    rows = [f"    {n}: {w.ways(n)}," for n in w.rooms]
    endings = {n: w.ending(n) for n in w.written_endings}
    lines = ["mapa = {", *rows, "}", f"finais = {endings}", f"sala = {w.maze.start}", "mov = 0"]
    lines += [
        "while sala not in finais:",
        "    d = input('Saídas: ' + ' '.join(mapa[sala]) + ' ')",
        "    if d in mapa[sala]:",
        "        sala = mapa[sala][d]",
        "        mov += 1",
        "    else:",
        "        print('Parede!')",
        "print(finais[sala], 'Movimentos:', mov)",
    ]
    return {"jogo.py": lines}
