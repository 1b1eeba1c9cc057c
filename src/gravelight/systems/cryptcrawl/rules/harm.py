"""Damage of five kinds, healing, and death (sections 4, 16 and 23)."""

from collections.abc import Iterable
from typing import TypeVar

from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.cryptcrawl.rules.beings import Being, Warrior
from gravelight.systems.cryptcrawl.rules.cards import DAMAGE, Damage, charged, recharge
from gravelight.systems.cryptcrawl.rules.gear import Gear, of_kind

B = TypeVar("B", bound=Being)

TOUGHNESS = "Toughness"
ORDINARY: tuple[Damage, ...] = ("normal", "subdual")  # the rest need special healing


def in_words(amount: int, kind: Damage) -> str:
    return f"{amount} damage" if kind == "normal" else f"{amount} {kind} damage"


def gauge(being: Being) -> str:
    return f"Toughness {being.toughness}/{being.total.toughness}".replace("-", "−")


def gauge_lost_to(kind: Damage) -> str:
    """Return what follows the amount in the story view: "−5 Toughness", or "−5 to poison"."""
    return TOUGHNESS if kind in ORDINARY else f"to {kind}"


def low_mark(being: Being) -> int:
    """Return the Toughness at or below which one heavy blow may well be the last."""
    return being.total.toughness // 3


def lives_left(warrior: Warrior) -> str:
    return "1 life left" if warrior.lives == 1 else f"{warrior.lives} lives left"


def wound(referee: Referee, being: B, amount: int, kind: Damage) -> B:
    if amount <= 0:
        return being
    being = replace(being, wounds={**being.wounds, kind: being.wounds.get(kind, 0) + amount})
    if being.toughness > 0:
        return being
    ours, name = isinstance(being, Warrior), being.short_name
    if kind == "subdual":
        referee.note(f"{name} is knocked senseless.", "bad" if ours else "good")
        return replace(being, state="senseless")
    if ours:
        referee.note(f"{name} falls, and is dying ({gauge(being)}).", "bad", "dying")
        return replace(being, state="dying")
    referee.note(f"{name} is slain.", "good")
    return replace(being, state="dead")


def mendable(being: Being, kinds: Iterable[Damage] = ORDINARY) -> int:
    return sum(being.wounds.get(kind, 0) for kind in kinds) if being.alive else 0


def mended(being: B, amount: int, kinds: Iterable[Damage] = ORDINARY) -> B:
    wounds = dict(being.wounds)
    for kind in kinds:
        taken = min(amount, wounds.get(kind, 0))
        wounds[kind], amount = wounds.get(kind, 0) - taken, amount - taken
    being = replace(being, wounds={kind: left for kind, left in wounds.items() if left})
    return replace(being, state="up") if being.alive and being.toughness > 0 else being


def heal(referee: Referee, being: B, amount: int, kinds: Iterable[Damage] = ORDINARY) -> B:
    after = mended(being, amount, kinds)
    if gain := after.toughness - being.toughness:
        comes_round = after.standing and not being.standing
        news = f"{being.short_name} heals {gain} ({gauge(after)})"
        news += " and comes round" if comes_round else ""
        referee.note(f"{news}.", "good" if isinstance(being, Warrior) else "plain")
        if comes_round:  # a turning point, where other healing is only added up
            referee.mark("rise", being.short_name)
        else:
            referee.mark("gain", being.short_name, what=TOUGHNESS, amount=gain)
    return after


def dose(potion: Gear, being: Being) -> tuple[int, tuple[Damage, ...]]:
    """Return how much a potion would heal, and which kinds. With no figure it heals all of them."""
    kinds = ORDINARY if potion.damage in ORDINARY else (potion.damage,)
    wounds = mendable(being, kinds)
    return min(potion.heals or wounds, wounds), kinds


def potions_for(helper: Being, patient: Being) -> list[Gear]:
    """List the useful potions in the helper's pack, and in the patient's if they have fallen."""
    potions = of_kind(helper.pack + (() if patient.standing else patient.pack), "potion")
    return [each for each in dict.fromkeys(potions) if dose(each, patient)[0]]


def can_help(helper: Being, patient: Being) -> bool:
    can_bind = charged(helper.hand, "healing") and mendable(patient)
    return bool(can_bind or potions_for(helper, patient))


def come_round(referee: Referee, warrior: Warrior) -> Warrior:
    """Wake someone from a subdual blow, with 1 Toughness (a house rule)."""
    return heal(referee, warrior, 1 - warrior.toughness, ("subdual", "normal"))


def die(referee: Referee, warrior: Warrior) -> Warrior:
    if not warrior.lives:
        referee.note(f"{warrior.short_name} dies, with no life left to come back on.", "bad")
        return replace(warrior, state="gone")
    warrior = replace(warrior, state="dead", lives=warrior.lives - 1)
    referee.note(f"{warrior.short_name} dies: {lives_left(warrior)}.", "bad")
    return warrior


def without_lives(warrior: Warrior) -> Warrior:
    """Take away a warrior's remaining lives, so that the Chalice cannot bring them back."""
    return replace(warrior, lives=0, state="gone" if warrior.state == "dead" else warrior.state)


def refreshed(being: B) -> B:
    """Heal all damage and recharge every Ace (section 20). It does not raise the dead."""
    whole = mended(being, mendable(being, DAMAGE), DAMAGE)
    return replace(whole, hand=recharge(being.hand)) if being.alive else being


def reborn(warrior: Warrior) -> Warrior:
    """Give a dead warrior a new body. Only the temple's eight hours recharge the Aces."""
    if warrior.state != "dead":
        return warrior
    return replace(warrior, state="up", wounds={}, newborn=True)
