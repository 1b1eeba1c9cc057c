"""Ordinary things that envoys have bought or been lent, and the money in their pockets.

These are no items of the story's, so they count in the rules and change no plot.
"""

from functools import cache
from typing import Any

from gravelight.core.frozen import replace
from gravelight.engine.improvised import is_free
from gravelight.engine.purse import purse_of
from gravelight.engine.run import Run
from gravelight.systems.chill.catalog import DATA, NAMES
from gravelight.systems.chill.rules.preparations import Preparations
from gravelight.systems.chill.tables import Gear
from gravelight.systems.chill.world import change, world

BOUGHT = "bought:"  # before the id of such a thing, among a kit's articles
POCKET_MONEY = 100


def preparations(run: Run) -> Preparations:
    return world(run).preparations


def prepare(run: Run, **changes: Any) -> None:
    change(run, preparations=replace(preparations(run), **changes))


def prices() -> dict[str, int | None]:
    """Return each thing's price, or None for what only S.A.V.E. supplies."""
    return {id: entry.get("price") for id, entry in DATA["goods.toml"]["goods"].items()}


def name_of(id: str) -> str:
    return str(DATA["goods.toml"]["goods"][id]["name"])


@cache
def gear(id: str) -> Gear:
    return DATA.read(Gear, NAMES, "goods.toml", "goods", id.removeprefix(BOUGHT))


def held_by(run: Run, envoy: str) -> tuple[str, ...]:
    """List the ids of the envoy's goods, each after BOUGHT."""
    return preparations(run).goods.get(envoy, ())


def give(run: Run, envoy: str, id: str) -> None:
    prepare(run, goods={**preparations(run).goods, envoy: (*held_by(run, envoy), BOUGHT + id)})


def take(run: Run, envoy: str, *ids: str) -> None:
    if (kept := tuple(e for e in held_by(run, envoy) if e not in ids)) != held_by(run, envoy):
        prepare(run, goods={**preparations(run).goods, envoy: kept})


def cash(run: Run) -> int:
    """Count the party's money. A story that keeps accounts of its own starts it with none."""
    if _shares_the_purse(run):
        return purse_of(run.adventure).held(run)
    return (0 if run.adventure.header.money else POCKET_MONEY) + preparations(run).gained


def earn(run: Run, amount: int) -> None:
    """Add to the party's money, or take from it as much as there is."""
    amount = max(amount, -cash(run))
    if _shares_the_purse(run):
        purse_of(run.adventure).add(run, amount)
    else:
        prepare(run, gained=preparations(run).gained + amount)


def _shares_the_purse(run: Run) -> bool:
    """Whether to use the game's own money, as in free play, where no plot can turn on it."""
    return bool(run.adventure.header.money) and is_free(run.adventure)
