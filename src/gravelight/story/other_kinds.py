"""Explains a name that exists, but as another kind of thing than the key takes."""

from collections.abc import Container, Mapping

# By the section that was wanted, and then the one that has the name.
_MIX_UPS = {
    "routines": {"nodes": "a node: play it and come back with 'visit', or go there with 'goto'"},
    "nodes": {
        "routines": "a routine: run it with 'call'",
        "decks": "a deck: play one of its nodes with 'draw'",
        "handouts": "a handout: show it with 'reveal'",
    },
    "decks": {"nodes": "a node: play it with 'visit', or put it in a deck with 'deck'"},
    "items": {
        "handouts": "a handout: show it with 'reveal', and ask about it with knows()",
        "vars": "a variable: change it with 'set' or 'add'",
    },
    "handouts": {"items": "an item: hand it over with 'give', and ask about it with has()"},
}


def other_kind(name: str, wanted: str, sections: Mapping[str, Container[str]]) -> str:
    """Return the end of a message, or nothing if the name is no likely mix-up."""
    for section, words in _MIX_UPS.get(wanted, {}).items():
        if name in sections.get(section, ()):
            return f"; '{name}' is {words}"
    return ""
