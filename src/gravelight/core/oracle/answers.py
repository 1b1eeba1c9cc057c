"""Yes or no, on one d100. The odds settle which; the last digit and the tension add the rest."""

from typing import Literal, NamedTuple

from gravelight.core.dice import D100
from gravelight.core.referee import Referee

ODDS = {"remote": 10, "unlikely": 30, "even": 50, "likely": 70, "sure": 90}  # yes, up to this roll

Twist = Literal["", "and", "but"]


class _Digits(NamedTuple):
    """The last digits of a roll that add something to its answer."""

    intensify: tuple[int, ...]
    qualify: tuple[int, ...]
    bring_an_event: tuple[int, ...]


# Every chance is a multiple of ten, so each digit falls as often with a yes as with a no.
_DIGITS_BY_TENSION = {
    1: _Digits((1,), (8, 9, 0), ()),
    2: _Digits((1,), (8, 9, 0), (5,)),
    3: _Digits((1, 2), (9, 0), (5,)),
    4: _Digits((1, 2), (9, 0), (5,)),
    5: _Digits((1, 2, 3), (0,), (5, 6)),
}


class Verdict(NamedTuple):
    is_yes: bool
    twist: Twist
    brings_an_event: bool

    def __str__(self) -> str:
        word = "Yes" if self.is_yes else "No"
        return f"{word}, {self.twist}…" if self.twist else f"{word}."


def verdict_of(roll: int, odds: str, tension: int) -> Verdict:
    digits, last = _DIGITS_BY_TENSION[tension], roll % 10
    twist: Twist = "and" if last in digits.intensify else "but" if last in digits.qualify else ""
    return Verdict(roll <= ODDS[odds], twist, last in digits.bring_an_event)


def roll_verdict(referee: Referee, odds: str, tension: int) -> Verdict:
    roll = referee.roll(D100, f"Oracle, {odds} (yes on 1–{ODDS[odds]})")
    referee.mark("working")
    return verdict_of(roll, odds, tension)
