"""An internal error, Ctrl-C or a closed terminal keeps the game, and says so."""

import errno
import io
import tempfile

import pytest

from gravelight.cli.main import main
from gravelight.engine.game import Game
from gravelight.engine.registry import find_system, installed_systems
from gravelight.engine.steps.telling import Add
from gravelight.play.flows.runner import run_flow
from gravelight.play.saves import Saves
from gravelight.systems.chill.careers import creation

HALL = """
    [vars]
    rings = 0
    [nodes.start]
    text = "A hall."
    choices = [{ text = "Wait", say = "Nothing." }, { text = "Ring", add.rings = 1 }]
"""


def bug(*arguments, **options):
    raise KeyError("\x1b[2Jbug")


class Keyboard(io.StringIO):
    is_a_terminal = False

    def isatty(self):
        return self.is_a_terminal

    def readline(self):
        if (line := super().readline()) == "^C\n":
            raise KeyboardInterrupt
        return line


@pytest.fixture
def program(monkeypatch, capsys):
    """As the script calls it. Returns its status, and all that it printed."""

    def run(*arguments, typed=(), at_a_terminal=False):
        keyboard = Keyboard("".join(f"{line}\n" for line in typed))
        keyboard.is_a_terminal = at_a_terminal
        monkeypatch.setattr("sys.stdin", keyboard)
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        told = "".join(capsys.readouterr())
        assert "Traceback" not in told
        assert "\x1b" not in told
        return exit.value.code, told

    return run


@pytest.fixture
def play(program, write_story):
    def run(*typed, flags=(), **how):
        return program("play", write_story(HALL), "--plain", *flags, typed=typed, **how)

    return run


@pytest.fixture
def saved_turn(saves_folder):
    return lambda: Saves(saves_folder).find("autosave").progress.turn


@pytest.fixture
def reproduce(saves_folder):
    def run(told):
        account, flow = saves_folder / "error-1.txt", saves_folder / "error-1.flow.toml"
        assert all(each in told for each in ("internal error (KeyError", str(account), str(flow)))
        assert "in bug\n" in account.read_text()
        with pytest.raises(KeyError, match="bug"):
            run_flow(flow)

    return run


@pytest.mark.parametrize("flags", [[], ["--ironman"]])
def test_an_error_in_the_rules_stops_a_script(play, monkeypatch, saved_turn, reproduce, flags):
    monkeypatch.setattr(Add, "run", bug)
    status, told = play("Wait", "Ring", "Wait", flags=flags)
    assert (status, saved_turn()) == (1, 1)
    assert "saved, as it was before that answer. To go on:\n  gravelight play --load auto" in told
    reproduce(told)


def test_a_player_at_a_terminal_plays_on(play, monkeypatch, saved_turn, reproduce):
    monkeypatch.setattr(Add, "run", bug)
    status, told = play("Wait", "Ring", "Wait", at_a_terminal=True)
    assert (status, saved_turn()) == (0, 2)
    reproduce(told)


def test_with_its_log_lost_the_flow_goes_from_a_save(
    play, program, monkeypatch, saves_folder, reproduce
):
    play("Wait", flags=["--ironman"])
    next(saves_folder.glob("*.jsonl")).unlink()
    monkeypatch.setattr(Add, "run", bug)
    reproduce(program("play", "--load", "autosave", "--plain", typed=["Ring"])[1])
    assert all(save.case.ironman for save in Saves(saves_folder).listing()[0])


def test_an_error_while_drawing_keeps_the_answer_and_the_way_there(
    play, monkeypatch, saved_turn, saves_folder
):
    monkeypatch.setattr(Game, "board", lambda game: game.vars["rings"] and bug())
    status, told = play("Wait", "Ring")
    assert (status, saved_turn()) == (1, 2)
    assert "Your game is saved. To go on" in told
    assert run_flow(saves_folder / "error-1.flow.toml").playthrough.game.vars == {"rings": 1}


def test_an_error_before_the_first_prompt(program, write_story, monkeypatch, reproduce):
    monkeypatch.setattr(Add, "run", bug)
    reproduce(program("play", write_story(HALL + "add.rings = 1"), "--plain")[1])


def break_at_its_end(monkeypatch, system, business):
    careers = find_system(system).careers
    usual = getattr(careers, business)
    monkeypatch.setattr(careers, business, lambda *given, **how: bug(usual(*given, **how)))


def test_an_error_in_making_a_character(program, monkeypatch, reproduce):
    monkeypatch.setattr(creation, "_assign", bug)
    reproduce(program("create", "--plain", typed=["1"])[1])


@pytest.mark.parametrize("system", installed_systems())
def test_an_error_in_making_one_at_random(program, monkeypatch, reproduce, system):
    break_at_its_end(monkeypatch, system, "create")
    reproduce(program("create", "--random", "--system", system)[1])


@pytest.mark.parametrize("system", installed_systems())
def test_an_error_between_cases(program, monkeypatch, reproduce, saves_folder, system):
    program("create", "--random", "--seed", 1, "--system", system)
    before = (saves_folder / "roster.toml").read_bytes()
    break_at_its_end(monkeypatch, system, "between_cases")
    _, told = program("roster", "train", "--plain", typed=["done"])
    assert (saves_folder / "roster.toml").read_bytes() == before
    reproduce(told)


def test_an_error_in_any_other_command_is_reported_even_with_no_saves_folder(
    program, monkeypatch, saves_folder, tmp_path
):
    saves_folder.write_text("a file is in the way")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr("gravelight.storage.library.load_adventure", bug)
    status, told = program("graph", "warwick-house")
    [account] = tmp_path.glob("gravelight-*/*")
    assert (status, str(account) in told) == (1, True)


def test_a_test_that_invokes_a_command_still_sees_the_error(gravelight, monkeypatch):
    monkeypatch.setattr("gravelight.storage.library.load_adventure", bug)
    with pytest.raises(KeyError):
        gravelight("graph", "warwick-house")


def test_ctrl_c_says_how_to_go_on(play, program, tmp_path):
    status, told = play("Ring", "^C", flags=["--saves", tmp_path / "elsewhere"])
    assert (status, "Interrupted.\nYour game is saved." in told) == (1, True)
    _, *command = told.splitlines()[-1].split()
    assert "> Ring" in program(*command, "--plain")[1]


def test_an_answer_is_saved_though_the_terminal_has_gone(play, monkeypatch, saved_turn):
    class Screen(io.StringIO):
        def write(self, text):
            if "Nothing." in text:
                raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr("sys.stdout", Screen())
    status, told = play("Wait", "Wait", at_a_terminal=True)
    assert (status, saved_turn()) == (1, 1)
    assert told == "cannot use the input or output: Input/output error\n"
