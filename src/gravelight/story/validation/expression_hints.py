"""Our way to write what authors bring to an expression from ink, Twine and ChoiceScript."""

import ast
import re

from gravelight.story.sources.syntax import CURLY_QUOTES

_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_APOSTROPHE = re.compile(r"'[^']*\w'\w")
_CHANGE = "an expression only reads; change a variable with the step 'set' or 'add'"
_ROLL = "write roll('1d6') in a step"
_COUNT = "write count(name) for the length of a list"
_IN = "write 'Ada' in suspects for a list, or has('key') for an item"
_VISITS = "write visits('node') for how often play has been there"
_IN_THE_PARTY = "write party.includes('character')"
_MONEY = "money is in a variable under [vars], which goes by its own name here"
_PRONOUNS = "write actor.they, actor.them or actor.their, which suit whoever it is"
_WHOLE = "numbers are whole, and division rounds down"
_TIME = "write clock.time to show the time, or compare clock.hour and clock.minute"
_PLURAL = "write plural(fee, 'shilling'), which gives the number and the word"
_VERB = "write actor.verb('are') for a verb that suits their pronoun"
_CAPITAL = "write capitalise(name) for a capital first letter"
_WHO = "write {0}.name or {0}.short_name, and compare it with a name as it is shown, not an id"
_A_COMPANION = (
    "write a companion's name as plain words, other.name for whoever is with the lead, "
    "or party.includes('character')"
)
BY_THE_HOUR = 'compare the hour, as in "clock.hour >= 23"'
FAIRMATH = (
    'there is no fairmath, so write %+20 as add.trust = "(100 - trust) * 20 / 100", '
    'and %-20 as add.trust = "-(trust * 20 / 100)"'
)

# What is found in the source, outside its quotes. The first that fits is given.
_UNREADABLE = {
    f"[{''.join(CURLY_QUOTES)}]": "use straight quotes",
    "[−–—]": "write a minus as a plain hyphen, -",
    "[≥≤≠×÷]": "write >=, <=, !=, * or /",
    "[\u00a0\u202f\u3000]": "it has a special kind of space; type an ordinary one",
    r"\$?\{.*\}": "write a variable's name without braces here",
    r"^%\s*[-+]": FAIRMATH,
    r"^[*/%]\s*\w": 'a sum needs both its sides, as in set.pence = "pence * 2"',
    r"\$\w": "write a variable's name without '$'",
    r"&&|\bAND\b": "write 'and'",
    r"\|\||\bOR\b": "write 'or'",
    r"===|\beq\b": "compare with '=='",
    r"!==|<>|\b(neq|isnot)\b": "write '!=' for \"is not\"",
    r"=>|\bgte\b": "write '>='",
    r"=<|\blte\b": "write '<='",
    r"\bgt\b": "write '>'",
    r"\blt\b": "write '<'",
    r"[-+*/]=|(\+\+|--)\s*$|^~|^set\b|\w\s+to\s+\S": _CHANGE,
    r"(?<![=!<>])=(?!=)": "compare with '=='",
    r"\?.*:": "write 'a if condition else b'",
    r"\w\s*!?\?\s*\S|\w\s+(contains|has|hasnt|is in)\s": _IN,
    r"!(?!=)\s*[\w(]|\bNOT\b": "write 'not', as in \"not lit\"",
    r"\b(mod|modulo)\b": "write '%' for a remainder",
    r"\b\d+d\d+\b": "dice go in roll() and quotes, as in roll('2d6')",
    r"\b\d\d?:\d\d\b": BY_THE_HOUR,
    r"^(capitalise|lower|upper|plural)\s+\w": "its value goes in brackets, as in lower(name)",
    r"^(actor|lead|other)\.is\b": f"{_VERB}; to ask who it is, compare actor.name",
    r"^if\b": "leave out the 'if'",
    r"\b(elif|elseif|then)\b": "write 'a if condition else b'",
    r"\b(and|or)\s*[<>=!]": 'name the variable on both sides, as in "n > 1 and n < 5"',
    r"\b(has|knows|visited|visits|count)\s+['\w]": "its name goes in brackets, as in has('key')",
}
_OPERATORS: dict[type, str] = {
    ast.Is: "compare with '=='",
    ast.IsNot: "write '!=' for \"is not\"",
    ast.BitAnd: "write 'and', or join text with '+'",
    ast.BitOr: "write 'or'",
    ast.BitXor: "there are no powers; multiply with '*'",
    ast.Pow: "there are no powers; multiply with '*'",
    ast.Invert: "write 'not'",
}
_FUNCTIONS = {
    **dict.fromkeys(("random", "rand", "randint", "dice", "either", "list_random"), _ROLL),
    **dict.fromkeys(("len", "length", "list_count"), _COUNT),
    **dict.fromkeys(("contains", "includes"), _IN),
    **dict.fromkeys(("turns", "turns_since", "read_count"), _VISITS),
    **dict.fromkeys(("round", "floor", "ceil", "ceiling", "int", "float", "trunc"), _WHOLE),
    **{name: f"write {name}(...)" for name in ("min", "max", "abs")},
    **dict.fromkeys(("capitalise", "capitalize", "capital", "cap", "title"), _CAPITAL),
    **dict.fromkeys(("upperfirst", "toupperfirst", "ucfirst"), _CAPITAL),
    **dict.fromkeys(("lower", "lowercase", "tolowercase", "casefold"), "write lower(name)"),
    **dict.fromkeys(("upper", "uppercase", "touppercase"), "write upper(name)"),
    **dict.fromkeys(("plural", "pluralise", "pluralize"), _PLURAL),
    **dict.fromkeys(("time", "now"), _TIME),
    **dict.fromkeys(("verb", "are", "was", "were"), _VERB),
    **dict.fromkeys(("price", "cost"), "a price cannot be read; keep it in a variable to show it"),
    **{f"{who}.id": _WHO.format(who) for who in ("actor", "lead", "other")},
    "str": "to show a number among words, give it braces of its own",
    **dict.fromkeys(("hasvisited", "seen", "been"), "write visited('node')"),
    **dict.fromkeys(("remember", "remembers", "remembered"), "write recalls('fact')"),
    **dict.fromkeys(("has_item", "carries", "carrying", "owns", "holds"), "write has('item')"),
    **dict.fromkeys(("amount", "quantity"), "write count('item')"),
    **dict.fromkeys(("revealed", "known"), "write knows('handout')"),
    **dict.fromkeys(("joined", "in_party", "companion", "party.contains"), _IN_THE_PARTY),
    **dict.fromkeys(("money", "coins", "cash"), _MONEY),
    **dict.fromkeys(("he", "she", "him", "her", "his", "hers"), _PRONOUNS),
    "party.has": f"{_IN_THE_PARTY}, or has('item')",
}
_WORDS = {
    **dict.fromkeys(("true", "yes"), "write true"),
    **dict.fromkeys(("false", "no"), "write false"),
    **dict.fromkeys(
        ("null", "nil", "none", "undefined"), "a variable always has a value, such as 0 or ''"
    ),
    "money": _MONEY,
    **dict.fromkeys(("they", "them", "their", "he", "she"), _PRONOUNS),
    "party": _IN_THE_PARTY,
    **{who: _WHO.format(who) for who in ("actor", "lead", "other")},
    **dict.fromkeys(("player", "hero"), "write lead.name, or actor.name for whoever is acting"),
    "companion": _A_COMPANION,
    **dict.fromkeys(("clock", "time", "hour"), _TIME),
    "inventory": "write has('key') for an item",
}


def _ending(hint: str | None) -> str:
    return f"; {hint}" if hint else ""


def for_source(source: str) -> str:
    """Return the end of the message for an expression that cannot be parsed."""
    bare = _QUOTED.sub("'_'", source)
    if _APOSTROPHE.search(source) and re.search(r"'_'\w", bare):
        return "; an apostrophe ends text in 'single quotes', so put this in \"double\" ones"
    for pattern, hint in _UNREADABLE.items():
        if re.search(pattern, bare):
            return _ending(hint)
    if re.search("['\"]", _QUOTED.sub("", source)):
        return "; a quote is never closed"
    if bare.count("(") != bare.count(")") or bare.count("[") != bare.count("]"):
        return "; its brackets do not pair up"
    if len(re.findall(r"\bif\b", bare)) > len(re.findall(r"\belse\b", bare)):
        return "; 'a if condition' needs an 'else b', and else '' gives no text"
    return ""


def for_node(node: ast.expr) -> str:
    """Return the end of the message for Python that is no part of the language."""
    match node:
        case ast.BinOp(op=op) | ast.UnaryOp(op=op) | ast.Compare(ops=[op]):
            return _ending(_OPERATORS.get(type(op)))
        case ast.Constant(float()):
            return _ending(_WHOLE)
        case ast.Constant(None):
            return for_variable("none")
        case ast.Set([_]):
            return "; write a variable's name without braces here"
        case ast.List() | ast.Tuple():
            return "; a list goes after 'in', and \"count(name) == 0\" tests for an empty one"
    return ""


def for_function(name: str) -> str:
    """Return the end of the message for an unknown call or dotted name."""
    owner, _, word = name.lower().rpartition(".")
    if owner in ("companion", "player", "hero"):
        return for_variable(owner)
    return _ending(_FUNCTIONS.get(name) or _FUNCTIONS.get(word))


def for_variable(name: str) -> str:
    """Return the end of the message for an unknown variable."""
    return _ending(_WORDS.get(name.lower()))
