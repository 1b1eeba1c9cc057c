"""Finds what stands in braces in an author's text, and says which kind of tag each is."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, cast

Kind = Literal[
    "value",
    "if",
    "else if",
    "else",
    "end if",
    "variation",  # as far as the colon of "{cycle:"
    "|",
    "}",
    "begin verse",
    "end verse",
    "drawing",  # the whole of one, with both its tags
    "end drawing",
    "brace",  # doubled, to be printed
    "unclosed",
]

_TAG = re.compile(
    r"""
    \{\{ | [|}]
    | \{ \s*+ (?P<order>sequence|cycle|shuffle) \s*+ :
    | \{ \s*+ begin \s++ drawing \s*+ (?: : (?P<description>[^{}]*+) )? \}
      (?P<drawn>.*?) (?: (?P<end>\{ \s*+ end \s++ drawing \s*+ \}) | \Z )
    | \{ (?P<inside> (?: '[^']*+' | "[^"]*+" | [^{}'"]++ ){0,1000}+ ) \}
    | \{
    """,
    re.VERBOSE | re.DOTALL,
)
_KEYWORD = re.compile(
    r"\s*+(?:(if|else\s++if)\b|(else|end\s++(?:if|verse|drawing)|begin\s++verse)\s*+\Z)"
)


class Tag(NamedTuple):
    kind: Kind
    start: int
    end: int
    found: re.Match[str]
    expression: range = range(0)  # where a value or a condition is


def tags_in(source: str) -> Iterator[Tag]:
    """Yield the tags in order. A bar or a closing brace is one only within a variation."""
    position = open_variations = 0
    while found := _TAG.search(source, position):
        start, position = found.span()
        if found["inside"] is not None:
            yield _in_braces(source, found)
        elif found["order"]:
            open_variations += 1
            yield Tag("variation", start, position, found)
        elif found["drawn"] is not None:
            yield Tag("drawing", start, position, found)
        elif found[0][0] == "{":
            yield Tag("brace" if found[0] == "{{" else "unclosed", start, position, found)
        elif open_variations:
            open_variations -= found[0] == "}"
            yield Tag("}" if found[0] == "}" else "|", start, position, found)
        elif source.startswith("}}", start):
            position += 1
            yield Tag("brace", start, position, found)


def _in_braces(source: str, found: re.Match[str]) -> Tag:
    start, end = found.span("inside")
    if keyword := _KEYWORD.match(source, start, end):
        kind = cast(Kind, " ".join(keyword[0].split()))
        return Tag(kind, *found.span(), found, range(keyword.end(), end))
    return Tag("value", *found.span(), found, range(start, end))


def is_one_lone_if(source: str) -> bool:
    """Say whether the whole text is an {if} with no {else}, and so may come to nothing."""
    text, depth = source.strip(), 0
    for tag in tags_in(text) if text.startswith("{") else ():
        depth += (tag.kind == "if") - (tag.kind == "end if")
        if depth == 0 or (depth, tag.kind) == (1, "else"):
            return tag.kind == "end if" and tag.end == len(text)
    return False


def layout_tags(source: str) -> list[Tag]:
    """List the drawings, and the tags that begin and end verse."""
    return [tag for tag in tags_in(source) if tag.kind in ("drawing", "begin verse", "end verse")]


def tags_in_variations(source: str) -> Iterator[Tag]:
    """Yield the tags that stand where a bar would divide wordings."""
    depth = 0
    for tag in tags_in(source):
        if depth:
            yield tag
        depth += (tag.kind == "variation") - (tag.kind == "}")


def with_bars_escaped(source: str) -> str:
    """Rewrite each bar that is only a character, so that it stays one within a variation."""
    in_tags = {at for tag in tags_in(source) for at in range(tag.start, tag.end)}
    return "".join(
        "{'|'}" if each == "|" and at not in in_tags else each for at, each in enumerate(source)
    )
