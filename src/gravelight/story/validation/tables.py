"""The base of every table in a file: it reports all its faults at once, in an author's words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    ModelWrapValidatorHandler,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails, InitErrorDetails

from gravelight.core.errors import Fault, FileRefused
from gravelight.core.grammar import listed
from gravelight.story.codes import Code, code_of
from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.references import Recorder
from gravelight.story.sources.limits import MOST_FAULTS, NESTS_TOO_DEEPLY
from gravelight.story.sources.other_languages import translate_key
from gravelight.story.sources.positions import KeyPath
from gravelight.story.sources.source import Source
from gravelight.story.validation.stray_keys import (
    as_a_link,
    as_a_loose_step,
    as_a_variable,
    guess_at,
    in_this_table,
)
from gravelight.story.validation.text import TextFaults
from gravelight.story.vocabulary import Context

_MOST_LISTED = 30  # keys or ids, in one message
_KINDS = {
    "string_type": "text in quotes",
    "int_type": "a whole number",
    "bool_type": "true or false",
    "list_type": "a list in [square brackets]",
    "dict_type": "a table",
    "model_type": "a table",
}


@dataclass(frozen=True)
class Problem:
    """A fault that a table finds in itself. `path` leads from the table to the key."""

    path: KeyPath
    message: str
    at_key: bool = False
    near: str | range = ""  # the part of a text that is at fault
    code: Code = field(kw_only=True)


class CommonNoun(NamedTuple):
    name: str
    reads: str  # in mid-sentence
    remedy: str  # if it is really a proper name


class _Found(ValueError):
    """Carries a worded problem up through pydantic, which adds the path to it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def refuse(problems: Iterable[Problem]) -> ValidationError:
    """Make the error for a validator with several problems, or with one below its own key."""
    errors = [
        InitErrorDetails(type="value_error", loc=each.path, input=None, ctx={"error": _Found(each)})
        for each in problems
    ]
    return ValidationError.from_exception_data("file", errors)


def problems_of(error: ValidationError, *above: str | int) -> Iterator[Problem]:
    for detail in error.errors(include_url=False):
        path = tuple(part for part in (*above, *detail["loc"]) if part != "[key]")
        match detail.get("ctx", {}).get("error"):
            case _Found(problem=found):
                yield replace(found, path=path)
            case TextFaults(faults=faults):
                yield from (Problem(path, why, near=near, code=code) for code, why, near in faults)
            case ValueError() as cause:
                yield Problem(path, str(cause), "[key]" in detail["loc"], code=code_of(cause))
            case _:
                message, code = _in_plain_words(detail, path)
                yield Problem(path, message, code=code)


def is_needlessly_quoted(value: object) -> bool:
    bare = value.strip().lower() if isinstance(value, str) else ""
    return bare.lstrip("+-").isdigit() or bare in ("true", "false")


def _in_plain_words(detail: ErrorDetails, path: KeyPath) -> tuple[str, Code]:
    key = next((part for part in reversed(path) if isinstance(part, str)), None)
    subject = "this" if key is None else f"'{key}'"
    if path and isinstance(path[-1], int):
        subject = f"each entry of {subject}"
    kind, value = detail["type"], detail["input"]
    if kind == "missing":
        return f"{subject} is missing here", "missing-key"
    if kind in ("too_short", "string_too_short") and not value:
        return f"{subject} cannot be empty", "bad-value"
    if kind == "recursion_loop":
        return NESTS_TOO_DEEPLY, "too-large"
    quoted = is_needlessly_quoted(value) and kind in ("int_type", "bool_type", "literal_error")
    hint = "; take away the quotes" if quoted else ""
    if kind == "string_type" and isinstance(value, list):
        hint = "; it takes only one, with no [square brackets]"
    if kind not in _KINDS:
        rule = detail["msg"].split(" ", 1)[1].replace(" after validation", "")
        return f"{subject} {rule}{hint}", "bad-value"
    if kind == "list_type" and isinstance(value, dict):
        message = f"{subject} must be a list; a header for it needs [[double brackets]]"
        return message, "wrong-brackets"
    if _KINDS[kind] == "a table" and isinstance(value, list) and value and type(value[0]) is dict:
        message = f"{subject} must be a table; a header for it needs [single brackets]"
        return message, "wrong-brackets"
    return f"{subject} must be {_KINDS[kind]}{hint}", "wrong-type"


def _if_fixed(problem: Problem, raw: dict[str, Any], context: Context | None) -> Problem:
    """Say so, if a key that takes only a fixed value has been given a variable."""
    value = raw.get(str(problem.path[0])) if len(problem.path) == 1 else None
    is_in_braces = problem.code == "bad-value" and not problem.near and "{" in str(value)
    is_unexplained = problem.code == "wrong-type" and not set(";:") & set(problem.message)
    if context and (is_in_braces or is_unexplained):
        return replace(problem, message=problem.message + as_a_variable(value, context))
    return problem


class Table(BaseModel):
    model_config = ConfigDict(
        strict=True, frozen=True, arbitrary_types_allowed=True, defer_build=True
    )
    noun: ClassVar[str] = "this table"

    @classmethod
    @cache
    def _keys_by_field(cls) -> dict[str, str]:
        return {name: str(each.validation_alias or name) for name, each in cls.model_fields.items()}

    @classmethod
    @cache
    def key_names(cls) -> tuple[str, ...]:
        return tuple(cls._keys_by_field().values())

    @classmethod
    def prepare(cls, raw: dict[str, Any], context: Context) -> dict[str, Any]:
        """Return the keys to read, such as with a default that another table gives."""
        return raw

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        """Find faults between keys. It reads the raw table, so it runs even if a key is faulty."""
        return ()

    @classmethod
    def near_keys(cls, context: Context) -> Iterable[str]:
        return cls.key_names()

    @classmethod
    def home_of(cls, key: str) -> str:
        """Say where an unknown key belongs, if it looks to be under the wrong header."""
        return ""

    @classmethod
    def part_ids(cls, raw: Mapping[str, Any]) -> Iterable[str]:
        """List what else a [words] table can be named after, such as a creature's own attacks."""
        return ()

    def as_a_common_noun(self) -> CommonNoun | None:
        """Say how its name reads, if the rules will put "the" before it."""
        return None

    @classmethod
    def _stray_keys(
        cls, raw: dict[str, Any], whole: dict[str, Any], context: Context, meant: set[object]
    ) -> list[Problem]:
        """Explain each unknown key of the `whole`, and add the path it stands for to `meant`."""
        steps, problems = context.vocabulary.steps if context else {}, []
        keys = list(cls.near_keys(context))
        loose = {key: found for key in raw if (found := as_a_loose_step(key, raw, keys, steps))}
        guesses = {key: loose.get(key) or guess_at(key, keys, steps) for key in raw}
        meant |= {(each.meant,) for each in guesses.values()}
        misspelt = [steps[word] for _, word in guesses.values() if word and word in steps]
        misspelt += [steps[key] for key in loose if key in steps]
        for key, guess in guesses.items():
            stray = f"{cls.noun} has no key '{key}'"
            if context and (advice := in_this_table(key, whole, cls.key_names(), context)):
                code: Code = "misplaced-key" if cls.home_of(key) else "unknown-key"
                problems.append(Problem((key,), f"{stray}; {advice}", True, code=code))
            elif key in loose:
                problems.append(Problem((key,), stray + guess.hint, True, code="misplaced-key"))
            elif not guess.meant and context and (link := as_a_link(key, raw[key], context)):
                problems.append(Problem((key,), f"{stray}; {link}", True, code="unknown-key"))
            elif home := cls.home_of(key):
                also = f", unless you mean this: {guess.hint[2:]}" if translate_key(key) else ""
                message = f"{stray}; {home}{also}"
                problems.append(Problem((key,), message, True, code="misplaced-key"))
            elif guess.meant or not any(key in step.key_names() for step in misspelt):
                hint = guess.hint or cls._keys_under_these_rules(context)
                problems.append(Problem((key,), stray + hint, True, code="unknown-key"))
        return problems

    @classmethod
    def _keys_under_these_rules(cls, context: Context) -> str:
        """List the keys of a rule system's table, which may have been written for another's."""
        is_the_systems = context and cls in context.vocabulary.tables.values()
        if not is_the_systems or len(cls.key_names()) > _MOST_LISTED:
            return ""
        return f"; under these rules its keys are {listed(sorted(cls.key_names()))}"

    @classmethod
    def _with_its_options(cls, missing: Problem, context: Context) -> Problem:
        """Add the ids that a missing key could have, if it takes one of the rule system's."""
        field = cls.model_fields.get(str(missing.path[0])) if len(missing.path) == 1 else None
        for each in field.metadata if field and context else ():
            names = context.vocabulary.names.get(getattr(getattr(each, "func", None), "kind", ""))
            if names and 0 < len(names.ids) <= _MOST_LISTED:
                options = listed([f"'{id}'" for id in names.ids], "or")
                return replace(missing, message=f"{missing.message}; use {options}")
        return missing

    @model_validator(mode="wrap")
    @classmethod
    def _report_everything(
        cls, raw: Any, handler: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        if not isinstance(raw, dict):
            return handler(raw)
        context: Any = info.context
        recorder = context.recorder if context else Recorder()
        outer = recorder.table, recorder.keys, recorder.field
        recorder.table, recorder.keys = raw, cls._keys_by_field()
        prepared = cls.prepare(raw, context)
        strays = prepared.keys() - recorder.keys.values()
        problems = list(cls.cross_check(raw, context))
        meant: set[object] = set()
        if strays:
            written = {key: prepared[key] for key in sorted(strays)[:MOST_FAULTS]}
            problems += cls._stray_keys(written, prepared, context, meant)
        try:
            table = handler(prepared)
        except ValidationError as error:
            # A misspelt key is one fault, not also a missing one.
            meant |= {each.path[-1:] for each in problems if each.code == "misplaced-key"}
            explained = {each.path for each in problems if each.code == "wrong-type"}
            for each in problems_of(error):
                if each.code != "missing-key":
                    problems += [] if each.path in explained else [_if_fixed(each, raw, context)]
                elif each.path not in meant:
                    problems.append(cls._with_its_options(each, context))
            raise refuse(problems) from None
        finally:
            recorder.table, recorder.keys, recorder.field = outer
        if problems:
            raise refuse(problems)
        return table


T = TypeVar("T", bound=Table)


def read_table(
    model: type[T], source: Source | SourceMap, context: Context | None, *path: str | int
) -> T:
    """Validate the table at `path`. Raises FileRefused, with every fault in it."""
    raw: Any = source.data
    for key in path:
        raw = raw[key]
    try:
        return model.model_validate(raw, context=context)
    except ValidationError as error:
        problems = islice(problems_of(error, *path), MOST_FAULTS)
        raise FileRefused(fault_of(source, each) for each in problems) from None


def fault_of(source: Source | SourceMap, problem: Problem, *above: str | int) -> Fault:
    """Place a problem in its file. `above` leads to the table that found it."""
    path, message = (*above, *problem.path), problem.message
    return source.fault(path, message, at_key=problem.at_key, near=problem.near, code=problem.code)
