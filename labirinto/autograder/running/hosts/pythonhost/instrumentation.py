"""Adding calls to the host to a program's syntax tree. Every line keeps its number."""

import ast
from collections.abc import Iterator

# Reading an expression made only of these changes nothing.
_HARMLESS = (ast.Name, ast.Attribute, ast.Subscript, ast.Constant, ast.expr_context)


def add_catch_hooks(tree: ast.Module) -> None:
    """Start each `except` block with `__caught__()`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ExceptHandler):
            node.body.insert(0, _statement("__caught__()", node))


def add_lap_hooks(tree: ast.Module, first_line: int) -> None:
    """Put `__loop__(n)` before each `while`, and `__lap__(n)` before its test."""
    for block in _blocks(tree):
        for index, loop in reversed(list(enumerate(block))):
            if isinstance(loop, ast.While):
                line = first_line + loop.lineno
                lap = _statement(f"__lap__({line})", loop).value
                loop.test = ast.BoolOp(ast.Or(), [lap, loop.test])
                block.insert(index, _statement(f"__loop__({line})", loop))


def add_trace_hooks(tree: ast.Module, first_line: int) -> None:
    """Put `__line__(n)` before each statement, and a report after each assignment.

    `first_line` is added to the lines' numbers, to tell the files apart.
    """
    for block in _blocks(tree):
        block[:] = [new for old in block for new in _traced(old, first_line)]
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.While):
            again = _statement(f"__line__({first_line + node.lineno})", node).value
            node.test = ast.BoolOp(ast.Or(), [again, node.test])
        elif isinstance(node, ast.For):
            node.body[:0] = _reports(node.target, node)
        elif isinstance(node, ast.FunctionDef):
            start = 0 if ast.get_docstring(node) is None else 1
            node.body.insert(start, _statement("__entered__()", node))


def _blocks(tree: ast.Module) -> list[list[ast.stmt]]:
    """Every list of statements."""
    names = "body", "orelse", "finalbody"
    fields = (getattr(node, name, None) for node in ast.walk(tree) for name in names)
    return [field for field in fields if isinstance(field, list)]


def _traced(statement: ast.stmt, first_line: int) -> Iterator[ast.stmt]:
    match statement:
        case ast.Expr(ast.Constant()) | ast.ImportFrom("__future__") | ast.While():
            pass  # the first two must stay at the top; a loop's test reports its line
        case _:
            yield _statement(f"__line__({first_line + statement.lineno})", statement)
    yield statement
    match statement:
        case ast.Assign(targets):
            yield from (report for target in targets for report in _reports(target, statement))
        case ast.AugAssign(target) | ast.AnnAssign(target, _, ast.expr()):
            yield from _reports(target, statement)


def _reports(target: ast.expr, at: ast.stmt) -> Iterator[ast.stmt]:
    match target:
        case ast.Tuple(targets) | ast.List(targets):
            yield from (report for each in targets for report in _reports(each, at))
        case ast.Name(name):
            yield _statement(f"__stored__({name!r}, {name})", at)
        case _ if not all(isinstance(node, _HARMLESS) for node in ast.walk(target)):
            pass
        case ast.Attribute(owner, name):
            yield _member_report(owner, f".{name}", target, at)
        case ast.Subscript(owner, ast.Constant(key)):
            yield _member_report(owner, f"[{key!r}]", target, at)


def _member_report(owner: ast.expr, name: str, target: ast.expr, at: ast.stmt) -> ast.stmt:
    return _statement(f"__wrote__({ast.unparse(owner)}, {name!r}, {ast.unparse(target)})", at)


def _statement(call: str, at: ast.stmt | ast.ExceptHandler) -> ast.Expr:
    statement = ast.Expr(ast.parse(call, mode="eval").body)
    for node in ast.walk(statement):
        vars(node).update(lineno=at.lineno, end_lineno=at.lineno, col_offset=0, end_col_offset=0)
    return statement
