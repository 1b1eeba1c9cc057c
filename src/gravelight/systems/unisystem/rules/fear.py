"""The Fear Test and the Panic Table."""

from collections.abc import Sequence
from fractions import Fraction

from gravelight.core.frozen import frozen, replace
from gravelight.systems.unisystem.rules import drama
from gravelight.systems.unisystem.rules.beings import Hero
from gravelight.systems.unisystem.rules.rolls import SUCCESS, Attempt, roll
from gravelight.systems.unisystem.rules.scene import Figure, Scene

HELD = "held"
STARTLED, FREAK_OUT, RUN_AWAY, TOTAL_TERROR = "startled", "freak_out", "run_away", "total_terror"
PANICS = (STARTLED, FREAK_OUT, RUN_AWAY, TOTAL_TERROR)  # the mildest first
NAMES = {
    HELD: "Steady",
    STARTLED: "Startled",
    FREAK_OUT: "Freak out",
    RUN_AWAY: "Run Away!",
    TOTAL_TERROR: "Total Terror",
}
SUDDEN = -2
FAMILIAR = 3  # meetings, after which a sight has no penalty
_SPLATTER = "splatter"
_LOST_NERVE = Fraction(3, 10)  # odds of holding at which a feat is worth a question


def panic(total: int) -> str:
    return HELD if total >= SUCCESS else PANICS[min(3, (8 - total) // 2)]


def worse(*results: str) -> str:
    return max(results, key=(HELD, *PANICS).index, default=HELD)


def hideousness(attractiveness: int) -> int:
    """Return the Fear Test's penalty for looks: half of Attractiveness, rounded toward zero."""
    return min(0, int(attractiveness / 2))


@frozen
class Panic:
    """How a hero has taken a fright."""

    result: str
    dread: int = 0  # the penalty that it was rolled at


@frozen
class Fright:
    kind: str = ""  # of creature
    modifier: int = 0
    splatter: int = 0
    sudden: bool = False

    def penalties(self, hero: Hero) -> list[tuple[str, int]]:
        def new(sight: str) -> bool:
            return hero.seen.get(sight, 0) < FAMILIAR

        return [
            ("the sight of it", self.modifier if new(self.kind) else max(0, self.modifier)),
            (_SPLATTER, -self.splatter if new(_SPLATTER) else 0),
            ("sudden", SUDDEN if self.sudden else 0),
        ]

    def attempt(self, hero: Hero) -> Attempt:
        return nerve(hero).plus(*self.penalties(hero))


def nerve(hero: Hero) -> Attempt:
    attempt = hero.attempt(f"{hero.short_name}'s Fear Test", "willpower", "willpower")
    return replace(attempt, key="fear").plus(("nerves of steel", hero.bonus("fear")))


def take_test(scene: Scene, figure: Figure, attempt: Attempt, *, is_a_retest: bool = False) -> str:
    outcome = panic(roll(scene.referee, attempt, lambda result: NAMES[panic(result.total)]).total)
    scene.mark("trial", figure.name, outcome, what="fear", ids=("retest",) if is_a_retest else ())
    return outcome


def frighten(scene: Scene, figures: Sequence[Figure], fright: Fright) -> dict[str, Panic]:
    """Make each figure's Fear Test, and return the panics by id."""

    def odds(figure: Figure, bonus: int) -> Fraction:
        return fright.attempt(figure.hero).plus((drama.FEAT, bonus)).odds()

    feats = drama.declare_feats(scene, "Fear Test", figures, odds, _LOST_NERVE)
    panics = {}
    for figure in figures:
        result = take_test(scene, figure, fright.attempt(figure.hero).plus(feats[figure.id]))
        if result != HELD:
            dread = sum(amount for _, amount in fright.penalties(figure.hero))
            panics[figure.id] = Panic(result, min(0, dread))
        seen = figure.hero.seen
        sights = filter(None, (fright.kind, _SPLATTER if fright.splatter else ""))
        figure.change(seen={**seen, **{each: seen.get(each, 0) + 1 for each in sights}})
    return panics
