"""The `check` step: an attribute or skill roll, perhaps against someone."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from gravelight.core.dice import Formula
from gravelight.core.grammar import capitalised
from gravelight.core.odds import chance
from gravelight.engine.run import Run
from gravelight.story.validation.fields import Line, one_of
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.unisystem.creatures import foe
from gravelight.systems.unisystem.rules import drama
from gravelight.systems.unisystem.rules.beings import Hero
from gravelight.systems.unisystem.rules.gear import SCORES
from gravelight.systems.unisystem.rules.rolls import SIDES, Attempt, in_levels
from gravelight.systems.unisystem.rules.scene import Figure, Scene
from gravelight.systems.unisystem.scores import Checkable, Sum, best_sum, name_of
from gravelight.systems.unisystem.steps.check_base import FAILURE, SUCCESS, RolledCheck
from gravelight.systems.unisystem.tables import CreatureId

LEVELS = tuple(map(str, range(1, 11)))


class Rival(Table):
    noun = "'against'"

    creature: CreatureId | None = None
    score: Annotated[str, one_of(*SCORES)] = "brains"
    name: Line = ""
    total: Annotated[int, Field(ge=0, le=99)] | None = None
    rolls: Annotated[int, Field(ge=0, le=99)] | None = None
    defending: bool = False

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        given = [key for key in raw if key in ("creature", "total", "rolls")]
        message = (
            "'against' needs just one of these: a fixed 'total' to beat, "
            "'rolls' (added to their own d10), or a 'creature'"
        )
        if not given:
            yield Problem((), message, code="missing-key")
        elif len(given) > 1:
            yield Problem((given[1],), message, at_key=True, code="conflicting-keys")
        elif "score" in raw and "creature" not in raw:
            message = "'score' belongs to a 'creature'"
            yield Problem(("score",), message, at_key=True, code="conflicting-keys")

    def opposing(self, run: Run, attempt: Attempt, face: int) -> Attempt:
        """Set the attempt against this rival. `face` is the rival's die, if they roll one."""
        name, total = f"{self.name}'s" if self.name else "", self.total or 0
        if self.creature:
            rival = foe(run.adventure, self.creature)
            name = f"{self.name or rival.short_name}'s {capitalised(self.score)}"
            total = rival.scores[self.score]
        elif self.rolls is not None:
            total = self.rolls + face
        return attempt.against(name, total, defending=self.defending)


class CheckStep(RolledCheck, keyword="check"):
    outcomes = (SUCCESS, FAILURE, *LEVELS)
    ranking = (FAILURE, *LEVELS)

    check: Checkable
    doubled: bool = True
    levels: Annotated[int, Field(ge=1, le=len(LEVELS))] = 1
    against: Rival | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        least, on = raw.get("levels"), raw.get("on")
        for name in on if type(least) is int and isinstance(on, dict) else ():
            if name in LEVELS and int(name) < raw["levels"]:
                message = f"this check fails with fewer than {in_levels(raw['levels'])}"
                yield Problem(("on", name), message, at_key=True, code="unknown-outcome")

    @property
    def title(self) -> str:
        return name_of(self.check)

    @property
    def _sums(self) -> Sequence[Sum]:
        return self.check if self.doubled else [tuple(dict.fromkeys(each)) for each in self.check]

    def tried_by(self, run: Run, member: Hero) -> str:
        return name_of([best_sum(member, self._sums)])

    def attempt(self, run: Run, hero: Hero) -> Attempt:
        what = f"{hero.short_name}'s {self.tried_by(run, hero)}"
        return hero.attempt(what, *best_sum(hero, self._sums))

    def odds(self, run: Run, hero: Hero, bonus: int) -> Fraction:
        attempt, rival = self.modified(run, hero).plus((drama.FEAT, bonus)), self.against
        if rival is None or rival.rolls is None:
            return (rival.opposing(run, attempt, 0) if rival else attempt).odds(self.levels)

        def wins(theirs: int, own: int) -> bool:
            return rival.opposing(run, attempt, theirs).levels(own) >= self.levels

        return chance(wins, SIDES, SIDES)

    def resolve(self, run: Run, scene: Scene, figure: Figure, feat: drama.Feat) -> str:
        attempt = self.modified(run, figure.hero).plus(feat)
        if rival := self.against:
            face = 0
            if rival.rolls is not None:
                what = capitalised(f"{rival.name or 'the other side'}'s roll")
                dice = Formula(1, SIDES, plus=rival.rolls)
                face = run.roll(dice, what, topic="rival") - rival.rolls
                run.mark("working")
            attempt = rival.opposing(run, attempt, face)
        skill = self.tried_by(run, figure.hero)
        levels = scene.test(figure, attempt.needing(self.levels), skill, "passes", "fluffs")
        return LEVELS[min(levels, len(LEVELS)) - 1] if levels else FAILURE

    def stand_ins(self, outcome: str) -> Sequence[str]:
        """List the branches that serve: a number falls to each lower one, then to `success`."""
        if outcome in LEVELS:
            return *LEVELS[LEVELS.index(outcome) :: -1], SUCCESS
        return (SUCCESS, *LEVELS) if outcome == SUCCESS else (outcome,)
