"""S.A.V.E.'s letter: choosing the next case, and waiting while it is written."""

from collections.abc import Generator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.events import Key
from textual.widgets import Static

from gravelight.cases.campaign import Letter
from gravelight.core.errors import GravelightError
from gravelight.engine.party import gather
from gravelight.play.party_choice import PartyChoice
from gravelight.story.adventure import Adventure
from gravelight.tui import palette
from gravelight.tui.screens.base import AppScreen
from gravelight.tui.screens.party import PartyScreen
from gravelight.tui.widgets.key_bar import KeyBar
from gravelight.tui.widgets.menu import Menu, entry


class NewCasePartyScreen(PartyScreen):
    def action_begin(self) -> None:
        app = self.gravelight
        with self.reporting("No case can be offered"):
            party = gather(self.adventure, self.choice.members)
            app.push_screen(NewCaseScreen(Letter(app.saves.folder, party, app.seed), self.choice))


class NewCaseScreen(AppScreen):
    """The case is written a stage at a time, between frames, since a web page has no threads."""

    DEFAULT_CSS = """
    NewCaseScreen .column { max-width: 80; padding: 1 2 0 2; }
    NewCaseScreen VerticalScroll { padding-left: 3; }
    NewCaseScreen #stage { height: 3; padding: 1 0 1 3; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", "Take this case", priority=True),
        Binding("escape", "app.pop_screen", "Back"),
    ]
    is_busy = False

    def __init__(self, letter: Letter, choice: PartyChoice) -> None:
        super().__init__()
        self.letter, self.choice = letter, choice

    def compose(self) -> ComposeResult:
        offers = enumerate(self.letter.offers, 1)
        yield Static("A new case · From S.A.V.E.", classes="bar")
        with Vertical(classes="column"):
            yield Static(Content(self.letter.text), classes="section")
            yield Menu(*(entry(str(n), each.opening.title, each.place) for n, each in offers))
            yield Static(id="stage")
            yield VerticalScroll(Static(id="about"), can_focus=False)
        yield KeyBar()

    @property
    def is_ready(self) -> bool:
        """Whether it can take a key."""
        return not self.is_busy

    def on_option_list_option_highlighted(self) -> None:
        offer = self.letter.offers[self.query_one(Menu).highlighted or 0]
        about = (f"{offer.dateline}\n\n", palette.QUIET), offer.opening.summary
        self.query_one("#about", Static).update(Text.assemble(*about))

    def _show(self, stage: str) -> None:
        self.query_one("#stage", Static).update(Text(stage, palette.TITLE), layout=False)

    def on_option_list_option_selected(self) -> None:
        self.action_accept()

    def on_key(self, event: Key) -> None:
        if event.key.isdecimal() and 1 <= int(event.key) <= len(self.letter.offers):
            event.stop()
            self.query_one(Menu).highlighted = int(event.key) - 1
            self.action_accept()

    def action_accept(self) -> None:
        if not self.is_busy:
            self.is_busy = True
            offer = self.letter.offers[self.query_one(Menu).highlighted or 0]
            self.call_after_refresh(self._go_on, self.letter.accept(offer))

    def _go_on(self, stages: Generator[str, None, Adventure]) -> None:
        self.is_busy = False  # unless there is another stage
        try:
            self._show(f"{next(stages)}…")
        except StopIteration as written:
            with self.reporting("Cannot begin"):
                app = self.gravelight
                app.play(self.choice.begin(app.seed, app.settings.real_dice, written.value))
        except GravelightError as error:
            self._show("")
            self.gravelight.report("This case cannot be written", error)
        else:
            self.is_busy = True
            # By way of the widget: the screen would call back before that had asked to be drawn.
            self.query_one("#stage").call_after_refresh(self._go_on, stages)
