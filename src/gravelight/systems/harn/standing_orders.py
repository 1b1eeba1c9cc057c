"""The menus for how each of the party fights when given no more exact order."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised
from gravelight.core.narration import signed
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.menus import BACK, option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.systems.harn.rules.anatomy import AIMS
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.fight.state import StandingOrders
from gravelight.systems.harn.rules.gear import ASPECTS, HAND
from gravelight.systems.harn.world import change, living, standing_orders, world

STANDING_ORDERS = Option("party:orders", "Standing orders…", key="y")


class _Setting(NamedTuple):
    """A field of `StandingOrders`, with an option for each of its values, the default first."""

    field: str
    name: str
    options: Mapping[Any, Option]


def _weapons(being: Being) -> Iterator[tuple[str, Option]]:
    yield "", option("best", "The best to hand", "by skill, and the foe's armour")
    usable = [each for each in being.weapons if not (each.shoots or each.broken)]
    for weapon in {each.item or each.kind: each for each in (*usable, HAND)}.values():
        impact = ", ".join(f"{aspect} +{points}" for aspect, points in weapon.impact.items())
        attack = being.skills.get(weapon.skill, 0) + weapon.attack
        id = weapon.item or weapon.kind
        yield id, option(id, capitalised(weapon.name), f"attack {attack} · {impact}")


def _settings(being: Being) -> Iterator[_Setting]:
    yield _Setting("weapon", "Weapon", dict(_weapons(being)))
    aspects = {each: option(each, each.title(), "if the weapon has it") for each in ASPECTS}
    best = option("best", "The best for the foe", "by the armour that can be seen")
    yield _Setting("aspect", "Aspect", {None: best, **aspects})
    aims = {id: option(id, id.title(), f"EML {signed(n)}" if n else "") for id, n in AIMS.items()}
    yield _Setting("blows_at", "Blows at", aims)
    if any(each.is_a_missile for each in being.weapons):
        yield _Setting("shots_at", "Shots at", aims)
    meet = option("meet", "Go to meet it")
    wait = option("wait", "Wait for it", "with any missile ready, until a friend is attacked")
    yield _Setting("waits", "Charge", {False: meet, True: wait})


def _ask(run: Run, text: str, options: list[Option], sensible: str) -> str:
    marked = tuple(replace(each, sensible=each.id == sensible) for each in (*options, BACK))
    return run.ask(lambda: OptionPrompt(text, marked, lambda: BACK.id))


def _as_it_stands(setting: _Setting, orders: StandingOrders) -> Option:
    """Return the option in force, which is the default if the weapon named has been lost."""
    default = next(iter(setting.options.values()))
    return setting.options.get(getattr(orders, setting.field), default)


def review(run: Run, being: Being) -> None:
    """Let the player change someone's standing orders, until they go back."""
    settings = {each.field: each for each in _settings(being)}
    while True:
        orders = standing_orders(run, being.id)
        now = {field: _as_it_stands(each, orders) for field, each in settings.items()}
        rows = [Option(id, f"{e.name}: {now[id].label.lower()}") for id, e in settings.items()]
        field = _ask(run, f"{being.subject}: standing orders", rows, BACK.id)
        if field == BACK.id:
            return
        _, name, options = settings[field]
        chosen = _ask(run, f"{being.subject}: {name.lower()}", [*options.values()], now[field].id)
        for value in (value for value, each in options.items() if each.id == chosen):
            changed = {being.id: replace(orders, **{field: value})}
            change(run, standing_orders={**world(run).standing_orders, **changed})


class ReviewStep(Action):
    """Reviews the standing orders of one after another, between fights."""

    def run(self, run: Run) -> None:
        party = {f"of-{each.id}": each for each in living(run)}  # an id could be "back"
        options = [Option(id, each.name) for id, each in party.items()]
        while (id := _ask(run, "Whose standing orders?", options, BACK.id)) != BACK.id:
            review(run, party[id])
