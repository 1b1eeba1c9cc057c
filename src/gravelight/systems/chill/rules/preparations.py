"""What the envoys have bought, laid, posted and sent for, as part of the game state."""

from collections.abc import Mapping
from dataclasses import field

from gravelight.core.frozen import frozen


@frozen
class Defence:
    """A watch, a locked door, a trap or a charge, which waits for a fight at its place."""

    kind: str
    place: str
    who: str
    result: str = ""
    until: int | None = None
    uses: int | None = None  # none for a trap that is good for any number


@frozen
class Guard:
    who: str
    place: str
    over: str  # the place or the person, in words
    person: str = ""
    position: int = 0  # in the party


@frozen
class Trace:
    """What a creature leaves behind where it was fought."""

    creature: str
    at: int


@frozen
class Parcel:
    """Something that S.A.V.E. has been asked for."""

    service: str
    due: int
    about: str = ""
    answer: str = ""  # the owner of the author's steps for it, if there are any


@frozen
class Advantage:
    """Something that helps with people: a disguise, papers, an introduction, an insight."""

    kind: str
    result: str
    person: str = ""  # the only one with whom it helps
    until: int | None = None


@frozen
class Preparations:
    goods: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by envoy
    gained: int = 0  # money, over what the party set out with
    defences: tuple[Defence, ...] = ()
    guards: tuple[Guard, ...] = ()
    last_place: str = ""  # followed only while there is a defence or a guard
    traces: Mapping[str, Trace] = field(default_factory=dict)  # by place
    post: tuple[Parcel, ...] = ()
    advantages: tuple[Advantage, ...] = ()
