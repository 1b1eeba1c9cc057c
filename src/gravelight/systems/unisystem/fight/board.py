"""The fight as a line of figures, with each foe's state beneath."""

from itertools import groupby
from string import ascii_uppercase

from gravelight.core.grammar import capitalised
from gravelight.core.views import Board, Marker, Role, Tile
from gravelight.engine.member import party_glyph
from gravelight.systems.unisystem.rules.fear import NAMES, STARTLED
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter
from gravelight.systems.unisystem.rules.fight.state import Stance
from gravelight.systems.unisystem.rules.rolls import number

_FLOOR, _YARDS_A_TILE, _WIDEST_GAP = Tile("·", "floor"), 5, 5
_HOLDS = {"": "", "arm": "arm held", "body": "held", "arms": "arms held"}


def conditions(stance: Stance) -> list[str]:
    states = {
        "away": stance.gone,
        "down": stance.down,
        "stunned": stance.stunned,
        _HOLDS[stance.hold]: stance.hold,
        "choking": stance.airless is not None,
        "on fire": stance.burning,
        "held fast": stance.snared,
        NAMES.get(stance.panic, "").lower(): stance.panic,
        "startled": stance.panic == STARTLED or (stance.came_frightened and not stance.panic),
    }
    return [word for word, holds in states.items() if holds]


def board(battle: Battle) -> Board:
    glyphs = {each.id: party_glyph(at) for at, each in enumerate(battle.heroes)}
    glyphs |= {each.id: ascii_uppercase[at] for at, each in enumerate(battle.foes)}

    def tile(fighter: Fighter) -> Tile:
        role: Role = "friend" if fighter.is_hero else "foe"
        role = "active" if fighter.id == battle.fight.asking else role
        return Tile(glyphs[fighter.id], role if fighter.active else "fallen")

    here = sorted((e for e in battle.fighters if not e.stance.gone), key=lambda e: e.stance.at)
    row: list[Tile] = []
    last = None
    for at, group in groupby(here, lambda each: each.stance.at):
        if last is not None:
            row += [_FLOOR] * min(_WIDEST_GAP, 1 + (at - last) // _YARDS_A_TILE)
        row += map(tile, group)
        last = at
    focus = next((x for x, each in enumerate(row) if each.role == "active"), 0)

    def marker(fighter: Fighter) -> Marker:
        name, known_as = capitalised(fighter.name), battle.known_as.get(fighter.name, "")
        return Marker(tile(fighter), name, _state(battle, fighter), known_as=known_as)

    figures = map(marker, battle.fighters)
    return Board(
        f"Turn {battle.fight.turn}", (tuple(row or [_FLOOR]),), (focus, 0), tuple(figures), ()
    )


def _state(battle: Battle, fighter: Fighter) -> str:
    body = fighter.body
    if not fighter.active:
        return "dead" if body.dead else "out" if body.out else "away"
    words = [f"{number(body.life)}/{body.full}", *conditions(fighter.stance)]
    if not fighter.is_hero and fighter.stance.target:
        target = battle[fighter.stance.target]
        yards = fighter.gap(target)
        words.append(f"after {target.name} ({yards} yd)" if yards else f"after {target.name}")
    return ", ".join(words)
