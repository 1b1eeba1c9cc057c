"""Whether someone who has been shaken fights on."""

from gravelight.core.beats import MORALE, Beat, Kind
from gravelight.core.dice import Formula
from gravelight.systems.harn.rules.fight import movement
from gravelight.systems.harn.rules.fight.battle import Battle
from gravelight.systems.harn.rules.fight.state import Mood
from gravelight.systems.harn.rules.mastery import succeeds, working_roll

_BREAKS: dict[str, tuple[Mood, Mood]] = {
    "MF": ("withdrawing", "desperate"),
    "CF": ("berserk", "fleeing"),
}
_SIGNS = {
    "withdrawing": "loses heart",
    "desperate": "grows desperate, and wants it over quickly",
    "berserk": "goes berserk",
    "fleeing": "breaks and runs",
}


def _cannot_run(battle: Battle, id: str) -> bool:
    """Whether they are held, lying at an enemy's feet, or hemmed in on every side."""
    if battle.holders(id) or (battle[id].prone and battle.engaging(id)):
        return True
    at_the_edge = movement.is_away(battle, id, battle[id].at)
    return not (at_the_edge or movement.way_out(battle, id, for_good=True))


def _shaken_by(battle: Battle, id: str) -> tuple[str, ...]:
    """Give the reason for a check, as a key of data/words.toml."""
    own = battle[id]
    if any(each.level > 1 for each in own.being.body.wounds):
        return ("own_wound",)
    has_lost = any(e.hostile == own.hostile and e.id != id and e.being.body.injury for e in battle)
    return ("friend_fell",) if has_lost else ()


def check(battle: Battle, id: str, *, daunted: bool = False) -> None:
    """Check morale. Two withdrawals in a row are a flight; a person who cannot run surrenders."""
    own, referee = battle[id], battle.referee
    battle.change(id, shaken=False)
    if own.mood in ("berserk", "fleeing"):
        return
    battle.change(id, mood="steady")
    if "fearless" in own.being.traits and not daunted:
        return
    result = battle.make(own.being.trying("will", 5, "checks morale", physical=False))
    if succeeds(result):
        if daunted:
            battle.mark("trial", id, "undaunted", what=MORALE)
        return
    moods = _BREAKS[result]
    purpose = f"{moods[0].title()} on 1, {moods[1]} on 2"
    mood = moods[working_roll(referee, Formula(1, 2), purpose, "morale") - 1]
    if mood == own.mood == "withdrawing":
        mood = "fleeing"
    if mood == "fleeing" and "beast" not in own.being.traits and _cannot_run(battle, id):
        referee.note(f"{own.subject} surrenders.")
        battle.mark("fall", id, "yields")
        battle.let_go(id)
        battle.change(id, gone="yielded")
        return
    referee.note(f"{own.subject} {_SIGNS[mood]}.")
    kind: Kind = "state" if mood in _BREAKS["CF"] else "aside"
    if daunted and mood != "fleeing":  # all who hear the same words share a sentence
        battle.mark("trial", id, f"daunted_{mood}", what=MORALE)
    else:
        how, why = "flees" if mood == "fleeing" else mood, () if daunted else _shaken_by(battle, id)
        referee.mark_as(Beat(kind, own.name, how, ids=own.being.kinds, why=why))
    battle.change(id, mood=mood, shaken=mood == "withdrawing")
