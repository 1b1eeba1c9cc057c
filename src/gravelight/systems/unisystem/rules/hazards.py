"""Falls, fire, poison, disease, want of air, ropes, and things in the way."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import counted
from gravelight.systems.unisystem.rules import injury
from gravelight.systems.unisystem.rules.beings import AVERAGE_DIE, Being, Foe, Hero, Illness
from gravelight.systems.unisystem.rules.rolls import FACES, SIDES, Attempt
from gravelight.systems.unisystem.rules.scene import Figure, Scene

FIRE = 3  # Life Points a Turn
HELD_BREATH = 12  # Turns
_WORST_FALL = 150
_DAY = 86400


def acrobatics(being: Being, what: str) -> Attempt:
    return being.attempt(f"{being.short_name} {what}", "dexterity", "acrobatics", score="combat")


def fall_damage(yards: int, levels: int) -> int:
    return max(0, min(_WORST_FALL, 3 * (yards - levels - 1)))


def fall(scene: Scene, figure: Figure, yards: int, attempt: Attempt) -> int:
    """Roll to land well, and return the damage that was done."""
    levels = scene.test(figure, attempt, counted(yards, "yard"), "drops", "drops")
    if points := fall_damage(yards, levels):
        injury.hurt(
            scene, figure, points, f"{yards} yards, taken as {yards - levels}" if levels else ""
        )
    else:
        scene.note(f"{figure.subject} lands unhurt.", "good")
    return points


def burn(scene: Scene, figure: Figure) -> None:
    injury.hurt(scene, figure, FIRE, "burning", burn=True, how="burns")


def resistance(being: Being, name: str, strength: int) -> Attempt:
    """Return the roll against a poison or disease, whose total is fixed like a foe's Muscle."""
    what = f"{being.short_name} fights the {name}"
    attempt = being.attempt(what, "constitution", "constitution", score="muscle")
    attempt = replace(attempt, words=("resisted", "it takes hold"))
    attempt = attempt.plus(("iron stomach", being.bonus("poison")))
    return attempt.against("", 2 * strength + AVERAGE_DIE, defending=True)


def resists(scene: Scene, figure: Figure, name: str, strength: int) -> bool:
    if isinstance(figure.being, Foe) and figure.being.undead:
        return True
    return resist(scene, figure, name, resistance(figure.being, name, strength))


def resist(scene: Scene, figure: Figure, name: str, attempt: Attempt) -> bool:
    return scene.test(figure, attempt, f"the {name}", "resists", "succumbs") > 0


def sicken(scene: Scene, figure: Figure, name: str, strength: int) -> None:
    figure.change(illness=Illness(name, strength, _DAY))
    scene.note(f"{figure.subject} is sick: −2 to every roll until it is thrown off.", "bad")
    scene.mark("trial", figure.name, "sickens", what="sickness")


def run_its_course(scene: Scene, figure: Figure, seconds: int) -> None:
    """Let time pass for someone who is sick. They roll again each day, without the penalty."""
    while (illness := figure.hero.illness) and seconds >= illness.due:
        seconds -= illness.due
        figure.change(illness=None)
        if resists(scene, figure, illness.name, illness.strength):
            scene.note(f"{figure.subject} is well again.", "good")
        else:
            figure.change(illness=replace(illness, due=_DAY))
    if illness:
        figure.change(illness=replace(illness, due=illness.due - seconds))


def _airless(test: Callable[[Being], Attempt], times: int, being: Being) -> Attempt:
    return test(being).plus(("no air", -times))


def go_without_air(scene: Scene, figure: Figure, turns: int) -> None:
    """Make the tests that are due at the end of that many Turns with no air."""
    over = turns - HELD_BREATH
    if over <= 0 or figure.body.dead:
        return
    stays_awake = partial(_airless, injury.consciousness, over)
    if not figure.body.out and not injury.endure(scene, figure, stays_awake):
        injury.black_out(scene, figure, why="airless")
    stays_alive = partial(_airless, injury.survival, over // 6)
    if over % 6 == 0 and not injury.endure(scene, figure, stays_alive):
        injury.die(scene, figure)


def odds_of_staying_awake(hero: Hero, turns: int) -> Fraction:
    odds = Fraction(1)
    for over in range(1, turns - HELD_BREATH + 1):
        odds *= _airless(injury.consciousness, over, hero).odds()
        odds *= _airless(injury.survival, over // 6, hero).odds() if over % 6 == 0 else 1
    return odds


def escape_attempt(hero: Hero) -> Attempt:
    knots = hero.bonds.knots if hero.bonds else 0
    attempt = acrobatics(hero, "works at the knots").plus(("knots", -knots))
    return replace(attempt, words=("free", "they hold"))


def slip_the_ropes(scene: Scene, figure: Figure, attempt: Attempt) -> bool:
    return scene.test(figure, attempt, "the ropes", "slips_out", "stays_tied") > 0


@frozen
class Barrier:
    """A door, which breaks at so many Success Levels; or a wall, at so much damage."""

    name: str
    levels: int = 0
    ignores: int = 0  # Success Levels of each roll
    points: int = 0
    armour: int = 0

    @property
    def strength(self) -> int:
        return self.levels or self.points

    def dent(self, levels: int, base_damage: int) -> int:
        if self.levels:
            return max(0, levels - self.ignores)
        return max(0, base_damage + levels - self.armour) if levels else 0


def odds_of_reaching(goal: int, tries: int, gain: Callable[[int, int], int | None]) -> Fraction:
    """Return the odds that the gains of so many tries add up to `goal`.

    `gain` takes the number of the try, from 0, and its die. If it returns None, the tries end.
    """
    short, reached = Counter({0: 1}), 0
    for turn in range(tries):
        gains = [each for face in FACES if (each := gain(turn, face)) is not None]
        after: Counter[int] = Counter()
        for so_far, ways in short.items():
            for each in gains:
                after[min(goal, so_far + each)] += ways
        reached = reached * SIDES + after.pop(goal, 0)
        short = after
    return Fraction(reached, SIDES**tries)
