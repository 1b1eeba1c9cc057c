"""The markup that SugarCube and Harlowe share: links, variables, styles, HTML and comments."""

import html
import re
from bisect import bisect_left
from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar

from gravelight.authoring.twee.parts import (
    BOLD,
    HEADING,
    ITALIC,
    STAR,
    Assign,
    Jump,
    Leftover,
    Link,
    Part,
    Print,
    Words,
)
from gravelight.authoring.twee.passages import Passage, Spot
from gravelight.authoring.twee.terms import Term, constant, read_assignments, read_term
from gravelight.core.safe_text import printable

SHARED = {
    "comment": r"<!--.*?-->",
    "code": r"<script\b.*?</script>|<style\b.*?</style>|<%.*?%>",
    "tag": r"</?[A-Za-z][\w-]*(?:\s[^<>]*)?/?>",
    "address": r"\b(?:https?|ftp|file)://[^\s\[\]<>]+",
    "entity": r"&#?\w{1,32};",
    "style": r"//|''",
    "joint": r"\\[ \t]*\n|\n[ \t]*\\",
}
_TAGS = {"i": ITALIC, "em": ITALIC, "b": BOLD, "strong": BOLD, "br": "\n\n", "p": "\n\n"}
_BLOCKS = ("div", "li", "tr", "hr", "h1", "h2", "h3", "h4", "blockquote", "center")
_COMPUTED = re.compile(r"""[$_][A-Za-z]|["']|\w+\(.*\)$""")
_PASSAGE_ATTRIBUTE = re.compile(r"""data-(passage|setter)=(["'])(.*?)\2""")


def pattern(kinds: dict[str, str]) -> re.Pattern[str]:
    named = (f"(?P<{kind}>{each})" for kind, each in kinds.items())
    return re.compile("|".join(named), re.DOTALL | re.MULTILINE)


def verbatim(text: str) -> Words:
    return Words(text.replace("*", STAR))


class Markup:
    """Reads one passage from left to right. A story format adds its own kinds of token."""

    tokens: ClassVar[re.Pattern[str]]

    def __init__(self, passage: Passage, names: Collection[str]) -> None:
        self.passage = passage
        self.names = names
        self.text = passage.text
        self.at = 0
        self.joined = int("nobr" in passage.tags)  # above zero, line ends are only spaces
        self.line_ends = [each.start() for each in re.finditer("\n", self.text)]

    def read(self) -> list[Part]:
        raise NotImplementedError

    def words(self, text: str) -> Words:
        return Words(text.replace("\n", " ") if self.joined else text)

    def spot(self, start: int) -> Spot:
        """Return the piece of the file from `start` up to where reading has got."""
        line = self.passage.text_line + bisect_left(self.line_ends, start)
        return Spot(self.passage.file, line, self.text[start : self.at])

    def advance(self, parts: list[Part]) -> re.Match[str] | None:
        """Return the next token, and add the words before it to `parts`."""
        token = self.tokens.search(self.text, self.at)
        if words := self.text[self.at : token.start() if token else None]:
            parts.append(self.words(words))
        self.at = token.end() if token else len(self.text)
        return token

    def shared(self, token: re.Match[str]) -> list[Part]:
        text, spot = token[0], self.spot(token.start())
        match token.lastgroup:
            case "comment":
                return [Leftover(spot)]
            case "code":
                return [Leftover(spot, "scripts and styles are left out")]
            case "link":
                return [self.link(spot, text)]
            case "variable":
                return [Print(spot, read_term(text))]
            case "tag":
                return self.tag(spot)
            case "entity":
                return [verbatim(printable(html.unescape(text)))]
            case "style":
                return [Words(ITALIC if text == "//" else BOLD)]
            case "heading":
                return [Words(HEADING)]
            case "joint":
                return []
        return [verbatim(text)]

    def tag(self, spot: Spot) -> list[Part]:
        name = re.split(r"[\s/>]", spot.source.lstrip("</"))[0].lower()
        given = {key: value for key, _, value in _PASSAGE_ATTRIBUTE.findall(spot.source)}
        end = self.text.find(f"</{name}>", self.at)
        if "passage" in given and name in ("a", "button") and end >= 0:
            label, self.at = self.label(spot, self.text[self.at : end]), end
            jump = Jump(spot, constant(given["passage"]))
            return [Link(spot, label, [*assignments(spot, given.get("setter", "")), jump])]
        if name in _TAGS:
            return [Words(_TAGS[name])]
        gap: list[Part] = [Words("\n\n")] if name in _BLOCKS else []
        if spot.source.startswith("</"):  # its opening tag has been listed
            return gap
        return [*gap, Leftover(spot, f"the HTML tag <{name}> is left out")]

    def link(self, spot: Spot, written: str) -> Link:
        inside, _, setter = written[2:-2].partition("][")
        # The order in which Twine's editor tries them.
        if inside.strip() in self.names:
            label = target = inside
        elif "->" in inside:
            label, _, target = inside.rpartition("->")
        elif "<-" in inside:
            target, _, label = inside.partition("<-")
        elif "|" in inside:
            label, _, target = inside.rpartition("|")
        else:
            label = target = inside
        jump = Jump(spot, self.target(target.strip()))
        return Link(spot, self.label(spot, label or target), [*assignments(spot, setter), jump])

    def target(self, written: str) -> Term:
        if written in self.names or not _COMPUTED.match(written):
            return constant(written)
        term = read_term(written)
        return constant(written) if term.op == "unread" and written[0] != "$" else term

    def label(self, spot: Spot, written: str) -> list[Part]:
        passage = replace(self.passage, text=written, text_line=spot.line)
        return type(self)(passage, self.names).read()

    def labelled(self, spot: Spot, term: Term) -> list[Part]:
        return self.label(spot, str(term.value)) if term.op == "value" else [Print(spot, term)]


def assignments(spot: Spot, source: str) -> list[Part]:
    return [
        Assign(spot, name, term) if name else Leftover(spot, f"this is left out: {term.value}")
        for name, term in read_assignments(source)
    ]
