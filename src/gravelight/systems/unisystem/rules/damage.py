"""What a hit costs: base damage and Success Levels, less armour, times its type."""

from gravelight.core.frozen import frozen
from gravelight.systems.unisystem.rules import injury
from gravelight.systems.unisystem.rules.beings import Foe
from gravelight.systems.unisystem.rules.gear import Aim, Kind
from gravelight.systems.unisystem.rules.scene import Figure, Scene

MULTIPLIERS: dict[Kind, int] = {"bash": 1, "slash": 2, "bullet": 2, "fire": 1}
_NAMES = {"slash": "slash/stab"}


@frozen
class Blow:
    base: int
    kind: Kind
    levels: int = 0
    aim: Aim | None = None
    bullets: int = 1

    def is_useless_on(self, target: Figure) -> bool:
        return isinstance(target.being, Foe) and self.kind in target.being.immune

    def through(self, target: Figure) -> int:
        """Return the damage past armour, which meets each bullet, before any multiplier."""
        if self.is_useless_on(target):
            return 0
        return max(0, self.base + self.levels - target.armour(self.kind)) * self.bullets

    def multiplier(self, target: Figure) -> float:
        if self.aim is None:
            undead = isinstance(target.being, Foe) and target.being.undead
            return 1 if undead and self.kind == "bullet" else MULTIPLIERS[self.kind]
        times = self.aim.multipliers[self.kind]
        missed_it = self.aim.effect == "heart" and self.through(target) * times < target.body.life
        return 1 if missed_it else times

    def points(self, target: Figure) -> int:
        return int(self.through(target) * self.multiplier(target))

    def knocks_down(self, target: Figure) -> bool:
        return self.through(target) > 3 * target.being.strength

    def land(self, scene: Scene, target: Figure, end: str = "") -> int:
        points = self.points(target)
        if not points:
            scene.aside(f"It does not get through to {target.name}.")
        injury.hurt(scene, target, points, self.working(target), burn=self.kind == "fire", end=end)
        return points

    def working(self, target: Figure) -> str:
        """Spell out the arithmetic, such as "12 + 4 − 2 armour, ×2 slash/stab"."""
        armour, times = target.armour(self.kind), self.multiplier(target)
        parts = [f"{self.base} + {self.levels}" if self.levels else str(self.base)]
        if armour:
            parts[0] += f" − {armour} armour"
        if self.bullets > 1:
            parts.append(f"{self.bullets} bullets")
        reason = self.aim.name if self.aim else _NAMES.get(self.kind, self.kind)
        if times != 1:
            parts.append(f"×{times:g} {reason}".replace("×0.5", "halved for"))
        return "" if parts == [str(self.base)] else ", ".join(parts)
