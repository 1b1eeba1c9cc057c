"""HârnMaster's part of a game's state. Saves hold these fields by name: add, but never rename."""

from collections.abc import Mapping
from dataclasses import field
from typing import Any, cast

from gravelight.core.frozen import frozen, replace
from gravelight.engine.inventory import amount_of
from gravelight.engine.run import Run
from gravelight.systems.harn.catalog import ARMOUR, CALENDAR, CHARTS, WEAPONS
from gravelight.systems.harn.regions import NOWHERE, Region
from gravelight.systems.harn.rules import almanac
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.fight.state import Fight, StandingOrders
from gravelight.systems.harn.rules.weather import Weather
from gravelight.systems.harn.tables import Gear

NO_ORDERS = StandingOrders()


@frozen
class Leg:
    """A stretch of a journey. `key` is the step's, so that it can be left and taken up again."""

    key: str
    length: int  # feet; or ticks, for a party that lingers
    pace: int = 0  # feet in a tick
    on_foot: bool = True
    gone: int = 0
    watched: int | None = None  # the time up to which encounters have been rolled for
    camp_until: int = 0
    auto: bool = False


@frozen
class Light:
    name: str
    feet: int
    until: int


@frozen
class World:
    party: tuple[Being, ...]
    region: str = ""
    weather: int = 0  # the line of the chart
    coming: int | None = None  # the next watch's, if weatherlore has looked ahead
    forecast: str = ""  # what weatherlore has said in this watch
    stores: Mapping[str, int] = field(default_factory=dict)  # food is in pounds
    light: Light | None = None
    reckoned: int | None = None  # the time up to which the routine of play has been kept
    leg: Leg | None = None
    paused: Mapping[str, int] = field(default_factory=dict)  # how far other legs had gone
    fight: Fight | None = None
    amount: int = 0  # what the last step that measures something came to
    noticed: bool = False
    met: tuple[str, ...] = ()
    away: tuple[Being, ...] = ()  # companions who have left
    standing_orders: Mapping[str, StandingOrders] = field(default_factory=dict)  # by member
    lookout: str = ""  # the place where a watch is posted


def world(run: Run) -> World:
    return cast(World, run.state.world)


def change(run: Run, **changes: Any) -> None:
    run.update(world=replace(world(run), **changes))


def party(run: Run) -> list[Being]:
    """Return the party, each with the items that the story has given them."""
    return [outfitted(run, each) for each in world(run).party]


def living(run: Run) -> list[Being]:
    return [each for each in party(run) if each.alive]


def able(run: Run) -> list[Being]:
    return [each for each in party(run) if each.able]


def member(run: Run, id: str) -> Being:
    return outfitted(run, next(each for each in world(run).party if each.id == id))


def put(run: Run, being: Being) -> None:
    """Store a changed member in the party, and in any fight, since a goal's steps run within it."""
    now = world(run)
    members = tuple(being if each.id == being.id else each for each in now.party)
    fight = now.fight and replace(
        now.fight,
        fighters=tuple(
            replace(each, being=being) if each.id == being.id else each
            for each in now.fight.fighters
        ),
    )
    change(run, party=members, fight=fight)


def outfitted(run: Run, being: Being) -> Being:
    carried = run.state.carried.get(being.id, ())
    if not (carried or being.items):
        return being
    items = cast(Mapping[str, Gear], run.adventure.items)
    pounds = {id: items[id].pounds * amount_of(run, being.id, id) for id in carried}
    if being.items == pounds:
        return being
    weapons = [each for each in being.weapons if not each.item or each.item in carried]
    armour = [each for each in being.armour if not each.item or each.item in carried]
    for id in (each for each in carried if each not in being.items):
        item = items[id]
        if item.weapon:
            usual = WEAPONS[item.weapon]
            own = replace(usual, id=f"{usual.id}#{id}", item=id, magic=item.magic, tied=item.tied)
            weapons.append(replace(own, quality=item.quality or usual.quality))
        if item.armour:
            armour.append(replace(ARMOUR[item.armour], item=id))
    return replace(being, weapons=tuple(weapons), armour=tuple(armour), items=pounds)


def standing_orders(run: Run, id: str) -> StandingOrders:
    return world(run).standing_orders.get(id, NO_ORDERS)


def stock(run: Run, store: str) -> int:
    return world(run).stores.get(store, 0)


def add_stock(run: Run, store: str, amount: int) -> None:
    change(run, stores={**world(run).stores, store: max(0, stock(run, store) + amount)})


def region(run: Run) -> Region:
    return cast(Region, run.adventure.system_tables["regions"].get(world(run).region, NOWHERE))


def season(run: Run, when: int | None = None) -> str:
    day = run.adventure.header.clock.today(run.state.clock if when is None else when, CALENDAR)
    return almanac.season(day.month)


def weather(run: Run, when: int | None = None) -> Weather:
    """Return the weather, which is blank indoors or under ground."""
    if not region(run).has_a_sky:
        return Weather("")
    return CHARTS[season(run, when)][world(run).weather]


def light(run: Run) -> Light | None:
    lit = world(run).light
    return lit if lit and lit.until > run.state.clock else None


def is_dark(run: Run) -> bool:
    """Whether it is dark here, not counting any light that the party has."""
    here = region(run)
    if here.dark is not None:
        return here.dark
    return here.environ == "underworld" or (here.has_a_sky and almanac.is_night(run.state.clock))
