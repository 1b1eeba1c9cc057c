"""What a file says of shops: the adventure's own money, prices, and the default labels."""

import re
from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from gravelight.core.matching import suggestion
from gravelight.story.codes import Invalid
from gravelight.story.references import Mention
from gravelight.story.validation.expressions import TYPE_NAMES
from gravelight.story.validation.fields import Line, quoted, reading
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.validation.text_functions import singular
from gravelight.story.vocabulary import Context

HIGHEST_PRICE = 10**9  # times the most that can be carried, it is still a number that a save holds
_A_SUM_IN_WORDS = re.compile(r"[$£€¥][\d.,]+|[\d.,]+ ?[^\W\d]+")


def _read_variable(raw: Any, context: Context) -> str:
    name = quoted(raw)
    context.recorder.add(Mention("vars", name, name, range(len(name))))  # the sheet reads it
    if name not in context.variables:
        numbers = [each for each, kind in context.variables.items() if kind is int]
        hint = context.other_than_a_variable(name) or suggestion(name, numbers)
        hint = hint or "; declare it under [vars], with the sum to start with"
        raise Invalid("unknown-variable", f"there is no variable '{name}'{hint}")
    if (kind := context.variables[name]) is not int:
        raise Invalid("type-mismatch", f"'{name}' is {TYPE_NAMES[kind]}, and money needs a number")
    return name


class Money(Table):
    noun = "'money'"

    variable: Annotated[str, reading(_read_variable)]
    unit: Annotated[list[Line], Field(min_length=2, max_length=2)] | None = None
    sign: Line = ""

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "unit" in raw and not (isinstance(raw["unit"], list) and len(raw["unit"]) == 2):
            message = (
                "'unit' is the word for one and the word for more; "
                'write unit = ["shilling", "shillings"], or unit = ["gold", "gold"]'
            )
            yield Problem(("unit",), message, code="wrong-type")
        if "unit" in raw and "sign" in raw:
            message = "money has a 'unit' after the number or a 'sign' before it, not both"
            yield Problem(("sign",), message, at_key=True, code="conflicting-keys")

    def in_words(self, amount: int) -> str:
        """Write a sum, as "6 pence" or "£6"."""
        if self.sign:
            return f"{'-' if amount < 0 else ''}{self.sign}{abs(amount):,}"
        word = self.variable.replace("_", " ")
        units = self.unit or [singular(word), word]
        return f"{amount:,} {units[0 if amount == 1 else -1]}"


def _as_a_table(raw: Any) -> Any:
    if not isinstance(raw, str | dict):
        message = (
            "'money' names the variable that holds it, as in money = \"pence\"; "
            "the sum to start with goes under [vars]"
        )
        raise Invalid("wrong-type", message)
    if isinstance(raw, dict) and len(raw) == 1 and type(held := next(iter(raw.values()))) is int:
        name = next(iter(raw))
        message = f'write money = "{name}" here, and {name} = {held} under [vars]'
        raise Invalid("wrong-type", f"'money' only names a variable; {message}")
    return {"variable": raw} if isinstance(raw, str) else raw


MoneyOrVariable = Annotated[Money, BeforeValidator(_as_a_table)]


def whole_price(raw: Any) -> Any:
    """Refuse a price such as 2.50 or "6d", and pass on any other value."""
    if isinstance(raw, float) or (isinstance(raw, str) and _A_SUM_IN_WORDS.fullmatch(raw)):
        message = "a price is a whole number, without its unit; count money in its smallest coin"
        raise Invalid("wrong-type", message)
    return raw


Price = Annotated[int, BeforeValidator(whole_price), Field(ge=0, le=HIGHEST_PRICE)]


def wording_of_a_trade(choice: dict[str, Any], context: Context) -> dict[str, str]:
    """Return a choice's default text and id, from the first of its steps that buys or sells."""
    steps = choice["do"] if isinstance(choice.get("do"), list) else []
    for step, verb in product(steps, ("buy", "sell")):
        if isinstance(step, dict) and verb in step:
            id, amount = step[verb], step.get("amount")
            name = re.sub("[{}]", r"\g<0>\g<0>", str(context.raw("items", id).get("name", "")))
            text = f"{verb.capitalize()}: {name}"
            if type(amount) is int and amount > 1:
                return {"text": f"{text} ×{amount:,}", "id": f"{verb} {amount} {id}"}
            return {"text": text, "id": f"{verb} {id}"}
    return {}
