"""HârnMaster's attempts: the step, the time and the limits of each."""

from collections.abc import Callable, Sequence

from gravelight.engine.attempts import answers, common, lookout
from gravelight.engine.attempts.recipes import SURE, Recipe, Recipes, always
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.attempts.vocabulary import AttemptKind
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.clock import Span
from gravelight.systems.harn import magic_interludes as faith
from gravelight.systems.harn.catalog import DATA
from gravelight.systems.harn.powers import at_hand, powers
from gravelight.systems.harn.rules.almanac import DAWN, DAY, DUSK, HOUR, MINUTE, WATCH
from gravelight.systems.harn.rules.gear import Weapon
from gravelight.systems.harn.rules.magic import Power
from gravelight.systems.harn.steps.check import CheckStep, ListenStep
from gravelight.systems.harn.steps.craft import CraftStep
from gravelight.systems.harn.steps.faith import believers
from gravelight.systems.harn.steps.gathering import (
    FishStep,
    ForageStep,
    HerbsStep,
    WeatherloreStep,
    sky_reader,
)
from gravelight.systems.harn.steps.health import SleepStep, TendStep, patients
from gravelight.systems.harn.steps.magic import CastStep, InvokeStep
from gravelight.systems.harn.steps.surroundings import LightStep
from gravelight.systems.harn.world import able, is_dark, light, living, region, stock

POWER_TABLES = {"cast": "spells", "invoke": "invocations"}
_OF_WOOD = ("club", "spear", "bow", "shield", "blowgun")  # by the weapon's skill
_REPEATABLE = AttemptKind(again=0)

_Objection = Callable[[Run, Aim], str]


def _test(skill: str) -> Callable[[Run, Aim], Action]:
    return always(CheckStep, check=[skill])


def _unless(is_possible: Callable[[Run], object], reason: str) -> _Objection:
    return lambda run, aim: "" if is_possible(run) else reason


def _first_of(*objections: _Objection) -> _Objection:
    return lambda run, aim: next(filter(None, (each(run, aim) for each in objections)), "")


_needs_light = _unless(lambda run: light(run) or not is_dark(run), "too dark")
_needs_day = _unless(lambda run: not is_dark(run), "too dark")
_needs_land = _first_of(_unless(lambda run: region(run).foraging, "not here"), _needs_day)


def _broken(run: Run) -> Sequence[Weapon]:
    return [weapon for each in living(run) for weapon in each.weapons if weapon.broken]


def _mending(run: Run, aim: Aim) -> Action:
    is_wood = all(each.skill in _OF_WOOD for each in _broken(run))
    return CraftStep.model_construct(craft="woodcraft" if is_wood else "metalcraft", mends=True)


def _against_lighting(run: Run, aim: Aim) -> str:
    if aim.about == "out":
        return "" if light(run) else "nothing is lit"
    return "you have a light" if light(run) else "" if stock(run, aim.about) else "none left"


def power_for(run: Run, aim: Aim) -> Power:
    return powers(run.adventure)[f"{POWER_TABLES[aim.attempt]}/{aim.about}"]


def _user(run: Run, aim: Aim) -> str:
    """Return the id of the most skilled of those who can still use the power today, or ""."""
    power = power_for(run, aim)
    fresh = [each for each in able(run) if power in at_hand(run.adventure, each)]
    return max(fresh, key=lambda each: each.skills[power.skill]).id if fresh else ""


def _against_power(run: Run, aim: Aim) -> str:
    power = power_for(run, aim)
    if not _user(run, aim) and any(map(power.is_known_to, able(run))):
        return "only once a day"
    if answers.answer_to(run, aim):
        return ""
    if power.heals and not any(each.body.injury for each in living(run)):
        return "no one is hurt"
    is_hostile = power.strikes or power.daunts
    return "for a fight" if is_hostile and not (power.heals or power.wards or power.shines) else ""


RECIPES = Recipes(
    {
        "search": Recipe(common.HOURLY, _test("awareness"), 10 * MINUTE, _needs_light),
        "listen": Recipe(common.HOURLY, always(ListenStep, listen="medium"), MINUTE),
        "track": Recipe(AttemptKind(again=WATCH), _test("tracking"), 30 * MINUTE, _needs_light),
        "examine": Recipe(
            AttemptKind(about=("skills",)),
            lambda run, aim: CheckStep.model_construct(check=[aim.about]),
            10 * MINUTE,
            _needs_light,
        ),
        "hide": Recipe(common.HOURLY, _test("stealth"), MINUTE),
        "weatherlore": Recipe(
            SURE,
            always(WeatherloreStep, weatherlore=True),
            objection=_first_of(
                _unless(lambda run: region(run).has_a_sky, "not here"),
                _unless(sky_reader, "only once a watch"),
            ),
        ),
        **common.dealings(_test("rhetoric"), _test("awareness")),
        "forage": Recipe(
            _REPEATABLE,
            lambda run, aim: ForageStep.model_construct(
                forage=region(run).foraging or "poor", who="each"
            ),
            objection=_needs_land,
        ),
        "fish": Recipe(
            _REPEATABLE,
            lambda run, aim: FishStep.model_construct(fish=region(run).fishing or "poor"),
            objection=_first_of(_unless(lambda run: region(run).fishing, "not here"), _needs_day),
        ),
        "herbs": Recipe(
            AttemptKind(again=DAY),
            lambda run, aim: HerbsStep.model_construct(
                herbs="common", conditions=region(run).foraging or "poor"
            ),
            objection=_needs_land,
        ),
        "mend": Recipe(
            AttemptKind(again=DAY, is_local=False),
            _mending,
            WATCH,
            _first_of(_unless(_broken, "nothing is broken"), _needs_light),
        ),
        "tend": Recipe(
            SURE, always(TendStep, tend=True), objection=_unless(patients, "no one needs it")
        ),
        "light": Recipe(
            SURE,
            lambda run, aim: LightStep.model_construct(light=aim.about),
            objection=_against_lighting,
        ),
        "watch": lookout.WATCH,
        "wait": common.waiting(dusk=DUSK, dawn=DAWN),
        "sleep": Recipe(SURE, always(SleepStep, sleep=Span(DAWN, is_hour=True))),
        "pray": Recipe(
            SURE,
            always(faith.PrayAnHour),
            HOUR,
            _first_of(
                _unless(believers, "no one has a god"),
                _unless(faith.yet_to_pray, "only once a day"),
            ),
        ),
        "mass": Recipe(
            SURE,
            always(faith.SayMass),
            HOUR,
            _first_of(
                _unless(faith.priests, "no one has Ritual"),
                _unless(faith.congregation, "only once a day"),
            ),
        ),
        "pray-for-luck": Recipe(
            SURE,
            always(faith.PrayForLuck),
            objection=_unless(faith.can_pray_for_luck, "no piety to spend on it"),
        ),
        "intervention": Recipe(
            SURE,
            always(faith.BegForHealing),
            objection=_first_of(
                _unless(faith.worst_hurt, "no one is hurt"),
                _unless(faith.callers, "no one can call on a god today"),
            ),
        ),
        "cast": Recipe(
            AttemptKind(about=("spells",), again=0),
            lambda run, aim: CastStep.model_construct(cast=aim.about, who=_user(run, aim)),
            objection=_against_power,
        ),
        "invoke": Recipe(
            AttemptKind(about=("invocations",), again=0),
            lambda run, aim: InvokeStep.model_construct(invoke=aim.about, who=_user(run, aim)),
            objection=_against_power,
        ),
    },
    DATA,
)
