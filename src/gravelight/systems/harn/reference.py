"""The tables and the rules in brief, for the app's panels."""

from functools import cache

from gravelight.core.events import Check
from gravelight.core.views import Reference, Section
from gravelight.systems.harn.rules.fight import matrix
from gravelight.systems.harn.rules.mastery import GRADES, Grade, grade

PRIMER = Section(
    "HârnMaster in brief",
    (
        (
            "Tests",
            "Roll 1 to 100. At or under the EML succeeds; a roll ending in 5 or 0 is critical.",
        ),
        ("EML", "Effective mastery level: the skill after modifiers, from 5 to 95."),
        ("HLT", "Health: 50 less injury points (IP). Each comes off every physical skill."),
        ("VIG", "Vigour: 50 less fatigue points, which do the same. Rest and sleep restore it."),
        ("Fights", "Both sides roll, and a matrix says who strikes. Armour counts where it lands."),
        ("Shock", "There are no hit points. Any wound may drop someone, and a grave one may kill."),
        ("Watches", "Four hours each. On the road, each brings its weather and may bring company."),
        ("Piety", "Won by worship; spent on prayers, invocations and calls for a miracle."),
    ),
)
RESULTS = Section(
    "The four results",
    (
        ("CS", "Critical success: at or under the EML, and ending in 5 or 0"),
        ("MS", "Marginal success: any other roll at or under it"),
        ("MF", "Marginal failure: over the EML"),
        ("CF", "Critical failure: over it, and ending in 5 or 0"),
    ),
)
CODES = {
    "A": "The attacker strikes, with that many dice",
    "D": "The defender strikes",
    "B": "Both strike",
    "K": "Blocked; the weapon may break",
    "T": "The defender has a free action",
    "F": "Fumble roll: attacker, defender or both",
    "S": "Stumble roll: attacker, defender or both",
    matrix.MISS: "A miss",
    matrix.WILD: "A wild shot",
}


def code_of(cell: str) -> str:
    return cell[-1] if cell[0].islower() else cell[0]


def meaning(cell: str) -> str:
    who = {"a": "The attacker rolls", "d": "The defender rolls", "b": "Both roll"}.get(cell[0])
    if who:
        return f"{who} for a {'fumble' if cell[1] == 'F' else 'stumble'}"
    if cell[1:].isdigit():
        striker = {"A": "The attacker strikes", "D": "The defender strikes", "B": "Both strike"}
        return f"{striker[cell[0]]} with {cell[1]}d6"
    return CODES[cell]


def combat_cell(check: Check) -> tuple[str, str, Grade, Grade] | None:
    """Return the matrix, the defence and the two results, if this roll settled an attack."""
    table, *rest = check.key.split()
    if table not in matrix.MATRICES or not rest:
        return None
    own = GRADES[GRADES.index(check.result)]
    if rest[0] == "ignore":
        return table, "ignore", own, "CF"
    return table, rest[0], GRADES[GRADES.index(rest[1])], own


@cache
def combat_table(table: str, guard: str = "", lit: tuple[Grade, Grade] | None = None) -> Reference:
    """Lay out a matrix: a row for each defence and result, and a column for each attack result."""
    grid = matrix.MATRICES[table]
    rows = [
        (each, result) for each in grid for result in (GRADES[:1] if each == "ignore" else GRADES)
    ]
    cells = tuple(tuple(matrix.read(grid, g, attack, d) for attack in GRADES) for g, d in rows)
    in_use = {code_of(cell) for row in cells for cell in row}
    return Reference(
        title=f"{table.title()} matrix",
        corner=("Defence \\ attack",),
        columns=tuple((each,) for each in GRADES),
        rows=tuple(g.title() + (f" {d}" if g != "ignore" else "") for g, d in rows),
        cells=cells,
        key=Section("Reading it", tuple(each for each in CODES.items() if each[0] in in_use)),
        lit_cell=(rows.index((guard, lit[1])), GRADES.index(lit[0])) if lit else None,
        lit_codes=(code_of(matrix.read(grid, guard, *lit)),) if lit else (),
    )


@cache
def roll_table(eml: int, roll: int | None = None) -> Reference:
    """Lay out the result of each of the hundred rolls."""
    return Reference(
        title=f"Every roll at EML {eml}",
        corner=("Roll",),
        columns=tuple((str(units % 10),) for units in range(1, 11)),
        rows=tuple(f"{tens + 1}-{tens + 10}" for tens in range(0, 100, 10)),
        cells=tuple(
            tuple(grade(eml, tens + units) for units in range(1, 11)) for tens in range(0, 100, 10)
        ),
        key=RESULTS,
        lit_cell=divmod(roll - 1, 10) if roll else None,
        lit_codes=(grade(eml, roll),) if roll else (),
    )


def reference(last: Check | None) -> Reference:
    if last is None or last.secret or last.result not in GRADES:
        return combat_table("melee")
    if cell := combat_cell(last):
        return combat_table(cell[0], cell[1], cell[2:])
    return (
        combat_table(last.key) if last.key in matrix.MATRICES else roll_table(last.score, last.roll)
    )
