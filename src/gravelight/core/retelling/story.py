"""Turns a page of events into the story view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from gravelight.core.events import Bookkeeping, Check, Event, Heading, Paragraph, Roll
from gravelight.core.retelling.deeds import deeds_in
from gravelight.core.retelling.phrasebook import Phrasebook, Words
from gravelight.core.retelling.sentences import Sentence, in_brief, in_full

_MOST_ROUNDS_IN_FULL = 1  # with no answer between them; more are told by their turning points


@dataclass(frozen=True)
class Retelling:
    """A short paragraph that stands for some rolls and notes."""

    sentences: tuple[Sentence, ...]
    events: tuple[Event, ...]  # all that it stands for, which is its full arithmetic

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.sentences)


def retold(events: Sequence[Event], layers: Sequence[Words]) -> Iterator[Event | Retelling]:
    """Yield the events, with each stretch of rolls and notes retold. Earlier layers' words win."""
    for is_rules, group in groupby(events, lambda each: isinstance(each, Bookkeeping | Heading)):
        stretch = list(group)
        yield from _stretch(stretch, layers) if is_rules else stretch


def _stretch(events: list[Event], layers: Sequence[Words]) -> Iterator[Event | Retelling]:
    """Retell rolls, notes and headings that have no prose or answer between them."""
    starts = [index for index, each in enumerate(events) if isinstance(each, Heading)]
    parts = [events[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]
    # A heading with nothing under it yet belongs to the prompt that follows.
    waiting = parts.pop() if starts and len(parts[-1]) == 1 else []
    opening, *rounds = parts
    yield from _paragraph(opening, layers)
    if len(rounds) > _MOST_ROUNDS_IN_FULL:
        first, last = (each[0] for each in (rounds[0], rounds[-1]))
        assert isinstance(first, Heading)
        assert isinstance(last, Heading)
        noun, _, number = first.text.rpartition(" ")
        yield Heading(f"{noun}s {number} to {last.text.split()[-1]}", first.topic)
        yield from _paragraph([event for each in rounds for event in each], layers, is_brief=True)
    else:
        for heading, *rest in rounds:
            yield heading
            yield from _paragraph(rest, layers)
    yield from waiting


def _paragraph(
    events: list[Event], layers: Sequence[Words], *, is_brief: bool = False
) -> Iterator[Paragraph | Retelling]:
    told = [each for each in events if isinstance(each, Bookkeeping)]
    # The dice choose among the wordings, without being rolled for it.
    faces = (
        e.roll if isinstance(e, Check) else e.total for e in told if isinstance(e, Check | Roll)
    )
    tell = in_brief if is_brief else in_full
    sentences = tell(deeds_in(told), Phrasebook(layers, sum(faces)))
    for is_prose, group in groupby((e for e in sentences if e.text), lambda e: e.is_prose):
        retelling = Retelling(tuple(group), tuple(events))
        yield Paragraph(retelling.text) if is_prose else retelling
