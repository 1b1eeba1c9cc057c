"""Between cases: resting, and spending Insight Points."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from gravelight.core.events import Paragraph
from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.prompts import Option
from gravelight.core.views import Section, Sheet
from gravelight.engine.careers import WizardContext, next_purchase
from gravelight.engine.menus import BACK, DONE, choose, option
from gravelight.systems.chill.careers.catalog import GROUPS, TRAINING
from gravelight.systems.chill.careers.worksheet import (
    discipline_option,
    pick_a_skill,
    skill_option,
    worksheet,
)
from gravelight.systems.chill.catalog import DISCIPLINES, SKILLS
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS, Abilities
from gravelight.systems.chill.rules.afflicting import labels
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.careers import homecoming, training

_REST, _TRAIN = "rest", "train:"
_OPENING = (
    "The report is filed, and for now no one is knocking. There is time to mend, and to learn. "
    "Insight Points that are not spent are kept."
)
_DOCTOR = Envoy(
    id="",
    name="S.A.V.E.'s doctor",
    short_name="S.A.V.E.'s doctor",
    abilities=Abilities(*[50] * len(ABBREVIATIONS)),
    body=Body(50, 50),
    willpower=50,
    skills=(replace(SKILLS["medicine"], rank="teacher"),),
)


def between_cases(wizard: WizardContext, party: Sequence[Envoy]) -> list[Envoy]:
    envoys = list(party)
    wizard.tell(Paragraph(_OPENING))
    while True:
        wizard.sheet = _overview(envoys)
        wizard.prospects = [_prospect(each) for each in envoys if each.standing]
        tired = [each.short_name for each in envoys if homecoming.can_rest(each)]
        options = [option(_REST, "Rest until well", listed(tired))] if tired else []
        options += [_training_option(each) for each in envoys if each.alive]
        text = "Before the next case"
        answer = choose(wizard, text, [*options, DONE], _REST if tired else DONE.id)
        if answer == DONE.id:
            return envoys
        for index, envoy in enumerate(envoys):
            if answer == _REST and homecoming.can_rest(envoy):
                envoys[index] = homecoming.convalesce(wizard, envoy, _DOCTOR)
            elif answer == _TRAIN + envoy.id:
                envoys[index] = _train(wizard, envoy)


def _overview(party: Sequence[Envoy]) -> Sheet:
    def state(envoy: Envoy) -> Section:
        troubles = dict.fromkeys((*homecoming.complaints(envoy), *labels(envoy)))
        health = listed(list(troubles)) or "fit" if envoy.alive else "dead"
        return Section(envoy.name, (("Insight Points", f"{envoy.insight:,}"), ("Health", health)))

    return Sheet("", "The party", "", "", tuple(map(state, party)))


def _prospect(envoy: Envoy) -> str:
    return next_purchase(envoy.short_name, envoy.insight, "Insight Points", _prices(envoy))


def _prices(envoy: Envoy) -> Iterator[tuple[str, int]]:
    """Yield all that the envoy could buy with enough points, their own skills first."""
    rich = replace(envoy, insight=sys.maxsize)
    for id in (each.id for each in envoy.skills):
        if not TRAINING.bar_to_buying_rank(rich, id):
            rank = training.next_rank(envoy, id)
            yield f"{rank} in {SKILLS[id].name}", TRAINING.price(envoy, id)
    if not all(training.bar_to_buying_point(rich, name) for name in ABBREVIATIONS):
        yield "a point of an ability", training.POINT_PRICE
    for id in (id for ids in GROUPS.values() for id in ids if not envoy.skill(id)):
        if not TRAINING.bar_to_buying_rank(rich, id):
            yield f"student in {SKILLS[id].name}", TRAINING.price(envoy, id)
    if not all(TRAINING.bar_to_discipline(envoy, id) for id in DISCIPLINES):
        yield "a discipline of the Art", training.DISCIPLINE_PRICE


def _training_option(envoy: Envoy) -> Option:
    points = f"{envoy.insight:,} Insight Points"
    can_buy = any(not each.locked for each in _training_options(envoy))
    bar = "" if can_buy else f"{envoy.insight:,} buys nothing yet"
    bar = bar if envoy.standing else "in no state to learn"
    return option(_TRAIN + envoy.id, f"Train {envoy.short_name}", points, bar)


def _skill(envoy: Envoy, id: str) -> Option:
    price, bar = TRAINING.price(envoy, id), TRAINING.bar_to_buying_rank(envoy, id)
    return skill_option(envoy, id, training.next_rank(envoy, id), f"for {price:,}", bar)


def _ability(envoy: Envoy, name: str) -> Option:
    score, bar = envoy.abilities.score(name), training.bar_to_buying_point(envoy, name)
    return option(name, name.capitalize(), f"{score} → {score + 1}", bar)


def _discipline(envoy: Envoy, id: str) -> Option:
    return discipline_option(envoy, id, TRAINING.bar_to_buying_discipline(envoy, id))


def _training_options(envoy: Envoy) -> list[Option]:
    def bar(offer: Callable[[Envoy, str], Option], ids: Sequence[str]) -> str:
        bars = [offer(envoy, id).locked for id in ids]
        return min(bars, key=lambda each: not each.startswith("costs")) if all(bars) else ""

    skills = [*(id for ids in GROUPS.values() for id in ids), *(each.id for each in envoy.skills)]
    point, art = f"{training.POINT_PRICE} a point", f"{training.DISCIPLINE_PRICE:,}"
    return [
        option("skill", "A skill", f"from {training.RANK_PRICES['student']}", bar(_skill, skills)),
        option("ability", "An ability", point, bar(_ability, list(ABBREVIATIONS))),
        option("art", "A discipline of the Art", art, bar(_discipline, list(DISCIPLINES))),
    ]


def _train(wizard: WizardContext, envoy: Envoy) -> Envoy:
    while True:
        wizard.sheet = worksheet(envoy, f"{envoy.insight:,} to spend")
        wizard.prospects = [_prospect(envoy)]
        text = f"What does {envoy.short_name} work on?"
        course = choose(wizard, text, [*_training_options(envoy), BACK], BACK.id)
        if course == BACK.id:
            return envoy
        trained, gain = _BUY[course](wizard, envoy)
        if gain:
            price = envoy.insight - trained.insight
            wizard.note(f"{envoy.subject}: {gain}, for {price:,} Insight Points.", "good")
        envoy = trained


def _buy_rank(wizard: WizardContext, envoy: Envoy) -> tuple[Envoy, str]:
    id = pick_a_skill(wizard, "A skill", envoy, partial(_skill, envoy), [BACK], BACK.id)
    if id == BACK.id:
        return envoy, ""
    return TRAINING.buy_rank(envoy, id), f"{training.next_rank(envoy, id)} in {SKILLS[id].name}"


def _buy_point(wizard: WizardContext, envoy: Envoy) -> tuple[Envoy, str]:
    options = [_ability(envoy, name) for name in ABBREVIATIONS]
    name = choose(wizard, "Which ability?", [*options, BACK], BACK.id)
    if name == BACK.id:
        return envoy, ""
    return training.buy_point(envoy, name), f"{name.capitalize()} {envoy.abilities.score(name) + 1}"


def _buy_discipline(wizard: WizardContext, envoy: Envoy) -> tuple[Envoy, str]:
    options = [_discipline(envoy, id) for id in DISCIPLINES]
    id = choose(wizard, "Which discipline?", [*options, BACK], BACK.id)
    if id == BACK.id:
        return envoy, ""
    return training.buy_discipline(envoy, DISCIPLINES[id]), DISCIPLINES[id].name


_BUY = {"skill": _buy_rank, "ability": _buy_point, "art": _buy_discipline}
