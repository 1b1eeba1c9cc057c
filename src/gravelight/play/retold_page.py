"""A game's page in the story view: its rolls retold, and no trace of its menus and orders."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gravelight.core.events import Answer, Event, Heading, Note, Scene
from gravelight.core.narration import is_bookkeeping
from gravelight.core.retelling.story import Retelling, without_an_echo
from gravelight.engine.fight_menu import is_in_a_fight
from gravelight.engine.story_view import story_view
from gravelight.play.playthrough import Playthrough
from gravelight.story.adventure import Adventure

Told = Event | Retelling
_heading = lru_cache(maxsize=8)(Heading)  # the same one each time, for `Reteller` to know it by


class RetoldPage(NamedTuple):
    entries: Sequence[Told]
    new_from: int  # where the last thing that was told begins
    is_news: bool  # the last answer told it, and was not merely an order or a menu

    @property
    def news(self) -> Sequence[Told]:
        return self.entries[self.new_from :] if self.is_news else ()

    def compacted(self) -> "RetoldPage":
        """Return it with the pieces of each round that have been read as one paragraph."""
        read = in_whole_rounds(self.entries[: self.new_from])
        return RetoldPage([*read, *self.entries[self.new_from :]], len(read), self.is_news)


def in_whole_rounds(entries: Iterable[Told]) -> list[Told]:
    joined: list[Told] = []
    for entry in entries:
        match joined[-2:], entry:
            case [Heading(), Retelling() as so_far], Retelling():
                sentences = so_far.sentences + entry.sentences
                joined[-1] = Retelling(sentences, so_far.events + entry.events)
            case _:
                joined.append(entry)
    return joined


class Reteller:
    """Retells each answer's events once, however long they stay on the page."""

    def __init__(self) -> None:
        # Notes that are equal may differ in their beats, so events are known by their identity.
        self._kept: dict[tuple[int, ...], tuple[list[Event], list[Told]]] = {}

    def page_of(self, playthrough: Playthrough, earlier: tuple[Event, ...] = ()) -> RetoldPage:
        """Retell the game's page, after any `earlier` events that it no longer holds."""
        game, kept = playthrough.game, self._kept
        self._kept = {}
        entries: list[Told] = []
        told: list[Told] = []
        new_from = 0
        parts = _by_answer(earlier + playthrough.page, is_in_a_fight(game.prompt))
        for events, round in _in_their_rounds(parts):
            key = tuple(map(id, events))
            self._kept[key] = kept.get(key) or (
                events,
                _told(game.adventure, events, round, entries),
            )
            told = self._kept[key][1]
            _drop_an_empty_round(entries, told)
            new_from = len(entries) if told else new_from
            entries += told
        pause = [Note(playthrough.auto.pause, "bad")] if playthrough.auto.pause else []
        return RetoldPage([*entries, *pause], new_from, bool(told or pause))


def retold_story(adventure: Adventure, events: Sequence[Event]) -> list[Told]:
    """Retell any stretch of a game."""
    entries: list[Told] = []
    for part, round in _in_their_rounds(_by_answer(events, False)):
        told = _told(adventure, part, round, entries)
        _drop_an_empty_round(entries, told)
        entries += told
    return entries


def _told(
    adventure: Adventure, events: list[Event], round: list[Event], so_far: list[Told]
) -> list[Told]:
    """Retell one answer's events, so that they do not echo the last line of the story."""
    told = story_view(adventure, events, round)
    if so_far and told and isinstance(so_far[-1], Retelling) and isinstance(told[0], Retelling):
        told[0] = without_an_echo(so_far[-1], told[0])
    return told


def _drop_an_empty_round(so_far: list[Told], told: list[Told]) -> None:
    """Take back a heading that has nothing under it, as when Auto takes over its round."""
    if so_far and told and isinstance(so_far[-1], Heading) and isinstance(told[0], Heading):
        so_far.pop()


def _in_their_rounds(parts: Iterable[list[Event]]) -> Iterator[tuple[list[Event], list[Event]]]:
    """Yield each part with the heading and the events of any round that it goes on with."""
    round: list[Event] = []
    for part in parts:
        yield part, [] if part and isinstance(part[0], Answer) else round
        for event in part:
            if isinstance(event, Heading):
                round = [event]
            elif isinstance(event, Answer | Scene):
                round = []
            elif round:
                round = [*round, event]


def _by_answer(events: Sequence[Event], awaits_orders: bool) -> Iterator[list[Event]]:
    """Yield what came of each of the player's answers. A round's heading waits for its story."""
    told: list[Event] = []
    answer = None
    for number, (answer, following) in enumerate(_split(_with_titles_once(events))):
        waiting = [told.pop()] if answer and answer.role and _ends_in_a_heading(told) else []
        yield told
        told = [each for each in following if not isinstance(each, Answer)]
        if answer and not answer.role:
            told.insert(0, answer)
        elif answer and answer.round and not waiting and told and is_bookkeeping(told[0]):
            # A new scene has cleared its heading away, or Auto tells this round with later ones.
            is_auto = len(told) < len(following) and any(isinstance(e, Heading) for e in told[:-1])
            waiting = [_heading(answer.round)] if is_auto or not number else []
        told[:0] = waiting
    is_held_back = awaits_orders or bool(answer and answer.role == "menu")
    yield told[:-1] if is_held_back and _ends_in_a_heading(told) else told


def _split(events: Iterable[Event]) -> list[tuple[Answer | None, list[Event]]]:
    """Split events at each answer that the player was asked for."""
    parts: list[tuple[Answer | None, list[Event]]] = []
    for event in events:
        if isinstance(event, Answer) and event.role != "unasked":
            parts.append((event, []))
        elif parts:
            parts[-1][1].append(event)
        else:
            parts.append((None, [event]))
    return parts


def _with_titles_once(events: Iterable[Event]) -> Iterator[Event]:
    title = ""
    for event in events:
        if not (isinstance(event, Scene) and event.title == title):
            yield event
        title = (event.title or title) if isinstance(event, Scene) else title


def _ends_in_a_heading(events: Sequence[Event]) -> bool:
    return bool(events) and isinstance(events[-1], Heading)
