"""What steps and expressions work on while an answer plays out."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from gravelight.core.prompts import Option, OptionPrompt
from gravelight.core.referee import Referee
from gravelight.engine.state import Frame, State
from gravelight.engine.system import Member, System
from gravelight.story.adventure import Adventure
from gravelight.story.expressions import Expression
from gravelight.story.schema import Node
from gravelight.story.vocabulary import Value


class Run(Referee):
    """`state` is replaced, never changed, so dropping a Run undoes all that it did."""

    def __init__(
        self, adventure: Adventure, system: System, state: State, answers: Sequence[str] = ()
    ) -> None:
        super().__init__(state.dice, answers)
        self.adventure = adventure
        self.system = system
        self.state = state

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def what_if(self, **changes: Any) -> "Run":
        """A copy to try things on."""
        return Run(self.adventure, self.system, replace(self.state, **changes))

    def variable(self, name: str) -> Value:
        return self.state.variables[name]

    def holds(self, condition: Expression | None) -> bool:
        return condition is None or bool(condition.evaluate(self))

    @property
    def node(self) -> Node:
        return self.adventure.nodes[self.state.node or self.adventure.header.start]

    @property
    def frame(self) -> Frame:
        return self.state.frames[-1]

    def move_frame(self, index: int, progress: int | None = None) -> None:
        *below, top = self.state.frames
        self.update(frames=(*below, Frame(top.owner, top.path, index, progress)))

    def push(self, frame: Frame) -> None:
        self.update(frames=(*self.state.frames, frame))

    @property
    def members(self) -> Sequence[Member]:
        return self.system.members(self.state.world)

    @property
    def lead(self) -> Member:
        return self._first_able(self.state.lead)

    @property
    def actor(self) -> Member:
        return self._first_able(self.state.actor, self.state.lead)

    def _first_able(self, *preferred: str) -> Member:
        members = self.members
        order = [*(each for id in preferred for each in members if each.id == id), *members]
        fit = [each for each in order if each.able] or [each for each in order if each.alive]
        return (fit or order)[0]

    def holders(self, item: str) -> list[str]:
        return [id for id, items in self.state.carried.items() if item in items]

    def choose_member(
        self,
        question: str,
        candidates: Sequence[Member],
        explain: Callable[[Any], str] = lambda member: "",
    ) -> Member:
        """Asks only when there is a choice."""
        if len(candidates) == 1:
            return candidates[0]

        def option(member: Member) -> Option:
            return Option(member.id, member.name, explain=lambda: explain(member))

        chosen = self.ask(lambda: OptionPrompt(question, tuple(map(option, candidates))))
        return next(member for member in candidates if member.id == chosen)
