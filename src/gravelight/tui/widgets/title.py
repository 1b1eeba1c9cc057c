"""The title page's picture: a candle among graves, and the name."""

from rich.text import Text
from textual.widget import Widget

from gravelight.tui import palette

_NAME = (
    "┏━╸┏━┓┏━┓╻ ╻┏━╸╻  ╻┏━╸╻ ╻╺┳╸",
    "┃╺┓┣┳┛┣━┫┃┏┛┣╸ ┃  ┃┃╺┓┣━┫ ┃ ",
    "┗━┛╹┗╸╹ ╹┗┛ ┗━╸┗━╸╹┗━┛╹ ╹ ╹ ",
)
_NAME_IN_ASCII = ("", "G  R  A  V  E  L  I  G  H  T", "============================")
_FLAME = ("(", ")\\", "(_)")
_GRAVES = (
    "           .---.       _|_       ___             ",
    "   _|_     |   |      | ' |     /   \\      _|_   ",
    "    |      | + |      |   |     | ~ |       |    ",
    ".,__|__.,._|___|_,.._,|___|,_.,_|___|_.,.___|__,.",
)
_BESIDE_THE_NAME = (  # where there is no room above it
    ("        .---. ", "    )         "),
    (" _|_    | + | ", "   (_)    _|_ "),
    ("  |     |   | ", "   | |     |  "),
    (",_|_.,._|___|_", "_,_|_|_.,._|_,"),
)
_MOTTO = "Adventures for one player and a dark room"
_ROOM_FOR_THE_PICTURE = 32  # rows


class TitleView(Widget):
    DEFAULT_CSS = "TitleView { height: auto; margin-bottom: 1; }"

    def get_content_height(self, *sizes: object) -> int:
        return len(self._lines())

    def render(self) -> Text:
        lines = self._lines()
        for line in lines:
            line.pad_left(max(0, self.size.width - line.cell_len) // 2)
        return Text("\n", no_wrap=True).join(lines)

    def _lines(self) -> list[Text]:
        name = _NAME_IN_ASCII if getattr(self.app, "in_ascii", False) else _NAME
        lines = [Text.assemble((line, palette.KEY)) for line in name]
        lines.append(Text.assemble((_MOTTO, palette.QUIET)))
        if self.app.size.height < _ROOM_FOR_THE_PICTURE:
            return [_flanked(*row) for row in zip(lines, _BESIDE_THE_NAME, strict=True)]
        flame = (Text.assemble((line.center(3), palette.TITLE)) for line in _FLAME)
        return [*flame, *(Text.assemble((line, palette.QUIET)) for line in _GRAVES), Text(), *lines]


def _flanked(line: Text, sides: tuple[str, str]) -> Text:
    line.align("center", len(_MOTTO) + 4)
    flanked = Text.assemble((sides[0], palette.QUIET), line, (sides[1], palette.QUIET))
    flanked.highlight_regex(r"\(_\)|\)", palette.TITLE)  # the flame
    return flanked
