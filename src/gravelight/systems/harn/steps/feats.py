"""The `climb`, `fall`, `jump`, `throw` and `shoot` steps."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import Annotated, ClassVar

from pydantic import Field

from gravelight.core.odds import percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, WayToLose, Who, whom, within_reach
from gravelight.story.validation.fields import one_of
from gravelight.systems.harn.rules import feats, stature
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.fight import missiles
from gravelight.systems.harn.rules.fight.hexes import FEET
from gravelight.systems.harn.rules.mastery import GRADES, Attempt, Grade
from gravelight.systems.harn.steps.check_base import PLAIN, MasteryCheck, roll
from gravelight.systems.harn.tables import WindFrom
from gravelight.systems.harn.timekeeping import see_to_the_fallen
from gravelight.systems.harn.world import change, member, outfitted, put, weather

Feet = Annotated[int, Field(ge=1, le=1200)]
Surface = Annotated[str, one_of(*feats.SURFACES)]


class _Crossing(MasteryCheck):
    """A check to get past something. When several try, all must succeed."""

    def outcome(self, run: Run) -> str:
        results = [(self.play(run, member(run, each.id)), each.id) for each in self.rollers(run)]
        see_to_the_fallen(run)
        if not results:
            return "failure"
        outcome, id = next((each for each in results if each[0] != "success"), results[0])
        run.update(actor=id)
        return outcome

    def forecast(self, run: Run) -> str:
        willing = self.willing(run, on_a_choice=True)
        if self.who != "each" or len(willing) < 2:
            return super().forecast(run)
        odds = prod((self.chance(run, each) for each in willing), start=Fraction(1))
        return f"{self.title} · all must, {percent(odds)}"


class ClimbStep(_Crossing, keyword="climb"):
    title: ClassVar = "Climbing"
    outcomes = PLAIN

    climb: Annotated[int, Field(ge=5, le=300)]
    slope: Annotated[str, one_of(*feats.SLOPES)] = "hard"
    onto: Surface = "normal"
    clear: bool = False

    def attempt(self, run: Run, being: Being) -> Attempt:
        return being.using("climbing", "climbs")

    def chance(self, run: Run, member: Being) -> Fraction:
        return feats.odds_of_climbing(self.eased_attempt(run, member).eml, self.climb, self.slope)

    def play(self, run: Run, being: Being) -> str:
        attempt, height = self.eased_attempt(run, being), 0
        while (result := roll(run, attempt)) != "CF":
            run.mark("working")
            before, height = height, feats.climbed(height, self.slope, result)
            if height >= self.climb:
                run.note(f"{being.subject} is at the top.", "good")
                change(run, amount=self.climb)
                return "success"
            if height != before:
                run.note(f"{'Up' if height > before else 'Back'} to {height} feet of {self.climb}.")
                run.mark("working")
        climber = member(run, being.id)
        put(run, feats.fall(run, climber, height, self.onto, handholds=not self.clear))
        change(run, amount=height)
        return "failure"

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)


class FallStep(Action, keyword="fall"):
    fall: Feet
    onto: Surface = "normal"
    clear: bool = True
    who: Who = "actor"

    def run(self, run: Run) -> None:
        for each in whom(run, self.who, within_reach(run, self.who), "Who falls?"):
            being = member(run, each.id)
            put(run, feats.fall(run, being, self.fall, self.onto, handholds=not self.clear))
        see_to_the_fallen(run)

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",)


class JumpStep(_Crossing, keyword="jump"):
    title: ClassVar = "Jumping"
    outcomes = (*PLAIN, "stumble")
    fallbacks: ClassVar = {"stumble": "failure"}

    jump: Annotated[int, Field(ge=1, le=100)]
    high: bool = False

    def attempt(self, run: Run, being: Being) -> Attempt:
        return being.using("jumping", "jumps")

    def _inches(self, being: Being, result: Grade) -> int:
        return feats.jumped(being, "high" if self.high else "long", result)

    def winning(self, run: Run, being: Being) -> Sequence[Grade]:
        return [each for each in GRADES if self._inches(being, each) >= 12 * self.jump]

    def play(self, run: Run, being: Being) -> str:
        result = roll(run, self.eased_attempt(run, being))
        feet, inches = divmod(self._inches(being, result), 12)
        change(run, amount=feet)
        if result == "CF":
            run.note(f"{being.subject} stumbles.", "bad")
            return "stumble"
        run.note(f"{feet} ft {inches} in, of the {self.jump} feet needed.")
        return "success" if feet >= self.jump else "failure"


class ThrowStep(MasteryCheck, keyword="throw"):
    title: ClassVar = "Throwing"
    outcomes = (*PLAIN, "fumble")
    fallbacks: ClassVar = {"fumble": "failure"}

    throw: Feet

    def attempt(self, run: Run, being: Being) -> Attempt:
        return being.using("throwing", "throws")

    def winning(self, run: Run, being: Being) -> Sequence[Grade]:
        return [each for each in GRADES if feats.thrown(being, each) >= self.throw]

    def play(self, run: Run, being: Being) -> str:
        result = roll(run, self.eased_attempt(run, being))
        change(run, amount=(feet := feats.thrown(being, result)))
        if result == "CF":
            run.note(f"{being.subject} fumbles it.", "bad")
            return "fumble"
        run.note(f"{feet} feet, of the {self.throw} needed.")
        return "success" if feet >= self.throw else "failure"


class ShootStep(MasteryCheck, keyword="shoot"):
    """A shot at a mark that cannot defend itself, and has no body to strike."""

    title: ClassVar = "A shot"

    shoot: Feet
    mark: Annotated[str, one_of("small", "man", "large")] = "man"
    wind_from: WindFrom = "across"

    def _attempts(self, run: Run, being: Being) -> list[Attempt]:
        weight = {"small": stature.MAN // 2, "large": stature.MAN * 2}.get(self.mark, stature.MAN)
        hexes, wind, found = -(-self.shoot // FEET), weather(run).wind, []
        for weapon in (each for each in being.weapons if each.shoots and not each.broken):
            reach = missiles.range_modifier(weapon, hexes, weight, wind, self.wind_from)
            if reach is not None:
                attempt = being.using(weapon.skill, "shoots")
                found.append(
                    attempt.plus(("range", reach), missiles.crosswind(wind, self.wind_from))
                )
        return found

    def can_try(self, run: Run, member: Being, *, on_a_choice: bool) -> bool:
        return bool(self._attempts(run, outfitted(run, member)))

    def why_no_one(self, run: Run) -> str:
        return "no one has a weapon that shoots so far"

    def attempt(self, run: Run, being: Being) -> Attempt:
        return max(self._attempts(run, being), key=lambda each: each.total)
