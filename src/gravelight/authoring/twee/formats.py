"""Decides which story format to read a story as."""

from typing import NamedTuple

from gravelight.authoring.twee.chapbook import Chapbook
from gravelight.authoring.twee.harlowe import Harlowe
from gravelight.authoring.twee.markup import Markup
from gravelight.authoring.twee.passages import Note, Story
from gravelight.authoring.twee.residue import likeliest_format
from gravelight.authoring.twee.snowman import Snowman
from gravelight.authoring.twee.sugarcube import SugarCube

_READERS = {each.__name__: each for each in (SugarCube, Harlowe, Chapbook, Snowman)}


class Format(NamedTuple):
    reader: type[Markup]
    reason: str

    def __str__(self) -> str:
        return f"Read as {self.reader.__name__}, {self.reason}."


def choose_format(story: Story, asked: str | None, notes: list[Note]) -> Format:
    if reader := _named(asked or ""):
        return Format(reader, "as --format asks")
    if reader := _named(story.format):
        return Format(reader, "which the story names as its format")
    if story.format and story.described_at:
        why = f"{story.format} is not understood: links are kept, but its code may show as text"
        notes.append(Note(story.described_at, why))
    texts = [each.text for each in story.passages if not {"script", "stylesheet"} & {*each.tags}]
    guess = likeliest_format(texts)
    basis = "guessed from its code" if guess else "a guess, since no format's code was found"
    return Format(_READERS[guess or "SugarCube"], f"{basis}; if that is wrong, use --format")


def _named(name: str) -> type[Markup] | None:
    name = name.lower().replace("sugarcane", "sugarcube")  # Twine 1's format, which it grew from
    return next((reader for key, reader in _READERS.items() if key.lower() in name), None)
