"""The Subjections whose effects go on for hours or days."""

from gravelight.core.dice import D10, Formula
from gravelight.core.frozen import replace
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules import beats, harm, keys, sky
from gravelight.systems.chill.rules.action_table import DEGREES, Cell, column_for, read
from gravelight.systems.chill.rules.afflicting import afflict, relieve, with_condition
from gravelight.systems.chill.rules.beings import B, Being
from gravelight.systems.chill.rules.checks import Attempt, Reason
from gravelight.systems.chill.rules.conditions import Condition
from gravelight.systems.chill.rules.fear import lose_willpower, roll_willpower_loss
from gravelight.systems.chill.rules.sky import DAY, HOUR, WEEK, YEAR

SUBJECTION = 99
HOUND_TRAVELS = 2 * WEEK
FOR_EVER = 100 * YEAR
TOPIC = "Subjection"  # the same as the score's name, which is all that older logs have
_TWO_DICE = Formula(2, 10)
_TRANCE_HOURS = {"L": Formula(3, 10), "M": Formula(2, 10, 2), "H": Formula(2, 10, 2)}


def subjection_attempt(who: str, what: str, evil_way: int, *, secret: bool = False) -> Attempt:
    score = min(evil_way, SUBJECTION)
    return Attempt(who, what, "Subjection", score, secret=secret, hostile=True, topic=TOPIC)


def read_subjection(
    referee: Referee, attempt: Attempt, roll: int, victim: Being, key: keys.Key
) -> Cell:
    """Tell and return the cell of a passed roll, read from 99 in the victim's Willpower column."""
    column = column_for(victim.willpower)
    reason = Reason(f"{victim.subject}'s Willpower", f"willpower:{victim.short_name}")
    referee.tell(replace(attempt, base=SUBJECTION).report_cell(roll, column, key, reason))
    cell = read(SUBJECTION, roll, column)
    assert cell
    return cell


def terror(referee: Referee, being: B, fright: Condition, now: int) -> B:
    due = now + harm.ROUND
    being = with_condition(being, fright, due=due if due <= (fright.until or 0) else None)
    return lose_willpower(referee, being, 2) if being.under("terror") else being


def evil_eye_drains(referee: Referee, being: B, eye: Condition, now: int) -> B:
    if being.body.state == "coma":
        return relieve(being, "evil-eye")
    points = referee.roll(D10, f"The evil eye takes Stamina from {being.short_name}")
    beats.loss(referee, being, "stamina", points, "sickens")
    being = roll_willpower_loss(
        referee, replace(being, body=being.body.drained(points, by_wound=False)), D10
    )
    if being.body.stamina and being.willpower:
        return with_condition(being, eye, due=now + HOUR)
    return harm.sink_into_a_coma(referee, relieve(being, "evil-eye"))


def hound_arrives(referee: Referee, being: B, hound: Condition, now: int) -> B:
    harm.tell_of(referee, being, "glimpses a shape across the way, and knows it. It has come.")
    return with_condition(being, hound, due=None, count=1)


def influence(being: B, by: str, degree: str, now: int, haunting: int) -> B:
    """Apply Influence. Its degree never falls, and a restorer's progress is undone."""
    had = being.has("influenced")
    if had and had.by == by:
        degree = max(degree, had.degree, key=DEGREES.index)
    due = sky.next_dusk(now) + 6 * HOUR if haunting else None
    if had and had.by == by and had.due:
        due = had.due
    return afflict(being, "influenced", by=by, degree=degree, due=due, haunting=haunting)


def haunt(referee: Referee, being: B, hold: Condition, now: int) -> B:
    """Play a haunter's midnight visit: it spoils the night's sleep, and rolls Influence again."""
    being = with_condition(being, hold, due=now + DAY)
    if not (being.standing and being.under("influenced")):
        return being
    harm.tell_of(referee, being, "lies awake, listening to a whisper that no one else can hear.")
    if not being.has("nightmares"):
        being = afflict(being, "nightmares", until=sky.next_dawn(now))
    if hold.count and now - (hold.mark or 0) <= DAY:
        return being  # else the restorer's three days, which the book allows, could never be had
    attempt = subjection_attempt(hold.by, "The whisper", hold.haunting)
    roll = attempt.roll(referee)
    if roll > attempt.score:
        referee.tell(replace(attempt.report(roll), meaning="its hold breaks"))
        return relieve(being, "influenced")
    cell = read_subjection(referee, attempt, roll, being, keys.INFLUENCE)
    being = influence(being, hold.by, cell.degree, now, hold.haunting)
    if "C" in (cell.degree, hold.degree):  # it has its way, and so lets go
        return afflict(relieve(being, "influenced"), "raging")
    return being


def expel_haunter(referee: Referee, being: B) -> B:
    referee.note(f"What rode {being.short_name} cannot live with that. It screams, once.", "good")
    return relieve(being, "influenced")


def spoil_three_nights(referee: Referee, being: B, now: int) -> B:
    being = roll_willpower_loss(referee, being, _TWO_DICE)
    return afflict(being, "nightmares", until=sky.next_dawn(now) + 2 * DAY)


def fall_into_a_trance(referee: Referee, being: B, keen: Condition, now: int) -> B:
    being = relieve(being, "keened")
    harm.tell_of(referee, being, "stops in mid-word, and falls. There is no pulse.")
    if keen.degree == "C":
        body = replace(being.body, state="coma", out_for=FOR_EVER, bleeding=0)
        return afflict(replace(being, body=body), "rapt", by=keen.by)
    hours = referee.roll(_TRANCE_HOURS[keen.degree], "Hours of the trance", secret=True)
    return afflict(being, "entranced", by=keen.by, degree=keen.degree, due=now + hours * HOUR)


def revive(referee: Referee, being: B, trance: Condition, now: int) -> B:
    referee.note(f"{being.subject} drags in a breath, and sits up.", "good")
    being = spoil_three_nights(referee, relieve(being, "entranced"), now)
    return _madden(referee, being, now) if trance.degree == "H" else being


def end_rapture(referee: Referee, being: B, now: int) -> B:
    referee.note(f"The life comes back into {being.short_name}.", "good")
    body = replace(being.body.awakened(), stamina=max(1, being.body.stamina))
    return _madden(referee, replace(relieve(being, "rapt"), body=body), now)


def _madden(referee: Referee, being: B, now: int) -> B:
    hours = referee.roll(D10, "Hours of madness", secret=True)
    harm.tell_of(referee, being, "is raving, and has to be held down.")
    return afflict(being, "mad", until=now + hours * HOUR)
