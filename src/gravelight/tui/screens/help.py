"""Help, made from the keys of the screen that it was opened on; and the guide."""

from collections.abc import Iterator
from typing import Any, ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widgets import Static

from gravelight.core.prompts import OptionPrompt
from gravelight.core.views import Section
from gravelight.engine.registry import USUAL_SYSTEM, find_system
from gravelight.engine.system import System
from gravelight.engine.tutor import guide_pages
from gravelight.tui import palette
from gravelight.tui.screens.base import PagedPanel, Panel, PanelPage
from gravelight.tui.screens.panels import ChoicePanel
from gravelight.tui.screens.rules_choice import ask_which_rules
from gravelight.tui.tables import glossary
from gravelight.tui.widgets.prompt_view import PromptView

Row = tuple[str, str]
_CHOOSING = ("1-9, 0", "Choose. Or use ↑ ↓ and Enter, or the mouse.")
_TEXTUALS_OWN = ("app.focus_next", "app.focus_previous", "screen.copy_text", "help_quit")
_SPELT = {"question_mark": "?", "equals_sign": "=", "slash": "/", "right": "→", "left": "←"}
_SPELT |= {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


class HelpPanel(Panel[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark", "dismiss", "Close", show=False),
        Binding("g", "guide", "Guide for new players"),
        Binding("space", "read_on", "More", priority=True),
    ]
    heading = "Help"

    def __init__(self, system: System | None = None) -> None:
        super().__init__()
        self.system = system
        self.sections = [*_keys_of(self.app.screen), *([system.primer] if system else [])]

    def contents(self) -> ComposeResult:
        offer = Text.assemble("New to the game? Press ", ("g", palette.KEY), " for a short guide.")
        yield Static(offer, classes="section")
        for section in self.sections:
            yield Static(glossary(section), classes="section")

    def action_read_on(self) -> None:
        self.query_one(".panel").scroll_page_down(animate=False)

    def action_guide(self) -> None:
        self.app.switch_screen(GuidePanel(self.system or find_system(USUAL_SYSTEM)))


def _keys_of(screen: Screen[Any]) -> Iterator[Section]:
    yield Section("Keys", (_CHOOSING, *_bound(screen)))
    for view in screen.query(PromptView):
        options = view.prompt.options if isinstance(view.prompt, OptionPrompt) else ()
        keys = ((" ".join(filter(None, (e.key, e.other_key))), e.label) for e in options)
        if lettered := tuple(each for each in keys if each[0]):
            yield Section("At this prompt", lettered)


def _bound(screen: Screen[Any]) -> Iterator[Row]:
    """Yield the keys of the screen and of the app. Those that do the same share a row."""
    keys: dict[str, list[str]] = {}
    for node, binding, *_ in screen.active_bindings.values():
        if isinstance(node, Screen | App) and binding.action not in _TEXTUALS_OWN:
            words = binding.tooltip or binding.description or binding.action.replace("_", " ")
            keys.setdefault(words, []).append(_spelt(binding.key))
    return ((", ".join(names), words) for words, names in keys.items())


def _spelt(key: str) -> str:
    if len(key) == 1:
        return f"Shift+{key}" if key.isupper() else key
    return _SPELT.get(key, key.title())


class GuidePanel(PagedPanel):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("g", "dismiss", "Close", show=False),
        Binding("space,enter", "turn(1)", "Next", show=False, priority=True),
        Binding("c", "contents", "Contents"),
        Binding("n", "notes", "Notes", tooltip="Notes in the story"),
        Binding("s", "rules", "Other rules"),
    ]
    DEFAULT_CSS = """
    GuidePanel .panel { min-height: 19; }
    GuidePanel #leaf { padding: 1 1 0 1; }
    """

    def __init__(self, system: System) -> None:
        self.lessons, self.game_title = guide_pages(system), system.title
        super().__init__(len(self.lessons))

    def leaf(self, index: int) -> PanelPage:
        lesson = self.lessons[index]
        paragraphs = (Text(f"\n{each}", palette.PROSE) for each in (lesson.brief, *lesson.more))
        now, other = ("off", "on") if self.gravelight.settings.guide_seen else ("on", "off")
        notes = Text(
            f"\nNotes in the story are {now}. Press n to turn them {other}.", palette.QUIET
        )
        title = f"A guide to {self.game_title} · {index + 1} of {self.leaves}"
        return title, Group(Text(lesson.title, palette.TITLE), *paragraphs, notes)

    def action_contents(self) -> None:
        def chosen(index: int | None) -> None:
            if index is not None:
                self.action_turn(index - self.index)

        titles = [each.title for each in self.lessons]
        self.app.push_screen(ChoicePanel("Which page?", titles), chosen)

    def action_rules(self) -> None:
        app = self.app
        ask_which_rules(app, lambda name: app.switch_screen(GuidePanel(find_system(name))))

    def action_notes(self) -> None:
        """Turn the guide's notes off or on. Turned on again, they start from the first."""
        app = self.gravelight
        app.remember(guide_seen=not app.settings.guide_seen, taught=())
        self.action_turn(0)
