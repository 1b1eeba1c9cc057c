"""Where the commands of free play come from."""

from collections.abc import Callable, Iterable
from functools import cache

from gravelight.engine.free import dice, helping, session, shortcuts
from gravelight.engine.free.command import Command
from gravelight.engine.free.oracle import asking, clocks, lists, tables
from gravelight.engine.free.steps import commands as steps
from gravelight.engine.free.steps.forms import forms_of
from gravelight.engine.system import System

# In the menu's order. Each is called once for each rule system.
SOURCES: tuple[Callable[[System], Iterable[Command]], ...] = (
    asking.commands,
    tables.commands,
    lists.commands,
    clocks.commands,
    steps.commands,
    shortcuts.commands,
    dice.commands,
    session.commands,
)


@cache
def commands_of(system: System) -> dict[str, Command]:
    """Return a system's commands by word."""
    found = {command.word: command for source in SOURCES for command in source(system)}
    advice = forms_of(system).advice
    found["help"] = Command(
        "help",
        session.GROUP,
        "Explain a command, or find what to roll.",
        lambda run, topic: helping.tell_help(run, found, advice, topic),
        "[WORD]",
        ("help", "help rolls", "help fight", "help climb"),
        complete=lambda run, words: () if words else helping.topics(found),
        compose=lambda run: "",
        takes_any_words=True,
    )
    return found
