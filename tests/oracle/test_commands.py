"""The oracle in a free game."""

import json

import pytest

from gravelight.core.errors import BadAnswer
from gravelight.core.events import Note, Roll
from gravelight.core.line_prompt import ENCLOSED
from gravelight.core.narration import transcribe
from gravelight.core.oracle.tables import NO_DICE
from gravelight.core.retelling.story import Retelling, retold
from gravelight.engine.free.oracle.sources import system_tables
from gravelight.engine.game import Game
from gravelight.engine.registry import find_system, installed_systems
from gravelight.storage.library import load_adventure
from gravelight.storage.own_tables import read_own_tables


def begin(*lines, system="chill", **options):
    game = Game.start(load_adventure(f"free-play-{system}"), seed=1, **options)
    for line in lines:
        game.answer(line)
    return game


def said(game, line, *faces):
    """Return the notes that a line brings, with these faces typed for its dice."""
    events = [event for answer in (line, *faces) for event in game.answer(str(answer))]
    return " ".join(event.text for event in events if isinstance(event, Note))


@pytest.mark.parametrize(
    ("line", "face", "answer"),
    [
        ("ask likely Is it locked?", 70, "Oracle (likely): Yes, but…"),
        ("ask likely Is it locked?", 71, "Oracle (likely): No, and…"),
        ("ask Is it locked?", 53, "Oracle (even): No."),
        ("ask is it locked?", 3, "Oracle (even): Yes."),
        ("ask Very unlikely: is it?", 13, "Oracle (remote): No."),
    ],
)
def test_a_question_takes_one_real_die(line, face, answer):
    assert said(begin(real_dice=True), line, face) == answer


def test_a_roll_is_one_line_in_the_story_view_that_opens_to_its_dice():
    (line,) = [e for e in retold(begin().answer("who"), []) if isinstance(e, Retelling)]
    assert len(line.sentences) == 1
    assert line.text.startswith("Who: ")
    assert [e.dice for e in line.events if isinstance(e, Roll)] == ["1d20"] * 3


def test_an_event_draws_on_what_is_open():
    game = begin("npc Ada", "npc Old Tom", "npc close ada", real_dice=True)
    assert said(game, "ask", 5, 4, 2) == (
        "Oracle (even): Yes. Meanwhile: The next time that you look for Old Tom, no one can say "
        "where to find them."
    )


def test_scenes_move_the_tension_both_ways():
    game = begin("scene", real_dice=True)
    assert said(game, "scene", 7) == "The scene goes as expected. Tension rises to 3 of 5, tense."
    assert said(game, "scene", 7, 4) == "Altered: The power is off."
    assert said(game, "scene", 9, 8, 1) == (
        "Interrupted: Every light fails at once. Tension falls to 1 of 5, calm."
    )


@pytest.mark.parametrize("system", installed_systems())
def test_with_empty_lists_prompts_are_whole_sentences_and_do_not_repeat(system):
    game = begin(system=system)
    for word in ("who", "what", "where", "event"):
        lines = [said(game, word) for _ in range(20)]
        assert len(set(lines)) == 20
        assert [line for line in lines if "{" in line or "no result" in line] == []


@pytest.mark.parametrize("system", installed_systems())
def test_every_deck_fits_a_real_die_and_has_no_row_twice(system):
    decks = [each for each in system_tables(find_system(system)).values() if each.is_a_deck]
    assert len(decks) == 16
    for deck in decks:
        assert len({row.text for row in deck.rows}) == len(deck.rows)
        assert deck.dice == NO_DICE or len(deck.rows) in (8, 12, 20)


def test_a_deck_is_dealt_whole_and_then_again():
    game = begin()
    dealt = [said(game, "table event luck") for _ in range(16)]
    assert len(set(dealt[:8])) == 8
    assert dealt[8] != dealt[7]
    assert len(set(dealt[7:15])) == 8


def test_lists_and_clocks_are_kept():
    game = begin(
        *("thread Find the curate", "thread add close the gate", "thread close curate"),
        *("place the mill", "place rename mill = the ruin", "npc Ada", "npc remove Ada"),
        *("clock 4 Room 13", "clock Dawn 6", "clock tick Room 13", "clock tick dawn 9"),
        *("clock untick dawn 2", "clock 2 Tide", "clock fill tide", "tension up"),
    )
    shown = [line[2:] for line in transcribe(game.answer("lists")).split("\n") if line[:2] == "| "]
    assert shown == [
        "Lists and clocks",
        "Threads: close the gate · Find the curate (closed)",
        "Places: the ruin",
        "Clocks: Room 13: 1 of 4 · Dawn: 4 of 6 · Tide: 2 of 2, full",
        "Tension: 3 of 5, tense",
    ]


def test_they_are_shown_with_the_party_and_in_the_journal():
    game = begin("clock 4 Dawn", "clock tick", "npc Ada")
    assert [str(each) for each in game.readouts()][-2:] == ["Tension: 2/5", "Dawn: 1/4"]
    assert [each.title for each in game.documents()][-3:] == ["Tension", "Clocks", "People"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ask likley Is it?", "did you mean 'likely'"),
        ("ask 45% Is it?", "not one of the odds"),
        ("thread close find", "say which open thread: 'Find Ada' or 'Find Tom'"),
        ("thread find ada", "already a thread 'Find Ada'"),
        ("thread rename Ada", "put = between"),
        ("place close mill", "no open place yet"),
        ("clock The tide", "needs from 2 to 20 segments"),
        ("clock untick", "already empty"),
        ("tension 6", "runs from 1 to 5"),
        ("table omens", "no table 'omens'"),
        ("who is there?", "takes nothing after it"),
    ],
)
def test_a_bad_line_is_explained_and_costs_nothing(line, reason):
    game = begin("thread Find Ada", "thread Find Tom", "clock 4 Dawn")
    before = game.position.state
    try:
        game.answer(line)
        explanation = game.prompt.text  # a line that could be prose is queried
    except BadAnswer as error:
        explanation = str(error)
    assert reason in explanation
    assert game.position.state == before


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("ask un", ["ask unlikely"]),
        ("thread close ", ["thread close Find Ada"]),
        ("thread reopen Find ", ["thread reopen Find Tom"]),
        ("clock tick riv", ["clock tick The river rises"]),
        ("table who n", ["table who name"]),
    ],
)
def test_names_are_completed(typed, lines):
    game = begin(
        "thread Find Ada", "thread Find Tom", "thread close tom", "clock 4 The river rises"
    )
    assert game.prompt.complete(typed) == lines


def test_someone_brought_into_the_game_is_listed_until_removed():
    game = begin("person Ada Quill")
    assert said(game, "table person") == "Person: Ada Quill."
    game.answer("npc remove ada")
    assert "Ada" not in said(game, "table person")


def test_the_game_keeps_its_own_copy_of_a_table(tmp_path):
    (folder := tmp_path / "tables" / "chill").mkdir(parents=True)
    (file := folder / "omens.csv").write_text("Crows at {place}")
    (folder / "sky.csv").write_text("1-2,Rain\n4,Fog")
    assert read_own_tables(tmp_path, "harn")["tables"] == {}
    game = begin("place the mill" + ENCLOSED + json.dumps(read_own_tables(tmp_path, "chill")))
    file.unlink()
    assert said(game, "table omen") == "Omens: Crows at the mill."
    assert "chill/sky.csv, line 2: in 'sky', no row has 3" in transcribe(game.answer("tables"))


@pytest.mark.parametrize("order", [1, -1])
def test_someone_who_is_described_and_met_is_listed_once(order):
    game = begin(*["npc Mrs Orrin, the ferrywoman", "person Mrs Orrin"][::order], "person Mr Orrin")
    assert "People: Mrs Orrin, the ferrywoman · Mr Orrin" in transcribe(game.answer("lists"))


def test_a_table_is_made_in_play():
    game = begin("table omens = a bell, far off; {1d4} crows", real_dice=True)
    assert said(game, "table omens", 2, 3) == "Omens: 3 crows."
    with pytest.raises(BadAnswer, match="nowhere"):
        game.answer("table bad = {nowhere}, 3 crows")
