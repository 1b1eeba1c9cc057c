"""Between adventures: mending, and spending experience."""

from collections.abc import Iterator, Sequence

from gravelight.core.events import Paragraph
from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised, counted, listed
from gravelight.core.prompts import Option
from gravelight.core.views import Section, Sheet
from gravelight.engine.careers import WizardContext, next_purchase
from gravelight.engine.menus import BACK, DONE, choose, option
from gravelight.systems.unisystem.catalog import SKILLS, SPELLS, TYPES
from gravelight.systems.unisystem.characters import with_level
from gravelight.systems.unisystem.rules import budget
from gravelight.systems.unisystem.rules.beings import ATTRIBUTES, Body, Hero, title
from gravelight.systems.unisystem.rules.rolls import number
from gravelight.systems.unisystem.sheet import sheet

_OPENING = "For a while, the town is only a town. Experience that is not spent is kept."
_MEND, _DRAMA = "rest", "drama"


def between_cases(wizard: WizardContext, party: Sequence[Hero]) -> list[Hero]:
    heroes = list(party)
    wizard.tell(Paragraph(_OPENING))
    while True:
        wizard.sheet = Sheet("party", "The party", "", "", tuple(map(_summary, heroes)))
        wizard.prospects = [_prospect(each) for each in heroes if each.alive]
        hurt = [each.short_name for each in heroes if each.alive and each.body.damage]
        options = [option(_MEND, "Rest until well", listed(hurt))] if hurt else []
        options += [
            option(f"train:{each.id}", f"Train {each.short_name}", f"{each.experience} experience")
            for each in heroes
            if each.alive and any(not offer.locked for offer in _offers(each))
        ]
        advice = _MEND if hurt else DONE.id
        answer = choose(wizard, "Before the next adventure", [*options, DONE], advice)
        if answer == DONE.id:
            return heroes
        for index, hero in enumerate(heroes):
            if answer == _MEND and hero.short_name in hurt and hero.alive:
                heroes[index] = _mend(wizard, hero)
            elif answer == f"train:{hero.id}":
                heroes[index] = _train(wizard, hero)


def _summary(hero: Hero) -> Section:
    life = f"{number(hero.body.life)}/{hero.body.full}" if hero.alive else "dead"
    figures = {"Life Points": life, "Drama Points": hero.drama, "Experience": hero.experience}
    return Section(hero.name, tuple((name, str(value)) for name, value in figures.items()))


def _mend(wizard: WizardContext, hero: Hero) -> Hero:
    body = hero.body
    days = -(-(body.damage + body.burns) // hero.attributes["constitution"])
    wizard.note(f"{hero.short_name} is well after {counted(days, 'day')} of care.", "good")
    return replace(hero, body=Body(body.full))


def _prices(hero: Hero) -> Iterator[tuple[str, str, int]]:
    """Yield the id, name and cost of all that the hero could buy."""
    yield _DRAMA, "a Drama Point", TYPES[hero.type].drama_price
    if len(hero.spells) < budget.spells_allowed(hero):
        for spell in (each for id, each in SPELLS.items() if id not in hero.spells):
            yield spell.id, f"the spell {spell.name}", spell.power
    for id in (*ATTRIBUTES, *SKILLS):
        if hero.level(id) < (budget.HUMAN_LIMIT if id in ATTRIBUTES else budget.SKILL_LIMIT):
            yield id, f"{title(id)} {hero.level(id) + 1}", budget.training_cost(hero, id)


def _offers(hero: Hero) -> Iterator[Option]:
    for id, name, cost in _prices(hero):
        price = f"{cost} experience"
        yield option(
            id, capitalised(name), price, f"costs {price}" if cost > hero.experience else ""
        )


def _prospect(hero: Hero) -> str:
    prices = ((name, cost) for _, name, cost in _prices(hero))
    return next_purchase(hero.short_name, hero.experience, "experience", prices)


def _train(wizard: WizardContext, hero: Hero) -> Hero:
    while offers := [each for each in _offers(hero) if not each.locked]:
        wizard.sheet, wizard.prospects = sheet(hero), [_prospect(hero)]
        text = f"{hero.short_name} has {hero.experience} experience"
        id = choose(wizard, text, [*offers, BACK], BACK.id)
        if id == BACK.id:
            break
        if id == _DRAMA:
            cost, hero = TYPES[hero.type].drama_price, replace(hero, drama=hero.drama + 1)
        elif id in SPELLS:
            cost, hero = SPELLS[id].power, replace(hero, spells=(*hero.spells, id))
        else:
            cost = budget.training_cost(hero, id)
            hero = replace(with_level(hero, id, hero.level(id) + 1), spent=hero.spent + cost)
        hero = replace(hero, experience=hero.experience - cost)
    return hero
