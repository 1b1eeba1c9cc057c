"""Making ready for a fight: drawing weapons, which saves a −20, and gathering stones."""

from collections.abc import Iterator
from typing import cast

from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised, listed
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.systems.chill.catalog import STONES
from gravelight.systems.chill.characters import kit_of
from gravelight.systems.chill.remedies import for_waiting_out, names, option, routine
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.weapons import Weapon, with_article
from gravelight.systems.chill.world import put, world


class _Draw(Action):
    def run(self, run: Run) -> None:
        drawn = []
        for envoy in _empty_handed(run):
            weapon = _choose(run, envoy)
            put(run, replace(envoy, drawn=weapon.id))
            drawn.append(f"{envoy.short_name} has {with_article(weapon.name)}")
        run.note(f"Weapons are out: {listed(drawn)}.")


class _PutAway(Action):
    def run(self, run: Run) -> None:
        for envoy in world(run).party:
            put(run, replace(envoy, drawn=""))
        run.note("Weapons are put away.")


class _GatherStones(Action):
    def run(self, run: Run) -> None:
        envoy = cast(Envoy, run.choose_member("Who gathers them?", _without_stones(run)))
        put(run, replace(envoy, weapons=(*envoy.weapons, STONES)))
        run.note(f"{envoy.subject} fills a pocket with things to throw.")


ROUTINES = {
    "party:stones": routine(_GatherStones),
    "party:draw": routine(_Draw),
    "party:put-away": routine(_PutAway),
}


def options(run: Run) -> Iterator[Option]:
    if envoys := _empty_handed(run):
        detail = f"{names(envoys)}: no −20 for drawing; may be dropped in a fall"
        yield option("draw", "Draw weapons", detail, advised=False)
    if envoys := [each for each in world(run).party if each.able and in_hand(run, each)]:
        yield option("put-away", "Put weapons away", names(envoys), advised=False)
    if _without_stones(run):
        yield option("stones", "Gather stones to throw", "five for each fight", advised=False)
    yield from for_waiting_out(run)


def in_hand(run: Run, envoy: Envoy) -> str:
    """Return the id of the weapon that the envoy has drawn, if they still have it."""
    has_it = envoy.drawn and any(each.id == envoy.drawn for each in _missiles(run, envoy))
    return envoy.drawn if has_it else ""


def _missiles(run: Run, envoy: Envoy) -> list[Weapon]:
    return [each for each in kit_of(run, envoy).weapons if each.missile]


def _without_stones(run: Run) -> list[Envoy]:
    return [each for each in world(run).party if each.able and STONES not in each.weapons]


def _empty_handed(run: Run) -> list[Envoy]:
    return [e for e in world(run).party if e.able and _missiles(run, e) and not in_hand(run, e)]


def _choose(run: Run, envoy: Envoy) -> Weapon:
    weapons = {each.id: each for each in _missiles(run, envoy)}
    if len(weapons) == 1:
        return next(iter(weapons.values()))
    options = tuple(Option(id, capitalised(each.name)) for id, each in weapons.items())
    return weapons[run.ask(lambda: OptionPrompt(f"What does {envoy.short_name} draw?", options))]
