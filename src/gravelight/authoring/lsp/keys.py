"""Looks up the keys and the fixed words that can stand at a path, in the editors' schema."""

import json
from collections.abc import Iterable, Iterator
from functools import cache

from gravelight.authoring.lsp.documents import Document
from gravelight.authoring.schema.builder import schema_text
from gravelight.authoring.schema.names import Schema
from gravelight.story.sources.positions import KeyPath


@cache
def _schema(system: str) -> Schema:
    schema: Schema = json.loads(schema_text(system))
    return schema


class Keys:
    def __init__(self, system: str, document: Document) -> None:
        self._root, self._document = _schema(system), document

    def about(self, path: KeyPath) -> str:
        return next((each["description"] for each in self._at(path) if "description" in each), "")

    def words(self, path: KeyPath) -> list[object]:
        """List the values that the schema names for the key."""
        return _words(self._with_items(self._at(path)))

    def of(self, table: KeyPath) -> list[str]:
        """List the keys that go with those that the table has."""
        for rule in self._rules(table[:-1]) if table[-1:] == ("on",) else ():
            if outcomes := rule.get("properties", {}).get("on"):
                return list(map(str, _words(self._forms([outcomes["propertyNames"]]))))
        written, keys = self._document.keys_of(table), []
        for schema in self._with_items(self._at(table)):
            needs = schema.get("dependencies", {})
            keys += [k for k in schema.get("properties", ()) if _is_met(needs.get(k), written)]
            keys += map(str, _words(self._forms([schema.get("propertyNames", {})])))
        for rule in self._rules(table):
            keys = [key for key in keys if key in rule["propertyNames"]["enum"]] or keys
        return list(dict.fromkeys(keys))

    def _rules(self, table: KeyPath) -> Iterator[Schema]:
        """Yield the schema's rule for each step that the table holds."""
        for schema in self._at(table):
            for key in self._document.keys_of(table):
                if "propertyNames" in (rule := schema.get("dependencies", {}).get(key, ())):
                    yield rule

    def _at(self, path: KeyPath) -> list[Schema]:
        schemas = [self._root]
        for key in path:
            schemas = self._with_items(schemas)
            if isinstance(key, str):
                inner = (
                    each.get("properties", {}).get(key) or each.get("additionalProperties")
                    for each in schemas
                )
                schemas = list(self._forms(each for each in inner if isinstance(each, dict)))
        return schemas

    def _with_items(self, schemas: list[Schema]) -> list[Schema]:
        items = self._forms(each["items"] for each in schemas if "items" in each)
        return [*(each for each in schemas if "items" not in each), *items]

    def _forms(self, schemas: Iterable[Schema]) -> Iterator[Schema]:
        """Yield each schema, and all that it refers to or offers a choice of."""
        for schema in schemas:
            yield schema
            if "$ref" in schema:
                yield from self._forms([self._root["definitions"][schema["$ref"].split("/")[-1]]])
            yield from self._forms([*schema.get("allOf", ()), *schema.get("anyOf", ())])


def _words(schemas: Iterable[Schema]) -> list[object]:
    words: list[object] = []
    for schema in schemas:
        words += [True, False] if schema.get("type") == "boolean" else schema.get("enum", [])
        words += [schema["const"]] if "const" in schema else []
    return words


def _is_met(dependency: Schema | list[str] | None, written: list[str]) -> bool:
    """Whether a key that only goes with others has one of them beside it."""
    if not isinstance(dependency, dict) or "propertyNames" in dependency:
        return True
    return any(each["required"][0] in written for each in dependency["anyOf"])
