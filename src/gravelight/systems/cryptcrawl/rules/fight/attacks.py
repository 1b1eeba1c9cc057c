"""An attack, and the reactions to it (sections 12 to 15)."""

from gravelight.core.frozen import replace
from gravelight.systems.cryptcrawl.rules import gear, harm, telling
from gravelight.systems.cryptcrawl.rules.fight import rollers
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Deed, Fighter, Mind, Moment
from gravelight.systems.cryptcrawl.rules.fight.deeds import perform
from gravelight.systems.cryptcrawl.rules.fight.openings import open_to
from gravelight.systems.cryptcrawl.rules.fight.paying import contend, mind_the_two, pay


def attack(battle: Battle, mind: Mind, deed: Deed) -> None:
    pay(battle, deed)
    if deed.kind == "shoot":
        deed = _loose(battle, deed)
    else:
        _engage(deed.by, deed.whom)
    unseen = deed.by.stance.hidden
    deed.by.shift(hidden=False)
    if unseen:
        battle.referee.note(f"{deed.by.name} comes out of hiding: there is no time to react.")
    while not unseen and (answer := _react(battle, mind, deed)):
        if answer.kind == "parry":
            pay(battle, answer)
            return _land(battle, deed, answer)
        if answer.kind == "dodge":
            return _dodge(battle, mind, deed, answer)
        perform(battle, answer)
        if deed.by.dazed:
            return None
    return _land(battle, deed)


def _engage(attacker: Fighter, target: Fighter) -> None:
    if target.id not in attacker.stance.engaging:
        attacker.shift(engaging=(*attacker.stance.engaging, target.id))


def _loose(battle: Battle, shot: Deed) -> Deed:
    """Spend the missile, and return the shot with the target that it really flies at."""
    shooter, weapon = shot.by, shot.by.stance.held
    if missiles := gear.named(shooter.being.pack, weapon.ammunition):
        shooter.being = replace(
            shooter.being, pack=gear.stow(shooter.being.pack, missiles.gear, -1)
        )
    if weapon.reloads:
        shooter.shift(empty=(*shooter.stance.empty, weapon.name))
    if not gear.named(shooter.being.pack, weapon.name):
        shooter.shift(held=gear.FISTS)
    at_risk = battle.in_the_line_of_fire(shooter, shot.whom)
    lots = ", ".join(f"{nth} {each.name}" for nth, each in enumerate(at_risk, 1))
    target = at_risk[
        battle.referee.draw_lots(len(at_risk), f"A shot into a melee ({lots})", topic="stray-shot")
    ]
    return replace(shot, target=target, gear=weapon)


def _react(battle: Battle, mind: Mind, threat: Deed) -> Deed | None:
    deeds = open_to(battle, threat.whom, "reaction", threat)
    return mind(battle, Moment("reaction", deeds, threat)) if deeds else None


def _land(battle: Battle, deed: Deed, parry: Deed | None = None) -> None:
    by, target, kind = deed.by, deed.whom, rollers.damage_kind(deed)
    verb = "shoots at" if deed.kind == "shoot" else "attacks"
    blow = telling.attack(
        battle.referee,
        f"{by.name} {verb} {target.name}",
        rollers.attacker(deed),
        rollers.defender(battle, deed, parry),
        kind,
    )
    target.being = harm.wound(battle.referee, target.being, blow.damage, kind)
    if not target.active:
        battle.disengage(target, list(battle))
        dies_after = battle.fight.round + 1
        target.shift(engaging=(), dies_after=dies_after, stunned=False, surprised=False)
    mind_the_two(battle, by, blow.attack)
    if blow.defence:
        mind_the_two(battle, target, blow.defence)


def _dodge(battle: Battle, mind: Mind, threat: Deed, dodge: Deed) -> None:
    """Play a dodge. Each attacker takes a contest of its own, and one win is enough to get away."""
    dodger = dodge.by
    others = [each for each in battle.attackers(dodger) if each is not threat.by]
    away = _sidestep(battle, dodge)
    strikes = [] if away else [threat]
    ignored = []
    for other in (each for each in others if each.stance.actions and not each.dazed):
        strike = Deed("strike", other, target=dodger)
        deeds = [e for e in open_to(battle, dodger, "reaction", strike) if e.kind == "dodge"]
        if again := mind(battle, Moment("reaction", deeds, strike, True)) if deeds else None:
            pay(battle, strike)
            if _sidestep(battle, again):
                away = True
            else:
                strikes.append(strike)
        else:
            ignored.append(strike)
    for strike in ignored if away else ():
        pay(battle, strike)
        strikes.append(strike)
    for strike in strikes:
        if dodger.active and not strike.by.dazed:
            _land(battle, strike)
    if away and dodger.active:
        battle.move(dodger, battle.away(dodger, threat.by))
        battle.referee.note(f"{dodger.name} gets away: {dodger.gap_to(threat.by)}.", "good")


def _sidestep(battle: Battle, dodge: Deed) -> bool:
    pay(battle, dodge)
    return contend(battle, dodge, f"{dodge.by.name} dodges {dodge.whom.name}", "dodged", "caught")
