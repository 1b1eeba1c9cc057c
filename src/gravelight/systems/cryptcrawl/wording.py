"""Cards and gear in a few words, for menus and sheets."""

from gravelight.core.grammar import counted, listed
from gravelight.systems.cryptcrawl.rules.cards import Card, Characteristics, Segment
from gravelight.systems.cryptcrawl.rules.gear import Gear, actions_to_activate

SEGMENT_TITLES: dict[Segment, str] = {
    "warm-up": "Warm Up",
    "go-time": "Go Time",
    "reaction": "Reaction",
    "cool-down": "Cool Down",
}
_PURPOSES = {
    "melee": "a melee attack",
    "ranged": "a shot",
    "parry": "a parry",
    "dodge": "a dodge",
    "armour": "defence, and activates all armour",
}


def card_effect(card: Card) -> str:
    ace = card.ace
    purpose = _PURPOSES.get(ace.boosts, ace.boosts)
    parts = [f"heals {card.healing}" if ace.boosts == "healing" else f"+{card.bonus} to {purpose}"]
    if ace.damage:
        parts.append(f"{ace.damage} damage")
    if ace.lasts:
        parts.append(f"lasts {counted(ace.lasts, 'round')}")
    if ace.actions > 1:
        parts.append(counted(ace.actions, "Action"))
    return ", ".join(parts)


def card_timing(card: Card) -> str:
    titles = [SEGMENT_TITLES[each] for each in card.ace.segments]
    return "any time" if len(titles) == len(SEGMENT_TITLES) else listed(titles, "or")


def gear_effect(gear: Gear) -> str:
    if gear.kind == "potion":
        kind = "" if gear.damage == "normal" else f" {gear.damage}"
        return f"heals {gear.heals or 'all'}{kind} damage"
    parts = {
        f"attack {gear.attack}": gear.is_weapon,
        f"{gear.damage} damage": gear.damage != "normal",
        f"parry {gear.parry}": gear.parry,
        f"armour {gear.armour}": gear.armour,
        counted(actions_to_activate(gear.armour), "Action"): gear.kind == "armour",
        "two hands": gear.two_handed,
        "thrown": gear.is_thrown,
        f"uses {gear.ammunition.lower()}": gear.ammunition and not gear.is_thrown,
        "reloads": gear.reloads,
        "usable when engaged": gear.in_melee,
    }
    return ", ".join(words for words, applies in parts.items() if applies)


def characteristics(total: Characteristics, sign: str = "") -> str:
    figures = {"Toughness": total.toughness, "Move": total.move, "Initiative": total.initiative}
    return ", ".join(f"{name} {sign}{each}" for name, each in figures.items() if each or not sign)
