"""The Unisystem's part of the game state, and the `Scene` that the rules change it through."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import field
from typing import Any, cast

from gravelight.core.frozen import frozen, replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import whom, within_reach
from gravelight.systems.unisystem.characters import kit_of
from gravelight.systems.unisystem.rules import medicine
from gravelight.systems.unisystem.rules.beings import Hero
from gravelight.systems.unisystem.rules.fear import Panic
from gravelight.systems.unisystem.rules.fight.state import NO_ORDERS, Fight, StandingOrders
from gravelight.systems.unisystem.rules.scene import Figure, Scene


@frozen
class Scare:
    """The panics of a Fear Test outside a fight, kept for a fight that follows at once."""

    panics: Mapping[str, Panic]  # by hero
    at: int  # on the clock
    is_fading: bool = False  # the player has made a choice since


@frozen
class World:
    party: tuple[Hero, ...]
    fight: Fight | None = None
    twisted: bool = False  # the game's one Plot Twist has been had
    met: tuple[str, ...] = ()  # kinds of creature
    defeated: tuple[str, ...] = ()
    killed: tuple[str, ...] = ()
    away: tuple[Hero, ...] = ()  # companions who have left
    scare: Scare | None = None
    standing_orders: Mapping[str, StandingOrders] = field(default_factory=dict)  # by hero
    lookout: str = ""  # the place where a watch is posted


def world(run: Run) -> World:
    return cast(World, run.state.world)


def change(run: Run, **changes: Any) -> None:
    run.update(world=replace(world(run), **changes))


def orders_of(run: Run, hero: str) -> StandingOrders:
    return world(run).standing_orders.get(hero, NO_ORDERS)


def give_orders(run: Run, hero: str, orders: StandingOrders) -> None:
    if orders != orders_of(run, hero):
        change(run, standing_orders={**world(run).standing_orders, hero: orders})


def meet(run: Run, kinds: Sequence[str]) -> None:
    change(run, met=tuple(dict.fromkeys((*world(run).met, *kinds))))


def view_scene(run: Run) -> Scene:
    """Return the party as a scene to look at. Changes to it are not kept."""
    figures = [Figure(hero, kit_of(hero, run)) for hero in world(run).party]
    return Scene(run, figures, run.state.clock)


@contextmanager
def edit_scene(run: Run) -> Iterator[Scene]:
    """Give a scene for the rules to change, and store it even if a question interrupts."""
    scene = view_scene(run)
    try:
        yield scene
        if not world(run).fight:
            medicine.see_to_the_dying(scene)
    finally:
        change(run, party=tuple([figure.hero for figure in scene.heroes]))
        run.update(clock=scene.now)


def figures_meant(run: Run, scene: Scene, who: str, question: str) -> list[Figure]:
    ids = [member.id for member in whom(run, who, within_reach(run, who), question)]
    return [figure for figure in scene.heroes if figure.id in ids]


def pass_time(run: Run, seconds: int, *, in_care: bool = False) -> None:
    if any(hero.body.damage or hero.body.out or hero.illness for hero in world(run).party):
        with edit_scene(run) as scene:
            medicine.pass_time(scene, seconds, in_care=in_care)
