"""A deed as an option: its id, its label, and its odds or cost."""

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted, listed
from gravelight.core.odds import percent
from gravelight.core.safe_text import slug
from gravelight.systems.cryptcrawl import wording
from gravelight.systems.cryptcrawl.fight.foe_tactics import Tactics
from gravelight.systems.cryptcrawl.rules import harm, lore
from gravelight.systems.cryptcrawl.rules.beings import Monster
from gravelight.systems.cryptcrawl.rules.fight import rollers
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Deed, Fighter, Moment
from gravelight.systems.cryptcrawl.rules.fight.deeds import destination
from gravelight.systems.cryptcrawl.rules.fight.openings import open_to
from gravelight.systems.cryptcrawl.rules.fight.state import FEET
from gravelight.systems.cryptcrawl.rules.odds import mean_damage, of_damage

_LABELS = {
    "strike": "Attack {target}",
    "shoot": "Shoot at {target}",
    "close": "Move up to {target}",
    "approach": "Move to 10 feet from {target}",
    "withdraw": "Fall back",
    "flee": "Run for the way out",
    "draw": "Ready: {gear}",
    "reload": "Reload",
    "potion": "{gear} for {target}",
    "hide": "Hide",
    "search": "Look for {target}",
    "trick": "Trick {target} with words",
    "recover": "Try to recover",
    "armour": "Activate {armour} armour",
    "parry": "Parry",
    "dodge": "Dodge",
    "play": "Play",
    "heal": "Heal {target}",
    "appeal": "Appeal the ruling: {ruling}",
    "goal": "{goal}",
}


def id_of(deed: Deed, *, aimed: bool = True) -> str:
    target = deed.target.id if aimed and deed.target and "{target}" in _LABELS[deed.kind] else ""
    things = (deed.goal and deed.goal.id, deed.gear and deed.gear.name, deed.card, deed.ruling)
    details = (slug(str(each)) for each in (*things, deed.armour) if each)
    return " ".join(filter(None, (deed.kind, target, *details)))


def label(deed: Deed, target: str = "") -> str:
    words = _LABELS[deed.kind].format(
        target=target or deed.whom.name,
        gear=deed.gear and deed.gear.name,
        armour=deed.armour,
        ruling=deed.ruling,
        goal=deed.goal and deed.goal.text,
    )
    words += " to subdue" if deed.kind == "strike" and deed.by.stance.subduing else ""
    if deed.kind == "play":
        return f"{words} {deed.card}"
    return f"{words} + {deed.card}" if deed.card else words


def detail(battle: Battle, deed: Deed, threat: Deed | None) -> str:
    cost = counted(deed.actions, "Action") if deed.actions else "free"
    parts = (_effect(battle, deed, threat), cost if deed.actions != 1 or deed.armour else "")
    return " · ".join(filter(None, parts))


def risk(battle: Battle, threat: Deed, answer: Deed | None = None) -> str:
    """Describe the odds of an attack on one of the party, if it is met with `answer`."""
    attack, defence = rollers.attacker(threat).bonus, rollers.defender(battle, threat, answer).bonus
    return _harm(attack, defence, "to be hurt")


def _harm(attack: int, defence: int, verb: str) -> str:
    mean = mean_damage(attack, defence)
    return f"{percent(of_damage(attack, defence))} {verb}, mean {float(mean):.1f}"


def _effect(battle: Battle, deed: Deed, threat: Deed | None) -> str:
    match deed.kind:
        case "strike" | "shoot":
            return _attack(battle, deed)
        case "parry" | "armour":
            return risk(battle, threat, deed) if threat else ""
        case "close" | "approach" | "withdraw":
            squares = abs(destination(battle, deed) - deed.whom.stance.at)
            return "gets there" if squares <= 1 else f"ends {squares * FEET} feet off"
        case "flee":
            return f"{counted(-(-deed.by.stance.at // deed.by.being.total.move) or 1, 'move')} away"
        case "draw" | "reload":
            return wording.gear_effect(deed.gear) if deed.gear else ""
        case "potion" if deed.gear:
            return f"heals {harm.dose(deed.gear, deed.whom.being)[0]}"
        case "heal" if deed.card:
            return f"heals {min(deed.card.healing, harm.mendable(deed.whom.being))}"
        case "play" if deed.card:
            return wording.card_effect(deed.card)
        case "goal" if deed.goal and not deed.goal.deed:
            return "ends the fight" if deed.goal.ends else ""
        case "goal" if deed.goal:
            return percent(rollers.chance(deed)) + (" to end the fight" if deed.goal.ends else "")
    aims = {"dodge": " to get away", "trick": " to surprise it"}
    return percent(rollers.chance(deed)) + aims.get(deed.kind, "")


def _attack(battle: Battle, deed: Deed) -> str:
    at_risk = battle.in_the_line_of_fire(deed.by, deed.whom) if deed.kind == "shoot" else []
    if len(at_risk) > 1:
        return f"at random: {listed([each.name for each in at_risk], 'or')}"
    # The odds allow for a monster's reaction, but only with what it has been seen to have.
    if isinstance(foe := deed.whom.being, Monster):
        deed = replace(deed, target=Fighter(lore.as_known(battle.lore, foe), deed.whom.stance))
    reactions = [] if deed.by.stance.hidden else open_to(battle, deed.whom, "reaction", deed)
    answer = Tactics.choose(battle, Moment("reaction", reactions, deed))
    attack, defence = rollers.attacker(deed).bonus, rollers.defender(battle, deed, answer).bonus
    fells = of_damage(attack, defence, deed.whom.being.toughness)
    return f"{_harm(attack, defence, 'to hurt')}, {percent(fells)} to fell"
