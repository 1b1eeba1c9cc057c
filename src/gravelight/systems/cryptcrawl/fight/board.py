"""The fight from the side: a line of squares, with those who share one stacked up."""

from collections import Counter
from collections.abc import Iterator

from gravelight.core.views import Board, Marker, Role, Tile
from gravelight.engine.member import party_glyph
from gravelight.systems.cryptcrawl.rules.beings import Being
from gravelight.systems.cryptcrawl.rules.cards import DAMAGE
from gravelight.systems.cryptcrawl.rules.fight.state import FEET, Fight, Stance
from gravelight.systems.cryptcrawl.world import World

_FLOOR, _WAY_OUT = Tile("·", "floor"), Tile("<", "feature")


def conditions(being: Being, stance: Stance | None) -> Iterator[str]:
    if not being.standing:
        yield {"gone": "dead for good"}.get(being.state, being.state)
    for kind in DAMAGE[1:] if being.alive else ():
        if amount := being.wounds.get(kind):
            yield f"{kind} {amount}"
    if stance and being.standing:
        marks = {"stunned": stance.stunned, "surprised": stance.surprised, "hidden": stance.hidden}
        yield from (word for word, holds in (marks | {"fled": stance.fled}).items() if holds)


def guard(stance: Stance) -> Iterator[str]:
    if stance.armour:
        yield f"armour {stance.armour}"
    if stance.lasting:
        yield str(stance.lasting)


def _state(foe: Being, stance: Stance) -> str:
    if not foe.standing:
        return "down"
    toughness = f"{foe.toughness}/{foe.total.toughness}"
    return ", ".join((toughness, *conditions(foe, stance), *guard(stance)))


def _tile(fight: Fight, being: Being, glyph: str, side: Role) -> Tile:
    role = "active" if being.id == fight.asking else side
    return Tile(glyph, role if being.standing else "fallen")


def board(world: World, fight: Fight) -> Board:
    marked = ((each, party_glyph(index)) for index, each in enumerate(world.party))
    party = [(e, _tile(fight, e, mark, "friend")) for e, mark in marked if e.id in fight.stances]
    foes = [(each, _tile(fight, each, each.id[-1].upper(), "foe")) for each in fight.foes]
    heights: Counter[int] = Counter()
    placed = {}
    for being, tile in party + foes:
        stance = fight.stances[being.id]
        is_gone = stance.fled or (being in fight.foes and (stance.hidden or not being.standing))
        if not is_gone:
            placed[stance.at, heights[stance.at]] = tile
            heights[stance.at] += 1
    ground = [_WAY_OUT if fight.escape else _FLOOR, *[_FLOOR] * fight.length]
    rows = range(max(heights.values(), default=1))
    watched = fight.stances.get(fight.asking) or next(iter(fight.stances.values()))
    features = [Marker(_FLOOR, f"{FEET} feet")]
    features += [Marker(_WAY_OUT, "way out")] if fight.escape else []
    return Board(
        title=" · ".join(filter(None, (f"Round {fight.round}", fight.segment))),
        tiles=tuple(tuple(placed.get((x, y), bare) for x, bare in enumerate(ground)) for y in rows),
        focus=(watched.at, 0),
        figures=(
            *(Marker(tile, e.name, _state(e, fight.stances[e.id])) for e, tile in foes),
            *(Marker(tile, each.short_name) for each, tile in party),
        ),
        features=tuple(features),
    )
