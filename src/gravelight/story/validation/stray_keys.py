"""Says what an author probably meant by a key that its table does not have."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from gravelight.core.grammar import listed
from gravelight.core.matching import nearest, suggestion
from gravelight.story.sources.other_languages import translate_key, translate_line
from gravelight.story.vocabulary import Context

MOST_STEPS_NAMED = 4


class Guess(NamedTuple):
    hint: str  # the end of a message
    meant: str | None = None  # the key that it stands for


def as_a_link(key: str, value: object, context: Context) -> str:
    """Explain [[hall]] on a line of its own, which to TOML is the header of a list of tables."""
    is_a_header = isinstance(value, list) and value and isinstance(value[0], dict)
    if is_a_header and nearest(key, context.written.get("nodes", ())):
        return translate_line(f"[[{key}]]")
    return ""


def guess_at(key: str, keys: Collection[str], steps: Mapping[str, Any]) -> Guess:
    """Explain a key that is not among `keys`. `steps` is empty outside an adventure."""
    near = nearest(key, keys)
    theirs = translate_key(key) if steps else None
    if theirs and near != theirs.ours:
        return Guess(f"; {theirs.advice}", theirs.ours)
    owners = [f"'{word}'" for word in keys if word in steps and key in steps[word].key_names()]
    if len(owners) > MOST_STEPS_NAMED:
        return Guess("; it goes with a step, such as 'check', in the same table")
    if owners:
        return Guess(f"; it goes with {listed(owners, 'or')}, in the same table")
    return Guess(suggestion(key, keys), near)
