"""Steps for getting over, through and out of things."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from gravelight.core.grammar import counted
from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST, Action, Who
from gravelight.story.validation.fields import naming, one_of
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.unisystem.catalog import BARRIERS
from gravelight.systems.unisystem.characters import kit_of
from gravelight.systems.unisystem.rules import drama, hazards
from gravelight.systems.unisystem.rules.beings import Bonds, Hero
from gravelight.systems.unisystem.rules.rolls import Attempt, roll
from gravelight.systems.unisystem.rules.scene import Figure, Scene
from gravelight.systems.unisystem.steps.check_base import FAILURE, SUCCESS, RolledCheck
from gravelight.systems.unisystem.world import edit_scene, figures_meant


class LeapStep(RolledCheck, keyword="leap"):
    leap: Annotated[int, Field(ge=1, le=10)]

    @property
    def title(self) -> str:
        return f"A leap of {counted(self.leap, 'yard')}"

    def attempt(self, run: Run, hero: Hero) -> Attempt:
        return hazards.acrobatics(hero, "leaps").needing(self.leap)

    def resolve(self, run: Run, scene: Scene, figure: Figure, feat: drama.Feat) -> str:
        attempt, gap = self.modified(run, figure.hero).plus(feat), counted(self.leap, "yard")
        return SUCCESS if scene.test(figure, attempt, gap, "clears", "falls_short") else FAILURE


class ClimbStep(RolledCheck, keyword="climb"):
    """A climb of a yard for each Success Level. A failure is a fall from the height reached."""

    outcomes = (SUCCESS, FAILURE, LOST)

    climb: Annotated[int, Field(ge=1, le=50)]

    @property
    def title(self) -> str:
        return f"A climb of {counted(self.climb, 'yard')}"

    def attempt(self, run: Run, hero: Hero) -> Attempt:
        return hazards.acrobatics(hero, "climbs")

    def odds(self, run: Run, hero: Hero, bonus: int) -> Fraction:
        usual = self.modified(run, hero)
        first = usual.plus((drama.FEAT, bonus))
        return hazards.odds_of_reaching(
            self.climb,
            self.climb,
            lambda turn, face: (usual if turn else first).levels(face) or None,
        )

    def resolve(self, run: Run, scene: Scene, figure: Figure, feat: drama.Feat) -> str:
        attempt, height = self.modified(run, figure.hero), 0
        while levels := roll(run, attempt if height else attempt.plus(feat)).levels:
            height += levels
            if height >= self.climb:
                run.mark("trial", figure.name, "climbs", what=counted(self.climb, "yard"))
                return SUCCESS
            run.mark("working")
        run.mark("trial", figure.name, "loses_grip" if height else "cannot_climb")
        if height > 1:
            run.note(f"{figure.subject} falls {height} yards.", "bad")
            run.mark("working")
            hazards.fall(
                scene, figure, height, hazards.acrobatics(figure.hero, "tries to land well")
            )
        return FAILURE


class SmashStep(RolledCheck, keyword="smash"):
    smash: Annotated[str, naming("barriers")]
    tries: Annotated[int, Field(ge=1, le=20)] = 3

    @property
    def title(self) -> str:
        return f"Breaking the {BARRIERS[self.smash].name}"

    def attempt(self, run: Run, hero: Hero) -> Attempt:
        what = f"{hero.short_name} hits the {BARRIERS[self.smash].name}"
        return hero.attempt(what, "strength", "strength")

    def _base_damage(self, run: Run, hero: Hero) -> int:
        """Return the damage of their heaviest weapon, in both hands if it allows, or of a kick."""
        tools = (each for each in kit_of(hero, run).weapons if not (each.ranges or each.effect))
        blows = [each.damage.base(hero.strength + (each.hands == "either")) for each in tools]
        return max([2 * (hero.strength + 1), *blows])

    def odds(self, run: Run, hero: Hero, bonus: int) -> Fraction:
        barrier, base = BARRIERS[self.smash], self._base_damage(run, hero)
        usual = self.modified(run, hero)
        first = usual.plus((drama.FEAT, bonus))
        return hazards.odds_of_reaching(
            barrier.strength,
            self.tries,
            lambda turn, face: barrier.dent((usual if turn else first).levels(face), base),
        )

    def resolve(self, run: Run, scene: Scene, figure: Figure, feat: drama.Feat) -> str:
        barrier, base = BARRIERS[self.smash], self._base_damage(run, figure.hero)
        attempt, done = self.modified(run, figure.hero), 0
        for turn in range(self.tries):
            dent = barrier.dent(roll(run, attempt if turn else attempt.plus(feat)).levels, base)
            run.mark("working")
            done += dent
            if done >= barrier.strength:
                run.note(f"The {barrier.name} gives way.", "good")
                run.mark("trial", figure.name, "breaks", what=f"the {barrier.name}")
                return SUCCESS
            unit = "Success Levels" if barrier.levels else "damage"
            so_far = f"It has taken {done} of the {barrier.strength} {unit} that would break it."
            run.note(so_far if dent else f"The {barrier.name} shrugs that off.")
            run.mark("working")
        run.mark("trial", figure.name, "cannot_break", what=f"the {barrier.name}")
        return FAILURE


class BindStep(Action, keyword="bind"):
    bind: Annotated[Literal["arms", "legs", "both", "none"], one_of("arms", "legs", "both", "none")]
    knots: Annotated[int, Field(ge=1, le=6)] = 2
    who: Who = "actor"

    def run(self, run: Run) -> None:
        bonds = Bonds(self.bind != "legs", self.bind != "arms", self.knots)
        limbs = "hand and foot" if self.bind == "both" else f"by the {self.bind}"
        with edit_scene(run) as scene:
            for figure in figures_meant(run, scene, self.who, "Who is it to be?"):
                if self.bind != "none":
                    figure.change(bonds=bonds)
                    run.note(f"{figure.subject} is tied {limbs}.", "bad")
                    run.mark("trial", figure.name, "tied", what=limbs)
                elif figure.hero.bonds:
                    figure.change(bonds=None)
                    run.note(f"{figure.subject} is untied.", "good")
                    run.mark("trial", figure.name, "untied")


class EscapeStep(RolledCheck, keyword="escape"):
    title: ClassVar = "Slipping the ropes"
    is_its_own_reward: ClassVar = True

    escape: bool

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        if raw["escape"] is False:
            yield Problem(("escape",), "'escape' can only be true", code="bad-value")

    def can_try(self, run: Run, member: Hero, *, on_a_choice: bool) -> bool:
        return member.bonds is not None

    def why_no_one(self, run: Run) -> str:
        return "no one is tied up"

    def attempt(self, run: Run, hero: Hero) -> Attempt:
        return hazards.escape_attempt(hero)

    def resolve(self, run: Run, scene: Scene, figure: Figure, feat: drama.Feat) -> str:
        if not hazards.slip_the_ropes(scene, figure, self.modified(run, figure.hero).plus(feat)):
            return FAILURE
        figure.change(bonds=None)
        return SUCCESS
