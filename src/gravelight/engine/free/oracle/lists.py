"""The commands that keep the player's lists of threads, people and places."""

from functools import partial

from gravelight.core.errors import BadAnswer
from gravelight.core.frozen import replace
from gravelight.core.line_prompt import ASIDE
from gravelight.core.oracle.state import LISTS, Entry
from gravelight.engine.free.command import Command
from gravelight.engine.free.oracle.keeping import (
    bare_name,
    change,
    endings,
    find,
    is_same,
    new_name,
    oracle_of,
    renaming,
)
from gravelight.engine.free.oracle.views import list_lines, page, summary
from gravelight.engine.run import Run
from gravelight.engine.system import System

GROUP = "Lists and clocks"
MOST_OPEN = 100  # on one list: the faces of a d100
_VERBS = ("add", "close", "reopen", "rename", "remove", "list")


def commands(system: System) -> list[Command]:
    about = "Show your lists, the clocks and the tension."
    return [
        _command("thread", "thread", "a goal or an open question", "Who rang the bell?", "bell"),
        _command("npc", "person", "a person", "Mother Ansel", "Ansel"),
        _command("place", "place", "a place", "the old mill", "mill"),
        Command("lists", GROUP, about, _show_all, examples=("lists",)),
    ]


def _command(word: str, kind: str, what: str, name: str, part: str) -> Command:
    return Command(
        word,
        GROUP,
        f"List {what}, for events to draw on.",
        partial(_perform, kind),
        "[close|reopen|rename|remove] NAME",
        (f"{word} {name}", f"{word} close {part}", word),
        (
            f"A part of a name is enough to pick it out. To rename: {word} rename OLD = NEW.",
            f"What is closed stays on the list, but events leave it alone. By itself, {word} "
            "shows the list.",
        ),
        partial(_complete, kind),
        takes_any_words=True,
    )


def _show_all(run: Run, rest: str) -> None:
    if rest:
        raise BadAnswer("'lists' takes nothing after it")
    run.tell(summary(oracle_of(run)))


def _names(run: Run, kind: str, verb: str) -> list[str]:
    """List the names that a verb can apply to."""
    oracle = oracle_of(run)
    current, closed = oracle.names(kind), oracle.names(kind, closed=True)
    return {"close": current, "reopen": closed}.get(verb, current + closed)


def _complete(kind: str, run: Run, words: list[str]) -> list[str]:
    if not words:
        return list(_VERBS)
    takes_a_name = words[0] in _VERBS and words[0] not in ("add", "list")
    return endings(words[1:], _names(run, kind, words[0])) if takes_a_name else []


def _perform(kind: str, run: Run, rest: str) -> None:
    verb, _, typed = rest.partition(" ")
    title, names = LISTS[kind], _names(run, kind, verb)
    if rest in ("", "list"):
        run.tell(page(title, list_lines(oracle_of(run), kind) or ["None yet."]))
    elif verb == "rename":
        old, new = renaming(typed, names, kind)
        _alter(run, kind, old, name=new)
        run.note(f"{title}: “{old}” is now “{new}”.", topic=ASIDE)
    elif verb == "remove":
        name = find(typed, names, kind)
        kept = (e for e in oracle_of(run).entries if (e.kind, e.name) != (kind, name))
        change(run, entries=tuple(kept))
        run.note(f"{title}: removed “{name}”.", topic=ASIDE)
    elif verb == "close":
        name = find(typed, names, f"open {kind}")
        _alter(run, kind, name, is_closed=True)
        run.note(f"{title}: closed “{name}”.", topic=ASIDE)
    elif verb == "reopen":
        name = find(typed, names, f"closed {kind}")
        _check_room(run, kind)
        _alter(run, kind, name, is_closed=False)
        run.note(f"{title}: reopened “{name}”.", topic=ASIDE)
    elif kind == "person" and (old := _described_anew(rest, names) if verb != "add" else ""):
        _alter(run, kind, old, name=new_name(rest, names, kind))
        run.note(f"{title}: “{old}” is now “{rest}”.", topic=ASIDE)
    else:
        name = new_name(typed if verb == "add" else rest, names, kind)
        _check_room(run, kind)
        change(run, entries=(*oracle_of(run).entries, Entry(kind, name)))
        run.note(f"{title}: added “{name}”.", topic=ASIDE)


def _described_anew(typed: str, names: list[str]) -> str:
    """Find whoever is listed by just the name that a fuller entry begins with."""
    return next((each for each in names if is_same(each, bare_name(typed))), "")


def _check_room(run: Run, kind: str) -> None:
    if len(oracle_of(run).names(kind)) >= MOST_OPEN:
        raise BadAnswer(f"a list can have {MOST_OPEN} open at once; close one first")


def _alter(run: Run, kind: str, old: str, *, name: str = "", is_closed: bool | None = None) -> None:
    def altered(entry: Entry) -> Entry:
        if (entry.kind, entry.name) != (kind, old):
            return entry
        closed = entry.is_closed if is_closed is None else is_closed
        return replace(entry, name=name or old, is_closed=closed)

    change(run, entries=tuple(map(altered, oracle_of(run).entries)))
