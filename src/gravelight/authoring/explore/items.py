"""Compiles what is done with items: giving, taking, buying and selling them.

An item's fact is how many the party has, if it stacks. Otherwise it is how many carry it.
"""

import operator

from gravelight.authoring.explore.emitter import Emitter
from gravelight.authoring.explore.marks import DOUBT, Decision, Fact
from gravelight.authoring.explore.ops import Arm, Assign, OneOf, Op
from gravelight.authoring.explore.terms import (
    CANNOT_TELL,
    FALSE,
    NOT_FOLLOWED,
    TRUE,
    Compare,
    Either,
    Known,
    Term,
    applied,
    both,
    facts_in,
    is_set,
)
from gravelight.engine.steps.base import WHO
from gravelight.engine.steps.party import Give, Take
from gravelight.engine.steps.shop import DONE, SHORT, Buy, Sell, Trade
from gravelight.story.adventure import Adventure
from gravelight.story.validation.expressions import Expression

_NO_ONE, _ONE, _SOME = Known(0), Known(1), Known(2)  # how many carry an item that does not stack


def is_a_gain(write: Assign, adventure: Adventure) -> bool:
    """Whether it may add to the party's money, or to a stack."""
    fact, term, money = write.fact, write.term, adventure.header.money
    is_money = money is not None and fact == Fact("var", money.variable)
    if not (is_money or (fact.kind == "has" and adventure.items[fact.id].stack)):
        return False
    number = _number(term)
    return number is None or (write.adding and number > 0)


class ItemSteps:
    """Compiles one owner's steps about items."""

    def __init__(self, compiler: Emitter, owner: str) -> None:
        self.compiler, self.owner = compiler, owner
        self.overview = compiler.overview
        self.adventure = compiler.overview.adventure
        money = self.adventure.header.money
        self.money = Fact("var", money.variable) if money else None  # a system's is not followed

    def in_a_fight(self, next: Op) -> Op:
        """Let the party use up any of the items that the rules allow it to."""
        for id, item in self.adventure.items.items():
            if item.is_spent_in_fights and (fact := Fact("has", id)) in self.compiler.tracked:
                words = f"the party uses up '{id}' in the fight"
                spent = self.compiler.assign(self.owner, fact, _NO_ONE, next)
                marks = (words, DOUBT, Decision(self.owner, words))
                uses = self.compiler.arm(self.owner, marks, spent, is_set(fact))
                next = OneOf([Arm((), next), uses])
        return next

    def compile(self, step: Give | Take | Trade, next: Op) -> Op:
        if isinstance(step, Trade):
            return self._trade(step, next)
        amount = self._at_least(0, step.amount)
        ids = step.give if isinstance(step, Give) else step.take
        for id in reversed(ids):
            item = Fact("has", id)
            # The engine works the amount out once, and this would again for each item.
            each = amount if len(ids) == 1 or isinstance(amount, Known) else NOT_FOLLOWED
            if isinstance(step, Give):
                next = self._give(item, each, step.who, next)
            else:
                next = self._take(item, each, step.who, next)
        return next

    def is_unlocked(self, step: Trade) -> Term:
        """Return the condition on which the deal does not lock its choice."""
        enough = TRUE if SHORT in step.branches() else self._has_enough(step)
        return Either(self._is_had(step), FALSE, enough) if self._is_unique(step) else enough

    def _give(self, item: Fact, amount: Term, who: str, next: Op) -> Op:
        is_alone = self.overview.is_played_alone
        if self._stacks(item):
            return self._add(item, NOT_FOLLOWED if who == "each" and not is_alone else amount, next)
        if item.id not in self.overview.taken or is_alone:
            return self._set(item, _ONE, next)
        return self._set(item, _SOME if who == "each" else Either(is_set(item), _SOME, _ONE), next)

    def _take(self, item: Fact, amount: Term, who: str | None, next: Op) -> Op:
        gone = self._set(item, _NO_ONE, next)
        if gone is next:
            return next
        if self._stacks(item):
            if who is not None and not (self.overview.is_played_alone and who in WHO):
                return self._set(item, Either(is_set(item), NOT_FOLLOWED, Known(0)), next)
            if amount in (applied(max, item, each) for each in (Known(0), Known(1))):  # all
                return gone
            if not isinstance(amount, Known):
                return self._set(item, applied(lambda a, b: max(0, a - b), item, amount), next)
            fewer = self._add(item, _times(amount, -1), next)
            return self.compiler.test(self.owner, Compare(operator.gt, item, amount), fewer, gone)
        if who == "each":
            return gone
        # Someone else may have another, or the one named may not be the one who has it.
        least = _ONE if who in (None, "choose", "random") else _NO_ONE
        may_stay = Compare(operator.gt, item, least)
        if self.overview.companions:  # then the party is not the player's to choose
            return self.compiler.test(self.owner, both(may_stay, CANNOT_TELL), next, gone)
        return OneOf([Arm((), gone), self.compiler.arm(self.owner, (DOUBT,), next, may_stay)])

    def _trade(self, step: Trade, next: Op) -> Op:
        compiler, owner, branches = self.compiler, self.owner, step.branches()
        done, short = (compiler.block(owner, branches.get(e, ()), next) for e in (DONE, SHORT))
        deal = compiler.test(owner, self._has_enough(step), self._exchange(step, done), short)
        return (
            compiler.test(owner, self._is_had(step), done, deal) if self._is_unique(step) else deal
        )

    def _exchange(self, step: Trade, next: Op) -> Op:
        """Move the goods and the money. The terms are those from before either has moved."""
        item, (amount, price) = Fact("has", step.item), self._terms(step)

        def goods(amount: Term, next: Op) -> Op:
            if isinstance(step, Sell):
                return self._take(item, amount, None, next)
            return self._give(item, amount, "actor", next)

        if self.money is None:
            return goods(amount, next)
        income = _times(price, -1) if isinstance(step, Buy) else price
        if self.money not in facts_in(amount):
            return self._add(self.money, income, goods(amount, next))
        income = NOT_FOLLOWED if item in facts_in(income) else income
        return goods(amount, self._add(self.money, income, next))

    def _terms(self, step: Trade) -> tuple[Term, Term]:
        amount, each = self._at_least(1, step.amount), self.adventure.items[step.item].price or 0
        return amount, self._at_least(0, step.price) if step.price else _times(amount, each)

    def _has_enough(self, step: Trade) -> Term:
        amount, price = self._terms(step)
        if isinstance(step, Sell):
            return Compare(operator.ge, Fact("has", step.item), amount)
        if price == Known(0):
            return TRUE
        if self.money is None:
            return CANNOT_TELL
        enough = Compare(operator.ge, self.money, price)
        is_free = Compare(operator.eq, price, Known(0))
        return enough if isinstance(price, Known) else Either(is_free, TRUE, enough)

    def _is_unique(self, step: Trade) -> bool:
        """Whether it buys something of which the party can buy no second."""
        return isinstance(step, Buy) and not self._stacks(Fact("has", step.item))

    def _is_had(self, step: Trade) -> Term:
        return is_set(Fact("has", step.item))

    def _stacks(self, item: Fact) -> bool:
        return self.adventure.items[item.id].stack

    def _at_least(self, least: int, amount: Expression | None) -> Term:
        term = self.overview.terms.of(amount) if amount else _ONE
        number = _number(term)
        return applied(max, term, Known(least)) if number is None else Known(max(least, number))

    def _set(self, fact: Fact, term: Term, next: Op) -> Op:
        return self.compiler.assign(self.owner, fact, term, next)

    def _add(self, fact: Fact, term: Term, next: Op) -> Op:
        return self.compiler.assign(self.owner, fact, term, next, adding=True)


def _number(term: Term) -> int | None:
    return term.value if isinstance(term, Known) and isinstance(term.value, int) else None


def _times(term: Term, factor: int) -> Term:
    number = _number(term)
    return applied(operator.mul, term, Known(factor)) if number is None else Known(number * factor)
