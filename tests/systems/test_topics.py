"""Tutors, the guide and the page go by an event's data, and never by its words."""

import json
from dataclasses import fields
from pathlib import Path

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.playtest.bots import CarefulBot
from gravelight.core import narration
from gravelight.core.events import Check, Event, Heading, Note, Reading, Roll
from gravelight.core.frozen import replace
from gravelight.engine.registry import find_system
from gravelight.engine.tutor import explanation
from gravelight.storage.plain_data import dump, public_fields, restore
from gravelight.storage.save_file import SaveFile
from gravelight.systems.chill.rules import keys
from gravelight.systems.chill.rules.checks import Attempt, Reason

KEPT = Path(__file__).parents[1] / "kept" / "format-1"
BLOW = Attempt("a", "A blow", "Claws", 60).report_cell(10, 4, keys.ARMED, Reason("fast", "speed:9"))
# The lessons that three careful games of each adventure bring up, at the least.
LESSONS = {
    "warwick-house": {"checks", "table", "fear", "fights", "stamina", "wounds"},
    "cast-offs": {"contests", "attacks", "streaks", "twos", "actions", "growth"},
    "lych-way": {"tests", "fights", "wounds", "shock", "road"},
    "the-quiet-hour": {"rolls", "fights", "damage", "drama"},
}


@pytest.fixture(scope="module", params=LESSONS)
def played(request):
    """The adventure's id, its tutor, and the bookkeeping of three games."""
    adventure, events = load_adventure(request.param), []
    for seed in range(3):
        game, bot = Game.start(adventure, seed=seed), CarefulBot(seed)
        told = game.opening
        while game.prompt:
            events += (told := game.answer(bot(game.prompt, list(told))))
    shown = [e for e in events if isinstance(e, Check | Roll | Note | Heading)]
    return request.param, game.system.tutor, [e for e in shown if narration.describe(e)]


def reworded(event):
    words = {"what", "text", "working"} & {each.name for each in fields(event)}
    return replace(event, **dict.fromkeys(words, "?"))


def test_rewording_changes_no_lesson(played):
    id, tutor, events = played
    lessons = [tuple(tutor.brings_up(each)) for each in events]
    assert lessons == [tuple(tutor.brings_up(reworded(each))) for each in events]
    assert LESSONS[id] <= {lesson for each in lessons for lesson in each}


def test_rewording_changes_no_explanation(played):
    _, tutor, events = played
    for roll in narration.rolls_told(events):
        rows = explanation(tutor, roll).rows
        assert rows == explanation(tutor, reworded(roll)).rows
        if isinstance(roll, Check):
            assert all(": " in words for at, words in rows if at[0] in "+−" or at == "Base")
        elif roll.topic not in (None, "lots"):
            assert rows != explanation(tutor, replace(roll, topic=None)).rows


def test_the_dice_are_found_in_each_line(played):
    for roll in narration.rolls_told(played[2]):
        if isinstance(roll, Check):
            line, spans = narration.arithmetic(roll), narration.dice_in_arithmetic(roll)
            sums = [sum(map(int, line[start:end].split("+"))) for start, end in spans]
            pairs = [each.amount for each in roll.figures if each.name.endswith(" dice")]
            assert sums == (pairs or [roll.roll])
        else:
            shown = narration.describe(roll)[slice(*narration.dice_in_amount(roll))]
            assert shown == ("" if roll.faces == (roll.total,) else "+".join(map(str, roll.faces)))


def test_events_come_back_whole_from_a_log(played):
    events = tuple(played[2])
    logged = json.dumps(dump(events, tuple[Event, ...]))
    assert restore(json.loads(logged), tuple[Event, ...]) == events


def test_json_has_a_reading_as_its_column():
    (logged,), printed = dump((BLOW,), tuple[Event, ...]), public_fields(BLOW)
    assert (logged["column"], logged["column_reason"]) == (4, "fast")
    assert (printed["column"], printed["column_reason"]) == (4, "fast")
    assert " ".join(printed) == (
        "who what against base modifiers score roll margin result passed column column_reason "
        "meaning key tone secret working figures type"
    )
    assert public_fields(replace(BLOW, reading=None))["column"] is None


def test_a_kept_save_has_its_last_column():
    check = SaveFile.read(KEPT / "saves/warwick-house--fight.save.toml").progress.last_check
    assert check.reading == Reading("column", 1, "surprised")


@pytest.mark.parametrize("system", ["chill", "cryptcrawl", "harn", "unisystem"])
def test_the_rolls_in_kept_logs_are_explained(system):
    logs = (KEPT / ("saves" if system == "chill" else system)).glob("*.log.jsonl")
    entries = [json.loads(line) for log in logs for line in log.read_text("utf-8").splitlines()]
    told = [event for entry in entries for event in entry.get("events", ())]
    events = restore(told, tuple[Event, ...])
    assert [getattr(e, "column", None) for e in events] == [e.get("column") for e in told]
    rolls = [each for each in narration.rolls_told(events) if not each.secret]
    assert rolls
    for roll in rolls:
        rows = explanation(find_system(system).tutor, roll).rows
        assert "Result" in dict(rows)
        assert not any(words.endswith(" ") or "{}" in words for _, words in rows)


def test_an_older_logs_initiative_claims_no_upper_limit():
    roll = Roll("Tam's initiative", "2d6+3 and a Streak", (5, 6, 1, 2), 17)
    rows = dict(find_system("cryptcrawl").tutor.explain(roll).rows)
    assert rows == {"Roll": "5, 6, 1 and 2.", "Result": "17."}
