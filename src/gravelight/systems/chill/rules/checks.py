"""General and specific checks."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from gravelight.core.events import Check, Modifier, Reading, Tone
from gravelight.core.frozen import frozen, replace
from gravelight.core.odds import chance
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import keys
from gravelight.systems.chill.rules.action_table import Cell, read

ABILITY_COLUMN = 2
SKILL_COLUMN = 3


@frozen
class Reason:
    """Why a check is read in its column: in words, and as a topic for the tutor."""

    text: str = ""
    topic: str | None = None
    modifiers: tuple[Modifier, ...] = ()  # already counted in the opponent's score

    @classmethod
    def of_score(cls, name: str, score: int, modifiers: tuple[Modifier, ...] = ()) -> "Reason":
        """Make the reason for a column that comes from an opponent's score."""
        return cls(f"{name} {score}", f"score:{name} {score}", modifiers)

    def reading(self, column: int) -> Reading:
        return Reading("column", column, self.text, self.topic)


USUAL = Reason()


@frozen
class Attempt:
    """A check about to be rolled."""

    who: str
    what: str
    against: str
    base: int
    modifiers: tuple[Modifier, ...] = ()
    secret: bool = False
    hostile: bool = False  # made by a foe, so that success is bad news
    topic: str | None = None

    @property
    def score(self) -> int:
        return sum([modifier.amount for modifier in self.modifiers], self.base)

    def roll(self, referee: Referee) -> int:
        return referee.die(100, self.what, secret=self.secret)

    def report(self, roll: int) -> Check:
        score = self.score
        passed = passes(score, roll)
        tone: Tone = "good" if passed != self.hostile else "bad"
        return Check(
            who=self.who,
            what=self.what,
            against=self.against,
            base=self.base,
            modifiers=self.modifiers,
            score=score,
            roll=roll,
            margin=score - roll,
            result=keys.SUCCESS if passed else keys.FAILURE,
            passed=passed,
            tone=tone,
            secret=self.secret,
            topic=self.topic,
        )

    def report_cell(self, roll: int, column: int, key: keys.Key, reason: Reason = USUAL) -> Check:
        cell = read(self.score, roll, column)
        return replace(
            self.report(roll),
            result=str(cell) if cell else keys.FAILURE,
            reading=reason.reading(column),
            meaning=key.name(cell.degree if cell else keys.FAILURE),
            key=key.id,
            figures=reason.modifiers,
        )

    def report_attack(
        self, roll: int, column: int, key: keys.Key, reason: Reason, called: str
    ) -> Check:
        check = self.report_cell(roll, column, key, reason)
        made = called and check.result.startswith("C")
        return replace(check, meaning=f"called shot ({called})") if made else check


def passes(score: int, roll: int) -> bool:
    return roll <= score


def general(referee: Referee, attempt: Attempt, passed: str = "", failed: str = "") -> bool:
    check = attempt.report(attempt.roll(referee))
    referee.tell(replace(check, meaning=passed if check.passed else failed))
    return check.passed


def specific(
    referee: Referee, attempt: Attempt, column: int, key: keys.Key, reason: Reason = USUAL
) -> Cell | None:
    """Roll and tell a specific check. Return its cell, or None if it fails."""
    roll = attempt.roll(referee)
    referee.tell(attempt.report_cell(roll, column, key, reason))
    return read(attempt.score, roll, column)


def graded(
    referee: Referee, attempt: Attempt, column: int, key: keys.Key, reason: Reason = USUAL
) -> str:
    """Roll and tell a specific check. Return the degree, or `keys.FAILURE`."""
    cell = specific(referee, attempt, column, key, reason)
    return cell.degree if cell else keys.FAILURE


def untrained(attempt: Attempt) -> Attempt:
    """Cut the attempt to a tenth, for someone in great danger who lacks the skill."""
    cut = Modifier("untrained", attempt.score // 10 - attempt.score)
    return replace(attempt, modifiers=(*attempt.modifiers, cut))


def as_limited_success(check: Check, key: keys.Key) -> Check:
    """Make an untrained success an L, whatever the table would say."""
    return replace(check, result="L", meaning=key.name("L"), key=key.id) if check.passed else check


@cache
def odds_of_a_c(score: int, column: int) -> Fraction:
    return odds_of_cell(score, column, lambda cell: cell.degree == "C")


@cache
def odds_of_passing(score: int) -> Fraction:
    return chance(lambda roll: passes(score, roll), 100)


def nonzero(*modifiers: Modifier) -> tuple[Modifier, ...]:
    return tuple([each for each in modifiers if each.amount])


def odds_of_cell(score: int, column: int, fits: Callable[[Cell], bool]) -> Fraction:
    """Return the chance that a specific check passes, with a cell that `fits`."""
    return chance(lambda roll: (cell := read(score, roll, column)) is not None and fits(cell), 100)
