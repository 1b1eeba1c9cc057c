"""The tables of odds and the rules in brief, for the app's panels."""

from fractions import Fraction
from functools import cache

from gravelight.core.events import Check
from gravelight.core.views import Query, Reference, Section
from gravelight.systems.cryptcrawl.rules import odds, rolls
from gravelight.systems.cryptcrawl.rules.rolls import ATTACK, BY_A_PLAYER, CONTEST, OTHER_BONUS

PRIMER = Section(
    "Crypt Crawl in brief",
    (
        ("Contests", "Both sides roll 2d6 and add bonuses. The game master has the ties."),
        ("Streaks", "A 10, 11 or 12 rolls again and adds. A 2 always goes wrong."),
        ("Attacks", "Damage is the attack less the defence."),
        ("TOU", "Toughness. At 0 a warrior dies after the next round, unless healed."),
        ("ACE", "Aces still charged. Each boosts one deed, and the temple recharges them."),
        ("ACT", "Actions left this round, for armour, moves, attacks, parries and dodges."),
        ("Lives", "The Chalice brings the dead back, eight times."),
        ("House rules", "The figures of all cards, gear and monsters, and the sum for damage."),
    ),
)
_STREAK, _TWO = "10+", "2"
_DICE = (
    (_STREAK, "Streak: roll again, and add"),
    (_TWO, "Terrible Two: it fails; in a fight, a stun"),
)
_KEYS = {
    CONTEST: Section(
        "A contest, for the player",
        (*_DICE, ("Tie", "the game master wins"), ("+2…+8", "difficult to nearly impossible")),
    ),
    ATTACK: Section(
        "An attack",
        (
            *_DICE,
            ("Armour", "an Action for each 5 points; lasts the round"),
            ("Parry", "an Action; adds to one defence"),
            ("Dodge", "an Action; a contest to get away"),
        ),
    ),
}
_ROWS, _COLUMNS = range(11), range(9)


def query_for(check: Check | None) -> Query:
    """Return a check's two bonuses: the player's first in a contest, or else the attacker's."""
    if check is None:
        return Query(0, 0, CONTEST)
    own = sum(each.amount for each in check.modifiers)
    other = sum(each.amount for each in check.figures if each.name.startswith(OTHER_BONUS))
    if check.key == ATTACK:
        return Query(own, other, ATTACK)
    return Query(own, other, CONTEST) if check.figure(BY_A_PLAYER) else Query(other, own, CONTEST)


def _whole(chance: Fraction) -> str:
    return f"{round(100 * chance)}%"


@cache
def _cells(key: str) -> tuple[tuple[str, ...], ...]:
    def cell(bonus: int, against: int) -> str:
        if key == ATTACK:
            return f"{float(odds.mean_damage(bonus, against)):.1f}"
        return _whole(odds.of_winning(bonus, against))

    return tuple(tuple(cell(row, column) for column in _COLUMNS) for row in _ROWS)


def table(query: Query, *, lit: bool = True, codes: tuple[str, ...] = ()) -> Reference:
    is_attack = query.key == ATTACK
    is_shown = lit and query.score in _ROWS and query.against in _COLUMNS
    return Reference(
        title="Mean damage" if is_attack else "Chance to win",
        corner=("Attack\\Defence" if is_attack else "Bonus\\Against",),
        columns=tuple((f"+{each}",) for each in _COLUMNS),
        rows=tuple(f"+{each}" for each in _ROWS),
        cells=_cells(query.key),
        key=_KEYS[query.key],
        lit_cell=(query.score, query.against) if is_shown else None,
        lit_codes=codes,
    )


def reference(last: Check | None) -> Reference:
    shown = {_STREAK: rolls.has_a_streak, _TWO: rolls.has_a_terrible_two}
    codes = tuple(code for code, is_in in shown.items() if last and is_in(last))
    return table(query_for(last), lit=last is not None, codes=codes)
