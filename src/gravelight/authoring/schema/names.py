"""The schemas of words and names, which the loader matches whatever their case and hyphens."""

from collections.abc import Iterable
from typing import Any

from gravelight.core.matching import loose
from gravelight.story.vocabulary import LooseNames

Schema = dict[str, Any]


def words(offered: Iterable[str], aliases: Iterable[str] = ()) -> Schema:
    """Return a schema with an enum for editors to offer, and a pattern for other spellings."""
    offered = list(offered)
    forms = dict.fromkeys(map(loose, [*offered, *aliases]))
    pattern = "|".join("[-_ .']*".join(map(_in_either_case, form)) for form in forms)
    return {"type": "string", "anyOf": [{"enum": offered}, {"pattern": f"^({pattern})$"}]}


def _in_either_case(letter: str) -> str:
    # JSON Schema's patterns have no flag for it.
    return f"[{letter}{letter.upper()}]" if letter.isalpha() else letter


def any_text(offered: Iterable[str]) -> Schema:
    return {"type": "string", "anyOf": [{"enum": list(offered)}, {"type": "string"}]}


def system_names(names: LooseNames, *, author_can_add: bool) -> Schema:
    return any_text(names.ids) if author_can_add else words(names.ids, names.aliases)
