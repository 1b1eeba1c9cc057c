"""The menu of a free game, which makes a line for a player who does not want to type one."""

from collections.abc import Mapping, Sequence
from functools import partial

from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.free.command import Command, by_group
from gravelight.engine.free.helping import tell_page
from gravelight.engine.menus import BACK, option
from gravelight.engine.run import Run

_MOST_NAMED = 5  # of a group's commands, beside it


def choose_a_line(run: Run, commands: Mapping[str, Command]) -> tuple[str, bool]:
    """Return a line, and whether it is finished. It is empty if the player backs out."""
    groups = by_group(commands)
    while (group := run.ask(partial(_groups, groups))) != BACK.id:
        while (word := run.ask(partial(_commands, group, groups[group]))) != BACK.id:
            command = commands[word]
            if command.compose is None and command.usage:
                tell_page(run, command)
                return f"{word} ", False
            if (rest := command.compose(run) if command.compose else "") is not None:
                return f"{word} {rest}".strip(), True
    return "", False


def _groups(groups: Mapping[str, Sequence[Command]]) -> OptionPrompt:
    def sample(commands: Sequence[Command]) -> str:
        more = ", …" if commands[_MOST_NAMED:] else ""
        return ", ".join(each.word for each in commands[:_MOST_NAMED]) + more

    options = (option(group, group, sample(each)) for group, each in groups.items())
    return OptionPrompt("What do you call on?", (*options, BACK))


def _commands(group: str, commands: Sequence[Command]) -> OptionPrompt:
    options = (Option(e.word, e.word, explain=partial(str, e.summary)) for e in commands)
    return OptionPrompt(group, (*options, BACK))
