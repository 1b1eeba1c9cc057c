"""The casebook: the open questions, the clues, and the player's marks on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal, TypeVar

from rich.style import Style
from rich.text import Text
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from gravelight.core.errors import GravelightError
from gravelight.core.events import Event, Paragraph
from gravelight.engine.casebook.contents import Candidate, Clue
from gravelight.play.casebook import Casebook, Entry
from gravelight.tui import palette
from gravelight.tui.panes.hanging import Hanging
from gravelight.tui.screens.panels import ChoicePanel, LinePanel
from gravelight.tui.screens.spread import Spread
from gravelight.tui.widgets.menu import heading

T = TypeVar("T")
Part = Literal["questions", "clues", "background"]
Row = tuple[Entry | None, Option]
_EMPTY = {
    "questions": "The questions of the case are kept here as they open, with who or what might be "
    "the answer to each.",
    "clues": "The clues that you find are kept here.",
}
_HOW = (
    "The reasoning is yours: the casebook never says whether a mark is right. Press x to cross "
    "this out, p to pin clues to it, or a to write a note. → turns to the clues."
)
_STRUCK = palette.QUIET + Style(strike=True)


@dataclass
class Bookmark:
    """Where the casebook was left open."""

    part: Part = "questions"
    ids: dict[Part, str] = field(default_factory=dict)  # of the highlighted entry in each


class _Marking(Spread[Entry, T]):
    def __init__(self, book: Casebook) -> None:
        super().__init__()
        self.book = book

    def is_ticked(self, entry: Entry) -> bool:
        """Whether its row has the mark of a pin."""
        raise NotImplementedError

    def question_rows(self) -> Iterator[Row]:
        for question in self.book.questions:
            yield None, heading(question.text)
            yield from map(self._candidate_row, question.candidates)
            if not question.candidates:
                yield None, Option(Text("   No candidate yet", palette.QUIET), disabled=True)

    def _candidate_row(self, candidate: Candidate) -> Row:
        is_out = self.book.is_crossed_out(candidate)
        marks = ["theory"] if candidate.is_theory else []
        marks += (each.tag for each in self.book.pinned_to(candidate))
        name = candidate.name, _STRUCK if is_out else palette.PROSE
        words = Text.assemble(name, self._in_brackets(candidate, marks))
        key = ("●" if self.is_ticked(candidate) else " ") + ("✗" if is_out else "")
        return candidate, Option(Hanging(key, words))

    def clue_row(self, clue: Clue) -> Row:
        words = Text.assemble(
            ("● " if self.is_ticked(clue) else "", palette.KEY),
            (clue.title, palette.PROSE),
            self._in_brackets(clue, []),
        )
        return clue, Option(Hanging(clue.tag.rjust(2), words))

    def _in_brackets(self, entry: Entry, marks: list[str]) -> tuple[str, Style]:
        words = ", ".join([*marks, "note"] if self.book.note_on(entry) else marks)
        return f" [{words}]" if words else "", palette.INK

    def keep(self) -> None:
        """Show a changed mark, and save it."""
        self.fill(self.chosen)
        self.gravelight.autosave(self.book.playthrough)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cross_out" or isinstance(self.chosen, Candidate)

    def action_cross_out(self) -> None:
        if isinstance(candidate := self.chosen, Candidate):
            self.book.cross_out(candidate)
            self.keep()


class CasebookPanel(_Marking[str]):
    """It closes with the id of an entry of the menu for acting at will, to show a clue."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "dismiss", "Close", show=False),
        Binding("right,tab", "shift(1)", "Next part", priority=True),
        Binding("left,shift+tab", "shift(-1)", "Previous part", show=False, priority=True),
        Binding("x", "cross_out", "Cross out"),
        Binding("p", "pin", "Pin"),
        Binding("a", "note", "Add a note"),
        Binding("s", "show", "Show to someone"),
    ]

    def __init__(self, book: Casebook, bookmark: Bookmark) -> None:
        super().__init__(book)
        self.bookmark = bookmark
        self.parts: dict[Part, Sequence[Entry]] = {
            "questions": book.candidates,
            "clues": book.clues,
        }
        if book.background:
            self.parts["background"] = book.background

    def on_mount(self) -> None:
        part, asked = self.bookmark.part, self.book.playthrough.game.question_asked
        for question in self.book.questions:
            if question.id == asked and question.candidates:
                part, self.bookmark.ids["questions"] = "questions", question.candidates[0].id
        filled = (each for each in (part, *self.parts) if self.parts.get(each))
        self.action_open(next(filled, "questions"))

    def action_open(self, part: Part) -> None:
        self.bookmark.part, entries = part, self.parts[part]
        tabs = Text.assemble(("Casebook ", palette.TITLE), *map(self._tab, self.parts))
        self.query_one(".panel").border_title = Content.from_rich_text(tabs)
        marked = (each for each in entries if each.id == self.bookmark.ids.get(part))
        self.fill(next(marked, entries[-1] if part == "clues" and entries else None))

    def _tab(self, part: Part) -> Text:
        count = len(self.book.questions if part == "questions" else self.parts[part])
        words = f"{part.capitalize()} {count}"
        if part == self.bookmark.part:
            return Text.assemble(" ", (f"[{words}]", palette.TITLE))
        click = Style(bold=False, meta={"@click": f"screen.open('{part}')"})
        return Text.assemble(" ", (f" {words} ", palette.QUIET + click))

    def action_shift(self, step: int) -> None:
        parts = list(self.parts)
        self.action_open(parts[(parts.index(self.bookmark.part) + step) % len(parts)])

    def rows(self) -> Sequence[Row]:
        if self.bookmark.part == "questions":
            return list(self.question_rows())
        clues = self.book.clues if self.bookmark.part == "clues" else self.book.background
        return list(map(self.clue_row, clues))

    def is_ticked(self, entry: Entry) -> bool:
        return isinstance(entry, Clue) and bool(self.book.pins_of(entry))

    def page_for(self, entry: Entry | None) -> Sequence[Event]:
        if entry is None:
            return [Paragraph(_EMPTY[self.bookmark.part])]
        page = self.book.page(entry)
        is_bare = isinstance(entry, Candidate) and not self.book.pinned_to(entry)
        return [*page, Paragraph(_HOW)] if is_bare and not self.book.note_on(entry) else page

    def on_option_list_option_highlighted(self, _: OptionList.OptionHighlighted) -> None:
        if entry := self.chosen:
            self.bookmark.ids[self.bookmark.part] = entry.id

    def on_option_list_option_selected(self, _: OptionList.OptionSelected) -> None:
        self.action_cross_out()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry, book = self.chosen, self.book
        if action == "pin":
            return bool(book.candidates and book.papers and entry)
        if action == "show":
            return isinstance(entry, Clue) and not book.playthrough.game.ending
        return entry is not None if action == "note" else super().check_action(action, parameters)

    def action_pin(self) -> None:
        if entry := self.chosen:
            self.app.push_screen(PinPanel(self.book, entry), lambda _: self.fill(entry))

    def action_note(self) -> None:
        def write(text: str | None) -> None:
            if entry and text is not None:
                self.book.write_note(entry, text)
                self.keep()

        if entry := self.chosen:
            question = "Write it, then press Enter. An empty line erases it."
            line = LinePanel(f"A note on “{_name(entry)}”", question, self.book.note_on(entry))
            self.app.push_screen(line, write)

    def action_show(self) -> None:
        def chosen(index: int | None) -> None:
            if index is not None:
                self.call_later(self.close, list(audience)[index])

        if not isinstance(clue := self.chosen, Clue):
            return
        try:
            audience = self.book.playthrough.game.audience(clue.id)
        except GravelightError as error:
            self.notify(str(error), severity="warning", markup=False, timeout=4)
            return
        whom = ChoicePanel(f"Show “{clue.title}” to whom?", list(audience.values()))
        self.app.push_screen(whom, chosen)


class PinPanel(_Marking[None]):
    """Pins one clue to candidates, or clues to one candidate. A clue is always in sight."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", "Done"),
        Binding("enter,p", "pin", "Pin or unpin", key_display="⏎", priority=True),
        Binding("x", "cross_out", "Cross out"),
    ]

    def __init__(self, book: Casebook, held: Entry) -> None:
        super().__init__(book)
        self.held = held
        is_a_clue = isinstance(held, Clue)
        self.heading = f"Pin “{_name(held)}” to…" if is_a_clue else f"Pin clues to “{_name(held)}”"

    def on_mount(self) -> None:
        self.fill()

    def _pair(self, entry: Entry | None) -> tuple[Clue, Candidate] | None:
        match self.held, entry:
            case (Clue() as clue, Candidate() as candidate) | (
                Candidate() as candidate,
                Clue() as clue,
            ):
                return clue, candidate
        return None

    def is_ticked(self, entry: Entry) -> bool:
        return bool((pair := self._pair(entry)) and self.book.is_pinned(*pair))

    def rows(self) -> Sequence[Row]:
        if isinstance(self.held, Clue):
            return list(self.question_rows())
        return list(map(self.clue_row, self.book.papers))

    def page_for(self, entry: Entry | None) -> Sequence[Event]:
        return self.book.page(pair[0]) if (pair := self._pair(entry)) else ()

    def action_pin(self) -> None:
        if pair := self._pair(self.chosen):
            self.book.pin(*pair)
            self.keep()

    def on_option_list_option_selected(self, _: OptionList.OptionSelected) -> None:
        self.action_pin()


def _name(entry: Entry) -> str:
    return entry.title if isinstance(entry, Clue) else entry.name
