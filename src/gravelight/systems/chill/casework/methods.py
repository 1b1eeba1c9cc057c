"""The ways of using a skill, from their data file."""

from functools import cache
from typing import Any

from gravelight.systems.chill.catalog import DATA, LANGUAGES
from gravelight.systems.chill.rules.casework.methods import Method, Quantity, Result

_QUANTITIES = ("before", "before_again", "takes", "lasts", "uses")


def _parsed(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: Quantity.parse(v) if key in _QUANTITIES else v for key, v in entry.items()}


def _method(id: str, entry: dict[str, Any]) -> Method:
    results = {code: Result(**_parsed(v)) for code, v in entry.items() if isinstance(v, dict)}
    keys = {key: v for key, v in _parsed(entry).items() if key not in (*results, "like")}
    tongues = keys.pop("languages", None)
    skills = keys.pop("skills", None) or [s for s, kind in LANGUAGES.items() if kind == tongues]
    return Method(id, skills=tuple(skills), results=results, **keys)


@cache
def methods() -> dict[str, Method]:
    entries = DATA["methods.toml"]
    return {id: _method(id, entries.get(e.get("like"), {}) | e) for id, e in entries.items()}


@cache
def methods_of(step: str) -> dict[str, Method]:
    """Return the methods that a step uses, by skill."""
    return {id: each for each in methods().values() if each.step == step for id in each.skills}
