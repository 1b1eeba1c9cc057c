"""What the player can look back on: papers found, notes of their own, and the story so far."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from gravelight.core.events import Answer, Document, Event, Heading, Paragraph, Scene
from gravelight.core.grammar import counted
from gravelight.core.line_prompt import HELP
from gravelight.core.narration import describe
from gravelight.play.history import History
from gravelight.play.playthrough import Playthrough

Part = Literal["papers", "notes", "story"]
TITLES: dict[Part, str] = {
    "papers": "Handouts and facts",
    "notes": "Your notes",
    "story": "The story so far",
}
_BEFORE, _EXCERPT = 40, 130  # characters
_AS_TYPED = str.maketrans("‘’“”\n", "''\"\" ")


@dataclass(frozen=True)
class Mention:
    part: Part
    index: int  # of the event, in that part
    where: str
    text: str
    folded: str

    def excerpt(self, words: str) -> str:
        """Return the text around the first of the words, cut at spaces where there are any."""
        text, at = self.text, self.folded.find(_folded(words).split()[0])
        start = 0 if at <= _BEFORE else text.find(" ", at - _BEFORE, at) + 1 or at
        end = start + _EXCERPT
        if end < len(text):
            end = max(text.rfind(" ", end - _BEFORE, end), 0) or end
        return (
            ("…" if start else "")
            + " ".join(text[start:end].split())
            + ("…" if end < len(text) else "")
        )


class Journal:
    def __init__(self, playthrough: Playthrough) -> None:
        self.playthrough = playthrough

    def __getitem__(self, part: Part) -> Sequence[Event]:
        if part == "papers":
            return self.playthrough.game.documents()[::-1]
        return [*self._notes()] if part == "notes" else self._story

    def _notes(self) -> Iterator[Event]:
        for number, note in enumerate(self.playthrough.notes, 1):
            yield Heading(" · ".join(filter(None, (f"Note {number}", note.where))))
            yield Paragraph(note.text)

    @cached_property
    def whole_story(self) -> list[Event]:
        """The story so far, with the events that have no line of their own."""
        return History(self.playthrough.log).story()

    @cached_property
    def _story(self) -> list[Event]:
        story = [event for event in self.whole_story if describe(event)]
        return [*_without_help(story)] if self.playthrough.game.is_free else story

    def search(self, words: str) -> list[Mention]:
        """Find the passages with all the words, in any case. In the story, the latest is first."""
        wanted = _folded(words).split()
        if not wanted:
            return []
        found = [*self._passages("notes"), *self._passages("papers"), *self._story_passages]
        for word in wanted:
            found = [each for each in found if word in each.folded]
        return found

    @cached_property
    def _story_passages(self) -> list[Mention]:
        return [*self._passages("story")][::-1]

    def _passages(self, part: Part) -> Iterator[Mention]:
        where = TITLES[part]
        for index, event in enumerate(self[part]):
            if isinstance(event, Scene):
                where = event.title
            text = _words(event)
            yield Mention(part, index, where, text, _folded(text))


def _without_help(story: Sequence[Event]) -> Iterator[Event]:
    """Leave out a free game's menus, its help, and the lines that asked for help."""
    for event, following in zip(story, [*story[1:], None], strict=True):
        if isinstance(event, Answer) and (event.role == "menu" or _is_help(following)):
            continue
        if not _is_help(event):
            yield event


def _is_help(event: Event | None) -> bool:
    return isinstance(event, Document) and event.id == HELP


def tally(found: Sequence[Mention]) -> str:
    return f"Found in {counted(len(found), 'place')}." if found else "Not found."


def _words(event: Event) -> str:
    """Return only what the player was shown, so that no search can find a secret roll."""
    if isinstance(event, Document):
        return " ".join((f"{event.title}:", *map(describe, event.paragraphs)))
    return describe(event)


def _folded(text: str) -> str:
    return text.lower().translate(_AS_TYPED)
