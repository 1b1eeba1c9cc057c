"""The entries of a hero's menu that take effect at once: Drama Points, styles and targets."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from gravelight.core.frozen import replace
from gravelight.systems.unisystem.fight import plans, standing_orders
from gravelight.systems.unisystem.fight.plans import MenuSection
from gravelight.systems.unisystem.rules import drama, injury
from gravelight.systems.unisystem.rules.beings import extra_actions
from gravelight.systems.unisystem.rules.fight import actions, defences, drama_uses
from gravelight.systems.unisystem.rules.fight.battle import Battle, Boost, Fighter

_FEATS: dict[Boost, str] = {"roll": "this Turn's roll", "damage": "damage", "defence": "a defence"}


class Switch(NamedTuple):
    """An entry that takes effect at once, after which the hero is asked again."""

    id: str
    label: str
    section: MenuSection
    apply: Callable[[], None]
    terms: str  # its price or its effect
    locked: str = ""
    is_extra: bool = False  # as in `Option`


def switches(battle: Battle, hero: Fighter) -> Iterator[Switch]:
    yield from _drama(battle, hero)
    yield from _styles(battle, hero)
    yield from _targets(battle, hero)
    yield from _standing_orders(hero)


def _drama(battle: Battle, hero: Fighter) -> Iterator[Switch]:
    price = drama.price(hero.hero)
    if drama.can_be_okay(hero):
        section: MenuSection = "main" if hero.body.penalty else "drama"
        terms = drama.okay_terms(hero.hero)
        yield Switch("okay", drama.OKAY, section, partial(injury.be_okay, battle, hero), terms)
    for on, words in _FEATS.items() if drama.can_feat(hero) else ():
        spend = partial(drama_uses.feat, battle, hero, on)
        yield Switch(f"feat:{on}", f"{drama.FEAT}: +10 to {words}", "drama", spend, price)
    if drama_uses.can_rage(battle, hero):
        cost = f"+5 to attacks, all fight · {drama.price(hero.hero, drama.FURY_COST)}"
        yield Switch("fury", drama.FURY, "main", partial(drama_uses.rage, battle, hero), cost)
    for goal in (each for each in plans.open_goals(battle) if each.twist and hero.hero.drama):
        happen = partial(actions.reach_goal, battle, hero, goal)
        label = f"{drama.TWIST}: {goal.text}"
        yield Switch(f"goal:{goal.id}", label, "main", happen, f"{price}, once a game")


def _styles(battle: Battle, hero: Fighter) -> Iterator[Switch]:
    def switch(id: str, field: str, label: str, terms: str) -> Switch:
        is_on = getattr(hero.style, field)

        def apply() -> None:
            hero.style = replace(hero.style, **{field: not is_on})  # type: ignore[arg-type]

        return Switch(id, f"Stop: {label}" if is_on else label, "more", apply, terms)

    yield switch("full-offense", "all_out", "Full Offense", "+2 to attack; no defence")
    if extra_actions(hero.being.dexterity):
        yield switch("wary", "wary", "Keep extra actions for defence", "each at a further −2")
    if any(defences.can_be_caught(each.order) for each in battle.foes):
        yield switch("catch", "catching", "Catch Weapon", "in place of a dodge, at −5")


def _targets(battle: Battle, hero: Fighter) -> Iterator[Switch]:
    others = [each for each in battle.enemies(hero) if each.id != hero.stance.target]
    for foe in others:
        state = f"{foe.body.life} Life Points, {hero.gap(foe)} yards"
        turn_to = partial(hero.shift, target=foe.id)
        yield Switch(f"at:{foe.id}", f"Turn on {foe.name}", "target", turn_to, state)

    def split(second: str) -> None:
        hero.style = replace(hero.style, second=second)

    for foe in others if hero.actions > 1 else ():
        if foe.id == hero.style.second:
            stop = partial(split, "")
            yield Switch("unsplit", "Stop splitting attacks", "target", stop, "", is_extra=True)
        else:
            label, terms = f"Split attacks with {foe.name}", "all after the first, if in reach"
            yield Switch(
                f"split:{foe.id}", label, "target", partial(split, foe.id), terms, is_extra=True
            )


def _standing_orders(hero: Fighter) -> Iterator[Switch]:
    for option, orders in standing_orders.guards(hero.hero, hero.standing_orders):
        amend = partial(setattr, hero, "standing_orders", orders)
        yield Switch(option.id, option.label, "orders", amend, option.explain(), option.locked)
