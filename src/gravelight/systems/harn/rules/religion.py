"""Piety, prayer, invocation and divine intervention."""

from collections.abc import Mapping
from typing import Literal

from gravelight.core.dice import D100
from gravelight.core.events import Check
from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import counted
from gravelight.core.referee import Referee
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.mastery import HIGHEST, Attempt, index, working_roll

Reply = Literal["granted", "conditions", "refused", "retribution"]
MOST_SPENT = 20
PER_POINT = 5  # house rule: what a point of piety adds to the chance of intervention
PER_CIRCLE = 5  # house rule
WORTH = {"worthy": 20, "neutral": 0, "unworthy": -20}
GROUNDS = {"own": 10, "allied": 5, "unconsecrated": 0, "neutral": -5, "opposing": -20}
# Each with its chance, and its points: 0 where the referee sets them.
DEVOTIONS: Mapping[str, tuple[int, int]] = {
    "prayer": (20, 1),
    "fasting": (50, 2),
    "confession": (80, 2),
    "daily mass": (30, 2),
    "low mass": (60, 2),
    "high mass": (80, 3),
    "feast mass": (90, 5),
    "temple service": (90, 3),
    "sacrifice": (90, 0),
    "quest": (95, 0),
    "pilgrimage": (95, 0),
}
FOR_CLERGY = "high mass"


@frozen
class Deity:
    """A god. `conditions` and `retribution` are the least d100 rolls that bring them."""

    name: str
    about: str
    morality: tuple[int, int]
    intervenes: int
    conditions: int
    retribution: int

    def accepts(self, morality: int) -> bool:
        return self.morality[0] <= morality <= self.morality[1]

    def demigod(self) -> "Deity":
        return replace(
            self,
            intervenes=self.intervenes + 10,
            conditions=self.conditions - 20,
            retribution=self.retribution - 10,
        )


def ground(own: Deity, host: Deity | None) -> str:
    """Return whose ground it is. House rule: gods are allied or opposed by their moralities."""
    if host is None or host == own:
        return "own" if host else "unconsecrated"
    gap = abs(sum(own.morality) - sum(host.morality))
    return "allied" if gap <= 3 else "opposing" if gap >= 10 else "neutral"


def chance(attempt: Attempt) -> int:
    """Return the attempt as a bare percentage, with no criticals and no least chance."""
    return max(0, min(HIGHEST, attempt.total))


def _plain_roll(referee: Referee, attempt: Attempt, good: str, bad: str) -> bool:
    score = chance(attempt)
    shown = attempt.plus(("limit", score - attempt.total))
    roll = referee.die(100, attempt.what)
    passed = roll <= score
    referee.tell(
        Check(
            *(shown.who, shown.what, shown.against, shown.base, shown.modifiers),
            *(score, roll, score - roll, "success" if passed else "failure", passed),
            meaning=good if passed else bad,
            key="chance",
            tone="good" if passed else "plain",
        )
    )
    return passed


def devote(referee: Referee, being: Being, devotion: str, points: int = 0) -> Being:
    percentage, usual = DEVOTIONS[devotion]
    attempt = Attempt(being.id, f"{being.subject}, {devotion}", "Chance", percentage)
    gain = points or usual
    heard = _plain_roll(referee, attempt, f"gains {counted(gain, 'piety point')}", "no gain")
    how = "devout" if heard else "distracted"
    referee.mark("trial", being.short_name, how, what=f"+{gain} piety")
    return replace(being, piety=being.piety + gain) if heard else being


def seconds_to_pray(being: Being) -> int:
    return max(1, 15 - index(being.skills.get("ritual", 0)))


def pray_for_luck(referee: Referee, being: Being, points: int) -> Being:
    """Spend piety on the prayer of opportunity, which helps the next test of a skill."""
    referee.note(f"{being.subject} prays: +{points} to the next test of a skill.")
    return replace(being, piety=being.piety - points, blessing=points)


def invoking(being: Being, name: str, circle: int, ground: str) -> Attempt:
    attempt = being.using("ritual", f"invokes {name}", physical=False, topic="invocation")
    return attempt.plus(
        ("circle", -PER_CIRCLE * circle), (f"{ground} ground", GROUNDS[ground], "ground")
    )


def calling(being: Being, deity: Deity, points: int, worth: str) -> Attempt:
    attempt = Attempt(
        being.id, f"{being.subject} calls on {deity.name}", "Chance", deity.intervenes
    )
    return attempt.plus(("piety", PER_POINT * points), (worth, WORTH[worth]))


def points_worth_spending(being: Being, call: Attempt) -> int:
    """Return the piety that would bring this call to its limit, or all that they have."""
    return max(0, min(being.piety, -(-(HIGHEST - call.total) // PER_POINT)))


def call(
    referee: Referee, being: Being, deity: Deity, attempt: Attempt, points: int
) -> tuple[Being, Reply]:
    being = replace(being, piety=being.piety - points)
    answered = _plain_roll(referee, attempt, "answered", "silence")
    referee.mark(
        "power",
        being.short_name,
        "answered" if answered else "unanswered",
        whom=deity.name,
        amount=points,
        price="piety" if points else "",
    )
    if answered:
        roll = working_roll(
            referee, D100, f"Conditions on {deity.conditions} or more", "conditions"
        )
        return being, "conditions" if roll >= deity.conditions else "granted"
    roll = working_roll(referee, D100, f"Retribution on {deity.retribution} or more", "retribution")
    return being, "retribution" if roll >= deity.retribution else "refused"
