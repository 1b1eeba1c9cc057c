"""Retells a game's events in the words of its adventure and its rule system."""

from collections.abc import Sequence
from functools import lru_cache

from gravelight.core.events import Event
from gravelight.core.retelling.phrasebook import Words
from gravelight.core.retelling.story import Retelling, retold
from gravelight.engine.registry import find_system
from gravelight.engine.system_data import SystemData
from gravelight.story.adventure import Adventure

_COMMON = SystemData("gravelight.engine")


def story_view(
    adventure: Adventure, events: Sequence[Event], round_so_far: Sequence[Event] = ()
) -> list[Event | Retelling]:
    """Return the events, with each stretch of rolls and notes as one short paragraph."""
    return list(retold(events, _layers(adventure), round_so_far))


@lru_cache(maxsize=1)
def _layers(adventure: Adventure) -> list[Words]:
    own = {id: table.model_dump() for id, table in adventure.words.items()}
    system = find_system(adventure.header.system)
    # A system from another package need not subclass `System`, and may be older than `words`.
    return [own, getattr(system, "words", dict)(), _COMMON["words.toml"]]
