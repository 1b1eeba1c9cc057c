"""Explains HârnMaster's rolls, works out their odds, and cues its lessons."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from gravelight.core.events import AnyRoll, Check, Event, Heading, Note, Roll
from gravelight.core.narration import signed
from gravelight.core.views import Chance, Dial, Lesson, Odds, Query, Section
from gravelight.engine.tutor import amount_rows, with_meaning
from gravelight.systems.harn import reference
from gravelight.systems.harn.catalog import DATA
from gravelight.systems.harn.rules import mastery
from gravelight.systems.harn.rules.fight import matrix
from gravelight.systems.harn.rules.mastery import GRADE_NAMES, GRADES

_LEVELS, _MIDDLING = range(151), 50


def _check_rows(check: Check) -> Iterator[tuple[str, str]]:
    about = DATA.gloss("scores", check.topic or check.against)
    yield "Base", with_meaning(f"{check.against} {check.base}", about)
    for each in check.modifiers:
        meaning = DATA.gloss("modifiers", each.topic or each.name)
        yield signed(each.amount), with_meaning(each.name, meaning)
    side = "at or under" if check.passed else "over"
    yield "Roll", f"{check.roll}, on a die of 1 to 100, is {side} {check.score}."
    if check.result not in GRADES:
        yield "Result", f"{check.meaning.capitalize()}. This is a bare chance, with no criticals."
        return
    ending = "ends" if check.roll % 5 == 0 else "does not end"
    yield "Result", f"It {ending} in 5 or 0, so it is a {check.meaning}."
    if found := reference.combat_cell(check):
        table, guard, attack, defence = found
        cell = matrix.read(matrix.MATRICES[table], guard, attack, defence)
        against = "no defence" if guard == "ignore" else f"a {guard} of {defence}"
        yield "Matrix", f"An attack of {attack}, and {against}. {reference.meaning(cell)} ({cell})."


class HarnTutor:
    keys: Sequence[str] = ("test", *matrix.MELEE, "missile")

    def dials(self, key: str) -> tuple[Dial, Dial]:
        if key == "test":
            return Dial("Mastery", _LEVELS), Dial("Modifier", range(-100, 101))
        return Dial("Attack", _LEVELS), Dial("Dodge" if key == "missile" else "Defence", _LEVELS)

    def explain(self, roll: AnyRoll) -> Section:
        if isinstance(roll, Check):
            return Section(roll.what, tuple(_check_rows(roll)))
        return Section(roll.what, tuple(amount_rows(roll, DATA.gloss("rolls", roll.topic))))

    def query(self, check: Check | None) -> Query:
        if check is None:
            return Query(_MIDDLING, 0, "test")
        table, *rest = check.key.split()
        if table not in matrix.MATRICES:
            return Query(check.base, check.score - check.base, "test")
        key = table if table == "missile" else rest[0] if rest else "block"
        attack = check.figure("attack")
        return Query(attack, check.score, key) if attack else Query(check.score, _MIDDLING, key)

    def odds(self, query: Query) -> Odds:
        if query.key == "test":
            eml = mastery.clamp(query.score + query.against)
            chances = (
                Chance(each, mastery.odds(eml)[each], GRADE_NAMES[each], self._or_better(eml, n))
                for n, each in enumerate(GRADES)
            )
            return Odds(mastery.odds_of(eml), tuple(chances), reference.roll_table(eml))
        table, guard = ("missile", "dodge") if query.key == "missile" else ("melee", query.key)
        cells = matrix.odds_of_cells(matrix.MATRICES[table], guard, query.score, query.against)
        lands, _ = matrix.odds_of_strikes(table, guard, query.score, query.against)
        lines = tuple(Chance(e, cells[e], reference.meaning(e)) for e in sorted(cells))
        return Odds(lands, lines, reference.combat_table(table))

    @staticmethod
    def _or_better(eml: int, rank: int) -> Fraction | None:
        return mastery.odds_of(eml, GRADES[rank:]) if mastery.succeeds(GRADES[rank]) else None

    def lessons(self) -> Sequence[Lesson]:
        return DATA.lessons

    def brings_up(self, event: Event) -> Collection[str]:
        match event:
            case Check(secret=True):
                return ("secrets",)
            case Check(key="chance"):
                return ("piety",)
            case Check():
                return ("tests", *DATA.cued_by(event.topic))
            case Heading():  # each begins a round
                return ("fights",)
            case Note(tone="bad") | Roll():
                return DATA.cued_by(event.topic)
        return ()
