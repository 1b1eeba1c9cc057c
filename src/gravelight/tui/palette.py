"""The app's colours, for the stylesheet and for widgets that draw their own lines."""

from rich.style import Style
from textual.theme import Theme

_BONE, _ASH, _SOOT = "#ddd6c4", "#938c7e", "#57524b"
_CANDLE, _BLOOD, _MOSS, _FROST = "#e2b25a", "#e0675c", "#8fbf86", "#8cb4cf"
_NIGHT = "#12100f"

THEME = Theme(
    name="gravelight",
    primary=_CANDLE,
    secondary=_ASH,
    accent=_CANDLE,
    warning=_CANDLE,
    error=_BLOOD,
    success=_MOSS,
    foreground=_BONE,
    background=_NIGHT,
    surface="#1b1816",
    panel="#26221f",
    variables={
        "border": _SOOT,
        "border-blurred": _SOOT,
        "block-cursor-background": "#332c25",
        "block-cursor-blurred-background": "#26221f",
        "block-cursor-foreground": _BONE,
        "block-cursor-text-style": "none",
        "footer-key-foreground": _CANDLE,
        "scrollbar": _SOOT,
        "scrollbar-background": _NIGHT,
    },
)

PROSE = Style(color=_BONE)
QUIET = Style(color=_ASH)
FAINT = Style(color=_SOOT)
TITLE = Style(color=_CANDLE, bold=True)
KEY = Style(color=_CANDLE)
INK = Style(color=_FROST)
LIT = Style(color=_NIGHT, bgcolor=_CANDLE, bold=True)
CROSSED = Style(color=_BONE, bgcolor="#332c25")
TONES = {"plain": QUIET, "good": Style(color=_MOSS), "bad": Style(color=_BLOOD)}
