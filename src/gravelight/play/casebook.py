"""The casebook as the player has it: its contents with their own marks, as pages for any driver.

Marks are no part of the game's state, so an undo leaves them. One on something that has been
undone is out of sight until that is found again.
"""

from collections.abc import Iterator
from dataclasses import replace

from gravelight.core.errors import StoryError
from gravelight.core.events import Emphasis, Event, Heading, Note, Paragraph, Scene
from gravelight.core.grammar import listed
from gravelight.core.prompts import OptionPrompt, Prompt
from gravelight.core.safe_text import printable
from gravelight.engine.casebook.contents import Candidate, Clue, candidate_id
from gravelight.play.playthrough import Playthrough
from gravelight.storage.save_file import Marks

Entry = Candidate | Clue
CROSSED_OUT = "crossed out"
SPOILERS = (
    "The debrief gives the answers away. If you mean to try this case again, leave it for now."
)


class Casebook:
    def __init__(self, playthrough: Playthrough) -> None:
        self.playthrough = playthrough
        contents = playthrough.game.casebook()
        self.questions = contents.questions
        self.clues, self.background = contents.clues, contents.background
        self.candidates = [each for question in self.questions for each in question.candidates]
        self.papers = [*self.clues, *self.background]

    @property
    def _marks(self) -> Marks:
        return self.playthrough.marks

    def is_crossed_out(self, candidate: Candidate) -> bool:
        return candidate.id in self._marks.crossed_out

    def is_pinned(self, clue: Clue, candidate: Candidate) -> bool:
        return clue.id in self._marks.pins.get(candidate.id, ())

    def pinned_to(self, candidate: Candidate) -> list[Clue]:
        return [each for each in self.papers if self.is_pinned(each, candidate)]

    def pins_of(self, clue: Clue) -> list[Candidate]:
        return [each for each in self.candidates if self.is_pinned(clue, each)]

    def note_on(self, entry: Entry) -> str:
        return self._marks.notes.get(_key(entry), "")

    def cross_out(self, candidate: Candidate) -> None:
        """Cross the candidate out, or bring back one that is crossed out."""
        crossed_out = _toggled(self._marks.crossed_out, candidate.id)
        self.playthrough.marks = replace(self._marks, crossed_out=crossed_out)

    def pin(self, clue: Clue, candidate: Candidate) -> None:
        """Pin the clue to the candidate, or take it off if it is there."""
        pins = self._marks.pins
        pins = {**pins, candidate.id: _toggled(pins.get(candidate.id, ()), clue.id)}
        self.playthrough.marks = replace(self._marks, pins={k: v for k, v in pins.items() if v})

    def write_note(self, entry: Entry, text: str) -> None:
        """Replace the entry's note. An empty text erases it."""
        notes = {**self._marks.notes, _key(entry): " ".join(printable(text).split())}
        self.playthrough.marks = replace(self._marks, notes={k: v for k, v in notes.items() if v})

    def standing(self, candidate: Candidate) -> list[str]:
        """List what the player has made of the candidate."""
        words = {"your theory": candidate.is_theory, CROSSED_OUT: self.is_crossed_out(candidate)}
        return [each for each, holds in words.items() if holds]

    def line_for(self, candidate: Candidate) -> str:
        """Sum up a candidate and its marks."""
        tags = [each.tag for each in self.pinned_to(candidate)]
        marks = [*self.standing(candidate), *([f"pinned: {', '.join(tags)}"] if tags else [])]
        line = f"{candidate.name} ({'; '.join(marks)})" if marks else candidate.name
        return f"{line} · Your note: {note}" if (note := self.note_on(candidate)) else line

    def page(self, entry: Entry) -> list[Event]:
        """Return a clue in full; or a candidate, with each clue that is pinned to it."""
        if isinstance(entry, Clue):
            return [Scene("", entry.title), *entry.paragraphs, *self.remarks_on(entry)]
        page: list[Event] = [Scene("", entry.name), Note(entry.question)]
        page += (Note(f"{each.capitalize()}.") for each in self.standing(entry))
        page += self._note(entry)
        for clue in self.pinned_to(entry):
            page += Heading(f"{clue.tag}. {clue.title}"), *clue.paragraphs, *self._note(clue)
        return page

    def remarks_on(self, clue: Clue) -> Iterator[Event]:
        """Yield where the clue came from, and what the player has done with it."""
        if clue.origin:
            yield Note(clue.origin)
        if clue.shown_to:
            yield Note(f"Shown to {listed(clue.shown_to)}")
        if pins := self.pins_of(clue):
            yield Note(f"Pinned to {listed([each.name for each in pins])}")
        yield from self._note(clue)

    def _note(self, entry: Entry) -> Iterator[Event]:
        if note := self.note_on(entry):
            text = f"Your note: {note}"
            yield Paragraph(text, (Emphasis(len(text) - len(note), len(text), "italic"),))

    def summary(self) -> Iterator[Event]:
        """Yield it all but the clues' own words, which the journal has."""
        for question in self.questions:
            yield Heading(question.text)
            yield from (Note(self.line_for(each)) for each in question.candidates)
        for clue in self.papers:
            yield Heading(f"{clue.tag}. {clue.title}")
            yield from self.remarks_on(clue)


def _key(entry: Entry) -> str:
    return f"clue:{entry.id}" if isinstance(entry, Clue) else entry.id


def _toggled(ids: tuple[str, ...], id: str) -> tuple[str, ...]:
    return tuple(each for each in ids if each != id) if id in ids else (*ids, id)


def with_marks(prompt: Prompt | None, playthrough: Playthrough) -> Prompt | None:
    """Return the prompt; if it asks for a theory, with the crossed-out candidates marked."""
    crossed_out = playthrough.marks.crossed_out
    question = playthrough.game.question_asked if crossed_out else None
    if not (question and isinstance(prompt, OptionPrompt)):
        return prompt
    options = (
        replace(each, explain=lambda: CROSSED_OUT)
        if candidate_id(question, each.id) in crossed_out
        else each
        for each in prompt.all_options
    )
    return OptionPrompt(prompt.text, tuple(options))


def news(playthrough: Playthrough) -> str:
    """Say that the casebook has begun, or has a new question. Each is said once in a game."""
    game, marks = playthrough.game, playthrough.marks
    if not (game.has_a_casebook and game.is_at_a_choice):
        return ""
    try:
        new = [id for id in game.open_questions() if id not in (marks.announced or ())]
    except StoryError:  # opening the casebook will say what is wrong
        return ""
    is_first = marks.announced is None
    if not (new or (is_first and game.handouts)):
        return ""
    playthrough.marks = replace(marks, announced=(*(marks.announced or ()), *new))
    if is_first:
        return "Your casebook keeps the open questions and your clues."
    return f"Your casebook has {'new questions' if new[1:] else 'a new question'}."
