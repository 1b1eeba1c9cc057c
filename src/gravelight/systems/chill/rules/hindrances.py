"""What conditions do to a score. `Being.score` is the way in, for fights and the story alike."""

from collections.abc import Iterator, Mapping

from gravelight.core.events import Modifier
from gravelight.core.frozen import frozen
from gravelight.systems.chill.rules.abilities import Skill
from gravelight.systems.chill.rules.conditions import Condition

DROWSY = Modifier("drowsy", -10)
SWARMED = Modifier("swarmed", -40)
ENDURED = ("willpower", "stamina", "luck")  # a check of one of these is no action
_BLURRED = {"perception", "dexterity", "agility"}


@frozen
class Score:
    """An ability or a skill, as someone has it at this moment."""

    base: int
    changes: tuple[Modifier, ...] = ()  # to the score itself, whatever it is used for
    penalties: tuple[Modifier, ...] = ()  # only to an attempt that is made with it

    @property
    def now(self) -> int:
        return max(0, sum([each.amount for each in self.changes], self.base))

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.changes + self.penalties


def hindered(under: Mapping[str, Condition], of: str | Skill, base: int, *, drowsy: bool) -> Score:
    """Apply the conditions in force to a score in an ability, given by its name, or in a skill."""
    changes = tuple([each for each in _changes(under, of, base) if each.amount])
    return Score(base, changes, tuple(_penalties(under, of, drowsy=drowsy)))


def _changes(under: Mapping[str, Condition], of: str | Skill, base: int) -> Iterator[Modifier]:
    based_on, combat = ((of,), "") if isinstance(of, str) else (of.based_on, of.combat)
    if "blind" in under and (combat or "perception" in based_on):
        yield Modifier("blind", base // 5 - base)
    if "blurred" in under and _BLURRED.intersection(based_on):
        yield Modifier("blurred", -15 if "keen-eyed" in under else -25)
    elif "keen-eyed" in under and of == "perception":
        yield Modifier("raised", 10)
    if "diseased" in under and (combat == "melee" or of in ("strength", "agility")):
        yield Modifier("fever", -5 * under["diseased"].count)


def _penalties(
    under: Mapping[str, Condition], of: str | Skill, *, drowsy: bool
) -> Iterator[Modifier]:
    combat = "" if isinstance(of, str) else of.combat
    if "evil-eye" in under and combat:
        yield Modifier("evil eye", -10)
    if "swarmed" in under and of not in ENDURED:
        yield SWARMED
    if drowsy and combat == "missile":
        yield DROWSY
