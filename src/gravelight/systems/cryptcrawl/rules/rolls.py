"""Rolls contests, attacks and initiative, and tells each as an event that can be explained."""

from collections.abc import Iterator

from gravelight.core.events import Check, Modifier, Roll, Span, Tone
from gravelight.core.frozen import frozen
from gravelight.core.narration import signed
from gravelight.core.referee import Referee
from gravelight.systems.cryptcrawl.rules import harm
from gravelight.systems.cryptcrawl.rules.cards import Damage
from gravelight.systems.cryptcrawl.rules.contests import (
    Roller,
    Score,
    damage,
    defence_of,
    player_wins,
)
from gravelight.systems.cryptcrawl.rules.throws import TERRIBLE_TWO, Throw, throw, written

CONTEST, ATTACK = "contest", "attack"  # a check's `key`
INITIATIVE, MONSTERS_INITIATIVE = "initiative", "monsters-initiative"  # a roll's `topic`
# Among a check's figures: each pair of dice, and the other side's bonuses under their names.
OWN_DICE, OTHER_DICE, OTHER_BONUS, BY_A_PLAYER = "own dice", "other dice", "other: ", "player"


@frozen
class Result:
    won: bool
    own: Throw
    other: Throw


@frozen
class Blow:
    damage: int
    attack: Throw
    defence: Throw | None  # a miss needs none


def contest(referee: Referee, what: str, own: Roller, other: Roller, won: str, lost: str) -> Result:
    first = Score(throw(referee, what), own.bonus)
    second = other.roll(referee, "roll against it")
    wins = player_wins(first, second) if own.is_players else not player_wins(second, first)
    working = f"{_sum(own, first)} against {_sum(other, second)}"
    referee.tell(_check(CONTEST, what, own, first, other, second, working, wins, (lost, won)[wins]))
    return Result(wins, first.throw, second.throw)


def attack(referee: Referee, what: str, own: Roller, other: Roller, kind: Damage) -> Blow:
    blow = own.roll(referee, "attack")
    if blow.throw.terrible:
        referee.tell(_check(ATTACK, what, own, blow, other, None, str(blow.throw), False, "a miss"))
        return Blow(0, blow.throw, None)
    guard = other.roll(referee, "defence")
    amount = damage(blow, guard)
    defence = f"{guard.throw} = 0" if guard.throw.terrible else _sum(other, guard)
    working, meaning = f"{_sum(own, blow)} against {defence}", harm.in_words(amount, kind)
    meaning = meaning if amount else "no damage"
    referee.tell(_check(ATTACK, what, own, blow, other, guard, working, amount > 0, meaning))
    return Blow(amount, blow.throw, guard.throw)


def initiative(referee: Referee, roller: Roller) -> Throw:
    score = roller.roll(referee, "initiative")
    dice = f"2d6{signed(roller.bonus)}" if roller.bonus else "2d6"
    if score.throw.streak:
        dice += " and a Streak"
    elif score.throw.terrible:
        dice += ", a Terrible Two"
    faces = tuple(face for pair in score.throw.pairs for face in pair)
    topic = INITIATIVE if roller.id else MONSTERS_INITIATIVE
    referee.tell(Roll(f"{roller.name}'s initiative", dice, faces, score.total, topic=topic))
    referee.mark("working")
    return score.throw


def _sum(roller: Roller, score: Score) -> str:
    if score.throw.terrible:
        return str(score.throw)
    added = "".join(f" {signed(each.amount)} {each.name}" for each in roller.bonuses)
    return f"{score.throw}{added} = {score.total}"


def sums_of(check: Check, side: str) -> list[int]:
    """List what each pair of dice came to, for `OWN_DICE` or `OTHER_DICE`."""
    return [each.amount for each in check.figures if each.name == side]


def has_a_streak(check: Check) -> bool:
    return any(len(sums_of(check, side)) > 1 for side in (OWN_DICE, OTHER_DICE))


def has_a_terrible_two(check: Check) -> bool:
    return any(sums_of(check, side) == [TERRIBLE_TWO] for side in (OWN_DICE, OTHER_DICE))


def _dice_in(working: str, *scores: Score | None) -> Iterator[Span]:
    end = 0
    for pair in (pair for score in scores if score for pair in score.throw.pairs):
        start = working.index(written(pair), end)
        end = start + len(written(pair))
        yield start + 1, end - 1  # within the brackets


def _check(
    key: str,
    what: str,
    own: Roller,
    first: Score,
    other: Roller,
    second: Score | None,
    working: str,
    passed: bool,
    meaning: str,
) -> Check:
    against = (defence_of(second) if key == ATTACK else second.total) if second else 0
    tone: Tone = "good" if passed == own.is_players else "bad"
    figures = (
        Modifier(BY_A_PLAYER, int(own.is_players)),
        *(Modifier(OWN_DICE, sum(pair)) for pair in first.throw.pairs),
        *(Modifier(OTHER_DICE, sum(pair)) for pair in (second.throw.pairs if second else ())),
        *(Modifier(OTHER_BONUS + each.name, each.amount, each.topic) for each in other.bonuses),
    )
    return Check(
        who=own.id,
        what=what,
        against=other.name,
        base=first.throw.total,
        modifiers=own.bonuses,
        score=first.total,
        roll=first.throw.total,
        margin=first.total - against,
        result="success" if passed else "failure",
        passed=passed,
        meaning=meaning,
        key=key,
        tone=tone if passed or key == CONTEST else "plain",
        working=working,
        figures=figures,
        dice_at=tuple(_dice_in(working, first, second)),
    )
