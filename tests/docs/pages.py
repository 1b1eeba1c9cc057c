"""The pages under docs/, and their fenced examples."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
CHILL_PAGES = ("adventures.md", "chill-adventures.md", "fights.md", "creatures.md", "evil-way.md")
CHILL_PAGES += ("art-in-a-story.md", "skills.md", "people.md", "world.md", "envoys.md")
CHILL_PAGES += ("leads-and-maps.md",)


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


def prose(text):
    return re.sub(r"```.*?```", "", text, flags=re.S)


def own_pages(system):
    if system == "chill":
        return CHILL_PAGES
    return sorted(path.name for path in DOCS.glob(f"{system}*.md"))


def reference(system):
    return ["adventures.md", "leads-and-maps.md", *own_pages(system)]


def examples(system="chill"):
    return [block for page in own_pages(system) for block in blocks(page)]
