"""HârnMaster, as the engine sees it."""

from gravelight.core.views import Board
from gravelight.engine.run import Run
from gravelight.engine.system import System
from gravelight.story.vocabulary import Vocabulary
from gravelight.systems.harn import camp, casting, road, routine
from gravelight.systems.harn.builtins import BUILTINS
from gravelight.systems.harn.careers import record
from gravelight.systems.harn.careers.life import HarnCareers
from gravelight.systems.harn.catalog import CALENDAR, DATA, NAMES
from gravelight.systems.harn.fight.board import board
from gravelight.systems.harn.reference import PRIMER, reference
from gravelight.systems.harn.regions import Region
from gravelight.systems.harn.sheet import bestiary, gauges, outlook, papers, sheet, statuses
from gravelight.systems.harn.steps import (
    check,
    craft,
    faith,
    feats,
    fight,
    health,
    living,
    magic,
    surroundings,
    travel,
)
from gravelight.systems.harn.tables import CharacterTable, CreatureTable, Gear
from gravelight.systems.harn.tutor import HarnTutor
from gravelight.systems.harn.workings import Invocation, Spell
from gravelight.systems.harn.world import World, world

_STEPS = (
    *(check.CheckStep, check.ListenStep, craft.CraftStep, fight.FightStep),
    *(feats.ClimbStep, feats.FallStep, feats.JumpStep, feats.ThrowStep, feats.ShootStep),
    *(health.HurtStep, health.KillStep, health.RestoreStep, health.TendStep, health.SleepStep),
    *(living.ForageStep, living.FishStep, living.HerbsStep, living.WeatherloreStep),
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
    routines = camp.ROUTINES | road.ROUTINES
    primer = PRIMER
    vocabulary = Vocabulary(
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

    ready_made = staticmethod(casting.ready_made)
    character = staticmethod(record.read)
    pass_time = staticmethod(routine.pass_time)
    interludes = staticmethod(camp.interludes)
    gauges = staticmethod(gauges)
    statuses = staticmethod(statuses)
    bestiary = staticmethod(bestiary)
    papers = staticmethod(papers)
    outlook = staticmethod(outlook)
    sheet = staticmethod(sheet)
    reference = staticmethod(reference)

    def before_prompt(self, run: Run) -> None:
        routine.see_to_the_fallen(run)
        routine.pass_time(run, 0)

    def board(self, run: Run) -> Board | None:
        now = world(run).fight
        return board(now) if now else None


HARN = Harn()
