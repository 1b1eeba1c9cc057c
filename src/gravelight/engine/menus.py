"""Menus, such as those that make a character."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from gravelight.core.prompts import Option, OptionPrompt
from gravelight.core.referee import Referee

T = TypeVar("T")

BACK = Option("back", "Back", key="b")
DONE = Option("done", "Done", key="d")
AT_WILL = Option("/do", "Do something else")  # unlisted, at every story prompt


def option(id: str, label: str, detail: str = "", locked: str = "") -> Option:
    return Option(id, label, locked, explain=lambda: detail)


def interlude(id: str, label: str, detail: str, *, advised: bool) -> Option:
    """Make an option between scenes, which the careful bot takes if advised and else leaves."""
    return Option(id, label, advised=advised, unwise=not advised, explain=lambda: detail)


def any_of(referee: Referee, among: Sequence[T]) -> T:
    """Pick one at random, without moving any roll."""
    return among[referee.flavour(len(among))]


def choose(
    context: Referee, text: str, options: Iterable[Option], advice: str | None = None
) -> str:
    """Ask the player to choose. Open options are put first, so that they get the keys."""
    ordered = tuple(sorted(options, key=lambda each: (bool(each.key), bool(each.locked))))
    return context.ask(lambda: OptionPrompt(text, ordered, lambda: advice))
