"""What steps and expressions work on while an answer plays out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Protocol

from gravelight.core.frozen import replace
from gravelight.core.prompts import Option, OptionPrompt, Prompt
from gravelight.core.referee import Referee
from gravelight.core.views import Gauge
from gravelight.engine.member import Member
from gravelight.engine.script import script_of
from gravelight.engine.state import Frame, Place, State
from gravelight.story.adventure import Adventure
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.schema import Node
from gravelight.story.validation.steps import Step


class PlayRules(Protocol):
    """The part of a rule system that is called during play. `System` documents each member."""

    routines: Mapping[str, Sequence[Step]]

    def members(self, world: Any, /) -> Sequence[Member]: ...
    def gauges(self, member: Any, /) -> Sequence[Gauge]: ...
    def pass_time(self, run: "Run", seconds: int, /) -> None: ...
    def before_prompt(self, run: "Run", /) -> None: ...
    def after_choice(self, run: "Run", /) -> None: ...
    def interludes(self, run: "Run", /) -> Iterable[Option]: ...
    def at_ease(self, run: "Run", /) -> bool: ...
    def finish(self, run: "Run", /) -> None: ...


class Run(Referee):
    """A game in motion: its state, its dice and the events so far.

    `state` is this run's own copy, so dropping the run undoes every change.
    """

    def __init__(
        self, adventure: Adventure, system: PlayRules, state: State, answers: Sequence[str] = ()
    ) -> None:
        super().__init__(state.dice, answers)
        self.adventure = adventure
        self.system = system
        self.script = script_of(adventure)
        self.state = replace(state)
        self.trail: list[Place] = []  # each list of steps that has been begun
        self.at_rest = False  # play has stopped, and this is only being looked at
        self._is_waiting = False  # for an answer, from a player who may look around first
        self._fields = vars(self.state)
        self._world_at_ease: object = None
        self._visits: dict[str, int] | None = None  # the state's, once no other state shares it

    def update(self, **changes: Any) -> None:
        """Change fields of the state."""
        # In place: a new State for every change would be most of the cost of a bot's game.
        self._fields.update(changes)

    def arrive(self, node: str) -> None:
        """Make `node` the present node, and count the visit."""
        if self._visits is not self.state.visits or self._visits is None:
            self._visits = self._fields["visits"] = dict(self.state.visits)
        self._visits[node] = self._visits.get(node, 0) + 1
        self._fields["node"] = node

    def count_showing(self, key: str) -> int:
        """Count a showing of a sequence, cycle or shuffle, and return how many came before it.

        Whoever looks while play waits sees the last showing again, and moves nothing on.
        """
        count = max(0, self.state.shown.get(key, 0))
        if self.at_rest or self._is_waiting:
            return max(0, count - 1)
        self._fields["shown"] = {**self.state.shown, key: count + 1}
        return count

    def ask(self, prompt: Callable[[], Prompt]) -> str:
        """Return the next answer. Wordings in the prompt move on once, when it is answered."""
        if not self.script.has_variations:
            return Referee.ask(self, prompt)
        # Built even if the answer is in hand, so that a re-run counts what a bot's game does.
        # Until it is answered, the game rests at the state before this action, without the count.
        built = prompt()
        self._is_waiting = True
        try:
            return Referee.ask(self, lambda: built)
        finally:
            self._is_waiting = False

    def snapshot(self) -> State:
        """Return a copy of the state, which later changes leave alone."""
        self._visits = None
        return replace(self.state)

    def end_action(self) -> bool:
        """Commit the action's dice and clear its answers. Return whether it took any."""
        self._fields["dice"] = self.dice
        answered = self._answers_used > 0
        self.answers, self._answers_used = (), 0
        return answered

    def has_nothing_pending(self) -> bool:
        """Return `System.at_ease`. A true answer is remembered until the world changes."""
        world = self.state.world
        if world is not self._world_at_ease and self.system.at_ease(self):
            self._world_at_ease = world
        return world is self._world_at_ease

    def what_if(self, **changes: Any) -> "Run":
        """Return a copy with those changes to its state, to try things on."""
        trial = Run(self.adventure, self.system, self.snapshot())
        trial.update(**changes)
        trial.dice = trial.state.dice
        return trial

    def onlooker(self) -> "Run":
        """Return a copy on which looking rolls no die and moves no wording on."""
        trial = self.what_if()
        trial.at_rest = True
        return trial

    def holds(self, condition: Expression | None) -> bool:
        return condition is None or bool(condition.evaluate(self))

    @property
    def node(self) -> Node:
        return self.adventure.nodes[self.state.node or self.adventure.header.start]

    @property
    def frame(self) -> Frame:
        return self.state.frames[-1]

    def move_frame(self, index: int, progress: int | None = None) -> None:
        """Move to that step of the innermost list of steps."""
        frames = self.state.frames
        moved = Frame(frames[-1].owner, frames[-1].path, index, progress)
        self._fields["frames"] = (*frames[:-1], moved)

    def push(self, frame: Frame) -> None:
        """Begin a list of steps, within those under way."""
        self._fields["frames"] += (frame,)
        self.trail.append((frame.owner, frame.path) if frame.path else frame.owner)

    @property
    def members(self) -> Sequence[Member]:
        return self.system.members(self.state.world)

    @property
    def lead(self) -> Member:
        return self._first_able(self.state.lead)

    @property
    def actor(self) -> Member:
        return self._first_able(self.state.actor, self.state.lead)

    @property
    def other(self) -> Member:
        """The first who is here besides the lead; or the lead, if there is no one else."""
        lead = self.lead
        return next((each for each in self.members if each.present and each.id != lead.id), lead)

    def _first_able(self, *preferred: str) -> Member:
        members = self.members
        order = [each for id in preferred for each in members if each.id == id]
        if order[0].able:
            return order[0]
        order += members
        fit = [each for each in order if each.able] or [each for each in order if each.alive]
        return (fit or order)[0]

    def holders(self, item: str) -> list[str]:
        """List the ids of those who carry the item."""
        return [id for id, items in self.state.carried.items() if item in items]

    def choose_member(
        self,
        question: str,
        candidates: Sequence[Member],
        explain: Callable[[Any], str] = lambda member: "",
        best: Callable[[], Member] | None = None,
        *,
        is_routine: bool = False,
    ) -> Member:
        """Ask the player to pick one of `candidates`, unless there is only one.

        If it `is_routine`, the drivers pick the `best` unless the player has asked to choose.
        """
        if len(candidates) == 1:
            return candidates[0]

        def advise() -> str | None:
            return best().id if best else None

        def prompt() -> OptionPrompt:
            likeliest = None if self.player else advise()
            options = (
                Option(e.id, e.name, explain=partial(explain, e), sensible=e.id == likeliest)
                for e in candidates
            )
            return OptionPrompt(question, tuple(options), advise, is_routine=is_routine)

        chosen = self.ask(prompt)
        return next(member for member in candidates if member.id == chosen)
