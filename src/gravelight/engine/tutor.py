"""What a rule system tells a player about its own rules, as data for any driver."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, Protocol

from gravelight.core.dice import Formula
from gravelight.core.events import AnyRoll, Check, Event, Roll
from gravelight.core.grammar import listed
from gravelight.core.narration import rolls_told
from gravelight.core.views import Dial, Lesson, Odds, Query, Section
from gravelight.engine.system_data import SystemData

_COMMON = SystemData("gravelight.engine")
_SECRET = (
    "The game master rolled this where you cannot see, because the die would tell you what your "
    "characters cannot know. The story is all that you have to go on."
)


class Tutor(Protocol):
    """Explains a system's rolls, works out its odds, and holds its lessons."""

    keys: Sequence[str]  # the kinds of roll that the calculator knows, each one word

    def dials(self, key: str) -> tuple[Dial, Dial]:
        """Return the calculator's dials for a query's `score` and `against`."""

    def explain(self, roll: AnyRoll) -> Section:
        """Explain a roll step by step, from its data. It is never handed a secret one."""

    def query(self, check: Check | None) -> Query:
        """Say where the calculator starts, after this check or none. It is never a secret one."""

    def odds(self, query: Query) -> Odds: ...

    def lessons(self) -> Sequence[Lesson]:
        """Return the guide's first pages, in reading order: the rules that a first game needs."""

    def brings_up(self, event: Event) -> Collection[str]:
        """Return the ids of the lessons that explain an event. They must not give away a secret."""


def guide_pages(system: Any) -> list[Lesson]:
    """Return a system's whole guide: its lessons, its further reading, and the common pages."""
    own = getattr(system, "data", None)  # a system from another package may have none
    further = own["teaching.toml"].get("reading", {}) if own else {}
    pages = (*further.items(), *_COMMON["guide.toml"].items())
    later = (Lesson(id, each["title"], each["brief"], tuple(each["more"])) for id, each in pages)
    return [*system.tutor.lessons(), *later]


def rolls_at_hand(page: Sequence[Event], last: Check | None) -> list[AnyRoll]:
    """Return the rolls on the page, or else the last check from an earlier one."""
    return rolls_told(page) or ([last] if last else [])


def explanation(tutor: Tutor, roll: AnyRoll) -> Section:
    return Section(roll.what, (("Secret", _SECRET),)) if roll.secret else tutor.explain(roll)


def amount_rows(roll: Roll, meaning: str = "") -> Iterator[tuple[str, str]]:
    """Explain a roll that `Referee.roll` made."""
    formula = Formula.parse(roll.dice)
    dice = "one die" if formula.count == 1 else f"{formula.count} dice"
    steps = [f"{dice} of 1 to {formula.sides}"]
    if formula.count > 1:
        steps.append("added together")
    if formula.times > 1:
        steps.append(f"times {formula.times}")
    if formula.divisor > 1:
        steps.append(f"divided by {formula.divisor} and rounded up")
    if formula.plus:
        steps.append(f"{'plus' if formula.plus > 0 else 'less'} {abs(formula.plus)}")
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
