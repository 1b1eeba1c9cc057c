"""Run inside Pyodide: makes compiled.zip from sources.zip. Each entry's comment says how."""

import ast
import marshal
import warnings
from importlib.util import MAGIC_NUMBER
from zipfile import ZipFile

_HEADER = MAGIC_NUMBER + bytes([1, 0, 0, 0]) + bytes(8)  # of a .pyc that stands with no source
_WITHOUT_DOCSTRINGS = 2  # as a level of optimization
_Function = ast.FunctionDef | ast.AsyncFunctionDef


def prepared(source: bytes, path: str, form: str) -> bytes:
    """Return a module in a form: "ours" or "library" as bytecode, or "bare" as source."""
    if form == "library":
        code = compile(source, path, "exec", dont_inherit=True, optimize=_WITHOUT_DOCSTRINGS)
        return _HEADER + marshal.dumps(code)
    tree = ast.parse(source, path)
    if form == "bare":
        _drop_docstrings(tree)
        return ast.unparse(tree).encode()
    _drop_signatures(tree)
    return _HEADER + marshal.dumps(compile(tree, path, "exec", dont_inherit=True))


def _drop_docstrings(tree: ast.AST) -> None:
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=ast.Constant(value=str()) as text):
                text.value = ""


def _drop_signatures(tree: ast.AST) -> None:
    """Drop the types of functions, each of which would be compiled to a function of its own."""
    for node in ast.walk(tree):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, _Function):
            node.returns = None


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with ZipFile("sources.zip") as sources, ZipFile("compiled.zip", "w") as compiled:
        for entry in sources.infolist():
            form, path = entry.comment.decode().split(" ", 1)
            compiled.writestr(entry.filename, prepared(sources.read(entry), path, form))
