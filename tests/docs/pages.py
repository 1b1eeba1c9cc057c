"""The pages under docs/, and their fenced examples."""

import re
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
LANGUAGE = sorted(f"authors/language/{path.name}" for path in DOCS.glob("authors/language/*.md"))
SHARED_PAGES = ("authors/file-format.md", "authors/leads-and-maps.md", *LANGUAGE)
GENERATED = ("bestiary.md", "disciplines.md")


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
    """The pages that give a system's keys. The shared pages' examples are written for CHILL."""
    if system != "chill":
        return [f"authors/{system}.md", f"players/{system}.md"]
    names = sorted(path.name for path in DOCS.glob("authors/chill/*.md"))
    written = [f"authors/chill/{name}" for name in names if name not in GENERATED]
    return [*SHARED_PAGES, *written, "players/chill-envoys.md"]


def reference(system):
    return [*SHARED_PAGES, *own_pages(system)]


def examples(system="chill"):
    return [block for page in own_pages(system) for block in blocks(page)]
