"""Recognises slips in braces, and the habits of other story languages, and says what to write."""

import re

from gravelight.core.matching import nearest

_IF = "{if lit}this{else}that{end if}"
_ORDERS = ("sequence", "cycle", "shuffle")
_ONCE_EACH = "{sequence: a | b | }, whose last wording is empty"
_INK_SIGNS = {"&": "{cycle: a | b}", "~": "{shuffle: a | b}", "!": _ONCE_EACH}
_OTHER_ORDERS = {
    "stopping": "{sequence: a | b}",
    "once": _ONCE_EACH,
    "random": "{shuffle: a | b}",
    "either": "{shuffle: a | b}",
}
_LONGEST_LOOK = 1000  # characters
_QUOTED = r"""(?<!\w)'[^']*'(?!\w)|"[^"]*\""""
_TAGS = r"(?:if|else|end\s+(?:if|verse|drawing)|begin\s+(?:verse|drawing))\b"

# Each pattern is matched against all that is in the braces.
_MISWRITTEN = {
    r"end[-_]?if|/\s*if|fi": "write {end if}, as two words",
    r"end|/": "say what ends here: {end if}, {end verse} or {end drawing}",
    r"(?:elif|elsif|else[-_]?if)\b.*": "write {else if …}, as two words",
    r"otherwise|else\s*:": "write {else}",
    r"[\w.]+\s*\|\s*(?:capitali[sz]e|title|upper|lower)": (
        "write {capitalise(name)}, {upper(name)} or {lower(name)}"
    ),
    r"clock\.(?:hour|minute)\s*:\s*\d+d?": "for the time of day, write {clock.time}",
    r"": "these braces are empty; put a value in them, or write '{{}}' to show them",
    r"#.*": "a note to yourself goes outside the text, after a #",
    r"unless\s.*": "write {if not …}",
    r"(?:end|/)[-_\s]*(?:sequence|cycle|shuffle)": (
        "the wordings go inside one pair of braces, with no end tag: {cycle: a | b}"
    ),
    r"(?:(?:begin|start|end|/)[-_\s]*)?(?:verse|poem)": (
        "verse goes between {begin verse} and {end verse}"
    ),
    r"(?:(?:begin|start|end|/)[-_\s]*)?drawing|begin\s+drawing\b.*": (
        "a drawing goes between {begin drawing} and {end drawing}; "
        "describe it after a colon, as in {begin drawing: A plan of the crypt}"
    ),
    r"begin\s+\w.*": "only {begin verse} and {begin drawing} can begin here",
    r"end\s+(?!if\s.*\belse\b)\w+.*": "only {end if}, {end verse} and {end drawing} can end here",
    r"else\s+(?!if\b).*": "{else} stands alone, with its words after it; or write {else if …}",
}


def slip_at(source: str, start: int) -> str:
    """Explain the faulty braces that open at `start`, or return nothing if it is no known slip."""
    written = source[start + 1 : start + _LONGEST_LOOK]
    inside, closed, _ = re.sub(_QUOTED, "''", written).partition("}")
    inside = " ".join(inside.split())
    if not closed:
        return ""
    if source.endswith("@", 0, start):
        return f"ChoiceScript's @{{…}} is written {_IF} here"
    if re.match(_TAGS, inside.lower()) and not re.match(_TAGS, inside):
        return "write the words of a tag in small letters, as in {if lit} and {end if}"
    for pattern, advice in _MISWRITTEN.items():
        if re.fullmatch(pattern, inside.lower()):
            return advice
    return _alternatives(inside) or _apostrophe(inside)


def _alternatives(inside: str) -> str:
    has_bar = re.search(r"(?<!\|)\|(?!\|)", inside)
    head, colon, _ = (each.strip() for each in inside.partition(":"))
    if has_bar and inside[0] in _INK_SIGNS:
        return f"ink's {{{inside[0]}a|b}} is written {_INK_SIGNS[inside[0]]}"
    if (first := inside.partition(" ")[0]) in _ORDERS and (has_bar or first != inside):
        return f"put a colon after '{first}', as in {{{first}: a | b}}"
    if colon and head.lower() in _OTHER_ORDERS:
        return f"for '{head}', write {_OTHER_ORDERS[head.lower()]}"
    if colon and has_bar and (order := nearest(head, _ORDERS)):
        return f"there is no '{head}'; did you mean '{order}'?"
    if colon and not re.search(r"\{|(?<!\|)\|(?!\|)", head):
        if re.fullmatch(r"[\w.]+:[<>^+,.\d]+[a-z%]?", inside):
            return "a value takes no format after a colon"
        return f"words that depend on a condition go outside its braces, with no colon: {_IF}"
    if has_bar and re.search(r"^(?:else )?if\b|^'' if ", inside):
        return "in a condition, write 'or' for '|'"
    if has_bar:
        return (
            "say how these wordings take turns: {sequence: a | b}, {cycle: a | b} "
            "or {shuffle: a | b}"
        )
    return ""


def _apostrophe(inside: str) -> str:
    if "{" in inside or not re.search(r"\w'\w|s' ", inside):
        return ""
    return (
        "an apostrophe in braces is read as a quotation mark; put such words outside them, as in "
        "{if lit}it's lit{end if} and {actor.name}'s, or in double quotes"
    )


def dollar_hint(source: str, start: int) -> str:
    """Return more to say of a faulty value, if it is written as ChoiceScript's are."""
    if source.endswith(("$", "$!", "$!!"), 0, start):
        return "; and ChoiceScript's ${name} is just {name} here, since a '$' is printed"
    return ""
