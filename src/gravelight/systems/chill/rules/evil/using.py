"""Using a discipline: its cost, and whether anything stands in its way."""

import re

from gravelight.core.dice import D10
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules.action_table import Cell
from gravelight.systems.chill.rules.afflicting import relieve
from gravelight.systems.chill.rules.art import MOST_WORDS
from gravelight.systems.chill.rules.beings import Being
from gravelight.systems.chill.rules.disciplines import Discipline, Way
from gravelight.systems.chill.rules.evil import rolls, stages
from gravelight.systems.chill.rules.evil.casting import Working
from gravelight.systems.chill.rules.evil.distortions import DISTORTIONS
from gravelight.systems.chill.rules.evil.subjections import SUBJECTIONS
from gravelight.systems.chill.rules.fight import holds
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS

_LETTER = re.compile(r"\w")
_FIVE_LETTERS = re.compile(r"\W*(?:\w\W*){1,5}")
_UNHEARD = "… "


def full_price(user: Being, discipline: Discipline, way: Way) -> int:
    """Return the Willpower that it costs if every check passes."""
    if way.id in user.traits.automatic:
        return 1
    if discipline.message:
        return discipline.cost * sum(units for _, units in _pieces(discipline, way.words))
    return discipline.cost * (way.units + way.stages - 1)


def pay(work: Working) -> bool:
    """Take the Willpower for one check, and return whether the user had enough."""
    if work.way.sure or work.way.paid:
        return True
    being = work.user.being
    cost = 1 if work.is_automatic else work.discipline.cost * work.way.units
    if cost <= being.willpower:
        work.user.being = replace(being, willpower=being.willpower - cost)
    return cost <= being.willpower


def _carrying_on(work: Working) -> Working:
    """Return the use for its later checks, which are free if the power is automatic."""
    return work.but(paid=True) if work.is_automatic else work


def is_possible(work: Working) -> bool:
    """Whether there is anything for it to work on."""
    battle, discipline = work.battle, work.discipline
    if work.user.being.under("warded") or (discipline.indoors and battle.outdoors):
        return False
    if discipline.message == "spoken" and battle.stage("quiet"):
        return False
    return bool(work.victims) or (discipline.area != "all" and work.target is work.user)


def use(work: Working) -> str:
    """Make one attempt. Return its gravest degree, or else success or failure."""
    secret, discipline, user = work.is_secret, work.discipline, work.user
    result = _speak(work) if discipline.message else _attempt(work)
    user.stopped |= discipline.takes == "the round"
    if result != FAILURE:
        user.sated |= discipline.sates
        if discipline.takes == "no time":
            user.plan = replace(user.plan, ways=tuple(w for w in user.plan.ways if w != work.way))
        work.battle.unseen = work.battle.unseen.witnessing(discipline.id)
        if not (secret or work.way.unseen):
            work.battle.notice(user, discipline.id)
    holds.settle(work.battle)
    return result


def _attempt(work: Working) -> str:
    discipline = work.discipline
    if not (pay(work) and is_possible(work)):
        return FAILURE
    if discipline.is_subjection:
        return rolls.gravest(SUBJECTIONS[discipline.id](work).values())
    if not rolls.distorts(work) or _is_overruled(work):
        stages.break_off(work)
        return FAILURE
    for victim in work.victims if discipline.area != "air" else ():
        victim.disrupted = True
    (stages.STAGED if discipline.stages else DISTORTIONS)[discipline.id](work)
    return SUCCESS


def build(work: Working) -> str:
    """Play a discipline's stages outside a fight until one fails, then the rest of its time."""
    step = work.but(units=1)
    if use(step) == FAILURE:
        return FAILURE
    step, unbroken = _carrying_on(step), True
    for _ in range(work.way.stages - 1):
        if unbroken and not stages.is_at_its_height(work):
            unbroken = use(step) == SUCCESS
    rest = step.but(units=work.way.units - 1)
    if (unbroken or work.discipline.sustained) and pay(rest):
        stages.keep_up(rest)
    if work.way.words:
        work.show()
    stages.read_the_thermometer(work)
    stages.let_loose(work)
    return SUCCESS


def _is_overruled(work: Working) -> bool:
    """Whether a conflicting spell from a stronger will stops this one. If not, that one ends."""
    battle, discipline = work.battle, work.discipline
    contested = (
        (*discipline.conflicts, discipline.id) if discipline.stages else discipline.conflicts
    )
    for rival in filter(None, (battle.unseen.spell(id, battle.now) for id in contested)):
        stronger = rival.by != work.by and rival.willpower >= work.user.being.willpower
        if stronger and not work.way.sure:
            work.referee.note("Two wills meet in the air, and nothing changes.")
            return True
    battle.unseen = battle.unseen.without(*discipline.conflicts)
    return False


def _pieces(discipline: Discipline, text: str) -> list[tuple[str, int]]:
    """Split a message into what each check carries, with the letters or rounds to pay for."""
    if discipline.message == "written":
        return [(each, len(_LETTER.findall(each))) for each in _FIVE_LETTERS.findall(text)]
    words = [f"{word} " for word in text.split()]
    return [("".join(words[at : at + MOST_WORDS]), 1) for at in range(0, len(words), MOST_WORDS)]


def _speak(work: Working) -> str:
    """Deliver a message, with a check for each few letters or words, until one fails."""
    discipline, step, heard, cells = work.discipline, work, "", list[Cell]()
    for piece, units in _pieces(discipline, work.way.words):
        if not (pay(step.but(units=units)) and is_possible(work)):
            break
        step = _carrying_on(step)
        if discipline.is_subjection and (cell := _contact(work)):
            cells.append(cell)
            heard += piece if work.way.sure or cell.degree not in ("S", "L") else _UNHEARD
        elif not discipline.is_subjection and rolls.distorts(work):
            heard += piece
        else:
            break
    if not heard:
        return FAILURE
    if heard.strip(_UNHEARD) and work.way.lead_in:
        work.referee.note(f"{work.way.lead_in} “{heard.strip()}”", "bad")
    elif heard.strip(_UNHEARD):
        work.show(discipline.shows, heard.strip())
    rounds = work.roll(D10, "Rounds") if discipline.message == "written" else 1
    work.cast(until=work.after(rounds * ROUND))
    return rolls.gravest(cells) if cells else SUCCESS


def _contact(work: Working) -> Cell | None:
    work.user.being = relieve(work.user.being, "manifest")  # the two cannot be used together
    return rolls.subjects(work, [work.target]).get(work.target)
