"""What every step has in common, and how a table is read as one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import ValidationError

from gravelight.core.dice import Formula
from gravelight.core.grammar import listed
from gravelight.core.matching import loose, suggestion
from gravelight.story.clock import Span
from gravelight.story.codes import Invalid, code_of
from gravelight.story.sources.other_languages import translate_key
from gravelight.story.validation.expressions import Expression
from gravelight.story.validation.fields import StepCondition, quoted, reading
from gravelight.story.validation.stray_keys import MOST_STEPS_NAMED, guess_at
from gravelight.story.validation.tables import Problem, Table, problems_of, refuse
from gravelight.story.validation.text import Text
from gravelight.story.vocabulary import Context

Verb = Literal[
    "goes to",
    "visits",
    "goes back",
    "calls",
    "sets",
    "gives",
    "takes",
    "reveals",
    "forgets",
    "concludes",
]
# The section that the effect's id is in.
LEADS_TO: dict[Verb, str] = {"goes to": "nodes", "visits": "nodes", "calls": "routines"}

# Released saves hash these words. They stay as they are, whatever the classes come to be called.
_SAVED_TAGS: dict[type, str] = {Span: "Span", Formula: "Formula"}


class Effect(NamedTuple):
    verb: Verb
    id: str


class Step(Table):
    """The base of every step. It is known by its `keyword`, which is also one of its keys."""

    keyword: ClassVar[str]
    only_tells: ClassVar[bool] = False  # it changes no more than the story's own facts
    has_odds: ClassVar[bool] = False  # whether a choice that holds it shows odds, or can be locked

    when: StepCondition | None = None
    once: bool = False

    def __init_subclass__(cls, keyword: str = "", **settings: Any) -> None:
        super().__init_subclass__(**settings)
        if keyword:
            cls.keyword, cls.noun = keyword, f"the step '{keyword}'"

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self)

    def branches(self) -> Mapping[str, Sequence["Step"]]:
        """Return the lists of steps that this one may run, each under a name of its own."""
        return {}

    def branch_title(self, name: str) -> str:
        """Return a branch's name as the author wrote it."""
        return name

    def effects(self) -> Iterable[Effect]:
        """List what it does to the story, apart from its branches."""
        return ()


def read_step(raw: Any, context: Context) -> Step:
    if not isinstance(raw, dict):
        raise Invalid("wrong-type", 'a step is a table, such as { say = "..." }')
    steps = context.vocabulary.steps
    keywords = [key for key in raw if key in steps]
    if len(keywords) > 1:
        apart = ", ".join(f"{{ {keyword} = ... }}" for keyword in keywords)
        message = (
            f"{listed([f'{keyword!r}' for keyword in keywords])} are separate steps, and one "
            f"table holds one step; split them: do = [{apart}]"
        )
        if "if" in keywords and not raw.keys() & {"then", "else"}:
            message = "'if' is a step of its own, with 'then'; to put a condition on another, "
            message += "write when = ... in place of if = ..."
        raise refuse([Problem((keywords[1],), message, at_key=True, code="two-steps")])
    if not keywords:
        strays = [key for key in raw if not any(key in each.key_names() for each in steps.values())]
        raise refuse(_no_step(raw, strays, steps))
    keyword = keywords[0]
    if keyword in ("give", "take", "buy", "sell") and isinstance(raw[keyword], dict):
        message = (
            f"'{keyword}' takes an item's id, with its other keys beside it; "
            f'write {keyword} = "ID", amount = 2'
        )
        raise refuse([Problem((keyword,), message, code="wrong-type")])
    try:
        step: Step = steps[keyword].model_validate(raw, context=context)
    except ValidationError:
        if meant := _without_its_dot(raw, keyword, context):
            message = f"'{keyword}' takes no dot; write {meant}"
            raise refuse([Problem((keyword,), message, code="wrong-type")]) from None
        raise
    return step


def _without_its_dot(raw: dict[str, Any], keyword: str, context: Context) -> str:
    """Rewrite restore.willpower = 10, if the word after the dot is what the step takes."""
    if not (isinstance(raw[keyword], dict) and len(raw[keyword]) == 1):
        return ""
    [(word, value)], model = raw[keyword].items(), context.vocabulary.steps[keyword]
    if isinstance(value, dict | list):
        return ""
    try:
        model.model_validate({keyword: word}, context=context)
    except ValidationError as error:
        if any(each.path[:1] == (keyword,) for each in problems_of(error)):
            return ""
    meant = f'{keyword} = "{word}"'
    if type(value) is not int:
        return meant
    has_amount = "amount" in model.key_names()
    return f"{meant}, amount = {value}" if has_amount else f"{meant}, with no number"


def _no_step(raw: dict[str, Any], strays: list[str], steps: Mapping[str, Any]) -> Iterator[Problem]:
    for key in strays:
        message = f"there is no step '{key}'{guess_at(key, steps, steps).hint}"
        yield Problem((key,), message, at_key=True, code="unknown-step")
    if not strays:
        message = "this table names no step, such as 'say' or 'check'"
        owners = [f"'{word}'" for word in steps if raw.keys() <= set(steps[word].key_names())]
        if theirs := next(filter(None, map(translate_key, raw)), None):
            message += f"; {theirs.advice}"
        elif 0 < len(owners) <= MOST_STEPS_NAMED:
            message = f"this table names no step; it needs {listed(owners, 'or')} in it too"
        yield Problem((), message, code="unknown-step")


def read_steps(raw: Any, context: Context) -> tuple[Step, ...]:
    if isinstance(raw, dict):
        message = 'steps go in a list: [{ say = "..." }], or headers with [[double brackets]]'
        raise Invalid("wrong-brackets", message)
    if not isinstance(raw, list):
        raise Invalid("wrong-type", 'steps go in a list, such as [{ say = "..." }]')
    steps: list[Step] = []
    problems: list[Problem] = []
    for index, each in enumerate(raw):
        try:
            steps.append(read_step(each, context))
        except ValidationError as error:
            problems += problems_of(error, index)
        except ValueError as error:
            problems.append(Problem((index,), str(error), code=code_of(error)))
    if problems:
        raise refuse(problems)
    return tuple(steps)


def read_jump(raw: Any, context: Context) -> Step:
    node = context.names["nodes"].resolve(quoted(raw))
    if ("goto", node) not in context.compiled:
        context.compiled["goto", node] = read_step({"goto": node}, context)
    step: Step = context.compiled["goto", node]
    return step


def read_target(raw: Any, context: Context) -> tuple[Step, ...]:
    if isinstance(raw, str):
        return (read_jump(raw, context),)
    if not isinstance(raw, list):
        message = 'this must be a node\'s id, or a list of steps: [{ say = "..." }]'
        raise Invalid("wrong-type", message)
    return read_steps(raw, context)


Steps = Annotated[tuple[Step, ...], reading(read_steps)]
Target = Annotated[tuple[Step, ...], reading(read_target)]


def unknown_outcomes(raw: Mapping[str, Any], outcomes: Sequence[str]) -> Iterator[Problem]:
    seen: set[str] = set()
    for name in raw["on"] if isinstance(raw.get("on"), dict) else ():
        if loose(name) not in map(loose, outcomes):
            message = f"this step has no outcome '{name}'{suggestion(name, outcomes)}"
            yield Problem(("on", name), message, at_key=True, code="unknown-outcome")
        elif loose(name) in seen:
            message = f"the outcome '{name}' is listed twice"
            yield Problem(("on", name), message, at_key=True, code="duplicate-key")
        seen.add(loose(name))


def walk(steps: Iterable[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        for branch in step.branches().values():
            yield from walk(branch)


def fingerprint(value: object) -> str:
    """Hash steps, so that neither rewording their prose nor renaming a class changes the hash."""
    return sha256(repr(_outline(value)).encode()).hexdigest()[:12]


class _Unquoted(str):
    __repr__ = str.__str__


def _outline(value: object) -> object:
    match value:
        case Text():
            return "prose"
        case Expression():
            return value.source
        case Table():
            # Only the keys that were written, so that a key added to a step breaks no save.
            return [(key, _outline(getattr(value, key))) for key in sorted(value.model_fields_set)]
        case dict():
            return [(key, _outline(each)) for key, each in value.items()]
        case list() | tuple():
            return [_outline(each) for each in value]
    if is_dataclass(value):
        pairs = (f"{each.name}={_outline(getattr(value, each.name))!r}" for each in fields(value))
        return _Unquoted(f"{_SAVED_TAGS.get(type(value), '')}({', '.join(pairs)})")
    return value
