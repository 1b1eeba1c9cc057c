"""Spells in a fight."""

from gravelight.core.beats import Beat
from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.systems.unisystem.rules import injury, magic
from gravelight.systems.unisystem.rules.beings import Foe
from gravelight.systems.unisystem.rules.damage import Blow
from gravelight.systems.unisystem.rules.fight import attacks, blows
from gravelight.systems.unisystem.rules.fight.battle import Battle, Fighter
from gravelight.systems.unisystem.rules.fight.state import Pending
from gravelight.systems.unisystem.rules.gear import Spell
from gravelight.systems.unisystem.rules.rolls import Attempt


def is_hostile(spell: Spell) -> bool:
    return spell.effect in ("harm", "bind")


def can_be_bound(target: Fighter) -> bool:
    return not (isinstance(target.being, Foe) and "bind" in target.being.immune)


def attempt(caster: Fighter, spell: Spell) -> Attempt:
    return magic.casting(caster.hero, spell).plus(
        *attacks.hindrances(caster, with_arms=True),
        attacks.feat_on(caster, "roll"),
        attacks.fury(caster) if is_hostile(spell) else ("", 0),
    )


def empowered(caster: Fighter, spell: Spell) -> Spell:
    """Return the spell with any Heroic Feat that was declared for damage."""
    bonus = attacks.feat_on(caster, "damage")[1] if spell.effect == "harm" else 0
    return replace(spell, amount=spell.amount + bonus)


def damage(caster: Fighter, spell: Spell, target: Fighter) -> int:
    return Blow(empowered(caster, spell).amount, spell.kind).points(target)


def cast(battle: Battle, caster: Fighter, spell: Spell, target: Fighter) -> None:
    spell = empowered(caster, spell)
    if caster.jolted:
        effect = magic.disrupt(battle, caster)
    else:
        effect = magic.cast(
            battle, caster, spell, attempt(caster, spell), target.name, caster.take_why()
        )
    if effect == magic.WILD:
        magic.run_wild(battle, spell, [each for each in battle.fighters if each.active])
    elif effect == magic.DELAYED:
        later = Pending(spell, target.id, battle.fight.turn + 1)
        battle.fight = replace(battle.fight, pending=(*battle.fight.pending, later))
    elif effect == magic.MISDIRECTED:
        others = [each for each in battle.fighters if each.active and each is not target]
        if others:
            unlucky = others[battle.referee.draw_lots(len(others), "Who it falls to")]
            strays = Beat("power", caster.name, "strays", battle.called(unlucky.name))
            battle.referee.mark_also(strays)
            _apply(battle, spell, unlucky, spell.amount)
    elif effect != magic.FAILS:
        _apply(battle, spell, target, magic.strength_of(spell, effect))


def apply_delayed(battle: Battle) -> None:
    """Apply the spells that were delayed until the end of this Turn."""
    fight = battle.fight
    due = [each for each in fight.pending if each.turn <= fight.turn]
    battle.fight = replace(fight, pending=tuple(e for e in fight.pending if e not in due))
    for each in due:
        target = battle[each.target]
        if not (target.body.dead or target.stance.gone):
            battle.note(f"{each.spell.name} takes hold at last.")
            battle.mark("power", what=each.spell.name)
            _apply(battle, each.spell, target, each.spell.amount)


def _apply(battle: Battle, spell: Spell, target: Fighter, amount: int) -> None:
    match spell.effect:
        case "harm":
            blows.strike(battle, target, Blow(amount, spell.kind))
        case "heal":
            injury.heal(battle, target, amount)
        case "ward":
            target.shift(ward=max(amount, target.stance.ward))
            battle.note(f"{target.subject} has {amount} more armour for this fight.")
        case "bind" if not can_be_bound(target):
            battle.note(f"It slides off {target.name}.")
        case "bind":
            target.shift(snared=amount)
            battle.note(f"{target.subject} is held fast, and loses {counted(amount, 'Turn')}.")
