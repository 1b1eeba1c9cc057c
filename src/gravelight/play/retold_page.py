"""A game's page in the story view: its rolls retold, and no trace of its menus and orders."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gravelight.core.events import Answer, Event, Heading, Note
from gravelight.core.retelling.story import Retelling
from gravelight.engine.fight_menu import is_in_a_fight
from gravelight.engine.story_view import story_view
from gravelight.play.playthrough import Playthrough
from gravelight.story.adventure import Adventure

Told = Event | Retelling


class RetoldPage(NamedTuple):
    entries: Sequence[Told]
    new_from: int  # where the last thing that was told begins
    is_news: bool  # the last answer told it, and was not merely an order or a menu

    @property
    def news(self) -> Sequence[Told]:
        return self.entries[self.new_from :] if self.is_news else ()


class Reteller:
    """Retells each answer's events once, however long they stay on the page."""

    def __init__(self) -> None:
        # Notes that are equal may differ in their beats, so events are known by their identity.
        self._kept: dict[tuple[int, ...], tuple[list[Event], list[Told]]] = {}

    def page_of(self, playthrough: Playthrough) -> RetoldPage:
        game, kept = playthrough.game, self._kept
        self._kept = {}
        entries: list[Told] = []
        told: list[Told] = []
        new_from = 0
        for events in _by_answer(playthrough.page, is_in_a_fight(game.prompt)):
            key = tuple(map(id, events))
            _, told = self._kept[key] = kept.get(key) or (events, _retold(game.adventure, events))
            new_from = len(entries) if told else new_from
            entries += told
        pause = [Note(playthrough.auto.pause, "bad")] if playthrough.auto.pause else []
        return RetoldPage([*entries, *pause], new_from, bool(told or pause))


def retold_story(adventure: Adventure, events: Sequence[Event]) -> list[Told]:
    """Retell any stretch of a game."""
    return [each for part in _by_answer(events, False) for each in _retold(adventure, part)]


def _retold(adventure: Adventure, events: list[Event]) -> list[Told]:
    return story_view(adventure, events) if events else []


def _by_answer(events: Sequence[Event], awaits_orders: bool) -> Iterator[list[Event]]:
    """Yield what came of each of the player's answers. A round's heading waits for its story."""
    part: list[Event] = []
    for event in events:
        if not isinstance(event, Answer):
            part.append(event)
        elif event.role != "unasked":
            waiting = [part.pop()] if event.role and _ends_in_a_heading(part) else []
            yield part
            part = waiting if event.role else [event]
    yield part[:-1] if awaits_orders and _ends_in_a_heading(part) else part


def _ends_in_a_heading(events: Sequence[Event]) -> bool:
    return bool(events) and isinstance(events[-1], Heading)
