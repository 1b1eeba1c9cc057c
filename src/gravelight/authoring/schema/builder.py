"""Builds the schema of a whole file, from the models that the loader reads it with."""

import json
from collections.abc import Iterable
from typing import Any

from gravelight.authoring.schema.glossary import Glossary
from gravelight.authoring.schema.names import Schema, any_text, system_names, words
from gravelight.authoring.schema.values import Values, ref
from gravelight.engine.registry import find_system, vocabulary_of
from gravelight.engine.steps.base import WHO
from gravelight.story.validation.schema import DECK_KEYS, TABLES, Choice, Header, Node
from gravelight.story.validation.steps import Step
from gravelight.story.validation.tables import Table
from gravelight.story.validation.variables import Variable


def schema_text(system: str) -> str:
    """Return a system's schema as JSON. Raises ValueError for one that is not installed."""
    return json.dumps(_Builder(system).file(), indent=1) + "\n"


def _described(schema: Schema, about: str) -> Schema:
    # Draft 7 ignores whatever stands beside a $ref.
    return {"description": about, **({"allOf": [schema]} if "$ref" in schema else schema)}


def _closed(properties: Schema, **more: Any) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False, **more}


def _required(model: type[Table]) -> list[str]:
    fields = zip(model.key_names(), model.model_fields.values(), strict=True)
    return [key for key, field in fields if field.is_required()]


def _any_key_of(keys: Iterable[str]) -> Schema:
    return {"anyOf": [{"required": [key]} for key in keys]}


class _Builder:
    def __init__(self, system: str) -> None:
        self.system = find_system(system)
        self.vocabulary = vocabulary_of(system)
        self.glossary = Glossary(self.system)
        self.values = Values(self.vocabulary, self.table)
        self.definitions: Schema = {}

    def file(self) -> Schema:
        header = self.properties(Header)
        first_value = self.glossary.entry(Variable, "value").schema
        entries = {"vars": {"anyOf": [first_value, self.table(Variable)]}} | {
            name: self.table(model) for name, model in {**TABLES, **self.vocabulary.tables}.items()
        }
        sections = {
            name: _described(
                {"type": "object", "additionalProperties": entry},
                self.glossary.entry(Header, name).about,
            )
            for name, entry in entries.items()
        }
        shared = self.shared()
        return {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": f"A Gravelight adventure for {self.system.title}",
            **_closed(header | sections),
            # An included file has none of the header's keys, and so needs none.
            "dependencies": dict.fromkeys(header, _required(Header)),
            "definitions": shared | self.definitions,
        }

    def shared(self) -> Schema:
        vocabulary = self.vocabulary
        return {
            **{
                kind: system_names(names, author_can_add=kind in vocabulary.tables)
                for kind, names in vocabulary.names.items()
            },
            "who": any_text([*WHO, *vocabulary.names["characters"].ids]),
            "condition": {"description": self.about_conditions(), "type": ["string", "boolean"]},
            "target": {"anyOf": [{"type": "string"}, ref("steps")]},
            "steps": {"type": "array", "items": ref("step")},
            "step": self.with_a_step(self.properties(Step)) | _any_key_of(vocabulary.steps),
        }

    def about_conditions(self) -> str:
        lines = ["An expression in quotes, of variables, comparisons, and, or, not, and these:", ""]
        for name, about in self.glossary.builtins.items():
            builtin = self.vocabulary.builtins.get(name)
            is_a_call = builtin is None or builtin.takes
            lines.append(f"- `{name}{'(...)' if is_a_call else ''}`: {about}")
        return "\n".join(lines)

    def table(self, model: type[Table]) -> Schema:
        if model.__name__ not in self.definitions:
            own = self.properties(model)
            if model in (Node, Choice):  # like `goto`, it may stand beside another step
                own["back"] = self.properties(self.vocabulary.steps["back"])["back"]
            schema = self.with_a_step(own) if model in (Node, Choice) else _closed(own)
            if model is Node:
                schema["dependencies"] |= {key: ["deck"] for key in DECK_KEYS}
            needed: Schema = {"required": _required(model)}
            if model is Choice:  # one that buys or sells has a text by default
                needed = {"if": _any_key_of(["buy", "sell"]), "else": needed}
            self.definitions[model.__name__] = schema | needed
        return ref(model.__name__)

    def properties(self, model: type[Table]) -> Schema:
        properties = {}
        for key, field in zip(model.key_names(), model.model_fields.values(), strict=True):
            entry = self.glossary.entry(model, key)
            schema = entry.schema or self.values.of(field.annotation, field.metadata)
            properties[key] = _described(schema, entry.about)
        return properties

    def with_a_step(self, own: Schema) -> Schema:
        """A table with keys of its own that may also hold one step's.

        Every step's keys are listed side by side, which editors complete better than a choice
        among twenty tables; `dependencies` then says which of them go together.
        """
        properties, dependencies = dict(own), {}
        users: dict[str, list[str]] = {}
        for keyword, step in self.vocabulary.steps.items():
            if keyword in own:
                continue
            keys = {k: v for k, v in self.properties(step).items() if k not in Step.key_names()}
            properties = keys | properties
            rule = {"propertyNames": {"enum": [*own, *keys]}, "required": _required(step)}
            if alternatives := getattr(step, "needs_one_of", ()):
                rule |= _any_key_of(alternatives)
            if outcomes := getattr(step, "outcomes", ()):
                rule["properties"] = {
                    "on": {
                        "description": keys["on"]["description"],
                        "propertyNames": words(outcomes),
                    }
                }
            dependencies[keyword] = rule
            for key in keys:
                if key != keyword:
                    users.setdefault(key, []).append(keyword)
        dependencies |= {key: _any_key_of(keywords) for key, keywords in users.items()}
        properties["on"] = properties["on"] | {
            "properties": {
                outcome: _described(ref("target"), about)
                for outcome, about in self.glossary.outcomes.items()
            }
        }
        return _closed(properties, dependencies=dependencies)
