"""What the roster and the choice of a party share: a list of characters, beside one's sheet."""

from collections.abc import Callable, Collection
from typing import ClassVar

from textual.binding import Binding, BindingType

from gravelight.engine.party import creation
from gravelight.engine.registry import find_system
from gravelight.engine.wizard import dice_apart
from gravelight.play.drafts import Draft
from gravelight.tui.screens.base import AppScreen


class CharacterListScreen(AppScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "turn(1)", "Read on", show=False, priority=True),
        Binding("pageup", "turn(-1)", "Read back", show=False, priority=True),
    ]

    def create(
        self, system: str, taken: Collection[str], at_random: bool, then: Callable[[str], None]
    ) -> None:
        """Make a character. `then` is given their id, once they are on the roster."""
        app = self.gravelight
        with self.reporting("The roster cannot be read"):
            taken = (*taken, *app.saves.roster.read().living)
            wizard = creation(find_system(system), dice_apart(app.seed), taken, at_random=at_random)
            draft = Draft.of_new_characters(app.saves.folder, system, wizard, taken)
            app.see_through(draft, lambda made: then(made[0].member.id) if made else None)

    def action_turn(self, pages: int) -> None:
        card = self.query_one("#card")
        card.scroll_relative(y=pages * (card.size.height - 1), animate=False)
