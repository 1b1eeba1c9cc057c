"""What a roll or a note means to the story, so that it can be retold without its arithmetic."""

from typing import Literal

from gravelight.core.frozen import frozen

Kind = Literal[
    "working",  # only a step on the way to a result that a later event gives. It is not retold.
    "move",  # `who` moves, toward `whom` if anyone. It is retold only if nothing else happens.
    "aside",  # `who` does something small. It is retold with its round, but is no turning point.
    "attack",  # `who` attacks `whom` with `what`
    "power",  # `who` uses a spell or a power on `whom`. `what` is its name, if the party knows it.
    "goal",  # `who` works at the goal `what`
    "trial",  # `who` faces `what`, such as fear. Those who face it together share a sentence.
    "harm",  # `who` loses `amount` of `what`; or with no amount, takes the wound `what`
    "gain",  # `who` gets back `amount` of `what`. Over many rounds, these are added up.
    "state",  # `who` "begins" or "ends" being `what`. The two cancel, if they come together.
    "item",  # `who` "takes" or "loses" the thing `what`. Several share a sentence.
    "sight",  # what the party sees or hears, in words that are prose already, and are set as such
    "peril",  # `who`, of the party, has come near death. Auto stops, even if they are healed since.
    "alias",  # `what`, in rolls and notes, is `who` to the story. It is not retold.
    "fall",  # `who` is out of the fight
    "rise",  # `who`, who had fallen, is back in it
]


@frozen
class Beat:
    """Names are as they stand within a sentence: "Ada", "the wolf".

    A gauge that is counted has its singular and its plural: "Ace|Aces".

    Harm is told with the deed before it, unless it has a `how` of its own, such as "burns".
    """

    kind: Kind
    who: str = ""
    how: str = ""  # how it went: a key of the phrasebook, such as "hit" or "dies"
    whom: str = ""
    what: str = ""
    amount: int = 0
    ids: tuple[str, ...] = ()  # of the goal, weapon or creature that may have words of its own
    price: str = ""  # what `who` pays `amount` of in order to do it
    then: tuple["Beat", ...] = ()  # what else the same event means, such as the harm that it did
    is_heavy: bool = False  # a wound or a heavy loss to one of the party, which is a turning point
    progress: str = ""  # how far a goal has got, such as "2 of 5"
    is_a_foes: bool = False  # of an attack: it is made by the party's enemy
    why: tuple[str, ...] = ()  # keys of the phrasebook: reasons, told in brackets or leading in
    level: int = 0  # of a wound, which has no amount: the higher, the worse


WORKING = Beat("working")
MORALE = "morale"  # the `what` of a trial of the foes' nerve, which is always a turning point
OPENING, ON_AN_OPENING = "opening", "extra_by_opening"  # reasons: one left, and one used
FLOORED = "floored"  # the `how` of being knocked down, which goes unsaid if a fall comes next
DISARMED, PRONE = "disarmed", "prone"  # ids of states: one always turns a fight, and one seldom
ALSO = "_too"  # ends the `how` of a try at a goal that another has just tried
DAUNTS = "daunts"  # the reason for preparing a power that is meant to frighten
HEAVY_SHARE = 4  # a loss is heavy if this many like it would empty a full gauge
