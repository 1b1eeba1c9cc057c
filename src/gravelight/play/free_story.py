"""A free game as a story for others to read, without what the program said only to its player."""

from collections.abc import Iterator, Sequence

from gravelight.core.events import Answer, Document, Emphasis, Event, Note, Paragraph, Scene
from gravelight.core.line_prompt import ASIDE, ASKED, HELP
from gravelight.core.narration import describe
from gravelight.core.retelling.story import Retelling
from gravelight.engine.game import Game
from gravelight.play.retold_page import retold_story

_LISTINGS = (HELP, "oracle/")  # how their ids begin


def free_story(game: Game, events: Sequence[Event], *, in_full: bool) -> list[Event]:
    """With `in_full`, keep the commands and the arithmetic."""
    story = [*_without_instructions(events, keeps_scenes=game.is_sealed)]
    if in_full:
        return [
            e for e in story if describe(e) and not (isinstance(e, Answer) and e.role == "menu")
        ]
    told = retold_story(game.adventure, [*_with_questions(story)])
    prose = (Paragraph(each.text) if isinstance(each, Retelling) else each for each in told)
    return [each for each in prose if describe(each) and not isinstance(each, Answer)]


def _without_instructions(events: Sequence[Event], *, keeps_scenes: bool) -> Iterator[Event]:
    """Leave out each listing with the line that asked for it; and each node's text, unless kept."""
    is_opening = False
    for event, following in zip(events, [*events[1:], None], strict=True):
        is_opening = isinstance(event, Scene) or (is_opening and isinstance(event, Paragraph))
        if not (
            (is_opening and isinstance(event, Paragraph) and not keeps_scenes)
            or _is_a_listing(following if isinstance(event, Answer) else event)
        ):
            yield event


def _is_a_listing(event: Event | None) -> bool:
    return isinstance(event, Document) and event.id.startswith(_LISTINGS)


def _with_questions(events: Sequence[Event]) -> Iterator[Event]:
    """Put each question before the oracle's answer, and leave out the asides."""
    for event in events:
        topic = (event.topic or "") if isinstance(event, Note) else ""
        if topic.startswith(ASKED) and (question := topic.removeprefix(ASKED)):
            yield Paragraph(question, (Emphasis(0, len(question), "italic"),))
        if topic != ASIDE:
            yield event
