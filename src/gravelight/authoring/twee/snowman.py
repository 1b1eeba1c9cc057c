"""Reads a passage in Snowman: Markdown, with JavaScript that is never run here."""

from gravelight.authoring.twee.markup import LINK, MARKDOWN, SHARED, Markup, pattern
from gravelight.authoring.twee.parts import Leftover, Part, withheld


class Snowman(Markup):
    tokens = pattern({"script": r"<%.*?%>", "link": LINK, **SHARED, **MARKDOWN})

    def read(self) -> list[Part]:
        return self.block(depth=0)

    def block(self, depth: int) -> list[Part]:
        """Read until the scripts have closed `depth` braces, or with none to the end."""
        parts: list[Part] = []
        is_inner = depth > 0
        while token := self.advance(parts):
            if token.lastgroup != "script":
                parts += self.shared(token)
                continue
            spot = self.spot(token.start())
            opened = token[0].count("{") - token[0].count("}")
            if opened > 0 and not is_inner:
                parts.append(withheld(spot, "JavaScript", self.block(opened)))
                continue
            parts.append(Leftover(spot, "this JavaScript is left out"))
            if (depth := depth + opened) <= 0 and is_inner:
                break
        return parts
