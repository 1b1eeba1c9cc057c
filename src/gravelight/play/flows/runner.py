"""Flows: a recorded way through an adventure, and what is expected at the end of it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from gravelight.core.errors import BadAnswer, DiceError, Fault, FileRefused, GravelightError
from gravelight.core.events import Heading
from gravelight.core.grammar import counted
from gravelight.core.safe_text import printable
from gravelight.engine.game import Game
from gravelight.engine.party import PartyError, between_cases, recruiting, suggested_party
from gravelight.engine.people.cast import companions_of
from gravelight.engine.registry import find_system
from gravelight.engine.start_table import BadStart, read_start
from gravelight.engine.system import Member
from gravelight.engine.wizard import Wizard, dice_apart
from gravelight.play.flows.expectations import unmet
from gravelight.play.flows.result import FlowRun
from gravelight.play.flows.schema import Flow, FlowPart, Sequel
from gravelight.play.flows.text import FORMAT
from gravelight.play.playthrough import Playthrough
from gravelight.storage.characters import Character, is_a_file, read_for
from gravelight.storage.library import load_again, locate
from gravelight.storage.save_file import SaveFile
from gravelight.story.adventure import Adventure
from gravelight.story.sources.paths import is_file, named
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.source import Source
from gravelight.story.validation.tables import fault_of, read_table

SUFFIX = ".flow.toml"


def find_flows(paths: Sequence[Path]) -> list[Path]:
    """Return the flows at or under the paths. Hidden folders, such as .venv, are skipped."""
    flows: list[Path] = []
    for path in paths:
        found = [path] if is_file(path) else []
        for folder, inner, files in os.walk(path):
            inner[:] = (name for name in inner if not name.startswith("."))
            found += (Path(folder, name) for name in files)
        if not (found := sorted(each for each in found if _is_a_flow(each))):
            raise GravelightError(f"there is no flow (NAME{SUFFIX}) at {printable(str(path))}")
        flows += found
    return list(dict.fromkeys(flows))


def _is_a_flow(path: Path) -> bool:
    """Tell a flow by its name. macOS leaves a "._" file beside each one that it copies."""
    return path.name.lower().endswith(SUFFIX) and not path.name.startswith("._")


def run_flow(
    path: Path, *, adventure: Adventure | None = None, stop_after: int | None = None
) -> FlowRun:
    """Play a flow. Raise if it cannot start; whatever goes wrong later is in `faults`."""
    source = Source.read(path, authored=True)
    source.require_format("flow", FORMAT)
    try:
        flow = read_table(Flow, source, None)
    except FileRefused as refused:
        places = {(each.line, each.column) for each in refused.faults}
        more = _faults_of_start(source, path.parent, adventure)
        new = [each for each in more if (each.line, each.column) not in places]
        raise FileRefused(sorted([*refused.faults, *new])) from None
    player = _Player(path, source, flow, stop_after)
    try:
        with suppress(_Stop):
            player.play(adventure)
    except GravelightError as error:
        if player.run is None:
            raise
        player.run.faults += str(error).split("\n")
    assert player.run
    return player.run


def _faults_of_start(source: Source, folder: Path, adventure: Adventure | None) -> list[Fault]:
    """Check the start of a flow that cannot be played, so that all its faults are told at once."""
    name, start = source.data.get("adventure"), source.data.get("start")
    if start is None or not isinstance(name, str):
        return []
    try:
        read_start(adventure or load_again(locate(name, folder)), start)
    except BadStart as error:
        return [fault_of(source, each, "start") for each in error.problems]
    except GravelightError:  # the adventure's own, which are told once the flow is sound
        pass
    return []


class _Stop(Exception):
    """The answers that were wanted have all been given."""


class _Player:
    def __init__(self, path: Path, source: Source, flow: Flow, stop_after: int | None) -> None:
        self.path, self.source, self.flow, self.stop_after = path, source, flow, stop_after
        self.run: FlowRun | None = None
        self.at: KeyPath = ()  # of the part that is being played

    def play(self, adventure: Adventure | None) -> None:
        flow = self.flow
        if flow.adventure is not None and adventure is None:
            adventure = self._adventure(flow.adventure)
        if flow.load is None:
            assert adventure
            party = (
                suggested_party(adventure) if flow.party is None else self._party(flow, adventure)
            )
            game = self._begin(flow, adventure, party, tuple(flow.dice))
        else:
            playthrough = Playthrough.load(SaveFile.read(self._file(flow.load, "load")), adventure)
            with self._blaming("dice", DiceError):
                playthrough.game.take_dice(tuple(flow.dice), flow.seed)
            game = self._play_out(flow, playthrough, 0)
        for index, sequel in enumerate(flow.then):
            self.at = ("then", index)
            game = self._go_on(sequel, game)

    def _go_on(self, part: Sequel, last: Game) -> Game:
        if last.ending is None:
            raise self._fault("the game before this one has not ended", "adventure")
        adventure, dice = self._adventure(part.adventure), tuple(part.dice)
        if find_system(adventure.header.system) is not last.system:
            raise self._fault(f"this is not a {last.system.title} adventure", "adventure")
        survivors: Sequence[Member] = [each for each in last.homecoming() if each.alive]
        if part.between is not None:
            wizard = between_cases(last.system, survivors, dice_apart(part.seed or 0, dice))
            self._move_to(wizard, wizard.title)
            used = self._answer("between", part.between, 0)
            self._require_all_used("between", part.between, used, "that is done with")
            self._require_finished(wizard, "between", more=bool(part.answers))
            survivors, dice = [each for each in wizard.result if each.alive], wizard.unused_dice
        survivors = [each for each in survivors if each.id not in companions_of(adventure)]
        by_id = {each.id: each for each in survivors}
        if part.party is None and not survivors:
            raise self._fault("no one has survived to go on", "adventure")
        named = survivors if part.party is None else self._party(part, adventure)
        party = [by_id.get(each, each) if isinstance(each, str) else each for each in named]
        return self._begin(part, adventure, party, dice)

    def _begin(
        self,
        part: FlowPart,
        adventure: Adventure,
        party: Sequence[str | Member],
        dice: tuple[int, ...],
    ) -> Game:
        seed, used, title = part.seed or 0, 0, adventure.header.title
        with self._blaming("party", PartyError):
            wizard = recruiting(adventure, party, dice_apart(seed, dice, part.real_dice))
        if wizard.prompt:
            self._move_to(wizard, wizard.title if self.run else title)
            used = self._answer("answers", part.answers, 0)
            self._require_finished(wizard, "answers", more=False)
        keys: dict[str, Any] = {"seed": seed, "real_dice": part.real_dice, "start": part.start}
        keys["sealed"] = part.sealed
        with self._blaming("party", PartyError), self._blaming("dice", DiceError):
            try:
                game = Game.start(adventure, wizard.result, dice=wizard.unused_dice, **keys)
            except BadStart as error:
                faults = (fault_of(self.source, each, *self.at, "start") for each in error.problems)
                raise FileRefused(faults) from None
        return self._play_out(part, Playthrough.begin(game), used)

    def _play_out(self, part: FlowPart, playthrough: Playthrough, used: int) -> Game:
        game = playthrough.game
        self._move_to(playthrough, game.adventure.header.title)
        used = self._answer("answers", part.answers, used)
        self._require_all_used("answers", part.answers, used, "the game is over")
        if self.stop_after is None and (missed := list(unmet(part, game))):
            faults = (self.source.fault(self.at + at, why, code=code) for at, why, code in missed)
            raise GravelightError("\n".join(map(str, faults)))
        return game

    def _move_to(self, stage: Playthrough | Wizard[Any], title: str) -> None:
        if self.run is None:
            self.run = FlowRun(self.path, title, stage)
        else:
            self.run.stage = stage
            self.run.events.append(Heading(title))
        self.run.events += stage.page

    def _answer(self, key: str, answers: Sequence[str], index: int) -> int:
        """Give answers from that index while anything is asked. Return the first unused index."""
        run = self.run
        assert run
        while index < len(answers) and run.prompt and run.answered != self.stop_after:
            try:
                run.events += run.stage.answer(answers[index])
            except (BadAnswer, DiceError) as error:
                raise self._fault(str(error), key, index) from None
            except GravelightError as error:
                run.faults.append(str(error))
                message = "the story broke at this answer, which is undone"
                raise self._fault(message, key, index) from None
            run.answered, index = run.answered + 1, index + 1
        if run.answered == self.stop_after and (run.prompt or isinstance(run.stage, Playthrough)):
            raise _Stop
        return index

    def _require_all_used(self, key: str, answers: Sequence[str], used: int, why: str) -> None:
        if left := len(answers) - used:
            raise self._fault(f"{why}, with {counted(left, 'answer')} left over", key, used)

    def _require_finished(self, wizard: Wizard[Any], key: str, *, more: bool) -> None:
        """Stop at an unfinished wizard; raise if the flow expects anything after it."""
        if wizard.prompt is None:
            return
        parts: list[FlowPart] = [self.flow, *self.flow.then]
        part, *later = parts[int(self.at[1]) + 1 if self.at else 0 :]
        if more or later or part.expect.model_fields_set or wizard.unused_dice:
            raise self._fault(f"these answers run out at '{wizard.prompt.text}'", key)
        raise _Stop

    def _adventure(self, name: str) -> Adventure:
        try:
            found = locate(name, self.path.parent)
        except GravelightError as error:
            hint = self.source.slash_hint((*self.at, "adventure"))
            raise self._fault(f"{error}{hint}", "adventure") from None
        return load_again(found)

    def _file(self, name: str, *key: str | int) -> Path:
        path = named(self.path.parent, name)
        if not is_file(path):
            hint = self.source.slash_hint((*self.at, *key))
            raise self._fault(f"there is no file '{name}'{hint}", *key)
        return path

    def _party(self, part: FlowPart, adventure: Adventure) -> list[str | Member]:
        system, party = adventure.header.system, list[str | Member]()
        written = self.source.data["then"][self.at[1]] if self.at else self.source.data
        for index, entry in enumerate(part.party or ()):
            if isinstance(entry, dict):
                at = (*self.at, "party", *([index] if isinstance(written["party"], list) else []))
                party.append(Character.within(self.source, *at, system=system).member)
            elif isinstance(entry, str) and is_a_file(entry):
                party.append(read_for(system, self._file(entry, "party", index)).member)
            else:
                party.append(str(entry))
        return party

    @contextmanager
    def _blaming(self, key: str, kind: type[GravelightError]) -> Iterator[None]:
        try:
            yield
        except kind as error:
            raise self._fault(str(error), key) from None

    def _fault(self, message: str, *key: str | int) -> FileRefused:
        return FileRefused([self.source.fault((*self.at, *key), message, code="flow-failed")])
