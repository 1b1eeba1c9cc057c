"""Reads a passage in Harlowe."""

import re
from collections import defaultdict
from collections.abc import Collection

from gravelight.authoring.twee.markup import LINK, SHARED, STYLE, Markup, pattern, verbatim
from gravelight.authoring.twee.parts import (
    Ask,
    If,
    Include,
    Jump,
    Leftover,
    Link,
    Part,
    Print,
    Reveal,
    Words,
    add_else,
    flag,
    menu,
    postponed,
    walk,
    withheld,
)
from gravelight.authoring.twee.passages import Passage, Spot
from gravelight.authoring.twee.term_reader import QUOTED, STYLES, Grammar
from gravelight.authoring.twee.terms import UNDO, Term, constant, negation, unread, variable

MACRO = r"\([A-Za-z][\w-]*:(?!/)"
_HOOK = r"(?:\|\w+[>)])?\["
_VARIABLE = r"(?:\$|(?<!\w)_)[A-Za-z]\w*"
_ATTACHED = re.compile(
    rf"\s*(?:(?P<link>{LINK})|(?P<hook>{_HOOK})|(?P<plus>\+)?\s*(?P<macro>{MACRO})"
    rf"|\+\s*(?P<variable>{_VARIABLE}))"
)
_BEFORE_A_HOOK = re.compile(rf"\s*(?!{LINK}){_HOOK}|\s*\+\s*(?:{MACRO}|{_VARIABLE}\[)")
_BRACKETS = re.compile(rf"(?<=[\w)])'s\b|{QUOTED}|[()]", re.DOTALL)
_BOUND = re.compile(rf"\s*2?bind\s+({_VARIABLE})\s*(?:,(.*))?", re.DOTALL)
_REVEALS = ("link", "linkreplace", "linkreveal", "linkappend", "linkrepeat", "linkrerun")
_SHOWN_ANYWAY = ("live", "after", "replace", "append", "prepend", "hook")


class Harlowe(Markup):
    grammar = Grammar(is_harlowe=True)
    tokens = pattern(
        {
            "macro": MACRO,
            "link": LINK,
            "hook": _HOOK,
            "close": r"\](?:<\w+\||\(\w+\|)?",
            "verbatim": r"```.+?```|``.+?``|`[^`]+`",
            **SHARED,
            **STYLE,
            "variable": _VARIABLE,
            "decoration": r"~~(?=.+?~~)|(?<=\S)~~|\^\^(?=.+?\^\^)|(?<=\S)\^\^",
            "rule": r"^[ \t]*-{3,}[ \t]*$",
            "number": r"^(?:0\.)+(?= )",
            "brace": r"[{}]",
            "heading": r"^#{1,6}",
            "alignment": r"^[ \t]*(?:=+><=+|==+>|<==+>?|=*\|+=+\|*|=+\|+)[ \t]*$",
            "bullet": r"^\*+(?= +[^\s*])",
        }
    )

    def __init__(self, passage: Passage, names: Collection[str]) -> None:
        super().__init__(passage, names)
        self.hidden: dict[str, list[Part]] = defaultdict(list)  # what hidden hooks hold, by name
        self.closing = ""  # the mark that closed the last hook
        self.hook_name = ""  # of the last hook
        self.named: dict[str, list[Part]] = defaultdict(list)  # what every hook holds, by name
        self.clicks: list[tuple[str, Reveal, Link]] = []
        self.reveals: list[tuple[str, Reveal]] = []

    def read(self) -> list[Part]:
        parts = self.block(in_hook=False)[0]
        for name, reveal in self.reveals:
            why = f"this is left out: the passage has no hidden hook ?{name}"
            reveal.then += self.hidden.get(name, [Leftover(reveal.spot, why)])
        self.place_clicks(parts)
        return parts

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
                    self.closing = text
                    return parts, True
                case "variable" if _BEFORE_A_HOOK.match(self.text, self.at):
                    parts.append(self.hooked(self.spot(token.start()), variable(text)))
                case "verbatim":
                    parts.append(verbatim(text.strip("`")))
                case "brace" if text == "{" and self.text.find("}", self.at) >= 0:
                    self.joined += 1
                case "brace" if text == "}" and self.joined:
                    self.joined -= 1
                case "variable" if text[0] == "$":  # as text, since one that is not set shows as 0
                    shown = Term("+", (constant(""), variable(text)))
                    parts.append(Print(self.spot(token.start()), shown))
                case _:
                    parts += self.shared(token)
        return parts, False

    def hook(self, start: int, opening: str) -> list[Part]:
        spot = self.spot(start)
        unclosed = self.text.startswith("=", self.at)  # "[==" runs to the end on purpose
        while self.text.startswith("=", self.at):
            self.at += 1
        parts, closed = self.block(in_hook=True)
        marks = opening + (self.closing if closed else "")
        self.hook_name = re.sub(r"\W", "", marks).lower()
        self.named[self.hook_name] += parts
        if "(" in marks or ")" in marks:
            parts = self.hide(spot, parts)
        if not (closed or unclosed):
            why = "this hook is never closed, so it runs to the end of the passage"
            parts.insert(0, Leftover(spot, why))
        return parts

    def hide(self, spot: Spot, parts: list[Part]) -> list[Part]:
        """Set aside what the last hook holds, until a (show:) names it."""
        name = self.hook_name
        if not name or not re.search(rf"(?i)show:[^()]*\?{name}\b", self.text):
            whole = Spot(
                spot.file, spot.line, self.text[self.text.rfind(spot.source, 0, self.at) : self.at]
            )
            return [Leftover(whole, "this hidden hook is left out: its passage never shows it")]
        self.hidden[name] += parts
        return [flag(spot, f"_hidden {name}", to=True)]

    def show(self, spot: Spot, source: str) -> list[Part]:
        parts: list[Part] = []
        for name in re.findall(r"\?(\w+)", source.lower()):
            hidden = f"_hidden {name}"
            parts.append(reveal := Reveal(spot, variable(hidden), [flag(spot, hidden, to=False)]))
            self.reveals.append((name, reveal))
        return parts or [Leftover(spot, "this is left out: it names no hook")]

    def click(self, spot: Spot, target: str, body: list[Part]) -> list[Part]:
        """Make a link of a hook or some words elsewhere on the page, for whenever they show."""
        link = Link(spot, [], body, once=True)
        offer = Reveal(spot, unread(f"its passage does not plainly show {target}"), [link])
        self.clicks.append((target, offer, link))
        return [Words("\n"), offer]

    def place_clicks(self, parts: list[Part]) -> None:
        everything = list(walk(parts))
        blocks = [
            parts,
            *(side for e in everything if isinstance(e, If) for side in (e.then, e.otherwise)),
            *(each.body for each in everything if isinstance(each, Link)),
        ]
        for number, (target, offer, link) in enumerate(self.clicks):
            name, words = target.lower().removeprefix("?"), self.grammar.term(target)
            if target.startswith("?"):
                shown = [each for each in self.named.get(name, ()) if isinstance(each, Words)]
                link.label = [Words("".join(each.text for each in shown))]
            else:
                link.label = [Print(link.spot, words)]
                texts = (e for e in everything if isinstance(e, Words) and words.op == "value")
                shown = [each for each in texts if str(words.value) in each.text]
            marks = set(map(id, shown))
            places = [block for block in blocks if marks.intersection(map(id, block))]
            if places and places[0] is parts:
                offer.test = constant(True)
            elif places:
                offer.test = variable(f"_shown {number}")
                for block in places:
                    block.insert(0, flag(link.spot, str(offer.test.value), to=True))

    def hooked(self, spot: Spot, value: Term) -> If:
        """Read the hook after a value, which its type makes a condition, a style or just words."""
        gap = [Words(" ")] if self.text[self.at].isspace() else []
        return If(spot, Term("attached", (value,)), [*gap, *self.attached()])

    def attached(self, *, chained: bool = True) -> list[Part]:
        """Read what the last macro applies to."""
        found = _ATTACHED.match(self.text, self.at)
        if not found or not (chained or found["hook"] or found["plus"] or found["variable"]):
            return []
        kind = found.lastgroup or ""
        start, self.at = found.start(kind), found.end()
        if kind == "link":
            return [self.link(self.spot(start), found[kind])]
        if kind == "hook":
            return self.hook(start, found[kind])
        if kind == "variable":
            return [self.hooked(self.spot(start), variable(found[kind]))]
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
            test = self.grammar.term(source)
            add_else(spot, body if name == "else" else [If(spot, test, body)], parts)
        elif (known := self.known(name, source, spot)) is not None:
            parts += known
        elif STYLES.fullmatch(name) or name in _SHOWN_ANYWAY:
            inside = self.attached(chained=False)
            inside = postponed(spot, inside) if name in ("live", "after") else inside
            why = f"({written}:) is left out"
            why += "; what is in its hook is kept" if inside else ""
            parts += [Leftover(spot, why), *inside]
            # An (else:) after a hook that was shown is not.
            parts += [If(spot, constant(True), [])] if inside else []
        else:
            parts.append(withheld(spot, f"({written}:)", self.attached(chained=False)))

    def known(self, name: str, source: str, spot: Spot) -> list[Part] | None:
        given = self.grammar.terms(source)
        first, last = given[0], given[-1]
        match name:
            case "set" | "put" if source.strip():
                return self.assignments(spot, source)
            case "if" | "unless":
                test = first if name == "if" else negation(first)
                return [If(spot, test, self.attached())]
            case "print":
                return [Print(spot, first)]
            case "either" | "random" | "cond":
                value = self.grammar.term(spot.source)
                is_hooked = _BEFORE_A_HOOK.match(self.text, self.at)
                return [self.hooked(spot, value) if is_hooked else Print(spot, value)]
            case "hidden":
                self.hook_name = ""
                return self.hide(spot, self.attached())
            case "show":
                return self.show(spot, source)
            case "linkshow":
                return [Link(spot, self.labelled(spot, first), self.show(spot, source), once=True)]
            case "input" | "inputbox" | "dropdown" | "cyclinglink":
                return self.bound(name, source, spot)
            case "goto" | "redirect":
                return [Jump(spot, first)]
            case "display":
                return [Include(spot, first)]
            case "linkgoto":
                return [Link(spot, self.labelled(spot, first), [Jump(spot, last)])]
            case "linkrevealgoto":
                body = [*self.attached(chained=False), Jump(spot, last)]
                return [Link(spot, self.labelled(spot, first), body)]
            case "click" | "clickreplace" | "clickappend" | "clickprepend":
                return self.click(spot, source.strip(), self.attached())
            case "clickgoto":
                return self.click(spot, source.rpartition(",")[0].strip(), [Jump(spot, last)])
            case "linkundo":
                return [Link(spot, self.labelled(spot, first), [Jump(spot, UNDO)])]
        if name in _REVEALS:
            once = name not in ("linkrepeat", "linkrerun")
            return [Link(spot, self.labelled(spot, first), self.attached(), once)]
        return None

    def bound(self, name: str, source: str, spot: Spot) -> list[Part] | None:
        """Read a box or a menu whose answer goes into a variable."""
        if not (found := _BOUND.fullmatch(source)):
            return None
        given = self.grammar.terms(found[2]) if found[2] else []
        if not name.startswith("input"):
            return menu(spot, found[1], [(each, each) for each in given]) if given else None
        # Its other arguments give the box's width, as in "=XX=", and its height.
        texts = (each for each in given if not re.fullmatch(r"=*[^=]?X*=*|\d+", str(each.value)))
        return [Ask(spot, found[1], next(texts, constant("")))]
