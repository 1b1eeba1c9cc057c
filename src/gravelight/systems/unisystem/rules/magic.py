"""Casting a spell, and what can go wrong with one."""

from collections.abc import Sequence

from gravelight.core.dice import Formula
from gravelight.core.frozen import replace
from gravelight.systems.unisystem.rules import injury
from gravelight.systems.unisystem.rules.beings import Hero
from gravelight.systems.unisystem.rules.gear import Spell
from gravelight.systems.unisystem.rules.rolls import SIDES, Attempt, Result, in_levels, roll
from gravelight.systems.unisystem.rules.scene import Figure, Scene

WORKS, FAILS = "success", "failure"
DELAYED, WEAKENED, BACKLASH = "delayed", "weakened", "backlash"
MISDIRECTED, WILD = "misdirected", "wild"
# By the highest total that brings each; any higher runs wild.
SIDE_EFFECTS = {WORKS: 4, DELAYED: 7, WEAKENED: 10, BACKLASH: 13, MISDIRECTED: 15}
WORDS = {
    WORKS: "By luck, the spell works all the same.",
    DELAYED: "Nothing happens. Not yet.",
    WEAKENED: "The spell comes out at half its strength.",
    BACKLASH: "The spell works, and burns its way out through the caster.",
    MISDIRECTED: "The spell finds the wrong target.",
    WILD: "The spell runs wild.",
}
STRAIN = -2  # for each casting since the last rest
BACKLASH_DAMAGE, WILD_DAMAGE = 5, 2  # for each Power Level


def outcome(levels: int, power: int) -> str | None:
    """Return a casting's outcome, or None if it takes a roll for a side effect."""
    return FAILS if not levels else WORKS if levels >= power else None


def side_effect(total: int) -> str:
    return next((effect for effect, most in SIDE_EFFECTS.items() if total <= most), WILD)


def casting(hero: Hero, spell: Spell) -> Attempt:
    attempt = hero.attempt(f"{hero.short_name} casts {spell.name}", "willpower", "occultism")
    attempt = attempt.plus(("Sorcery", hero.bonus("spells")), ("strain", STRAIN * hero.castings))
    return replace(attempt, key="spell", power=spell.power)


def cast(
    scene: Scene,
    caster: Figure,
    spell: Spell,
    attempt: Attempt,
    whom: str = "",
    why: tuple[str, ...] = (),
) -> str:
    """Roll a casting, deal any backlash, and return the outcome. The caller applies the spell."""

    def reading(result: Result) -> str:
        if not result.levels:
            return "nothing happens"
        verb = "enough for" if result.levels >= spell.power else "short of"
        return f"{in_levels(result.levels)}, {verb} Power {spell.power}"

    levels = roll(scene.referee, attempt, reading).levels
    how = ("power" if levels >= spell.power else "slips") if levels else "power_fails"
    scene.mark("power", caster.name, how, whom=whom, what=spell.name, ids=(spell.id,), why=why)
    caster.change(castings=caster.hero.castings + 1)
    if plain := outcome(levels, spell.power):
        return plain
    dice = Formula(1, SIDES, plus=spell.power)
    effect = side_effect(scene.referee.roll(dice, "Side effect", topic="side-effect"))
    scene.mark("working")
    scene.note(WORDS[effect], "good" if effect == WORKS else "bad")
    scene.mark("power", caster.name, what=effect)
    if effect == BACKLASH:
        injury.hurt(scene, caster, BACKLASH_DAMAGE * spell.power, "backlash")
    return effect


def disrupt(scene: Scene, caster: Figure) -> str:
    caster.change(castings=caster.hero.castings + 1)
    scene.note(f"{caster.subject} is thrown off in mid-word. {WORDS[WILD]}", "bad")
    scene.mark("power", caster.name, what=WILD)
    return WILD


def run_wild(scene: Scene, spell: Spell, bystanders: Sequence[Figure]) -> None:
    for figure in bystanders:
        injury.hurt(scene, figure, WILD_DAMAGE * spell.power, "wild magic")


def strength_of(spell: Spell, effect: str) -> int:
    return max(1, spell.amount // 2) if effect == WEAKENED else spell.amount
