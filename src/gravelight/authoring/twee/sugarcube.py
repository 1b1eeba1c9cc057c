"""Reads a passage in SugarCube, or in the Twine 1 formats that it grew from."""

import re
from typing import NamedTuple

from gravelight.authoring.twee.markup import SHARED, Markup, assignments, pattern, verbatim
from gravelight.authoring.twee.parts import (
    STAR,
    Assign,
    If,
    Include,
    Jump,
    Leftover,
    Link,
    Part,
    Print,
    Words,
    postponed,
    silenced,
)
from gravelight.authoring.twee.passages import Spot
from gravelight.authoring.twee.terms import PREVIOUS, QUOTED, Term, constant, read_term

_LINK = r"\[\[(?!\[)[^\n]*?\]\](?!\])"
_ARGUMENT = re.compile(rf"{_LINK}|{QUOTED}|`[^`]*`|\S+")
_MACRO = re.compile(r"<<(else\s+if\b|/?[\w-]+|=)?(.*)>>", re.DOTALL)
_ONE_LINE_QUOTE = r"""(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')"""
_SHOWS = re.compile(r"<<(replace|append|prepend)\b")  # a link's insides are otherwise silent
_LINKS = ("link", "button", "click")
_REVEALS = ("linkreplace", "linkappend", "linkprepend")
_CODE = ("script", "widget", "for", "repeat")  # their insides mean nothing without them


class _Macro(NamedTuple):
    name: str
    arguments: str
    spot: Spot


class SugarCube(Markup):
    tokens = pattern(
        {
            "macro": rf"<<(?=[/=$\w-])(?:{_ONE_LINE_QUOTE}|[^<>]|<(?!<)|>(?!>))*+>>",
            "image": r"\[[<>]?img\[[^\n]*?\]\]",
            "link": _LINK,
            "verbatim": r'""".*?"""|\{\{\{.*?\}\}\}|<nowiki>.*?</nowiki>',
            **SHARED,
            "comment": r"<!--.*?-->|/\*.*?\*/|/%.*?%/",
            "dollar": r"\$\$",
            "variable": r"(?:\$|(?<!\w)_)[A-Za-z][\w$]*(?:\.[A-Za-z]\w*|\[[^\[\]\n]+\])*",
            "span": r"@@(?:[.#][\w.#-]+;|[\w-]+:[^;\n]+;)+",
            "decoration": r"@@|__(?=\w)(?!_)|(?<=[^\s_])__(?!_)",
            "heading": r"^!{1,6}",
            "bullet": r"^\*+(?= +[^\s*])",
        }
    )

    def read(self) -> list[Part]:
        return self.block()[0]

    def words(self, text: str) -> Words:
        return super().words(text.replace("*", STAR))

    def block(self, *stops: str) -> tuple[list[Part], _Macro | None]:
        """Read up to one of the macros in `stops`. Return the parts, and that macro."""
        parts: list[Part] = []
        while token := self.advance(parts):
            if token.lastgroup != "macro":
                parts += self.inline(token)
                continue
            found = _MACRO.match(token[0])
            assert found
            name = "".join((found[1] or "print").split())  # Twine 1 prints with <<$name>>
            name = re.sub(r"^end(?=.)", "/", name) if name not in self.names else name
            macro = _Macro(name, found[2].strip(), self.spot(token.start()))
            if name in stops:
                return _jumps_last(parts), macro
            parts += self.macro(macro, token.start())
        return _jumps_last(parts), None

    def inline(self, token: re.Match[str]) -> list[Part]:
        text, spot = token[0], self.spot(token.start())
        match token.lastgroup:
            case "verbatim":
                return [verbatim(text[8:-9] if text[0] == "<" else text[3:-3])]
            case "image":
                _, _, link = text.partition("][")
                lost = Leftover(spot, "this picture is left out")
                return [lost, self.link(spot, f"[[{link}")] if link else [lost]
            case "span":
                return [Leftover(spot, "this styling is left out")]
            case "dollar" | "bullet" | "decoration":
                return [Words({"$": "$", "*": "•"}.get(text[0], ""))]
        return self.shared(token)

    def macro(self, macro: _Macro, start: int) -> list[Part]:
        name, source, spot = macro
        given = _ARGUMENT.findall(source)
        match name:
            case "set" | "run" | "remember" if source:
                return assignments(spot, source)
            case "unset" if source:
                names = re.findall(r"[$_]\w+", source)
                return [Assign(spot, each, constant(False)) for each in names]
            case "print" | "=" | "-":
                return [Print(spot, read_term(source))]
            case "if":
                return self.branches(macro)
            case "switch":
                before, first = self.block("case", "default", "/switch")
                return [*silenced(before), *self.cases(read_term(source), first)]
            case "goto" if given:
                return [Jump(spot, self.argument(spot, source))]
            case "include" | "display" if given:
                return [Include(spot, self.argument(spot, given[0]))]
            case "back" | "return":
                label = given[0] if given else name.title()
                return [self.clickable(spot, [label], [], PREVIOUS)]
            case "choice" if given:
                return [
                    self.clickable(spot, [*given[1:2], given[0]], [], self.argument(spot, given[0]))
                ]
            case "actions" if given:
                return [self.clickable(spot, [e], [], self.argument(spot, e)) for e in given]
            case "nobr":
                self.joined += 1
                inside, _ = self.block("/nobr")
                self.joined -= 1
                return inside
            case "silently" | "silent":
                return silenced(self.block(f"/{name}")[0])
            case "textbox" | "numberbox" if len(given) > 1:
                lost = Leftover(spot, f"<<{name}>> asks nothing here; the default answer is used")
                onward = [
                    self.clickable(spot, ["Continue", e], []) for e in given[2:3] if e[0] in "\"'["
                ]
                variable = given[0].strip("\"'")
                return [lost, *assignments(spot, f"{variable} = {given[1]}"), *onward]
        end = self.text.find(f"<</{name}>>", self.at)
        if name in (*_LINKS, *_REVEALS) and given:
            body = self.block(f"/{name}")[0] if end >= 0 else []
            if name in _LINKS:
                shows = _SHOWS.search(self.text, start, self.at)
                return [self.clickable(spot, given, body if shows else silenced(body))]
            return [Link(spot, self.labelled(spot, self.argument(spot, given[0])), body, once=True)]
        if name in _CODE and end >= 0:
            self.at = end + len(f"<</{name}>>")
            return [Leftover(self.spot(start), f"<<{name}>> is left out, with all that is in it")]
        if name in self.names and not source:  # Twine 1's short form of <<display>>
            return [Include(spot, constant(name))]
        if name in ("else", "elseif", "/if"):
            return [Leftover(spot, f"this <<{name}>> belongs to no <<if>>")]
        if end < 0:
            return [Leftover(spot, f"<<{name}>> is left out")]
        inside = postponed(spot, self.block(f"/{name}")[0])
        return [Leftover(spot, f"<<{name}>> is left out; what is in it is kept"), *inside]

    def branches(self, macro: _Macro) -> list[Part]:
        then, stop = self.block("elseif", "else", "/if")
        otherwise: list[Part] = []
        if stop and stop.name == "elseif":
            otherwise = self.branches(stop)
        elif stop and stop.name == "else":
            otherwise, stop = self.block("/if")
        found = If(macro.spot, read_term(macro.arguments), then, otherwise)
        why = "this <<if>> is never closed, so it runs to the end of the passage"
        return [found] if stop else [Leftover(macro.spot, why), found]

    def cases(self, subject: Term, case: _Macro | None) -> list[Part]:
        if case is None or case.name == "/switch":
            return []
        body, following = self.block("case", "default", "/switch")
        rest = self.cases(subject, following)
        if case.name == "default":
            return body
        values = [self.argument(case.spot, each) for each in _ARGUMENT.findall(case.arguments)]
        tests = tuple(Term("==", (subject, value)) for value in values)
        return [If(case.spot, Term("or", tests) if tests else constant(False), body, rest)]

    def argument(self, spot: Spot, written: str) -> Term:
        if re.fullmatch(_LINK, written):
            jump = self.link(spot, written).body[-1]
            assert isinstance(jump, Jump)
            return jump.target
        term = read_term(written.strip("`"))
        return constant(written) if term.op == "unread" and written[0].isalpha() else term

    def clickable(
        self, spot: Spot, given: list[str], body: list[Part], target: Term | None = None
    ) -> Link:
        """Make a link from one in brackets, or from a label and perhaps a passage."""
        if re.fullmatch(_LINK, given[0]):
            link = self.link(spot, given[0])
            return Link(spot, link.label, _jumps_last([*body, *link.body]))
        target = target or (self.argument(spot, given[1]) if given[1:] else None)
        label = self.labelled(spot, self.argument(spot, given[0]))
        return Link(spot, label, [*body, Jump(spot, target)] if target else body)


def _jumps_last(parts: list[Part]) -> list[Part]:
    """Move each jump to the end, since <<goto>> lets what follows it run first."""
    return sorted(parts, key=lambda part: isinstance(part, Jump))
