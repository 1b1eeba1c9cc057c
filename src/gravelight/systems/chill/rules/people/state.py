"""How things stand with people, animals and the law, as part of the game state."""

from collections.abc import Mapping
from dataclasses import field

from gravelight.core.frozen import frozen

NEUTRAL, FRIENDLY, HOSTILE, ANGRY = "neutral", "friendly", "hostile", "angry"


@frozen
class Acquaintance:
    """How things stand with one person."""

    attitude: str = ""  # empty until it is rolled or given
    won_over: bool = False
    cowed: bool = False
    charmed: str = ""  # by a spokesman, to this degree
    flirtation: str = ""  # the result of the one check
    admires: str = ""  # the envoy that they have fallen for
    dishonest: bool | None = None  # rolled at the first bribe
    offered: int = 0  # the largest bribe so far
    belief: int = 0
    shaken_until: int = 0
    recruited: bool = False


@frozen
class Fright:
    """An animal's state of mind."""

    level: int = 0
    master: str = ""  # none for a wild one
    gentled: int = 0  # taken from its attack


@frozen
class CourtCase:
    held: tuple[str, ...]  # the envoys who are not yet free
    ends_in: str = ""  # the outcome that they are waiting for, once the verdict is given


@frozen
class Society:
    """The part of the game state that the steps for people keep."""

    people: Mapping[str, Acquaintance] = field(default_factory=dict)
    animals: Mapping[str, Fright] = field(default_factory=dict)
    trial: CourtCase | None = None
    drawn: int = 0  # from S.A.V.E.'s emergency funds
