"""Says what an author probably meant by a key that its table does not have."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from gravelight.core.grammar import listed
from gravelight.core.matching import nearest, suggestion
from gravelight.story.sources.other_languages import translate_key, translate_line
from gravelight.story.validation.arguments import LINKS_WITH_VALUES, in_toml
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
    "wait": "time",
    "heal": "restore",
    **dict.fromkeys(("gender", "sex"), "pronouns"),
    **dict.fromkeys(("params", "args", "arguments"), "with"),
}
# Advice on a key, in a table that is known by a key of its own: only an item has 'stack'.
_BESIDE = {
    "stack": {
        **dict.fromkeys(
            ("uses", "charges", "max"),
            "write stack = true, give so many with 'amount', and 'take' one at each use",
        ),
        **dict.fromkeys(
            ("start", "starting", "owned", "carried"),
            "to start with it, 'give' it in the first node, with once = true",
        ),
        "plural": "a sheet shows Candle ×3; in text, write plural(count('ID'), 'candle')",
        **dict.fromkeys(
            ("sell", "buy", "sell_price", "buy_price"),
            "it has one 'price', and a choice may give its own: { sell = \"ID\", price = 1 }",
        ),
        "locked": "an item is offered while its 'when' holds, and is otherwise hidden",
    },
    "of": {
        "type": "its type is that of its first 'value'",
        **dict.fromkeys(("bar", "gauge", "meter"), "one with a 'label' and a 'max' has a bar"),
    },
    "into": {
        "default": "an empty answer gives the first value of the 'into' variable",
        **dict.fromkeys(("answer", "answers"), "write each under 'on', as on.raven = \"NODE\""),
    },
    "priority": {
        **dict.fromkeys(("repeat", "repeatable"), "it comes up again unless it has once = true"),
        **dict.fromkeys(("max", "limit"), "to limit a node in a deck: when = \"visits('ID') < 2\""),
        "cooldown": "a deck never plays a node twice running, unless no other is open",
    },
    "shortcut": dict.fromkeys(("weight", "priority"), "that is for a node in a 'deck'"),
    "pronouns": dict.fromkeys(("items", "inventory"), "hand them an item with 'give' and 'who'"),
    "draw": {
        "else": "for when no node is open, write on.empty",
        "with": "only a 'visit' or a 'call' gives values; set a variable first",
    },
    "goto": {"with": "it goes beside a 'visit' or a 'call'"},
}
# Words that are no steps, as they are answered among steps.
_NOT_STEPS = {
    "ending": 'an ending is a node of its own, so write a step that goes there: { goto = "ID" }',
    "text": 'a step shows words with { say = "..." }',
    **dict.fromkeys(
        ("recall", "recalls"), "a fact is asked about, as in when = \"recalls('NAME')\""
    ),
    "offer": "that is a key of a node, beside its 'choices'",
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


def in_this_table(
    key: str, table: Mapping[str, Any], keys: Collection[str], context: Context
) -> str:
    """Advise on a key by what stands beside it. `keys` are the table's own."""
    steps = table["do"][-2:] if isinstance(table.get("do"), list) else []  # once written inline
    tables = [each for each in (table, *steps) if isinstance(each, dict)]
    keys = {*keys, *(own for step in tables[1:] for own in step)}
    for step in tables:
        for link, section in LINKS_WITH_VALUES.items():
            if key in context.raw(section, step.get(link), "params"):
                return f"it is a parameter, so write with = {{ {key} = {in_toml(table[key])} }}"
    return next((each[key] for own, each in _BESIDE.items() if own in keys and key in each), "")


def as_a_variable(value: object, context: Context) -> str:
    """Return the end of the message for a value that tries to read a variable, and cannot."""
    words = re.findall(r"\w+", value) if isinstance(value, str) else ()
    if name := next((each for each in words if each in context.variables), None):
        return f"; it is fixed, and cannot be worked out from the variable '{name}'"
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
    if isinstance(value, list) and value and isinstance(value[0], dict) and key != "random":
        return Guess(f"; write '{holder}' for its steps", holder)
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
    if steps and key in _NOT_STEPS and ("do" in keys or "say" in keys):
        return Guess(f"; {_NOT_STEPS[key]}", "do")
    theirs = translate_key(key) if steps else None
    if theirs and near != theirs.ours:
        return Guess(f"; {theirs.advice}", theirs.ours)
    owners = [f"'{word}'" for word in keys if word in steps and key in steps[word].key_names()]
    if len(owners) > MOST_STEPS_NAMED:
        return Guess("; it goes with a step, such as 'check', in the same table")
    if owners:
        return Guess(f"; it goes with {listed(owners, 'or')}, in the same table")
    return Guess(suggestion(key, keys), near)
