"""Menus, such as those that make a character."""

from collections.abc import Iterable

from gravelight.core.prompts import Option, OptionPrompt
from gravelight.core.referee import Referee

BACK = Option("back", "Back", key="b")
DONE = Option("done", "Done", key="d")


def option(id: str, label: str, detail: str = "", locked: str = "") -> Option:
    return Option(id, label, locked, explain=lambda: detail)


def choose(
    context: Referee, text: str, options: Iterable[Option], advice: str | None = None
) -> str:
    """Ask the player to choose. Open options are put first, so that they get the keys."""
    ordered = tuple(sorted(options, key=lambda each: (bool(each.key), bool(each.locked))))
    return context.ask(lambda: OptionPrompt(text, ordered, lambda: advice))
