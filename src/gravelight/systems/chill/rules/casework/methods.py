"""A way of using a skill: its result key, its time, its limit, and the facts that it finds."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from gravelight.core.dice import Formula
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.casework.state import Try
from gravelight.systems.chill.rules.faculties import Need
from gravelight.systems.chill.rules.keys import SUCCESS, Key
from gravelight.systems.chill.rules.sky import DAY, HOUR, MINUTE

_UNITS = {"": 1, "minute": MINUTE, "hour": HOUR}


@dataclass(frozen=True)
class Quantity:
    """An amount such as "1d10 hours", "30 minutes" or "1d10/2". Times come out in seconds."""

    amount: Formula | int = 0
    unit: str = ""

    @classmethod
    def parse(cls, text: str) -> "Quantity":
        amount, _, unit = text.partition(" ")
        return cls(int(amount) if amount.isdigit() else Formula.parse(amount), unit.rstrip("s"))

    def roll(self, referee: Referee, what: str, *, secret: bool = False) -> int:
        if isinstance(self.amount, int):
            return self.most
        purpose = f"{what}, in {self.unit}s" if self.unit else what
        return referee.roll(self.amount, purpose, secret=secret) * _UNITS[self.unit]

    @property
    def most(self) -> int:
        dice = self.amount
        highest = dice if isinstance(dice, int) else dice.total([dice.sides] * dice.count)
        return highest * _UNITS[self.unit]


NO_TIME = Quantity()


@dataclass(frozen=True)
class Result:
    name: str = ""
    means: str = ""  # for the Action Table's panel
    tells: str = ""  # said when it comes about
    takes: Quantity = NO_TIME  # after the roll; in research, for each fact
    facts: int = 0  # how many new ones it brings
    quarters: int = 0  # or how much of the whole subject
    background: bool = False
    places: int | None = None  # the sources that a researcher knows of; None for all
    doubt: int | None = None  # the modifier to see through it; None if no one can
    lasts: Quantity | None = None  # a repair, a theft unnoticed, the search for a lost trail
    uses: Quantity | None = None
    amount: int | None = None  # people, miles, feet or stakes; None for no limit
    suspect: bool = False


@dataclass(frozen=True)
class Method:
    id: str
    step: str
    skills: tuple[str, ...]
    results: Mapping[str, Result]
    title: str = ""
    secret: bool = False
    # "once" a subject, or "daily"; after a failure, "tomorrow" or at a higher "rank".
    limit: Literal["", "once", "daily", "tomorrow", "rank"] = ""
    before: Quantity = NO_TIME  # time spent ahead of the roll
    before_again: Quantity | None = None  # in its place, on later tries
    slower: int = 1
    needs: tuple[Need, ...] = ()
    sifts: bool = False  # tells a legend's true parts from its false
    journal: str = ""  # while the work holds

    @property
    def is_general(self) -> bool:
        return SUCCESS in self.results

    @cached_property
    def key(self) -> Key:
        rows = {code: (each.name, each.means) for code, each in self.results.items()}
        return Key(self.id, self.title, rows)

    @property
    def longest(self) -> int:
        """The most seconds that a first try takes. Research into many facts may take longer."""
        after = max(each.takes.most for each in self.results.values())
        return self.before.most + after * self.slower

    def bar(self, last: Try | None, ranks: int, now: int) -> str:
        """Say why someone whose last try was this cannot have another."""
        if last is None:
            return ""
        today = now - last.at < DAY
        if self.limit == "once":
            return "already tried"
        if today and (self.limit == "daily" or (self.limit == "tomorrow" and not last.passed)):
            return "not again today"
        if self.limit == "rank" and not last.passed and ranks <= last.ranks:
            return "it will take a higher rank"
        return ""


def facts_found(result: Result, facts: Sequence[str], known: Collection[str]) -> list[str]:
    """List the new facts that a result finds. A share is of all, so two halves are no whole."""
    if result.quarters:
        share = -(-len(facts) * result.quarters // 4)
        return [id for id in facts[:share] if id not in known]
    return [id for id in facts if id not in known][: result.facts]


def legend_parts_found(result: Result, true: Sequence[str], false: Sequence[str]) -> list[str]:
    """Pick the parts of a legend that a result settles. Short of a C, one at most is false."""
    if result.quarters:
        return [*true, *false]
    exposed = false[:1] if result.facts > 1 else ()
    return [*true[: result.facts - len(exposed)], *exposed]
