"""Reads the files that an author names as one story."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gravelight.authoring.twee.html_file import read_html
from gravelight.authoring.twee.passages import Passage, Story, refusal
from gravelight.authoring.twee.time_limit import time_limit
from gravelight.authoring.twee.twee_file import HEADER, read_twee
from gravelight.core.grammar import listed
from gravelight.core.matching import loose
from gravelight.core.safe_text import printable
from gravelight.story.sources.limits import LARGEST_FILE
from gravelight.story.sources.paths import is_inside, real
from gravelight.story.sources.source import read_text

_CODE_FILES = {".js": "script", ".css": "stylesheet"}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # pasted from a terminal
_PAGE = re.compile(r"\s*<(?:!doctype|html|tw-)", re.IGNORECASE)


def read_story(paths: Sequence[Path], wanted: str | None = None) -> Story:
    """Read the files as one story. `wanted` picks a story from an archive by its title."""
    story, size = Story(), 0
    for path in {real(path): path for path in _files(paths)}.values():
        file, text = printable(str(path)), _COLOUR_CODE.sub("", read_text(path, composed=True))
        if (size := size + len(text)) > LARGEST_FILE:
            message = f"these files come to more than {LARGEST_FILE // 2**20} MB"
            raise refusal(file, 1, message, "too-large")
        if "\0" in text:
            line = text.count("\n", 0, text.index("\0")) + 1
            message = "this is not readable text (a NUL byte); save it as UTF-8"
            raise refusal(file, line, message, "unreadable-file")
        with time_limit(file, 1, len(text)):
            if kind := _CODE_FILES.get(path.suffix.lower()):
                story.passages.append(Passage(file, (kind,), printable(text).rstrip(), file, 1, 1))
            elif _PAGE.match(text) or ("<tw-storydata" in text and not HEADER.search(text)):
                _merge(_chosen(read_html(printable(text), file), wanted, file), story)
            else:
                read_twee(printable(text), file, story)
    # An entity or a JSON escape can spell a control code.
    story.passages = [replace(each, text=printable(each.text)) for each in story.passages]
    story.title = " ".join(printable(story.title).split()) or printable(paths[0].stem).strip()
    return story


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        kinds = (".tw", ".twee", ".tw2", ".twee2", *_CODE_FILES)
        found = sorted(
            each
            for each in path.rglob("*")
            if each.suffix.lower() in kinds and each.is_file() and not each.name.startswith(".")
        )
        if not found:
            message = "this folder holds no .twee or .tw file"
            raise refusal(printable(str(path)), 1, message, "unreadable-file")
        for link in (each for each in found if not is_inside(each, path)):
            message = "this is a link to a file outside the folder"
            raise refusal(printable(str(link)), 1, message, "unreadable-file")
        yield from found


def _chosen(stories: list[Story], wanted: str | None, file: str) -> Story:
    fitting = [each for each in stories if wanted in (None, each.title)]
    fitting = fitting or [each for each in stories if loose(each.title) == loose(wanted or "")]
    if len(fitting) == 1:
        return fitting[0]
    titles = listed([f"'{printable(each.title)}'" for each in stories])
    raise refusal(file, 1, f"this archive holds {titles}; pick one with --story TITLE", "bad-value")


def _merge(part: Story, story: Story) -> None:
    story.title = story.title or part.title
    if not story.described_at:
        story.format, story.start, story.described_at = part.format, part.start, part.described_at
    story.passages += part.passages
    story.notes += part.notes
