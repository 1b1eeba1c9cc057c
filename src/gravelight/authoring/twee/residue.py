"""Recognises each story format's code, to guess the format and to find code left among words."""

import re

HARLOWE_MACRO = (
    r"\((?=(?:set|put|move|if|unless|else|else-?if|print|display|either|random|cond|nth|go-?to"
    r"|redirect|undo|(?:link|click|mouse|text|transition|t8n|input|force|cycling|seq)-[\w-]+|link"
    r"|click|live|event|after|hidden|show|hide|replace|append|prepend|for|font|colou?r|css|align"
    r"|enchant|prompt|confirm|alert|dialog|dropdown|history|a|dm|ds|(?:save|load)-?game):"
    r"(?:\)|\s*[\d$_?\"'(]|\s*(?:true|false|bind|not|when|each|visits)\b)|[a-z][\w-]*:[^()\n]*\)\[)"
)
SIGNS = {
    "SugarCube": r"<<[/=$\w-]",
    "Harlowe": rf"{HARLOWE_MACRO}|\|\w+[>)]\[|\](?:<|\()\w+\||\$\w+\[[^\]\n]* [^\]\n]*\]",
    "Chapbook": (
        r"\A(?:[\w.$]+(?: ?\(.*\))?:.*\n+)+--$"
        r"|^\[(?:(?:if|unless|after|align) .*|else|continued?|cont'd|append|note|JavaScript|CSS)\]$"
        r"|\{(?:(?:back|restart|reveal|cycling) link|link to|embed \w+|text input|dropdown menu)\b"
    ),
    "Snowman": r"<%",
}
_BROKEN = r"\[\[|\]\]|<<|>>|<!--|/\*|/%|\$\{\w|\bimg\[|(?<!\S)\?[A-Za-z]\w+"
_ANY = re.compile("|".join([*SIGNS.values(), _BROKEN]), re.MULTILINE)


def code_in(text: str) -> list[int]:
    """Return each position at which something begins that looks like code in any format."""
    return [found.start() for found in _ANY.finditer(text)]


def likeliest_format(texts: list[str]) -> str:
    """Name the format whose code is commonest in the texts, or nothing if they have none."""
    counts = {
        name: sum(len(re.findall(signs, text, re.MULTILINE)) for text in texts)
        for name, signs in SIGNS.items()
    }
    return max(counts, key=counts.__getitem__) if any(counts.values()) else ""
