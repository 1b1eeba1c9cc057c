"""A game in plain mode: it takes answers a line at a time, and prints what comes of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from typing import Any, TextIO

from gravelight.core.errors import BadAnswer, GravelightError, StoryError
from gravelight.core.events import Answer, Event, Heading, Note
from gravelight.core.line_prompt import LinePrompt
from gravelight.core.narration import section_lines
from gravelight.core.prompts import OptionPrompt, Prompt, TextPrompt, for_a_person
from gravelight.core.retelling.aliases import renamed_board, renamed_prompt
from gravelight.core.retelling.story import Retelling
from gravelight.core.views import Board
from gravelight.engine.game import Game
from gravelight.plain import pages, rules
from gravelight.plain.console import by_key, fits, folded
from gravelight.plain.dialogue import Dialogue, Quit
from gravelight.plain.leads import lead_lines
from gravelight.play import casebook
from gravelight.play.held_lines import HELD, HeldLines
from gravelight.play.own_files import OwnFiles, make_folders
from gravelight.play.playthrough import Playthrough
from gravelight.play.retold_page import Reteller, Told, retold_story
from gravelight.play.saves import Saves
from gravelight.storage.settings import Settings

_BANK = "/bank puts the party on your roster as this ending leaves it."
_DEBRIEF = "/debrief tells how the case could have been solved, a question at a time."
_SECOND_CHANCES = "/retry begins the case again, and /undo takes back the last answer."
# In free play:
_NEED_NO_SLASH = ("undo", "save", "load", "sheet", "journal", "bestiary", "export", "quit")
_IN_A_CASE = ("casebook", "leads", "map", "debrief")
_FILES = "files"
_FOR_A_SCRIPT = Settings(full_view=True, choose_who=True)  # whatever the player has set


class GameDialogue(Dialogue):
    how_to_answer = "Answer with an option's number, its letter, or the start of its words."

    def __init__(self, playthrough: Playthrough, saves: Saves, reader: TextIO, out: TextIO) -> None:
        super().__init__(saves, reader, out)
        self.playthrough = playthrough
        self.told_when = ""
        self.told_readouts: set[str] = set()
        self._told_states: list[str] = []  # of everyone in a fight
        self.found: Sequence[Sequence[Event]] = ()  # by the last search, each with its context
        self.to_the_library = False
        self._reteller = Reteller()
        self._own_files = OwnFiles(saves.folder, lambda faults: self.show([faults], wrap=False))
        self._held = HeldLines()
        self._is_at_a_terminal = reader.isatty() and out.isatty()
        self._preferred = Settings() if self._is_at_a_terminal else _FOR_A_SCRIPT
        with suppress(GravelightError):  # a command that changes a setting will say what is wrong
            self._preferred = self.settings.read() if self._is_at_a_terminal else _FOR_A_SCRIPT

    @property
    def in_full(self) -> bool:
        return self._preferred.full_view

    def prefer(self, **changes: Any) -> None:
        """Change how the game is told. Only at a terminal is that remembered."""
        self._preferred = replace(self._preferred, **changes)
        if self._is_at_a_terminal:
            try:
                self.settings.change(**changes)
            except GravelightError as error:
                self.show([f"Not remembered: {error}"])

    @property
    def game(self) -> Game:
        return self.playthrough.game

    @property
    def stage(self) -> Playthrough:
        return self.playthrough

    @property
    def prompt(self) -> Prompt | None:
        prompt = casebook.with_marks(self.game.prompt, self.playthrough)
        if prompt and not self.in_full:
            prompt = renamed_prompt(prompt, self.game.board())
        return for_a_person(prompt) if prompt and self._is_at_a_terminal else prompt

    @property
    def is_over(self) -> bool:
        return self.game.prompt is None

    def play(self) -> None:
        """Play until the player leaves the game. Raises `Quit`."""
        with self.reporting_errors():
            self.take_up(self.playthrough)
        self.ask_until_done()
        if news := self.saves.close():
            self.show([f"Not autosaved: {news}"], wrap=False)

    def take_up(self, playthrough: Playthrough | None) -> None:
        """Switch to that game and show it. With none, show the present one again."""
        if playthrough:
            self.playthrough, self.found = playthrough, ()
            title = self.game.adventure.header.title + (
                " (ironman)" if playthrough.case.ironman else ""
            )
            self.show([title, "(Type /help for the commands.)"])
            if playthrough.turn and (leads := playthrough.leads()):
                self.show(lead_lines(leads))
        # A script that answers nothing leaves nothing behind.
        is_worth_saving = playthrough and playthrough.is_new and not self.is_a_script
        with self.autosaved() if is_worth_saving else nullcontext():
            self.look()

    def look(self) -> None:
        self.told_when, self.told_readouts, self._told_states = "", set(), []
        self.tell_the_page()

    def tell_the_page(self) -> None:
        retold = None if self.in_full else self._reteller.page_of(self.playthrough).entries
        self.tell(self.playthrough.full_page, retold)

    def next_line(self) -> str:
        prompt = self._own_files.prompt_of(self.game)
        self.show([self._held.reminder(prompt)])  # the terminal's own history has the line
        if (line := self.read(prompt)) is None:
            raise Quit
        is_a_command = self.game.is_free and line in _NEED_NO_SLASH
        is_a_command |= self.game.is_sealed and line in _IN_A_CASE
        return f"/{line}" if is_a_command else line

    def answer(self, line: str, *, asks_who: bool = False) -> None:
        prompt = self.prompt
        if folded(line) == "quit" and not fits(prompt, line):
            raise Quit
        if self.is_over and line:
            raise BadAnswer("The game is over. Enter leaves it, and /help lists the commands.")
        if self.is_over:
            self.leave()
        elif isinstance(prompt, LinePrompt) and line == _FILES:
            self.show(make_folders(self.saves.folder), wrap=False)
        elif self._holds(line):
            self.show([HELD])
        elif line or isinstance(prompt, TextPrompt):
            events = self.playthrough.play(
                self._own_files.answer_for(self.game, self._meant_by(line, prompt)),
                auto_stops=not self.in_full,
                asks_who=asks_who or self._preferred.choose_who,
            )
            with self.autosaved():
                retold = None if self.in_full else self._reteller.page_of(self.playthrough).news
                if self._is_at_a_terminal and isinstance(prompt, LinePrompt):
                    retold = _without_the_line(events, retold)
                self.tell(events, retold)

    def _meant_by(self, line: str, prompt: Prompt | None) -> str:
        """Return the answer for the game, which does not know the story view's names for foes."""
        answer = by_key(prompt, line)
        if isinstance(prompt, OptionPrompt) and not self.in_full:
            with suppress(BadAnswer):
                return prompt.accept(answer).value
        return answer

    def _holds(self, line: str) -> bool:
        can_come_back = self._is_at_a_terminal and self.game.is_free
        return can_come_back and self._held.hold(self.prompt, line)

    @contextmanager
    def autosaved(self) -> Iterator[None]:
        """Autosave before the block prints, in case the terminal has gone; print any news after."""
        try:
            news = self.saves.autosave(self.playthrough)
        except GravelightError as error:
            news = f"Not autosaved: {error}\nPlay goes on, and each answer tries again."
        yield
        self.show([news])

    def report(self, error: GravelightError) -> None:
        if not (isinstance(error, StoryError) and self.playthrough.autosaves):
            super().report(error)
        elif self.is_a_script:
            raise error
        else:
            self.show([str(error), "Nothing is lost. /flow writes a flow that shows its author."])

    def help(self) -> None:
        super().help()
        self.show(section_lines(self.game.system.primer))

    def _tell_new_readouts(self, events: tuple[Event, ...]) -> None:
        """Name each variable that has come into sight. The story itself tells of each change."""
        readouts = self.game.readouts()
        notes = [event.text for event in events if isinstance(event, Note)]
        new = (str(each) for each in readouts if each.id not in self.told_readouts)
        untold = " · ".join(each for each in new if each not in notes)
        self.told_readouts = {each.id for each in readouts}
        self.show([f"({untold})"] if untold else [])

    def _tell_changed_states(self, board: Board) -> None:
        states = [*pages.party_lines(self.game), *pages.lettered_lines(board)]
        self.show([each for each in states if each not in self._told_states])
        self._told_states = states

    def teach(self, events: Sequence[Event]) -> None:
        """Give the guide's notes on events that have been shown as they are."""
        if self.reader.isatty():  # a script should not use up the guide's notes
            self.show(rules.notes(self.playthrough, events, self.settings, in_full=self.in_full))

    def tell(self, events: tuple[Event, ...], retold: Sequence[Told] | None = None) -> None:
        """Tell the events and ask the prompt. The story view shows `retold`, if that is given."""
        if retold is None:
            retold = events if self.in_full else retold_story(self.game.adventure, events)
        self.narrate(Note(each.text) if isinstance(each, Retelling) else each for each in retold)
        board, prompt = self.game.board(), self.prompt
        board = board if self.in_full else renamed_board(board)
        eventful = not all(isinstance(event, Answer) for event in events)
        if board and prompt and self._is_at_a_terminal and not self.in_full:
            self._tell_changed_states(board)
        elif (board and eventful) or prompt is None:
            in_the_room = pages.board_lines(board) if board else ()
            self.show([*pages.party_lines(self.game), *in_the_room])
        else:
            self._told_states = []
            self._tell_new_readouts(events)
        if prompt is not None and not board and self.game.when != self.told_when:
            self.told_when = self.game.when
            self.show([f"({self.told_when})"] if self.told_when else [])
        held_back = [each for each in events[-1:] if isinstance(each, Heading)]  # the next round's
        self.teach([each for each in (*retold, *held_back) if not isinstance(each, Retelling)])
        if self._is_at_a_terminal and (news := casebook.news(self.playthrough)):
            self.show([f"{news} /casebook opens it."])
        if prompt is not None:
            self.show(pages.prompt_lines(prompt, in_brief=not self.in_full))
        if self.is_over:
            second_chances = [] if self.playthrough.case.ironman else [_SECOND_CHANCES]
            bank = [] if self.game.started_with else [_BANK]
            debrief = [_DEBRIEF] if self._is_at_a_terminal and self.game.has_a_casebook else []
            self.show([*debrief, *bank, *second_chances, "Enter leaves."])


def _without_the_line(events: Sequence[Event], retold: Sequence[Told] | None) -> Sequence[Told]:
    """Leave out what the player has just typed, which the terminal still shows."""
    answer = events[0]
    if isinstance(answer, Answer) and answer.role == "prose":
        return ()
    return [each for each in (events if retold is None else retold) if each != answer]
