"""Lists of names: which names each can ever hold, so that a mistyped one is caught at load."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from gravelight.core.matching import suggestion
from gravelight.core.prompts import LONGEST_ANSWER
from gravelight.story.codes import Invalid
from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.sources.limits import MOST_NAMES
from gravelight.story.sources.strings import strings_in
from gravelight.story.vocabulary import Value


def read_names(raw: object) -> tuple[str, ...]:
    """Read a list of names, in which one that is repeated counts once."""
    if not isinstance(raw, list | tuple) or not all(isinstance(each, str) for each in raw):
        raise Invalid("wrong-type", 'a list holds names in quotes, such as ["Ada", "the vicar"]')
    names = tuple(dict.fromkeys(" ".join(each.split()) for each in raw))
    if len(names) > MOST_NAMES:
        raise Invalid("too-large", f"a list can hold at most {MOST_NAMES:,} names")
    if not all(0 < len(name) <= LONGEST_ANSWER for name in names):
        raise Invalid("bad-value", f"a name in a list has from 1 to {LONGEST_ANSWER} characters")
    return names


def fixed_name(written: str, parameters: Mapping[str, Value]) -> str | None:
    """Return the name that a step gives, or None if that is known only in play."""
    for parameter, value in parameters.items():
        written = written.replace(f"{{{parameter}}}", str(value)) if type(value) is str else written
    return None if "{" in written else " ".join(written.split())


def is_a_sum_on(variable: str, written: str) -> bool:
    """Whether what is given as a name tries to work out the list anew: "suspects + 'Ada'"."""
    name = re.escape(variable)
    return bool(re.search(rf"^\s*\{{?{name}\}}?\s*(\+|-\s*['\"{{]|- )|\+\s*{name}\s*$", written))


def names_ever_added(
    source_map: SourceMap, first: Mapping[str, tuple[str, ...]]
) -> dict[str, Collection[str]]:
    """Find what each list can hold. One is left out if a step adds a name that is not fixed."""
    found = {id: {name.casefold(): name for name in names} for id, names in first.items()}
    arguments: Mapping[Any, Mapping[str, Value]] = source_map.arguments
    for path, written in strings_in(source_map.data) if found else ():
        keys = [key for key in path[2:] if isinstance(key, str)]
        if keys[-2:-1] in (["add"], ["set"]) and keys[-1] in found:
            name = fixed_name(written, arguments.get(path[:2], {}))
            if name is None or is_a_sum_on(keys[-1], written):
                del found[keys[-1]]
            else:
                found[keys[-1]].setdefault(name.casefold(), name)
    return {id: dict.fromkeys(names.values()) for id, names in found.items()}


def check_name(name: str, variable: str, possible: Collection[str] | None) -> None:
    """Refuse a name that is not among those `possible` for the list, if they are known."""
    if possible is None or name in possible:
        return
    if twin := next((each for each in possible if each.casefold() == name.casefold()), None):
        message = f"'{name}' is spelt '{twin}' elsewhere in the list '{variable}'"
    else:
        hint = suggestion(name, possible) or "; no step adds it, or its 'of' leaves it out"
        message = f"the list '{variable}' never holds '{name}'{hint}"
    raise Invalid("unknown-name", message)
