"""Says what an author probably meant by a key that its table does not have."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from gravelight.core.grammar import listed
from gravelight.core.matching import nearest, suggestion
from gravelight.story.sources.other_languages import translate_key, translate_line
from gravelight.story.vocabulary import Context

MOST_STEPS_NAMED = 4
# Other words for a key, which are answered only in a table that has it.
_SYNONYMS = {
    **dict.fromkeys(("to", "from", "by", "character"), "who"),
    **dict.fromkeys(("count", "quantity", "number"), "amount"),
    **dict.fromkeys(("description", "desc", "body"), "text"),
    **dict.fromkeys(("steps", "actions", "effect", "effects"), "do"),
    "cost": "price",
    "chance": "weight",
}
# A node's keys, as they are answered among steps.
_OF_A_NODE = {
    "ending": 'an ending is a node of its own, so write a step that goes there: { goto = "ID" }',
    "text": 'a step shows words with { say = "..." }',
    "deck": 'that puts a node in a deck; to play one of its nodes, write draw = "NAME"',
}


class Guess(NamedTuple):
    hint: str  # the end of a message
    meant: str | None = None  # the key that it stands for


def as_a_link(key: str, value: object, context: Context) -> str:
    """Explain [[hall]] on a line of its own, which to TOML is the header of a list of tables."""
    is_a_header = isinstance(value, list) and value and isinstance(value[0], dict)
    if is_a_header and nearest(key, context.written.get("nodes", ())):
        return translate_line(f"[[{key}]]")
    return ""


def as_a_loose_step(
    key: str, table: Mapping[str, Any], keys: Collection[str], steps: Mapping[str, Any]
) -> Guess | None:
    """Explain a step written straight into a table whose steps go in a list."""
    holder = next((each for each in ("do", "then") if each in keys), None)
    if holder is None or key in keys:
        return None
    if key == "if" and "when" in keys and not table.keys() & {"else", "when"}:
        return Guess("; its condition is written when = ...", "when")
    if key == "then" and holder == "do" and "if" not in keys and "else" not in table:
        return Guess("; its steps go in a list: do = [{ ... }]", holder)
    if key not in steps:
        return None
    value = table[key]
    step = f'{key} = "{value}"' if isinstance(value, str) and len(value) < 30 else f"{key} = ..."
    step = f"{key}.{next(iter(value))} = ..." if isinstance(value, dict) and value else step
    return Guess(f"; its steps go in a list: {holder} = [{{ {step} }}]", holder)


def guess_at(key: str, keys: Collection[str], steps: Mapping[str, Any]) -> Guess:
    """Explain a key that is not among `keys`. `steps` is empty outside an adventure."""
    near = nearest(key, keys)
    if key in steps and not near:
        return Guess("; that is a step, and goes in a node, a choice or a 'do'")
    if steps and not near and (ours := _SYNONYMS.get(key)) and ours in keys:
        return Guess(f"; write '{ours}'", ours)
    if steps and key in _OF_A_NODE and ("do" in keys or "say" in keys):
        return Guess(f"; {_OF_A_NODE[key]}", "do")
    theirs = translate_key(key) if steps else None
    if theirs and near != theirs.ours:
        return Guess(f"; {theirs.advice}", theirs.ours)
    owners = [f"'{word}'" for word in keys if word in steps and key in steps[word].key_names()]
    if len(owners) > MOST_STEPS_NAMED:
        return Guess("; it goes with a step, such as 'check', in the same table")
    if owners:
        return Guess(f"; it goes with {listed(owners, 'or')}, in the same table")
    return Guess(suggestion(key, keys), near)
