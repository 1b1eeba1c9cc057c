"""Kills, full disks, two copies at once, and deaths that an ironman player would rather forget."""

import errno
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import pytest

from gravelight import GravelightError
from gravelight.core.narration import transcribe
from gravelight.play import banking
from gravelight.play.history import History
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.characters import Character
from gravelight.storage.claims import Claims

HALL = """
    [nodes.start]
    text = "A hall."
    choices = [
      { text = "Wait", say = "Nothing." },
      { text = "Pace", say = "Boards creak." },
      { text = "Fall", kill = "lead" },
      { text = "Leave", goto = "end" },
    ]
    [nodes.end]
    text = "Out."
    ending = "victory"
"""
HOLD_A_GAME = """
import sys
from pathlib import Path
from gravelight.storage.claims import Claims
claims = Claims(Path(sys.argv[1]))
print(claims.take(sys.argv[2]), flush=True)
sys.stdin.read()
"""


@pytest.fixture
def saves(saves_folder, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return Saves(saves_folder)


@pytest.fixture
def played(start, saves):
    def play(*answers, ironman=False):
        game = start(HALL, ["paul-wysocki", "robert-samuels"])
        for member in game.party:
            saves.roster.enlist(Character("chill", member))
        return go_on(saves, Playthrough.begin(game, game.party, ironman=ironman), *answers)

    return play


def go_on(saves, playthrough, *answers):
    for answer in answers:
        playthrough.answer(answer)
        saves.autosave(playthrough)
    return playthrough


def games_in(saves):
    """The answers of each autosave, by its log, which must have no gap."""
    histories = [History(Playthrough.load(e).log) for e in saves.listing()[0] if not e.label.name]
    assert all(history.is_whole for history in histories)
    return sorted([turn.answer for turn in history.turns[1:]] for history in histories)


@contextmanager
def another_copy(saves, id):
    """Yields whether it got the game."""
    command = [sys.executable, "-c", HOLD_A_GAME, saves.folder, id]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as copy:
        yield copy.stdout.readline().strip() == b"True"


@contextmanager
def files_stop_at(size):
    """As on a full disk, a write is cut short and the next one fails."""
    resource = pytest.importorskip("resource", reason="Windows cannot limit the size of a file")
    was, bytecode = resource.getrlimit(resource.RLIMIT_FSIZE), sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # Python would keep half a file
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, was[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, was)
        sys.dont_write_bytecode = bytecode


def test_kills_leave_the_old_or_the_new_and_no_pile_of_temporary_files(pytestconfig):
    command = [sys.executable, pytestconfig.rootpath / "benchmarks/kills.py", "8"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("8 kills")


def test_only_a_dead_process_has_its_temporary_files_cleared(played, saves):
    saves.folder.mkdir()
    names = [f".a.{2**22 + 1}.gravelight-tmp", f".a.{os.getppid()}.gravelight-tmp", ".a.1.tmp"]
    for name in names:
        (saves.folder / name).touch()
    with (saves.folder / names[1]).open("wb"):  # which is how Windows tells that it is in use
        played("Wait")
    assert [(saves.folder / name).exists() for name in names] == [False, True, True]


def test_a_line_that_a_full_disk_cuts_short_leaves_no_mark(played, saves):
    playthrough = played("Wait")
    with files_stop_at(playthrough.log.size + 9), pytest.raises(GravelightError, match="cannot"):
        go_on(saves, playthrough, "Pace")
    assert games_in(saves) == [["Wait"]]
    go_on(saves, playthrough, "Wait")
    assert games_in(saves) == [["Wait", "Pace", "Wait"]]


def test_a_full_disk_leaves_the_roster_and_the_ending_to_be_banked_later(played, saves):
    playthrough, before = played("Fall", "Leave"), saves.roster.path.read_bytes()
    with files_stop_at(9), pytest.raises(GravelightError, match=r"cannot write .*roster"):
        banking.bank(saves.roster, playthrough)
    assert saves.roster.path.read_bytes() == before
    assert len(banking.bank(saves.roster, playthrough)) == 1


def test_a_new_character_whom_the_roster_cannot_take_is_kept_elsewhere(saves, gravelight, tmp_path):
    (saves.folder / ".roster.toml.lock").mkdir(parents=True)
    result = gravelight("create", "--random")
    [kept] = tmp_path.glob("gravelight-*/*.character.toml")
    assert result.exit_code == 1
    assert f"{Character.read(kept).member.name} is kept in {kept}" in result.output


def test_a_game_that_is_behind_is_saved_when_it_is_put_down(played, saves):
    playthrough = played("Wait")
    with files_stop_at(0), pytest.raises(GravelightError):
        go_on(saves, playthrough, "Pace")
    assert (saves.close(), games_in(saves)) == ("", [["Wait", "Pace"]])


def test_with_no_room_anywhere_the_player_is_told_what_is_lost(played, saves):
    playthrough = played("Wait")
    with files_stop_at(0):
        with pytest.raises(GravelightError):
            go_on(saves, playthrough, "Pace")
        news = saves.close()
    assert "The answers since then are lost" in news
    assert games_in(saves) == [["Wait"]]


def test_a_read_only_folder_stops_no_game_which_is_then_saved_elsewhere(
    played, saves, gravelight, monkeypatch, tmp_path
):
    played("Wait")
    saves.close()

    def refuse_writes(usual):
        def guarded(path, mode="r", *rest, **options):
            writes = mode & (os.O_WRONLY | os.O_RDWR) if isinstance(mode, int) else "r" not in mode
            if str(path).startswith(str(saves.folder)) and writes:
                raise OSError(errno.EROFS, "Read-only file system")
            return usual(path, mode, *rest, **options)

        return guarded

    with monkeypatch.context() as patch:
        patch.setattr("pathlib.Path.open", refuse_writes(type(tmp_path).open))
        patch.setattr(os, "open", refuse_writes(os.open))
        told = gravelight("play", "--load", "autosave", "--plain", typed="Pace\n/save\n").output
    assert told.index("Boards creak.") < told.index("Not autosaved: cannot write")
    assert "Read-only file system" in told
    assert "Saved to" not in told
    assert games_in(saves) == [["Wait"]]
    [rescued] = tmp_path.glob("gravelight-*/*.save.toml")
    typed = f'"{rescued}"' if os.name == "nt" else rescued
    assert f"gravelight play --load {typed}" in told
    go_on(saves, saves.load(saves.find(str(rescued))), "Wait")
    assert ["Wait", "Pace", "Wait"] in games_in(saves)


def test_a_second_copy_of_a_game_gets_an_autosave_of_its_own(played, saves):
    id = played("Wait").id
    saves.close()
    with another_copy(saves, id) as has_it:
        second = saves.load(saves.find("autosave"))
        assert has_it
        assert "Another window has this game" in transcribe(second.page)
        go_on(saves, second, "Pace")
    assert games_in(saves) == [["Wait"], ["Wait", "Pace"]]


def test_where_locks_do_not_hold_the_copy_that_writes_second_forks(played, saves, monkeypatch):
    monkeypatch.setattr(Claims, "take", lambda claims, game: True)
    first, other = played("Wait"), Saves(saves.folder)
    second = go_on(other, other.load(other.find("autosave")), "Pace")
    assert second.id == first.id
    first.answer("Wait")
    assert "Another window has this game" in saves.autosave(first)
    assert games_in(saves) == [["Wait", "Pace"], ["Wait", "Wait"]]


def test_an_ironman_game_is_open_in_one_window_at_a_time(played, saves):
    id = played("Wait", ironman=True).id
    with another_copy(saves, id) as has_it:
        assert not has_it
    saves.close()
    with another_copy(saves, id), pytest.raises(GravelightError, match="open in another window"):
        saves.load(saves.find("autosave"))
    assert saves.load(saves.find("autosave")).id == id


def test_an_autosave_that_was_listed_long_ago_loads_as_it_now_is(played, saves):
    playthrough, listed = played("Wait"), saves.find("autosave")
    go_on(saves, playthrough, "Pace")
    assert saves.load(listed).turn == 2


def test_a_named_save_does_not_write_over_later_notes(played, saves):
    playthrough = played("Wait")
    saves.save(playthrough, "early")
    playthrough.add_note("The boards")
    saves.autosave(playthrough)
    go_on(saves, saves.load(saves.find("early")), "Pace")
    assert saves.find(f"autosave-{playthrough.id}").progress.notes == playthrough.notes


def test_a_named_save_that_is_ahead_of_the_autosave_keeps_its_log(played, saves):
    playthrough = played("Wait")
    playthrough.answer("Pace")
    saves.save(playthrough, "ahead")
    go_on(saves, saves.load(saves.find("autosave")), "Fall")
    turns = History(Playthrough.load(saves.find("ahead")).log).turns
    assert [turn.answer for turn in turns] == [None, "Wait", "Pace"]


def the_roll(saves):
    roll = saves.roster.read()
    return list(roll.living), [grave.character.member.id for grave in roll.memorial]


def test_an_ironman_death_is_on_the_memorial_at_once_and_only_once(played, saves):
    playthrough = played(ironman=True)
    playthrough.answer("Fall")
    assert saves.autosave(playthrough) == "On the memorial: Paul Wysocki."
    assert the_roll(saves) == (["robert-samuels"], ["paul-wysocki"])
    saves.close()
    later = Saves(saves.folder)
    banking.bank(later.roster, go_on(later, later.load(later.find("autosave")), "Leave"))
    assert the_roll(saves) == (["robert-samuels"], ["paul-wysocki"])


def test_an_ironman_death_that_could_not_be_written_is_buried_on_loading(played, saves):
    playthrough, roster = played(ironman=True), saves.roster.path.read_text()
    saves.roster.path.write_text("format =")
    playthrough.answer("Fall")
    assert "The game is saved, but" in saves.autosave(playthrough)
    saves.roster.path.write_text(roster)
    saves.load(saves.find("autosave"))
    assert the_roll(saves) == (["robert-samuels"], ["paul-wysocki"])


def test_an_ironman_death_spares_a_namesake_who_stayed_at_home(played, saves, start):
    played()
    playthrough = Playthrough.begin(start(HALL), ironman=True)
    banking.bank(saves.roster, go_on(saves, playthrough, "Fall"))
    assert the_roll(saves) == (["paul-wysocki", "robert-samuels"], ["paul-wysocki"])


def test_any_other_death_waits_to_be_banked(played, saves):
    played("Fall", "Leave")
    assert the_roll(saves) == (["paul-wysocki", "robert-samuels"], [])


def test_one_whom_the_rules_will_bring_back_is_not_buried(saves, start):
    game = start(HALL.replace('kill = "lead"', "hurt.magic = 999"), ["maud"], system="cryptcrawl")
    go_on(saves, Playthrough.begin(game, ironman=True), "Fall")
    assert not game.system.members(game.position.state.world)[0].alive
    assert the_roll(saves) == ([], [])
