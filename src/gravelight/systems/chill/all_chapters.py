"""Adds the chapters up into one vocabulary and one set of interludes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from gravelight.core.prompts import Option
from gravelight.core.registry import Registry
from gravelight.engine.run import Run
from gravelight.story.validation.steps import Step
from gravelight.story.vocabulary import Vocabulary
from gravelight.systems.chill import interludes
from gravelight.systems.chill.arenas import ArenaTable
from gravelight.systems.chill.at_will.chapter import CHAPTER as AT_WILL
from gravelight.systems.chill.builtins import BUILTINS
from gravelight.systems.chill.careers.chapter import CHAPTER as CAREERS
from gravelight.systems.chill.casework.chapter import CHAPTER as CASEWORK
from gravelight.systems.chill.catalog import NAMES
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.creatures import CreatureTable
from gravelight.systems.chill.journeys.chapter import CHAPTER as JOURNEYS
from gravelight.systems.chill.people.chapter import CHAPTER as PEOPLE
from gravelight.systems.chill.tables import CharacterTable, Gear, Vision

T = TypeVar("T")

_FOUNDATION = Chapter(
    "glossary.toml",
    steps={
        "check": "steps.check:CheckStep",
        "fear": "steps.fear:FearStep",
        "fight": "steps.fight:FightStep",
        "art": "steps.art:ArtStep",
        "hurt": "steps.health:HurtStep",
        "kill": "steps.health:KillStep",
        "restore": "steps.health:RestoreStep",
        "sleep": "steps.health:SleepStep",
        "treat": "steps.health:TreatStep",
        "learn": "steps.hunt:LearnStep",
        "defeat": "steps.hunt:DefeatStep",
        "ammo": "steps.hunt:AmmoStep",
        "evil_way": "steps.evil_way:EvilWayStep",
        "spring": "steps.evil_way:SpringStep",
        "dispel": "steps.evil_way:DispelStep",
        "prey": "steps.curses:PreyStep",
        "cure": "steps.curses:CureStep",
        "dolmen": "steps.curses:DolmenStep",
        "sacrifice": "steps.curses:SacrificeStep",
    },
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
    at_ease=interludes.has_nothing_to_offer,
)
CHAPTERS = (_FOUNDATION, CASEWORK, PEOPLE, JOURNEYS, CAREERS, AT_WILL)


def _merged(parts: Iterable[Mapping[str, T]]) -> dict[str, T]:
    return {key: value for part in parts for key, value in part.items()}


_STEPS = _merged(each.steps for each in CHAPTERS)
ROUTINES = Registry[Sequence[Step]](*(each.routines for each in CHAPTERS))
VOCABULARY = Vocabulary(
    steps=Registry({key: f"gravelight.systems.chill.{name}" for key, name in _STEPS.items()}),
    builtins=_merged(each.builtins for each in CHAPTERS),
    names=_merged(each.names for each in CHAPTERS),
    tables=_merged(each.tables for each in CHAPTERS),
    party_size=(1, 8),
)


def at_ease(run: Run) -> bool:
    return all(each.at_ease(run) for each in CHAPTERS)


def options(run: Run) -> list[Option]:
    return [option for each in CHAPTERS for option in each.interludes(run)]
