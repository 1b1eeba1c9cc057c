"""The debrief, in which each answer stays sealed until the player opens it."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gravelight.core.events import Event, Note, Paragraph, Scene
from gravelight.engine.casebook.debrief import Chapter
from gravelight.play.casebook import SPOILERS
from gravelight.tui.screens.spread import Spread
from gravelight.tui.widgets.menu import entry


class DebriefPanel(Spread[Chapter, None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "unseal", "Open this part", key_display="⏎", priority=True),
        Binding("a", "unseal_all", "Open all"),
    ]
    heading = "Debrief"

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        super().__init__()
        self.chapters, self.sealed = chapters, set(chapters)

    def on_mount(self) -> None:
        self.fill()

    def rows(self) -> Sequence[tuple[Chapter, Option]]:
        return [(e, entry("○" if e in self.sealed else "●", e.title)) for e in self.chapters]

    def page_for(self, chapter: Chapter | None) -> Sequence[Event]:
        if chapter is None:
            return ()
        sealed = Paragraph(SPOILERS), Note("Enter opens this part, and no other.")
        rest = sealed if chapter in self.sealed else chapter.solution
        return Scene("", chapter.title), Paragraph(chapter.summary), *rest

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        wanted = {"unseal": self.chosen in self.sealed, "unseal_all": bool(self.sealed)}
        return wanted.get(action, True)

    def action_unseal(self) -> None:
        self.sealed -= {self.chosen}
        self.fill(self.chosen)

    def action_unseal_all(self) -> None:
        self.sealed.clear()
        self.fill(self.chosen)

    def on_option_list_option_selected(self, _: OptionList.OptionSelected) -> None:
        self.action_unseal()
