"""The steps that buy and sell an item."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Self

from pydantic import ValidationInfo, model_validator

from gravelight.core.events import Note
from gravelight.engine import inventory
from gravelight.engine.purse import purse_of
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch, Who, WithOutcomes, whom, within_reach
from gravelight.engine.steps.party import amounts_need_stacks, read_amount
from gravelight.story.codes import Invalid
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import ItemId, expression, reading
from gravelight.story.validation.money import Money, whole_price
from gravelight.story.validation.steps import Effect
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context

DONE, SHORT = "done", "short"
NONE_TO_SELL = "you have none to sell"  # a choice with this obstacle is not shown at all


def _read_price(raw: Any, context: Context) -> Expression:
    if type(raw) is int and raw < 0:
        raise Invalid("bad-value", "a price cannot be less than 0")
    return expression(whole_price(raw), context, int)


class Trade(WithOutcomes):
    """An exchange of an item and money. Its terms are shown beforehand, so they cannot roll."""

    has_odds = True
    outcomes: ClassVar[tuple[str, ...]] = (DONE, SHORT)

    amount: Annotated[Expression, reading(read_amount)] | None = None
    price: Annotated[Expression, reading(_read_price)] | None = None
    _variable: str = ""  # that holds the money, unless it is the rule system's

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from super().cross_check(raw, context)
        yield from amounts_need_stacks(raw, cls.keyword, context)
        id, at = raw[cls.keyword], (cls.keyword,)
        if (item := context.raw("items", id)) and "price" not in item and "price" not in raw:
            message = f"'{id}' has no price; write a 'price' here, or under [items.{id}]"
            yield Problem(at, message, code="missing-key")
        if Money not in context.compiled and context.vocabulary.purse is None:
            context.compiled[Money] = ""  # so that this is said once, and not for every ware
            message = (
                f"'{cls.keyword}' needs money: keep it in a variable, and name that at the top of "
                'the main file, above the first header, as in money = "pence"'
            )
            if context.variables.get("money") is str:
                message += "; under [vars], 'money' is only another variable"
            yield Problem(at, message, at_key=True, code="missing-key")

    @model_validator(mode="after")
    def _note_the_money(self, info: ValidationInfo) -> Self:
        context: Any = info.context
        self._variable = context.compiled.get(Money, "")
        return self

    @property
    def item(self) -> str:
        return str(getattr(self, self.keyword))

    def effects(self) -> Iterable[Effect]:
        yield Effect("gives" if isinstance(self, Buy) else "takes", self.item)
        if self._variable:
            yield Effect("sets", self._variable)

    def _terms(self, run: Run) -> tuple[int, int]:
        """Return how many change hands, and the price of them all."""
        amount = max(1, self.amount.evaluate(run)) if self.amount else 1
        if self.price:
            return amount, max(0, self.price.evaluate(run))
        return amount, amount * (run.adventure.items[self.item].price or 0)

    def _offer(self, run: Run, verb: str) -> str:
        amount, price = self._terms(run)
        offer = f"{verb} {purse_of(run.adventure).in_words(price)}"
        return offer if amount == 1 else f"{offer} for {amount:,}"

    def _goods(self, run: Run, amount: int) -> str:
        return inventory.named(run.adventure.items[self.item], amount)

    def _receipt(self, run: Run, amount: int, price: int) -> str:
        purse = purse_of(run.adventure)
        paid, held = purse.in_words(price), purse.in_words(purse.held(run))
        return f"{self._goods(run, amount)}, for {paid} ({held} in hand)"


class Buy(Trade, keyword="buy"):
    buy: ItemId
    who: Who = "actor"

    def _has_it_already(self, run: Run) -> bool:
        return not run.adventure.items[self.buy].stack and bool(run.holders(self.buy))

    def _shortfall(self, run: Run) -> str:
        purse, (_, price) = purse_of(run.adventure), self._terms(run)
        if price and purse.held(run) < price:
            return f"{self.forecast(run)}; you have {purse.in_words(purse.held(run))}"
        return ""

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from super().cross_check(raw, context)
        if str(raw.get("who")).casefold() == "each":
            message = "what is bought goes to one character; use 'amount' to buy several"
            yield Problem(("who",), message, code="bad-value")

    def obstacle(self, run: Run) -> str:
        if self._has_it_already(run):
            return "you have it already"
        return "" if SHORT in self.branches() else self._shortfall(run)

    def forecast(self, run: Run) -> str:
        return self._offer(run, "costs")

    def run(self, run: Run) -> Branch | None:
        purse, (amount, price) = purse_of(run.adventure), self._terms(run)
        if self._has_it_already(run):
            run.note(f"The party already has: {self._goods(run, 1)}")
        elif shortfall := self._shortfall(run):
            run.note(f"{self._goods(run, 1)}: {shortfall}.", "bad")
            return self.first_listed(SHORT)
        else:
            takers = whom(run, self.who, within_reach(run, self.who), "Who takes it?")
            buyer = takers[0] if takers else run.actor
            purse.add(run, -price)
            inventory.add(run, buyer.id, self.buy, amount)
            deal = self._receipt(run, amount, price)
            run.tell(Note(f"{buyer.name} buys: {deal}", "good", gain=True))
        return self.first_listed(DONE)


class Sell(Trade, keyword="sell"):
    sell: ItemId

    def _shortfall(self, run: Run) -> str:
        held, (amount, _) = inventory.count(run, self.sell), self._terms(run)
        if held >= amount:
            return ""
        return f"needs {amount:,}; you have {held:,}" if held else NONE_TO_SELL

    def obstacle(self, run: Run) -> str:
        return "" if SHORT in self.branches() else self._shortfall(run)

    def forecast(self, run: Run) -> str:
        return self._offer(run, "fetches")

    def run(self, run: Run) -> Branch | None:
        purse, (amount, price) = purse_of(run.adventure), self._terms(run)
        if shortfall := self._shortfall(run):
            run.note(f"{self._goods(run, 1)}: {shortfall}.", "bad")
            return self.first_listed(SHORT)
        inventory.remove_from_party(run, self.sell, amount)
        purse.add(run, price)
        run.note(f"The party sells: {self._receipt(run, amount, price)}")
        return self.first_listed(DONE)
