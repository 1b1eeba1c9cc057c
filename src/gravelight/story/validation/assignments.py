"""Reads what the steps `set`, `add` and `remove` give to each variable."""

from typing import Annotated, Any

from gravelight.core.matching import nearest, suggestion
from gravelight.story.codes import Invalid, code_of
from gravelight.story.references import Mention
from gravelight.story.validation.arguments import keys_under
from gravelight.story.validation.expressions import TYPE_NAMES, Expression
from gravelight.story.validation.fields import expression, quoted, reading
from gravelight.story.validation.lists import check_name, fixed_name, is_a_sum_on, read_names
from gravelight.story.validation.tables import Problem, refuse
from gravelight.story.validation.text import Text, compile_text
from gravelight.story.vocabulary import Context

ListEntries = tuple[str | Text, ...]  # a Text is a name that is known only in play
NewValue = Expression | Text | ListEntries

_NO_VARIABLES = {
    "party": "; the party changes by the steps 'join' and 'leave'",
    "inventory": "; items are handed over by the steps 'give' and 'take'",
}
_TAKES: dict[str, tuple[tuple[type, ...], str]] = {
    "add": ((int, tuple), "a number or a list"),
    "remove": ((tuple,), "a list; to lower a number, add a negative one"),
}


def kind_of(name: str, context: Context, *, is_key: bool = False) -> type:
    """Return the type of a variable that a step changes, and record the use. Raises Invalid."""
    context.recorder.add(Mention("vars", name, name, is_key=is_key))
    if name not in context.variables:
        hint = context.other_than_a_variable(name) or _NO_VARIABLES.get(name, "")
        if not hint and nearest(name, context.variables):
            hint = suggestion(name, context.variables)
        hint = hint or "; declare it under [vars]"
        if name in keys_under("remember", context):
            hint = f"; '{name}' is a fact: write remember.{name} = true, or false"
        if name in context.parameters:
            hint = "; it is a parameter, which cannot be changed"
        raise Invalid("unknown-variable", f"there is no variable '{name}'{hint}")
    return context.variables[name]


def _read_entry(written: str, variable: str, context: Context) -> str | Text:
    if is_a_sum_on(variable, written):
        message = (
            f'a list takes names, and no sums; write add.{variable} = "a name" to put one in, '
            f'or remove.{variable} = "a name" to take one out'
        )
        raise Invalid("bad-value", message)
    if (name := fixed_name(written, context.parameters)) is None:
        return compile_text(written, context, may_roll=True)
    check_name(read_names([name])[0], variable, context.list_names.get(variable))
    return name


def _read_value(name: str, raw: Any, context: Context, verb: str) -> NewValue:
    kind = kind_of(name, context, is_key=True)
    if verb in _TAKES and kind not in _TAKES[verb][0]:
        message = f"'{name}' is {TYPE_NAMES[kind]}, and '{verb}' needs {_TAKES[verb][1]}"
        if verb == "add":
            example = "true" if kind is bool else f'"{{{name}}} and more"'
            message += f"; write set.{name} = {example}"
        raise Invalid("type-mismatch", message)
    if kind is tuple:
        entries = raw if isinstance(raw, list) else [raw]
        read_names(["name" if isinstance(e, str) and "{" in e else e for e in entries])
        return tuple(_read_entry(each, name, context) for each in entries)
    if kind is str:
        return compile_text(quoted(raw), context, may_roll=True)
    return expression(raw, context, kind, may_roll=True)


def _read_values(raw: Any, context: Context, verb: str) -> dict[str, NewValue]:
    if not isinstance(raw, dict):
        example = "remove.suspects = \"Ada\"; an item is removed by the step 'take'"
        example = example if verb == "remove" else f"{verb}.name = 1"
        if isinstance(raw, str) and (hint := context.other_than_a_variable(raw)):
            example = f"{verb}.name = ...{hint}"
        raise Invalid("wrong-type", f"name the variable after a dot: {example}")
    values, problems = {}, []
    for name, value in raw.items():
        try:
            values[name] = _read_value(name, value, context, verb)
        except ValueError as error:
            at_key = name not in context.variables
            problems.append(Problem((name,), str(error), at_key, code=code_of(error)))
    if problems:
        raise refuse(problems)
    return values


def _read_text_variable(raw: Any, context: Context) -> str:
    if (kind := kind_of(name := quoted(raw), context)) is not str:
        message = f"'{name}' is {TYPE_NAMES[kind]}, and a typed answer is text"
        raise Invalid("type-mismatch", f'{message}; use a variable declared as ""')
    return name


NewValues = Annotated[dict[str, NewValue], reading(lambda raw, c: _read_values(raw, c, "set"))]
Additions = Annotated[dict[str, NewValue], reading(lambda raw, c: _read_values(raw, c, "add"))]
Removals = Annotated[dict[str, ListEntries], reading(lambda raw, c: _read_values(raw, c, "remove"))]
TextVariable = Annotated[str, reading(_read_text_variable)]
