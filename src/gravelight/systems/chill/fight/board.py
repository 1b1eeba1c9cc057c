"""The fight from above, as the envoys see it."""

from string import ascii_lowercase

from gravelight.core.views import Board, Marker, Role, Tile
from gravelight.engine.member import party_glyph
from gravelight.systems.chill.rules.afflicting import labels
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter

_FLOOR = Tile("·", "floor")
_UNSEEN = "unseen"
_BARE = (marks.FLOOR, marks.PARTY_START, marks.FOES_START)


def board(battle: Battle) -> Board:
    arena = battle.arena
    width = max(map(len, arena.rows))
    tiles = [[_terrain(mark) for mark in row.ljust(width)] for row in arena.rows]
    figures = _figures(battle)
    for fighter, tile in sorted(figures.items(), key=lambda pair: pair[0].active):
        if fighter.in_room and not _is_unseen(battle, fighter):
            tiles[fighter.square[1]][fighter.square[0]] = tile
    in_room = [fighter for fighter in figures if fighter.in_room]
    watched = [f for f in in_room if f.id == battle.fight.asking] or in_room
    drawn = dict.fromkeys(mark for row in arena.rows for mark in row)
    names = marks.TERRAIN | {thing.mark: thing.name for thing in arena.things}
    features = (mark for mark in drawn if _terrain(mark).role == "feature")
    return Board(
        title=f"Round {battle.fight.round}",
        tiles=tuple(map(tuple, tiles)),
        focus=watched[0].square if watched else (0, 0),
        figures=tuple(
            _marker(battle, fighter, tile)
            for fighter, tile in sorted(figures.items(), key=lambda pair: not pair[0].hostile)
            if not fighter.stance.away
        ),
        features=tuple(Marker(_terrain(mark), names[mark]) for mark in features),
    )


def _marker(battle: Battle, fighter: Fighter, tile: Tile) -> Marker:
    """The story view says why a foe is not on the map."""
    state, plainly = _state(battle, fighter), ""
    if state.startswith(_UNSEEN):
        why = "invisible" if _is_invisible(fighter) else "out of the light"
        plainly = why + state.removeprefix(_UNSEEN)
    return Marker(tile, fighter.being.subject, state, plainly)


def _is_invisible(fighter: Fighter) -> bool:
    return fighter.being.traits.visibility == "invisible" and not fighter.weapons


def _is_unseen(battle: Battle, fighter: Fighter) -> bool:
    if not fighter.hostile or fighter.stance.sensed or not fighter.in_room:
        return False
    if _is_invisible(fighter):
        return True
    watchers = [each for each in battle.envoys if each.active]
    sights = ((each.feet_to(fighter), battle.sight_of(each)) for each in watchers)
    return bool(watchers) and all(sight is not None and far > sight for far, sight in sights)


def _terrain(mark: str) -> Tile:
    if mark in _BARE:
        return _FLOOR
    return Tile(mark, "wall" if mark in (marks.WALL, " ") else "feature")


def _figures(battle: Battle) -> dict[Fighter, Tile]:
    """Give each fighter a tile: a number for an envoy, and a letter for anyone else."""
    others = [fighter for fighter in battle if fighter not in battle.envoys]
    glyphs = {envoy: party_glyph(index) for index, envoy in enumerate(battle.envoys)}
    glyphs |= {each: ascii_lowercase[index % 26] for index, each in enumerate(others)}

    def role(fighter: Fighter) -> Role:
        if not fighter.active:
            return "fallen"
        if fighter.id == battle.fight.asking:
            return "active"
        return "foe" if fighter.hostile else "friend"

    return {fighter: Tile(glyph, role(fighter)) for fighter, glyph in glyphs.items()}


def postures(fighter: Fighter) -> list[str]:
    stance = fighter.stance
    if not fighter.being.standing:
        return []
    if not fighter.in_room:
        return ["gone" if stance.gone else "outside"]
    held = stance.held and ("strangled" if stance.held.strangling else "held")
    words = [stance.dazed, held, stance.panicked and "panicking", stance.prone and "prone"]
    return [word for word in words if word]


def _state(battle: Battle, fighter: Fighter) -> str:
    """Describe a fighter for the legend. An envoy's state is on their gauges instead."""
    body = fighter.being.body
    if isinstance(fighter.being, Envoy):
        return ""
    if not fighter.being.alive or fighter.being.has("shamming"):
        return "dead"
    if not fighter.being.standing:
        return ", ".join(["down", *labels(fighter.being)])
    words = [_UNSEEN] if _is_unseen(battle, fighter) else []
    words += labels(fighter.being) + postures(fighter)
    changed = fighter.being.has("changed")
    if changed and changed.shape and not fighter.stance.masked:
        words.append(f"as {changed.shape.name.lower()}")
    if body.stamina < body.full:
        words.append("hurt" if body.stamina * 2 > body.full else "reeling")
    if order := battle.fight.intents.get(fighter.id):
        target = battle.fighters.get(order.target)
        if order.act in ("strike", "keep hold", "shoot") and target:
            words.append(f"{'aims at' if order.act == 'shoot' else 'goes for'} {target.name}")
        elif order.move == "flee" or order.act == "vanish":
            words.append("turns to run")
        if order.ways:
            words.append("gathers itself")
    return ", ".join(words)
