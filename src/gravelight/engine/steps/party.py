"""Steps about who acts and who carries what."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Any

from gravelight.core.events import Note
from gravelight.engine import inventory
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Who, whom, within_reach
from gravelight.story.codes import Invalid
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import ItemId, OneOrMore, Prose, expression, reading
from gravelight.story.validation.steps import Effect
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context


class Pick(Action, keyword="pick"):
    pick: Prose
    lead: bool = False

    def run(self, run: Run) -> None:
        if able := [member for member in run.members if member.able]:
            id = run.choose_member(self.pick.line(run), able).id
            run.update(actor=id, lead=id if self.lead else run.state.lead)


def read_amount(raw: Any, context: Context, *, may_roll: bool = False) -> Expression:
    """Read how many of an item: a number, an expression or dice."""
    if type(raw) is int and not 1 <= raw <= inventory.MOST_OF_A_KIND:
        raise Invalid("bad-value", f"'amount' must be from 1 to {inventory.MOST_OF_A_KIND:,}")
    if raw == "all" and raw not in context.variables:
        raise Invalid("bad-value", "for all of them, count them: amount = \"count('item')\"")
    if isinstance(raw, str) and re.fullmatch(r"\d*[dD]\d[^'\\]*", raw) and not raw.isidentifier():
        raw = f"roll('{raw}')"
    return expression(raw, context, int, may_roll=may_roll)


RolledAmount = Annotated[Expression, reading(partial(read_amount, may_roll=True))]


def amounts_need_stacks(raw: dict[str, Any], keyword: str, context: Context) -> Iterator[Problem]:
    if "amount" not in raw:
        return
    for id in raw[keyword] if isinstance(raw[keyword], list) else [raw[keyword]]:
        if (item := context.raw("items", id)) and not item.get("stack"):
            message = f"'amount' is for an item that is counted; add stack = true to [items.{id}]"
            yield Problem(("amount",), message, at_key=True, code="conflicting-keys")


class _Transfer(Action):
    """A step that gives or takes so many of each of its items."""

    only_tells = True

    amount: RolledAmount | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        return amounts_need_stacks(raw, cls.keyword, context)

    def _how_many(self, run: Run) -> int:
        return max(0, self.amount.evaluate(run)) if self.amount else 1


class Give(_Transfer, keyword="give"):
    give: OneOrMore[ItemId]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        amount = self._how_many(run)
        takers = whom(run, self.who, within_reach(run, self.who), "Who takes it?")
        for member in takers or [run.actor]:
            for id in self.give:
                if taken := inventory.add(run, member.id, id, amount):
                    name = inventory.named(run.adventure.items[id], taken)
                    run.tell(Note(f"{member.name} takes: {name}", "good", gain=True))
                    run.mark("item", member.short_name, "takes", what=name)

    def effects(self) -> Iterable[Effect]:
        return (Effect("gives", id) for id in self.give)


class Take(_Transfer, keyword="take"):
    take: OneOrMore[ItemId]
    who: Who | None = None

    def run(self, run: Run) -> None:
        amount = self._how_many(run)
        for id in self.take:
            if self.who:
                holders = [member for member in run.members if member.id in run.holders(id)]
                losers = whom(run, self.who, holders, "Who gives it up?")
                losses = {each.id: inventory.remove(run, each.id, id, amount) for each in losers}
            else:
                losses = inventory.remove_from_party(run, id, amount)
            for member in (each for each in run.members if losses.get(each.id)):
                item = run.adventure.items[id]
                if left := inventory.amount_of(run, member.id, id):
                    lost = losses[member.id]
                    run.note(f"{member.name} is down to: {item.name} ×{left:,} (−{lost:,})")
                else:
                    run.note(f"{member.name} no longer has: {item.name}")
                    run.mark("item", member.short_name, "loses", what=item.name)

    def effects(self) -> Iterable[Effect]:
        return (Effect("takes", id) for id in self.take)
