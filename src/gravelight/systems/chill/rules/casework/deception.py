"""Seeing through a part, a disguise or a forgery."""

from gravelight.core.events import Modifier
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.casework.methods import Method
from gravelight.systems.chill.rules.checks import Attempt, general, nonzero
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.sky import HOUR

KEPT_UP_FOR = 4 * HOUR  # a part or a disguise, on one roll


def is_seen_through(referee: Referee, method: Method, result: str, perception: int) -> bool:
    doubt = method.results[result].doubt
    if result == FAILURE or doubt is None:
        return result == FAILURE
    modifiers = nonzero(Modifier("well done", doubt))
    what = f"Someone studies the {method.title.lower()}"
    return general(referee, Attempt("", what, "Perception", perception, modifiers, True, True))


def is_detected(referee: Referee, graphology: int) -> bool:
    """Roll for an expert, who can catch even a perfect forgery."""
    what = "An expert studies the hand"
    return general(referee, Attempt("", what, "Graphology", graphology, (), True, True))
