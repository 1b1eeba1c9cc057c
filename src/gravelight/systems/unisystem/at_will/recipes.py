"""The Unisystem's attempts: the step, the time and the limits of each."""

from collections.abc import Callable

from gravelight.engine.attempts import answers, common, lookout
from gravelight.engine.attempts.recipes import SURE, Recipe, Recipes, always
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.attempts.vocabulary import AttemptKind
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.clock import DAY, HOUR, MINUTE, Span
from gravelight.systems.unisystem import characters
from gravelight.systems.unisystem.catalog import DATA
from gravelight.systems.unisystem.rules import medicine
from gravelight.systems.unisystem.scores import sums_for
from gravelight.systems.unisystem.steps.cast import CastStep
from gravelight.systems.unisystem.steps.check import CheckStep
from gravelight.systems.unisystem.steps.health import RestStep, TreatStep
from gravelight.systems.unisystem.world import world

_DAWN, _DUSK = 6 * HOUR, 18 * HOUR
_INQUIRY = AttemptKind(about=("creatures", "items"), again=DAY, is_local=False)


def _roll(written: str) -> Callable[[Run, Aim], Action]:
    # A Heroic Feat is not offered, since a Drama Point would mostly be spent on nothing.
    return always(CheckStep, check=sums_for(written), feat=False)


def _against_spell(run: Run, aim: Aim) -> str:
    effect = characters.spell(run.adventure, aim.about).effect
    if effect == "story" or answers.answer_to(run, aim):
        return ""
    if effect != "heal":
        return "for a fight"
    is_anyone_hurt = any(each.alive and each.body.damage for each in world(run).party)
    return "" if is_anyone_hurt else "no one is hurt"


def _against_first_aid(run: Run, aim: Aim) -> str:
    alive = (each for each in world(run).party if each.alive)
    return "" if any(medicine.wants_first_aid(each.body) for each in alive) else "no one needs it"


RECIPES = Recipes(
    {
        "search": Recipe(common.HOURLY, _roll("notice"), 10 * MINUTE),
        "listen": Recipe(common.HOURLY, _roll("notice"), MINUTE),
        "examine": Recipe(
            AttemptKind(about=("skills",)),
            lambda run, aim: _roll(f"intelligence + {aim.about}")(run, aim),
            10 * MINUTE,
        ),
        "hide": Recipe(common.HOURLY, _roll("crime"), MINUTE),
        **common.dealings(_roll("influence"), _roll("perception + influence")),
        "research": Recipe(_INQUIRY, _roll("research"), HOUR),
        "ask-around": Recipe(_INQUIRY, _roll("investigation"), HOUR),
        "hack": Recipe(_INQUIRY, _roll("hacking"), HOUR),
        "cast": Recipe(
            AttemptKind(about=("spells",), again=0),
            lambda run, aim: CastStep.model_construct(cast=aim.about),
            objection=_against_spell,
        ),
        "first-aid": Recipe(SURE, always(TreatStep, treat="each"), objection=_against_first_aid),
        "rest": Recipe(SURE, always(RestStep, rest=Span(medicine.REST))),
        "watch": lookout.WATCH,
        "wait": common.waiting(dusk=_DUSK, dawn=_DAWN),
    },
    DATA,
)
