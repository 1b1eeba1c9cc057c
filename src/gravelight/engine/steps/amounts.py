"""An amount of harm or healing, written as dice or as an expression."""

import re
from contextlib import suppress
from typing import Annotated, Any

from gravelight.core.dice import Formula
from gravelight.engine.run import Run
from gravelight.story.codes import Invalid
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import expression, reading
from gravelight.story.vocabulary import Context


def read_amount(raw: Any, context: Context) -> Formula | Expression:
    if isinstance(raw, str):
        with suppress(ValueError):
            return Formula.parse(raw)
        if re.match(r"\d+[dD]", raw):
            Formula.parse(raw)  # it was meant as dice, so say what is wrong with those
    if type(raw) is int and raw < 0:
        raise Invalid("bad-value", "this cannot be less than 0; use 'restore' to heal")
    return expression(raw, context, int, may_roll=True)


Amount = Annotated[Formula | Expression, reading(read_amount)]


def measure(run: Run, amount: Formula | Expression, what: str) -> int:
    return max(0, run.roll(amount, what) if isinstance(amount, Formula) else amount.evaluate(run))
