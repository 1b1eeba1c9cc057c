"""What every system's `fight` step shares: its goals, its outcomes and its place in the story."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from gravelight.core.errors import StoryError
from gravelight.core.frozen import replace
from gravelight.core.matching import loose
from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST, Again, Branch, Next, Possible, WithOutcomes
from gravelight.story.sources.strings import values_in
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.steps import Step, unknown_outcomes
from gravelight.story.validation.tables import Problem
from gravelight.story.validation.text import Text
from gravelight.story.vocabulary import Context

WON, FLED = "won", "fled"
SIDES_ARE_FIXED = (
    "no one can join or leave the party while a fight is under way; "
    "do it in the fight's 'on', or in a later step"
)


class Outcome(NamedTuple):
    """A way for a fight to end, other than by a goal."""

    note: str
    counts_as: str  # won, fled or lost: the branch that is taken if `on` does not list this one


USUAL_OUTCOMES = {
    WON: Outcome("The fight is won.", WON),
    FLED: Outcome("The party gets away.", FLED),
    LOST: Outcome("The fight is lost.", LOST),
}


class Goal(Protocol):
    """Something to do in a fight other than fight."""

    @property
    def text(self) -> Text: ...
    @property
    def when(self) -> Expression | None: ...
    @property
    def do(self) -> Sequence[Step]: ...
    @property
    def ends(self) -> bool: ...


def written_goals(fight: Any) -> dict[str, dict[str, Any]]:
    """Return the goals of a `fight` table that has not been checked yet."""
    goals = fight.get("goals") if isinstance(fight, dict) else None
    entries = goals.items() if isinstance(goals, dict) else ()
    return {id: goal if isinstance(goal, dict) else {} for id, goal in entries}


def misnamed_goals(fight: Any, outcomes: Collection[str] = USUAL_OUTCOMES) -> Iterator[Problem]:
    """Yield a problem for each goal whose id is one of `outcomes`."""
    for id in (each for each in written_goals(fight) if loose(each) in outcomes):
        message = f"'{id}' is an outcome; name the goal otherwise"
        yield Problem(("goals", id), message, True, code="bad-value")


def _goal_branch(goal: str) -> Branch:
    """Return the branch of a goal's own steps, after which the fight goes on."""
    return Branch(f"goal {goal}", resume=True)


class Fighting(WithOutcomes):
    """A fight. Each run of it is one action: the start, some play, a goal's steps, or the end.

    A subclass has a `fight` field with `goals`. While the fight lasts, the system's world has a
    `fight` too. `goal_fields` names two of its fields: the goals reached, each with a `goal` and a
    `who`, and the count of those that have had their steps run.
    """

    setbacks: ClassVar[tuple[str, ...]] = (FLED, LOST)
    endings: ClassVar[Mapping[str, Outcome]] = USUAL_OUTCOMES
    goal_fields: ClassVar[tuple[str, str]] = ("feats", "feats_told")

    if TYPE_CHECKING:
        fight: Any

    def begin(self, run: Run) -> None:
        """Put the fight into the world."""
        raise NotImplementedError

    def play(self, run: Run) -> str | None:
        """Play a round or a turn; or, if the fight is over, return its outcome."""
        raise NotImplementedError

    def end(self, run: Run, outcome: str) -> None:
        """Take the fight out of the world. `outcome` is a goal, an ending, or "" if abandoned."""

    def goals_reached(self, fight: Any) -> Sequence[tuple[str, str]]:
        """List the goals reached so far, each with who reached it, or "" to keep the actor."""
        return [(each.goal, each.who) for each in getattr(fight, self.goal_fields[0])]

    @property
    def goals(self) -> Mapping[str, Goal]:
        goals: Mapping[str, Goal] = self.fight.goals
        return goals

    @classmethod
    def listable(cls, fight: Any) -> Sequence[str]:
        """List the outcomes that `on` may have, apart from the goals. `fight` is as written."""
        return tuple(cls.endings)

    @property
    def open_outcomes(self) -> Sequence[str]:
        """The outcomes that this fight can come to, apart from its goals."""
        return [each for each in self.endings if self._listed_as(each) == each]

    def uses_up(self, goal: str) -> str:
        """Name what reaching a goal uses up for the rest of the game, as in `Possible`."""
        return ""

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        goals = written_goals(raw["fight"])
        enders = (id for id, goal in goals.items() if goal.get("ends") is not False)
        yield from unknown_outcomes(raw, [*cls.listable(raw["fight"]), *enders])
        for path, _ in values_in(goals, ("fight", "goals")):
            match path:
                case (*_, int(), "join" | "leave" as key) if key in context.vocabulary.steps:
                    yield Problem(path, SIDES_ARE_FIXED, True, code="misplaced-key")

    def run(self, run: Run) -> Next:
        if run.frame.progress is not None:
            return self.carry_on(run)
        if self.rounds_fought(run.state.world) is not None:
            raise StoryError("a fight cannot start while another is under way")
        run.move_frame(run.frame.index, progress=0)
        self.begin(run)
        return Again()

    def carry_on(self, run: Run) -> Next:
        """Run the steps of a goal that has just been reached; or else end the fight, or play on."""
        world, counter = run.state.world, self.goal_fields[1]
        reached, told = self.goals_reached(world.fight), getattr(world.fight, counter)
        if told < len(reached):
            goal, who = reached[told]
            fight = replace(world.fight, **{counter: told + 1})
            run.update(world=replace(world, fight=fight), actor=who or run.state.actor)
            return _goal_branch(goal)
        if goal := self.ending_goal(world.fight):
            self.end(run, goal)
            return Branch(loose(goal))
        if not (outcome := self.play(run)):
            return Again()
        if ending := self.endings.get(outcome):
            run.note(ending.note, "good" if ending.counts_as == WON else "bad")
        self.end(run, outcome)
        return Branch(self._listed_as(outcome) if ending else loose(outcome))

    def ending_goal(self, fight: Any) -> str:
        """Return the goal that has ended the fight, or ""."""
        return next((id for id, _ in self.goals_reached(fight) if self.goals[id].ends), "")

    def lists(self, outcome: str) -> bool:
        """Whether `on` has a branch for this outcome. A goal of that name has the first claim."""
        return outcome in self.branches() and outcome not in map(loose, self.goals)

    def _listed_as(self, outcome: str) -> str:
        usual = self.endings[outcome].counts_as
        return outcome if usual == outcome or self.lists(outcome) else usual

    def abandon(self, run: Run) -> None:
        if self.rounds_fought(run.state.world) is not None:
            self.end(run, "")

    def branches(self) -> Mapping[str, Sequence[Step]]:
        own = {_goal_branch(id).name: goal.do for id, goal in self.goals.items()}
        return {**super().branches(), **own}

    def possibilities(self) -> Sequence[Possible]:
        usual = self.open_outcomes
        found = [Possible(f"fight: {id}", Branch(id), falls=id == LOST) for id in usual]
        for id, goal in self.goals.items():
            title, own = f"fight: {' '.join(goal.text.source.split())}", _goal_branch(id)
            branch, first = (Branch(loose(id)), own.name) if goal.ends else (own, "")
            found.append(Possible(title, branch, first, goal.when, uses_up=self.uses_up(id)))
        return found

    @property
    def forcible(self) -> Sequence[str]:
        return *self.open_outcomes, *(id for id, goal in self.goals.items() if goal.ends)
