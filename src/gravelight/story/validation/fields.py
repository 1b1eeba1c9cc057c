"""The kinds of value that a key can hold, each checked and compiled as it is read."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    PlainValidator,
    ValidationInfo,
)

from gravelight.core.matching import nearest, suggestion, unaccented
from gravelight.story.clock import Span
from gravelight.story.codes import Invalid
from gravelight.story.sources.limits import MOST_NAMES
from gravelight.story.validation.expressions import TYPE_NAMES, Expression, compile_expression
from gravelight.story.validation.text import Text, compile_text
from gravelight.story.vocabulary import Context

T = TypeVar("T")


def reading(compile: Callable[[Any, Context], Any]) -> PlainValidator:
    """Annotate a key whose raw value `compile` turns into the field's, or refuses."""

    def validate(raw: Any, info: ValidationInfo) -> Any:
        context: Any = info.context
        context.recorder.field = info.field_name
        return compile(raw, context)

    return PlainValidator(validate)


def quoted(raw: Any) -> str:
    if not isinstance(raw, str):
        hint = "; it takes only one, with no [square brackets]" if type(raw) is list else ""
        raise Invalid("wrong-type", f"this must be text in quotes{hint}")
    return raw


def parsed(parse: Callable[[str], Any]) -> PlainValidator:
    """Annotate a key that holds text for `parse` to read."""

    def read(raw: Any) -> Any:
        if type(raw) is int:  # what `parse` says of it shows the form that is wanted
            try:
                parse(str(raw))
            except ValueError as error:
                raise Invalid("wrong-type", f"{error}, in quotes") from None
        return parse(quoted(raw))

    return PlainValidator(read)


def naming(kind: str) -> AfterValidator:
    """Annotate a key that holds the id of something of that kind."""

    def resolve(name: str, info: ValidationInfo) -> str:
        context: Any = info.context
        context.recorder.field = info.field_name
        return str(context.names[kind].resolve(name))

    resolve.__dict__["kind"] = kind  # so that a table can list the ids when the key is missing
    return AfterValidator(resolve)


def described(raw: object) -> str:
    """Name a value from a file, for a message."""
    if isinstance(raw, list | tuple | dict):
        return "a table" if isinstance(raw, dict) else "a list"
    return f"'{raw}'" if isinstance(raw, str) else str(raw).lower()


def pick_word(raw: Any, words: Iterable[str]) -> str:
    by_form = {unaccented(word): word for word in words}
    if not isinstance(raw, str) or unaccented(raw) not in by_form:
        hint = suggestion(raw if isinstance(raw, str) else "", by_form.values())
        if isinstance(raw, list | dict) and (word := nearest(str(raw), by_form.values())):
            hint = f'; write only the word, "{word}"'
        raise Invalid("bad-value", f"{described(raw)} is not allowed here{hint}")
    return by_form[unaccented(raw)]


def one_of(*words: str) -> BeforeValidator:
    return BeforeValidator(lambda raw: pick_word(raw, words))


def expression(raw: Any, context: Context, wanted: type, *, may_roll: bool = False) -> Expression:
    """Compile an expression in quotes, or a bare value. One that recurs is compiled only once."""
    if not isinstance(raw, str) and not (isinstance(raw, int) and type(raw) is wanted):
        message = f"this must be {TYPE_NAMES[wanted]}, or an expression in quotes"
        raise Invalid("type-mismatch", message)
    key = raw, wanted, may_roll, context.recorder.entry if context.parameters else None
    compiled: Expression | None = context.compiled.get(key)
    if compiled:
        for mention in compiled.mentions:
            context.recorder.add(mention)
    elif isinstance(raw, str):
        compiled = compile_expression(raw, context, wanted, may_roll=may_roll)
    context.compiled[key] = compiled = compiled or Expression.constant(raw)
    return compiled


def _as_a_list(raw: Any) -> Any:
    if type(raw) is list and len(raw) > MOST_NAMES:
        raise Invalid("too-large", f"this list can have at most {MOST_NAMES:,} entries")
    return raw if type(raw) is list else [raw]


OneOrMore = Annotated[list[T], BeforeValidator(_as_a_list)]
Line = Annotated[str, AfterValidator(lambda text: " ".join(text.split()))]

NodeId = Annotated[str, naming("nodes")]
DeckId = Annotated[str, naming("decks")]
ItemId = Annotated[str, naming("items")]
HandoutId = Annotated[str, naming("handouts")]
QuestionId = Annotated[str, naming("questions")]
RoutineId = Annotated[str, naming("routines")]
CharacterId = Annotated[str, naming("characters")]
TimeSpan = Annotated[Span, parsed(Span.parse)]

# What is worked out again whenever a prompt is drawn must not roll; a step may.
Prose = Annotated[Text, reading(lambda raw, context: compile_text(quoted(raw), context))]
Condition = Annotated[Expression, reading(lambda raw, context: expression(raw, context, bool))]
Number = Annotated[Expression, reading(lambda raw, context: expression(raw, context, int))]
StepProse = Annotated[
    Text, reading(lambda raw, context: compile_text(quoted(raw), context, may_roll=True))
]
StepCondition = Annotated[
    Expression, reading(lambda raw, context: expression(raw, context, bool, may_roll=True))
]
