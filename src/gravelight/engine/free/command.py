"""A command of free play, and what its `perform` can do to the game."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError

from gravelight.core.errors import BadAnswer
from gravelight.core.events import Scene
from gravelight.engine.free.withheld import known_context
from gravelight.engine.improvised import read_typed_step, typed_owner, with_entries
from gravelight.engine.run import Run
from gravelight.engine.state import Frame
from gravelight.story.validation.tables import problems_of


class NotNow(BadAnswer):
    """The line is a sound command, which the rules do not allow as things stand."""


@dataclass(frozen=True)
class KeyHelp:
    """The part of a command's help that is worked out from its keys."""

    usage: Sequence[str] = ()  # to follow the command's own
    values: Sequence[str] = ()  # a line on each that is in the usage
    more: Mapping[str, str] = field(default_factory=dict)  # the other keys, by name


@dataclass(frozen=True)
class Command:
    """What a line that begins with `word` does.

    `perform` is handed the rest of the line. It may ask and roll, and it refuses by raising
    `BadAnswer`, which leaves the game as it was.
    """

    word: str
    group: str  # the submenu that lists it, if any does
    summary: str  # one short sentence
    perform: Callable[[Run, str], None]
    usage: str = ""  # what follows the word, such as "[ODDS] QUESTION"
    examples: tuple[str, ...] = ()  # whole lines
    details: tuple[str, ...] = ()  # further paragraphs of its help
    # Given the words after `word` and before the one being typed, those that could come next.
    complete: Callable[[Run, list[str]], Iterable[str]] = lambda run, words: ()
    # For the menu: asks for the rest of the line, or returns None to go back. Without it, the
    # player is shown the help and left to finish the line, unless there is no `usage`.
    compose: Callable[[Run], str | None] | None = None
    describe: Callable[[Run], KeyHelp] = lambda run: KeyHelp()
    takes_any_words: bool = False  # so that a sentence is no likelier to be it for being valid


def by_group(commands: Mapping[str, Command]) -> dict[str, list[Command]]:
    groups: dict[str, list[Command]] = {}
    for command in commands.values():
        if command.group:
            groups.setdefault(command.group, []).append(command)
    return groups


def start_step(run: Run, table: Mapping[str, Any]) -> None:
    """Check a step, written as in an adventure, and have it run once `perform` has returned."""
    owner = typed_owner(table)
    try:
        read_typed_step(known_context(run), owner, tuple(member.id for member in run.members))
    except ValueError as error:
        raise refusal(error) from None
    run.push(Frame(owner))


def entries(run: Run, section: str) -> dict[str, Any]:
    """Return the tables that the player has added to a section, by id."""
    tables = (run.state.improvised or {}).get(section, {})
    return {id: json.loads(table) for id, table in tables.items()}


def add_entries(run: Run, sections: Mapping[str, Mapping[str, Any]]) -> None:
    """Add tables to the game, by section and id, in place of any with the same ids."""
    improvised = dict(run.state.improvised or {})
    for section, tables in sections.items():
        written = {id: json.dumps(table, ensure_ascii=False) for id, table in tables.items()}
        improvised[section] = {**improvised.get(section, {}), **written}
    try:
        run.adventure = with_entries(run.adventure, improvised)
    except ValueError as error:
        raise refusal(error) from None
    run.update(improvised=improvised)


def begin_scene(run: Run, title: str) -> None:
    """Start a new page under a title, which saves are then labelled with."""
    if run.script.is_free:  # a sealed case labels its saves with the place
        run.update(variables={**run.state.variables, "scene": title})
    run.tell(Scene(run.state.node or "", title))


def refusal(error: ValueError) -> BadAnswer:
    """Word the first fault in a table for a player."""
    if isinstance(error, ValidationError):
        problem = next(problems_of(error))
        keys = [each for each in problem.path if isinstance(each, str)]
        is_vague = keys and "'" not in problem.message
        return BadAnswer(f"{keys[-1]}: {problem.message}" if is_vague else problem.message)
    return BadAnswer(str(error))
