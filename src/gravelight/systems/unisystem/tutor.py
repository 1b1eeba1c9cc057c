"""Explains the Unisystem's rolls, works out their odds, and cues its lessons."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from itertools import product

from gravelight.core.events import AnyRoll, Check, Event, Heading, Modifier, Note, Roll
from gravelight.core.narration import signed
from gravelight.core.odds import percent
from gravelight.core.views import Chance, Dial, Lesson, Odds, Query, Section
from gravelight.engine.tutor import amount_rows
from gravelight.systems.unisystem.catalog import DATA
from gravelight.systems.unisystem.reference import grid, section
from gravelight.systems.unisystem.rules import fear, magic
from gravelight.systems.unisystem.rules.rolls import (
    FACES,
    RIVAL,
    SIDES,
    SUCCESS,
    Attempt,
    in_levels,
    number,
)

_SCORES = Dial("score", range(-20, 41))
_AGAINST = {
    "roll": Dial("target", range(SUCCESS, 41)),
    "fear": Dial("modifier", range(-10, 11)),
    "spell": Dial("Power Level", range(1, 16)),
}
_LUCKY = "lucky"
_SPELL_RESULTS = {
    magic.WORKS: "It works, with no side effect.",
    _LUCKY: magic.WORDS[magic.WORKS],
    **{effect: words for effect, words in magic.WORDS.items() if effect != magic.WORKS},
    magic.FAILS: "Nothing.",
}


class UnisystemTutor:
    keys: Sequence[str] = tuple(_AGAINST)

    def dials(self, key: str) -> tuple[Dial, Dial]:
        return _SCORES, _AGAINST[key]

    def explain(self, roll: AnyRoll) -> Section:
        if isinstance(roll, Check):
            return Section(roll.what, tuple(_steps(roll)))
        return Section(roll.what, tuple(amount_rows(roll, DATA.gloss("amounts", roll.topic))))

    def query(self, check: Check | None) -> Query:
        if check is None:
            return Query(6, SUCCESS, "roll")
        if check.key in ("fear", "spell"):
            return Query(check.score, check.figure("power") or 0, check.key)
        return Query(check.score, check.figure("needs") or SUCCESS, "roll")

    def odds(self, query: Query) -> Odds:
        score = query.score + query.against if query.key == "fear" else query.score
        needs = query.against if query.key == "roll" else SUCCESS
        attempt = Attempt("", "", "", score, needs=needs)
        table = grid(score, needs, query.key, rows=3)
        if query.key == "spell":
            return Odds(attempt.odds(query.against), tuple(_spells(attempt, query.against)), table)
        chances = _panics(score) if query.key == "fear" else _levels(attempt)
        return Odds(attempt.odds(), tuple(chances), table)

    def lessons(self) -> Sequence[Lesson]:
        return DATA.lessons

    def brings_up(self, event: Event) -> Collection[str]:
        match event:
            case Check(key=key):
                return ("rolls", *DATA.cued_by(key))
            case Heading():  # each begins a Turn
                return ("fights",)
            case Note() | Roll():
                return DATA.cued_by(event.topic)
        return ()


def _meaning(modifier: Modifier) -> str:
    meaning = DATA.gloss("modifiers", modifier.name) or DATA.gloss("modifiers", "other")
    return f"{modifier.name}: {meaning}"


def _steps(check: Check) -> Iterator[tuple[str, str]]:
    needs, total = check.figure("needs") or SUCCESS, check.score + check.roll
    yield "Score", f"{check.against} is {check.base}."
    for each in check.modifiers:
        yield signed(each.amount), _meaning(each)
    yield "Roll", f"A d10 came up {check.roll}, which makes {number(total)}."
    rival = check.figure("rival")
    if theirs := [each for each in check.figures if each.topic == RIVAL]:
        yield "Against", f"The foe's score is {(rival or 0) - sum(e.amount for e in theirs)}."
        yield from ((signed(each.amount), _meaning(each)) for each in theirs)
    why = f", to {'match' if rival == needs else 'beat'} {rival}" if rival else ""
    odds = percent(Attempt("", "", "", check.score, needs=needs).odds())
    yield "Needed", f"{needs} or more{why if needs > SUCCESS else ''}. The odds were {odds}."
    result = in_levels(int(check.result)) if check.passed else f"Short by {needs - total}"
    yield "Result", f"{result}. {DATA.gloss('results', f'{check.key} {check.passed}')}".strip()


def _levels(attempt: Attempt) -> Iterator[Chance]:
    for levels, ways in sorted(Counter(map(attempt.levels, FACES)).items()):
        if levels:
            yield Chance(
                str(levels), Fraction(ways, SIDES), in_levels(levels), attempt.odds(levels)
            )
        else:
            yield Chance("–", Fraction(ways, SIDES), "Failure")


def _panics(score: int) -> Iterator[Chance]:
    ways, meanings = Counter(fear.panic(score + face) for face in FACES), dict(section("fear").rows)
    for result, name in fear.NAMES.items():
        yield Chance(name, Fraction(ways[result], SIDES), meanings[name])


def _spells(attempt: Attempt, power: int) -> Iterator[Chance]:
    def result(face: int, side: int) -> str:
        effect = magic.side_effect(side + power)
        return magic.outcome(attempt.levels(face), power) or (
            _LUCKY if effect == magic.WORKS else effect
        )

    ways = Counter(result(*faces) for faces in product(FACES, FACES))
    for effect, words in _SPELL_RESULTS.items():
        yield Chance(effect, Fraction(ways[effect], SIDES**2), words)
