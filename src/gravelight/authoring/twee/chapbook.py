"""Reads a passage in Chapbook: a vars section, then Markdown with modifiers and inserts."""

import re

from gravelight.authoring.twee.markup import LINK, MARKDOWN, SHARED, Markup, pattern, verbatim
from gravelight.authoring.twee.parts import (
    Ask,
    If,
    Include,
    Jump,
    Leftover,
    Link,
    Part,
    Print,
    add_else,
    menu,
    withheld,
)
from gravelight.authoring.twee.passages import Spot
from gravelight.authoring.twee.term_reader import QUOTED, Grammar
from gravelight.authoring.twee.terms import PREVIOUS, Term, constant, negation

_VARS_END = re.compile(r"^--$", re.MULTILINE)
_SETTING = re.compile(r"\s*([\w.$]+)\s*(?:\((.*?)\))?\s*:(.*)")
_INSERT = re.compile(r"\s*([A-Za-z ]+?)\s*(?::(.*?))?(?:,\s*(\w+\s*:.*))?", re.DOTALL)
_LOOKS = ("after", "align", "append")  # modifiers that change only how or when words appear


class Chapbook(Markup):
    grammar = Grammar(has_bare_names=True)
    tokens = pattern(
        {
            "modifier": r"^\[[^\[\]\n][^\n]*\][ \t]*$",
            "link": LINK,
            "insert": rf"\{{(?:{QUOTED}|[^{{}}\n])++\}}",
            **SHARED,
            **MARKDOWN,
            "decoration": r"~~",
        }
    )

    def read(self) -> list[Part]:
        parts = self.vars_section()
        body, modifier = self.block()
        parts += body
        while modifier:
            body, following = self.block()
            body = self.modified(modifier, body, parts)
            parts += body
            modifier = following
        return parts

    def vars_section(self) -> list[Part]:
        parts: list[Part] = []
        end = _VARS_END.search(self.text)
        for line in re.finditer(r".*\S.*", self.text[: end.start()]) if end else ():
            self.at = line.end()
            spot, setting = self.spot(line.start()), _SETTING.fullmatch(line[0])
            if not setting or setting[1].startswith(("config.", "sound.")):
                parts.append(Leftover(spot, "this setting is left out"))
                continue
            steps = self.assignments(spot, f"{setting[1]} = {setting[3]}")
            parts += [If(spot, self.grammar.term(setting[2]), steps)] if setting[2] else steps
        self.at = end.end() if end else 0
        return parts

    def block(self) -> tuple[list[Part], Spot | None]:
        """Read up to the next modifier. Return the parts, and that modifier."""
        parts: list[Part] = []
        while token := self.advance(parts):
            spot = self.spot(token.start())
            if token.lastgroup == "modifier":
                return parts, spot
            parts += self.insert(spot) if token.lastgroup == "insert" else self.shared(token)
        return parts, None

    def modified(self, spot: Spot, body: list[Part], before: list[Part]) -> list[Part]:
        is_else = False
        for modifier in re.findall(rf"(?:{QUOTED}|[^;])+", spot.source.strip()[1:-1]):
            word, _, rest = modifier.strip().partition(" ")
            match word.lower():
                case "if" | "unless":
                    test = self.grammar.term(rest)
                    body = [If(spot, test if word.lower() == "if" else negation(test), body)]
                case "else":
                    is_else = True
                case "continue" | "continued" | "cont" | "cont'd":
                    pass
                case "note" | "todo" | "fixme" | "n.b.":
                    return [Leftover(Spot("", 0, self.written_after(spot)))]
                case "javascript" | "css":
                    whole = Spot(spot.file, spot.line, self.written_after(spot))
                    return [Leftover(whole, "scripts and styles are left out")]
                case look if look in _LOOKS:
                    body = [Leftover(spot, f"[{look}] is left out; what follows is kept"), *body]
                case _:
                    body = [withheld(spot, f"[{word}]", body)]
        if is_else:
            add_else(spot, body, before)
        return [] if is_else else body

    def written_after(self, modifier: Spot) -> str:
        """Return the source from a modifier's line up to where reading has got."""
        lines = self.text[: self.at].split("\n")
        return "\n".join(lines[modifier.line - self.passage.text_line :])

    def insert(self, spot: Spot) -> list[Part]:
        inside = spot.source[1:-1]
        if re.fullmatch(r"[\w.$]+", inside):
            return [Print(spot, self.grammar.term(inside))]
        found = _INSERT.fullmatch(inside)
        name, first, rest = found.groups("") if found else ("", "", "")
        value, fields = self.grammar.term(first), self.grammar.term(f"{{{rest}}}").operands
        given = {key.value: each for key, each in zip(fields[::2], fields[1::2], strict=True)}
        kept_in = self.grammar.term(str(value.value)) if value.op == "value" else value
        match name.lower():
            case "back link":
                label = given.get("label", constant("Back"))
                return [Link(spot, [Print(spot, label)], [Jump(spot, PREVIOUS)])]
            case "link to":
                return [Link(spot, [Print(spot, given.get("label", value))], [Jump(spot, value)])]
            case "embed passage" | "embed passage named":
                return [Include(spot, value)]
            case "reveal link" if "text" in given or "passage" in given:
                shown = self.labelled(spot, given["text"]) if "text" in given else []
                body = shown or [Include(spot, given.get("passage", constant("")))]
                return [Link(spot, [Print(spot, value)], body, once=True)]
            case "text input for" if kept_in.op == "variable":
                return [Ask(spot, str(kept_in.value), constant(""))]
            case "cycling link for" | "dropdown menu for" if kept_in.op == "variable":
                if choices := given.get("choices", Term("list")).operands:
                    return menu(spot, str(kept_in.value), [(each, each) for each in choices])
        return [Leftover(spot, "this insert is shown as written"), verbatim(spot.source)]
