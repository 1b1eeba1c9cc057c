"""The markup that the story formats share: links, variables, styles, HTML and comments."""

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
    VERSE,
    Ask,
    Assign,
    Jump,
    Leftover,
    Link,
    Part,
    Print,
    Words,
)
from gravelight.authoring.twee.passages import Passage, Spot
from gravelight.authoring.twee.residue import code_in
from gravelight.authoring.twee.term_reader import Grammar
from gravelight.authoring.twee.terms import Term, constant
from gravelight.core.safe_text import printable

LINK = r"\[\[(?!\[)[^\]\n]+\]\]"
SHARED = {
    "comment": r"<!--.*?-->",
    "code": r"<script\b.*?</script>|<style\b.*?</style>",
    "tag": r"(?<!<)</?[A-Za-z][\w-]*(?:\s[^<>]*)?/?>",
    "address": r"\b(?:https?|ftp|file)://[^\s\[\]<>]+",
    "entity": r"&#?\w{1,32};",
    "joint": r"\\[ \t]*\n|\n[ \t]*\\",
}
STYLE = {"style": r"//|''"}
MARKDOWN = {
    "heading": r"^#{1,6}",
    "rule": r"^[ \t]*(?:-{3,}|\*{3,})[ \t]*$",
    "bullet": r"^[-*](?= +[^\s*])",
    "quotation": r"^>+",
    "underscores": r"(?<!\w)(?:_[^\W_][^_\n\[{<]*_|__[^\W_][^_\n\[{<]*__)(?!\w)",
    "picture": r"!?\[[^\[\]\n]*\]\([^()\n]*\)",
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
    grammar: ClassVar = Grammar()
    defers_jumps: ClassVar = False  # whether the code after a jump still runs

    def __init__(self, passage: Passage, names: Collection[str]) -> None:
        self.passage = passage
        self.names = names
        self.text = passage.text
        self.at = 0
        self.joined = int("nobr" in passage.tags)  # above zero, line ends are only spaces
        self.line_ends = [each.start() for each in re.finditer("\n", self.text)]
        self.code_starts = code_in(self.text)
        self.numbered = (0, 0)  # the line and number of the last item in a numbered list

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
            parts += self.words(words), *self.residue(self.at, self.at + len(words))
        self.at = token.end() if token else len(self.text)
        return token

    def residue(self, start: int, end: int) -> list[Part]:
        """Report each line of these words that still has something like code in it."""
        first, last = (bisect_left(self.code_starts, each) for each in (start, end))
        rows = {bisect_left(self.line_ends, each) for each in self.code_starts[first:last]}
        edges = [-1, *self.line_ends, len(self.text)] if rows else []
        why = f"this looks like code, but is not {type(self).__name__}'s, so it shows as text"
        file, top = self.passage.file, self.passage.text_line
        return [
            Leftover(
                Spot(file, top + row, self.text[edges[row] + 1 : edges[row + 1]]),
                why,
                is_inert=True,
            )
            for row in sorted(rows)
        ]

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
                return [Print(spot, self.grammar.term(text))]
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
            case "decoration" | "alignment":
                return [Leftover(spot, "this styling is left out")]
            case "rule":
                return [Words("\n\n")]
            case "bullet":
                return [Words(f"{VERSE}•")]
            case "number":
                line, number = self.numbered
                self.numbered = spot.line, number + 1 if spot.line == line + 1 else 1
                return [Words(f"{VERSE}{self.numbered[1]}. ")]
            case "quotation":
                return [Words(VERSE)]
            case "underscores":
                mark = BOLD if text.startswith("__") else ITALIC
                return [Words(f"{mark}{text.strip('_')}{mark}")]
            case "picture":
                lost = Leftover(spot, "this picture or web link is left out")
                return [lost] if text[0] == "!" else [lost, verbatim(text[1 : text.index("]")])]
        return [verbatim(text)]

    def tag(self, spot: Spot) -> list[Part]:
        name = re.split(r"[\s/>]", spot.source.lstrip("</"))[0].lower()
        given = {key: value for key, _, value in _PASSAGE_ATTRIBUTE.findall(spot.source)}
        end = self.text.find(f"</{name}>", self.at)
        if "passage" in given and name in ("a", "button") and end >= 0:
            label, self.at = self.label(spot, self.text[self.at : end]), end
            jump = Jump(spot, constant(given["passage"]))
            return [Link(spot, label, [*self.assignments(spot, given.get("setter", "")), jump])]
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
        body = [*self.assignments(spot, setter), jump]
        return Link(spot, self.link_label(spot, label or target), body)

    def link_label(self, spot: Spot, written: str) -> list[Part]:
        return self.label(spot, written)

    def target(self, written: str) -> Term:
        if written in self.names or not _COMPUTED.match(written):
            return constant(written)
        term = self.grammar.term(written)
        return constant(written) if term.op == "unread" and written[0] != "$" else term

    def label(self, spot: Spot, written: str) -> list[Part]:
        passage = replace(self.passage, text=written, text_line=spot.line)
        return type(self)(passage, self.names).read()

    def labelled(self, spot: Spot, term: Term) -> list[Part]:
        return self.label(spot, str(term.value)) if term.op == "value" else [Print(spot, term)]

    def assignments(self, spot: Spot, source: str) -> list[Part]:
        return [_assignment(spot, *each) for each in self.grammar.assignments(source)]


def _assignment(spot: Spot, name: str, term: Term) -> Part:
    match term:
        case Term("call", (Term("value", _, str(question)), *rest), "prompt") if name:
            return Ask(spot, name, rest[0] if rest else constant(""), question or "Your answer?")
    return Assign(spot, name, term) if name else Leftover(spot, f"this is left out: {term.value}")
