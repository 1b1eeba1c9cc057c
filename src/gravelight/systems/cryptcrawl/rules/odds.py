"""Exact odds, counted by the rules that settle the rolls."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product

from gravelight.systems.cryptcrawl.rules.contests import Score, damage, player_wins
from gravelight.systems.cryptcrawl.rules.throws import SIDES, Throw, runs_on

_PAIRS = list(product(range(1, SIDES + 1), repeat=2))
_LONGEST = 12  # pairs of dice: less than one Streak in a thousand million is longer
_WAYS = len(_PAIRS) ** _LONGEST


@cache
def _throws() -> list[tuple[Throw, int]]:
    """List one throw for each total, and how many of `_WAYS` come to that total."""
    ways: Counter[int] = Counter()
    examples: dict[int, Throw] = {}
    running = {0: (Throw(()), _WAYS)}
    for length in range(1, _LONGEST + 1):
        before, running = running, {}
        for (so_far, count), pair in product(before.values(), _PAIRS):
            longer, share = Throw((*so_far.pairs, pair)), count // len(_PAIRS)
            total = longer.total
            if runs_on(pair) and length < _LONGEST:
                running[total] = longer, running.get(total, (longer, 0))[1] + share
            else:
                ways[total] += share
                examples.setdefault(total, longer)
    return [(examples[total], count) for total, count in ways.items()]


@cache
def _pairings() -> list[tuple[Throw, Throw, int]]:
    """List one pair of throws for each difference, with its count. Terrible Twos are kept apart."""
    found: dict[tuple[bool, bool, int], tuple[Throw, Throw, int]] = {}
    throws = [(each, each.terrible, each.total, count) for each, count in _throws()]
    for (first, bad, total, count), (second, worse, against, more) in product(throws, repeat=2):
        key = bad, worse, total - against
        found[key] = first, second, count * more + (found[key][2] if key in found else 0)
    return list(found.values())


def _scores(bonus: int, against: int) -> Iterator[tuple[Score, Score, int]]:
    return ((Score(one, bonus), Score(other, against), ways) for one, other, ways in _pairings())


@cache
def of_winning(bonus: int, against: int) -> Fraction:
    """Return the odds that the player wins a contest."""
    won = sum(ways for ours, theirs, ways in _scores(bonus, against) if player_wins(ours, theirs))
    return Fraction(won, _WAYS**2)


@cache
def _damages(attack: int, defence: int) -> Counter[int]:
    found: Counter[int] = Counter()
    for blow, guard, ways in _scores(attack, defence):
        found[damage(blow, guard)] += ways
    return found


def of_damage(attack: int, defence: int, least: int = 1) -> Fraction:
    ways = sum(ways for amount, ways in _damages(attack, defence).items() if amount >= least)
    return Fraction(ways, _WAYS**2)


def mean_damage(attack: int, defence: int) -> Fraction:
    return Fraction(sum(a * ways for a, ways in _damages(attack, defence).items()), _WAYS**2)


def of_a_streak() -> Fraction:
    return Fraction(sum(ways for each, ways in _throws() if each.streak), _WAYS)


def of_a_terrible_two() -> Fraction:
    return Fraction(sum(ways for each, ways in _throws() if each.terrible), _WAYS)
