"""Styles for widgets that draw their own lines.

They are in the horror theme's inks. `filters.Recoloured` changes those on their way to the screen,
so nothing has to be drawn again when the theme changes.
"""

from rich.style import Style

from gravelight.tui.themes import HORROR

PROSE = Style(color=HORROR.prose)
QUIET = Style(color=HORROR.quiet)
FAINT = Style(color=HORROR.faint)
TITLE = Style(color=HORROR.key, bold=True)
KEY = Style(color=HORROR.key)
READ_ON = KEY + Style(meta={"@click": "screen.turn(1)"})  # for words that turn the page at a click
INK = Style(color=HORROR.ink)
LIT = Style(color=HORROR.page, bgcolor=HORROR.key, bold=True)
CROSSED = Style(color=HORROR.prose, bgcolor=HORROR.cursor)
PAGE = Style(color=HORROR.prose, bgcolor=HORROR.page)
BAR = Style(color=HORROR.prose, bgcolor=HORROR.surface)
CURSOR = Style(bgcolor=HORROR.cursor, bold=True)
HOVERED = Style(bgcolor=HORROR.panel)
TONES = {"plain": QUIET, "good": Style(color=HORROR.good), "bad": Style(color=HORROR.bad)}
