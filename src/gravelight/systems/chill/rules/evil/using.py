"""Using a discipline: its cost, its check, and whether anything stands in its way."""

import re
from dataclasses import dataclass

from gravelight.core.dice import D10
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules import thrall
from gravelight.systems.chill.rules.afflicting import afflict, relieve
from gravelight.systems.chill.rules.art import MOST_WORDS
from gravelight.systems.chill.rules.checks import Attempt
from gravelight.systems.chill.rules.evil import stages
from gravelight.systems.chill.rules.evil.discipline import Discipline, Way
from gravelight.systems.chill.rules.evil.distortions import DISTORTIONS
from gravelight.systems.chill.rules.evil.subjections import SUBJECTIONS
from gravelight.systems.chill.rules.evil.working import Working
from gravelight.systems.chill.rules.fight import holds
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.sky import YEAR
from gravelight.systems.chill.rules.table import DEGREES, Cell, read

SUCCESS = "success"
MESSAGES = ("write", "throw-voice", "contact-the-living")
_LETTER = re.compile(r"\w")
_FIVE_LETTERS = re.compile(r"\W*(?:\w\W*){1,5}")


def is_automatic(work: Working) -> bool:
    return work.way.id in work.user.being.traits.automatic


def price(work: Working) -> int:
    if work.way.sure:
        return 0
    return 1 if is_automatic(work) else work.discipline.cost * work.way.units


def full_price(discipline: Discipline, way: Way) -> int:
    """Were every check to pass."""
    if discipline.per == "letter":
        return discipline.cost * len(_LETTER.findall(way.words))
    if way.id in MESSAGES:
        return discipline.cost * -(-len(way.words.split()) // MOST_WORDS)
    return discipline.cost * (way.units + way.stages - 1)


def pay(work: Working) -> bool:
    being, cost = work.user.being, price(work)
    if cost <= being.willpower:
        work.user.being = replace(being, willpower=being.willpower - cost)
    return cost <= being.willpower


def is_possible(work: Working) -> bool:
    """Whether there is anything for it to work on."""
    battle, discipline = work.battle, work.discipline
    if work.user.being.under("warded") or (discipline.indoors and battle.outdoors):
        return False
    if work.way.id in ("throw-voice", "contact-the-living") and battle.stage("quiet"):
        return False
    needs_victims = discipline.area in ("one", "all", "item") and work.target is not work.user
    return bool(work.victims) if needs_victims or discipline.area == "all" else True


def use(work: Working) -> str:
    """One attempt. Returns the gravest degree that it had, or else success or failure."""
    if work.way.id in MESSAGES:
        return _speak(work)
    if not pay(work) or not is_possible(work):
        return FAILURE
    if work.discipline.is_subjection:
        return _record(work, _chill(work) if work.way.id == "chill" else _subject(work))
    if not _distorts(work) or _is_overruled(work):
        stages.break_off(work)
        return FAILURE
    for victim in work.victims if work.discipline.area != "air" else ():
        victim.disrupted = True
    (stages.STAGED if work.discipline.stages else DISTORTIONS)[work.way.id](work)
    return _record(work, SUCCESS)


def build(work: Working) -> str:
    """Outside a fight: stage after stage until one fails, with the full time paid for the last."""
    reached = FAILURE
    for left in reversed(range(work.way.stages)):
        step = replace(work, way=replace(work.way, units=1)) if left else work
        if use(step) == FAILURE:
            break
        reached = SUCCESS
        if stages.is_at_its_height(work):
            break
    if reached == SUCCESS and work.way.words:
        work.show()
    if work.way.id == "swarm" and (swarm := work.under_way) and swarm.amount:
        stages.let_loose(work, swarm)
    return reached


def _record(work: Working, result: str) -> str:
    battle = work.battle
    if result != FAILURE:
        work.user.sated |= work.discipline.sates
        worked = tuple(dict.fromkeys((*battle.unseen.worked, work.way.id)))
        battle.unseen = replace(battle.unseen, worked=worked)
        if not work.discipline.secret:
            battle.notice(work.user, work.way.id)
        holds.settle(battle)
    return result


def _what(work: Working) -> str:
    name = "the Evil Way" if work.discipline.secret else work.discipline.name
    return f"{work.user.being.subject} uses {name}"


def _distorts(work: Working) -> bool:
    if work.way.sure or is_automatic(work):
        return True
    discipline, score = work.discipline, work.user.being.traits.evil_way
    assert discipline.column
    attempt = Attempt(work.user.id, _what(work), "Evil Way", score, (), discipline.secret, True)
    roll = attempt.roll(work.referee)
    cell = read(score, roll, discipline.column)
    works = cell is not None and cell.degree == "C"
    check = attempt.report_cell(roll, discipline.column, discipline.key)
    work.referee.tell(replace(check, tone="bad" if works else "good"))
    return works


def _is_overruled(work: Working) -> bool:
    """Where two creatures' disciplines conflict, the stronger will has its way."""
    battle = work.battle
    rivals = (
        battle.unseen.spell(id, battle.now) for id in (work.way.id, *work.discipline.conflicts)
    )
    for rival in filter(None, rivals):
        if rival.by != work.by and rival.willpower >= work.user.being.willpower:
            work.referee.note("Two wills meet in the air, and nothing changes.")
            return True
    battle.unseen = battle.unseen.without(*work.discipline.conflicts)
    return False


@dataclass(frozen=True)
class _Roll:
    """A Subjection is rolled once, and read for each victim."""

    work: Working
    attempt: Attempt
    face: int

    @classmethod
    def make(cls, work: Working) -> "_Roll | None":
        score = thrall.SUBJECTION if work.way.sure else work.user.being.traits.evil_way
        attempt = thrall.subjection(work.user.id, _what(work), score, secret=work.discipline.secret)
        face = attempt.roll(work.referee)
        face = min(face, attempt.score) if work.way.sure else face
        if face > attempt.score:
            work.referee.tell(attempt.report(face))
            return None
        return cls(work, attempt, face)

    def against(self, victim: Fighter) -> Cell:
        victim.disrupted = victim.attacked = True
        work = self.work
        return thrall.subject(
            work.referee, self.attempt, self.face, victim.being, work.discipline.key
        )


def _gravest(degrees: list[str]) -> str:
    return max(degrees, key=DEGREES.index, default=FAILURE)


def _subject(work: Working) -> str:
    victims, roll = work.victims, _Roll.make(work)
    if roll is None:
        hold = work.target.being.has("influenced")
        if work.way.id == "influence" and hold and hold.by == work.by:
            work.target.being = relieve(work.target.being, "influenced")
            work.referee.note(f"{work.target.being.subject} is free of it.", "good")
        return FAILURE
    work.show()
    degrees: list[str] = []
    for victim in victims:
        cell = roll.against(victim)
        SUBJECTIONS[work.way.id](work, victim, cell)
        degrees.append(cell.degree)
    if work.way.id == "time-stop":
        for other in work.battle.on(work.user.side):
            if other is not work.user and not other.being.under("warded"):
                work.lay(other, "timeless", work.until)
    return _gravest(degrees)


def _chill(work: Working) -> str:
    """All the rounds that it has paid for, and then the Unknown takes it back."""
    battle, user, worst = work.battle, work.user, dict[Fighter, Cell]()
    battle.release(user, destroyed=False)
    for _ in range(work.way.units):
        victims = [*dict.fromkeys((*work.victims, *(f for f in worst if f.being.alive)))]
        if roll := _Roll.make(work):
            if not worst:
                work.show()
            for victim in victims:
                cell = roll.against(victim)
                earlier = worst.get(victim, cell).degree
                worst[victim] = replace(cell, degree=max(cell.degree, earlier, key=DEGREES.index))
                SUBJECTIONS["chill"](work, victim, worst[victim])
    years = work.roll(D10, "Years")
    user.being = afflict(user.being, "banished", until=battle.now + years * YEAR)
    user.stance = replace(user.stance, square=None, gone=True)
    battle.tell(user, "is snatched backward out of the world.")
    return _gravest([cell.degree for cell in worst.values()])


def _speak(work: Working) -> str:
    """A check for each few letters or words, until one fails."""
    if not is_possible(work):
        return FAILURE
    text, heard, degrees = work.way.words, "", list[str]()
    if work.way.id == "write":
        pieces = _FIVE_LETTERS.findall(text)
    else:
        words = [f"{word} " for word in text.split()]
        pieces = ["".join(words[at : at + MOST_WORDS]) for at in range(0, len(words), MOST_WORDS)]
    for piece in pieces:
        units = len(_LETTER.findall(piece)) if work.way.id == "write" else 1
        if not pay(replace(work, way=replace(work.way, units=units))):
            break
        if work.discipline.is_subjection:
            roll = _Roll.make(work)
            if roll is None:
                break
            degrees.append(roll.against(work.target).degree)
            heard += "… " if degrees[-1] in ("S", "L") and not work.way.sure else piece
        elif _distorts(work):
            heard += piece
        else:
            break
    if not heard:
        return FAILURE
    if heard.strip("… "):
        work.show(work.discipline.shows, heard.strip())
    lasts = ROUND * (work.roll(D10, "Rounds") if work.way.id == "write" else 1)
    work.cast(until=work.after(lasts))
    return _record(work, _gravest(degrees) if degrees else SUCCESS)
