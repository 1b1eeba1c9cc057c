"""The Cinematic Unisystem, as the engine sees it."""

from gravelight.core.retelling.phrasebook import Words
from gravelight.core.views import Board
from gravelight.engine.attempts.bystanders import with_bystanders
from gravelight.engine.people.vocabulary import with_people
from gravelight.engine.run import Run
from gravelight.engine.system import System
from gravelight.story.validation.steps import Step
from gravelight.story.vocabulary import Vocabulary
from gravelight.systems.unisystem import characters, panic
from gravelight.systems.unisystem.at_will.menu import at_will
from gravelight.systems.unisystem.at_will.recipes import RECIPES
from gravelight.systems.unisystem.builtins import BUILTINS
from gravelight.systems.unisystem.careers import record
from gravelight.systems.unisystem.careers.careers import UnisystemCareers, give_awards
from gravelight.systems.unisystem.catalog import DATA, NAMES
from gravelight.systems.unisystem.creatures import CreatureTable
from gravelight.systems.unisystem.fight import standing_orders
from gravelight.systems.unisystem.fight.board import board
from gravelight.systems.unisystem.fight.staging import battle_of
from gravelight.systems.unisystem.interludes import ROUTINES, has_nothing_pending, interludes
from gravelight.systems.unisystem.reference import PRIMER, reference
from gravelight.systems.unisystem.sheet import bestiary, gauges, sheet, statuses
from gravelight.systems.unisystem.steps import (
    cast,
    check,
    drama,
    fear,
    fight,
    health,
    obstacles,
    perils,
)
from gravelight.systems.unisystem.tables import CharacterTable, Gear, SpellTable
from gravelight.systems.unisystem.tutor import UnisystemTutor
from gravelight.systems.unisystem.world import World, pass_time, world

_STEPS: tuple[type[Step], ...] = (
    *(check.CheckStep, fear.FearStep, fight.FightStep, cast.CastStep),
    *(drama.TwistStep, drama.EarnStep),
    *(health.HurtStep, health.KillStep, health.RestoreStep, health.TreatStep),
    *(health.RestStep, health.DashStep),
    *(obstacles.ClimbStep, obstacles.LeapStep, obstacles.SmashStep),
    *(obstacles.BindStep, obstacles.EscapeStep),
    *(perils.FallStep, perils.BurnStep, perils.PoisonStep, perils.DiseaseStep),
    perils.SuffocateStep,
)
_ROUTINES = {**ROUTINES, **standing_orders.ROUTINES, **RECIPES.routines}


class Unisystem(System):
    title = "Cinematic Unisystem"
    data = DATA
    careers = UnisystemCareers()
    tutor = UnisystemTutor()
    world_type = World
    routines = _ROUTINES
    primer = PRIMER
    pronouns = DATA["characters.toml"]["pronouns"]
    vocabulary = with_bystanders(
        with_people(
            Vocabulary(
                steps={step.keyword: step for step in _STEPS},
                builtins=BUILTINS,
                names=NAMES,
                tables={
                    "items": Gear,
                    "characters": CharacterTable,
                    "creatures": CreatureTable,
                    "spells": SpellTable,
                },
                party_size=(1, 6),
            )
        ),
        RECIPES.kinds,
    )

    ready_made = staticmethod(characters.ready_made)
    character = staticmethod(record.read)
    pass_time = staticmethod(pass_time)
    interludes = staticmethod(interludes)
    after_choice = staticmethod(panic.fade)
    at_will = staticmethod(at_will)
    at_ease = staticmethod(has_nothing_pending)
    finish = staticmethod(give_awards)
    gauges = staticmethod(gauges)
    statuses = staticmethod(statuses)
    bestiary = staticmethod(bestiary)
    sheet = staticmethod(sheet)
    reference = staticmethod(reference)

    def words(self) -> Words:
        return DATA["words.toml"]

    def board(self, run: Run) -> Board | None:
        return board(battle_of(run)) if world(run).fight else None


UNISYSTEM = Unisystem()
