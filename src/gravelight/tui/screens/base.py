"""What screens have in common."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, TypeVar, cast

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.events import Click
from textual.screen import ModalScreen, Screen
from textual.widgets import Input, Static

from gravelight.core.errors import GravelightError
from gravelight.tui.app_base import BaseApp
from gravelight.tui.widgets.key_bar import KeyBar

T = TypeVar("T")
PanelPage = tuple[str, RenderableType]  # a title, and what is under it


class AppScreen(Screen[None]):
    @property
    def gravelight(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @contextmanager
    def reporting(self, heading: str) -> Iterator[None]:
        try:
            yield
        except GravelightError as error:
            self.gravelight.report(heading, error)


class Panel(ModalScreen[T | None]):
    """A box over the screen. Escape closes it; so does a click outside, if nothing is typed."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", "Close")]
    heading = ""

    @property
    def gravelight(self) -> BaseApp:
        return cast(BaseApp, self.app)

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="panel") as box:
            box.border_title = Content(self.heading)
            yield from self.contents()
        yield KeyBar()

    def on_click(self, event: Click) -> None:
        is_outside = self.get_widget_at(*event.screen_offset)[0] is self
        if is_outside and not any(line.value for line in self.query(Input)):
            self.close()

    def close(self, result: T | None = None) -> None:
        if self.is_active:
            self.dismiss(result)


class PagedPanel(Panel[None]):
    """A panel with several leaves to turn between."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)", "Previous", priority=True),
        Binding("right", "turn(1)", "Next", priority=True),
    ]

    def __init__(self, leaves: int, start: int = 0) -> None:
        super().__init__()
        self.leaves, self.index = leaves, start

    def leaf(self, index: int) -> PanelPage:
        raise NotImplementedError

    def contents(self) -> ComposeResult:
        yield Static(id="leaf")

    def on_mount(self) -> None:
        self.action_turn(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or self.leaves > 1

    def action_turn(self, step: int) -> None:
        self.index = (self.index + step) % self.leaves
        title, content = self.leaf(self.index)
        self.query_one(".panel").border_title = Content(title)
        self.query_one("#leaf", Static).update(content)
