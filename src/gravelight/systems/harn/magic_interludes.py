"""The interludes in which the party prays, calls on a god, casts or invokes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.menus import BACK, interlude, option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.engine.steps.waiting import Time
from gravelight.story.clock import Span
from gravelight.story.validation.steps import Step
from gravelight.systems.harn import supernatural
from gravelight.systems.harn.catalog import DEITIES
from gravelight.systems.harn.powers import at_hand
from gravelight.systems.harn.rules import religion
from gravelight.systems.harn.rules.almanac import HOUR
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.magic import Power
from gravelight.systems.harn.steps.faith import ask_stake, believers, pray, who_prays
from gravelight.systems.harn.steps.magic import offering, perform
from gravelight.systems.harn.world import able, is_dark, light, living, member, put

_PRAYED, _HEARD_MASS = "prayed", "mass"


def yet_to_pray(run: Run) -> list[Being]:
    """List who has not prayed today. House rule: an hour's prayer can win piety once a day."""
    return [each for each in believers(run) if _PRAYED not in each.today]


def priests(run: Run) -> list[Being]:
    return [each for each in believers(run) if each.skills.get("ritual")]


def congregation(run: Run) -> list[Being]:
    """List who has a priest of their own god at hand, and has not heard mass today."""
    gods = {each.deity for each in priests(run)}
    return [each for each in believers(run) if each.deity in gods and _HEARD_MASS not in each.today]


def can_pray_for_luck(run: Run) -> list[Being]:
    return [each for each in believers(run) if each.piety and not each.blessing]


def callers(run: Run) -> list[Being]:
    return [each for each in able(run) if supernatural.may_call(each)] if worst_hurt(run) else []


def worst_hurt(run: Run) -> Being | None:
    hurt = [each for each in living(run) if each.body.injury or supernatural.in_peril(each)]
    return max(hurt, key=lambda e: (supernatural.in_peril(e), e.body.injury), default=None)


def _worth(patient: Being) -> str:
    """Rate a plea. House rule: a life is worthy, a crippling hurt neutral, and less unworthy."""
    if supernatural.in_peril(patient):
        return "worthy"
    return "neutral" if any(each.cripples for each in patient.body.wounds) else "unworthy"


def _useful(run: Run) -> Iterator[tuple[Being, Power]]:
    hurt, dark = any(each.body.injury for each in living(run)), is_dark(run) and not light(run)
    for being in able(run):
        for each in at_hand(run.adventure, being):
            if (each.heals and hurt) or (each.shines and dark) or each.wards > being.ward:
                yield being, each


def _pick(run: Run, text: str, options: Sequence[Option], advice: str) -> str | None:
    if len(options) == 1:
        return options[0].id
    answer = run.ask(lambda: OptionPrompt(text, (*options, BACK), lambda: advice))
    return None if answer == BACK.id else answer


class PrayAnHour(Action):
    def run(self, run: Run) -> None:
        for being in yet_to_pray(run):
            put(run, religion.devote(run, replace(being, today=(*being.today, _PRAYED)), "prayer"))


class SayMass(Action):
    def run(self, run: Run) -> None:
        for being in congregation(run):
            hearer = replace(being, today=(*being.today, _HEARD_MASS))
            put(run, religion.devote(run, hearer, "daily mass"))


def _offering(points: int) -> Option:
    entry = option(str(points), counted(points, "point"), f"EML +{points}")
    plainly = partial("+{} to the next test".format, points)
    return replace(entry, summarise=plainly, break_down=plainly)


class PrayForLuck(Action):
    def run(self, run: Run) -> None:
        who = who_prays(run, can_pray_for_luck(run), lambda each: f"{each.piety} piety")
        most = min(religion.MOST_SPENT, member(run, who.id).piety)
        amounts = [n for n in supernatural.stakes(most) if n]
        options = [_offering(n) for n in amounts]
        if points := _pick(run, "How much piety is offered?", options, str(most)):
            pray(run, who.id, int(points))


class BegForHealing(Action):
    def run(self, run: Run) -> None:
        patient = worst_hurt(run)
        assert patient
        worth, devout = _worth(patient), callers(run)

        def chance(being: Any, points: int | None = None) -> int:
            return religion.chance(
                supernatural.plea(being, being.piety if points is None else points, worth)
            )

        def detail(being: Being) -> str:
            return f"{DEITIES[being.deity].name}, up to {chance(being)}%"

        best = partial(max, devout, key=chance)
        caller = member(run, run.choose_member("Who calls?", devout, detail, best).id)
        most = religion.points_worth_spending(caller, supernatural.plea(caller, 0, worth))
        points = ask_stake(run, caller, most, partial(chance, caller), most)
        caller, answered = supernatural.petition(run, caller, points, worth)
        put(run, caller)
        if answered:
            put(run, supernatural.make_whole(run, member(run, patient.id)))


class _UsePower(Action):
    healing: bool = False

    def run(self, run: Run) -> None:
        found = {
            f"{being.id}/{each.id}": (being, each)
            for being, each in _useful(run)
            if each.heals or not self.healing
        }
        options = [
            option(id, f"{being.subject}: {each.name}", _odds(run, being, each))
            for id, (being, each) in found.items()
        ]
        if id := _pick(run, "Which?", options, options[0].id):
            being, power = found[id]
            attempt = supernatural.attempt_at(run, being, power, 0, in_a_fight=False)
            points = 0 if power.is_spell else offering(run, being, attempt)
            perform(run, being, power, attempt.plus(("piety", points)), points)


def _odds(run: Run, being: Being, power: Power) -> str:
    return f"{supernatural.attempt_at(run, being, power, 0, in_a_fight=False).eml}%"


ROUTINES: dict[str, Sequence[Step]] = {
    "party:pray": (Time.model_construct(time=Span(HOUR)), PrayAnHour.model_construct()),
    "party:luck": (PrayForLuck.model_construct(),),
    "party:call": (BegForHealing.model_construct(),),
    "party:work": (_UsePower.model_construct(),),
    "party:heal": (_UsePower.model_construct(healing=True),),
}


def _call_for(patient: Being, *, advised: bool = False) -> Option:
    label = f"Beg a god to heal {patient.short_name}"
    return interlude("party:call", label, f"a {_worth(patient)} cause", advised=advised)


def urgent(run: Run) -> Iterator[Option]:
    for being, power in _useful(run):
        if power.heals:
            odds: Callable[[], str] = partial(_odds, run, being, power)
            label = f"{being.subject}: {power.name}"
            yield Option("party:heal", label, advised=True, explain=odds)
            break
    if (patient := worst_hurt(run)) and supernatural.in_peril(patient) and (devout := callers(run)):
        yield _call_for(patient, advised=any(each.piety >= 5 for each in devout))


def options(run: Run, *, at_leisure: bool) -> Iterator[Option]:
    if any(not power.heals for _, power in _useful(run)):
        yield option("party:work", "Cast or invoke…")
    if at_leisure and yet_to_pray(run):
        yield option("party:pray", "Pray for an hour", "20% each for a point of piety")
    if can_pray_for_luck(run):
        yield option("party:luck", "Pray for luck…", "piety, for the next test of a skill")
    if (patient := worst_hurt(run)) and not supernatural.in_peril(patient) and callers(run):
        yield _call_for(patient)
