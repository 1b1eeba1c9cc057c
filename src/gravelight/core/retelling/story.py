"""Turns a page of events into the story view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from textwrap import wrap

from gravelight.core.events import Bookkeeping, Check, Event, Heading, Note, Paragraph, Roll
from gravelight.core.retelling.account import in_full
from gravelight.core.retelling.aliases import as_known
from gravelight.core.retelling.deeds import beats_in, deeds_in
from gravelight.core.retelling.gathering import gather
from gravelight.core.retelling.phrasebook import Phrasebook, Words
from gravelight.core.retelling.sentences import Sentence
from gravelight.core.retelling.summary import in_brief
from gravelight.core.retelling.turning_points import Weight

LINE_WIDTH = 73  # of a retold line on the smallest page, which has 80 columns
_MOST_LINES = 12  # of a round or a summary, to leave room on that page for a heading and a warning
_MOST_ROUNDS_IN_FULL = 1  # with no answer between them; more are told by their turning points


@dataclass(frozen=True)
class Retelling:
    """A short paragraph that stands for some rolls and notes."""

    sentences: tuple[Sentence, ...]
    events: tuple[Event, ...]  # all that it stands for, which is its full arithmetic

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.sentences)


def retold(
    events: Sequence[Event], layers: Sequence[Words], round_so_far: Sequence[Event] = ()
) -> Iterator[Event | Retelling]:
    """Yield the events, with each stretch of rolls and notes retold. Earlier layers' words win.

    If they go on with a round, `round_so_far` is its heading and what has been told of it.
    """
    parts = [list(group) for _, group in groupby(_with_rounds_unbroken(events), _is_of_the_rules)]
    if not round_so_far:
        gather(parts, lambda part: _lines(part, layers))
    for part in filter(None, parts):
        yield from _stretch(part, layers, round_so_far) if _is_of_the_rules(part[0]) else part


def _is_of_the_rules(event: Event) -> bool:
    return isinstance(event, Bookkeeping | Heading)


def _with_rounds_unbroken(events: Sequence[Event]) -> list[Event]:
    """Turn prose that falls between two rounds into notes, so that one summary has them all."""
    joined = list(events)
    rounds = [at for at, e in enumerate(events[:-1]) if isinstance(e, Heading) and not e.topic]
    for start, end in pairwise(rounds):
        between = events[start:end]
        if all(_is_of_the_rules(each) or type(each) is Paragraph for each in between):
            joined[start:end] = (Note(e.text) if isinstance(e, Paragraph) else e for e in between)
    return joined


def _lines(events: list[Event], layers: Sequence[Words]) -> int:
    told = _paragraph(events, layers)
    return sum(len(wrap(each.text, LINE_WIDTH)) for each in told if isinstance(each, Retelling))


def _stretch(
    events: list[Event], layers: Sequence[Words], round_so_far: Sequence[Event]
) -> Iterator[Event | Retelling]:
    """Retell rolls, notes and headings that have no prose or answer between them."""
    starts = [index for index, each in enumerate(events) if isinstance(each, Heading)]
    parts = [events[start:end] for start, end in zip([0, *starts], [*starts, None], strict=True)]
    # A heading with nothing under it yet belongs to the prompt that follows.
    waiting = parts.pop() if starts and len(parts[-1]) == 1 else []
    opening, *rounds = parts
    yield from _paragraph(opening, layers, round_so_far)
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
            yield from _paragraph(rest, layers, [heading])
    yield from waiting


def _paragraph(
    events: list[Event],
    layers: Sequence[Words],
    earlier: Sequence[Event] = (),
    *,
    is_brief: bool = False,
) -> Iterator[Paragraph | Retelling]:
    events = as_known(events, earlier)
    told = [each for each in events if isinstance(each, Bookkeeping)]
    for sentences in _ever_briefer(told, layers, earlier, is_brief):
        worded = list(accumulate((each for each in sentences if each.text), _after))
        if not (earlier or is_brief) or _fits_the_page(worded):
            break
    for is_prose, group in groupby(worded, lambda each: each.is_prose):
        retelling = Retelling(tuple(group), tuple(events))
        yield Paragraph(retelling.text) if is_prose else retelling


def _ever_briefer(
    events: list[Bookkeeping], layers: Sequence[Words], earlier: Sequence[Event], is_brief: bool
) -> Iterator[Iterator[Sentence]]:
    """Yield the ways to tell the events, each of which leaves out more than the last."""

    def words() -> Phrasebook:
        return Phrasebook(layers, _round_number(earlier) or _sum_of_dice(events), beats_in(earlier))

    if not is_brief:
        yield in_full(deeds_in(events), words())
    deeds = deeds_in(events, joins_blows=False)
    yield from (in_brief(deeds, words(), least) for least in Weight)


def _fits_the_page(sentences: Sequence[Sentence]) -> bool:
    return len(wrap(" ".join(each.text for each in sentences), LINE_WIDTH)) <= _MOST_LINES


def without_an_echo(earlier: Retelling, later: Retelling) -> Retelling:
    """Return `later`, marked as a repeat if it would read the same as what it follows."""
    *before, last = later.sentences
    if [e.text for e in before] != [e.text for e in earlier.sentences[:-1]]:
        return later
    return Retelling((*before, _after(earlier.sentences[-1], last)), later.events)


def _after(earlier: Sentence, later: Sentence) -> Sentence:
    """Word a sentence so that it is not the one before, over again."""
    stem = later.text.removesuffix(".")
    again, yet_again = f"{stem}, again.", f"{stem}, yet again."
    repeats = {later.text: again, again: yet_again, yet_again: again}
    return later if later.is_prose else later._replace(text=repeats.get(earlier.text, later.text))


def _round_number(round: Sequence[Event]) -> int:
    number = round[0].text.rpartition(" ")[2] if round and isinstance(round[0], Heading) else ""
    return int(number) if number.isdecimal() else 0


def _sum_of_dice(events: Sequence[Bookkeeping]) -> int:
    """Outside a round, the dice choose among the wordings, without being rolled for it."""
    rolls = (each for each in events if isinstance(each, Check | Roll))
    return sum(each.roll if isinstance(each, Check) else each.total for each in rolls)
