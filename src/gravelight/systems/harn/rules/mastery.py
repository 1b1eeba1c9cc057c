"""The percentile test and its four results. The tables assume it; it is the third edition's."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Literal

from gravelight.core.dice import Formula
from gravelight.core.events import Check, Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.core.referee import Referee

Grade = Literal["CF", "MF", "MS", "CS"]
GRADES: tuple[Grade, ...] = ("CF", "MF", "MS", "CS")
GRADE_NAMES: Mapping[str, str] = {
    "CF": "critical failure",
    "MF": "marginal failure",
    "MS": "marginal success",
    "CS": "critical success",
}
LOWEST, HIGHEST = 5, 95


def clamp(level: int) -> int:
    return max(LOWEST, min(HIGHEST, level))


def grade(eml: int, roll: int) -> Grade:
    critical = roll % 5 == 0
    if roll <= clamp(eml):
        return "CS" if critical else "MS"
    return "CF" if critical else "MF"


def succeeds(result: Grade) -> bool:
    return result in ("MS", "CS")


def beats(one: Grade, other: Grade) -> bool:
    """Whether `one` wins a contest: it takes the better result, and a tie changes nothing."""
    return GRADES.index(one) > GRADES.index(other)


def index(level: int) -> int:
    """Return the skill index, SI."""
    return level // 10


@cache
def odds(eml: int) -> Mapping[Grade, Fraction]:
    counts = Counter(grade(eml, roll) for roll in range(1, 101))
    return {each: Fraction(counts[each], 100) for each in GRADES}


def odds_of(eml: int, results: Iterable[Grade] = ("MS", "CS")) -> Fraction:
    return sum((odds(eml)[each] for each in results), Fraction())


@frozen
class Attempt:
    """A test that is yet to be rolled. `key` names the table that reads its result."""

    who: str
    what: str
    against: str
    base: int
    modifiers: tuple[Modifier, ...] = ()
    key: str = "test"
    secret: bool = False
    hostile: bool = False
    facing: int = 0  # for a defence, the attack's EML
    topic: str | None = None
    name: str = ""  # of whoever makes it, as it stands within a sentence

    @property
    def score_name(self) -> str:
        """The skill or the attribute, without its multiple."""
        return self.against.partition(" ×")[0]

    @property
    def total(self) -> int:
        return self.base + sum(each.amount for each in self.modifiers)

    @property
    def eml(self) -> int:
        return clamp(self.total)

    def plus(self, *changes: tuple[str, int] | tuple[str, int, str]) -> "Attempt":
        """Add modifiers, each given by its fields. One of 0 is left out."""
        more = tuple(Modifier(*each) for each in changes if each[1])
        return replace(self, modifiers=self.modifiers + more) if more else self

    def eased(self, amount: int) -> "Attempt":
        return self.plus(("easier" if amount > 0 else "harder", amount))


def make(referee: Referee, attempt: Attempt) -> Grade:
    eml = attempt.eml
    roll = referee.die(100, attempt.what, secret=attempt.secret)
    result = grade(eml, roll)
    referee.tell(
        Check(
            attempt.who,
            attempt.what,
            attempt.against,
            attempt.base,
            attempt.plus(("limit", eml - attempt.total)).modifiers,
            eml,
            roll,
            eml - roll,
            result,
            succeeds(result),
            meaning=f"{GRADE_NAMES[result]} ({result})",
            key=attempt.key,
            tone="bad" if succeeds(result) == attempt.hostile else "good",
            secret=attempt.secret,
            figures=(Modifier("attack", attempt.facing),) if attempt.facing else (),
            topic=attempt.topic,
        )
    )
    if attempt.name:
        how = "secret" if attempt.secret else result
        referee.mark("trial", attempt.name, how, what=attempt.score_name)
    return result


def working_test(referee: Referee, attempt: Attempt) -> Grade:
    """Make a test that the story view passes over, because a later note says what came of it."""
    result = make(referee, attempt)
    referee.mark("working")
    return result


def working_roll(referee: Referee, dice: Formula, purpose: str, topic: str | None = None) -> int:
    """Roll for an amount that the story view passes over, in the same way."""
    total = referee.roll(dice, purpose, topic=topic)
    referee.mark("working")
    return total
