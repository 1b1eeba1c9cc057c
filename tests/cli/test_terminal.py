"""Plain mode at a real terminal, and with streams or file names that will not do."""

import subprocess
import sys

import pytest
from measuring import GRAVELIGHT
from terminal import Terminal

from gravelight.play.saves import Saves

WELL = """
    [nodes.start]
    text = "It is −5 → the well is ice."
    choices = [
      { text = "Help the boy", say = "Helped." },
      { text = "Cry", ask = "What?", on = { hi = [{ say = "Echo." }], other = [{ say = "No." }] } },
    ]
"""
ASCII_ONLY = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.fixture
def plain(write_story, saves_folder):
    def begin(*arguments, **environment):
        arguments = arguments or ("play", write_story(WELL))
        command = (GRAVELIGHT, *arguments, "--plain", "--saves", saves_folder)
        terminal = Terminal(*command, **environment)
        terminal.wait_for("\n\r\n> ")
        return terminal

    return begin


def told(terminal, keys, until="\n\r\n> "):
    terminal.output = b""
    terminal.send(keys)
    terminal.wait_for(until)
    return terminal.output.decode()


def test_a_line_can_be_edited_and_recalled(plain, saves_folder):
    with plain() as terminal:
        told(terminal, "/note ellar\x1b[D\x1b[D\x1b[D\x1b[D\x1b[DC\r")
        told(terminal, "\x1b[A door\r")
    notes = Saves(saves_folder).find("autosave").progress.notes
    assert [each.text for each in notes] == ["Cellar", "Cellar door"]


def test_help_needs_no_slash_and_a_held_enter_answers_nothing(plain, saves_folder):
    with plain() as terminal:
        assert "/undo [N]" in told(terminal, "HELP\r")
        assert "What?" in told(terminal, "\N{FULLWIDTH DIGIT TWO}\r")
        assert "No." not in told(terminal, "\r" * 8 + "hi\r", until="Echo.")
        told(terminal, "2\r", until="What?")
        told(terminal, "\r", until="No.")
    assert Saves(saves_folder).find("autosave").progress.turn == 4


def test_in_a_script_help_is_still_an_answer_where_it_fits(gravelight, write_story):
    output = gravelight("play", write_story(WELL), "--plain", typed="help\n?\n").output
    assert output.index("Helped.") < output.index("/undo [N]")


def test_help_needs_no_slash_outside_a_game(gravelight):
    assert "/folders [PATH]" in gravelight("--plain", typed="help\n").output
    assert gravelight("create", "--plain", typed="help\n").output.count("/sheet shows") == 2


def test_signs_stay_readable_and_a_name_that_cannot_be_a_files_is_refused(plain):
    with plain(**ASCII_ONLY, PYTHONIOENCODING="latin-1") as terminal:
        assert b"It is -5 -> the well is ice." in terminal.output
        terminal.output = b""
        terminal.send_bytes("/save café\r".encode("latin-1"))
        terminal.wait_for("choose another")
        assert "cannot hold 'é'".encode("latin-1") in b" ".join(terminal.output.split())


def test_replacing_a_save_is_asked_about_at_a_terminal(plain, saves_folder):
    with plain() as terminal:
        told(terminal, "/save\r"), told(terminal, "1\r")
        assert "There is a save of that name (Tiny" in told(terminal, "/save\r")
        assert "Not saved" in told(terminal, "no\r")
        assert Saves(saves_folder).find("quick").progress.turn == 0
        told(terminal, "/save\r"), told(terminal, "yes\r")
    assert Saves(saves_folder).find("quick").progress.turn == 1


def test_from_a_pipe_a_replaced_save_is_kept(gravelight, write_story, saves_folder):
    for typed in ("1\n/save a\n", "1\n1\n/save a\n", "1\n1\n1\n/save a\n"):
        output = gravelight("play", write_story(WELL), "--plain", typed=typed).output
    assert "kept as “a (backup)”" in output
    saves = [(each.label.name, each.progress.turn) for each in Saves(saves_folder).listing()[0]]
    assert sorted(each for each in saves if each[0]) == [
        ("a", 3),
        ("a (backup)", 1),
        ("a (backup)", 2),
    ]


def test_saves_are_searched_renamed_cleared_and_restored(gravelight, write_story):
    story = write_story(WELL)
    gravelight("play", story, "--plain", typed="/save well\n1\n" + "/load well\n1\n" * 3)

    def listed(*lines):
        output = gravelight("--plain", typed="\n".join(["/load", *lines, ""])).output
        return output.rpartition("Saves, by game")[2]

    assert listed().count("Autosave: ") == 1
    assert "Not listed: 3 superseded autosaves" in listed()
    assert listed("/all").count("Autosave: ") == 4
    assert "1. well" in listed("/search WELL")
    assert "2. The old well" in listed("/rename 2 The old well")
    assert listed("/clear", "/all").count("Autosave: ") == 1
    assert "well" not in listed("/delete 2")
    assert "4. The old well" in listed("/restore")
    assert "2. The old well" in listed("/restore 4")


def test_a_character_left_half_made_is_offered_by_the_library(plain, gravelight):
    with plain("create", "--seed", 1) as terminal:
        question = told(terminal, "1\r").strip().splitlines()[-3].strip()
    library = gravelight("--plain", typed="").output
    assert "9. Unfinished: a new character" in library
    assert question in gravelight("--plain", typed="9\n/quit\n").output
    assert "Unfinished" not in gravelight("--plain", typed="").output


@pytest.mark.parametrize("command", ["", "--plain", "play low-water --plain", "create --plain"])
@pytest.mark.parametrize(("closing", "name"), [("<&-", "input"), (">&-", "output")])
def test_a_closed_stream_is_said_to_be(command, closing, name):
    line = f"exec '{sys.executable}' '{GRAVELIGHT}' {command} {closing}"
    done = subprocess.run(
        line, shell=True, stdin=subprocess.DEVNULL, capture_output=True, text=True
    )
    message = f"standard {name} is closed, and Gravelight needs it to play\n"
    assert (done.returncode, done.stderr) == (1, message)


def test_banking_an_earlier_ending_closes_the_case_for_continue(gravelight, door):
    flow = door.with_name("win.flow.toml")
    keys = 'party = "paul-wysocki"\ndice = [1]\nanswers = ["Force it"]'
    flow.write_text(f'format = 1\nadventure = "{door.name}"\n{keys}')
    gravelight("run", flow, "--save", won := door.with_name("won.save.toml"))
    gravelight("play", "--load", won, "--plain", typed="/undo\n")
    assert "Continue" in gravelight("--plain", typed="").output
    gravelight("play", "--load", won, "--plain", typed="/bank\n")
    assert "Continue" not in gravelight("--plain", typed="").output
