"""The three themes. Each is a set of inks, from which Textual's own theme is made."""

from typing import NamedTuple

from textual.theme import Theme


class Inks(NamedTuple):
    prose: str
    quiet: str
    faint: str  # for lines and walls, never for words
    key: str
    bad: str
    good: str
    ink: str
    page: str
    surface: str
    panel: str
    cursor: str


HORROR = Inks(
    prose="#ddd6c4",
    quiet="#9d9688",
    faint="#6a645b",
    key="#e2b25a",
    bad="#e8766b",
    good="#8fbf86",
    ink="#8cb4cf",
    page="#12100f",
    surface="#1b1816",
    panel="#26221f",
    cursor="#332c25",
)
LIGHT = Inks(
    prose="#29231d",
    quiet="#5c5448",
    faint="#8d8371",
    key="#7d4300",
    bad="#a01c17",
    good="#245c22",
    ink="#1c527a",
    page="#f6f0e1",
    surface="#ebe3cf",
    panel="#e4dbc4",
    cursor="#dfd2b2",
)
HIGH_CONTRAST = Inks(
    prose="#ffffff",
    quiet="#dadada",
    faint="#b2b2b2",
    key="#ffff00",
    bad="#ffafaf",
    good="#5fff5f",
    ink="#5fffff",
    page="#000000",
    surface="#1c1c1c",
    panel="#262626",
    cursor="#0000af",
)
INKS = {"horror": HORROR, "light": LIGHT, "high-contrast": HIGH_CONTRAST}


def theme(name: str) -> Theme:
    inks = INKS[name]
    return Theme(
        name=name,
        dark=inks is not LIGHT,
        primary=inks.key,
        secondary=inks.quiet,
        accent=inks.key,
        warning=inks.key,
        error=inks.bad,
        success=inks.good,
        foreground=inks.prose,
        background=inks.page,
        surface=inks.surface,
        panel=inks.panel,
        variables={
            "border": inks.faint,
            "border-blurred": inks.faint,
            "block-cursor-background": inks.cursor,
            "block-cursor-blurred-background": inks.cursor,
            "block-cursor-blurred-text-style": "bold",
            "block-cursor-foreground": inks.prose,
            "block-cursor-text-style": "bold",
            "button-color-foreground": inks.page,
            "footer-key-foreground": inks.key,
            "input-cursor-background": inks.key,
            "input-cursor-foreground": inks.page,
            "input-selection-background": inks.cursor,
            "scrollbar": inks.faint,
            "scrollbar-background": inks.page,
            "text-disabled": inks.quiet,
            "text-muted": inks.quiet,
        },
    )
