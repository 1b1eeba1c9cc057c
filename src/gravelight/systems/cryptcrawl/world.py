"""Crypt Crawl's part of the game's state. Saves hold these fields by name."""

from collections.abc import Iterable, Mapping
from dataclasses import field
from typing import Any, Literal

from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import listed
from gravelight.engine.people.companions import guests
from gravelight.engine.run import Run
from gravelight.story.validation.schema import place_key
from gravelight.systems.cryptcrawl.rules import growth
from gravelight.systems.cryptcrawl.rules.beings import Monster, Warrior
from gravelight.systems.cryptcrawl.rules.fight.state import Fight
from gravelight.systems.cryptcrawl.rules.lore import Lore


@frozen
class Survivors:
    """The foes left standing after a fight that the party did not win."""

    foes: tuple[Monster, ...]
    resting_since: int


WarmUp = Literal["ask", "armour", "begin"]


@frozen
class StandingOrders:
    warm_up: WarmUp = "ask"  # after a fight's first round
    asks_recovery: bool = False


@frozen
class World:
    party: tuple[Warrior, ...]
    fight: Fight | None = None
    survivors: Mapping[str, Survivors] = field(default_factory=dict)
    met: tuple[str, ...] = ()  # kinds of monster
    lore: Lore = field(default_factory=dict)
    off_guard: tuple[str, ...] = ()  # after a Terrible Two: they begin the next fight surprised
    retreated: bool = False  # since the last bath, so that it may not be worth doing again
    earned: int = 0  # role-playing points that are yet to be divided
    places: tuple[str, ...] = ()  # those that have earned theirs
    away: tuple[Warrior, ...] = ()  # companions who have left
    standing_orders: StandingOrders = StandingOrders()
    lookout: str = ""  # the place where a watch is posted


def world(run: Run) -> World:
    found: World = run.state.world
    return found


def change(run: Run, **changes: Any) -> None:
    run.update(world=replace(world(run), **changes))


def put(run: Run, *warriors: Warrior) -> None:
    by_id = {each.id: each for each in warriors}
    change(run, party=tuple(by_id.get(each.id, each) for each in world(run).party))


def names(warriors: Iterable[Warrior]) -> str:
    return listed([each.short_name for each in warriors])


def _new_places(run: Run) -> list[str]:
    nodes = run.adventure.nodes
    places = (nodes[id].place for id in run.state.visits if id in nodes)
    keys = dict.fromkeys(place_key(each) for each in places if each)
    return [each for each in keys if each not in world(run).places]


def undivided(run: Run) -> int:
    return world(run).earned + growth.RP_FOR_A_PLACE * len(_new_places(run))


def divide_points(run: Run) -> None:
    """Share out the role-playing points earned (section 3), also to the dead who will be back."""
    own = (each for each in world(run).party if each.id not in guests(run))
    pool, sharers = undivided(run), [each for each in own if each.state != "gone"]
    if pool and sharers:
        paid = list(zip(sharers, growth.shares(pool, len(sharers)), strict=True))
        put(run, *(replace(each, rp=each.rp + share) for each, share in paid))
        change(run, earned=0, places=(*world(run).places, *_new_places(run)))
        shares = ", ".join(f"{each.short_name} {share}" for each, share in paid)
        run.note(f"Role-playing points are divided: {shares}.", "good", "points")
