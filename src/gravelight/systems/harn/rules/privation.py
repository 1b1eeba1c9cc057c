"""Starvation and dehydration."""

from collections.abc import Mapping

from gravelight.core.frozen import frozen
from gravelight.core.referee import Referee
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.body import Want, Wound
from gravelight.systems.harn.rules.injury import die, with_wound
from gravelight.systems.harn.rules.mastery import GRADES, working_test
from gravelight.systems.harn.rules.recovery import healing_attempt

POUNDS_A_DAY = 3
_INFECTION = 5  # injury points: house rule
_AFTER_A_SETBACK = 2  # the healing rate: house rule


@frozen
class Need:
    """Hunger or thirst. A band is its most weight lost, its EML, and results from CF to CS."""

    id: str
    remedy: str
    adjective: str
    daily_loss: int  # per cent: house rule
    bands: tuple[tuple[int, int, str], ...]


HUNGER = Need(
    "hunger",
    "food",
    "hungry",
    1,
    ((10, 60, "H2 H3 H4 EE"), (20, 50, "Inf H3 H4 H5"), (30, 30, "Inf H3 H4 H5")),
)
THIRST = Need(
    "thirst",
    "water",
    "thirsty",
    4,
    ((5, 70, "H3 H4 H5 EE"), (10, 60, "BL H3 H4 H5"), (20, 50, "BL H3 H4 H5")),
)
_DAYS_REGAINED: Mapping[str, int] = {"CS": 4, "MS": 2}  # house rule


def want_of(being: Being, need: Need) -> Want:
    return being.body.hunger if need is HUNGER else being.body.thirst


def _with(being: Being, need: Need, want: Want) -> Being:
    return being.with_body(**{need.id: want})


def go_without(referee: Referee, being: Being, need: Need) -> Being:
    """Go a day without food or water. A loss past the end of the table is death."""
    lost = want_of(being, need).lost + need.daily_loss
    if lost > need.bands[-1][0]:
        return die(referee, being, f"dies of {need.id}")
    news = f"{being.subject} goes {need.adjective}: {lost}% of body weight lost."
    referee.note(news, "bad", "privation")
    referee.mark("trial", being.short_name, "goes_without", what=need.adjective)
    return _with(being, need, Want(lost))


def provide(referee: Referee, being: Being, need: Need) -> Being:
    """Give a day's food or water. The first is the treatment, and later ones test recovery."""
    want = want_of(being, need)
    if not want.lost:
        return being
    if not want.rate:
        return _treat(referee, being, need, want.lost)
    result = working_test(referee, healing_attempt(being, f"recovers from {need.id}", want.rate))
    lost = want.lost - _DAYS_REGAINED.get(result, 0) * need.daily_loss
    if lost <= 0:
        return _cured(referee, being, need)
    if lost < want.lost:
        referee.mark("trial", being.short_name, "mending", what=need.id)
    return _with(being, need, Want(lost, want.rate))


def _treat(referee: Referee, being: Being, need: Need, lost: int) -> Being:
    _, eml, results = next(band for band in need.bands if lost <= band[0])
    attempt = being.attempt(f"has {need.remedy} again", "Treatment", eml, physical=False)
    result = results.split()[GRADES.index(working_test(referee, attempt))]
    if result == "EE":
        return _cured(referee, being, need)
    if result == "Inf":
        referee.note(f"{being.subject} sickens: an infection of {_INFECTION} IP.", "bad")
        being = with_wound(being, Wound("abdomen", "", "blunt", 1, _INFECTION))
    elif result == "BL":
        blood = being.endurance // 2
        referee.note(f"{being.subject} brings up blood: {blood} blood points.", "bad")
        being = being.with_body(blood=min(2 * being.endurance, being.body.blood + blood))
    rate = int(result[1]) if result[0] == "H" else _AFTER_A_SETBACK
    referee.note(f"{being.subject} will get over the {need.id} at healing rate {rate}.")
    referee.mark("trial", being.short_name, "mending", what=need.id)
    return _with(being, need, Want(lost, rate))


def _cured(referee: Referee, being: Being, need: Need) -> Being:
    referee.note(f"{being.subject} is over the {need.id}.", "good")
    referee.mark("trial", being.short_name, "cured", what=need.id)
    return _with(being, need, Want())
