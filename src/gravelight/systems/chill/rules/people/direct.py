"""Direct actions: asking, lying, persuading and threatening, face to face."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from gravelight.core.events import Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import checks
from gravelight.systems.chill.rules.action_table import DEGREES, column_for
from gravelight.systems.chill.rules.beings import Being, Envoy, Friend, skilled
from gravelight.systems.chill.rules.checks import Attempt, Reason
from gravelight.systems.chill.rules.keys import FAILURE, Key
from gravelight.systems.chill.rules.people import keys
from gravelight.systems.chill.rules.people.state import (
    ANGRY,
    FRIENDLY,
    HOSTILE,
    NEUTRAL,
    Acquaintance,
)

ATTACKS = "attacks"
UNDECIDED = ("S", "L")
PRESS_CARD = Modifier("press card", 10)
OF_THE_UNKNOWN = Modifier("a creature", -20)
_POINTS_A_FRIEND = 10


@dataclass(frozen=True)
class Approach:
    id: str
    title: str
    deed: str  # {} is whom it is tried on
    against: str  # their ability, which picks the column
    takes: str = "M"  # the least degree that gets the envoy what they want
    spokesman: str = ""  # the degree of a spokesman's charm that makes it needless

    @property
    def enough(self) -> tuple[str, ...]:
        return DEGREES[DEGREES.index(self.takes) :]

    @property
    def is_a_request(self) -> bool:
        return self.against == "personality" and self.id != "befriend"

    def response(self, result: str) -> str:
        """Word what the listener does, to follow their name."""
        if result == ATTACKS:
            return "comes for them"
        if result == FAILURE:
            return "sees through it" if self.id == "lie" else "refuses"
        if self.id == "lie":
            return "has doubts, and lets it pass" if result in UNDECIDED else "believes it"
        if result in UNDECIDED:
            return "has not said yes or no"
        if result not in self.enough:
            return "will help, but will run no risk"
        return "gives way" if self.id == "threaten" else "agrees"


REQUEST = Approach("request", "Request", "asks {}", "personality", spokesman="M")
FAVOUR = Approach("favour", "Favour", "asks {} a favour", "personality", spokesman="H")
ENLIST = Approach("enlist", "Help in danger", "asks {} to run a risk", "personality", "C")
LIE = Approach("lie", "Lie", "lies to {}", "perception")
PERSUADE = Approach("persuade", "Persuasion", "reasons with {}", "willpower", spokesman="C")
THREATEN = Approach("threaten", "Threat", "threatens {}", "willpower")
APPROACHES = {each.id: each for each in (REQUEST, FAVOUR, ENLIST, LIE, PERSUADE, THREATEN)}
BEFRIEND = Approach("befriend", "Friendship", "draws closer to {}", "personality", "C")


def personality_attempt(envoy: Envoy, what: str, *modifiers: Modifier) -> Attempt:
    """Build an attempt at Personality, or at Modeling if that is better."""
    plain = envoy.attempt("personality", what, *modifiers)
    polished = skilled(envoy, "modeling", what, *modifiers)
    return polished if polished and polished.score > plain.score else plain


def is_friend(envoy: Envoy, person: Being) -> bool:
    """Whether they are friends. Ids recur across adventures, so the name must match too."""
    return Friend(person.id, person.name) in envoy.friends


def has_room_for_a_friend(envoy: Envoy) -> bool:
    return len(envoy.friends) < envoy.abilities.personality // _POINTS_A_FRIEND


@frozen
class Appeal:
    """One envoy's approach to one listener, about to be made."""

    approach: Approach
    envoy: Envoy
    listener: Being
    known: Acquaintance
    official: bool = False
    modifiers: tuple[Modifier, ...] = ()

    @property
    def attempt(self) -> Attempt:
        shows_a_card = self.official and self.approach != THREATEN
        modifiers = self.modifiers
        if shows_a_card and self.envoy.skill("journalism"):
            modifiers += (PRESS_CARD,)
        if self.listener.traits.nature == "unknown":
            modifiers += (OF_THE_UNKNOWN,)
        return personality_attempt(
            self.envoy, self.approach.deed.format(self.listener.short_name), *modifiers
        )

    @property
    def _resistance(self) -> tuple[str, int]:
        """The ability that the listener resists with, and its score; Willpower if it lacks that."""
        scores = self.listener.abilities
        ability = self.approach.against if scores.score(self.approach.against) else "willpower"
        return ability.capitalize(), scores.score(ability)

    @property
    def foregone(self) -> tuple[str, str] | None:
        """The result and the reason for it, where no dice are needed."""
        approach, known = self.approach, self.known
        if approach.is_a_request:
            if is_friend(self.envoy, self.listener):
                return "C", f"is {self.envoy.short_name}'s friend"
            if known.attitude == HOSTILE and not (known.cowed or known.won_over):
                return FAILURE, "is hostile"
            if known.recruited:
                return "C", "is sworn to S.A.V.E."
        if approach.spokesman and known.charmed in DEGREES[DEGREES.index(approach.spokesman) :]:
            return known.charmed, "is charmed"
        return None

    @property
    def _temper(self) -> Attempt | None:
        """The check to avoid a fight, if the listener is angry or provoked."""
        provoked = self.known.attitude == "antagonistic" and self.approach == THREATEN
        if provoked or (self.known.attitude == ANGRY and self.approach in (PERSUADE, THREATEN)):
            return personality_attempt(self.envoy, f"braves {self.listener.short_name}'s temper")
        return None

    def odds(self, degrees: Collection[str]) -> Fraction:
        if foregone := self.foregone:
            return Fraction(foregone[0] in degrees)
        score, column, temper = self.attempt.score, column_for(self._resistance[1]), self._temper
        odds = checks.odds_of_cell(score, column, lambda cell: cell.degree in degrees)
        return odds * (checks.odds_of_passing(temper.score) if temper else 1)

    def roll(self, referee: Referee, key: Key = keys.DIRECT_ACTION) -> str:
        """Roll the appeal. Return a degree, `FAILURE` or `ATTACKS`."""
        temper = self._temper
        if temper and not checks.general(referee, temper, "it holds", "it snaps"):
            return ATTACKS
        ability, score = self._resistance
        reason = Reason.of_score(ability, score)
        result = checks.graded(referee, self.attempt, column_for(score), key, reason)
        return ATTACKS if result == FAILURE and self.approach == THREATEN else result


def afterwards(known: Acquaintance, approach: Approach, result: str) -> Acquaintance:
    if result == ATTACKS:
        return with_attitude(known, ANGRY)
    if approach == LIE and result == FAILURE:
        return with_attitude(known, HOSTILE)
    if approach == THREATEN:
        turned = {"antagonistic": ANGRY, FRIENDLY: NEUTRAL}.get(known.attitude, known.attitude)
        cowed = known.cowed or result in approach.enough
        return replace(known, attitude=turned, cowed=cowed, charmed="")
    if result not in approach.enough:
        return known
    known = replace(known, won_over=True)
    if result == "C" and approach != LIE:
        return replace(known, attitude=FRIENDLY)
    talked_round = approach == PERSUADE and known.attitude in (HOSTILE, ANGRY)
    return replace(known, attitude=NEUTRAL) if talked_round else known


def with_attitude(known: Acquaintance, attitude: str) -> Acquaintance:
    """Set the person's attitude, and clear any goodwill that had been won."""
    return replace(known, attitude=attitude, won_over=False, cowed=False, charmed="")
