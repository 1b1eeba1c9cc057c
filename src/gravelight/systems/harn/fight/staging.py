"""Setting a fight out, telling when it is over, and clearing it away."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_uppercase

from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised, listed
from gravelight.engine.member import party_glyph
from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST
from gravelight.engine.steps.fight import FLED, WON
from gravelight.systems.harn.creatures import creature
from gravelight.systems.harn.fight.combat import Combat
from gravelight.systems.harn.fight.spec import FightSpec
from gravelight.systems.harn.rules import injury, recovery
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.fight import hexes
from gravelight.systems.harn.rules.fight.state import Fight, Fighter, StandingOrders
from gravelight.systems.harn.timekeeping import see_to_the_fallen
from gravelight.systems.harn.world import change, party, put, standing_orders, world

_ROOM_TO_RUN = 10  # hexes behind each side: house rule


def _foes(run: Run, spec: FightSpec, column: int) -> Iterator[Fighter]:
    counts = Counter(spec.foes)
    for kind, mark, at in zip(spec.foes, ascii_uppercase, hexes.rank(column, 1), strict=False):
        being = creature(run.adventure, kind)
        name = f"{being.name} {mark}" if counts[kind] > 1 else being.short_name
        yield Fighter(replace(being, id=f"{kind}/{mark}", short_name=name), at, mark)


def begin(run: Run, spec: FightSpec) -> None:
    """Set the fight out, in order of Initiative as in the third edition. The party wins a tie."""
    column = -(-spec.distance // hexes.FEET)
    members = zip(party(run), hexes.rank(0, -1), strict=False)
    fighters = [Fighter(each, at, party_glyph(n)) for n, (each, at) in enumerate(members)]
    fighters += _foes(run, spec, column)
    placed = sorted(
        (_at_the_start(run, each, spec) for each in fighters),
        key=lambda each: each.being.penalty - each.being.skills["initiative"],
    )
    met = tuple(dict.fromkeys((*world(run).met, *spec.foes)))
    change(run, fight=Fight(tuple(placed), (-_ROOM_TO_RUN, column + _ROOM_TO_RUN)), met=met)
    names = listed([each.name for each in fighters if each.hostile])
    run.note(f"{capitalised(names)}: {column * hexes.FEET} feet away.")
    if spec.surprise != "none":
        side = "The party is" if spec.surprise == "party" else "The enemy is"
        run.note(f"{side} taken unawares, and can neither act nor defend for a round.")


def _at_the_start(run: Run, fighter: Fighter, spec: FightSpec) -> Fighter:
    side, being = "foes" if fighter.hostile else "party", fighter.being
    rides = spec.mounted in (side, "both") and being.standing
    return replace(
        fighter,
        prone=not being.standing,
        gone="" if being.alive else "fled",  # those who died earlier are not on this field
        unaware=spec.surprise == side,
        has_horse=rides,
        mounted=rides,
        in_hand=_first_in_hand(being, standing_orders(run, being.id)),
    )


def _first_in_hand(being: Being, orders: StandingOrders) -> str:
    usable = [each for each in being.weapons if not (each.is_shield or each.broken)]
    ready = [each for each in usable if orders.waits and each.is_a_missile]
    named = [each for each in usable if (each.item or each.kind) == orders.weapon]
    return next((each.id for each in (*ready, *named, *usable)), "")


def outcome(combat: Combat) -> str | None:
    ours = [combat[id] for id in combat.party()]
    if not any(each.up and (each.being.able or combat.spec.escape) for each in ours):
        return FLED if any(each.gone and each.being.standing for each in ours) else LOST
    return None if any(each.hostile and each.up and each.being.able for each in combat) else WON


def end(run: Run, spec: FightSpec, result: str) -> None:
    """Clear the fight away. House rule: all that is left behind is lost, but for story items."""
    fight = world(run).fight
    assert fight
    change(run, fight=None)
    holds_the_field = result not in (FLED, LOST) or spec.spares
    for fighter in (each for each in fight.fighters if not each.hostile and each.being.alive):
        being = fighter.being
        own = (each.weapon for each in fight.dropped if each.owner == being.id)
        kept = (e for e in own if (e.item in being.items if e.item else holds_the_field))
        being = replace(being, weapons=(*being.weapons, *kept))
        if result == FLED and not (fighter.gone or spec.spares):
            being = injury.die(run, being, "is left behind")
            run.mark("fall", being.short_name, "abandoned")
        if spec.spares and result in (FLED, LOST):
            being = recovery.heal(being, 0)
        put(run, being)
    if result != LOST:
        see_to_the_fallen(run)
