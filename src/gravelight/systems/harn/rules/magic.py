"""Casting a spell: cant, gesture, noise and fatigue."""

from collections.abc import Mapping

from gravelight.core.dice import Formula
from gravelight.core.frozen import frozen
from gravelight.core.referee import Referee
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.gear import Aspect
from gravelight.systems.harn.rules.injury import shock_roll
from gravelight.systems.harn.rules.mastery import Attempt, Grade

# Each with its modifier, and the multiple of Hearing or Eyesight that notices it.
CANTS = {"silent": (-10, 0), "whispered": (-5, 3), "spoken": (0, 5), "shouted": (5, 7)}
GESTURES = {"still": (-10, 0), "fingers": (-5, 3), "arms": (0, 5), "dance": (5, 7)}
NOISES = {"silence": 5, "quiet": 0, "talk": -5, "loud": -10, "uproar": -15}
PER_LEVEL = 5  # house rule: off the EML for each level of a spell, and points in one of fatigue
_FATIGUE: Mapping[Grade, int] = {"CS": 0, "MS": 1, "MF": 1, "CF": 2}
_SPENT = 3  # levels of fatigue at which a shock roll is due


@frozen
class Power:
    """A spell, or an invocation. `skill` is its convocation, or else "ritual"."""

    id: str
    name: str
    about: str
    skill: str
    level: int
    seconds: int
    deity: str = ""
    strikes: int = 0  # dice of impact
    aspect: Aspect = "blunt"
    heals: Formula | None = None
    wards: int = 0
    shines: int = 0  # feet
    daunts: bool = False

    @property
    def is_spell(self) -> bool:
        return self.skill != "ritual"

    @property
    def once_a_day(self) -> bool:
        """Whether it is limited to once a day.

        A house rule, or healing would have no end. The limit does not apply when the story calls
        for it.
        """
        return not self.is_spell or self.heals is not None

    def is_known_to(self, being: Being) -> bool:
        return bool(being.skills.get(self.skill)) and self.deity in ("", being.deity)


def casting(being: Being, spell: Power, cant: str, gesture: str, noise: str) -> Attempt:
    return being.using(spell.skill, f"casts {spell.name}", topic="spell").plus(
        ("level", -PER_LEVEL * spell.level),
        (cant, CANTS[cant][0]),
        (gesture, GESTURES[gesture][0]),
        (noise, NOISES[noise]),
    )


def fatigue_of(spell: Power, result: Grade) -> int:
    """Return the fatigue points that a casting costs."""
    # The table's "F2+": here, a level more for every three of the spell's.
    return PER_LEVEL * (_FATIGUE[result] + (spell.level // 3 if result == "CF" else 0))


def tire(referee: Referee, being: Being, points: int) -> Being:
    """Take a casting's fatigue, and make any shock roll that it calls for."""
    if points:
        being = being.with_body(fatigue=being.body.fatigue + points)
        referee.note(f"It costs {being.short_name} {points} fatigue points.")
        referee.mark("working")  # it is told as the price of the casting
    gathered = being.body.fatigue // PER_LEVEL
    if gathered >= _SPENT:
        being = shock_roll(referee, being, min(gathered, 10))
    return being


def noticing(watcher: Being, cant: str, gesture: str) -> list[Attempt]:
    """List a watcher's tests to notice. Gestures take Eyesight, where the table has Hearing."""
    senses = (("hearing", CANTS[cant][1], "listens"), ("eyesight", GESTURES[gesture][1], "looks"))
    return [
        watcher.trying(sense, times, doing, physical=False)
        for sense, times, doing in senses
        if times
    ]
