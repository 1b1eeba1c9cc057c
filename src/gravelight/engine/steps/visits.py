"""Steps that play a scene and come back."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any, Self

from pydantic import Field, PrivateAttr, ValidationInfo, model_validator

from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, GoAndReturn, GoBack, Next, WithOutcomes
from gravelight.story.validation.arguments import wrong_arguments
from gravelight.story.validation.fields import DeckId, NodeId
from gravelight.story.validation.steps import Effect
from gravelight.story.validation.tables import Problem, is_needlessly_quoted
from gravelight.story.vocabulary import Context


class Visit(Action, keyword="visit"):
    visit: NodeId  # by now, the copy that has these arguments
    arguments: dict[str, Any] = Field(default_factory=dict, alias="with")

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        for path, message, code in wrong_arguments(raw.get("with"), "nodes", raw["visit"], context):
            yield Problem(path, message, at_key=True, code=code)

    def run(self, run: Run) -> GoAndReturn:
        return GoAndReturn(self.visit)

    def effects(self) -> Iterable[Effect]:
        return [Effect("visits", self.visit)]


class Back(Action, keyword="back"):
    back: bool

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if isinstance(node := raw["back"], str) and not is_needlessly_quoted(node):
            message = (
                "'back' takes no node; back = true returns to wherever the visit was made, "
                f'and goto = "{node}" always goes there'
            )
            yield Problem(("back",), message, code="wrong-type")

    def run(self, run: Run) -> GoBack | None:
        return GoBack() if self.back else None

    def effects(self) -> Iterable[Effect]:
        return [Effect("goes back", "")] if self.back else []


class Draw(WithOutcomes, keyword="draw"):
    outcomes = ("empty",)

    draw: DeckId
    _cards: Sequence[str] = PrivateAttr(())  # not a field, so that adding one breaks no save

    @model_validator(mode="after")
    def _look_up_cards(self, info: ValidationInfo) -> Self:
        context: Any = info.context
        self._cards = context.decks[self.draw]
        return self

    @property
    def cards(self) -> Sequence[str]:
        """The nodes of the deck."""
        return self._cards

    def run(self, run: Run) -> Next:
        nodes, state = run.adventure.nodes, run.state
        unspent = (id for id in self.cards if not (nodes[id].once and id in state.visits))
        if not (cards := [id for id in unspent if run.holds(nodes[id].when)]):
            return self.branch_for("empty")
        highest = max(nodes[id].priority for id in cards)
        cards = [id for id in cards if nodes[id].priority == highest]
        cards = [id for id in cards if id != state.drawn.get(self.draw)] or cards
        bounds = list(accumulate(nodes[id].weight for id in cards))
        lot = run.draw_lots(bounds[-1], "Chance", secret=True) if len(cards) > 1 else 0
        card = cards[bisect(bounds, lot)]
        run.update(drawn={**state.drawn, self.draw: card})
        return GoAndReturn(card)

    def effects(self) -> Iterable[Effect]:
        return [Effect("visits", id) for id in self.cards]
