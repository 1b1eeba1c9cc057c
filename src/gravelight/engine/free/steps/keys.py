"""The keys of a step or table that a line can give, worked out from the model's own fields."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from inspect import getclosurevars, isfunction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import TypeAdapter
from pydantic.fields import FieldInfo

from gravelight.core.grammar import capitalised
from gravelight.engine.free.steps.forms import Form
from gravelight.engine.steps.base import Who
from gravelight.story.validation.tables import Table
from gravelight.story.vocabulary import Context

_FOR_AUTHORS = ("when", "once", "on", "do", "label")
_IS_WHO = get_args(Who)[1]
_REWORDINGS = (  # of what the glossary says about files: outcomes, tables, true and false
    (r"^With [^:]*: | (Outcomes?:|Outcomes as|See result|As `who`|With `).*", ""),
    (
        r"(?<=\.) [^.]*\{.*|[:,](?: such as| as in)? `?[{\[].*(?=\.$)",
        "",
    ),
    (r",? or an expression", ""),
    (r"^`?[Tt]rue`? (if|for|to) ", r"Add this word \1 "),
    (r"^`?[Tt]rue`? ", "This word "),
    (r"or `?false`? for none", "or put 'no' before it for none"),
    (r"^`?False`? if ", "Put 'no' before it if "),
    (r"^`?False`? ", "With 'no' before it, this "),
    (r", and `?false`? never", ""),
    (r": `?true`? if ", ": add this word if "),
    (r": `?[\w.]+ = .*| Default: (`?true|fights at).*| (Every other key|The other keys) .*", "."),
    (r"; the other keys override it|, or a list for .*(?=\.)| besides its id", ""),
    (r"\.\.$", "."),
    (r"the player is asked", "you are asked"),
    (r"the player's choice", "your choice"),
    (r"from the player", "from you"),
    (r"`who`", "someone"),
    (r'[`"]', ""),
)


@dataclass(frozen=True)
class Key:
    name: str
    path: tuple[str, ...]  # from the outermost table
    kind: Any  # the annotation of one value
    about: str = ""
    is_required: bool = False
    default: Any = None
    is_flag: bool = False
    is_list: bool = False
    is_who: bool = False
    sections: tuple[str, ...] = ()  # of the names that it takes
    words: tuple[str, ...] = ()
    value: "Key | None" = None  # what goes with each name, if it is a table of them

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.kind)

    def accepts(self, value: object, context: Context) -> bool:
        try:
            self._adapter.validate_python(value, strict=True, context=context)
        except ValueError:
            return False
        return True


def keys_of(model: type[Table], form: Form, glossary: Mapping[str, Any]) -> list[Key]:
    """List a model's keys, and those of a table within it. The form's `slots` come first."""
    keys = [_with_offers(key, form) for key in _keys(model, (), form, glossary)]
    return sorted(keys, key=lambda key: (*form.slots, key.name).index(key.name))


def in_plain_words(entry: str | Mapping[str, Any]) -> str:
    """Return a glossary's entry without what only an author needs."""
    about = entry if isinstance(entry, str) else entry.get("about", "")
    for written, plain in _REWORDINGS:
        about = re.sub(written, plain, about)
    return capitalised(about)


def _keys(
    model: type[Table], above: tuple[str, ...], form: Form, glossary: Mapping[str, Any]
) -> Iterator[Key]:
    for name, field in zip(model.key_names(), model.model_fields.values(), strict=True):
        if name in _FOR_AUTHORS or name in form.hides:
            continue
        kind = (
            Annotated[(field.annotation, *field.metadata)] if field.metadata else field.annotation
        )
        inner, _ = _unwrapped(kind)
        if _is_a_table(inner):
            within = _keys(inner, (*above, name), form, glossary)
            is_needed = field.is_required()
            yield from (replace(e, is_required=e.is_required and is_needed) for e in within)
        elif not any(_is_a_table(_unwrapped(each)[0]) for each in get_args(inner)):
            entries = (glossary.get(each.__name__, {}).get(name) for each in model.__mro__)
            about = form.explains.get(name) or in_plain_words(next(filter(None, entries), ""))
            key = Key(name, (*above, name), kind, about, field.is_required(), field.default)
            yield _described(key, kind)


def _is_a_table(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Table)


def _unwrapped(kind: Any) -> tuple[Any, list[Any]]:
    """Return a type without `Annotated` or `| None`, and the notes that were on it."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        inner, notes = _unwrapped(parts[0])
        more = (each.metadata if isinstance(each, FieldInfo) else [each] for each in parts[1:])
        return inner, [*notes, *(note for each in more for note in each)]
    if origin in (Union, UnionType) and len(parts) == 2 and NoneType in parts:
        return _unwrapped(next(each for each in parts if each is not NoneType))
    return kind, []


def _described(key: Key, kind: Any) -> Key:
    inner, notes = _unwrapped(kind)
    origin, parts = get_origin(inner), get_args(inner)
    if origin is list:
        return _described(replace(key, is_list=True), parts[0])
    if origin is dict:
        value = _described(Key(key.name, key.path, parts[1]), parts[1])
        return _described(replace(key, value=value), parts[0])
    given: dict[str, Any] = {}  # what `one_of` and `naming` were called with
    for note in notes:
        if isfunction(function := getattr(note, "func", None)):
            given |= getclosurevars(function).nonlocals
    literals = parts if origin is Literal else ()
    return replace(
        key,
        kind=kind,
        is_flag=inner is bool,
        is_who=any(note is _IS_WHO for note in notes),
        sections=(given["kind"],) if isinstance(given.get("kind"), str) else (),
        words=tuple(each for each in given.get("words", literals) if isinstance(each, str)),
    )


def _with_offers(key: Key, form: Form) -> Key:
    """Add the names and words that the key's own type does not show."""
    offers = form.offers.get(key.name, ())
    sections = tuple(each.removeprefix("@") for each in offers if each.startswith("@"))
    words = tuple(each for each in offers if not each.startswith("@"))
    return replace(
        key,
        is_list=key.is_list or key.name in form.joins,
        sections=sections or key.sections,
        words=words or key.words,
    )
