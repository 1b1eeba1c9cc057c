"""What someone can do, how fast, and what they can see: for fights and the story alike.

A rule that has someone search, attack, speak, move or work a machine asks here.
"""

from collections.abc import Callable, Collection
from typing import Literal

from gravelight.core.events import Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.systems.chill.rules.beings import Being
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.journeys.sight import LEAST_SIGHT
from gravelight.systems.chill.rules.spells import Unseen

Need = Literal["search", "attack", "move", "speech", "camera", "engine", "light"]
OF_THE_SCENE: tuple[Need, ...] = ("speech", "camera", "engine", "light")  # not of the person
CANNOT_SEE = Modifier("cannot see", -40)
_QUAKE_FELLS = 3  # the stage
_BLIND_PACE = 5


@frozen
class Scene:
    """The Evil Way's effects on a place, at one moment."""

    unseen: Unseen
    now: int
    setting: tuple[str, ...] = ()

    def stage(self, discipline: str, around: Being | None = None) -> int:
        """Return the discipline's stage, which is 0 around someone inside a Sphere."""
        if not self.unseen.spells or (around and around.under("warded")):
            return 0
        return self.unseen.stage(discipline, self.now)

    def after(self, seconds: int) -> "Scene":
        return replace(self, now=self.now + seconds)

    def seconds_while(self, holds: Callable[["Scene"], object]) -> int:
        """Return how long something that the spells cause will go on."""
        waits = [0, *(each - self.now for each in self.unseen.changes_after(self.now))]
        return next((each for each in waits if not holds(self.after(each))), waits[-1])


def obstacle(being: Being, needs: Collection[Need], scene: Scene) -> str:
    """Say what keeps someone who can act from doing a thing with those needs, if anything."""
    if being.cold_feet and "search" in needs:
        return "no one has the nerve to search"
    if being.cold_feet and "attack" in needs:
        return "no one has the nerve to attack"
    if being.conditions and being.stopped and "move" in needs:
        return "no one can move from the spot"
    return obstacle_around(being, needs, scene)


def obstacle_around(being: Being | None, needs: Collection[Need], scene: Scene) -> str:
    """Say what in the surroundings rules out a thing with those needs, if anything."""
    if "speech" in needs and scene.stage("quiet", being):
        return "no word can be heard in this silence"
    if "camera" in needs and scene.stage("haywire", being):
        return "the camera fails"
    if "engine" in needs and scene.stage("haywire", being):
        return "the engine stalls"
    is_darkened = "light" in needs and scene.stage("darken", being)
    if is_darkened and scene.unseen.darkens(scene.now, scene.setting):
        return "there is no light at all"
    return ""


def cannot_see(being: Being, scene: Scene) -> bool:
    """Whether the Evil Way has cut their sight to arm's length."""
    if not scene.unseen.spells or being.under("warded"):
        return False
    return scene.unseen.sight(scene.now, None, (), scene.setting) == LEAST_SIGHT


def must_keep_footing(being: Being, scene: Scene) -> bool:
    """Whether any action of theirs takes an Agility check first."""
    on_the_ground = being.traits.nature != "unknown" and not being.traits.flies
    return on_the_ground and scene.stage("shake-the-earth", being) >= _QUAKE_FELLS


def with_footing(being: Being, attempt: Attempt, scene: Scene) -> Attempt:
    """Fold a quake's Agility check into the attempt, so that one roll has the odds of both."""
    if not must_keep_footing(being, scene):
        return attempt
    score, upright = attempt.score, min(100, max(0, being.attempt("agility", "").score))
    quake = Modifier("the quake", min(100, score) * upright // 100 - score)
    is_felt = score > 0 and upright < 100
    return replace(attempt, modifiers=(*attempt.modifiers, quake)) if is_felt else attempt


def slowness(being: Being) -> int:
    """Return how many times as long they take to go anywhere, by what does not wear off."""
    return _BLIND_PACE if being.under("blind") else 1


def speed(being: Being, usual: int) -> int:
    """Return how far they go in a round."""
    if not being.conditions:
        return usual
    slowed = being.under("slowed")
    return 0 if being.stopped else usual // (slowness(being) * (slowed.count if slowed else 1))


def time_lost(being: Being, seconds: int, now: int) -> int:
    """Return what Time Stop adds to a job of that length. It slows only while it lasts."""
    slowed = being.under("slowed")
    if slowed is None:
        return 0
    spent = min(seconds * slowed.count, max(0, (slowed.until or now) - now))
    return spent - spent // slowed.count


def time_for(being: Being, seconds: int, now: int, *, moving: bool = False) -> int:
    """Return how long they take over a job, or with `moving` a distance, of that usual length."""
    seconds *= slowness(being) if moving else 1
    return seconds + time_lost(being, seconds, now)
