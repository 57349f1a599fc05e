"""Exact corrections for the compile errors that beginners make most often."""

import re

from labirinto.autograder.message import Message

_PACKAGES = {
    "java.util": "Scanner Random ArrayList List HashMap Map HashSet Set Arrays Collections Locale "
    "InputMismatchException",
    "java.io": "BufferedReader InputStreamReader File FileReader IOException FileNotFoundException",
    "javax.swing": "JOptionPane",
}
_NAME = r"[\w$.]+(?:\(\))?"
_TEXT, _CHAR = r"java\.lang\.String", "char"
# Each row has a pattern for javac's diagnostic, a pattern for the mistake in the line, and the text
# that replaces the mistake.
_REPLACEMENTS = (
    (rf"{_TEXT}, {_CHAR}$", rf"({_NAME}) *== *'(\w)'", r'\1.equals("\2")'),
    (rf"{_TEXT}, {_CHAR}$", rf"({_NAME}) *!= *'(\w)'", r'!\1.equals("\2")'),
    (rf"{_CHAR}, {_TEXT}$", r'([=!]= *)"(\w)"', r"\1'\2'"),
    (rf"{_CHAR}, {_TEXT}\)", r"((?:case|=) *)'(\w)'", r'\1"\2"'),
    (rf"{_TEXT}, {_CHAR}\)", r'((?:case|=) *)"(\w)"', r"\1'\2'"),
    (rf"{_TEXT}, {_CHAR}\)", r"(\.next(?:Line)?\(\));", r"\1.charAt(0);"),
    (rf"{_TEXT}, int\)", r"([\w$]+\.nextLine\(\));", r"Integer.parseInt(\1);"),
    (rf"{_TEXT}, boolean\)", rf'(?<=\()({_NAME}) *= *("\w*")', r"\1.equals(\2)"),
    (r"(int|char), boolean\)", rf"((?:if|while) *\({_NAME} *)=(?!=)", r"\1=="),
    (r"cant.deref: char", rf"""(?<![!\w$.])({_NAME})\.equals\(["'](\w)["']\)""", r"\1 == '\2'"),
    (r"kindname.class, string\b", r"\bstring\b", "String"),
    (r"kindname.class, scanner\b", r"\bscanner(?= +\w|\()", "Scanner"),
    (r"doesnt.exist: system", r"\bsystem\.", "System."),
    (r"unclosed.char.lit", r"'([^'\"]{2,})'", r'"\1"'),
)


def what_to_type(diagnostic: str, line: str) -> Message | None:
    """The import to add or the corrected line, or None if there is no single correction.

    >>> print(what_to_type("incomparable.types: java.lang.String, char", "if (d == 'L') {"))
    Write the line like this: `if (d.equals("L")) {`
    """
    unknown = re.match(r"cant.resolve[.a-z]*: kindname.(?:class|variable), (\w+)", diagnostic)
    for package, classes in _PACKAGES.items():
        if unknown and unknown[1] in classes.split() and not line.lstrip().startswith("import"):
            message = Message("An `import` is missing. Type this line above the class: `{line}`")
            return message.format(line=f"import {package}.{unknown[1]};")
    mended = line
    for error, wrong, right in _REPLACEMENTS:
        if re.search(error, diagnostic):
            mended = re.sub(wrong, right, mended)
    if mended == line:
        return None
    return Message("Write the line like this: `{line}`").format(line=mended.strip())
