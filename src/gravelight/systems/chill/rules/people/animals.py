"""Frightening an animal, and calming it."""

from fractions import Fraction

from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import checks
from gravelight.systems.chill.rules.action_table import column_for
from gravelight.systems.chill.rules.beings import Being, Creature, Envoy
from gravelight.systems.chill.rules.checks import Attempt, Reason
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.people import keys
from gravelight.systems.chill.rules.people.reactions import reaction
from gravelight.systems.chill.rules.people.state import Fright, Society

CAUSES = ("violence", "danger", "unknown")
CALM, SKITTISH, MENACED, HYSTERICAL, CRAZED = range(5)
_LEVELS = {"L": SKITTISH, "M": MENACED, "H": HYSTERICAL, "C": CRAZED}
_COLUMN = 4
_SENSES_THE_UNKNOWN = 20
# By degree: what calming takes from its attack, and from its fright.
_CALMING = {FAILURE: (0, 0), "S": (10, 0), "L": (20, 0), "M": (20, 1), "H": (20, 2), "C": (0, 4)}


def notices(referee: Referee, animal: Being, cause: str) -> bool:
    """Roll whether the animal notices: in secret, so that its calm is no proof of safety."""
    if cause == "violence":
        return True
    score = animal.abilities.perception if cause == "danger" else _SENSES_THE_UNKNOWN
    against = "Perception" if cause == "danger" else "Instinct"
    what = f"{animal.subject} tests the air"
    return checks.general(referee, Attempt(animal.id, what, against, score, secret=True))


def takes_fright(referee: Referee, animal: Being) -> int:
    cell = reaction(referee, animal, _COLUMN, keys.ANIMAL_REACTION)
    return _LEVELS[cell.degree] if cell else CALM


def stays_on(referee: Referee, rider: Envoy) -> bool:
    return checks.general(referee, rider.attempt("agility", "holds on"), "stays on", "thrown")


def is_spared(referee: Referee, master: Envoy, animal: Being) -> bool:
    attempt = master.attempt("personality", f"faces {animal.short_name}")
    return checks.general(referee, attempt, "it turns elsewhere", "it turns on its master")


def _attempt(envoy: Envoy, animal: Being) -> Attempt:
    return envoy.attempt("personality", f"soothes {animal.short_name}")


def calm(referee: Referee, envoy: Envoy, animal: Being, fright: Fright) -> Fright:
    will = animal.abilities.willpower
    attempt, reason = _attempt(envoy, animal), Reason.of_score("Willpower", will)
    points, levels = _CALMING[
        checks.graded(referee, attempt, column_for(will), keys.CALMING, reason)
    ]
    if levels >= fright.level:
        return Fright(master=fright.master)
    return replace(fright, level=fright.level - levels, gentled=fright.gentled + points)


def odds_of_calming(envoy: Envoy, animal: Being, fright: Fright) -> Fraction:
    score, column = _attempt(envoy, animal).score, column_for(animal.abilities.willpower)
    return checks.odds_of_cell(score, column, lambda cell: _CALMING[cell.degree][1] >= fright.level)


def as_gentled(animal: Creature, society: Society) -> Creature:
    """Return the animal with its attack lowered by any calming."""
    fright, attack = society.animals.get(animal.entry), animal.traits.attack
    if not (fright and fright.gentled and attack):
        return animal
    return replace(animal, traits=replace(animal.traits, attack=max(1, attack - fright.gentled)))
