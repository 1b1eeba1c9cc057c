"""Plain mode's counterpart of a screen: it takes answers, and commands from a table."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, TextIO, TypeVar

from gravelight.core.errors import BadAnswer, GravelightError
from gravelight.core.matching import nearest
from gravelight.core.prompts import Prompt
from gravelight.plain.console import Console, folded
from gravelight.play.saves import Saves
from gravelight.storage.settings import SettingsFile

T = TypeVar("T")
_AT_A_TIME = 15  # items of a long list


class Quit(Exception):
    """The player has had enough, or the input has run out."""


@dataclass(frozen=True)
class Command:
    usage: str
    summary: str
    run: Callable[[Any, str], object]  # given the dialogue, and the rest of the line
    is_listed: Callable[[Any], bool] = lambda dialogue: True  # by /help

    @property
    def name(self) -> str:
        return self.usage.split()[0]


class Dialogue(Console):
    commands: ClassVar[Sequence[Command]] = ()
    how_to_answer = ""

    def __init__(self, saves: Saves, reader: TextIO, out: TextIO) -> None:
        super().__init__(saves, reader, out)
        self.settings = SettingsFile(saves.folder)
        self.is_done = False
        self._unlisted: Sequence[str] = ()

    def look(self) -> None:
        raise NotImplementedError

    def answer(self, line: str) -> None:
        raise NotImplementedError

    def ask_until_done(self) -> None:
        """Read and obey lines until this dialogue is done. Raises `Quit`."""
        while not self.is_done:
            self.obey(self.next_line())

    def next_line(self) -> str:
        if (line := self.read()) is None:
            raise Quit
        return line

    def obey(self, line: str) -> None:
        word, rest = (*line.split(maxsplit=1), "", "")[:2]
        with self.reporting_errors():
            if folded(word).startswith("/"):
                self._command(folded(word)).run(self, rest)
            elif self.asks_for_help(line, self.prompt):
                self.help()
            else:
                self.answer(line)

    @property
    def prompt(self) -> Prompt | None:
        """What a game is asking, if this is one."""
        return None

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except GravelightError as error:
            self.report(error)
        except Quit:
            raise
        except Exception as error:
            self.report_internal_error(error, self.stage)

    @property
    def stage(self) -> object:
        """What an internal error is to be reproduced from."""
        return None

    def report(self, error: GravelightError) -> None:
        self.show([str(error)])

    @property
    def table(self) -> dict[str, Command]:
        return {command.name: command for command in (*self.commands, *_EVERYWHERE)}

    def _command(self, name: str) -> Command:
        if command := self.table.get({"/q": "/quit", "/?": "/help"}.get(name, name)):
            return command
        near = nearest(name, self.table)
        advice = f"did you mean {near}?" if near else "/help lists them"
        raise BadAnswer(f"there is no command {name} here; {advice}")

    def help(self) -> None:
        rows = (f"  {e.usage}: {e.summary}" for e in self.table.values() if e.is_listed(self))
        self.show([f"{self.how_to_answer} Or type a command:", *rows])

    def list_out(self, items: Iterable[str]) -> None:
        """Print the items, numbered and a few at a time."""
        self.list_lines([f"  {number}. {item}" for number, item in enumerate(items, 1)])

    def list_lines(self, lines: Sequence[str]) -> None:
        self._unlisted = lines
        self.list_more()

    def list_more(self) -> None:
        now, self._unlisted = self._unlisted[:_AT_A_TIME], self._unlisted[_AT_A_TIME:]
        rest = [f"/more lists the next; there are {len(self._unlisted):,} to come."]
        self.show([*now, *(rest if self._unlisted else [])] or ["There is no more to list."])

    def leave(self) -> None:
        self.is_done = True


def numbered(items: Sequence[T], typed: str, noun: str) -> T:
    """Return the item with that number, counting from 1."""
    if not items:
        raise BadAnswer(f"there is no {noun} to choose")
    if folded(typed) not in map(str, range(1, len(items) + 1)):
        raise BadAnswer(f"give the {noun}'s number, from 1 to {len(items):,}")
    return items[int(folded(typed)) - 1]


def _quit(dialogue: Dialogue, _: str) -> None:
    raise Quit


BACK = Command("/back", "Leave this list.", lambda at, _: at.leave())
_EVERYWHERE = (
    Command("/look", "Say again what is being asked.", lambda at, _: at.look()),
    Command("/more", "Go on with a long list.", lambda at, _: at.list_more()),
    Command("/help", "List the commands.", lambda at, _: at.help()),
    Command("/quit", "Leave Gravelight.", _quit),
)
