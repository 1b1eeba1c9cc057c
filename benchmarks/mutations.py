"""Makes small random changes to the lower layers, one at a time, and counts those a test catches.

It works on a temporary copy of a commit. A mutation meets up to three rounds of tests: its own
layer's, the rest of `LOWER_LAYERS` with the kept flows, and `THEIR_USERS`. A run of the unchanged
code first shows which tests reach each mutated statement. The mutation meets only those, quickest
first, for up to `--seconds` a round. So the whole suite may catch more than is counted here.
"""

import argparse
import ast
import json
import os
import random
import shutil
import signal
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

NEAREST = {
    "core": "tests/core",
    "engine": "tests/engine",
    "story": "tests/story",
    "storage": "tests/storage",
    "play": "tests/storage",
}
LOWER_LAYERS = [*sorted(set(NEAREST.values())), "tests/kept", "adventures"]
THEIR_USERS = ["tests/authoring", "tests/cli", "tests/strangers", "tests/systems/test_*.py"]
SWAPS = {
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.Is: ast.IsNot,
    ast.IsNot: ast.Is,
    ast.And: ast.Or,
    ast.Or: ast.And,
}

# A pytest plugin for the copy. It keeps only the chosen tests, and notes what each test does.
PLUGIN = """
import json, os
noted = set()

def note(*entry):
    if entry not in noted:
        noted.add(entry)
        with open(NOTES, "a", encoding="utf-8") as notes:
            print(json.dumps(entry), file=notes)

def reach(number, environ=os.environ):
    note("reached", environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0], number)

def pytest_collection_modifyitems(items):
    with open(CHOSEN, encoding="utf-8") as file:
        if chosen := json.load(file):
            by_id = {item.nodeid: item for item in items}
            items[:] = [by_id[id] for id in chosen if id in by_id]

def pytest_runtest_logreport(report):
    if report.failed or report.when == "call":
        note(report.outcome, report.nodeid, report.duration)
"""


@dataclass(frozen=True)
class Mutation:
    number: int
    file: str  # under src/gravelight
    place: int  # the node's position in ast.walk
    kind: str


def kinds(node: ast.AST) -> list[str]:
    """The kinds of mutation that apply to a node."""
    match node:
        case ast.Compare():
            return ["comparison"]
        case ast.BoolOp():
            return ["boolean"]
        case ast.Constant(value=int()):
            return ["constant"]
        case ast.If() | ast.IfExp() | ast.While() if ast.unparse(node.test) != "TYPE_CHECKING":
            return ["negation"]
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.Raise() | ast.Delete():
            return ["drop"]
        case ast.Continue() | ast.Break() | ast.Assign(targets=[ast.Attribute() | ast.Subscript()]):
            return ["drop"]
    return []


def mutate(node: ast.AST, kind: str) -> None:
    if kind == "comparison":
        node.ops[0] = SWAPS[type(node.ops[0])]()
    elif kind == "boolean":
        node.op = SWAPS[type(node.op)]()
    elif kind == "constant":
        node.value = not node.value if isinstance(node.value, bool) else node.value + 1
    elif kind == "negation":
        node.test = ast.UnaryOp(ast.Not(), node.test)
    else:
        node.__class__ = ast.Pass


def sample(sources: dict[str, str], count: int, seed: int) -> list[Mutation]:
    possible = [
        (file, place, kind)
        for file, text in sorted(sources.items())
        for place, node in enumerate(ast.walk(ast.parse(text)))
        for kind in kinds(node)
    ]
    print(f"{count} of {len(possible)} possible mutations, with seed {seed}")
    chosen = random.Random(seed).sample(possible, count)
    return [Mutation(number, *each) for number, each in enumerate(chosen, 1)]


def mutated(text: str, mutation: Mutation) -> tuple[str, str]:
    """The changed module, and a description of the change."""
    tree = ast.parse(text)
    node = list(ast.walk(tree))[mutation.place]
    mutate(node, mutation.kind)
    now = ast.unparse(node).splitlines()[0][:70]
    return ast.unparse(tree), f"{mutation.file}:{node.lineno} {mutation.kind}, now `{now}`"


def with_probes(text: str, mutations: list[Mutation]) -> tuple[str, set[int]]:
    """The module with a probe before each mutated statement, and the mutations run on import.

    One that is run on import, such as a constant, gets a probe in each function of its module.
    """
    tree, on_import = ast.parse(text), set()
    nodes = list(ast.walk(tree))
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    blocks = [
        block
        for function in functions
        for node in ast.walk(function)
        for field in ("body", "orelse", "finalbody")
        if isinstance(block := getattr(node, field, None), list)
    ]
    for mutation in mutations:
        probe = ast.parse(f"__import__('mutation_plugin').reach({mutation.number})").body[0]
        target = nodes[mutation.place]
        around = [(b, step) for b in blocks for step in b if target in ast.walk(step)]
        if around:
            block, statement = around[-1]
            block.insert(block.index(statement), probe)
        else:
            on_import.add(mutation.number)
            for function in functions:
                function.body.insert(1 if ast.get_docstring(function) else 0, probe)
    return ast.unparse(tree), on_import


class Copy:
    """A commit, unpacked into a folder where it can be changed and tested."""

    def __init__(self, root: Path, commit: str, tests_commit: str) -> None:
        self.root, self.package = root, root / "src/gravelight"
        self.unpack(commit)
        shutil.rmtree(root / "tests")
        self.unpack(tests_commit, "tests")
        self.notes, self.chosen = root / "notes.jsonl", root / "chosen.json"
        paths = f"NOTES, CHOSEN = {str(self.notes)!r}, {str(self.chosen)!r}"
        (root / "src/mutation_plugin.py").write_text(paths + PLUGIN, "utf-8")
        self.sources = {
            path.relative_to(self.package).as_posix(): path.read_text("utf-8")
            for layer in NEAREST
            for path in (self.package / layer).rglob("*.py")
        }

    def unpack(self, *what: str) -> None:
        archive = subprocess.check_output(["git", "archive", *what], cwd=Path(__file__).parents[1])
        subprocess.run(["tar", "-x", "-C", self.root], input=archive, check=True)

    def test(self, changes: dict[str, str], paths: list[str], chosen=(), limit=None):
        """Runs pytest with some modules changed. Returns its status (None if it hung) and notes."""
        self.notes.write_text("")
        self.chosen.write_text(json.dumps(chosen))
        for file, text in changes.items():
            (self.package / file).write_text(text, "utf-8")
        command = [sys.executable, "-m", "pytest", "-p", "mutation_plugin", "--tb=no", *paths]
        process = subprocess.Popen(
            [*command, "--basetemp", self.root / "temp", *(["-x"] if chosen else [])],
            cwd=self.root,
            env={**os.environ, "PYTHONPATH": str(self.root / "src"), "PYTHONDONTWRITEBYTECODE": ""},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        try:
            status = process.wait(limit)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        for file in changes:
            (self.package / file).write_text(self.sources[file], "utf-8")
        return status, [json.loads(line) for line in self.notes.read_text("utf-8").splitlines()]

    def survey(self, mutations: list[Mutation], patterns: list[str]):
        """Times the tests that pass unmutated, and lists for each mutation those worth running."""
        changes, on_import = {}, set()
        for file in {mutation.file for mutation in mutations}:
            here = [mutation for mutation in mutations if mutation.file == file]
            changes[file], found = with_probes(self.sources[file], here)
            on_import |= found
        paths = [str(path) for pattern in patterns for path in sorted(self.root.glob(pattern))]
        _, notes = self.test(changes, paths)
        failed = {test for what, test, _ in notes if what == "failed"}
        times = {
            test: time for what, test, time in notes if what == "passed" and test not in failed
        }
        if not times:
            sys.exit(f"No test passes in {' '.join(patterns)}.")
        print(f"{' '.join(patterns)}: {len(times)} tests; failing, so left out: {sorted(failed)}")
        reaching = defaultdict(list)
        for what, test, number in notes:
            if what == "reached" and test in times:
                reaching[number].append(test)
        for number in {*reaching, *on_import}:
            rest = sorted(times, key=times.get) if number in on_import else []
            reaching[number] = list(dict.fromkeys(sorted(reaching[number], key=times.get) + rest))
        return times, reaching


def catcher(copy: Copy, change: dict[str, str], tests: list[str], limit: float) -> str | None:
    """Names what catches the change. A test counts only if it passes on the unchanged code."""
    while tests:
        files = sorted({test.partition("::")[0] for test in tests})
        status, notes = copy.test(change, files, tests, limit)
        if status == 0:
            break
        failed = next((test for what, test, _ in notes if what == "failed"), None)
        if failed is None:
            return "the time limit" if status is None else "collection"
        if copy.test({}, files, tests[: tests.index(failed) + 1], limit)[0] == 0:
            return failed
        print(f"     Left out, since it fails unmutated in this order: {failed}")
        tests = [test for test in tests if test != failed]
    return None


def quickest(tests: list[str], times: dict[str, float], seconds: float) -> list[str]:
    """The first of the tests, up to the one that uses up the time."""
    spent = accumulate((times[test] for test in tests), initial=0)
    return [test for test, before in zip(tests, spent, strict=False) if before < seconds]


def survivors(copy: Copy, mutations: list[Mutation], patterns: list[str], seconds: float):
    """Runs each mutation against those of these tests that reach it, its own layer's first."""
    times, reaching = copy.survey(mutations, patterns)
    left = []
    for mutation in mutations:
        text, description = mutated(copy.sources[mutation.file], mutation)
        tests, met, caught = reaching[mutation.number], 0, None
        nearest = NEAREST[mutation.file.partition("/")[0]]
        for is_near in (True, False):
            chosen = quickest(
                [t for t in tests if t.startswith(nearest) == is_near], times, seconds
            )
            limit = 30 + 3 * sum(times[test] for test in chosen)
            caught = caught or catcher(copy, {mutation.file: text}, chosen, limit)
            met += len(chosen)
        verdict = f"caught by {caught[:110]}" if caught else f"passed {met} of {len(tests)} tests"
        print(f"{mutation.number:4} {description}: {verdict}", flush=True)
        if not caught:
            left.append(mutation)
    return left


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commit", default="HEAD", help="the commit to mutate")
    parser.add_argument("--tests-commit", help="take tests/ from this commit instead")
    parser.add_argument("--only", type=int, nargs="+", help="run only these numbers of the sample")
    parser.add_argument("--tests", nargs="+", help="run these tests in place of the three rounds")
    parser.add_argument("--seconds", type=float, default=6, help="of tests, a mutation and round")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        copy = Copy(Path(folder), options.commit, options.tests_commit or options.commit)
        mutations = sample(copy.sources, options.count, options.seed)
        left = tried = [m for m in mutations if not options.only or m.number in options.only]
        for patterns in [options.tests] if options.tests else [LOWER_LAYERS, THEIR_USERS]:
            if left:
                left = survivors(copy, left, patterns, options.seconds)
            print(f"Caught {len(tried) - len(left)} of {len(tried)}. Left:", end=" ")
            print(*(mutation.number for mutation in left), flush=True)


if __name__ == "__main__":
    main()
