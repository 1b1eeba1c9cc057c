"""CHILL, as the engine sees it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from gravelight.core.events import Check, Document
from gravelight.core.frozen import replace
from gravelight.core.prompts import Option
from gravelight.core.views import Board, Gauge, Reference, Sheet, Status
from gravelight.engine.run import Run
from gravelight.engine.system import Careers, Starter, System
from gravelight.story.adventure import Adventure
from gravelight.story.steps import Step
from gravelight.story.vocabulary import Vocabulary
from gravelight.systems.chill import casting, interludes, lore, reference, remedies, sheet
from gravelight.systems.chill.arenas import ArenaTable
from gravelight.systems.chill.builtins import BUILTINS
from gravelight.systems.chill.careers import awards, record
from gravelight.systems.chill.careers.chapter import CHAPTER as CAREERS
from gravelight.systems.chill.careers.life import Life
from gravelight.systems.chill.casework import journal
from gravelight.systems.chill.casework.chapter import CHAPTER as CASEWORK
from gravelight.systems.chill.catalog import NAMES, data_text
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.creatures import CreatureTable
from gravelight.systems.chill.fight.board import board
from gravelight.systems.chill.fight.staging import battle_of
from gravelight.systems.chill.journeys import outlook
from gravelight.systems.chill.journeys.chapter import CHAPTER as JOURNEYS
from gravelight.systems.chill.people.chapter import CHAPTER as PEOPLE
from gravelight.systems.chill.people.journal import papers as people_papers
from gravelight.systems.chill.rules import harm
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.steps.art import ArtStep
from gravelight.systems.chill.steps.check import CheckStep
from gravelight.systems.chill.steps.curses import CURSE_STEPS
from gravelight.systems.chill.steps.evil_way import EVIL_WAY_STEPS
from gravelight.systems.chill.steps.fear import FearStep
from gravelight.systems.chill.steps.fight import FightStep
from gravelight.systems.chill.steps.health import HEALTH_STEPS, pass_time, spend_moments
from gravelight.systems.chill.steps.hunt import HUNT_STEPS
from gravelight.systems.chill.tables import CharacterTable, Gear, Vision
from gravelight.systems.chill.world import World, change, put, world

T = TypeVar("T")

_FOUNDATION = Chapter(
    "glossary.toml",
    steps=[
        CheckStep,
        FearStep,
        FightStep,
        ArtStep,
        *HEALTH_STEPS,
        *HUNT_STEPS,
        *EVIL_WAY_STEPS,
        *CURSE_STEPS,
    ],
    builtins=BUILTINS,
    names=NAMES,
    tables={
        "items": Gear,
        "characters": CharacterTable,
        "creatures": CreatureTable,
        "arenas": ArenaTable,
        "visions": Vision,
    },
    routines=interludes.ROUTINES,
    interludes=interludes.interludes,
    at_ease=interludes.is_at_ease,
)
_CHAPTERS = (_FOUNDATION, CASEWORK, PEOPLE, JOURNEYS, CAREERS)


def _merged(parts: Iterable[Mapping[str, T]]) -> dict[str, T]:
    return {key: value for part in parts for key, value in part.items()}


class Chill:
    title = "CHILL"
    careers: Careers = Life()
    world_type: type[Any] = World
    routines: Mapping[str, Sequence[Step]] = _merged(each.routines for each in _CHAPTERS)
    primer = reference.PRIMER
    vocabulary = Vocabulary(
        steps={step.keyword: step for each in _CHAPTERS for step in each.steps},
        builtins=_merged(each.builtins for each in _CHAPTERS),
        names=_merged(each.names for each in _CHAPTERS),
        tables=_merged(each.tables for each in _CHAPTERS),
        party_size=(1, 8),
    )

    def glossaries(self) -> Iterable[str]:
        return (data_text(each.glossary) for each in _CHAPTERS)

    def starter(self) -> Starter:
        return Starter(data_text("starter/adventure.toml"), data_text("starter/flow.toml"))

    def ready_made(self, adventure: Adventure) -> Mapping[str, Envoy]:
        return casting.ready_made(adventure)

    def character(self, id: str, table: CharacterTable) -> Envoy:
        return record.read(id, table)

    def begin(self, party: Sequence[Envoy]) -> World:
        return World(tuple(party))

    def members(self, world: World) -> Sequence[Envoy]:
        return world.party

    def pass_time(self, run: Run, seconds: int) -> None:
        pass_time(run, seconds)

    def gauges(self, member: Envoy) -> Sequence[Gauge]:
        return sheet.gauges(member)

    def at_ease(self, run: Run) -> bool:
        return all(each.at_ease(run) for each in _CHAPTERS)

    def before_prompt(self, run: Run) -> None:
        for envoy in world(run).party:
            if envoy.fled:
                put(run, replace(envoy, fled=False))
                if envoy.standing:
                    run.note(f"{envoy.subject} has stopped running.")
        # What holds the whole party for only a moment is not worth a prompt.
        while not any(envoy.present for envoy in world(run).party):
            seconds = remedies.seconds_to_wait(run)
            if seconds is None or seconds > MINUTE:
                break
            spend_moments(run, max(1, seconds))

    def after_choice(self, run: Run) -> None:
        """Pressing on with an open wound costs a round of bleeding; and what is brief wears off."""
        if world(run).sheltering:
            change(run, sheltering=False)
        for envoy in world(run).party:
            if envoy.body.bleeding:
                put(run, harm.bleed(run, envoy))
        if world(run).unseen.spells or any(envoy.conditions for envoy in world(run).party):
            spend_moments(run, harm.ROUND)

    def interludes(self, run: Run) -> Iterable[Option]:
        return [option for each in _CHAPTERS for option in each.interludes(run)]

    def finish(self, run: Run) -> None:
        awards.pay(run)

    def statuses(self, run: Run) -> Sequence[Status]:
        return sheet.statuses(run)

    def sheet(self, character: Envoy, run: Run | None = None) -> Sheet:
        return sheet.sheet(character, run)

    def bestiary(self, run: Run) -> Sequence[Sheet]:
        return lore.pages(run)

    def papers(self, run: Run) -> Sequence[Document]:
        return [*journal.papers(run), *people_papers(run)]

    def outlook(self, run: Run) -> str:
        return outlook.in_a_word(run)

    def reference(self, last: Check | None) -> Reference:
        return reference.reference(last)

    def board(self, run: Run) -> Board | None:
        return board(battle_of(run)) if world(run).fight else None


CHILL: System = Chill()
