"""CHILL's answers to a player who asks why, or how likely."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction

from gravelight.core.events import AnyRoll, Check, Event, Heading, Note, Roll
from gravelight.core.odds import chance
from gravelight.core.views import Chance, Lesson, Odds, Query, Section
from gravelight.systems.chill.reference import action_table
from gravelight.systems.chill.rules import keys
from gravelight.systems.chill.rules.checks import ABILITY_COLUMN, odds_of_passing
from gravelight.systems.chill.rules.table import DEGREES, LAST_COLUMN, Cell, read
from gravelight.systems.chill.teaching import wording
from gravelight.systems.chill.teaching.explaining import amount_rows, check_rows, is_reaction

_KEYS = {key.id: key for key in (keys.CHECK, keys.FEAR, keys.UNARMED, keys.ARMED)}
_MIDDLING_SCORE = 50


class ChillTutor:
    scores = range(1000)
    columns = range(1, LAST_COLUMN + 1)
    keys: Sequence[str] = tuple(_KEYS)

    def explain(self, roll: AnyRoll) -> Section:
        rows = check_rows(roll) if isinstance(roll, Check) else amount_rows(roll)
        return Section(roll.what, tuple(rows))

    def query(self, check: Check | None) -> Query:
        if check is None or is_reaction(check):
            return Query(_MIDDLING_SCORE, ABILITY_COLUMN, keys.CHECK.id)
        key = check.key if check.key in _KEYS else keys.CHECK.id
        score = max(self.scores[0], min(check.score, self.scores[-1]))
        return Query(score, check.column or ABILITY_COLUMN, key)

    def odds(self, query: Query) -> Odds:
        key, success = _KEYS[query.key], odds_of_passing(query.score)

        def odds_of(fits: Callable[[Cell], bool]) -> Fraction:
            def rule(roll: int) -> bool:
                cell = read(query.score, roll, query.column)
                return cell is not None and fits(cell)

            return chance(rule, 100)

        def line(code: str, odds: Fraction, or_better: Fraction | None = None) -> Chance:
            name, effect = key.results[code]
            return Chance(code, odds, effect if name == code else f"{name}: {effect}", or_better)

        def degree(code: str, better: Collection[str]) -> Chance:
            exactly = odds_of(lambda cell: cell.degree == code)
            return line(code, exactly, odds_of(lambda cell: cell.degree in better))

        chances = (
            line(keys.FAILURE, 1 - success),
            *(degree(code, DEGREES[index:]) for index, code in enumerate(DEGREES)),
            line("K", odds_of(lambda cell: cell.knockdown)),
        )
        return Odds(success, chances, action_table(key, (-1, query.column - 1)))

    def lessons(self) -> Sequence[Lesson]:
        return wording.lessons()

    def brings_up(self, event: Event) -> Collection[str]:
        match event:
            case Check(secret=True):
                return ("secrets",)
            case Check(key=keys.FEAR.id):
                return ("checks", "fear")
            case Check() if not is_reaction(event):
                return ("checks", "table") if event.passed and event.column else ("checks",)
            case Heading(text) | Note(text, "bad") | Roll(text):
                return wording.gloss("cues", text).split()
        return ()
