"""HârnMaster, as the engine sees it."""

from gravelight.core.retelling.phrasebook import Words
from gravelight.core.views import Board
from gravelight.engine.attempts.bystanders import with_bystanders
from gravelight.engine.people.vocabulary import with_people
from gravelight.engine.run import Run
from gravelight.engine.system import System
from gravelight.story.vocabulary import Vocabulary
from gravelight.systems.harn import characters, interludes, timekeeping
from gravelight.systems.harn.at_will.menu import at_will
from gravelight.systems.harn.at_will.recipes import RECIPES
from gravelight.systems.harn.builtins import BUILTINS
from gravelight.systems.harn.careers import record
from gravelight.systems.harn.careers.careers import HarnCareers
from gravelight.systems.harn.catalog import CALENDAR, DATA, NAMES
from gravelight.systems.harn.fight.board import board
from gravelight.systems.harn.journeys import road, travel
from gravelight.systems.harn.powers import Invocation, Spell
from gravelight.systems.harn.reference import PRIMER, reference
from gravelight.systems.harn.regions import Region
from gravelight.systems.harn.sheet import bestiary, gauges, outlook, papers, sheet, statuses
from gravelight.systems.harn.steps import (
    check,
    craft,
    faith,
    feats,
    fight,
    gathering,
    health,
    magic,
    surroundings,
)
from gravelight.systems.harn.tables import CharacterTable, CreatureTable, Gear
from gravelight.systems.harn.tutor import HarnTutor
from gravelight.systems.harn.world import World, world

_STEPS = (
    *(check.CheckStep, check.ListenStep, craft.CraftStep, fight.FightStep),
    *(feats.ClimbStep, feats.FallStep, feats.JumpStep, feats.ThrowStep, feats.ShootStep),
    *(health.HurtStep, health.KillStep, health.RestoreStep, health.TendStep, health.SleepStep),
    *(gathering.ForageStep, gathering.FishStep, gathering.HerbsStep, gathering.WeatherloreStep),
    *(surroundings.RegionStep, surroundings.WeatherStep),
    *(surroundings.SupplyStep, surroundings.LightStep, travel.TravelStep, travel.LingerStep),
    *(faith.PietyStep, faith.PrayStep, faith.InterventionStep, magic.CastStep, magic.InvokeStep),
)


class Harn(System):
    title = "HârnMaster"
    data = DATA
    careers = HarnCareers()
    tutor = HarnTutor()
    world_type = World
    routines = interludes.ROUTINES | road.ROUTINES | RECIPES.routines
    primer = PRIMER
    pronouns = DATA["characters.toml"]["pronouns"]
    vocabulary = with_bystanders(
        with_people(
            Vocabulary(
                steps={each.keyword: each for each in _STEPS},
                builtins=BUILTINS,
                names=NAMES,
                tables={
                    "items": Gear,
                    "characters": CharacterTable,
                    "creatures": CreatureTable,
                    "regions": Region,
                    "spells": Spell,
                    "invocations": Invocation,
                },
                party_size=(1, 6),
                calendar=CALENDAR,
            )
        ),
        RECIPES.kinds,
    )

    ready_made = staticmethod(characters.ready_made)
    character = staticmethod(record.read)
    pass_time = staticmethod(timekeeping.pass_time)
    at_will = staticmethod(at_will)
    interludes = staticmethod(interludes.interludes)
    gauges = staticmethod(gauges)
    statuses = staticmethod(statuses)
    bestiary = staticmethod(bestiary)
    papers = staticmethod(papers)
    outlook = staticmethod(outlook)
    sheet = staticmethod(sheet)
    reference = staticmethod(reference)

    def words(self) -> Words:
        return DATA["words.toml"]

    def before_prompt(self, run: Run) -> None:
        timekeeping.see_to_the_fallen(run)
        timekeeping.pass_time(run, 0)

    def board(self, run: Run) -> Board | None:
        now = world(run).fight
        return board(now) if now else None


HARN = Harn()
