"""The commands that are about the game itself: the party's own upkeep, money, prose and the end."""

from gravelight.core.errors import BadAnswer
from gravelight.core.events import Paragraph
from gravelight.core.grammar import listed
from gravelight.core.matching import loose
from gravelight.core.prompts import OptionPrompt
from gravelight.engine.attempts import menu
from gravelight.engine.free import recovery
from gravelight.engine.free.command import Command, start_step
from gravelight.engine.free.steps.values import number_in
from gravelight.engine.menus import AT_WILL, BACK, option
from gravelight.engine.purse import purse_of
from gravelight.engine.run import Run
from gravelight.engine.state import Frame
from gravelight.engine.system import System
from gravelight.story.validation.money import HIGHEST_PRICE

GROUP = "Your game"
_ENDINGS = {"victory": "The party has won", "other": "Neither", "defeat": "The party has lost"}


def commands(system: System) -> list[Command]:
    return [
        Command(
            "do",
            "Rest and healing",
            "Whatever the party can do just now: first aid, rest, its own skills and powers.",
            _do,
            examples=("do",),
        ),
        Command(
            "money",
            "Things",
            "Add to the party's money, spend some, or count it.",
            _money,
            "[±AMOUNT]",
            ("money +50", "money -12", "money"),
        ),
        Command(
            "write",
            GROUP,
            "Keep a line as story, even though it begins with a command's word.",
            write,
            "TEXT",
            ("write fear comes first, and then the cold.",),
            takes_any_words=True,
        ),
        Command(
            "end",
            GROUP,
            "End the story, give out the rules' awards, and offer the party a place on the roster.",
            _end,
            "[victory|other|defeat]",
            ("end", "end victory"),
            ("To stop for the night, just leave: the game is saved, and Continue brings it back.",),
            complete=lambda run, words: () if words else _ENDINGS,
            compose=lambda run: "",
        ),
    ]


def write(run: Run, text: str) -> None:
    if not text:
        raise BadAnswer("'write' needs some words after it")
    run.tell(Paragraph(text))


def _do(run: Run, rest: str) -> None:
    if rest:
        raise BadAnswer("'do' takes no more words; it opens a menu")
    upkeep = tuple(run.system.interludes(run))
    options = (*upkeep, option(AT_WILL.id, f"{AT_WILL.label}…"), BACK)
    id = run.ask(lambda: OptionPrompt("What do you do?", options)) if upkeep else AT_WILL.id
    frame = menu.choose(run, lambda entry, owner: entry) if id == AT_WILL.id else Frame(id)
    if frame and id != BACK.id:
        recovery.watch(run)
        run.push(frame)


def _money(run: Run, rest: str) -> None:
    purse, amount = purse_of(run.adventure), number_in(rest or "0")
    if amount is None or purse.held(run) + amount > HIGHEST_PRICE:
        raise BadAnswer(f"'{rest}' is not a sum; write it like +50 or -12")
    if purse.held(run) + amount < 0:
        raise BadAnswer(f"the party has only {purse.in_words(purse.held(run))}")
    purse.add(run, amount)
    run.note(f"The party has {purse.in_words(purse.held(run))}.")


def _end(run: Run, rest: str) -> None:
    if rest and loose(rest) not in _ENDINGS:
        raise BadAnswer(f"a story ends in {listed([f'{e!r}' for e in _ENDINGS], 'or')}")
    options = (*(option(id, label) for id, label in _ENDINGS.items()), BACK)
    ending = loose(rest) or run.ask(lambda: OptionPrompt("How does the story end?", options))
    if ending != BACK.id:
        start_step(run, {"goto": ending})
