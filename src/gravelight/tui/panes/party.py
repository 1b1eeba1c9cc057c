"""The party's gauges: a column where there is room, and a line or two where there is not."""

from collections.abc import Sequence

from rich.text import Text

from gravelight.core.views import Gauge, Status
from gravelight.tui import palette
from gravelight.tui.panes.pane import Drawn, wrapped
from gravelight.tui.panes.pieces import packed_into_lines

_BAR = 12


class _Party(Drawn):
    statuses: Sequence[Status] = ()
    numbered = False  # as they are on a fight's map

    def show(self, statuses: Sequence[Status], *, numbered: bool = False) -> None:
        if (statuses, numbered) != (self.statuses, self.numbered):
            self.statuses, self.numbered, self.drawn_at = statuses, numbered, None

    def number(self, index: int) -> Text:
        return Text.assemble((f"{index + 1} " if self.numbered else "", palette.INK))


def _health(gauge: Gauge) -> str:
    if gauge.value * 3 <= gauge.maximum:
        return "bad"
    return "good" if gauge.value == gauge.maximum else "plain"


def _bar(gauge: Gauge, length: int) -> Text:
    filled = -(-gauge.value * length // max(1, gauge.maximum))
    style = palette.KEY if _health(gauge) == "plain" else palette.TONES[_health(gauge)]
    return Text.assemble(
        (f"{gauge.label} ", palette.QUIET),
        ("━" * filled, style),
        ("┄" * (length - filled), palette.FAINT),
        (f" {gauge.value:>2}/{gauge.maximum}", palette.PROSE),
    )


def _conditions(status: Status) -> Text:
    return Text.assemble((", ".join(status.conditions), palette.TONES["bad"]))


class PartyColumn(_Party):
    def texts(self, width: int, height: int) -> list[Text]:
        cards = [self._card(index, status, width) for index, status in enumerate(self.statuses)]
        if sum(len(card) + 1 for card in cards) - 1 <= height:
            lines = [line for card in cards for line in (*card, Text())]
        else:
            lines = [line for pair in enumerate(self.statuses) for line in self._brief(*pair)]
        for line in lines:
            line.truncate(width, overflow="ellipsis")
        return lines

    def _card(self, index: int, status: Status, width: int) -> list[Text]:
        gear = Text.assemble((" · ".join(status.gear), palette.QUIET))
        notes = (text for text in (_conditions(status), gear) if text)
        return [
            self.number(index) + Text.assemble((status.name, "bold")),
            *(_bar(gauge, _BAR) for gauge in status.gauges),
            *(line for text in notes for line in wrapped(text, width)),
        ]

    def _brief(self, index: int, status: Status) -> list[Text]:
        name = self.number(index) + Text.assemble((status.short_name, "bold"), " ")
        bars = Text("  ").join(_bar(gauge, 5) for gauge in status.gauges)
        return [name + _conditions(status), bars]


class PartyStrip(_Party):
    def texts(self, width: int, height: int) -> list[Text]:
        return packed_into_lines(self.pieces(), width)

    def height_for(self, width: int) -> int:
        return len(self.texts(width, 0))

    def pieces(self) -> list[Text]:
        labels = "·".join(gauge.label for status in self.statuses[:1] for gauge in status.gauges)
        entries = [self._entry(index, status) for index, status in enumerate(self.statuses)]
        return [Text.assemble((labels, palette.QUIET)), *entries]

    def _entry(self, index: int, status: Status) -> Text:
        styles = {**palette.TONES, "plain": palette.KEY}
        values = (Text.assemble((str(each.value), styles[_health(each)])) for each in status.gauges)
        parts = (Text(status.short_name), Text("·").join(values), _conditions(status))
        return self.number(index) + Text(" ").join(part for part in parts if part)
