"""CHILL's answers to a player who asks why, or how likely."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import partial

from gravelight.core.events import AnyRoll, Check, Event, Heading, Note, Roll
from gravelight.core.views import Chance, Dial, Lesson, Odds, Query, Section
from gravelight.engine.tutor import amount_rows
from gravelight.systems.chill.catalog import DATA
from gravelight.systems.chill.reference import action_table
from gravelight.systems.chill.rules import keys
from gravelight.systems.chill.rules.action_table import DEGREES, LAST_COLUMN
from gravelight.systems.chill.rules.checks import ABILITY_COLUMN, odds_of_cell, odds_of_passing
from gravelight.systems.chill.tutor.explanations import check_rows, is_reaction

_KEYS = {key.id: key for key in (keys.CHECK, keys.FEAR, keys.UNARMED, keys.ARMED)}
_SCORES, _MIDDLING_SCORE = range(1000), 50


class ChillTutor:
    keys: Sequence[str] = tuple(_KEYS)

    def dials(self, key: str) -> tuple[Dial, Dial]:
        return Dial("score", _SCORES), Dial("column", range(1, LAST_COLUMN + 1))

    def explain(self, roll: AnyRoll) -> Section:
        if isinstance(roll, Check):
            return Section(roll.what, tuple(check_rows(roll)))
        return Section(roll.what, tuple(amount_rows(roll, DATA.gloss("amounts", roll.topic))))

    def query(self, check: Check | None) -> Query:
        if check is None or is_reaction(check):
            return Query(_MIDDLING_SCORE, ABILITY_COLUMN, keys.CHECK.id)
        key = check.key if check.key in _KEYS else keys.CHECK.id
        return Query(check.score, check.reading.index if check.reading else ABILITY_COLUMN, key)

    def odds(self, query: Query) -> Odds:
        key, success = _KEYS[query.key], odds_of_passing(query.score)
        odds_of = partial(odds_of_cell, query.score, query.against)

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
        return Odds(success, chances, action_table(key, (-1, query.against - 1)))

    def lessons(self) -> Sequence[Lesson]:
        return DATA.lessons

    def brings_up(self, event: Event) -> Collection[str]:
        match event:
            case Check(secret=True):
                return ("secrets",)
            case Check(key=keys.FEAR.id):
                return ("checks", "fear")
            case Check() if not is_reaction(event):
                return ("checks", "table") if event.passed and event.reading else ("checks",)
            case Heading(topic=topic) if topic != "trial":  # any other begins a round
                return ("fights",)
            case Note(tone="bad") | Roll():
                return DATA.cued_by(event.topic)
        return ()
