"""What an attack and a defence come to. The tables leave these out; they are the third edition's.

A3, D3, B3: the attacker, the defender or both strike with three dice. aF, dS, bF: the attacker,
the defender or both roll to fumble or stumble. K: blocked. T: the defender's Tactical Advantage.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

from gravelight.systems.harn.rules.mastery import GRADES, Grade, odds

MISS, WILD, BLOCKED = "-", "W", "K"
# A row for each result of the attack, and in it a cell for each of the defence, from CF to CS.
Matrix = Mapping[str, tuple[str, str, str, str]]
MELEE: Matrix = {
    "block": ("bF aF T T", "dF K T T", "A2 A1 K T", "A3 A2 A1 K"),
    "counterstrike": ("bF aF D2 D3", "dF K D1 D2", "A3 A2 B1 D1", "A4 A3 A1 B2"),
    "dodge": ("bS aS T T", "dS - - T", "A2 A1 - -", "A3 A2 A1 -"),
    "ignore": ("T", "A1", "A3", "A4"),
}
MISSILE: Matrix = {
    "block": ("W W W W", "- - - -", "A2 A1 K K", "A3 A2 A1 K"),
    "dodge": ("W W W W", "- - - -", "A2 A1 - -", "A3 A2 A1 -"),
    "ignore": ("W", "-", "A2", "A3"),
}
MATRICES = {"melee": MELEE, "missile": MISSILE}


def read(matrix: Matrix, guard: str, attack: Grade, defence: Grade) -> str:
    cells = matrix[guard][GRADES.index(attack)].split()
    return cells[GRADES.index(defence) % len(cells)]


def strikes_defender(cell: str) -> bool:
    return cell[0] in "AB"


def strikes_attacker(cell: str) -> bool:
    return cell[0] in "DB"


def odds_of_cells(matrix: Matrix, guard: str, attack: int, defence: int) -> Mapping[str, Fraction]:
    """Return the odds of each cell. `attack` and `defence` are the two EMLs."""
    found: dict[str, Fraction] = {}
    for ours, theirs in product(GRADES, GRADES):
        cell = read(matrix, guard, ours, theirs)
        found[cell] = found.get(cell, Fraction()) + odds(attack)[ours] * odds(defence)[theirs]
    return found


@lru_cache(maxsize=16384)
def odds_of_strikes(table: str, guard: str, attack: int, defence: int) -> tuple[Fraction, Fraction]:
    """Return the odds that the defender is struck, and that the attacker is."""
    cells = odds_of_cells(MATRICES[table], guard, attack, defence).items()
    return (
        sum((chance for cell, chance in cells if strikes_defender(cell)), Fraction()),
        sum((chance for cell, chance in cells if strikes_attacker(cell)), Fraction()),
    )
