"""What a passage is made of, whatever its story format."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from gravelight.authoring.twee.passages import Spot
from gravelight.authoring.twee.terms import Term

# Marks in words. No file can hold them, as control codes are dropped on reading.
ITALIC, BOLD, STAR, HEADING = "\x01", "\x02", "\x03", "\x04"


@dataclass
class Words:
    text: str


@dataclass
class Print:
    spot: Spot
    term: Term


@dataclass
class Assign:
    spot: Spot
    name: str
    term: Term


@dataclass
class If:
    spot: Spot
    test: Term
    then: list["Part"]
    otherwise: list["Part"] = field(default_factory=list)


@dataclass
class Jump:
    spot: Spot
    target: Term


@dataclass
class Include:
    spot: Spot
    target: Term


@dataclass
class Link:
    """A link, whose `body` is what a click does. For a plain link that is a jump."""

    spot: Spot
    label: list["Part"]
    body: list["Part"]
    once: bool = False


@dataclass
class Leftover:
    """Markup that is kept as a comment, with the reason. The author's own comment has none."""

    spot: Spot
    why: str = ""


Part = Words | Print | Assign | If | Jump | Include | Link | Leftover


def walk(parts: Iterable[Part], *, clicked: bool = True) -> Iterator[Part]:
    for part in parts:
        yield part
        if isinstance(part, If):
            yield from walk([*part.then, *part.otherwise], clicked=clicked)
        elif isinstance(part, Link) and clicked:
            yield from walk([*part.label, *part.body])


def terms_in(parts: Iterable[Part]) -> Iterator[Term]:
    for part in walk(parts):
        if isinstance(part, Print | Assign):
            yield part.term
        elif isinstance(part, If):
            yield part.test


def silenced(parts: Iterable[Part]) -> list[Part]:
    """Keep the parts that still do something where Twine shows nothing."""
    kept: list[Part] = []
    for part in parts:
        if isinstance(part, If):
            kept.append(If(part.spot, part.test, silenced(part.then), silenced(part.otherwise)))
        elif isinstance(part, Words):  # authors put their notes in such places
            kept += [Leftover(Spot("", 0, part.text.strip()))] if part.text.strip() else []
        else:
            kept.append(Leftover(part.spot) if isinstance(part, Print | Link) else part)
    return kept


def postponed(spot: Spot, parts: list[Part]) -> list[Part]:
    """Put a timer's body behind a "Continue" link if it jumps, or it would skip the scene."""
    if any(isinstance(each, Jump) for each in walk(parts, clicked=False)):
        return [Link(spot, [Words("Continue")], parts)]
    return parts
