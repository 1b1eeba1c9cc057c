"""The tables of a flow file. A flow is one part, and each `[[then]]` is another."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from gravelight.core.dice import LARGEST_SEED
from gravelight.core.matching import nearest
from gravelight.engine.start_table import StartTable
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import OneOrMore, pick_word
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context

_OWN_KEYS = {
    *("format", "adventure", "load", "party", "start"),
    *("seed", "dice", "real_dice", "sealed", "answers", "between"),
}
_ENDINGS = ("victory", "defeat", "other")
_ABOVE = "move it above the [{}] header, which takes in every key below it"


def _read_answer(raw: Any) -> str:
    if type(raw) not in (str, int):
        raise Invalid("wrong-type", "an answer is text in quotes, or a whole number")
    return str(raw)


def _read_names(raw: Any) -> list[str] | dict[str, Any]:
    if isinstance(raw, dict) or (isinstance(raw, list) and all(type(e) is str for e in raw)):
        return raw
    raise Invalid("wrong-type", 'this is a list of all the ids, such as ["a", "b"], or a table')


def _read_ending(raw: Any) -> str:
    try:
        return pick_word(raw, _ENDINGS)
    except Invalid as error:
        if isinstance(raw, str) and not nearest(raw, _ENDINGS):
            raise Invalid(error.code, f'{error}, or for one ending write node = "{raw}"') from None
        raise


Names = Annotated[list[str] | dict[str, Any], PlainValidator(_read_names)]
Answers = list[Annotated[str, PlainValidator(_read_answer)]]


class Expectation(Table):
    noun = "'expect'"

    node: str | None = None
    ending: Annotated[str, PlainValidator(_read_ending)] | None = None
    vars: dict[str, Any] = Field(default_factory=dict)
    items: Names = Field(default_factory=dict)
    handouts: Names = Field(default_factory=dict)
    party: Names = Field(default_factory=dict)
    recalls: Names = Field(default_factory=dict)
    theories: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def home_of(cls, key: str) -> str:
        if key == "companions":
            return "a companion is checked with party.ID = true"
        if key == "money":
            return "money is a variable, and is checked under 'vars' by its own name"
        return _ABOVE.format("expect") if key in _OWN_KEYS else ""


class FlowPart(Table):
    adventure: str | None = None
    party: OneOrMore[Any] | None = None
    seed: Annotated[int, Field(ge=-LARGEST_SEED, le=LARGEST_SEED)] | None = None
    dice: list[int] = Field(default_factory=list)
    real_dice: bool = False
    sealed: bool = False
    start: Any = None  # it can be checked only once the adventure is loaded
    answers: Answers = Field(default_factory=list)
    expect: Expectation = Expectation.model_construct()

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        for key in raw["start"] if isinstance(raw.get("start"), dict) else ():
            if key in _OWN_KEYS:
                message = f"a start has no key '{key}'; {_ABOVE.format('start')}"
                if key == "party":
                    message += ", or write 'companions' for those who join in the story"
                yield Problem(("start", key), message, at_key=True, code="misplaced-key")

    @classmethod
    def home_of(cls, key: str) -> str:
        tables: dict[str, type[Table]] = {"start": StartTable, "expect": Expectation}
        homes = [f"[{name}]" for name, table in tables.items() if key in table.key_names()]
        return f"it belongs under {' or '.join(homes)}" if homes else ""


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
        yield from super().cross_check(raw, context)
        if not raw.keys() & {"adventure", "load"}:
            message = "a flow needs an 'adventure', or a save to 'load'"
            yield Problem((), message, code="missing-key")
        for key in ("party", "start", "sealed"):
            if key in raw and "load" in raw:
                message = f"a flow has a '{key}' or a save to 'load', not both"
                yield Problem((key,), message, True, code="conflicting-keys")
