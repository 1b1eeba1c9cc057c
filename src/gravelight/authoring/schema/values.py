"""From a field's annotation to the schema of what an author may write for it.

Pydantic's own generator describes what a key becomes (compiled text, a tuple of steps), and
cannot see into the validators that read what was written.
"""

from collections.abc import Callable, Iterable, Iterator
from inspect import getclosurevars, isfunction
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import AfterValidator, BeforeValidator, PlainValidator
from pydantic.fields import FieldInfo

from gravelight.authoring.schema.names import Schema, words
from gravelight.engine.steps.base import Who
from gravelight.story.validation.fields import Condition, Number, OneOrMore, StepCondition
from gravelight.story.validation.steps import Steps, Target
from gravelight.story.validation.tables import Table
from gravelight.story.vocabulary import Vocabulary

_PLAIN = {str: "string", int: "integer", bool: "boolean"}
_LENGTHS = {"string": "Length", "array": "Items", "object": "Properties"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _validator(alias: Any) -> Any:
    return get_args(alias)[1]


_READERS = [
    (_validator(Condition), ref("condition")),
    (_validator(StepCondition), ref("condition")),
    (_validator(Number), {"type": ["integer", "string"]}),
    (_validator(Steps), ref("steps")),
    (_validator(Target), ref("target")),
    (_validator(Who), ref("who")),
]


class Values:
    def __init__(self, vocabulary: Vocabulary, table: Callable[[type[Table]], Schema]) -> None:
        self.vocabulary = vocabulary
        self.table = table

    def of(self, kind: Any, notes: Iterable[Any] = ()) -> Schema:
        if get_origin(kind) is Annotated:
            inner, *more = get_args(kind)
            return self.of(inner, [*more, *notes])
        notes = list(_flattened(notes))
        for note in notes:
            if found := self._read_by(note):
                return found
        schema = self._of_type(kind)
        schema |= _limits(schema, notes)
        if _validator(OneOrMore) in notes:
            return {"anyOf": [schema["items"], schema]}
        return schema

    def _read_by(self, note: Any) -> Schema | None:
        if isinstance(note, PlainValidator):
            return next((known for each, known in _READERS if each is note), {"type": "string"})
        if isinstance(note, BeforeValidator | AfterValidator) and isfunction(note.func):
            # What `one_of` and `naming` were called with.
            given = getclosurevars(note.func).nonlocals
            if "words" in given:
                return words(given["words"])
            if given.get("kind") in self.vocabulary.names:
                return ref(given["kind"])
        return None

    def _of_type(self, kind: Any) -> Schema:
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            options = [self.of(each) for each in parts if each is not NoneType]
            return dict(options[0]) if len(options) == 1 else {"anyOf": options}
        if origin is Literal:
            return {"enum": list(parts)}
        if origin is list:
            return {"type": "array", "items": self.of(parts[0])}
        if origin is dict:
            return self._mapping(*map(self.of, parts))
        if isinstance(kind, type) and issubclass(kind, Table):
            return self.table(kind)
        return {"type": _PLAIN[kind]} if kind in _PLAIN else {}

    def _mapping(self, keys: Schema, values: Schema) -> Schema:
        schema = {"type": "object", "propertyNames": keys, "additionalProperties": values}
        # Editors offer only the keys that are listed as properties.
        for kind, names in self.vocabulary.names.items():
            if keys == ref(kind):
                schema["properties"] = {
                    id: {"description": f"The {names.kind} '{id}'.", "allOf": [values]}
                    for id in names.ids
                }
        return schema


def _flattened(notes: Iterable[Any]) -> Iterator[Any]:
    for note in notes:
        yield from note.metadata if isinstance(note, FieldInfo) else [note]


def _limits(schema: Schema, notes: list[Any]) -> Schema:
    keywords = {"ge": "minimum", "le": "maximum"}
    if unit := _LENGTHS.get(str(schema.get("type"))):
        keywords |= {"min_length": f"min{unit}", "max_length": f"max{unit}"}
    return {
        keyword: getattr(note, name)
        for note in notes
        for name, keyword in keywords.items()
        if hasattr(note, name)
    }
