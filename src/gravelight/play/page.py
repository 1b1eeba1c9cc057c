"""What stays on a game's page, and what each answer on it is to the story."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from gravelight.core.events import Answer, Event, Heading, Note, Paragraph, Role
from gravelight.core.line_prompt import AS_A_LINE, ENCLOSED, KEEP
from gravelight.core.prompts import NumberPrompt, OptionPrompt, Prompt
from gravelight.engine.fight_menu import AUTO, is_in_a_fight
from gravelight.engine.game import Game

Events = tuple[Event, ...]
LONGEST_PAGE = 60  # earlier events on the page, besides all of the last answer's
_READ_BACK = 200  # events that are fetched from the log at a time


def with_its_role(events: Events, asked: Prompt | None, game: Game, page: Events) -> Events:
    """Mark the answer that begins the events, if it only gave an order or went through a menu."""
    answer, *told = events
    assert isinstance(answer, Answer)
    left, entered = (e.back if isinstance(e, OptionPrompt) else None for e in (asked, game.prompt))
    if told and isinstance(made := told[0], Note) and made.topic == AS_A_LINE:
        return Answer("", made.text), *told[1:]  # as if it had been typed, so that it can be
    if is_in_a_fight(asked):
        earlier = (e.text if isinstance(e, Heading) else _round_of(e) for e in reversed(page))
        answer = replace(answer, role="order", round=next(filter(None, earlier), None))
    elif isinstance(asked, NumberPrompt) and game.position.state.dice.typed:
        answer = replace(answer, role="order")
    elif game.is_free and (role := _role_in_free_play(told, game)):
        answer = replace(answer, role=role)
    elif (left and left.id == game.last_answer) or (entered and not told):
        answer = replace(answer, role="menu")
    return answer, *told


def _role_in_free_play(told: Sequence[Event], game: Game) -> Role | None:
    """A line that became a paragraph is not shown twice; nor is one that is still being made."""
    if not told:
        return None if game.is_at_a_choice or game.position.state.frames else "menu"
    is_prose = len(told) == 1 and isinstance(told[0], Paragraph)
    if is_prose and game.is_sealed:  # whose own scenes can be one paragraph too
        line = game.last_answer.partition(ENCLOSED)[0]
        is_prose = line == KEEP or line.endswith(cast(Paragraph, told[0]).text)
    return "prose" if is_prose and game.is_at_a_choice else None


def as_unasked(events: Events) -> Events:
    answer, *told = events
    assert isinstance(answer, Answer)
    return replace(answer, role="unasked"), *told


def as_auto(events: Events) -> Events:
    """Name the answer as the player gave it, though Auto is played a round at a time."""
    answer, *told = events
    assert isinstance(answer, Answer)
    return replace(answer, text=AUTO.label), *told


def extended(page: Events, new_from: int, events: Events) -> tuple[Events, int]:
    """Return the page with the events, and where its new part starts.

    A new scene clears it of all that has been read. An unasked answer adds to the new part.
    """
    if events and _is_unasked(events[0]):
        page, events = page[:new_from], page[new_from:] + events
    earlier = () if any(each.type == "scene" for each in events) else _latest(page)
    return earlier + events, len(earlier)


def before_the_page(story: Sequence[Event], page: Events) -> Events:
    """Return the stretch of the story that the page follows, or nothing if it follows none."""
    end = len(story) - len(page)
    if end <= 0 or tuple(story[end:]) != page:
        return ()
    return _latest(tuple(story[:end]), _READ_BACK)


def _round_of(event: Event) -> str | None:
    return event.round if isinstance(event, Answer) else None


def _is_unasked(event: Event) -> bool:
    return isinstance(event, Answer) and event.role == "unasked"


def _latest(page: Events, length: int = LONGEST_PAGE) -> Events:
    """Cut a long page where an answer begins, since half a round cannot be retold."""
    starts = (
        index
        for index in range(len(page) - length, 0, -1)
        if isinstance(page[index], Answer) and not _is_unasked(page[index])
    )
    return page[next(starts, 0) :]
