"""What a rule system tells a player about its own rules, as data for any driver."""

from collections.abc import Collection, Iterator, Sequence
from typing import Protocol

from gravelight.core.dice import Formula
from gravelight.core.events import AnyRoll, Check, Event, Roll
from gravelight.core.names import listed
from gravelight.core.narration import rolls_told
from gravelight.core.views import Dial, Lesson, Odds, Query, Section

_SECRET = (
    "The game master rolled this where you cannot see, because the die would tell you what your "
    "characters cannot know. The story is all that you have to go on."
)


class Tutor(Protocol):
    keys: Sequence[str]  # the kinds of roll that the calculator knows, each one word

    def dials(self, key: str) -> tuple[Dial, Dial]:
        """For a query's `score` and `against`."""

    def explain(self, roll: AnyRoll) -> Section:
        """Step by step, in plain words. It is never handed a secret roll."""

    def query(self, check: Check | None) -> Query:
        """Where the calculator starts, after this check or none. Never a secret one."""

    def odds(self, query: Query) -> Odds: ...

    def lessons(self) -> Sequence[Lesson]:
        """The guide, in reading order."""

    def brings_up(self, event: Event) -> Collection[str]:
        """The ids of the lessons that would explain it. Of a secret roll, only that it is one."""


def rolls_at_hand(page: Sequence[Event], last: Check | None) -> list[AnyRoll]:
    """Those on the page, or else the last check from an earlier one."""
    return rolls_told(page) or ([last] if last else [])


def explanation(tutor: Tutor, roll: AnyRoll) -> Section:
    return Section(roll.what, (("Secret", _SECRET),)) if roll.secret else tutor.explain(roll)


def amount_rows(roll: Roll, meaning: str = "") -> Iterator[tuple[str, str]]:
    """The explanation of a roll that `Referee.roll` made."""
    formula = Formula.parse(roll.dice)
    dice = "one die" if formula.count == 1 else f"{formula.count} dice"
    steps = [
        f"{dice} of 1 to {formula.sides}",
        *["added together"] * (formula.count > 1),
        *[f"times {formula.times}"] * (formula.times > 1),
        *[f"divided by {formula.divisor} and rounded up"] * (formula.divisor > 1),
        *[f"{'plus' if formula.plus > 0 else 'less'} {abs(formula.plus)}"] * bool(formula.plus),
    ]
    least, most = (formula.total([face] * formula.count) for face in (1, formula.sides))
    yield "Dice", f"{roll.dice} is {', '.join(steps)}."
    yield "Roll", f"{listed([str(face) for face in roll.faces])}."
    yield "Result", f"{roll.total}. It could have been from {least} to {most}."
    if meaning:
        yield "Meaning", meaning


def with_meaning(words: str, meaning: str) -> str:
    """Finish a line of an explanation, with what its words mean if that is known."""
    return f"{words}: {meaning}" if meaning else f"{words}."


def query_after(tutor: Tutor, roll: AnyRoll | None) -> Query:
    check = roll if isinstance(roll, Check) and not roll.secret else None
    return within_dials(tutor, tutor.query(check))


def within_dials(tutor: Tutor, query: Query) -> Query:
    pairs = zip((query.score, query.against), tutor.dials(query.key), strict=True)
    score, against = (max(dial.values[0], min(value, dial.values[-1])) for value, dial in pairs)
    return Query(score, against, query.key)
