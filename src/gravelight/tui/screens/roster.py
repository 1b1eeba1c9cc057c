"""The player's own characters, and the memorial."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from gravelight.cases.ties import can_have_ties, give_ties
from gravelight.core.errors import GravelightError
from gravelight.engine.registry import USUAL_SYSTEM, find_system
from gravelight.storage.characters import Character
from gravelight.storage.roster import Grave
from gravelight.tui import palette
from gravelight.tui.screens.character_list import CharacterListScreen
from gravelight.tui.screens.panels import ConfirmPanel, LinePanel
from gravelight.tui.screens.rules_choice import ask_which_rules
from gravelight.tui.screens.ties import ask_for_a_tie
from gravelight.tui.tables import character_sheet
from gravelight.tui.widgets.key_bar import KeyBar
from gravelight.tui.widgets.menu import Menu, entry

_EMPTY = """\
No one is here yet.

Press n to make a character of your own, or r for a random one. Whoever lives through \
an adventure comes here too, when you bank its ending."""


class RosterScreen(CharacterListScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new(False)", "New"),
        Binding("r", "new(True)", "Random"),
        Binding("s", "rules", "Rules", tooltip="The rule system for new characters"),
        Binding("t", "train", "Train", tooltip="Rest, and train"),
        Binding("p", "pronouns", "Pronouns"),
        Binding("b", "ties", "Ties", tooltip="A loss, a fear and a bond, for new cases to use"),
        Binding("x", "export", "Export"),
        Binding("i", "import", "Import"),
        Binding("d", "retire", "Retire"),
        Binding("escape", "app.pop_screen", "Back"),
    ]
    rules = USUAL_SYSTEM
    listed: tuple[Grave, ...] = ()  # the living too, who have no epitaph

    def compose(self) -> ComposeResult:
        yield Static(classes="bar")
        with Horizontal(classes="column"):
            yield Vertical(Menu(), id="roster")
            yield VerticalScroll(Static(id="sheet"), id="card", can_focus=False)
        yield KeyBar()

    def on_mount(self) -> None:
        self._make_for(self.rules)
        self._draw()

    def _draw(self, showing: str = "") -> None:
        try:
            contents, otherwise = self.gravelight.saves.roster.read(), _EMPTY
            self.listed = (
                *(Grave("", each) for each in contents.living.values()),
                *contents.memorial,
            )
        except GravelightError as error:
            self.listed, otherwise = (), f"{error}\n\nThe file is left as it is, for you to mend."
        members = [each.character.member for each in self.listed]
        at = next((index for index, each in enumerate(members) if each.id == showing), None)
        self.query_one("#sheet", Static).update(Text(otherwise))
        self.query_one(Menu).fill([entry("†" if not e.alive else "", e.name) for e in members], at)
        self.refresh_bindings()

    @property
    def chosen(self) -> Character | None:
        index = self.query_one(Menu).highlighted
        return None if index is None or not self.listed else self.listed[index].character

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "ties":
            chosen = self.chosen if self.gravelight.is_whole_game else None
            return chosen is not None and can_have_ties(chosen)
        if action not in ("train", "pronouns", "retire", "export"):
            return True
        return self.chosen is not None and (action == "export" or self.chosen.member.alive)

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        shown = self.listed[event.option_index]
        epitaph = [Text(f"In memoriam. {shown.epitaph}\n", palette.TITLE)] if shown.epitaph else []
        sheet = character_sheet(shown.character.sheet)
        self.query_one("#sheet", Static).update(Group(*epitaph, sheet))
        self.refresh_bindings()

    def on_option_list_option_selected(self) -> None:
        self.action_train()

    def action_new(self, at_random: bool) -> None:
        self.create(self.rules, (), at_random, self._draw)

    def action_rules(self) -> None:
        ask_which_rules(self.app, self._make_for)

    def _make_for(self, rules: str) -> None:
        self.rules, title = rules, find_system(rules).title
        self.query_one(".bar", Static).update(Content(f"Roster · new characters are for {title}"))

    def action_train(self) -> None:
        if (chosen := self.chosen) and chosen.member.alive:
            self.gravelight.between_cases([chosen], partial(self._draw, chosen.member.id))

    def action_pronouns(self) -> None:
        def keep(pronouns: str | None) -> None:
            if pronouns:
                with self.reporting("Not changed"):
                    self.gravelight.saves.roster.set_pronouns(member.id, pronouns)
                    self._draw(member.id)

        assert self.chosen
        member = self.chosen.member
        question = "She, he, they or it; or all five forms, as in xe/xem/xyr/xyrs/xemself:"
        self.app.push_screen(LinePanel("Pronouns", question), keep)

    def action_ties(self) -> None:
        def keep(kind: str, words: str) -> None:
            with self.reporting("Not changed"):
                changed = give_ties(self.gravelight.saves.roster, chosen.member.id, {kind: words})
                self._draw(chosen.member.id)
                ask_for_a_tie(self.app, changed, keep)

        assert self.chosen
        chosen = self.chosen
        ask_for_a_tie(self.app, chosen, keep)

    def action_export(self) -> None:
        assert self.chosen
        with self.reporting("Not exported"):
            path = self.chosen.export(self.gravelight.saves.roster.exports)
            beside = "" if self.app.is_web else ", with the sheet as text beside it"
            self.gravelight.hand_over(path, f"Exported{beside}")

    def action_import(self) -> None:
        def add(path: Path) -> None:
            with self.reporting("Not imported"):
                character = Character.read(path)
                self._draw(self.gravelight.saves.roster.enlist(character).member.id)
                for objection in character.objections:
                    self.notify(objection, severity="warning", markup=False)

        self.gravelight.ask_for_a_file("Import", "The path of a character file:", add)

    def action_retire(self) -> None:
        def retire(sure: bool | None) -> None:
            if sure:
                with self.reporting("Not retired"):
                    path = self.gravelight.saves.roster.retire(member.id)
                    self.gravelight.hand_over(path, "Retired to a file")
                    self._draw()

        assert self.chosen
        member = self.chosen.member
        message = f"{member.name} will leave the roster, and be kept in a file that you can import."
        self.app.push_screen(ConfirmPanel("Retire?", message), retire)
