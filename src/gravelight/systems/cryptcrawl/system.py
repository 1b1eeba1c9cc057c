"""Crypt Crawl, as the engine sees it."""

from collections.abc import Mapping

from gravelight.core.retelling.phrasebook import Words
from gravelight.core.views import Board
from gravelight.engine.attempts.bystanders import with_bystanders
from gravelight.engine.people.vocabulary import with_people
from gravelight.engine.run import Run
from gravelight.engine.system import System
from gravelight.story.adventure import Adventure
from gravelight.story.validation.steps import Step
from gravelight.story.vocabulary import Vocabulary
from gravelight.systems.cryptcrawl.at_will import RECIPES, at_will
from gravelight.systems.cryptcrawl.builtins import BUILTINS, needs_rest
from gravelight.systems.cryptcrawl.careers import record
from gravelight.systems.cryptcrawl.careers.careers import CryptCrawlCareers
from gravelight.systems.cryptcrawl.catalog import MODELS, catalog_of
from gravelight.systems.cryptcrawl.characters import warriors
from gravelight.systems.cryptcrawl.fight.board import board
from gravelight.systems.cryptcrawl.interludes import ROUTINES, interludes
from gravelight.systems.cryptcrawl.names import DATA, NAMES
from gravelight.systems.cryptcrawl.reference import PRIMER, reference
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.sheet import bestiary, gauges, sheet, statuses
from gravelight.systems.cryptcrawl.steps import wealth
from gravelight.systems.cryptcrawl.steps.check import CheckStep
from gravelight.systems.cryptcrawl.steps.fight import FightStep
from gravelight.systems.cryptcrawl.steps.health import HurtStep, RestoreStep
from gravelight.systems.cryptcrawl.steps.temple import TempleStep
from gravelight.systems.cryptcrawl.tables import StoryItem
from gravelight.systems.cryptcrawl.tutor import CryptCrawlTutor
from gravelight.systems.cryptcrawl.world import World, divide_points, world

_STEPS: tuple[type[Step], ...] = (
    *(CheckStep, FightStep, HurtStep, RestoreStep, TempleStep),
    *(wealth.LootStep, wealth.PayStep, wealth.UseStep, wealth.StripStep, wealth.AwardStep),
)
_ROUTINES = {**ROUTINES, **RECIPES.routines}


class CryptCrawl(System):
    title = "Crypt Crawl"
    data = DATA
    careers = CryptCrawlCareers()
    tutor = CryptCrawlTutor()
    world_type = World
    routines = _ROUTINES
    primer = PRIMER
    pronouns = DATA["warriors.toml"]["pronouns"]
    vocabulary = with_bystanders(
        with_people(
            Vocabulary(
                steps={step.keyword: step for step in _STEPS},
                builtins=BUILTINS,
                names=NAMES,
                tables={"items": StoryItem, **MODELS},
                party_size=(1, 6),
                purse=wealth.GoldPurse(),
            )
        ),
        RECIPES.kinds,
    )

    character = staticmethod(record.read)
    interludes = staticmethod(interludes)
    at_will = staticmethod(at_will)
    finish = staticmethod(divide_points)
    gauges = staticmethod(gauges)
    statuses = staticmethod(statuses)
    bestiary = staticmethod(bestiary)
    sheet = staticmethod(sheet)
    reference = staticmethod(reference)

    def ready_made(self, adventure: Adventure) -> Mapping[str, Warrior]:
        return warriors(catalog_of(adventure))

    def words(self) -> Words:
        return DATA["words.toml"]

    def at_ease(self, run: Run) -> bool:
        return not needs_rest(run)

    def board(self, run: Run) -> Board | None:
        fight = world(run).fight
        return board(world(run), fight) if fight else None


CRYPT_CRAWL = CryptCrawl()
