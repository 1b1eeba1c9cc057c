"""The party's gauges: a column where there is room, and a line or two where there is not."""

from collections import Counter
from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from gravelight.core.views import Gauge, Readout, Status
from gravelight.tui import palette
from gravelight.tui.panes.pane import Drawn, wrapped
from gravelight.tui.panes.pieces import packed_into_lines

_BAR = 12
_PACKED_LINES = 3  # of variables, past which their words are cut shorter


class _Party(Drawn):
    statuses: Sequence[Status] = ()
    readouts: Sequence[Readout] = ()
    numbered = False  # as they are on a fight's map

    def show(
        self, statuses: Sequence[Status], readouts: Sequence[Readout], *, numbered: bool = False
    ) -> None:
        if (statuses, readouts, numbered) != (self.statuses, self.readouts, self.numbered):
            self.statuses, self.readouts, self.numbered = statuses, readouts, numbered
            self.drawn_at = None

    def number(self, index: int) -> Text:
        return Text.assemble((f"{index + 1} " if self.numbered else "", palette.INK))


def _health(gauge: Gauge) -> str:
    if gauge.value * 3 <= gauge.maximum:
        return "bad"
    return "good" if gauge.value == gauge.maximum else "plain"


def _filled(value: int, maximum: int, length: int, style: Style) -> Text:
    filled = -(-value * length // max(1, maximum))
    return Text.assemble(("━" * filled, style), ("┄" * (length - filled), palette.FAINT))


def _readout(readout: Readout, bar: int = 0) -> Text:
    """Draw it in one colour, since only the author knows whether more is better."""
    colon = ":" if isinstance(readout.value, str) else ""
    text = Text.assemble((f"{readout.label}{colon} ", palette.QUIET))
    if bar and readout.maximum:
        text += _filled(int(readout.value), readout.maximum, bar, palette.KEY) + " "
    return text + Text.assemble((readout.amount, palette.PROSE))


def _cut(text: Text, width: int) -> Text:
    text.truncate(width, overflow="ellipsis")
    return text


def _room_for(readout: Readout, share: int, width: int) -> int:
    least = len(f"{readout.label}: a word")
    return min(max(share, least), width) if isinstance(readout.value, str) else width


def _cut_to_fit(readouts: Sequence[Readout], width: int) -> list[Text]:
    """Draw each on one line, and shorten the words of text and lists if there are many."""
    for share in (width, width // 2 - 1, width // 3 - 2):
        pieces = [_cut(_readout(each), _room_for(each, share, width)) for each in readouts]
        if len(packed_into_lines((each.copy() for each in pieces), width)) <= _PACKED_LINES:
            break
    return pieces


def _bar(gauge: Gauge, length: int) -> Text:
    style = palette.KEY if _health(gauge) == "plain" else palette.TONES[_health(gauge)]
    return Text.assemble(
        (f"{gauge.label} ", palette.QUIET),
        _filled(gauge.value, gauge.maximum, length, style),
        (f" {gauge.value:>2}/{gauge.maximum}", palette.PROSE),
    )


def _conditions(status: Status) -> Text:
    return Text.assemble((", ".join(status.conditions), palette.TONES["bad"]))


def _each_once(gear: Sequence[str]) -> list[str]:
    """Count things of one name, as when the story gives someone the like of what they own."""
    return [f"{count} × {name}" if count > 1 else name for name, count in Counter(gear).items()]


class PartyColumn(_Party):
    def texts(self, width: int, height: int) -> list[Text]:
        cards = [self._card(index, status, width) for index, status in enumerate(self.statuses)]
        own = self._readouts(width, height // 3)
        if sum(len(card) + 1 for card in cards) - 1 <= height - len(own):
            lines = [line for card in cards for line in (*card, Text())]
        else:
            lines = [line for pair in enumerate(self.statuses) for line in self._brief(*pair)]
        return [_cut(line, width) for line in (*own, *lines)]

    def _readouts(self, width: int, room: int) -> list[Text]:
        """Give each a line or more if there is room for that, and else pack them."""
        if not self.readouts:
            return []
        drawn = (_readout(e, max(0, min(_BAR, width - len(str(e))))) for e in self.readouts)
        lines = [line for text in drawn for line in wrapped(text, width)]
        if len(lines) > room:
            lines = packed_into_lines(_cut_to_fit(self.readouts, width), width)
        return [*lines, Text()]

    def _card(self, index: int, status: Status, width: int) -> list[Text]:
        gear = Text.assemble((" · ".join(_each_once(status.gear)), palette.QUIET))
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
        return packed_into_lines([*self.pieces(), *_cut_to_fit(self.readouts, width)], width)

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
