"""The chapters, and all that they add up to."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from gravelight.core.prompts import Option
from gravelight.engine.run import Run
from gravelight.story.vocabulary import Vocabulary
from gravelight.systems.chill import interludes
from gravelight.systems.chill.arenas import ArenaTable
from gravelight.systems.chill.builtins import BUILTINS
from gravelight.systems.chill.careers.chapter import CHAPTER as CAREERS
from gravelight.systems.chill.casework.chapter import CHAPTER as CASEWORK
from gravelight.systems.chill.catalog import NAMES, data_text
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.creatures import CreatureTable
from gravelight.systems.chill.journeys.chapter import CHAPTER as JOURNEYS
from gravelight.systems.chill.people.chapter import CHAPTER as PEOPLE
from gravelight.systems.chill.steps.art import ArtStep
from gravelight.systems.chill.steps.check import CheckStep
from gravelight.systems.chill.steps.curses import CURSE_STEPS
from gravelight.systems.chill.steps.evil_way import EVIL_WAY_STEPS
from gravelight.systems.chill.steps.fear import FearStep
from gravelight.systems.chill.steps.fight import FightStep
from gravelight.systems.chill.steps.health import HEALTH_STEPS
from gravelight.systems.chill.steps.hunt import HUNT_STEPS
from gravelight.systems.chill.tables import CharacterTable, Gear, Vision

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
CHAPTERS = (_FOUNDATION, CASEWORK, PEOPLE, JOURNEYS, CAREERS)


def _merged(parts: Iterable[Mapping[str, T]]) -> dict[str, T]:
    return {key: value for part in parts for key, value in part.items()}


ROUTINES = _merged(each.routines for each in CHAPTERS)
VOCABULARY = Vocabulary(
    steps={step.keyword: step for each in CHAPTERS for step in each.steps},
    builtins=_merged(each.builtins for each in CHAPTERS),
    names=_merged(each.names for each in CHAPTERS),
    tables=_merged(each.tables for each in CHAPTERS),
    party_size=(1, 8),
)


def glossaries() -> Iterable[str]:
    return (data_text(each.glossary) for each in CHAPTERS)


def at_ease(run: Run) -> bool:
    return all(each.at_ease(run) for each in CHAPTERS)


def options(run: Run) -> list[Option]:
    return [option for each in CHAPTERS for option in each.interludes(run)]
