"""The tables of a flow file. A flow is one part, and each `[[then]]` is another."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from gravelight.core.dice import LARGEST_SEED
from gravelight.core.errors import Fault
from gravelight.core.grammar import counted
from gravelight.core.matching import suggestion
from gravelight.core.narration import as_written
from gravelight.engine.game import Game
from gravelight.story.codes import Invalid
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.source import Source
from gravelight.story.validation.fields import OneOrMore, one_of
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context


def _read_answer(raw: Any) -> str:
    if type(raw) not in (str, int):
        raise Invalid("wrong-type", "an answer is text in quotes, or a whole number")
    return str(raw)


Answers = list[Annotated[str, PlainValidator(_read_answer)]]


class Expectation(Table):
    noun = "'expect'"

    node: str | None = None
    ending: Annotated[str, one_of("victory", "defeat", "other")] | None = None
    vars: dict[str, Any] = Field(default_factory=dict)


class FlowPart(Table):
    adventure: str | None = None
    party: OneOrMore[Any] | None = None
    seed: Annotated[int, Field(ge=-LARGEST_SEED, le=LARGEST_SEED)] | None = None
    dice: list[int] = Field(default_factory=list)
    real_dice: bool = False
    answers: Answers = Field(default_factory=list)
    expect: Expectation = Expectation.model_construct()


class Sequel(FlowPart):
    noun = "a [[then]] table"

    adventure: str
    between: Answers | None = None


class Flow(FlowPart):
    noun = "a flow"

    format: int
    load: str | None = None
    then: list[Sequel] = Field(default_factory=list)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if not raw.keys() & {"adventure", "load"}:
            message = "a flow needs an 'adventure', or a save to 'load'"
            yield Problem((), message, code="missing-key")
        if "party" in raw and "load" in raw:
            message = "a flow has a 'party' or a save to 'load', not both"
            yield Problem(("party",), message, True, code="conflicting-keys")


def unmet(part: FlowPart, source: Source, at: KeyPath, game: Game) -> Iterator[Fault]:
    expect = part.expect
    if left_over := game.unused_dice:
        message = f"{counted(len(left_over), 'forced roll')} left over: {list(left_over)}"
        yield source.fault(
            (*at, "dice", len(part.dice) - len(left_over)), message, code="flow-failed"
        )
    for key, wanted, found in (
        ("node", expect.node, game.node),
        ("ending", expect.ending, game.ending),
    ):
        if wanted is not None and wanted != found:
            actual = f"it is '{found}'" if found else "the game is not over"
            message = f"expected the {key} '{wanted}', but {actual}"
            yield source.fault((*at, "expect", key), message, code="flow-failed")
    for name, wanted in expect.vars.items():
        key_at, value = (*at, "expect", "vars", name), game.vars.get(name)
        if value is None:
            hint = suggestion(name, game.vars)
            message = f"there is no variable '{name}'{hint}"
            yield source.fault(key_at, message, code="unknown-variable")
        elif type(value) is not type(wanted) or value != wanted:
            message = f"expected {name} to be {as_written(wanted)}, but it is {as_written(value)}"
            yield source.fault(key_at, message, code="flow-failed")
