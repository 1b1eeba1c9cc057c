"""One gesture gives one answer, and keys act in the order typed.

Pilot waits for the app after each key, which hides races. These send what a terminal would, all at
once, with the times at which it would have sent it.
"""

import subprocess
import sys
from time import monotonic

import pytest
from terminal import click
from textual._xterm_parser import XTermParser

from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves

ESCAPE, ENTER, DOWN = "\x1b", "\r", "\x1b[B"
PIT = """
    [vars]
    steps = 0
    [nodes.start]
    text = "A door."
    choices = [{ text = "Open the door", goto = "edge" }, { text = "Pace", add.steps = 1 }]
    [nodes.edge]
    text = "A pit."
    choices = [{ text = "Leap into the pit", kill = "each" }, { text = "Back", goto = "start" }]
"""


@pytest.fixture
def pit(start):
    return Playthrough.begin(start(PIT))


@pytest.fixture(autouse=True)
def with_a_keyboard(monkeypatch):
    """Where there is no terminal, no key is taken to be held."""
    monkeypatch.setattr("gravelight.tui.input.ordering.OrderedInputApp.has_a_keyboard", True)


async def send(player, *timed):
    """Each is text, or the seconds to the next. The last of them has just been sent."""
    time = monotonic() - sum(each for each in timed if not isinstance(each, str))
    parser = XTermParser()
    for each in timed:
        if isinstance(each, str):
            for event in parser.feed(each + "\x1b[I"):  # which ends a waiting Escape
                event.time = time
                player.app.post_message(event)
        else:
            time += each
    await player.settle()


def at(player, words):
    y, line = next((y, line) for y, line in enumerate(player.screen.split("\n")) if words in line)
    return line.index(words), y


@pytest.mark.parametrize("slip", [0, 1])
def test_a_double_click_is_one_answer_though_the_next_prompt_is_drawn(at_the_app, pit, slip):
    async def script(player):
        x, y = at(player, "Open the door")
        parser, first = XTermParser(), monotonic()
        for number, delay in enumerate((0, 0.1, 0.55, 1.2)):
            player.app._drawn_at = 0  # however slow this machine is
            for event in parser.feed(click(x + slip * number, y)):
                event.time = first + delay
                player.app.post_message(event)
            await player.settle()
            assert pit.turn == (1, 1, 1, 2)[number]

    at_the_app(script, pit)


def test_a_quick_click_on_the_next_row_counts_in_a_list_that_stays_put(at_the_app, pit):
    async def quick_clicks(player, words):
        (x, y), first = at(player, words), monotonic()
        for row in (0, 1):
            player.app._drawn_at = 0
            for event in XTermParser().feed(click(x, y + row)):
                event.time = first + row * 0.3
                player.app.post_message(event)
            await player.settle()

    async def script(player):
        await quick_clicks(player, "Open the door")
        assert pit.turn == 1
        await send(player, "q2")
        before = set(player.app.screen.choice.party)
        await quick_clicks(player, "Ellsworth")
        assert len(before ^ set(player.app.screen.choice.party)) == 2

    at_the_app(script, pit)


def test_a_click_on_the_key_bar_comes_before_the_key_after_it(at_the_app, pit):
    async def script(player):
        await send(player, "1")
        await send(player, click(*at(player, "u Undo")) + "2")
        assert (pit.turn, pit.game.vars["steps"]) == (1, 1)

    at_the_app(script, pit)


def test_a_click_made_before_a_prompt_was_drawn_does_not_answer_it(at_the_app, pit):
    async def script(player):
        x, y = at(player, "Open the door")
        await send(player, "1" + click(x, y))
        assert (pit.turn, pit.game.node) == (1, "edge")
        await send(player, click(x + 9, y))
        assert pit.game.ending == "defeat"

    at_the_app(script, pit)


@pytest.mark.parametrize("key", ["1", ENTER])
@pytest.mark.parametrize(("delay", "gap"), [(0.5, 0.033), (0.25, 0.09), (1, 0.04), (0.03, 0.03)])
def test_a_held_key_is_one_answer(at_the_app, pit, key, delay, gap):
    async def script(player):
        await send(player, key, delay, *[key, gap] * 10)
        assert (pit.turn, pit.game.node) == (1, "edge")

    at_the_app(script, pit)


@pytest.mark.parametrize("gap", [0, 0.15, 0.5])
def test_typing_ahead_answers_each_prompt(at_the_app, pit, gap):
    async def script(player):
        await send(player, *["2", gap] * 5, "1", gap, "2")
        assert (pit.turn, pit.game.vars["steps"]) == (7, 5)

    at_the_app(script, pit)


def test_a_held_key_still_moves_a_cursor_and_types(at_the_app, pit):
    async def script(player):
        await send(player, "ja", 0.3, *["o", 0.03] * 6, ENTER, ESCAPE, *[DOWN, 0.03] * 5, ENTER)
        assert (pit.notes[0].text, pit.game.vars["steps"]) == ("oooooo", 1)

    at_the_app(script, pit)


def test_keys_that_come_together_act_on_the_screens_that_they_would_have_met(
    at_the_app, saves_folder
):
    async def script(player):
        await send(player, f"1{ESCAPE}3i{ENTER}ja\x1b[200~Hush\x1b[201~{ENTER}{ESCAPE}q")
        assert "Continue" in player.screen

    at_the_app(script)
    save = Saves(saves_folder).find("autosave")
    assert (save.label.adventure, save.case.ironman) == ("low-water", True)
    assert [note.text for note in save.progress.notes] == ["Hush"]


@pytest.mark.parametrize("keys", [f"U{ESCAPE}{ENTER}", f"U{ESCAPE}1{ESCAPE}"])
def test_an_escape_is_not_lost_to_the_key_after_it(at_the_app, pit, keys):
    async def script(player):
        await send(player, "2", keys)
        assert (pit.turn, pit.game.node) == (2, "edge")

    at_the_app(script, pit)


def test_escape_with_a_letter_is_two_keys_except_in_a_typed_line_where_it_is_alt(at_the_app):
    async def script(player):
        await send(player, f"?{ESCAPE}fone two{ESCAPE}bX{ESCAPE}q")
        assert "one Xtwo" in player.screen

    at_the_app(script)


def test_a_sequence_that_comes_in_two_parts_is_still_one_key(at_the_app):
    async def script(player):
        parser = XTermParser()
        events = [each for part in (ESCAPE, "[B", ESCAPE, "3") for each in parser.feed(part)]
        assert [each.key for each in events] == ["down", "escape", "3"]

    at_the_app(script)


def test_caps_lock_and_full_width_keys_work_but_text_stays_as_typed(at_the_app, pit):
    two = "\N{FULLWIDTH DIGIT TWO}"

    async def script(player):
        await send(player, f"{two}\N{ARABIC-INDIC DIGIT TWO}JANo {two}{ENTER}J")
        assert (pit.game.vars["steps"], pit.notes[0].text) == (2, f"No {two}")
        await send(player, "U")
        assert "Go back" in player.screen
        await send(player, f"{ESCAPE}\N{FULLWIDTH QUESTION MARK}")
        assert "─ Help" in player.screen

    at_the_app(script, pit)


@pytest.mark.parametrize(
    ("keys", "is_hinted"), [("ж", True), ("&", True), (".", False), ("jaж", False)]
)
def test_a_key_from_another_layout_gets_a_hint(at_the_app, pit, keys, is_hinted):
    async def script(player):
        await send(player, keys)
        assert ("does nothing here" in player.screen) == is_hinted

    at_the_app(script, pit)


def test_a_click_outside_a_note_keeps_what_is_typed(at_the_app, pit):
    async def script(player):
        await send(player, "jaHush")
        await send(player, click(1, 1))
        await send(player, ENTER)
        assert [note.text for note in pit.notes] == ["Hush"]
        await send(player, "a")
        await send(player, click(30, 1))
        assert "Write it" not in player.screen

    at_the_app(script, pit)


@pytest.mark.parametrize("size", [(79, 24), (80, 23), (30, 4), (3, 2)])
def test_a_small_terminal_is_said_to_be_and_can_still_be_used(at_the_app, pit, size):
    async def script(player):
        await player.pilot.resize_terminal(*size)
        await player.settle()
        assert "Too small: needs 80×24"[: size[0] - 1] in player.screen
        await send(player, f"\x10\x1b[5~\x1b[6~{ESCAPE}2")
        assert pit.turn == 1
        await player.pilot.resize_terminal(80, 24)
        await player.settle()
        assert "Too small" not in player.screen

    at_the_app(script, pit)


def test_a_game_is_saved_before_its_first_answer(at_the_app, pit, saves_folder):
    async def script(player):
        assert Saves(saves_folder).to_continue().game == pit.id

    at_the_app(script, pit)


def test_a_monkey_meets_no_internal_error(pytestconfig):
    command = [sys.executable, pytestconfig.rootpath / "benchmarks/monkey.py", "400", "--jobs=1"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("400 inputs, and no internal error")
