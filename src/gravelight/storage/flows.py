"""Flows: a recorded way through an adventure, and what is expected at the end of it."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from gravelight.core.dice import LARGEST_SEED
from gravelight.core.errors import BadAnswer, DiceError, Fault, FileRefused, GravelightError
from gravelight.core.events import Event
from gravelight.core.names import counted, printable, slug, suggestion
from gravelight.core.narration import as_written, status_line, transcribe
from gravelight.engine.game import Game
from gravelight.engine.party import PartyError
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member
from gravelight.storage.library import load_again, locate
from gravelight.storage.playthrough import Playthrough
from gravelight.storage.save_file import SaveFile
from gravelight.story.adventure import Adventure
from gravelight.story.fields import OneOrMore, one_of
from gravelight.story.source import Source
from gravelight.story.tables import Problem, Table, read_table
from gravelight.story.vocabulary import Context

FORMAT = 1
SUFFIX = ".flow.toml"


def _read_answer(raw: Any) -> str:
    if type(raw) not in (str, int):
        raise ValueError("an answer is text in quotes, or a whole number")
    return str(raw)


class Expectation(Table):
    noun = "'expect'"

    node: str | None = None
    ending: Annotated[str, one_of("victory", "defeat", "other")] | None = None
    vars: dict[str, Any] = Field(default_factory=dict)


class Flow(Table):
    noun = "a flow"

    format: int
    adventure: str | None = None
    party: OneOrMore[Any] | None = None
    load: str | None = None
    seed: Annotated[int, Field(ge=-LARGEST_SEED, le=LARGEST_SEED)] | None = None
    dice: list[int] = Field(default_factory=list)
    real_dice: bool = False
    answers: list[Annotated[str, PlainValidator(_read_answer)]] = Field(default_factory=list)
    expect: Expectation = Expectation.model_construct()

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if not raw.keys() & {"adventure", "load"}:
            yield Problem((), "a flow needs an 'adventure', or a save to 'load'")
        if "party" in raw and "load" in raw:
            yield Problem(("party",), "a flow has a 'party' or a save to 'load', not both", True)


@dataclass
class FlowRun:
    path: Path
    playthrough: Playthrough
    events: list[Event] = field(default_factory=list)
    answered: int = 0
    faults: list[str] = field(default_factory=list)

    @cached_property
    def transcript(self) -> str:
        return transcript(self.playthrough.game, self.events)

    def line_of(self, event: int) -> int:
        """How many lines of the transcript come before that event's last."""
        return _story(self.playthrough.game, self.events[: event + 1]).count("\n")


def _story(game: Game, events: Sequence[Event]) -> str:
    """Secret rolls are shown too: a flow's `dice` must account for them."""
    return f"# {game.adventure.header.title}\n\n{transcribe(events, secrets=True)}".rstrip()


def transcript(game: Game, events: Sequence[Event]) -> str:
    waiting = [f"? {game.prompt.text}".rstrip()] if game.prompt else []
    for option in game.prompt.options if game.prompt else ():
        waiting.append(f"  {option.label}" + f" [{option.detail}]" * bool(option.detail))
    party = map(status_line, game.statuses())
    parts = (_story(game, events), "\n".join(waiting), "\n".join(party))
    return "\n\n".join(filter(None, parts)) + "\n"


def find_flows(paths: Sequence[Path]) -> list[Path]:
    """Hidden folders, such as .venv, are not searched."""
    flows: list[Path] = []
    for path in paths:
        found = [path] if path.is_file() else []
        for folder, inner, files in os.walk(path):
            inner[:] = (name for name in inner if not name.startswith("."))
            found += (Path(folder, name) for name in files)
        if not (found := sorted(each for each in found if each.name.endswith(SUFFIX))):
            raise GravelightError(f"there is no flow (NAME{SUFFIX}) at {printable(str(path))}")
        flows += found
    return list(dict.fromkeys(flows))


def run_flow(
    path: Path, *, adventure: Adventure | None = None, stop_after: int | None = None
) -> FlowRun:
    """Raises if the flow cannot start. Once it has, whatever goes wrong is in `faults`."""
    source = Source.read(path)
    source.require_format("flow", FORMAT)
    flow = read_table(Flow, source, None)
    try:
        playthrough = _start(flow, source, path.parent, adventure)
    except PartyError as error:
        raise FileRefused([source.fault(("party",), str(error))]) from None
    except DiceError as error:
        raise FileRefused([source.fault(("dice",), str(error))]) from None
    run = FlowRun(path, playthrough, list(playthrough.page))
    run.faults += map(str, _answer(flow.answers[:stop_after], source, run))
    if not run.faults and stop_after is None:
        run.faults += map(str, _unmet(flow, source, playthrough.game))
    return run


def _start(flow: Flow, source: Source, folder: Path, adventure: Adventure | None) -> Playthrough:
    if flow.adventure is not None and adventure is None:
        try:
            found = locate(flow.adventure, folder)
        except GravelightError as error:
            raise FileRefused([source.fault(("adventure",), str(error))]) from None
        adventure = load_again(found)
    if flow.load is not None:
        playthrough = Playthrough.load(SaveFile.read(folder / flow.load), adventure)
        playthrough.game.take_dice(tuple(flow.dice), flow.seed)
        return playthrough
    assert adventure
    party = None if flow.party is None else list(_party(flow.party, source, adventure))
    seed = flow.seed or 0
    return Playthrough.begin(
        Game.start(adventure, party, seed=seed, dice=flow.dice, real_dice=flow.real_dice)
    )


def _party(entries: list[Any], source: Source, adventure: Adventure) -> Iterator[str | Member]:
    system, context = find_system(adventure.header.system), adventure.context
    for index, entry in enumerate(entries):
        if not isinstance(entry, dict):
            yield str(entry)
            continue
        given = entry.pop("id", None)
        at = ("party", index) if isinstance(source.data["party"], list) else ("party",)
        table = read_table(context.vocabulary.tables["characters"], source, context, *at)
        id = given or slug(table.name)
        yield system.character(str(id), table)


def _answer(answers: list[str], source: Source, run: FlowRun) -> Iterator[Fault | GravelightError]:
    for index, answer in enumerate(answers):
        if run.playthrough.game.prompt is None:
            left = counted(len(answers) - index, "answer")
            yield source.fault(("answers", index), f"the game is over, with {left} left over")
            return
        try:
            run.events += run.playthrough.answer(answer)
            run.answered += 1
        except (BadAnswer, DiceError) as error:
            yield source.fault(("answers", index), str(error))
            return
        except GravelightError as error:
            yield error
            yield source.fault(
                ("answers", index), "the story broke at this answer, which is undone"
            )
            return


def _unmet(flow: Flow, source: Source, game: Game) -> Iterator[Fault]:
    expect = flow.expect
    if left_over := game.unused_dice:
        message = f"{counted(len(left_over), 'forced roll')} left over: {list(left_over)}"
        yield source.fault(("dice", len(flow.dice) - len(left_over)), message)
    for key, wanted, found in (
        ("node", expect.node, game.node),
        ("ending", expect.ending, game.ending),
    ):
        if wanted is not None and wanted != found:
            actual = f"it is '{found}'" if found else "the game is not over"
            yield source.fault(("expect", key), f"expected the {key} '{wanted}', but {actual}")
    for name, wanted in expect.vars.items():
        at, value = ("expect", "vars", name), game.vars.get(name)
        if value is None:
            yield source.fault(at, f"there is no variable '{name}'{suggestion(name, game.vars)}")
        elif type(value) is not type(wanted) or value != wanted:
            yield source.fault(
                at, f"expected {name} to be {as_written(wanted)}, but it is {as_written(value)}"
            )
