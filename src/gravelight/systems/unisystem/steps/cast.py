"""The `cast` step: a spell outside a fight."""

from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar

from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST
from gravelight.story.validation.fields import Condition
from gravelight.systems.unisystem import characters
from gravelight.systems.unisystem.rules import drama, injury, magic
from gravelight.systems.unisystem.rules.beings import Hero
from gravelight.systems.unisystem.rules.gear import Spell
from gravelight.systems.unisystem.rules.magic import BACKLASH, DELAYED, MISDIRECTED, WEAKENED, WILD
from gravelight.systems.unisystem.rules.rolls import Attempt
from gravelight.systems.unisystem.rules.scene import Figure, Scene
from gravelight.systems.unisystem.steps.check_base import FAILURE, SUCCESS, RolledCheck
from gravelight.systems.unisystem.tables import SpellId

_DELAY = 10 * 60


class CastStep(RolledCheck, keyword="cast"):
    title: ClassVar = "The spell"
    is_its_own_reward: ClassVar = True
    ranking = (FAILURE, WILD, MISDIRECTED, DELAYED, WEAKENED, BACKLASH, SUCCESS)
    outcomes = (*reversed(ranking), LOST)

    cast: SpellId
    written: bool = False
    disrupted: Condition | None = None

    def _spell(self, run: Run) -> Spell:
        return characters.spell(run.adventure, self.cast)

    def tried_by(self, run: Run, member: Hero) -> str:
        return f"{self._spell(run).name}, Power {self._spell(run).power}"

    def can_try(self, run: Run, member: Hero, *, on_a_choice: bool) -> bool:
        """Whether they know the spell or can read it. A book that anyone carries is shared."""
        items = (run.adventure.items[id] for ids in run.state.carried.values() for id in ids)
        in_a_book = any(getattr(item, "spell", None) == self.cast for item in items)
        return self.written or in_a_book or self.cast in member.spells

    def why_no_one(self, run: Run) -> str:
        return f"no one here knows {self._spell(run).name}"

    def attempt(self, run: Run, hero: Hero) -> Attempt:
        return magic.casting(hero, self._spell(run))

    def _is_disrupted(self, run: Run) -> bool:
        return self.disrupted is not None and run.holds(self.disrupted)

    def odds(self, run: Run, hero: Hero, bonus: int) -> Fraction:
        """Return the odds of casting it with no side effect."""
        attempt = self.modified(run, hero).plus((drama.FEAT, bonus))
        return Fraction() if self._is_disrupted(run) else attempt.odds(self._spell(run).power)

    def resolve(self, run: Run, scene: Scene, figure: Figure, feat: drama.Feat) -> str:
        spell, attempt = self._spell(run), self.modified(run, figure.hero).plus(feat)
        if self._is_disrupted(run):
            effect = magic.disrupt(scene, figure)
        else:
            effect = magic.cast(scene, figure, spell, attempt)
        apply(scene, spell, effect, halves=bool(self.first_listed(WEAKENED)))
        return effect

    def stand_ins(self, outcome: str) -> Sequence[str]:
        if outcome in (MISDIRECTED, WILD):
            return outcome, FAILURE
        if outcome == WEAKENED:
            return outcome, DELAYED, SUCCESS
        return (outcome, SUCCESS) if outcome in (DELAYED, BACKLASH) else (outcome,)


def most_hurt(scene: Scene) -> list[Figure]:
    alive = (each for each in scene.heroes if not each.body.dead)
    return sorted(alive, key=lambda each: -each.body.damage)


def apply(scene: Scene, spell: Spell, effect: str, *, halves: bool = False) -> None:
    """Apply a spell's outcome. A weakened spell that cannot be halved is delayed instead."""
    heals, patients = spell.effect == "heal", most_hurt(scene)
    if effect == WILD:
        magic.run_wild(scene, spell, patients)
    elif effect == DELAYED or (effect == WEAKENED and not (halves or heals)):
        scene.new_turn(_DELAY)
        scene.note(f"Ten minutes later, {spell.name} takes hold.")
    if heals and effect not in (WILD, FAILURE):
        for patient in patients[effect == MISDIRECTED :][:1]:
            injury.heal(scene, patient, magic.strength_of(spell, effect))
