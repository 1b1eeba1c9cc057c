"""A discipline of the Evil Way as the data describes it, and one use of it as declared."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from gravelight.core.frozen import frozen
from gravelight.systems.chill.rules import keys
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.sky import HOUR, MINUTE

Mood = Literal["attack", "approach", "tease", "escape", "parting", "last resort", "against words"]
_SECONDS = {
    "round": ROUND,
    "minute": MINUTE,
    "2 minutes": 2 * MINUTE,
    "10 minutes": 10 * MINUTE,
    "hour": HOUR,
}
_SHARED_KEYS = {"wound": keys.ARMED, "influence": keys.INFLUENCE}


@frozen
class Discipline:
    id: str
    name: str
    about: str
    cost: int
    per: str = "use"  # or a length of time, a "letter" or a "light"
    usual: int = 1  # how many of those a creature pays for, unless a story says
    column: int | None = None  # a Distortion's; a Subjection uses its victim's Willpower
    specialist: bool = False
    least: int = 85  # Evil Way score
    unique: bool = False
    # A gaze is sight; but a touch for what has no body, and any range once it has a hold.
    range: int | Literal["self", "touch", "gaze", "sight", "any"] = "self"
    area: Literal["self", "one", "self or one", "all", "item", "air"] = "self"
    takes: Literal["an attack", "the round", "no time"] = "an attack"
    message: Literal["", "written", "spoken"] = ""
    can_fell: bool = False  # at once
    indoors: bool = False
    works_on: str = ""  # what an item must count as
    lingers: int = 0  # seconds, for one that is paid for by the use
    conflicts: tuple[str, ...] = ()
    summons: str = ""
    secret: bool = False
    shows: str = ""
    stages: tuple[str, ...] = ()  # what each shows
    endless: bool = False  # its last stage can be repeated
    subtle: bool = False  # its first stage takes a Perception check to notice
    sustained: bool = False  # it can be kept up after a failure
    results: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # The rest guides a creature's choice.
    moods: tuple[Mood, ...] = ()
    worth: int = 1
    aims_at: Literal["weakest", "strongest", "keenest"] = "weakest"
    inflicts: tuple[str, ...] = ()  # conditions that make another use pointless
    wins_over: bool = False  # so it is not used on someone whom it is about to strike
    sates: bool = False  # once it has worked, the creature leaves

    @property
    def is_subjection(self) -> bool:
        return self.column is None

    @property
    def seconds(self) -> int:
        """The time that one payment buys, or 0 if it is not paid for by time."""
        return _SECONDS.get(self.per, 0)

    @property
    def key(self) -> keys.Key:
        if self.id in _SHARED_KEYS:
            return _SHARED_KEYS[self.id]
        if self.results:
            return keys.Key(
                self.id, self.name, {keys.FAILURE: ("failure", "no effect"), **self.results}
            )
        return keys.SUBJECTION if self.is_subjection else keys.DISTORTION


@frozen
class Way:
    id: str
    target: str = ""
    item: str = ""  # an article that the target carries
    units: int = 1  # how many of its `per` are paid for
    stages: int = 1  # how many to try for, outside a fight
    count: int = 1  # corpses that lie near
    words: str = ""
    lead_in: str = ""  # how a message comes, in the story's own words
    shape: str = ""
    warmer: bool = False
    sure: bool = False  # the story says that it works, at no cost
    paid: bool = False  # beforehand
    unseen: bool = False  # the envoys cannot tell whose work it is
