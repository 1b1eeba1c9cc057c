"""What a fight's rolls and notes mean to the story. Each `how` is a key of data/words.toml."""

from gravelight.core.beats import HEAVY_SHARE, WORKING, Beat, Kind
from gravelight.core.frozen import replace
from gravelight.systems.cryptcrawl.rules import harm
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.cards import ACES, Damage
from gravelight.systems.cryptcrawl.rules.fight import rollers
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Fighter, Order
from gravelight.systems.cryptcrawl.rules.rolls import Blow


def tell(
    battle: Battle,
    kind: Kind,
    fighter: Fighter,
    how: str,
    whom: Fighter | None = None,
    what: str = "",
    ids: tuple[str, ...] = (),
) -> None:
    """Add a beat to the last event. Unless `ids` are given, a monster's own words are used."""
    if battle.referee.player:
        return
    if not ids and kind != "state":  # a state's beats must be alike in order to cancel
        ids = _creature_ids(battle, fighter)
    other = _name(battle, whom) if whom else ""
    battle.referee.mark_also(Beat(kind, _name(battle, fighter), how, other, what, ids=ids))


def ace(battle: Battle, order: Order | None) -> None:
    """Tell of the Ace that the order has drained, if any."""
    if not (order and order.card) or battle.referee.player:
        return
    fighter, card = order.by, order.card
    ids = (*_creature_ids(battle, fighter), *battle.setting.names.of_aces.get(card.ace.name, ()))
    if fighter.hostile:
        tell(battle, "aside", fighter, "power", order.target, card.ace.name, ids)
    else:
        beat = Beat("aside", fighter.name, "drains", what=str(card), amount=1, ids=ids, price=ACES)
        battle.referee.mark_also(beat)


def blow(battle: Battle, order: Order, parry: Order | None, result: Blow, kind: Damage) -> None:
    """Tell of an attack that has just been rolled, before its damage is taken."""
    referee, by, target, damage = battle.referee, order.by, order.whom, result.damage
    if referee.player:
        return
    ace(battle, order)
    ace(battle, None if target.hostile else parry)
    how, whom = _how(battle, order, parry, result), _name(battle, target)
    if parry and how != "parried" and not target.hostile:  # it has cost them an Action
        tell(battle, "aside", target, "parry_lost" if damage else "parry_wasted")
    left = target.being.toughness - damage
    # Blows that are alike share a sentence. An amount keeps the one that fells apart.
    amount, ids = damage if left <= 0 else 0, _attack_ids(battle, order, kind)
    weapon = rollers.weapon_for(order).name.lower()
    name = _name(battle, by)
    is_overkill = 0 < target.being.toughness * 2 < damage  # half the blow would have done
    why = () if is_overkill and target.hostile else _luck_in(result)
    ids = ("lucky-defence", *ids) if how == "miss" and why else ids
    beat = Beat("attack", name, how, whom, weapon, amount, ids, is_a_foes=by.hostile)
    referee.mark_also(replace(beat, why=why))
    if damage:
        what = "" if target.hostile else harm.gauge_lost_to(kind)
        is_heavy = not target.hostile and damage * HEAVY_SHARE >= target.being.total.toughness
        referee.mark_also(Beat("harm", whom, what=what, amount=damage, is_heavy=is_heavy))
    if not target.hostile and left <= harm.low_mark(target.being) < left + damage:
        tell(battle, "peril", target, "near_death" if left > 0 else "")  # a fall has its own words


def contest(battle: Battle, order: Order, *, won: bool) -> None:
    """Tell of an order's contest, before it has taken effect."""
    fighter, referee = order.by, battle.referee
    if referee.player:
        return
    ace(battle, order)
    if order.goal:
        goal(battle, order, "succeeds" if won else "fails")
    elif order.kind == "dodge" and won:
        tell(battle, "attack", order.whom, "dodged", fighter)
    elif order.kind == "recover" and won and fighter.stance.stunned:
        tell(battle, "state", fighter, "ends", what="stunned")
    elif order.kind in ("recover", "search") and not won and fighter.stance.actions:
        referee.mark_also(WORKING)  # they may try again, and only the last try is told
    else:
        tell(battle, "aside", fighter, f"{order.kind}_{'won' if won else 'lost'}", order.target)


def goal(battle: Battle, order: Order, how: str) -> None:
    assert order.goal
    tell(battle, "goal", order.by, how, what=order.goal.text, ids=(order.goal.id,))


def fall(battle: Battle, fighter: Fighter) -> None:
    hows = {"senseless": "falls", "dying": "dying"}
    tell(battle, "fall", fighter, hows.get(fighter.being.state, "dies"))


def _how(battle: Battle, order: Order, parry: Order | None, result: Blow) -> str:
    """Say why an attack did nothing: the last defence without which it would have hurt."""
    if result.damage:
        return "hit"
    if result.defence is None:
        return "fumble"
    by_dice = result.attack.total + rollers.attacker(order).bonus - result.defence.total
    cover = rollers.cover_against(battle, order.by, order.whom) if order.kind == "shoot" else 0
    if by_dice <= cover:
        return "miss" if by_dice <= 0 else "covered"
    return "parried" if parry and by_dice > rollers.defender(battle, order).bonus else "harmless"


def _luck_in(result: Blow) -> tuple[str, ...]:
    """Name the Streaks and Terrible Twos that helped the side that came off best."""
    attack, defence = result.attack, result.defence
    if defence is None:
        return ("attack_two",)
    if not result.damage:
        return ("defence_streak",) if defence.streak else ()
    streak = "long_streak" if attack.pairs[2:] else "attack_streak"
    luck = {streak: attack.streak, "defence_two": defence.terrible}
    return tuple(each for each, holds in luck.items() if holds)


def _attack_ids(battle: Battle, order: Order, kind: Damage) -> tuple[str, ...]:
    weapon = rollers.weapon_for(order)
    ids = (*battle.setting.names.of_weapons.get(weapon.name.casefold(), ()), weapon.kind)
    if order.by.hostile and order.kind == "strike":  # a creature's words would not fit its missile
        return *_creature_ids(battle, order.by), *ids
    return ("subdual", *ids) if kind == "subdual" else ids


def _name(battle: Battle, fighter: Fighter) -> str:
    being = fighter.being
    if isinstance(being, Monster) and being.short_name == being.name:  # it has no letter
        return battle.setting.names.called.get(being.kind) or being.name
    return fighter.name


def _creature_ids(battle: Battle, fighter: Fighter) -> tuple[str, ...]:
    being = fighter.being
    return battle.setting.names.lineages.get(being.kind, ()) if isinstance(being, Monster) else ()
