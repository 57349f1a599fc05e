"""A program that does not compile is told why, with its line, unless the fault is not its own."""

import re
import subprocess
import sys
from pathlib import PurePosixPath

import pytest

from labirinto.autograder.judging.verdicts import not_played
from labirinto.autograder.running.compile_errors import JavacError, java_error, java_versions
from labirinto.autograder.running.errors import CompileError, NotPlayedError
from labirinto.autograder.running.java import _javac, _runtime
from labirinto.autograder.running.java.jdk import find_jdk, tool, version
from labirinto.autograder.running.sandbox.workdir import Workdir
from labirinto.autograder.running.sources import SourceFile
from tests.autograder.running.helpers import SAMPLES, all_samples, java, needs_jdk, shown
from tests.support import put

# The body of a method, and part of the advice on it. javac stops after the first phase that fails.
SYNTAX = {
    "int a = 1": "A `;` is missing",
    "f(1 + 2": "`)`",
    "} }  void g() {": "`}` too many",
    "} System.out.println(1); {": "outside any method",
    "{ ": "never closed",
    "public void g() {}": "a `}` is missing above",
    'f("oi);': "closing quote",
    "f('oi');": "exactly one character",
    "f(“oi”);": "curly quote",
    "a + 1;": "does nothing",
    "if (true); {} else {}": "has no `if`",
    "case 1: f();": "outside its `switch`",
}
MEANING = {
    "switch (1) { case 1: case 1: }": "same value",
    "Sala sala;": "The class `Sala`",
    "Scanner in;": "`import java.util.Scanner;`",
    "JOptionPane.showInputDialog(1);": "`import javax.swing.JOptionPane;`",
    '"".lenght();': "no method `lenght`",
    "mov++;": "The variable `mov`",
    "system.out.println();": "`system` is not known",
    "String d; if (d == 'L' || d != 'N');": 'if (d.equals("L") || !d.equals("N"));',
    'char d; if (d == "L");': "if (d == 'L');",
    "String d; switch (d) { case 'N': }": 'case "N":',
    'char d; switch (d) { case "N": }': "case 'N':",
    "java.util.Scanner in; char d = in.next();": "in.next().charAt(0);",
    "java.util.Scanner in; int n = in.nextLine();": "Integer.parseInt(in.nextLine());",
    'String d; if (d = "N");': 'if (d.equals("N"));',
    "int n = 0; if (n = 1);": "int n = 0; if (n == 1);",
    'char d; if (d.equals("N"));': "if (d == 'N');",
    "string d;": "String d;",
    "int a; int a;": "`a` is declared twice",
    'int a = "1";': "`String` where one of type `int`",
    "int a = 1.5;": "`double` where one of type `int`",
    "boolean b = 'N' == \"N\";": "`char` with a `String`",
    "char c = 'N'; c.equals('N');": "A `char` is no object",
    '"".charAt();': "`charAt` is given the wrong",
    "} int pos; static void g() { pos++;": "`pos` is not `static`",
}
FLOW = {
    "int a; a++;": "`a` may have no value",
    "} int g() { ": "without a `return`",
    "return; int a;": "can never run",
    "System.in.read();": "may throw `IOException`",
}


def refusal(file):
    with pytest.raises(NotPlayedError) as raised:
        shown(file)
    return not_played(raised.value, ["runs"])[0]


@needs_jdk
@pytest.mark.parametrize("cases", [SYNTAX, MEANING, FLOW], ids=["syntax", "meaning", "flow"])
def test_each_common_java_error_has_its_advice(cases, folder):
    """All in one run of javac, to be quick."""
    texts = [f"class C{n} {{ void f() {{ {body} }} }}" for n, body in enumerate(cases)]
    files = {f"C{n}.java": text.encode() for n, text in enumerate(texts)}
    go_on = "-XDshould-stop.ifError=FLOW", "-XDshouldStopPolicyIfError=FLOW"  # the second for 8
    options = "-XDrawDiagnostics", "-Xmaxerrs", "100", *go_on
    raw = _javac(Workdir(folder, _runtime(find_jdk())), find_jdk(), files, "classes", *options)
    for n, (text, advice) in enumerate(zip(texts, cases.values(), strict=True)):
        found = re.search(rf"C{n}.java:.*compiler.err.(.*\S)", raw)
        source = SourceFile(PurePosixPath("C.java"), text)
        error = java_error(JavacError(source, 1, found[1], ""), [source], version(find_jdk()))
        assert isinstance(error, CompileError)
        assert advice in str(error.evidence.message), found[1]


@needs_jdk
def test_the_line_is_named_and_quoted_as_it_was_written(folder, real_javac):
    line = "  void f() { try { } catch (Exception e) { int ação = 1 } }"
    put("src/Main.java", java("new Sala(); System.in.read();"))
    put("src/Sala (1).java", f"class Sala {{\n{line}\n}}")
    runs = refusal(folder)
    [evidence] = runs.evidence
    assert (runs.verdict, "A `;` is missing" in str(evidence.message)) == ("fail", True)
    assert [(at.file, at.line, at.text) for at in evidence.source] == [
        ("src/Sala (1).java", 2, line)
    ]
    assert f":2: error: ';' expected\n{line}\n" in evidence.printed


@needs_jdk
def test_a_library_that_would_come_in_a_jar_is_no_fault(folder):
    runs = refusal(put("Main.java", "import org.fusesource.jansi.Ansi;" + java("")))
    assert (runs.verdict, "library" in str(runs.evidence[0].message)) == ("unsure", True)


NO_METHOD = (
    "cant.resolve.location.args: kindname.method, {}, , , (compiler.misc.location: {}, null)"
)


@pytest.mark.parametrize(
    ("code", "diagnostic", "since"),
    [
        ("var in = 1;", "cant.resolve.location: kindname.class, var", 10),
        ("switch (a) { case 1 -> f(); }", "expected: ':'", 14),
        ("switch (a) { case 'N', 'n': f(); }", "expected: ':'", 14),
        ('f("""\n oi""");', "unclosed.str.lit", 15),
        ("record Sala(int n) {}", "expected: ';'", 16),
        ("a.isBlank();", NO_METHOD.format("isBlank", "java.lang.String"), 11),
        ("a.getLast();", NO_METHOD.format("getLast", "java.util.List<Sala>"), 21),
        ("a.getLast();", NO_METHOD.format("getLast", "Caminho"), 0),
        ("a.lenght();", NO_METHOD.format("lenght", "java.lang.String"), 0),
        ("a.isBlank();", NO_METHOD.format("isBlank", "java.util.Scanner"), 0),
        ("Locale.of(a);", NO_METHOD.format("of", "java.util.Locale"), 19),
        ("SequencedMap a;", "cant.resolve.location: kindname.class, SequencedMap", 21),
        ("f(Math::clamp);", "invalid.mref: " + NO_METHOD.format("clamp", "java.lang.Math"), 21),
        ("switch (a) { case Lado.N: }", "enum.label.must.be.unqualified.enum", 21),
        ("if (a instanceof Ponto(int x)) {}", "expected: ')'", 21),
        ("int _ = 1;", "underscore.as.identifier", 22),
        ("f(); super();", "call.must.be.first.stmt.in.ctor: super", 25),
        ("switch (a) { case 1: f(b, c); default: g(x -> x); }", "expected: ';'", 0),
        ("} } void main() { {", "expected: ';'", 25),
        ("} } void main() {", "expected3: class, interface, enum", 0),
    ],
)
def test_only_a_jdk_older_than_the_feature_is_blamed(code, diagnostic, since):
    source = SourceFile(PurePosixPath("A.java"), f"class A {{ void f() {{ {code} }} }}")
    errors = {
        jdk: java_error(JavacError(source, 1, diagnostic, ""), [source], jdk)
        for jdk in range(8, 26)
    }
    blamed = [jdk for jdk, error in errors.items() if not isinstance(error, CompileError)]
    assert blamed == list(range(8, since))
    assert all(f"JDK {jdk} is too old" in str(errors[jdk].evidence.message) for jdk in blamed)


@needs_jdk
@all_samples
def test_the_list_of_additions_is_what_the_jdk_says():
    if version(find_jdk()) != 25:
        pytest.skip("the list goes up to Java 25")
    command = [tool(find_jdk(), "java"), SAMPLES / "ListAdditions.java"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed == java_versions._ADDITIONS.read_text(encoding="ascii")


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("if x == 1\n  pass", "A `:` is missing"),
        ("if x = 2: pass", "write `==`"),
        ("  x = 2", "does not line up"),
        ("print('oi)", "closing quote"),
        ("print(1", "A `(` on this line"),
        ("print(1))", "The `)`"),
        ("print(1 2)", "A comma"),
        ("print(“oi”)", "curly quote"),
        ("print 'oi'", "needs parentheses"),
        ("break", "This `break`"),
        ("print(f'{x')", "does not compile"),
    ],
)
def test_each_common_python_error_has_its_advice_and_line(code, advice, folder):
    runs = refusal(put("jogo.py", f"x = 1\n{code}"))
    [evidence] = runs.evidence
    assert (runs.verdict, advice in str(evidence.message)) == ("fail", True)
    assert (evidence.source[0].line, evidence.source[0].text) == (2, code.split("\n")[0])
    assert evidence.printed.startswith('  File "jogo.py", line 2')


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python is new enough")
def test_quotes_inside_an_f_string_are_pythons_fault(folder):
    assert refusal(put("jogo.py", 'print(f"{ {"a": 1}["a"] }")')).verdict == "unsure"
