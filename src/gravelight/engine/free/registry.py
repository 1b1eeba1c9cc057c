"""Where the commands of free play come from."""

from collections.abc import Callable, Iterable
from functools import cache

from gravelight.engine.free import dice
from gravelight.engine.free.command import Command
from gravelight.engine.system import System

# In the menu's order. Each is called once for each rule system.
SOURCES: tuple[Callable[[System], Iterable[Command]], ...] = (dice.commands,)


@cache
def commands_of(system: System) -> dict[str, Command]:
    """Return a system's commands by word."""
    return {command.word: command for source in SOURCES for command in source(system)}
