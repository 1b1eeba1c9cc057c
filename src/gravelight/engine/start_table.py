"""Checks a start that an author has described, in a flow, on the command line or in Python."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, cast

from pydantic import Field, ValidationError

from gravelight.core.errors import BadAnswer
from gravelight.core.grammar import listed
from gravelight.core.matching import suggestion
from gravelight.core.narration import as_written
from gravelight.core.safe_text import printable
from gravelight.engine.people.cast import companions_written
from gravelight.engine.people.tables import FactName
from gravelight.engine.starting_point import LEAD, StartingPoint
from gravelight.story.adventure import Adventure
from gravelight.story.clock import Span
from gravelight.story.codes import Invalid
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.expressions import LARGEST_NUMBER, TYPE_NAMES
from gravelight.story.validation.fields import (
    HandoutId,
    NodeId,
    OneOrMore,
    described,
    quoted,
    reading,
)
from gravelight.story.validation.tables import (
    Problem,
    Table,
    is_needlessly_quoted,
    problems_of,
    refuse,
)
from gravelight.story.validation.variables import check_value
from gravelight.story.vocabulary import Context, Value

Start = str | Mapping[str, Any]  # a node's id, or the keys of `StartTable`
_MOST_SHOWN = 6
_ITEMS = 'items are a list, such as ["axe"], or counts, such as { candle = 3 }'
# The key that does the work of each step, or is meant by another word.
_FOR_STEPS = {
    "goto": "node",
    "visit": "node",
    "set": "vars",
    "give": "items",
    "reveal": "handouts",
    "join": "companions",
    "remember": "recalls",
    "facts": "recalls",
    "variables": "vars",
    "inventory": "items",
    "params": "with",
    "clock": "time",
}


class BadStart(BadAnswer):
    """A start, or a change from the author's panel, that the adventure does not allow."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(printable(each.message) for each in problems))
        self.problems = problems


def _read_vars(raw: Any, context: Context) -> dict[str, Value]:
    if not isinstance(raw, dict):
        raise Invalid("wrong-type", "'vars' is a table, such as { knocks = 2 }")
    values: dict[str, Any] = {
        name: tuple(each) if type(each) is list else each for name, each in raw.items()
    }
    if problems := [each for pair in values.items() for each in _wrong_value(*pair, context)]:
        raise refuse(problems)
    return values


def _wrong_value(name: str, value: object, context: Context) -> Iterator[Problem]:
    kind = context.variables.get(name)
    if kind is None:
        hint = context.other_than_a_variable(name) or suggestion(name, context.variables)
        if name in context.written["items"]:
            hint = f"; '{name}' is an item, and goes under 'items'"
        message = f"there is no variable '{name}'{hint}"
        yield Problem((name,), message, at_key=True, code="unknown-variable")
    elif type(value) is not kind:
        shown = as_written(value) if isinstance(value, int | str) else described(value)
        hint = "; take away the quotes" if is_needlessly_quoted(value) else ""
        message = f"'{name}' holds {TYPE_NAMES[kind]}, and cannot be {shown}{hint}"
        yield Problem((name,), message, code="type-mismatch")
    elif isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        yield Problem((name,), "a whole number has up to 15 digits", code="bad-value")
    else:
        try:
            check_value(name, cast(Value, value), context)
        except Invalid as error:
            yield Problem((name,), str(error), code=error.code)


def _gifts(raw: Any, carrier: str, path: KeyPath) -> Iterator[tuple[KeyPath, str, Any, Any]]:
    """Yield where each item is written, with its carrier, its id and how many."""
    if isinstance(raw, dict):
        for key, value in raw.items():
            if not path and isinstance(value, list | dict):
                yield from _gifts(value, str(key), (key,))
            else:
                yield (*path, key), carrier, key, value
    elif isinstance(raw, list):
        yield from (((*path, index), carrier, id, 1) for index, id in enumerate(raw))
    else:
        yield path, carrier, raw, 1


def _read_items(raw: Any, context: Context) -> dict[str, dict[str, int]]:
    items: dict[str, Counter[str]] = {}
    problems = []
    for path, carrier, id, amount in _gifts(raw, LEAD, ()):
        try:
            if not isinstance(id, str) or type(amount) is not int or amount < 0:
                raise Invalid("wrong-type", _ITEMS)
            items.setdefault(carrier, Counter())[context.names["items"].resolve(id)] += amount
        except Invalid as error:
            problems.append(Problem(path, str(error), error.code != "wrong-type", code=error.code))
    if problems:
        raise refuse(problems)
    return {carrier: dict(+held) for carrier, held in items.items() if +held}


def _read_time(raw: Any, context: Context) -> str:
    Span.parse(quoted(raw))
    return str(raw)


def _read_companion(raw: Any, context: Context) -> str:
    name, companions = quoted(raw), companions_written(context)
    if (id := context.names["characters"].find(name) or name) not in companions:
        hint = suggestion(name, companions)
        if context.names["characters"].find(name):
            hint = "; a player's own character goes in 'party'"
        raise Invalid("unknown-name", f"no step has '{name}' join the party{hint}")
    return id


class StartTable(Table):
    noun = "a start"

    node: NodeId | None = None
    vars: Annotated[dict[str, Value], reading(_read_vars)] = Field(default_factory=dict)
    items: Annotated[dict[str, dict[str, int]], reading(_read_items)] = Field(default_factory=dict)
    handouts: OneOrMore[HandoutId] = Field(default_factory=list)
    visited: OneOrMore[NodeId] = Field(default_factory=list)
    time: Annotated[str, reading(_read_time)] = ""
    companions: OneOrMore[Annotated[str, reading(_read_companion)]] = Field(default_factory=list)
    recalls: OneOrMore[FactName] = Field(default_factory=list)
    arguments: dict[str, Any] = Field(default_factory=dict, alias="with")

    @classmethod
    def home_of(cls, key: str) -> str:
        if key == "party":
            return "a companion goes in 'companions', and the player's own are chosen apart"
        if key == "money":
            return "money is a variable, and goes under 'vars' by its own name"
        return f"write '{_FOR_STEPS[key]}'" if key in _FOR_STEPS else ""


def read_start(adventure: Adventure, start: Start) -> StartingPoint:
    """Check a start against the adventure. Raises BadStart, with every problem in it."""
    if not isinstance(start, str | Mapping):
        message = "'start' is a node's id in quotes, or a table with 'node' in it"
        raise BadStart(Problem((), message, code="wrong-type"))
    raw = {"node": start} if isinstance(start, str) else _as_toml(start)
    try:
        table = StartTable.model_validate(raw, context=adventure.context)
    except ValidationError as error:
        raise BadStart(*problems_of(error)) from None
    keys: dict[str, Any] = {k: tuple(each) if type(each) is list else each for k, each in table}
    keys["node"] = _copy_with(
        adventure, table.node or adventure.header.start, keys.pop("arguments")
    )
    return StartingPoint(**keys)


def _copy_with(adventure: Adventure, node: str, wanted: Mapping[str, Any]) -> str:
    """Return the first copy of the node that has those values. Raises BadStart if none has."""
    source_map = adventure.source_map
    copies = [node, *source_map.copies.get(("nodes", node), ())]
    values = {id: source_map.arguments.get(("nodes", id), {}) for id in copies}
    for id in copies:
        if all(values[id].get(name) == value for name, value in wanted.items()):
            return id
    for name in (name for name in wanted if not any(name in each for each in values.values())):
        message = f"'{node}' has no parameter '{name}'{suggestion(name, values[node])}"
        raise BadStart(Problem(("with", name), message, at_key=True, code="unknown-key"))
    tables = (
        ", ".join(f"{k} = {as_written(each[k])}" for k in wanted if k in each)
        for each in values.values()
    )
    options = listed(
        [f"{{ {each} }}" for each in dict.fromkeys(tables) if each][:_MOST_SHOWN], "or"
    )
    message = f"no visit gives '{node}' these values; use {options}"
    raise BadStart(Problem(("with",), message, code="bad-value"))


def _as_toml(value: Any) -> Any:
    """Return Python's tuples, sets and mappings as the lists and tables that a file would have."""
    if isinstance(value, Mapping):
        return {str(key): _as_toml(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return list(value) if isinstance(value, tuple) else value
