"""The menus of a fight: their keys, their submenus, Back and Auto. A system gives the entries."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import Generic, Literal, TypeVar

from gravelight.core.events import Modifier
from gravelight.core.frozen import replace
from gravelight.core.narration import signed
from gravelight.core.odds import percent
from gravelight.core.prompts import LazyPrompt, Option, Prompt
from gravelight.core.referee import Referee
from gravelight.engine.menus import BACK

T = TypeVar("T")

AUTO = Option("auto", "Auto: the whole fight", key="f")
AUTO_ROUND = Option("auto-round", "Auto: this round", key="a")
ALL_RUN = Option("all-run", "Everyone run", key="x")

# Letters that mean the same in every system, as an option's `key` or else its `other_key`.
AIM_KEY, GRAPPLE_KEY, POWERS_KEY, MORE_KEY = "h", "g", "p", "z"

Auto = Literal["", "round", "fight"]  # how long the program is to play the party
_POOR = Fraction(1, 3)


def chance_to(what: str, odds: Fraction, modifiers: Iterable[Modifier] = (), least: int = 1) -> str:
    """Word an order's chance. If that is poor, name its biggest hindrance of `least` or more."""
    worst = min(modifiers, key=lambda each: each.amount, default=None)
    is_hindered = worst and worst.amount <= -least and odds < _POOR
    why = f" ({signed(worst.amount)} {worst.name})" if worst and is_hindered else ""
    return f"{percent(odds)} to {what}{why}"


def is_in_a_fight(prompt: Prompt | None) -> bool:
    """Return whether the prompt is one that Auto can take over from."""
    options = prompt.options if prompt else ()
    return any((each.id, each.key) == (AUTO.id, AUTO.key) for each in options)


class Menu(Generic[T]):
    """A question and its entries, which are not worked out for a bot that only asks for Auto.

    Back leads to its `parent`, or else to the main menu.
    """

    def __init__(
        self,
        title: str,
        entries: "Callable[[], Iterable[Entry[T]]]",
        parent: "Menu[T] | None" = None,
    ) -> None:
        self.title, self._work_out, self.parent = title, entries, parent
        self._listed: list[Entry[T]] = []

    def options(self) -> list[Option]:
        self._listed = self._listed or list(self._work_out())
        return [option for option, _ in self._listed]

    def pick(self, id: str) -> "T | Menu[T]":
        """Return what the option with this id gives."""
        entries = self._listed or self._work_out()  # nothing is listed when an action runs again
        chosen = next(value for option, value in entries if option.id == id)
        return chosen() if callable(chosen) else chosen


# An option, and what choosing it gives: a value, a submenu, or a function that makes either.
Entry = tuple[Option, T | Menu[T] | Callable[[], T | Menu[T]]]


class Chooser:
    """Puts menus to the player, until they hand the round or the fight over to Auto."""

    def __init__(
        self,
        referee: Referee,
        auto: Auto = "",
        *,
        auto_round: Option = AUTO_ROUND,
        auto_round_in_submenus: bool = True,
    ) -> None:
        self.referee, self.auto, self._auto_round = referee, auto, auto_round
        back = replace(BACK, sensible=True)  # so it is highlighted if no entry above it is
        self._under_submenus = (back, auto_round, AUTO) if auto_round_in_submenus else (back, AUTO)

    @property
    def auto_to_the_end(self) -> bool:
        """Whether Auto is to play the rest of the fight."""
        return self.auto == "fight"

    def choose(self, main: Menu[T]) -> T | None:
        """Ask until an entry gives a value, and return it. Return None if Auto is to choose."""
        menu = main
        while not self.auto:
            footer = (self._auto_round, AUTO) if menu is main else self._under_submenus
            answer = self.referee.ask(partial(_prompt, menu, footer))
            if answer in (self._auto_round.id, AUTO.id):
                self.auto = "fight" if answer == AUTO.id else "round"
                continue
            chosen = (menu.parent or main) if answer == BACK.id else menu.pick(answer)
            if not isinstance(chosen, Menu):
                return chosen
            menu = chosen
        return None


def _prompt(menu: Menu[T], footer: Iterable[Option]) -> LazyPrompt:
    return LazyPrompt(menu.title, lambda: (*menu.options(), *footer), lambda: AUTO.id)
