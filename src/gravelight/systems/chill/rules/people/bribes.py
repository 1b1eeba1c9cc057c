"""Bribery."""

from fractions import Fraction

from gravelight.core.dice import D100
from gravelight.core.frozen import frozen, replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.beings import Being
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.people.direct import with_attitude
from gravelight.systems.chill.rules.people.state import HOSTILE, Acquaintance

TAKEN, OUTRAGED = "success", "outraged"
USUAL_DISHONESTY = 30
OUTRAGE = 30


@frozen
class Bribe:
    """An offer, about to be made."""

    person: Being
    known: Acquaintance
    amount: int
    price: int
    dishonesty: int

    @property
    def odds(self) -> Fraction:
        """The chance as far as the party can tell. Too low an offer shows nothing of honesty."""
        if self.amount < self.price:
            return Fraction(0)
        if self.known.offered >= self.price and self.known.dishonest is not None:
            return Fraction(self.known.dishonest)
        return Fraction(self.dishonesty, 100)

    @property
    def odds_of_outrage(self) -> Fraction:
        return (1 - self.odds) * Fraction(OUTRAGE, 100)

    def offer(self, referee: Referee) -> tuple[str, Acquaintance]:
        person, dishonest = self.person, self.known.dishonest
        if dishonest is None:
            roll = referee.roll(D100, f"{person.subject}'s honesty", secret=True)
            dishonest = roll <= self.dishonesty
        offered = max(self.amount, self.known.offered)
        known = replace(self.known, dishonest=dishonest, offered=offered)
        if dishonest and self.amount >= self.price:
            referee.note(f"{person.subject} takes the bribe.", "good")
            return TAKEN, replace(known, won_over=True)
        what = f"{person.subject} refuses; outrage on {OUTRAGE} or less"
        roll = referee.roll(D100, what)
        referee.mark("aside", person.short_name, "refuses_a_bribe")
        if roll > OUTRAGE:
            return FAILURE, known
        referee.note(f"{person.subject} is outraged, and means to report it.", "bad")
        return OUTRAGED, with_attitude(known, HOSTILE)
