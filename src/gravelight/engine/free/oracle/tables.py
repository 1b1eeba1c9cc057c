"""The commands that roll on tables: the oracle's prompts, and the player's own."""

import re
from functools import partial

from gravelight.core.errors import BadAnswer
from gravelight.core.grammar import capitalised, counted
from gravelight.core.line_prompt import ASIDE
from gravelight.core.oracle.rolling import NoResult, Roller
from gravelight.core.oracle.state import LISTS
from gravelight.core.oracle.tables import NO_DICE, Table, key_of
from gravelight.engine.free.command import Command
from gravelight.engine.free.oracle.keeping import endings, find, oracle_of
from gravelight.engine.free.oracle.sources import (
    SEALED_FILE,
    make_table,
    own_faults,
    own_tables,
    system_tables,
)
from gravelight.engine.free.oracle.views import page
from gravelight.engine.run import Run
from gravelight.engine.system import System

GROUP = "The oracle"
_PROMPTS = {
    "event": "Have something happen, drawing on your lists.",
    "what": "Suggest what is going on, and what lies behind it.",
    "who": "Suggest a person.",
    "where": "Suggest a place.",
}
_MODIFIER = re.compile(r"(?P<name>.*?) (?P<modifier>[-+]\d{1,4})")
_ENDS_A_SENTENCE = re.compile(r"[.!?…。][\"'”’)]*$")
_MADE = "table omens = a bell; crows; a cold draught"
_WHERE_THEY_GO = (
    f"Make a small table by typing it: {_MADE}. For larger ones, type files, which makes the "
    "folders for your tables and creatures, and says where they are."
)


def commands(system: System) -> list[Command]:
    prompts = [
        Command(word, GROUP, summary, partial(_prompt, system, word), examples=(word,))
        for word, summary in _PROMPTS.items()
        if word in system_tables(system)
    ]
    table = Command(
        "table",
        GROUP,
        "Roll on a table of your own, or on one of the oracle's.",
        partial(_roll, system),
        "NAME [+N|-N] | NAME = ROW; ROW…",
        (*(("table who name", "table what thing") if prompts else ()), _MADE),
        (_WHERE_THEY_GO, "table thread, table person and table place pick from your lists."),
        lambda run, words: endings(words, _names(system, run)),
    )
    summary = "List the tables, and any faults in your files."
    listing = Command("tables", GROUP, summary, partial(_show, system), examples=("tables",))
    return [*prompts, table, listing]


def tell_result(system: System, run: Run, label: str, name: str, modifier: int = 0) -> None:
    """Roll on a table, and tell the result in one line."""
    harmless = system_tables(system, SEALED_FILE) if run.state.is_sealed else {}
    roller = Roller(run, {**system_tables(system), **own_tables(run), **harmless}, oracle_of(run))
    try:
        result = capitalised(roller.result(name, modifier))
    except NoResult as error:  # not refused, since the player may have rolled dice for it
        run.note(f"{label}: no result, since {error}.", "bad")
    else:
        run.update(oracle=roller.state)
        run.note(f"{label}: {result}{'' if _ENDS_A_SENTENCE.search(result) else '.'}")


def _prompt(system: System, word: str, run: Run, rest: str) -> None:
    if rest:  # such as "who is at the door?", which would lose its words
        raise BadAnswer(f"'{word}' takes nothing after it")
    tell_result(system, run, capitalised(word), word)


def _names(system: System, run: Run) -> list[str]:
    tables = {**system_tables(system), **own_tables(run)}
    return [*(table.name for table in tables.values()), *LISTS]


def _roll(system: System, run: Run, rest: str) -> None:
    if not rest:
        return _show(system, run, rest)
    if "=" in rest:
        return _make(system, run, rest)
    found = _MODIFIER.fullmatch(rest)
    typed, modifier = (found["name"], int(found["modifier"])) if found else (rest, 0)
    name = _table_meant(system, run, typed)
    if modifier and name in LISTS:
        raise BadAnswer("a list takes no modifier")
    label = f"{capitalised(name)} {modifier:+}" if modifier else capitalised(name)
    return tell_result(system, run, label, name, modifier)


def _make(system: System, run: Run, rest: str) -> None:
    name, _, written = (each.strip() for each in rest.partition("="))
    rows = [e.strip() for e in written.split(";" if ";" in written else ",") if e.strip()]
    if not (name and rows[1:]):
        raise BadAnswer(f"a new table needs a name and two rows or more, as in: {_MADE}")
    make_table(system, run, name, rows)
    run.note(f"New table: {name}, with {counted(len(rows), 'row')}.", topic=ASIDE)


def _table_meant(system: System, run: Run, typed: str) -> str:
    """Find a table by all or a part of its name. The player's come before the oracle's."""
    wanted, names, own = key_of(typed), _names(system, run), own_tables(run)
    faults = dict(reversed(own_faults(run)))
    if wanted in faults:
        raise BadAnswer(faults[wanted])
    if wanted not in map(key_of, names):
        if alike := [key for key in {**own, **faults} if wanted in key]:
            if alike[0] in faults and not alike[1:]:
                raise BadAnswer(faults[alike[0]])
            names = [own[key].name for key in alike if key not in faults] or names
        elif faults and not any(wanted in key_of(name) for name in names):
            raise BadAnswer(f"there is no table '{typed}'; 'tables' lists the faults in your files")
    return find(typed, names, "table")


def _show(system: System, run: Run, rest: str) -> None:
    if rest:
        raise BadAnswer("'tables' takes nothing after it")
    own = own_tables(run)
    run.tell(page("Your tables", [*map(_described, own.values()), _WHERE_THEY_GO]))
    if faults := own_faults(run):
        run.tell(page("Faults in your files", [message for _, message in faults]))
    if names := [table.name for key, table in system_tables(system).items() if key not in own]:
        run.tell(page("The oracle's tables", [", ".join(sorted(names))]))


def _described(table: Table) -> str:
    dice = "" if table.dice in ("", NO_DICE) else f"{table.dice}, "
    return f"{table.name} ({dice}{counted(len(table.rows), 'row')})"
