"""Reads a passage in SugarCube, or in the Twine 1 formats that it grew from."""

import html
import re
from typing import NamedTuple

from gravelight.authoring.twee.markup import SHARED, STYLE, Markup, pattern, verbatim
from gravelight.authoring.twee.parts import (
    STAR,
    Ask,
    Assign,
    If,
    Include,
    Jump,
    Leftover,
    Link,
    Part,
    Print,
    Words,
    flag,
    menu,
    postponed,
    silenced,
    withheld,
)
from gravelight.authoring.twee.passages import Spot
from gravelight.authoring.twee.residue import code_in
from gravelight.authoring.twee.term_reader import QUOTED
from gravelight.authoring.twee.terms import PREVIOUS, UNDO, Term, constant, negation, variable
from gravelight.core.safe_text import printable

_LINK = r"\[\[(?!\[)[^\n]*?\]\](?!\])"
_ARGUMENT = re.compile(rf"{_LINK}|{QUOTED}|`[^`]*`|\S+")
_MACRO = re.compile(r"<<(else\s+if\b|/?[\w-]+|=)?(.*)>>", re.DOTALL)
_ONE_LINE_QUOTE = r"""(?:"(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+')"""
_SHOWS = re.compile(r"<<(replace|append|prepend)\b")  # a link's insides are otherwise silent
_LINKS = ("link", "button", "click")
_REVEALS = ("linkreplace", "linkappend", "linkprepend")
_CODE = ("script", "widget", "for", "repeat")  # their insides mean nothing without them
_SHOWN_ANYWAY = ("timed", "done", "replace", "append", "prepend", "capture", "type", "do")


class _Macro(NamedTuple):
    name: str
    arguments: str
    spot: Spot


class SugarCube(Markup):
    defers_jumps = True
    tokens = pattern(
        {
            "macro": rf"<<(?=[/=$\w-])(?:{_ONE_LINE_QUOTE}|[^<>]|<(?!<)|>(?!>))*+>>",
            "image": r"\[[<>]?img\[[^\n]*?\]\]",
            "link": _LINK,
            "verbatim": r'""".*?"""|\{\{\{.*?\}\}\}|<nowiki>.*?</nowiki>',
            **SHARED,
            **STYLE,
            "comment": r"<!--.*?-->|/\*.*?\*/|/%.*?%/",
            "dollar": r"\$\$",
            "variable": r"(?:\$|(?<!\w)_)[A-Za-z][\w$]*(?:\.[A-Za-z]\w*|\[[^\[\]\n]+\])*",
            "span": r"@@(?:[.#][\w.#-]+;|[\w-]+:[^;\n]+;)+",
            "rule": r"^-{4,}[ \t]*$",
            "dash": r"--",
            "decoration": r"==|~~|\^\^",
            "underline": r"@@|__(?=\w)(?!_)|(?<=[^\s_])__(?!_)",
            "heading": r"^!{1,6}",
            "bullet": r"^\*+(?= +[^\s*])",
            "number": r"^#+",
            "quotation": r"^>+|^<<<$",
            "table": r"^\|(?=[^\n]*\|[fhck]?$)",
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
                return parts, macro
            parts += self.macro(macro, token.start())
        return parts, None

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
            case "table":
                return [Leftover(spot, "this row of a table shows as written"), Words(text)]
            case "dollar" | "dash" | "underline":
                return [Words({"$$": "$", "--": "—"}.get(text, ""))]
        return self.shared(token)

    def link_label(self, spot: Spot, written: str) -> list[Part]:
        """Read the label of a link in brackets, which is an expression or else has no markup."""
        term = self.grammar.term(written)
        if written.strip()[:1] in ("$", "_", '"', "'") and term.op != "unread":
            return [Print(spot, term)]
        if code_in(written) or re.search(r"\$[A-Za-z]|//|''|</?[a-z]+>", written):
            why = "SugarCube reads no markup in this link's label, so it shows as written"
            return [Leftover(spot, why, is_inert=True), verbatim(written)]
        return [verbatim(printable(html.unescape(written)))]

    def macro(self, macro: _Macro, start: int) -> list[Part]:
        name, source, spot = macro
        given = _ARGUMENT.findall(source)
        match name:
            case "set" | "run" | "remember" if source:
                return self.assignments(spot, source)
            case "unset" if source:
                names = re.findall(r"[$_][\w.]+", source)
                return [Assign(spot, each, constant(False)) for each in names]
            case "print" | "=" | "-":
                return [Print(spot, self.grammar.term(source))]
            case "if":
                return self.branches(macro)
            case "switch":
                before, first = self.block("case", "default", "/switch")
                return [*silenced(before), *self.cases(self.grammar.term(source), first)]
            case "goto" if given:
                return [Jump(spot, self.argument(spot, source))]
            case "include" | "display" if given:
                return [Include(spot, self.argument(spot, given[0]))]
            case "back" | "return":
                back = None if given[1:] else UNDO if name == "back" else PREVIOUS
                return [self.clickable(spot, given or [name.title()], [], back)]
            case "choice" if given:  # taking one shuts all those in its passage
                link = self.clickable(
                    spot, [*given[1:2], given[0]], [], self.argument(spot, given[0])
                )
                return [_until_used(link, choice_flag(self.passage.name))]
            case "actions" if given:
                targets = [(each, self.argument(spot, each)) for each in given]
                return [
                    _until_used(
                        self.clickable(spot, [each], [], target),
                        f"$took {target.value}".replace(".", " "),
                    )
                    for each, target in targets
                ]
            case "nobr":
                self.joined += 1
                inside, _ = self.block("/nobr")
                self.joined -= 1
                return inside
            case "silently" | "silent":
                return silenced(self.block(f"/{name}")[0])
            case "textbox" | "textarea" | "numberbox" | "radiobutton" if len(given) > 1:
                return self.box(macro, given)
            case "listbox" | "cycle" if given:
                return self.options(macro, given[0].strip("\"'"), start)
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
        if f"<<{name}>>" in self.names:
            arguments = tuple(self.argument(spot, each) for each in given)
            return [Include(spot, constant(f"<<{name}>>"), arguments)]
        if name in self.names and not source:  # Twine 1's short form of <<display>>
            return [Include(spot, constant(name))]
        if name in ("else", "elseif", "/if"):
            return [Leftover(spot, f"this <<{name}>> belongs to no <<if>>")]
        if end < 0:
            return [Leftover(spot, f"<<{name}>> is left out")]
        inside = self.block(f"/{name}")[0]
        if name not in _SHOWN_ANYWAY:
            return [withheld(spot, f"<<{name}>>", inside)]
        inside = postponed(spot, inside) if name == "timed" else inside
        return [Leftover(spot, f"<<{name}>> is left out; what is in it is kept"), *inside]

    def box(self, macro: _Macro, given: list[str]) -> list[Part]:
        spot, name, value = macro.spot, given[0].strip("\"'"), self.argument(macro.spot, given[1])
        if macro.name == "radiobutton":
            default, *links = menu(spot, name, [(value, value)])
            return [default, *links] if "checked" in given[2:] else links
        onward = [self.clickable(spot, ["Continue", e], []) for e in given[2:3] if e[0] in "\"'["]
        if macro.name == "numberbox":
            why = "<<numberbox>> asks nothing here; the default answer is used"
            return [Leftover(spot, why), Assign(spot, name, value), *onward]
        return [Assign(spot, name, value), Ask(spot, name, value), Words("\n"), *onward]

    def options(self, macro: _Macro, name: str, start: int) -> list[Part]:
        options: list[tuple[Term, Term]] = []
        stops = ("option", "optionsfrom", f"/{macro.name}")
        while (found := self.block(*stops)[1]) and found.name == "option":
            written = _ARGUMENT.findall(found.arguments)
            given = [self.argument(found.spot, each) for each in written if each != "selected"]
            if given:
                options.insert(0 if "selected" in written else len(options), (given[0], given[-1]))
        if options and found and found.name == stops[-1]:
            return menu(macro.spot, name, options)
        return [Leftover(self.spot(start), f"<<{macro.name}>> is left out")]

    def branches(self, macro: _Macro) -> list[Part]:
        then, stop = self.block("elseif", "else", "/if")
        otherwise: list[Part] = []
        if stop and stop.name == "elseif":
            otherwise = self.branches(stop)
        elif stop and stop.name == "else":
            otherwise, stop = self.block("/if")
        found = If(macro.spot, self.grammar.term(macro.arguments), then, otherwise)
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
        term = self.grammar.term(written.strip("`"))
        return constant(written) if term.op == "unread" and written[0].isalpha() else term

    def clickable(
        self, spot: Spot, given: list[str], body: list[Part], target: Term | None = None
    ) -> Link:
        """Make a link from one in brackets, or from a label and perhaps a passage.

        Its own jump comes first, since a <<goto>> in its body overrides that.
        """
        if re.fullmatch(_LINK, given[0]):
            link = self.link(spot, given[0])
            return Link(spot, link.label, [link.body[-1], *body, *link.body[:-1]])
        target = target or (self.argument(spot, given[1]) if given[1:] else None)
        label = self.labelled(spot, self.argument(spot, given[0]))
        return Link(spot, label, [Jump(spot, target), *body] if target else body)


def choice_flag(passage: str) -> str:
    return f"$chose in {passage}".replace(".", " ")  # a dot would make it a field


def _until_used(link: Link, used: str) -> If:
    link.body.insert(0, flag(link.spot, used, to=True))
    return If(link.spot, negation(variable(used)), [link])
