"""Explains a name that exists, but as another kind of thing than the key takes."""

import re
from collections.abc import Callable, Container, Mapping
from typing import Any

from gravelight.core.matching import loose, nearest
from gravelight.story.sources.other_languages import translate_key

# What a name is and how to use it, by the section that has it.
_USES = {
    "items": (
        "an item: hand it over with 'give' or 'take', and ask about it with has('{0}') or "
        "count('{0}')"
    ),
    "handouts": "a handout: show it with 'reveal', and ask about it with knows('{0}')",
    "characters": (
        "a character: bring them in with 'join', send them off with 'leave', and ask about them "
        "with party.includes('{0}')"
    ),
    "vars": "a variable: change it with 'set' or 'add', and ask about it by its bare name, {0}",
    "decks": "a deck: play one of its nodes with 'draw'",
    "routines": "a routine: run it with 'call'",
    "nodes": "a node: go there with 'goto' or 'visit', and ask about it with visited('{0}')",
    "questions": (
        "a question: put it to the player with 'conclude', and ask about it with theory('{0}') "
        "or solved('{0}')"
    ),
    "triggers": "a trigger, which fires by itself",
    "remembered": "a fact: ask about it with recalls('{0}'), and undo it with remember.{0} = false",
}
# Likelier advice, by the section that was wanted and the one that has the name.
_MIX_UPS = {
    ("routines", "nodes"): "a node: play it and come back with 'visit', or go there with 'goto'",
    ("decks", "nodes"): "a node: play it with 'visit', or put it in a deck with 'deck'",
    ("skills", "items"): (
        "an item: one with steps in its own 'do' is offered to the player, and 'take' uses it up"
    ),
}
# Ways to write more than the id, which is in a group, with what to do instead.
_AROUND_AN_ID = {
    r"""['"](.+)['"]""": "take away the inner quotes",
    r"\$?\{(.+)\}|\$(.+)": "write the name alone, with no braces or '$'",
}
_AROUND_AN_ID_OF = {
    "items": {r"\d+ ?x? (.+)|(.+) [x×]?\d+": "say how many beside it, as in amount = 3"},
    **{
        section: {r"([\w-]+) ?\(.+\)": "its values go beside it, as in with = { cost = 3 }"}
        for section in ("nodes", "routines")
    },
}


class Deferred:
    """Ids that take a search to find, so are looked for only when a fault needs them."""

    def __init__(self, find: Callable[[], Container[str]]) -> None:
        self._find = find

    def __contains__(self, name: object) -> bool:
        return name in self._find()


def other_kind(name: str, wanted: str, sections: Mapping[str, Any]) -> str:
    """Return the end of a message, or nothing if the name is no likely mix-up."""
    if wanted == "vars" and (hint := as_a_label(name, sections.get("vars", {}))):
        return hint
    if hint := _more_than_an_id(name, wanted, sections):
        return hint
    for section, use in _USES.items():
        is_likely = wanted in _USES or (wanted, section) in _MIX_UPS
        if is_likely and section != wanted and name in sections.get(section, ()):
            near = nearest(name, sections.get(wanted, ()))
            also = f"; or did you mean '{near}'?" if near else ""
            return f"; '{name}' is {_MIX_UPS.get((wanted, section), use).format(name)}{also}"
    theirs = translate_key(name) if wanted == "nodes" else None  # such as ink's END
    if theirs and theirs.ours in ("ending", "back") and not nearest(name, sections[wanted]):
        return f"; {theirs.advice}"
    return ""


def _more_than_an_id(name: str, wanted: str, sections: Mapping[str, Any]) -> str:
    if wanted != "vars" and name[:1] == "{" and name[1:-1] in sections.get("vars", ()):
        return "; an id is fixed and cannot come from a variable, so choose between ids with 'if'"
    for pattern, advice in (_AROUND_AN_ID | _AROUND_AN_ID_OF.get(wanted, {})).items():
        found = re.fullmatch(pattern, name)
        if found and found[found.lastindex or 0] in sections.get(wanted, ()):
            return f"; {advice}"
    return ""


def as_a_label(name: str, variables: Mapping[str, Any]) -> str:
    """Return the end of a message, if the name is the label of one of these entries of [vars]."""
    for id, raw in variables.items():
        if isinstance(raw, dict) and "label" in raw and loose(str(raw["label"])) == loose(name):
            return f"; that is only the label of the variable '{id}'"
    return ""


def as_a_property(dotted: str, sections: Mapping[str, Any]) -> str:
    """Return the end of the message for a name such as wren.name, which no thing has."""
    owner = dotted.partition(".")[0]
    if owner in sections.get("characters", ()):
        return (
            "; only 'actor', 'lead' and 'other' take a dot, so write this character's name and "
            f"pronouns as plain words, and ask about them with party.includes('{owner}')"
        )
    for section, use in _USES.items():
        if owner in sections.get(section, ()):
            return f"; '{owner}' takes no dot, as it is {use.format(owner)}"
    return ""
