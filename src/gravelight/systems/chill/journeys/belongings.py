"""Passing things around between scenes, taking up what the dead carried, and reloading."""

from collections.abc import Iterator, Mapping

from gravelight.core.events import Note
from gravelight.core.frozen import frozen, replace
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine import choices, inventory
from gravelight.engine.run import Run
from gravelight.engine.sheets import item_name
from gravelight.engine.steps.base import Action
from gravelight.systems.chill.catalog import WEAPONS
from gravelight.systems.chill.characters import OWN, kit_of
from gravelight.systems.chill.remedies import names, option, routine
from gravelight.systems.chill.rules.beings import Envoy, ranks_in
from gravelight.systems.chill.rules.weapons import (
    Weapon,
    loaded,
    spare,
    with_article,
    with_loaded,
    with_spare,
)
from gravelight.systems.chill.world import envoy_named, put, world

_NOTHING = "nothing"


@frozen
class Belonging:
    owner: Envoy
    id: str  # an item's, or a weapon's after OWN
    name: str
    weapon: str  # its type, if it is one
    takers: tuple[Envoy, ...]


def _ids(run: Run, envoy: Envoy) -> list[str]:
    return [*(OWN + id for id in envoy.weapons), *run.state.carried.get(envoy.id, ())]


def _stacks(run: Run, id: str) -> bool:
    return id in run.adventure.items and run.adventure.items[id].stack


def _belongings(run: Run) -> Iterator[Belonging]:
    """Yield everything that could change hands. Only what stacks can be held twice."""
    party = world(run).party
    for owner in (each for each in party if not each.has("risen")):
        for id in _ids(run, owner):
            others = (each for each in party if each.able and each is not owner)
            if takers := tuple(e for e in others if _stacks(run, id) or id not in _ids(run, e)):
                if id.startswith(OWN):
                    weapon = WEAPONS[id.removeprefix(OWN)]
                    yield Belonging(owner, id, weapon.name.capitalize(), weapon.type, takers)
                else:
                    name, item = item_name(run, owner.id, id), run.adventure.items[id]
                    yield Belonging(owner, id, name, item.weapon or "", takers)


def _hand_over(run: Run, thing: Belonging, question: str) -> None:
    def skill(envoy: Envoy) -> int:
        weapon = WEAPONS.get(thing.weapon)
        uses = (weapon.missile, weapon.melee) if weapon else ()
        return max((ranks_in(envoy, each.skill) for each in uses if each), default=0)

    def explain(envoy: Envoy) -> str:
        return "skilled with it" if skill(envoy) else ""

    chosen = run.choose_member(
        question, thing.takers, explain, lambda: max(thing.takers, key=skill)
    )
    giver, taker = thing.owner, next(each for each in thing.takers if each.id == chosen.id)
    counted: tuple[str, ...]
    if thing.id.startswith(OWN):
        counted = (weapon := thing.id.removeprefix(OWN),)
        giver = replace(giver, weapons=tuple(each for each in giver.weapons if each != weapon))
        taker = replace(taker, weapons=(*taker.weapons, weapon))
    else:
        counted = f"item:{thing.id}", f"special:{thing.id}"
        inventory.hand_over(run, giver.id, taker.id, thing.id)
    kept, given = _moved(counted, giver.loaded, taker.loaded)
    spare_kept, spare_given = _moved(counted, giver.spare, taker.spare)
    put(run, replace(giver, loaded=kept, spare=spare_kept))
    put(run, replace(taker, loaded=given, spare=spare_given))
    run.tell(Note(f"{taker.subject} takes from {giver.short_name}: {thing.name}"))


def _moved(
    ids: tuple[str, ...], giver: Mapping[str, int], taker: Mapping[str, int]
) -> tuple[dict[str, int], dict[str, int]]:
    """Move those weapons' shots from the giver's counts to the taker's, and return both."""
    kept, had = ({id: n for id, n in each.items() if id not in ids} for each in (giver, taker))
    return kept, had | {id: n for id, n in giver.items() if id in ids}


class _Pass(Action):
    def run(self, run: Run) -> None:
        things = {f"{each.owner.id}:{each.id}": each for each in _belongings(run)}

        def prompt() -> OptionPrompt:
            options = [
                Option(id, f"{it.name} ({it.owner.short_name})") for id, it in things.items()
            ]
            return OptionPrompt(
                "Pass what?", (*options, Option(_NOTHING, "Nothing")), lambda: _NOTHING
            )

        if thing := things.get(run.ask(prompt)):
            _hand_over(run, thing, "To whom?")


def _left_by_the_dead(run: Run) -> Iterator[Belonging]:
    """Yield what the dead carried and the living lack. A duplicate is not worth an option."""
    held = {id for envoy in world(run).party if envoy.alive for id in _ids(run, envoy)}
    left = (each for each in _belongings(run) if not each.owner.alive)
    return (each for each in left if each.id not in held or _stacks(run, each.id))


class _TakeUp(Action):
    def run(self, run: Run) -> None:
        while thing := next(_left_by_the_dead(run), None):
            _hand_over(run, thing, f"{thing.name}: who takes it?")


def _short_of_shots(run: Run) -> Iterator[tuple[Envoy, Weapon, Envoy, Weapon]]:
    """Pair each gun that has room with one of its type that has spare shots, its own first."""
    party = world(run).party
    for envoy in (each for each in party if each.able and each.loaded):
        for gun in kit_of(run, envoy).weapons:
            if gun.missile and gun.missile.reload and loaded(envoy, gun) < gun.missile.magazine:
                for lender in (envoy, *party):
                    for like in kit_of(run, lender).weapons:
                        if like.type == gun.type and spare(lender, like) != 0:
                            yield envoy, gun, lender, like


class _Reload(Action):
    def run(self, run: Run) -> None:
        while found := next(_short_of_shots(run), None):
            envoy, gun, lender, like = found
            assert gun.missile
            shots, left = gun.missile.magazine - loaded(envoy, gun), spare(lender, like)
            if left is not None:
                shots = min(shots, left)
                put(run, with_spare(lender, like.id, left - shots))
            envoy = envoy_named(run, envoy.id)
            put(run, with_loaded(envoy, gun, loaded(envoy, gun) + shots))
            whose = f", from what {lender.short_name} has spare" if lender.id != envoy.id else ""
            run.note(f"{envoy.subject} loads {shots} into {with_article(gun.name)}{whose}.", "good")


ROUTINES = {
    "party:pass": routine(_Pass),
    "party:take-up": routine(_TakeUp),
    "party:reload": routine(_Reload),
}


def after_a_death(run: Run) -> Iterator[Option]:
    if all(envoy.alive for envoy in world(run).party):
        return
    if dead := list({each.owner.id: each.owner for each in _left_by_the_dead(run)}.values()):
        yield option("take-up", f"Take up what {names(dead)} carried", "")


def when_safe(run: Run) -> Iterator[Option]:
    if any(_short_of_shots(run)):
        yield option("reload", "Reload", "")
    # This is never used up, so as the only option it would hide that the story is stuck.
    if any(_belongings(run)) and choices.any_open(run, run.script[run.state.node or ""]):
        yield option("pass", "Pass things around", "", advised=False)
