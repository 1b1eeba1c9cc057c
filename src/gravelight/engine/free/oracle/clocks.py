"""The command that keeps clocks: named counts of segments, which fill as something nears."""

import re

from gravelight.core.errors import BadAnswer
from gravelight.core.frozen import replace
from gravelight.core.oracle.state import Clock
from gravelight.engine.free.command import Command
from gravelight.engine.free.oracle.keeping import (
    change,
    endings,
    find,
    is_same,
    new_name,
    oracle_of,
    renaming,
)
from gravelight.engine.free.oracle.lists import GROUP
from gravelight.engine.free.oracle.views import clock_in_words, page
from gravelight.engine.run import Run
from gravelight.engine.system import System

MOST_CLOCKS = 12  # they are all shown beside the party
SEGMENTS = range(2, 21)
_VERBS = ("tick", "untick", "fill", "rename", "remove")
_NUMBER_FIRST = re.compile(r"(?P<number>[-+]?\d{1,9})(?: (?P<name>.*))?")
_NUMBER_LAST = re.compile(r"(?P<name>.*) (?P<number>[-+]?\d{1,9})")


def commands(system: System) -> list[Command]:
    return [
        Command(
            "clock",
            GROUP,
            "Make a clock for something that draws near, or move one.",
            _perform,
            "SEGMENTS NAME | tick|untick|fill|rename|remove NAME",
            ("clock 6 The river rises", "clock tick river", "clock tick river 2", "clock"),
            (
                "A part of a name is enough to pick it out. To rename: clock rename OLD = NEW.",
                "Clocks move only when you move them. By itself, clock shows them all.",
            ),
            _complete,
        )
    ]


def _names(run: Run) -> list[str]:
    return [clock.name for clock in oracle_of(run).clocks]


def _complete(run: Run, words: list[str]) -> list[str]:
    if not words:
        return [*(_VERBS if _names(run) else ()), "4", "6", "8"]
    return endings(words[1:], _names(run)) if words[0] in _VERBS else []


def _perform(run: Run, rest: str) -> None:
    verb, _, typed = rest.partition(" ")
    if rest in ("", "show", "list"):
        run.tell(page("Clocks", [*map(clock_in_words, oracle_of(run).clocks)] or ["None yet."]))
    elif verb in ("tick", "untick"):
        _tick(run, typed, 1 if verb == "tick" else -1)
    elif verb == "fill":
        clock = _clock(run, typed)
        _put(run, clock, replace(clock, filled=clock.segments))
    elif verb == "rename":
        old, new = renaming(typed, _names(run), "clock")
        clock = _clock(run, old)
        _put(run, clock, replace(clock, name=new))
    elif verb == "remove":
        clock = _clock(run, typed)
        change(run, clocks=tuple(each for each in oracle_of(run).clocks if each != clock))
        run.note(f"Clocks: removed “{clock.name}”.")
    else:
        _make(run, typed if verb in ("add", "make", "new") else rest)


def _name_and_number(typed: str) -> tuple[str, int | None]:
    found = _NUMBER_FIRST.fullmatch(typed) or _NUMBER_LAST.fullmatch(typed)
    return (found["name"] or "", int(found["number"])) if found else (typed, None)


def _make(run: Run, typed: str) -> None:
    name, segments = _name_and_number(typed)
    if segments is None or segments not in SEGMENTS:
        raise BadAnswer(
            f"a new clock needs from {SEGMENTS[0]} to {SEGMENTS[-1]} segments, as in "
            "'clock 6 The river rises'; to move one, write 'clock tick NAME'"
        )
    if len(clocks := oracle_of(run).clocks) >= MOST_CLOCKS:
        raise BadAnswer(f"there can be {MOST_CLOCKS} clocks at once; remove one first")
    clock = Clock(new_name(name, _names(run), "clock"), segments)
    change(run, clocks=(*clocks, clock))
    run.note(f"{clock_in_words(clock)}.")


def _tick(run: Run, typed: str, direction: int) -> None:
    is_a_name = any(is_same(typed, name) for name in _names(run))  # such as "Room 13"
    name, count = (typed, None) if is_a_name else _name_and_number(typed)
    if count is not None and count < 1:
        raise BadAnswer("a clock moves by 1 or more; 'clock untick' turns it back")
    clock = _clock(run, name)
    filled = max(0, min(clock.segments, clock.filled + direction * (count or 1)))
    if filled == clock.filled:
        raise BadAnswer(f"'{clock.name}' is already {'full' if filled else 'empty'}")
    _put(run, clock, replace(clock, filled=filled))


def _clock(run: Run, typed: str) -> Clock:
    name = find(typed, _names(run), "clock")
    return next(clock for clock in oracle_of(run).clocks if clock.name == name)


def _put(run: Run, old: Clock, new: Clock) -> None:
    change(run, clocks=tuple(new if each == old else each for each in oracle_of(run).clocks))
    has_struck = new.is_full and not old.is_full
    run.note(f"{clock_in_words(new)}.{' Its time has come.' if has_struck else ''}")
