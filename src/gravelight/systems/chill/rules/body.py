"""Stamina and wound boxes."""

from typing import Literal

from gravelight.core.frozen import frozen, replace

Wound = Literal["scratch", "light", "medium", "heavy", "critical"]
WOUNDS: tuple[Wound, ...] = ("scratch", "light", "medium", "heavy", "critical")
BOXES: dict[Wound, int] = {"scratch": 2, "light": 2, "medium": 2, "heavy": 2, "critical": 1}
_BLEEDS = ("heavy", "critical")


@frozen
class Body:
    full: int
    stamina: int
    lost_to_wounds: int = 0
    wounds: tuple[Wound, ...] = ()  # the boxes marked
    bleeding: int = 0  # how many wounds are open
    state: Literal["awake", "unconscious", "coma", "dead"] = "awake"
    out_for: int = 0  # seconds until waking; the player is not told

    @property
    def winded(self) -> int:
        """The Stamina that rest alone would bring back."""
        return self.full - self.lost_to_wounds - self.stamina

    def box_for(self, wound: Wound) -> Wound | None:
        """Return the first free box at least as grave, or None if the critical one is marked."""
        if "critical" in self.wounds:
            return None
        graver = WOUNDS[WOUNDS.index(wound) :]
        return next(box for box in graver if self.wounds.count(box) < BOXES[box])

    def marked(self, wound: Wound) -> "Body":
        box = self.box_for(wound)
        return replace(
            self,
            wounds=(*self.wounds, box) if box else self.wounds,
            bleeding=self.bleeding + ((box or wound) in _BLEEDS),
        )

    def drained(self, points: int, *, by_wound: bool) -> "Body":
        lost = min(self.full, self.lost_to_wounds + (points if by_wound else 0))
        return replace(self, stamina=max(0, self.stamina - points), lost_to_wounds=lost)

    def rested(self, points: int) -> "Body":
        return replace(self, stamina=self.stamina + min(points, self.winded))

    def healed(self, points: int) -> "Body":
        """Apply a day in bed: erase the gravest box, and mend that much wound damage."""
        mended = min(points, self.lost_to_wounds)
        return replace(
            self,
            wounds=tuple(sorted(self.wounds, key=WOUNDS.index)[:-1]),
            lost_to_wounds=self.lost_to_wounds - mended,
            stamina=self.stamina + mended,
        )

    def awakened(self) -> "Body":
        wounds = list(self.wounds)
        if self.bleeding and "heavy" in wounds and "critical" not in wounds:
            wounds[wounds.index("heavy")] = "critical"
        stamina = min(self.full, self.stamina + 1)
        lost = min(self.lost_to_wounds, self.full - stamina)
        return Body(self.full, stamina, lost, tuple(wounds), self.bleeding)
