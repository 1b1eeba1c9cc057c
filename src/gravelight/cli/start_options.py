"""The options with which `play` and `playtest` start in mid-story."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from gravelight.story.adventure import Adventure

Command = TypeVar("Command", bound=Callable[..., Any])

_OPTIONS = (
    click.option("--at", "node", metavar="NODE", help="For authors: start at that node."),
    click.option(
        "--set", "vars", multiple=True, metavar="NAME=VALUE", help="Start with a variable set."
    ),
    click.option(
        "--give", "items", multiple=True, metavar="[WHO:]ITEM[=N]", help="Start with an item."
    ),
    click.option(
        "--reveal", "handouts", multiple=True, metavar="HANDOUT", help="Start with a handout."
    ),
    click.option("--visited", multiple=True, metavar="NODE", help="Start having been to a node."),
    click.option(
        "--join", "companions", multiple=True, metavar="WHO", help="Start with a companion."
    ),
    click.option(
        "--recall", "recalls", multiple=True, metavar="FACT", help="Start recalling a fact."
    ),
    click.option("--time", metavar="SPAN", help="Start later: '2h 30m', or 'until 23:00'."),
)


def start_options(command: Command) -> Command:
    """Add the options. Each is passed under the name of its key in a flow's `[start]`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def start_from(adventure: "Adventure", flags: Mapping[str, Any]) -> dict[str, Any] | None:
    """Return the start that the options describe, once checked; or None if none was given."""
    from gravelight.engine.start_table import read_start
    from gravelight.engine.typed_starts import typed_items, typed_value

    start = {key: value for key, value in flags.items() if value}
    if not start:
        return None
    kinds = adventure.context.variables
    pairs = map(_name_and_value, flags["vars"])
    start["vars"] = {name: typed_value(text, kinds.get(name, str)) for name, text in pairs}
    start["items"] = typed_items(adventure, flags["items"])
    return read_start(adventure, start).table


def _name_and_value(typed: str) -> tuple[str, str]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise click.UsageError(f"--set needs a value, as in --set {name}=VALUE")
    return name.strip(), value
