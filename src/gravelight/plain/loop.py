"""Reads answers and commands a line at a time, and prints what comes of them."""

import shutil
from typing import TextIO

from gravelight.core.errors import BadAnswer, GravelightError, StoryError
from gravelight.core.events import Answer, Event
from gravelight.core.narration import section_lines, sheet_lines, transcribe
from gravelight.core.prompts import Prompt, TextPrompt
from gravelight.engine.game import Game
from gravelight.plain import pages
from gravelight.plain.console import Console, by_key
from gravelight.plain.leads import hint_lines, lead_lines, lead_numbered
from gravelight.plain.maps import atlas_drawn, atlas_in_words
from gravelight.plain.sitting import bank
from gravelight.storage.flow_writer import write_game
from gravelight.storage.playthrough import Playthrough
from gravelight.storage.saves import Saves

_HELP = """\
Answer with an option's number, its letter, or the start of its words. Or type:
  /party  /sheet  /table  /journal  /bestiary  /leads  /hint  /map  /map picture
  /look  /save NAME  /flow  /help  /quit
The game is saved after every answer."""
_AT_THE_END = """\
/bank puts the party on your roster as this ending leaves it. /retry begins the case again.
Enter leaves."""


class PlainGame(Console):
    def __init__(self, playthrough: Playthrough, saves: Saves, reader: TextIO, out: TextIO) -> None:
        super().__init__(reader, out)
        self.playthrough = playthrough
        self.saves = saves
        self.told_when = ""

    @property
    def game(self) -> Game:
        return self.playthrough.game

    @property
    def is_over(self) -> bool:
        return self.game.prompt is None

    def play(self) -> None:
        """Until the game ends, the player quits or the input runs out."""
        self.show([self.game.adventure.header.title, "(Type /help for the commands.)"])
        if self.playthrough.turn and (leads := self.playthrough.leads()):
            self.show(lead_lines(leads))
        self.tell(self.playthrough.page)
        if self.is_over:
            self._after_the_ending()
        while not self.is_over:
            line = self.read()
            if line is None or not self.obey(line):
                return
            if self.is_over:
                self._after_the_ending()

    def _after_the_ending(self) -> None:
        """Until the player leaves, or tries the case again."""
        self.show([_AT_THE_END])
        while (line := self.read()) and line.startswith("/"):
            try:
                if line.lower() == "/retry":
                    self.playthrough = self.playthrough.retry()
                    self.tell(self.playthrough.page)
                    return
                if line.lower() == "/bank":
                    if bank(self, self.saves.roster, self.playthrough):
                        return
                elif not self.obey(line):
                    return
            except GravelightError as error:
                self.show([str(error)])

    def obey(self, line: str) -> bool:
        prompt = self.game.prompt
        word, _, rest = line.partition(" ")
        if line.lower() in ("/quit", "/q") or (line.lower() == "quit" and not _fits(prompt, line)):
            return False
        try:
            if word.startswith("/"):
                self.command(word[1:].lower(), rest.strip())
            elif line or isinstance(prompt, TextPrompt):
                self.tell(self.playthrough.answer(by_key(prompt, line)))
                self.saves.autosave(self.playthrough)
        except GravelightError as error:
            if isinstance(error, StoryError) and self.playthrough.autosaves:
                raise
            self.show([str(error)])
        return True

    def command(self, name: str, argument: str) -> None:
        game = self.game
        match name:
            case "party":
                self.show([*filter(None, [game.when]), *pages.party_lines(game.statuses())])
            case "sheet":
                for sheet in game.sheets():
                    self.show(sheet_lines(sheet))
            case "table":
                last = self.playthrough.last_check
                self.show(pages.reference_lines(game.system.reference(last)), wrap=False)
                self.show([transcribe((last,))] if last else [])
            case "journal":
                self.show([transcribe(tuple(game.documents())) or "Nothing has been found yet."])
            case "bestiary":
                for page in game.bestiary():
                    self.show(sheet_lines(page))
                self.show([] if game.bestiary() else ["Nothing has been met or read of yet."])
            case "map" if (board := game.board()) and not argument:
                self.show(pages.map_lines(board), wrap=False)
            case "map" if argument == "picture":
                columns, rows = shutil.get_terminal_size()
                self.show(atlas_drawn(self.playthrough.atlas(), columns - 1, rows - 2), wrap=False)
            case "map":
                self.show(atlas_in_words(self.playthrough.atlas()))
            case "leads":
                self.show(lead_lines(self.playthrough.leads()))
            case "hint":
                id = lead_numbered(self.playthrough.leads(), argument).id
                self.show(hint_lines(next(e for e in self.playthrough.hint(id) if e.id == id)))
                self.saves.autosave(self.playthrough)
            case "look":
                self.tell(self.playthrough.page)
            case "save":
                self.show([f"Saved to {self.saves.save(self.playthrough, argument or 'quick')}"])
            case "flow":
                write_game(self.playthrough, path := self.saves.free_flow_path(self.playthrough))
                self.show([f"This game is written as a flow in {path}"])
            case _:
                self.show([_HELP, *section_lines(game.system.primer)])

    def tell(self, events: tuple[Event, ...]) -> None:
        self.show([transcribe(events)])
        board, prompt = self.game.board(), self.game.prompt
        eventful = not all(isinstance(event, Answer) for event in events)
        if (board and eventful) or prompt is None:
            in_the_room = pages.board_lines(board) if board else ()
            self.show([*pages.party_lines(self.game.statuses()), *in_the_room])
        if prompt is not None and not board and self.game.when != self.told_when:
            self.told_when = self.game.when
            self.show([f"({self.told_when})"] if self.told_when else [])
        if prompt is not None:
            self.show(pages.prompt_lines(prompt))


def _fits(prompt: Prompt | None, line: str) -> bool:
    try:
        return bool(prompt and prompt.accept(line))
    except BadAnswer:
        return False
