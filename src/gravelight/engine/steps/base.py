"""A step as the engine runs it, and what it can ask to happen next."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from gravelight.core.frozen import frozen
from gravelight.core.matching import loose
from gravelight.engine.run import Run
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure
from gravelight.story.clock import Span
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import quoted, reading
from gravelight.story.validation.steps import Step, Target, unknown_outcomes
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context, LooseNames

LOST = "lost"


@frozen
class Go:
    """Go to that node."""

    node: str


@frozen
class Branch:
    """Run this step's branch of that name, if it has one. With `resume`, then this step again."""

    name: str
    resume: bool = False


@frozen
class Call:
    """Run that owner's steps. With `resume`, then this step again."""

    owner: str
    resume: bool = False


@frozen
class GoAndReturn:
    """Play from that node until a `GoBack`, and then go on from the next step."""

    node: str


class GoBack:
    """End the innermost visit."""


class Stay:
    """Drop the remaining steps and offer this node's choices."""


class Again:
    """Keep what has been done, and run this step again as a new action."""


Next = Go | GoAndReturn | GoBack | Branch | Call | Stay | Again | None

# What can befall a harmed party at any later prompt: the `lost` node, or the `refuge`.
WayToLose = Literal["fall", "retreat"]


@frozen
class Possible:
    """One way that a step can turn out, for a search that rolls no dice."""

    title: str
    branch: Branch | None = None  # with `resume`, it happens at most once before the step ends
    first: str = ""  # a branch that runs before that one
    when: Expression | None = None
    failure: bool = False  # a failed check
    final: bool = False  # after it, this step comes only to what is final
    final_for: str = ""  # with `final`: until a step of another kind names this person
    falls: bool = False  # no one is left standing
    fatal: bool = False  # nor alive
    establishes: tuple[str, ...] = ()  # built-ins, such as "found('x')", that hold from then on
    adds: tuple[tuple[str, int], ...] = ()  # to the story's variables, ahead of its branch
    uses_up: str = ""  # a try that can be had only once, under this name


FALL = Possible("no one is left standing", Branch(LOST), falls=True)


class Action(Step):
    setbacks: ClassVar[tuple[str, ...]] = (LOST,)  # of a fight's outcomes, those that are no win
    may_revive: ClassVar[bool] = False  # whether a fallen party can be on its feet after it
    decides: ClassVar[tuple[str, ...]] = ()  # built-ins that follow from it, and not from the party

    def run(self, run: Run) -> Next:
        raise NotImplementedError

    def abandon(self, run: Run) -> None:
        """Clean up, when play leaves while this step is half done."""

    def rounds_fought(self, world: Any) -> int | None:
        """Count the rounds so far, if this step is a fight that is under way."""
        return None

    def obstacle(self, run: Run) -> str:
        """Say why a choice that holds this step cannot be taken, if it cannot."""
        return ""

    def forecast(self, run: Run) -> str:
        """Return the odds to show beside a choice that leads to this step."""
        return ""

    def possibilities(self) -> Sequence[Possible]:
        """List every way that it can turn out, if dice, the party or the player decide that."""
        return ()

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ()

    def duration(self) -> Span | None:
        """Return the game time that it waits out, with triggers firing on the way."""
        return None

    def usual_duration(self, adventure: Adventure) -> Span | None:
        """Return the same for a search, if the adventure's other tables make it more exact."""
        return self.duration()


class WithOutcomes(Action):
    outcomes: ClassVar[tuple[str, ...]] = ()
    fallbacks: ClassVar[Mapping[str, str]] = {}  # what serves for an outcome that is not listed
    # For an outcome that comes if anyone does something, the one that comes if everyone does.
    for_everyone: ClassVar[Mapping[str, str]] = {}

    on: dict[str, Target] = Field(default_factory=dict)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        return unknown_outcomes(raw, cls.outcomes)

    def branches(self) -> Mapping[str, Sequence[Step]]:
        return {loose(name): steps for name, steps in self.on.items()}

    def branch_title(self, name: str) -> str:
        return next((key for key in self.on if loose(key) == name), name)

    def possibilities(self) -> Sequence[Possible]:
        return [
            Possible(f"{self.keyword}: {name}", self.first_listed(name), falls=name == LOST)
            for name in self.outcomes
        ]

    @property
    def forcible(self) -> Sequence[str]:
        """The outcomes that an author can ask for in place of the dice."""
        return self.outcomes

    @property
    def is_its_own_reward(self) -> bool:
        """Whether success gains something, even with no branch for it."""
        return False

    def forced(self, outcome: str) -> Branch | None:
        if outcome not in self.forcible:
            return None
        return self.branch_for(outcome) or Branch(loose(outcome))

    def stand_ins(self, outcome: str) -> Sequence[str]:
        """List the branches that would serve for this outcome, best first."""
        return (outcome, self.fallbacks[outcome]) if outcome in self.fallbacks else (outcome,)

    def branch_for(self, outcome: str) -> Branch | None:
        """Return the author's branch for the outcome, or for the best of its stand-ins."""
        return self.first_listed(*self.stand_ins(outcome))

    def first_listed(self, *outcomes: str) -> Branch | None:
        """Return the branch for the first of these outcomes that the author wrote one for."""
        listed = self.branches()
        return next((Branch(loose(each)) for each in outcomes if loose(each) in listed), None)


WHO = ("actor", "lead", "choose", "random", "each", "best")


def _read_who(raw: Any, context: Context) -> str:
    characters = context.names["characters"]
    who = LooseNames("character", [*characters.ids, *WHO]).resolve(quoted(raw))
    return who if who in WHO else characters.resolve(raw)


Who = Annotated[str, reading(_read_who)]


def whom(run: Run, who: str, candidates: Sequence[Member], question: str) -> Sequence[Member]:
    """Pick those of `candidates` that `who` means. Here "best" means the actor."""
    if who == "each" or not candidates:
        return candidates
    if who == "choose":
        return [run.choose_member(question, candidates)]
    if who == "random":
        drawn = candidates[run.draw_lots(len(candidates), "Who it falls to")]
        if len(candidates) > 1:
            run.mark("working")
        return [drawn]
    id = {"lead": run.lead.id, "actor": run.actor.id, "best": run.actor.id}.get(who, who)
    return [member for member in candidates if member.id == id]


def within_reach(run: Run, who: str) -> list[Member]:
    """List whom a gift or a blow can fall to: anyone alive by name, but by lot only those here."""
    alive = [member for member in run.members if member.alive]
    here = [member for member in alive if member.present]
    return here if who in ("choose", "random") and here else alive
