"""What the roster and the choice of a party share: a list of characters, beside one's sheet."""

from collections.abc import Callable, Collection
from typing import ClassVar

from textual.binding import Binding, BindingType

from gravelight.engine.party import creation
from gravelight.engine.registry import find_system
from gravelight.engine.sitting import dice_apart
from gravelight.storage.characters import Character
from gravelight.tui.screens.base import AppScreen
from gravelight.tui.screens.sitting import SittingScreen


class CompanyScreen(AppScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "turn(1)", "Read on", show=False, priority=True),
        Binding("pageup", "turn(-1)", "Read back", show=False, priority=True),
    ]

    def create(
        self, system: str, taken: Collection[str], at_random: bool, then: Callable[[str], None]
    ) -> None:
        """`then` is given the new character's id, once they are on the roster."""
        roster = self.gravelight.saves.roster

        def enlist() -> None:
            if sitting.prompt is None:
                with self.reporting("Not on the roster"):
                    then(roster.enlist(Character(system, sitting.result)).member.id)

        with self.reporting("The roster cannot be read"):
            taken, dice = (*taken, *roster.read().living), dice_apart(self.gravelight.seed)
            sitting = creation(find_system(system), dice, taken, at_random=at_random)
            if sitting.prompt:
                self.app.push_screen(SittingScreen(sitting, enlist))
            else:
                enlist()

    def action_turn(self, pages: int) -> None:
        card = self.query_one("#card")
        card.scroll_relative(y=pages * (card.size.height - 1), animate=False)
