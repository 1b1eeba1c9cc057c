"""Faults in how a step names its skills."""

from collections.abc import Iterator
from typing import Any

from gravelight.core.grammar import listed
from gravelight.story.validation.tables import Problem
from gravelight.systems.chill.catalog import NAMES, SKILLS, methods_of
from gravelight.systems.chill.creatures import as_list
from gravelight.systems.chill.rules.action_table import DEGREES

_STEPS = ("inquire", "research", "investigate", "use")
_ELSEWHERE = {"long-distance-running": "run_miles", "swimming": "swim_miles"}


def listed_outcomes(raw: dict[str, Any]) -> list[str]:
    return list(raw["on"]) if isinstance(raw.get("on"), dict) else []


def misused_skills(keyword: str, raw: dict[str, Any], key: str) -> Iterator[Problem]:
    skills = [id for name in as_list(raw.get(key)) if (id := NAMES["skills"].find(str(name)))]
    for id in (id for id in skills if id not in methods_of(keyword)):
        steps = [step for step in _STEPS if id in methods_of(step)]
        others = listed([f"'{step}'" for step in steps or [_ELSEWHERE.get(id, "check")]], "or")
        message = f"'{keyword}' does not take {SKILLS[id].name}; try {others}"
        yield Problem((key,), message, code="bad-value")
    own = [methods_of(keyword).get(id) for id in skills]
    if own and all(each and each.is_general for each in own):
        for name in listed_outcomes(raw):
            if name.upper() in DEGREES:
                message = "this is a general check, with no degrees: use 'success' and 'failure'"
                yield Problem(("on", name), message, at_key=True, code="unknown-outcome")
        if "seeking" in raw:
            message = "a called shot takes a C, and this check has no degrees"
            yield Problem(("seeking",), message, code="bad-value")
