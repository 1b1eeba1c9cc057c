"""Coming back through the Chalice, in the old shape or a new one (section 23)."""

from gravelight.core.frozen import replace
from gravelight.core.matching import loose
from gravelight.engine.menus import option
from gravelight.systems.cryptcrawl import wording
from gravelight.systems.cryptcrawl.catalog import BASES
from gravelight.systems.cryptcrawl.names import APPEARANCES
from gravelight.systems.cryptcrawl.rules import growth, harm
from gravelight.systems.cryptcrawl.rules.cards import UNIVERSAL
from gravelight.systems.cryptcrawl.temple.training import Training
from gravelight.systems.cryptcrawl.temple.visit import Visit

_RISE = "rise"


def bring_back(visit: Visit) -> None:
    for turn, warrior in enumerate(map(harm.reborn, visit.party)):
        if warrior.newborn and warrior.alive:
            visit.turn = turn
            visit.keep(warrior)
            _choose_body(visit)
            visit.keep(replace(visit.warrior, newborn=False))
            visit.referee.note(
                f"{warrior.short_name} is reborn: {harm.lives_left(warrior)}.", "good"
            )


def _choose_body(visit: Visit) -> None:
    while True:
        warrior = visit.warrior
        options = [
            option(_RISE, "Rise", f"{warrior.appearance}, {warrior.base.name}"),
            option("appearance", "Another appearance…"),
            option("base", "Another base card…"),
        ]
        if len(warrior.expertises) > 1 and Training(visit).unlearnt():
            options.append(option("expertise", "Exchange an Expertise…"))
        answer = visit.ask(f"The Chalice makes {warrior.short_name} a new body", options, _RISE)
        if answer == _RISE:
            return
        changes = {"appearance": choose_appearance, "base": choose_base, "expertise": _exchange}
        changes[answer](visit)


def choose_appearance(visit: Visit) -> None:
    options = [option(each.lower(), each) for each in APPEARANCES]
    answer = visit.ask("Which appearance? It changes no figure", options, options[0].id)
    visit.keep(replace(visit.warrior, appearance=answer.capitalize()))


def choose_base(visit: Visit) -> None:
    options = [
        option(id, each.name, wording.characteristics(each.gives).replace("Toughness", "TOU"))
        for id, each in BASES.items()
    ]
    answer = visit.ask("Which Spirit Warrior card?", options, loose(visit.warrior.base.name))
    visit.keep(growth.with_base(visit.warrior, BASES[answer]))


def _exchange(visit: Visit) -> None:
    training = Training(visit)
    known = [option(name, name) for name in visit.warrior.expertises if name != UNIVERSAL]
    old = visit.ask("Give up which?", known, known[0].id) if len(known) > 1 else known[0].id
    others = [option(name, name, training.opens(name)) for name in training.unlearnt().values()]
    new = visit.ask(f"What in place of {old}?", [*others, option(old, f"Keep {old}")], old)
    visit.keep(growth.exchanged(visit.warrior, old, new))
