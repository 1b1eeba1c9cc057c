"""What happened, as data. Drivers draw these; saves and logs keep them.

A `topic` says which rule is at work, so that a tutor can explain it without reading the words. It
is an id of the rule system's own, with any values after colons: "speed:40". Older logs have none.
A `beat` says what the event means to the story. Without one, an event is retold much as it stands.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from gravelight.core.beats import Beat
from gravelight.core.frozen import frozen

Tone = Literal["plain", "good", "bad"]
EndingKind = Literal["victory", "defeat", "other"]
Role = Literal[  # of an answer that is no part of the story
    "menu",  # it only opened or closed one
    "order",  # in a fight; or a die that the player rolled
    "prose",  # the player's own, which the paragraph after it tells
    "unasked",  # the driver gave it, as part of the answer before
]
Span = tuple[int, int]  # of a text: where a part of it starts and ends


@dataclass(frozen=True)
class Emphasis:
    start: int
    end: int
    style: Literal["italic", "bold"]


@dataclass(frozen=True)
class Paragraph:
    text: str
    emphasis: tuple[Emphasis, ...] = ()
    type: Literal["text"] = "text"


@dataclass(frozen=True)
class Verse(Paragraph):
    """A stanza. Its line ends are kept, and a long line wraps."""

    layout: Literal["verse"] = "verse"

    def lines(self) -> Iterator[Paragraph]:
        """Yield each line, with its share of the emphasis."""
        start = 0
        for line in self.text.split("\n"):
            end = start + len(line)
            shares = (
                Emphasis(max(each.start, start) - start, min(each.end, end) - start, each.style)
                for each in self.emphasis
                if each.start < end and each.end > start
            )
            yield Paragraph(line, tuple(shares))
            start = end + 1


@dataclass(frozen=True)
class Drawing(Paragraph):
    """Lines in which every character keeps its place."""

    layout: Literal["drawing"] = "drawing"
    description: str = ""  # for whoever cannot see it


# Saves and logs restore only the classes that a type names, so the subclasses are spelt out.
AnyParagraph = Paragraph | Verse | Drawing


@dataclass(frozen=True)
class Scene:
    node: str
    title: str
    type: Literal["scene"] = "scene"


@dataclass(frozen=True)
class Return(Scene):
    """Play has come back to a node from a visit. Unlike a new scene, it keeps the page."""

    type: Literal["return"] = "return"  # type: ignore[assignment]


@dataclass(frozen=True)
class Document:
    id: str
    title: str
    paragraphs: tuple[AnyParagraph, ...]
    type: Literal["handout"] = "handout"


@frozen
class Heading:
    """A division within a scene, such as a round of a fight."""

    text: str
    topic: str | None = None
    type: Literal["heading"] = "heading"


@frozen
class Note:
    """The game master's word on what the rules did."""

    text: str
    tone: Tone = "plain"
    gain: bool = False  # the party has come by something
    topic: str | None = None
    type: Literal["note"] = "note"
    beat: Beat | None = field(default=None, repr=False, compare=False)


@frozen
class Modifier:
    name: str
    amount: int
    topic: str | None = None  # needed only if the name varies, since a fixed name is its own topic


@frozen
class Reading:
    """Where on a table a check's margin is looked up, and why there."""

    axis: str  # what the table calls it
    index: int
    reason: str = ""
    topic: str | None = None


@frozen
class Check:
    """A roll that succeeds or fails. `score` is `base` after `modifiers`."""

    who: str
    what: str
    against: str
    base: int
    modifiers: tuple[Modifier, ...]
    score: int
    roll: int
    margin: int
    result: str
    passed: bool
    reading: Reading | None = None
    meaning: str = ""
    key: str = ""  # which of the system's result keys reads `result`
    tone: Tone = "plain"
    secret: bool = False
    working: str = ""  # the sum in the system's own words, unless it is a roll under `score`
    figures: tuple[Modifier, ...] = ()  # what else the system needs in order to explain it
    dice_at: tuple[Span, ...] | None = None  # where `working` shows the dice
    topic: str | None = None
    type: Literal["check"] = "check"
    beat: Beat | None = field(default=None, repr=False, compare=False)

    def figure(self, name: str) -> int | None:
        return next((each.amount for each in self.figures if each.name == name), None)

    # The public API gives an event every field of its JSON, which has these two for `reading`.

    @property
    def column(self) -> int | None:
        return self.reading.index if self.reading else None

    @property
    def column_reason(self) -> str:
        return self.reading.reason if self.reading else ""


@frozen
class Roll:
    """A roll for an amount."""

    what: str
    dice: str
    faces: tuple[int, ...]
    total: int
    secret: bool = False
    topic: str | None = None
    type: Literal["roll"] = "roll"
    beat: Beat | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Answer:
    question: str
    text: str
    type: Literal["answer"] = "answer"
    role: Role | None = field(default=None, repr=False, compare=False)
    round: str | None = field(default=None, repr=False, compare=False)  # an order's heading


@dataclass(frozen=True)
class Ending:
    kind: EndingKind
    type: Literal["ending"] = "ending"


AnyRoll = Check | Roll
Bookkeeping = Check | Roll | Note
Event = AnyParagraph | Scene | Return | Document | Heading | Note | Check | Roll | Answer | Ending
