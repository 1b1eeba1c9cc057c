"""Reads answers and commands a line at a time, and prints what comes of them."""

import shutil
import textwrap
from collections.abc import Iterable
from typing import TextIO

from gravelight.core.errors import BadAnswer, GravelightError, StoryError
from gravelight.core.events import Answer, Event
from gravelight.core.names import printable
from gravelight.core.narration import transcribe
from gravelight.core.prompts import OptionPrompt, Prompt, TextPrompt
from gravelight.engine.game import Game
from gravelight.plain import pages
from gravelight.storage.flow_writer import write_game
from gravelight.storage.playthrough import Playthrough
from gravelight.storage.saves import Saves

_WIDEST = 88
_HELP = """\
Answer with an option's number, its letter, or the start of its words. Or type:
  /party  /sheet  /table  /journal  /bestiary  /map  /look  /save NAME  /flow  /help  /quit
The game is saved after every answer."""


class PlainGame:
    def __init__(self, playthrough: Playthrough, saves: Saves, reader: TextIO, out: TextIO) -> None:
        self.playthrough = playthrough
        self.saves = saves
        self.reader = reader
        self.out = out

    @property
    def game(self) -> Game:
        return self.playthrough.game

    @property
    def is_over(self) -> bool:
        return self.game.prompt is None

    def play(self) -> None:
        """Until the game ends, the player quits or the input runs out."""
        self.show([self.game.adventure.header.title, "(Type /help for the commands.)"])
        self.tell(self.playthrough.page)
        while not self.is_over:
            self.out.write("> " if self.reader.isatty() else "")
            self.out.flush()
            line = self.reader.readline()
            if not line or not self.obey(printable(line).strip()):
                return

    def obey(self, line: str) -> bool:
        prompt = self.game.prompt
        word, _, rest = line.partition(" ")
        if line.lower() in ("/quit", "/q") or (line.lower() == "quit" and not _fits(prompt, line)):
            return False
        try:
            if word.startswith("/"):
                self.command(word[1:].lower(), rest.strip())
            elif line or isinstance(prompt, TextPrompt):
                self.tell(self.playthrough.answer(_by_key(prompt, line)))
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
                self.show(pages.party_lines(game.statuses()))
            case "sheet":
                for sheet in game.sheets():
                    self.show(pages.sheet_lines(sheet))
            case "table":
                last = self.playthrough.last_check
                self.show(pages.reference_lines(game.system.reference(last)), wrap=False)
                self.show([transcribe((last,))] if last else [])
            case "journal":
                self.show([transcribe(tuple(game.documents())) or "Nothing has been found yet."])
            case "bestiary":
                for page in game.bestiary():
                    self.show(pages.sheet_lines(page))
                self.show([] if game.bestiary() else ["Nothing has been met or read of yet."])
            case "map":
                board = game.board()
                self.show(pages.map_lines(board) if board else ["There is no fight."], wrap=False)
            case "look":
                self.tell(self.playthrough.page)
            case "save":
                self.show([f"Saved to {self.saves.save(self.playthrough, argument or 'quick')}"])
            case "flow":
                write_game(self.playthrough, path := self.saves.free_flow_path(self.playthrough))
                self.show([f"This game is written as a flow in {path}"])
            case _:
                self.show([_HELP, *pages.section_lines(game.system.primer)])

    def tell(self, events: tuple[Event, ...]) -> None:
        self.show([transcribe(events)])
        board, prompt = self.game.board(), self.game.prompt
        eventful = not all(isinstance(event, Answer) for event in events)
        if (board and eventful) or prompt is None:
            in_the_room = pages.board_lines(board) if board else ()
            self.show([*pages.party_lines(self.game.statuses()), *in_the_room])
        if prompt is not None:
            self.show(pages.prompt_lines(prompt))

    def show(self, texts: Iterable[str], *, wrap: bool = True) -> None:
        lines = [line for text in texts for line in text.split("\n")]
        if wrap and self.out.isatty():
            width = min(_WIDEST, shutil.get_terminal_size().columns - 1)
            lines = [_wrapped(line, width) for line in lines]
        if any(lines):
            self.out.write("\n".join(lines) + "\n\n")


def _wrapped(line: str, width: int) -> str:
    indent = "| " if line.startswith("|") else "     " * line.startswith(" ")
    return textwrap.fill(line, max(20, width), subsequent_indent=indent)


def _by_key(prompt: Prompt | None, line: str) -> str:
    if isinstance(prompt, OptionPrompt):
        for option in prompt.options:
            if prompt.key_for(option) == line.lower():
                return option.id
    return line


def _fits(prompt: Prompt | None, line: str) -> bool:
    try:
        return bool(prompt and prompt.accept(line))
    except BadAnswer:
        return False
