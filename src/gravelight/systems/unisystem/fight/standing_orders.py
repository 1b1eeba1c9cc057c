"""What the player can settle ahead of a fight: whether to dodge or parry, and what is drawn."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.menus import BACK, option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.validation.steps import Step
from gravelight.systems.unisystem.characters import kit_of
from gravelight.systems.unisystem.rules.beings import Hero
from gravelight.systems.unisystem.rules.fight.defences import DODGING, FIGHTING
from gravelight.systems.unisystem.rules.fight.state import Guard, StandingOrders
from gravelight.systems.unisystem.rules.gear import Weapon
from gravelight.systems.unisystem.world import give_orders, orders_of, world

_IN_FORCE = "as now"


class Amendment(NamedTuple):
    """An entry that changes a hero's standing orders."""

    option: Option
    orders: StandingOrders


def ready_weapon(run: Run, hero: Hero) -> Weapon | None:
    """Return the weapon that they carry drawn, if they still have it and a hand to hold it."""
    id = orders_of(run, hero.id).ready
    if not id or (hero.bonds and hero.bonds.arms):
        return None
    return next((each for each in kit_of(hero, run).weapons if each.id == id), None)


def guards(hero: Hero, now: StandingOrders) -> Iterator[Amendment]:
    def bonus(*skills: str) -> str:
        return f"+{hero.dexterity + hero.level(hero.best_of(skills))}"

    parrying = f"{bonus(*FIGHTING)} armed, {bonus('kung-fu')} unarmed; or else a dodge"
    ways: dict[Guard, tuple[str, str]] = {
        "dodge": ("Dodge", bonus(*DODGING)),
        "parry": ("Parry", parrying),
        "": ("Whichever is better", "blow by blow"),
    }
    for guard, (label, terms) in ways.items():
        locked = _IN_FORCE if guard == now.guard else ""
        entry = option(f"guard:{guard or 'best'}", label, terms, locked)
        yield Amendment(entry, replace(now, guard=guard))


def _amendments(run: Run, hero: Hero) -> Iterator[Amendment]:
    now, drawn = orders_of(run, hero.id), ready_weapon(run, hero)
    is_tied = hero.bonds and hero.bonds.arms
    for weapon in kit_of(hero, run).weapons:
        locked = _IN_FORCE if weapon == drawn else "arms are tied" if is_tied else ""
        label, terms = f"Keep the {weapon.name} drawn", "in hand, even if surprised"
        entry = option(f"ready:{weapon.id}", label, terms, locked)
        yield Amendment(entry, replace(now, ready=weapon.id))
    if drawn:
        entry = option("put-away", f"Sheathe the {drawn.name}", "free to begin with any weapon")
        yield Amendment(entry, replace(now, ready=""))
    yield from guards(hero, now)


def _summary(run: Run, hero: Hero) -> str:
    weapon, guard = ready_weapon(run, hero), orders_of(run, hero.id).guard
    return f"{weapon.name if weapon else 'nothing'} drawn · {guard or 'dodge or parry'}"


def _ask(run: Run, text: str, options: Callable[[], Iterator[Option]]) -> str:
    return run.ask(lambda: OptionPrompt(text, (*options(), BACK)))


class _GiveOrders(Action):
    def run(self, run: Run) -> None:
        heroes = {each.id: each for each in world(run).party if each.standing}

        def everyone() -> Iterator[Option]:
            return (option(id, each.name, _summary(run, each)) for id, each in heroes.items())

        if len(heroes) == 1:
            self._amend(run, *heroes.values())
        while len(heroes) > 1 and (id := _ask(run, "Whose orders?", everyone)) != BACK.id:
            self._amend(run, heroes[id])

    def _amend(self, run: Run, hero: Hero) -> None:
        """Offer the hero's orders, and again after each change, until the player goes back."""

        def entries() -> Iterator[Option]:
            return (each.option for each in _amendments(run, hero))

        while (id := _ask(run, f"{hero.short_name}: {_summary(run, hero)}", entries)) != BACK.id:
            chosen = next(each for each in _amendments(run, hero) if each.option.id == id)
            give_orders(run, hero.id, chosen.orders)


_OPTION = option("party:orders", "Standing orders…", "a weapon to keep drawn; dodge or parry")
ROUTINES: Mapping[str, Sequence[Step]] = {_OPTION.id: [_GiveOrders.model_construct()]}


def at_will(run: Run) -> Sequence[Option]:
    return [_OPTION] if any(hero.standing for hero in world(run).party) else []
