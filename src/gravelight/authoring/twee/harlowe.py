"""Reads a passage in Harlowe."""

import re

from gravelight.authoring.twee.markup import SHARED, Markup, assignments, pattern, verbatim
from gravelight.authoring.twee.parts import (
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
)
from gravelight.authoring.twee.passages import Spot
from gravelight.authoring.twee.terms import PREVIOUS, QUOTED, Term, constant, read_term, read_terms

MACRO = r"\([A-Za-z][\w-]*:(?!/)"
_LINK = r"\[\[(?!\[)[^\]\n]+\]\]"
_HOOK = r"(?:\|\w+[>)])?\["
_ATTACHED = re.compile(rf"\s*(?:(?P<link>{_LINK})|(?P<hook>{_HOOK})|\+?\s*(?P<macro>{MACRO}))")
_BRACKETS = re.compile(rf"(?<=[\w)])'s\b|{QUOTED}|[()]", re.DOTALL)
_REVEALS = ("link", "linkreplace", "linkreveal", "linkappend", "linkrepeat", "linkrerun")


class Harlowe(Markup):
    tokens = pattern(
        {
            "macro": MACRO,
            "link": _LINK,
            "hook": _HOOK,
            "close": r"\](?:<\w+\||\(\w+\|)?",
            "verbatim": r"```.+?```|``.+?``|`[^`]+`",
            **SHARED,
            "variable": r"(?:\$|(?<!\w)_)[A-Za-z]\w*",
            "brace": r"[{}]",
            "heading": r"^#{1,6}",
            "alignment": r"^[ \t]*(?:=+><=+|==+>|<==+>?)[ \t]*$",
            "bullet": r"^\*+(?= +[^\s*])",
        }
    )

    def read(self) -> list[Part]:
        return self.block(in_hook=False)[0]

    def block(self, *, in_hook: bool) -> tuple[list[Part], bool]:
        """Read up to the end of a hook. Return the parts, and whether the hook was closed."""
        parts: list[Part] = []
        while token := self.advance(parts):
            text = token[0]
            match token.lastgroup:
                case "macro":
                    self.macro(token.start(), parts)
                case "hook" if self.text.find("]", self.at) >= 0:
                    parts += self.hook(token.start(), text)
                case "close" if in_hook:
                    return parts, True
                case "verbatim":
                    parts.append(verbatim(text.strip("`")))
                case "brace" if text == "{" and self.text.find("}", self.at) >= 0:
                    self.joined += 1
                case "brace" if text == "}" and self.joined:
                    self.joined -= 1
                case "bullet":
                    parts.append(Words("•"))
                case "alignment":
                    parts.append(Leftover(self.spot(token.start()), "this styling is left out"))
                case _:
                    parts += self.shared(token)
        return parts, False

    def hook(self, start: int, opening: str) -> list[Part]:
        spot = self.spot(start)
        unclosed = self.text.startswith("=", self.at)  # "[==" runs to the end on purpose
        while self.text.startswith("=", self.at):
            self.at += 1
        parts, closed = self.block(in_hook=True)
        if ")" in opening:
            parts.insert(0, Leftover(spot, "this hidden hook is always shown"))
        if not (closed or unclosed):
            why = "this hook is never closed, so it runs to the end of the passage"
            parts.insert(0, Leftover(spot, why))
        return parts

    def attached(self, *, chained: bool = True) -> list[Part]:
        """Read what the last macro applies to."""
        found = _ATTACHED.match(self.text, self.at)
        if not found or not (chained or found["hook"]):
            return []
        kind = found.lastgroup or ""
        start, self.at = found.start(kind), found.end()
        if kind == "link":
            return [self.link(self.spot(start), found[kind])]
        if kind == "hook":
            return self.hook(start, found[kind])
        parts: list[Part] = []
        self.macro(start, parts)
        return parts

    def arguments(self) -> str | None:
        depth = 1
        for found in _BRACKETS.finditer(self.text, self.at):
            depth += (found[0] == "(") - (found[0] == ")")
            if not depth:
                source, self.at = self.text[self.at : found.start()], found.end()
                return source
        return None

    def macro(self, start: int, parts: list[Part]) -> None:
        written = self.text[start + 1 : self.at - 1]
        name = re.sub("[-_]", "", written.lower())
        source = self.arguments()
        spot = self.spot(start)
        if source is None:
            parts += [Leftover(spot, f"this ({written}:) is never closed"), verbatim(spot.source)]
        elif name in ("else", "elseif"):
            body = self.attached()
            _add_else(spot, [If(spot, read_term(source), body)] if name != "else" else body, parts)
        elif (known := self.known(name, source, spot)) is not None:
            parts += known
        else:
            inside = self.attached(chained=False)
            why = f"({written}:) is left out"
            why += "; what is in its hook is kept" if inside else ""
            parts += [Leftover(spot, why), *postponed(spot, inside)]

    def known(self, name: str, source: str, spot: Spot) -> list[Part] | None:
        given = read_terms(source)
        first, last = given[0], given[-1]
        match name:
            case "set" | "put" if source.strip():
                return assignments(spot, source)
            case "if" | "unless":
                test = first if name == "if" else Term("not", (first,))
                return [If(spot, test, self.attached())]
            case "print":
                return [Print(spot, first)]
            case "either" | "random" | "cond":
                return [Print(spot, read_term(spot.source))]
            case "goto" | "redirect":
                return [Jump(spot, first)]
            case "display":
                return [Include(spot, first)]
            case "linkgoto":
                return [Link(spot, self.labelled(spot, first), [Jump(spot, last)])]
            case "linkrevealgoto":
                body = [*self.attached(chained=False), Jump(spot, last)]
                return [Link(spot, self.labelled(spot, first), body)]
            case "click" | "clickreplace" | "clickappend" if first.op == "value":
                return [Words("\n"), Link(spot, self.labelled(spot, first), self.attached(), True)]
            case "linkundo":
                return [Link(spot, self.labelled(spot, first), [Jump(spot, PREVIOUS)])]
        if name in _REVEALS:
            once = name not in ("linkrepeat", "linkrerun")
            return [Link(spot, self.labelled(spot, first), self.attached(), once)]
        return None


def _add_else(spot: Spot, body: list[Part], parts: list[Part]) -> None:
    """Attach an (else:) to the last (if:), even with other things between them."""
    index = next((i for i in reversed(range(len(parts))) if isinstance(parts[i], If)), None)
    if index is None:
        parts += [Leftover(spot, "this follows no (if:), so its hook is always shown"), *body]
        return
    chain = [each for each in parts[index : index + 1] if isinstance(each, If)]
    while len(chain[-1].otherwise) == 1 and isinstance(chain[-1].otherwise[0], If):
        chain.append(chain[-1].otherwise[0])
    between = parts[index + 1 :]
    if all(isinstance(each, Words) and not each.text.strip() for each in between):
        del parts[index + 1 :]
        chain[-1].otherwise += body
    else:  # the conditions may not give the same answers if they are asked again
        shown = f"_shown_{spot.line}_{index}"
        for each in chain:
            each.then.insert(0, Assign(spot, shown, constant(True)))
        parts.insert(index, Assign(spot, shown, constant(False)))
        parts.append(If(spot, Term("variable", value=shown), [], body))
