"""Reads and changes the oracle's part of the state, and finds the names that are kept in it."""

import re
from collections.abc import Sequence
from typing import Any

from gravelight.core.errors import BadAnswer
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.matching import suggestion, unaccented
from gravelight.core.oracle.state import Entry, OracleState
from gravelight.engine.free.command import entries
from gravelight.engine.run import Run

LONGEST_NAME = 80
_DESCRIPTION = re.compile(r"\s*(?:[,;:(–—]| - ).*")


def oracle_of(run: Run) -> OracleState:
    """Return the oracle's state. Anyone who has been brought into the game is on its list."""
    oracle = run.state.oracle or OracleState()
    for id, person in entries(run, "people").items():
        if id not in oracle.noticed:
            name = person.get("name", id)
            is_listed = any(e.kind == "person" and _is_called(e.name, name) for e in oracle.entries)
            added = () if is_listed else (Entry("person", name),)
            oracle = replace(oracle, entries=oracle.entries + added, noticed=(*oracle.noticed, id))
    return oracle


def bare_name(entry: str) -> str:
    """Return a name without what describes it: "Mrs Orrin, the ferrywoman" is "Mrs Orrin"."""
    return _DESCRIPTION.sub("", entry)


def _is_called(entry: str, name: str) -> bool:
    own, listed_as = (set(unaccented(bare_name(each)).split()) for each in (name, entry))
    return own <= listed_as


def change(run: Run, **changes: Any) -> None:
    run.update(oracle=replace(oracle_of(run), **changes))


def is_same(one: str, other: str) -> bool:
    return unaccented(one) == unaccented(other)


def new_name(typed: str, taken: Sequence[str], kind: str) -> str:
    """Check a name that is to be added. Raises BadAnswer."""
    name = typed.strip()
    if not unaccented(name):
        raise BadAnswer(f"the {kind} needs a name")
    if len(name) > LONGEST_NAME:
        raise BadAnswer(f"a name can be at most {LONGEST_NAME} characters long")
    if same := next((each for each in taken if is_same(each, name)), None):
        raise BadAnswer(f"there is already a {kind} '{same}'")
    return name


def find(typed: str, names: Sequence[str], kind: str) -> str:
    """Find a name from all or a part of it. If there is only one, it can be left out."""
    if not names:
        raise BadAnswer(f"there is no {kind} yet")
    wanted = unaccented(typed)
    found = [name for name in names if unaccented(name) == wanted]
    found = found or [name for name in names if wanted in unaccented(name)]
    if not found:
        raise BadAnswer(f"there is no {kind} '{typed}'{suggestion(typed, names)}")
    if len(found) > 1:
        some = listed([f"'{name}'" for name in found[:8]], "or")
        raise BadAnswer(f"say which {kind}{', such as' if found[8:] else ':'} {some}")
    return found[0]


def renaming(typed: str, names: Sequence[str], kind: str) -> tuple[str, str]:
    """Read "OLD = NEW". The old name is one of `names`. Raises BadAnswer."""
    before, mark, after = typed.partition("=")
    if not mark:
        raise BadAnswer("put = between the old name and the new")
    old = find(before.strip(), names, kind)
    return old, new_name(after, [name for name in names if name != old], kind)


def endings(words: Sequence[str], names: Sequence[str]) -> list[str]:
    """For completion: what is left of each name that begins with these whole words."""
    typed = [word.casefold() for word in words]
    return [
        " ".join(parts[len(typed) :])
        for parts in map(str.split, names)
        if len(parts) > len(typed) and [e.casefold() for e in parts[: len(typed)]] == typed
    ]
