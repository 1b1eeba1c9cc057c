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
from gravelight.systems.chill.rules.evil.distortions import DISTORTIONS
from gravelight.systems.chill.rules.evil.subjections import SUBJECTIONS
from gravelight.systems.chill.rules.evil.use import Use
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


def pay(use: Use) -> bool:
    """Take the Willpower for one check, and return whether the user had enough."""
    if use.way.sure or use.way.paid:
        return True
    being = use.user.being
    cost = 1 if use.is_automatic else use.discipline.cost * use.way.units
    if cost <= being.willpower:
        use.user.being = replace(being, willpower=being.willpower - cost)
    return cost <= being.willpower


def _for_later_checks(use: Use) -> Use:
    """Return the use for its later checks, which are free if the power is automatic."""
    return use.altered(paid=True) if use.is_automatic else use


def is_possible(use: Use) -> bool:
    """Whether there is anything for it to work on."""
    battle, discipline = use.battle, use.discipline
    if use.user.being.under("warded") or (discipline.indoors and battle.outdoors):
        return False
    if discipline.message == "spoken" and not battle.allows(use.user, "speech"):
        return False
    return bool(use.victims) or (discipline.area != "all" and use.target is use.user)


def resolve(use: Use) -> str:
    """Make one attempt. Return its gravest degree, or else success or failure."""
    secret, discipline, user = use.is_secret, use.discipline, use.user
    result = _speak(use) if discipline.message else _attempt(use)
    user.stopped |= discipline.takes == "the round"
    if result != FAILURE:
        user.sated |= discipline.sates
        if discipline.takes == "no time":
            user.plan = replace(user.plan, ways=tuple(w for w in user.plan.ways if w != use.way))
        use.battle.unseen = use.battle.unseen.witnessing(discipline.id)
        if not (secret or use.way.unseen):
            use.battle.notice(user, discipline.id)
    holds.settle(use.battle)
    return result


def _attempt(use: Use) -> str:
    discipline = use.discipline
    if not (pay(use) and is_possible(use)):
        return FAILURE
    if discipline.is_subjection:
        return rolls.gravest(SUBJECTIONS[discipline.id](use).values())
    if not rolls.roll_distortion(use) or _is_overruled(use):
        stages.break_off(use)
        return FAILURE
    for victim in use.victims if discipline.area != "air" else ():
        victim.disrupted = True
    (stages.STAGED if discipline.stages else DISTORTIONS)[discipline.id](use)
    return SUCCESS


def build(use: Use) -> str:
    """Play a discipline's stages outside a fight until one fails, then the rest of its time."""
    step = use.altered(units=1)
    if resolve(step) == FAILURE:
        return FAILURE
    step, unbroken = _for_later_checks(step), True
    for _ in range(use.way.stages - 1):
        if unbroken and not stages.is_at_last_stage(use):
            unbroken = resolve(step) == SUCCESS
    rest = step.altered(units=use.way.units - 1)
    if (unbroken or use.discipline.sustained) and pay(rest):
        stages.keep_up(rest)
    if use.way.words:
        use.show()
    stages.tell_temperature(use)
    stages.release_swarm(use)
    return SUCCESS


def _is_overruled(use: Use) -> bool:
    """Whether a conflicting spell from a stronger will stops this one. If not, that one ends."""
    battle, discipline = use.battle, use.discipline
    contested = (
        (*discipline.conflicts, discipline.id) if discipline.stages else discipline.conflicts
    )
    for rival in filter(None, (battle.unseen.spell(id, battle.now) for id in contested)):
        stronger = rival.by != use.by and rival.willpower >= use.user.being.willpower
        if stronger and not use.way.sure:
            use.referee.note("Two wills meet in the air, and nothing changes.")
            return True
    battle.unseen = battle.unseen.without(*discipline.conflicts)
    return False


def _pieces(discipline: Discipline, text: str) -> list[tuple[str, int]]:
    """Split a message into what each check carries, with the letters or rounds to pay for."""
    if discipline.message == "written":
        return [(each, len(_LETTER.findall(each))) for each in _FIVE_LETTERS.findall(text)]
    words = [f"{word} " for word in text.split()]
    return [("".join(words[at : at + MOST_WORDS]), 1) for at in range(0, len(words), MOST_WORDS)]


def _speak(use: Use) -> str:
    """Deliver a message, with a check for each few letters or words, until one fails."""
    discipline, step, heard, cells = use.discipline, use, "", list[Cell]()
    for piece, units in _pieces(discipline, use.way.words):
        if not (pay(step.altered(units=units)) and is_possible(use)):
            break
        step = _for_later_checks(step)
        if discipline.is_subjection and (cell := _contact(use)):
            cells.append(cell)
            heard += piece if use.way.sure or cell.degree not in ("S", "L") else _UNHEARD
        elif not discipline.is_subjection and rolls.roll_distortion(use):
            heard += piece
        else:
            break
    if not heard:
        return FAILURE
    if heard.strip(_UNHEARD) and use.way.lead_in:
        use.referee.note(f"{use.way.lead_in} “{heard.strip()}”", "bad")
        use.mark_as_seen()
    elif heard.strip(_UNHEARD):
        use.show(discipline.shows, heard.strip())
    rounds = use.roll(D10, "Rounds") if discipline.message == "written" else 1
    use.record_spell(until=use.after(rounds * ROUND))
    return rolls.gravest(cells) if cells else SUCCESS


def _contact(use: Use) -> Cell | None:
    use.user.being = relieve(use.user.being, "manifest")  # the two cannot be used together
    return rolls.roll_subjection(use, [use.target]).get(use.target)
