"""An entry of [vars]: a first value, or a table that says more about the variable."""

import keyword
import unicodedata
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from gravelight.core.matching import nearest
from gravelight.story.codes import Invalid
from gravelight.story.validation.expressions import LARGEST_NUMBER, TYPE_NAMES
from gravelight.story.validation.fields import Condition, Line
from gravelight.story.validation.lists import check_name, read_names
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context, Value

MOST_LABELLED = 12  # as many as leave room for the story on a small screen
LONGEST_LABEL = 20


def check_variable_name(name: str) -> None:
    reserved = keyword.iskeyword(name) or name in ("true", "false")
    if reserved or not name.isidentifier() or not unicodedata.is_normalized("NFKC", name):
        why = "is a word that expressions use" if reserved else "cannot name a variable"
        raise Invalid("bad-variable", f"'{name}' {why}; choose one like 'beam_cut'")


def read_value(raw: Any) -> Value:
    if isinstance(raw, list | tuple):
        return read_names(raw)
    if not isinstance(raw, int | str) or (isinstance(raw, int) and abs(raw) > LARGEST_NUMBER):
        message = "a variable holds text, true or false, or a whole number of up to 15 digits"
        raise Invalid("bad-variable", f"{message}, or else a list of names")
    return raw


def first_value(raw: Any) -> Value:
    """Return what an entry of [vars] starts as. Raises Invalid."""
    if isinstance(raw, dict):
        return read_value(raw.get("value", [] if "of" in raw else 0))
    return read_value(raw)


def check_value(name: str, value: Value, context: Context) -> None:
    """Refuse a value, of the right type, that an author gives for a test and play never could."""
    if isinstance(value, tuple):
        for each in read_names(value):
            check_name(each, name, context.list_names.get(name))
    elif (
        isinstance(value, int)
        and (most := context.raw("vars", name).get("max"))
        and not 0 <= value <= most
    ):
        raise Invalid("bad-value", f"'{name}' holds a number from 0 to {most}")


class Variable(Table):
    noun = "a variable"

    value: Annotated[Any, PlainValidator(read_value)] = None  # `first_value` knows the default
    label: Annotated[Line, Field(min_length=1, max_length=LONGEST_LABEL)] | None = None
    max: Annotated[int, Field(ge=1, le=LARGEST_NUMBER)] | None = None
    when: Condition | None = None
    of: Annotated[tuple[str, ...], PlainValidator(read_names)] | None = None

    @classmethod
    def home_of(cls, key: str) -> str:
        if key in ("min", "minimum"):
            return "one with a 'max' never falls below 0"
        if key in ("start", "initial", "default"):
            return "its first value is 'value'"
        if key in ("name", "title", "show", "visible"):
            return "give it a 'label', and the player sees it"
        if nearest(key, cls.key_names()):
            return ""
        return "if it is another variable, it belongs under [vars], above this header"

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "when" in raw and "label" not in raw:
            message = "'when' says when the player sees it, so it needs a 'label'"
            yield Problem(("when",), message, at_key=True, code="missing-key")
        try:
            value, possible = first_value(raw), read_names(raw.get("of", []))
        except Invalid:  # which its own key reports
            return
        for key, kind in (("max", int), ("of", tuple)):
            if key in raw and type(value) is not kind:
                message = (
                    f"'{key}' is for {TYPE_NAMES[kind]}, and this is {TYPE_NAMES[type(value)]}"
                )
                yield Problem((key,), message, at_key=True, code="type-mismatch")
        if (
            type(value) is int
            and type(most := raw.get("max")) is int
            and not 0 <= value <= most > 0
        ):
            yield Problem(("value",), f"'value' must be from 0 to {most}", code="bad-value")
        for name in value if isinstance(value, tuple) and "of" in raw else ():
            try:
                check_name(name, (context.recorder.entry or ("",))[-1], possible)
            except Invalid as error:
                yield Problem(("value",), str(error), code=error.code)
