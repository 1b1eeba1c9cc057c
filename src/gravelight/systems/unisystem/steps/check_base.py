"""The base of the steps that roll: difficulty, Heroic Feats, and reading the result."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import ClassVar

from gravelight.core.odds import percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import FALL, LOST, Next, Possible, WayToLose, Who
from gravelight.engine.steps.check_base import CheckBase
from gravelight.systems.unisystem.rules import drama
from gravelight.systems.unisystem.rules.beings import Hero
from gravelight.systems.unisystem.rules.rolls import Attempt
from gravelight.systems.unisystem.rules.scene import Figure, Scene
from gravelight.systems.unisystem.scores import Difficulty, difficulty_of
from gravelight.systems.unisystem.world import edit_scene

SUCCESS, FAILURE = "success", "failure"


class RolledCheck(CheckBase):
    """A step that rolls. A subclass gives `attempt` and `resolve`, and `odds` for several rolls."""

    outcomes: ClassVar[tuple[str, ...]] = (SUCCESS, FAILURE)
    ranking: ClassVar[tuple[str, ...]] = (FAILURE, SUCCESS)  # the worst first

    difficulty: Difficulty | None = None
    feat: bool | None = None

    def attempt(self, run: Run, hero: Hero) -> Attempt:
        raise NotImplementedError

    def resolve(self, run: Run, scene: Scene, figure: Figure, feat: drama.Feat) -> str:
        raise NotImplementedError

    def odds(self, run: Run, hero: Hero, bonus: int) -> Fraction:
        return self.modified(run, hero).plus((drama.FEAT, bonus)).odds()

    def modified(self, run: Run, hero: Hero) -> Attempt:
        eased = self.eased(run, hero)
        attempt = difficulty_of(self.attempt(run, hero), self.difficulty)
        return attempt.plus(("easier" if eased > 0 else "harder", eased))

    def chance(self, run: Run, member: Hero) -> Fraction:
        return self.odds(run, member, 0)

    def best(self, run: Run, members: Sequence[Hero]) -> Hero:
        return max(members, key=lambda e: (self.chance(run, e), self.modified(run, e).score))

    def run(self, run: Run) -> Next:
        return self.branch_for(self.roll_all(run))

    def roll_all(self, run: Run) -> str:
        ids = [member.id for member in self.rollers(run)]
        if not ids:
            return FAILURE
        with edit_scene(run) as scene:
            figures = [each for each in scene.heroes if each.id in ids]
            doubt = {None: drama.IN_DOUBT, True: Fraction(1), False: Fraction(-1)}[self.feat]
            feats = drama.declare_feats(
                scene, self.title, figures, lambda e, bonus: self.odds(run, e.hero, bonus), doubt
            )
            results = {each.id: self.resolve(run, scene, each, feats[each.id]) for each in figures}
        actor = self.deciding_roller(results)
        run.update(actor=actor)
        return results[actor]

    def deciding_roller(self, results: dict[str, str]) -> str:
        """Return the id of the roller whose result decides the outcome."""
        return max(results, key=lambda id: self.ranking.index(results[id]))

    def possibilities(self) -> Sequence[Possible]:
        ways = {self.branch_for(each): each for each in self.ranking[:0:-1]}
        found = [Possible(f"{self.title}: {name}", branch) for branch, name in ways.items()]
        found += [Possible(f"{self.title}: {FAILURE}", self.first_listed(FAILURE), failure=True)]
        return [*found, FALL] if LOST in self.outcomes else found

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",) if LOST in self.outcomes else ()


class Peril(RolledCheck):
    """A roll against danger, by default the actor's. If several roll, the worst decides."""

    is_its_own_reward: ClassVar = True

    outcomes: ClassVar[tuple[str, ...]] = (SUCCESS, FAILURE, LOST)

    who: Who | None = "actor"

    def deciding_roller(self, results: dict[str, str]) -> str:
        return min(results, key=lambda id: self.ranking.index(results[id]))

    def forecast(self, run: Run) -> str:
        willing = self.willing(run, on_a_choice=True)
        if self.who != "each" or len(willing) < 2:
            return super().forecast(run)
        odds = prod((self.chance(run, each) for each in willing), start=Fraction(1))
        return f"{self.title} · {percent(odds)} that all pass"
