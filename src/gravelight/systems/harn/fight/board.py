"""A fight from above. Each dot is a hex."""

from collections.abc import Iterator

from gravelight.core.grammar import counted
from gravelight.core.views import Board, Marker, Tile
from gravelight.systems.harn.rules.fight.hexes import ROWS
from gravelight.systems.harn.rules.fight.state import Fight, Fighter

_MARGIN = 3  # columns
_BADLY_HURT = 25  # injury points
_HEX, _GAP, _WEAPON = Tile("·", "floor"), Tile(" ", "floor"), Tile("/", "feature")


def circumstances(fighter: Fighter, fight: Fight) -> Iterator[str]:
    """Yield the words for a fighter's posture and mood, such as "prone"."""
    if fighter.gone:
        yield "surrendered" if fighter.gone == "yielded" else "away"
    elif fighter.being.standing:
        held = any(each.hold and each.hold.on == fighter.id for each in fight.fighters)
        marks = {"prone": fighter.prone, "mounted": fighter.mounted, "unaware": fighter.unaware}
        marks |= {"held": held, "holding": bool(fighter.hold), "busy": bool(fighter.busy)}
        marks[fighter.mood] = fighter.mood != "steady"
        yield from (word for word, holds in marks.items() if holds)


def _state(fighter: Fighter, fight: Fight, hurt: str = "") -> str:
    body = fighter.being.body
    if not fighter.being.standing:
        return body.state
    hurts = {
        hurt or f"{body.injury} IP": body.injury,
        "bleeding": body.bleeders,
        "in shock": body.shock,
    }
    return ", ".join([*(word for word in hurts if hurts[word]), *circumstances(fighter, fight)])


def _plainly(fighter: Fighter, fight: Fight) -> str:
    """Say how long one of the party will be busy; or how hurt a foe is, with no injury points."""
    if not fighter.hostile:
        is_busy = fighter.busy and fighter.up
        return f"busy, {counted(fighter.busy_for, 'turn')} to go" if is_busy else ""
    injury = fighter.being.body.injury
    return _state(fighter, fight, "badly hurt" if injury >= _BADLY_HURT else "hurt")


def _tile(fighter: Fighter, fight: Fight) -> Tile:
    if fighter.id == fight.asking:
        return Tile(fighter.mark, "active")
    return Tile(
        fighter.mark, "fallen" if not fighter.up else "foe" if fighter.hostile else "friend"
    )


def board(fight: Fight) -> Board:
    here = [each for each in fight.fighters if each.gone != "fled"] or list(fight.fighters)
    columns = [each.at[0] for each in here]
    west, east = min(columns) - _MARGIN, max(columns) + _MARGIN
    things = {each.at: _WEAPON for each in fight.dropped}
    things |= {each.at: _tile(each, fight) for each in sorted(here, key=lambda each: each.up)}
    tiles = tuple(
        tuple(things.get((x, y), _GAP if (x + y) % 2 else _HEX) for x in range(west, east + 1))
        for y in range(ROWS)
    )
    focus = next((each for each in here if each.id == fight.asking), here[0]).at
    figures = tuple(
        Marker(_tile(each, fight), each.being.name, _state(each, fight), _plainly(each, fight))
        for each in sorted(fight.fighters, key=lambda each: each.mark)
    )
    features = (Marker(_WEAPON, "a dropped weapon"),) if fight.dropped else ()
    return Board(f"Round {fight.round}", tiles, (focus[0] - west, focus[1]), figures, features)
