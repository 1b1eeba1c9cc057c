"""The fenced examples in the pages under docs/."""

import re
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = ("adventures.md", "chill.md", "fights.md", "creatures.md", "evil-way.md", "art.md")
REFERENCE += ("skills.md", "people.md", "world.md", "envoys.md", "leads-and-maps.md")


class Block(NamedTuple):
    place: str
    language: str
    text: str


def read(page):
    return (DOCS / page).read_text("utf-8")


def blocks(page):
    text = read(page)
    return [
        Block(f"{page}:{len(text[: found.start()].splitlines()) + 1}", found[1], found[2])
        for found in re.finditer(r"^```(\w*)\n(.*?)^```$", text, re.M | re.S)
    ]


def examples():
    return [block for page in REFERENCE for block in blocks(page)]
