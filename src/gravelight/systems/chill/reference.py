"""The Action Table and the rules in brief, for the app's panels."""

from itertools import pairwise

from gravelight.core.events import Check
from gravelight.core.views import Reference, Section
from gravelight.systems.chill.catalog import EVIL_WAY, methods
from gravelight.systems.chill.rules import keys
from gravelight.systems.chill.rules.action_table import (
    CELLS,
    COLUMN_WIDTH,
    LAST_COLUMN,
    MARGINS,
    row_for,
)
from gravelight.systems.chill.rules.people.keys import KEYS as PEOPLE_KEYS

KEYS = {**keys.KEYS, **PEOPLE_KEYS}
ROWS = (
    *(f"{low}-{high - 1}" if high - low > 1 else str(low) for low, high in pairwise(MARGINS)),
    f"{MARGINS[-1]}+",
)
PRIMER = Section(
    "CHILL in brief",
    (
        ("Checks", "Roll 1 to 100. At or under the score succeeds."),
        ("Margin", "Score minus roll. The Action Table turns it into S, L, M, H or C, the best."),
        ("STA", "Stamina. At 0 an envoy falls; with a critical wound, only Luck stops death."),
        ("WPR", "Willpower. Fear drains it, and sleep at night restores it. Under 20, cold feet."),
        ("Wounds", "Heavy and critical ones bleed every round until they are bound."),
        ("Called shots", "Name what you are aiming for; it takes a C. Not everything dies easily."),
        ("The Art", "An envoy's own powers. Willpower spent on one adds to its chance."),
    ),
)


def _scores(column: int) -> str:
    lowest = (column - 1) * COLUMN_WIDTH + 1
    return f"{lowest}+" if column == LAST_COLUMN else f"≤{lowest + COLUMN_WIDTH - 1}"


def key_named(id: str) -> keys.Key:
    if id in EVIL_WAY:
        return EVIL_WAY[id].key
    return methods()[id].key if id in methods() else KEYS.get(id, keys.CHECK)


def reference(last: Check | None) -> Reference:
    if last and last.secret:
        last = None  # a lit cell would give the roll away
    lit_cell, lit_codes = None, tuple[str, ...]()
    if last and last.passed and last.reading:
        lit_cell, lit_codes = (row_for(last.margin), last.reading.index - 1), tuple(last.result)
    elif last and not last.passed:
        lit_codes = (keys.FAILURE,)
    return action_table(key_named(last.key if last else ""), lit_cell, lit_codes)


def action_table(
    key: keys.Key, lit_cell: tuple[int, int] | None, lit_codes: tuple[str, ...] = ()
) -> Reference:
    return Reference(
        title="Action Table",
        corner=("Versus", "Margin"),
        columns=tuple((_scores(column), str(column)) for column in range(1, LAST_COLUMN + 1)),
        rows=ROWS,
        cells=tuple(tuple(map(str, row)) for row in CELLS),
        key=Section(
            key.title,
            tuple(
                (code, effect if name == code else f"{name}: {effect}")
                for code, (name, effect) in key.results.items()
            ),
        ),
        lit_cell=lit_cell,
        lit_codes=lit_codes,
    )
