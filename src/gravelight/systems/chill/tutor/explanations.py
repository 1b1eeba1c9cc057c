"""A roll in plain words, a step at a time."""

from collections.abc import Iterator

from gravelight.core.events import Check, Reading
from gravelight.core.grammar import capitalised
from gravelight.core.narration import signed
from gravelight.core.odds import percent
from gravelight.engine.tutor import with_meaning
from gravelight.systems.chill.catalog import DATA, EVIL_WAY
from gravelight.systems.chill.reference import ROWS, key_named
from gravelight.systems.chill.rules import keys, lasting_evil
from gravelight.systems.chill.rules.abilities import ABBREVIATIONS
from gravelight.systems.chill.rules.action_table import row_for
from gravelight.systems.chill.rules.checks import ABILITY_COLUMN, SKILL_COLUMN, odds_of_passing
from gravelight.systems.chill.rules.people.keys import ANIMAL_REACTION, SITUATION

Row = tuple[str, str]
ATTACKS = (keys.ARMED.id, keys.UNARMED.id)


def is_reaction(check: Check) -> bool:
    """Whether it is a reaction, the one roll in which high is better."""
    return check.key in (SITUATION.id, ANIMAL_REACTION.id)


def check_rows(check: Check) -> Iterator[Row]:
    yield from _reaction(check) if is_reaction(check) else _attempt(check)
    if check.passed and check.reading:
        high, low = (check.roll, check.score) if is_reaction(check) else (check.score, check.roll)
        row = ROWS[row_for(check.margin)]
        yield "Margin", f"{high} − {low} = {check.margin}, so row {row}. A wider margin is better."
        yield "Column", f"{check.reading.index}: {_why_that_column(check, check.reading)}"
        for each in check.figures:
            why = DATA.gloss("modifiers", each.topic or each.name)
            yield signed(each.amount), with_meaning(f"In that score: {each.name}", why)
    yield "Result", _result(check)


def _attempt(check: Check) -> Iterator[Row]:
    topic = check.topic or check.against
    yield "Score", with_meaning(f"{check.against} {check.base}", DATA.gloss("scores", topic))
    for each in check.modifiers:
        why = DATA.gloss("modifiers", each.topic or each.name)
        yield signed(each.amount), with_meaning(capitalised(each.name), why)
    score, odds = str(check.score).replace("-", "−"), percent(odds_of_passing(check.score))
    verdict = "succeeds" if check.passed else "fails"
    needed = f"it had to be {score} or less (chance {odds})"
    if topic == lasting_evil.TOPIC and check.passed:  # its own score is not on the event
        needed = f"a Subjection that works is always read as if from {score}"
    yield "Roll", f"{check.roll} out of 100 {verdict}: {needed}."


def _reaction(check: Check) -> Iterator[Row]:
    yield "Score", f"None. A reaction is left to chance, and takes a roll of {check.score} or more."
    yield "Roll", f"{check.roll} out of 100. Here, for once, higher is stronger."


def _why_that_column(check: Check, reading: Reading) -> str:
    reason = reading.reason
    if check.key == keys.FEAR.id:
        shifted = f" ({reason})" if reason else ""
        return f"how frightening the sight is{shifted}. Higher is worse."
    if reason:
        return DATA.gloss("columns", reading.topic) or f"because of this: {reason}."
    if check.key in EVIL_WAY or check.key == keys.DISTORTION.id:
        return "the one that this power always uses."
    if check.key in ATTACKS:
        return "how well the victim can withstand it. Higher is safer."
    is_ability = check.against.lower() in ABBREVIATIONS
    if is_reaction(check) or reading.index != (ABILITY_COLUMN if is_ability else SKILL_COLUMN):
        return "set by the situation. Higher columns give weaker results."
    return f"the usual one for {'an ability' if is_ability else 'a skill'}."


def _result(check: Check) -> str:
    key = key_named(check.key)
    if not check.key:
        meaning = f": {check.meaning}" if check.meaning else ""
        aside = " This check only passes or fails, so it needs no table." if check.passed else ""
        return f"{capitalised(check.result)}{meaning}.{aside}"
    if not check.passed:
        name, effect = key.results[keys.FAILURE]
        return f"{capitalised(name)}: {effect}."
    if check.reading is None:
        name, effect = key.results[check.result]
        return f"{check.result}, {name}: {effect}. The untrained can do no better."
    degree = check.result[0]
    name, effect = key.results[degree]
    words = f"{degree}, {name}: {effect}."
    if check.meaning != name:
        words = f"{degree}: {check.meaning}, in place of the usual {name}."
    if check.result.endswith("K"):
        name, effect = key.results.get("K", ("knockdown", "means nothing here"))
        words += f" K, {name}: {effect}."
    return words
