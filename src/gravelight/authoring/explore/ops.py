"""The few operations that an adventure is compiled to. Each names the one after it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from gravelight.authoring.explore.marks import Fact, Marks
from gravelight.authoring.explore.terms import TRUE, Term
from gravelight.story.clock import Span

WAITING = "waiting"  # the routine that tries the triggers while time passes
SLIPPING = "slipping"  # the routine that lets time pass between scenes


class Stop(Enum):
    RETURN = auto()
    BACK = auto()  # the innermost visit ends
    SETTLE = auto()  # no steps are left: end, or try the triggers
    PROMPT = auto()
    END = auto()
    DEFEAT = auto()  # the built-in ending
    TOO_DEEP = auto()  # calls are nested past what is followed


@dataclass(eq=False)
class IfTrue:
    condition: Term
    then: "Op"
    otherwise: "Op"
    owner: str = ""


@dataclass(eq=False)
class Assign:
    fact: Fact
    term: Term
    next: "Op"
    adding: bool = False
    owner: str = ""


class Arm(NamedTuple):
    marks: Marks
    next: "Op"
    guard: Term = TRUE


@dataclass(eq=False)
class OneOf:
    """The player, the dice or the party picks one of the arms that are open."""

    arms: list[Arm] = field(default_factory=list)

    @property
    def is_plain(self) -> bool:
        """Whether it only leaves marks, with nothing to pick."""
        return len(self.arms) == 1 and self.arms[0].guard is TRUE


@dataclass(eq=False)
class Enter:
    node: str


@dataclass(eq=False)
class Call:
    owner: str
    next: "Op"


@dataclass(eq=False)
class Visit:
    node: str
    next: "Op"


@dataclass(eq=False)
class IfRunning:
    """Branches on whether a trigger's steps are under way, since it cannot fire then."""

    owner: str
    then: "Op"
    otherwise: "Op"


@dataclass(eq=False)
class Fall:
    """No one is left standing. Without `then`, play goes to the adventure's `lost`."""

    then: "Op | None" = None
    after_deaths: "Op | None" = None  # if all die: the next step, for a party that was down already


@dataclass(eq=False)
class Revive:
    next: "Op"


@dataclass(eq=False)
class Rescue:
    """A companion joins, which may or may not put a fallen party back in the game."""

    next: "Op"


@dataclass(eq=False)
class Wait:
    """Sets how long the wait that `next` calls is to last: any time at all, without a span."""

    span: Span | None
    next: "Op"


@dataclass(eq=False)
class Advance:
    """Lets time pass, up to the next moment at which a trigger needs trying."""

    next: "Op"


@dataclass(eq=False)
class IfTimeLeft:
    then: "Op"
    otherwise: "Op"


Timing = Wait | Advance | IfTimeLeft
_Party = Fall | Revive | Rescue
Op = Stop | IfTrue | Assign | OneOf | Enter | Call | Visit | IfRunning | _Party | Timing


def noting(marks: Marks, next: Op) -> OneOf:
    return OneOf([Arm(marks, next)])
