"""The one roll: a d10 plus a score, read in Success Levels."""

from collections.abc import Callable
from fractions import Fraction
from itertools import count

from gravelight.core.events import Check, Modifier
from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import capitalised, counted
from gravelight.core.narration import signed
from gravelight.core.odds import chance
from gravelight.core.referee import Referee

SIDES, SUCCESS = 10, 9
FACES = range(1, SIDES + 1)
RIVAL = "rival"  # the topic of a figure that is part of the other side's total
# The book gives most of these a span. A name stands for the end of it that is nearer to 0.
DIFFICULTIES = {
    "easy": 5,
    "moderate": 3,
    "average": 1,
    "challenging": 0,
    "difficult": -1,
    "very difficult": -3,
    "heroic": -6,
    "superheroic": -10,
}


def success_levels(total: int) -> int:
    if total <= 16:
        return max(0, (total - 7) // 2)
    return 5 if total <= 20 else 6 + (total - 21) // 3


def in_levels(levels: int) -> str:
    return counted(levels, "Success Level")


def number(value: int) -> str:
    return str(value).replace("-", "−")


@frozen
class Attempt:
    """A roll that is yet to be made. A foe's is `fixed`: its score is its total."""

    who: str
    what: str
    basis: str  # what `base` is made of, such as "Dexterity 4 + Kung Fu 3"
    base: int
    modifiers: tuple[Modifier, ...] = ()
    fixed: bool = False
    needs: int = SUCCESS
    rival: Modifier | None = None  # what it is up against, and that total
    key: str = "roll"  # which table reads it
    words: tuple[str, str] = ("", "failure")  # for passing and for failing
    power: int = 0  # of a spell
    rival_modifiers: tuple[Modifier, ...] = ()  # what has gone into a foe's total
    stops_as: str = "miss"  # of a defence: how the story view tells an attack that it stops

    @property
    def score(self) -> int:
        return self.base + sum([each.amount for each in self.modifiers])

    def plus(self, *changes: tuple[str, int]) -> "Attempt":
        added = [Modifier(name, amount) for name, amount in changes if amount]
        return replace(self, modifiers=(*self.modifiers, *added)) if added else self

    def against(self, rival: str, total: int, *, defending: bool = False) -> "Attempt":
        """Set a rival's total. The winner needs 9 and the higher total; a defender wins ties."""
        needs = max(SUCCESS, total if defending else total + 1)
        return replace(self, needs=needs, rival=Modifier(rival, total))

    def against_foe(self, theirs: "Attempt", name: str, *, defending: bool = False) -> "Attempt":
        """Set a foe's fixed total as the rival, and keep its modifiers for the tutor."""
        items = tuple([Modifier(each.name, each.amount, RIVAL) for each in theirs.modifiers])
        return replace(self.against(name, theirs.score, defending=defending), rival_modifiers=items)

    def needing(self, levels: int) -> "Attempt":
        """Return the attempt, made to fail with fewer Success Levels than that."""
        least = next(total for total in count(SUCCESS) if success_levels(total) >= levels)
        return replace(self, needs=max(self.needs, least))

    def levels(self, face: int) -> int:
        total = self.score + face
        return success_levels(total) if total >= self.needs else 0

    def odds(self, levels: int = 1) -> Fraction:
        return chance(lambda face: self.levels(face) >= levels, SIDES)

    def written(self) -> str:
        changes = (f" {signed(each.amount)} {each.name}" for each in self.modifiers)
        return self.basis + "".join(changes)

    def figures(self) -> tuple[Modifier, ...]:
        """Return the numbers that the tutor needs to explain the roll."""
        found = {
            "needs": self.needs,
            "rival": self.rival and self.rival.amount,
            "power": self.power,
        }
        own = [Modifier(name, amount) for name, amount in found.items() if amount]
        return (*own, *self.rival_modifiers)

    def target(self) -> str:
        """Word what the roll must reach, to follow its total; or "" for the usual 9."""
        if self.rival and self.needs <= max(SUCCESS, self.rival.amount + 1):
            return " ".join(filter(None, (", against", self.rival.name, number(self.rival.amount))))
        return f", needing {self.needs}" if self.needs > SUCCESS else ""


@frozen
class Result:
    face: int
    total: int
    levels: int  # 0 for a failure


Reading = Callable[[Result], str]  # words for a result, in place of its Success Levels


def roll(
    referee: Referee, attempt: Attempt, reading: Reading | None = None, *, face: int = 0
) -> Result:
    """Roll an attempt and tell it. With a `face`, it uses a die that has been rolled already."""
    if attempt.fixed:
        return _tell_fixed_total(referee, attempt)
    face = face or referee.die(SIDES, attempt.what)
    result = Result(face, attempt.score + face, attempt.levels(face))
    before = f"{attempt.written()} + rolled "
    referee.tell(
        Check(
            who=attempt.who,
            what=attempt.what,
            against=attempt.basis,
            base=attempt.base,
            modifiers=attempt.modifiers,
            score=attempt.score,
            roll=face,
            margin=result.total - attempt.needs,
            result=str(result.levels) if result.levels else "failure",
            passed=result.levels > 0,
            meaning=(reading and reading(result)) or _verdict(attempt, result),
            key=attempt.key,
            tone="good" if result.levels else "bad",
            working=f"{before}{face} = {number(result.total)}{attempt.target()}",
            figures=attempt.figures(),
            dice_at=((len(before), len(before) + len(str(face))),),
        )
    )
    return result


def _verdict(attempt: Attempt, result: Result) -> str:
    passing, failing = attempt.words
    return (
        ", ".join(filter(None, (passing, in_levels(result.levels)))) if result.levels else failing
    )


def _tell_fixed_total(referee: Referee, attempt: Attempt) -> Result:
    result = Result(0, attempt.score, attempt.levels(0))
    total = f" = {number(result.total)}" if attempt.modifiers else ""
    total += attempt.target()
    verdict = (attempt.words[0] or "success") if result.levels else attempt.words[1]
    referee.note(f"{capitalised(attempt.what)} · {attempt.written()}{total} → {verdict}")
    return result
