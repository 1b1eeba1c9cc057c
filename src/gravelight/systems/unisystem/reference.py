"""The reference panel: Success Levels for each score and die, and the key to the last roll."""

from functools import lru_cache

from gravelight.core.events import Check
from gravelight.core.narration import signed
from gravelight.core.views import Reference, Section
from gravelight.systems.unisystem.catalog import DATA
from gravelight.systems.unisystem.rules import fear
from gravelight.systems.unisystem.rules.rolls import FACES, SUCCESS, success_levels

_ROWS = 7


def section(id: str) -> Section:
    table = DATA["teaching.toml"]["keys"][id]
    return Section(table["title"], tuple((term, words) for term, words in table["rows"]))


PRIMER = section("primer")
_KEYS = {"fear": "fear", "spell": "spell", "consciousness": "injury", "survival": "injury"}


@lru_cache(maxsize=256)
def grid(score: int, needs: int, key: str, face: int | None = None, rows: int = _ROWS) -> Reference:
    """Lay out Success Levels for the scores around this one. With a `face`, its cell is lit."""
    scores = range(score - rows // 2, score + rows // 2 + 1)
    cells = tuple(
        tuple(str(success_levels(each + die)) if each + die >= needs else "–" for die in FACES)
        for each in scores
    )
    lit = (fear.NAMES[fear.panic(score + face)],) if face and key == "fear" else ()
    return Reference(
        title=f"Success Levels, needing {needs}",
        corner=("die",),
        columns=tuple((str(die),) for die in FACES),
        rows=tuple(map(signed, scores)),
        cells=cells,
        key=section(_KEYS.get(key, "roll")),
        lit_cell=(rows // 2, face - 1) if face else None,
        lit_codes=lit,
    )


def reference(last: Check | None) -> Reference:
    if last is None:
        return grid(6, SUCCESS, "roll")
    return grid(last.score, last.figure("needs") or SUCCESS, last.key, last.roll)
