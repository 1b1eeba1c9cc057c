import pytest
from textual.binding import Binding

from gravelight.plain.author import PlainPreview
from gravelight.plain.game import PlainGame
from gravelight.plain.library import PlainLibrary
from gravelight.plain.party import PlainParty
from gravelight.plain.roster import PlainRoster
from gravelight.play.saves import Saves
from gravelight.tui.screens.author import AuthorPanel
from gravelight.tui.screens.ending import EndingScreen
from gravelight.tui.screens.journal import JournalPanel
from gravelight.tui.screens.leads import LeadsPanel
from gravelight.tui.screens.library import LibraryScreen
from gravelight.tui.screens.party import PartyScreen
from gravelight.tui.screens.roster import RosterScreen
from gravelight.tui.screens.story import StoryScreen

HOUSE = """
    summary = "A small house."
    content_notes = ["damp"]
    [handouts.diary]
    title = "A diary"
    text = "It is under the stairs."
    [nodes.start]
    title = "The hall"
    text = "A hall."
    choices = [
      { text = "Heave", check = "strength" },
      { text = "Read", reveal = "diary" },
      { text = "Leave", goto = "out" },
    ]
    [nodes.out]
    title = "Outside"
    text = "Dawn comes."
    ending = "victory"
"""
# An action has the command of its own name, unless it is here.
COMMAND_FOR = {
    "go_back": "history",
    "case_files": "files",
    "write_flow": "flow",
    "author": "vars",
    "play_again": "again",
    "add_note": "note",
    "delete_note": "erase",
    "explain": "why",
    "shift": "story",
    "toggle_ironman": "ironman",
    "toggle_dice": "dice",
    "commands": "help",
    "open_line": "open",
    "rules": "new",  # which takes their name
}
MOVING_ABOUT = {"turn", "read_on", "first", "last", "point", "dismiss", "leave_the_line"}
MOVING_ABOUT |= {"close_line"}
ANSWERED_BY_A_LINE = {"begin", "toggle_member"}
ONLY_OF_LOOKS = {"settings"}


@pytest.mark.parametrize(
    ("screen", "dialogues"),
    [
        (StoryScreen, (PlainGame, PlainPreview)),
        (EndingScreen, (PlainGame, PlainPreview)),
        (JournalPanel, (PlainGame,)),
        (LeadsPanel, (PlainGame,)),
        (AuthorPanel, (PlainPreview,)),
        (LibraryScreen, (PlainLibrary,)),
        (PartyScreen, (PlainParty,)),
        (RosterScreen, (PlainRoster,)),
    ],
)
def test_every_action_of_a_screen_has_its_plain_command(screen, dialogues):
    ours = (each for each in screen.__mro__ if each.__module__.startswith("gravelight"))
    bound = Binding.make_bindings(b for each in ours for b in vars(each).get("BINDINGS", ()))
    actions = {each.action.removeprefix("app.").split("(")[0] for each in bound}
    actions -= MOVING_ABOUT | ANSWERED_BY_A_LINE | ONLY_OF_LOOKS
    wanted = {"/" + {**COMMAND_FOR, "pop_screen": "back"}.get(each, each) for each in actions}
    offered = {command.name for each in dialogues for command in each.commands}
    assert wanted
    assert wanted - offered - {"/help", "/quit"} == set()


@pytest.fixture
def house(write_story):
    return write_story(HOUSE)


@pytest.fixture
def play(gravelight, house):
    def typing(*lines, flags=()):
        solo = ("--plain", "--party", "paul-wysocki", "--seed", "3")
        result = gravelight("play", house, *solo, *flags, typed="\n".join((*lines, "")))
        assert result.exit_code == 0
        return result.stdout

    return typing


@pytest.fixture
def browse(gravelight, house):
    """In a library where the house comes after the bundled adventures."""
    listed = gravelight("play", "--plain", typed=f"/folders {house.parent}\n").stdout
    number = int(listed.split(". Tiny (")[0].split()[-1])

    def typing(*lines):
        typed = "\n".join((*lines, "")).format(house=number, house_after_continue=number + 1)
        result = gravelight("play", "--plain", typed=typed)
        assert result.exit_code == 0
        assert "\x1b" not in result.stdout
        return result.stdout

    return typing


def test_undo_from_an_ending_gives_the_same_dice(play, saves_folder):
    told = play("1", "2", "3", "/history", "/undo 4", "/undo 3", "1", "/undo", "/undo")
    assert "  1. Leave (The hall)\n  2. Read (The hall)\n  3. Heave (The hall)" in told
    assert "give the answer's number, from 1 to 3" in told
    first, second = (line for line in told.splitlines() if "rolled" in line)
    assert first == second
    assert "There is no earlier prompt" in told
    assert Saves(saves_folder).find("autosave").progress.turn == 0


def test_a_long_undo_can_be_thought_better_of(play):
    told = play("1", "2", "/undo 2", "/load before going back", "/history")
    assert "Took back 2 answers. The game as it stood is saved as “Before going back”." in told
    assert "  1. Read (The hall)\n  2. Heave (The hall)" in told


def test_an_ending_can_lead_to_a_new_game_with_another_party(play, saves_folder):
    play("3", "/again", "2 3", "", "2")
    latest, ended = Saves(saves_folder).listing()[0]
    assert (len(latest.label.party), latest.label.over, ended.label.over) == (2, False, True)


def test_ironman_refuses_every_way_back(play, saves_folder):
    refused = ("/undo", "/undo 1", "/history", "/save it", "/flow", "3", "/retry", "/undo")
    assert play("1", *refused, flags=["--ironman"]).count("An ironman game has") == 7
    (save,), _ = Saves(saves_folder).listing()
    assert save.label.over


def test_only_enter_leaves_an_ending(play):
    told = play("3", "bank", "/notes", "", "/help")
    assert ("The game is over." in told, "no notes" in told, "/quit" in told) == (True, True, False)


def test_real_dice(play):
    told = play("1", "101", "00", "1", "07", flags=["--real-dice"])
    assert "'101' is not a number from 1 to 100" in told
    assert told.index("rolled 100 ") < told.index("rolled 7 ")


def test_notes_search_and_export(play, gravelight, saves_folder):
    play("2", "/note Mind the stairs", "/note Not this", "/erase 2", "1")
    typed = "/journal\n/search STAIRS\n/read 3\n/story 1\n/export\n"
    told = gravelight("play", "--load", "autosave", "--plain", typed=typed).stdout
    assert "Your notes:\n  1. Mind the stairs (The hall)\n\nFound in 3 places." in told
    around, last = told.split("3. The hall: A diary: It is under the stairs.")[1].rsplit("> H", 1)
    assert ("> Read" in around, "rolled" in last, "diary" in last) == (True, True, False)
    assert "Mind the stairs" in (saves_folder / "tiny-1.md").read_text(encoding="utf-8")


def test_a_long_list_comes_a_few_at_a_time(play):
    before, after = play(*["2"] * 17, "/history", "/more").split("there are 2 to come.")
    assert ("15. Read" in before, "16. Read" in before, "17. Read" in after) == (True, False, True)


def test_another_save_is_loaded_in_mid_game(play):
    told = play("/load", "/save early", "2", "/load", "9", "2", "/journal", "/jornal", "/retry")
    assert "There are no saves yet." in told
    assert "Tiny · Paul\n  1. Autosave: The hall · " in told
    assert "  2. early: The hall · " in told
    assert "give the save's number, from 1 to 2" in told
    assert "Nothing has been found yet." in told
    assert "did you mean /journal?" in told
    assert "this game is not over" in told


def test_the_library_begins_a_game_continues_it_and_counts_its_ending(browse, saves_folder):
    told = browse("{house}", "2 2", "99", "2", "/ironman", "/dice", "", "1", "07", "/library")
    assert "     A small house.\n" in told
    assert "     Content: damp\n     Endings found: 0 of 1" in told
    assert "twice" in told
    assert "1. Continue\n     Tiny · The hall" in told
    save = Saves(saves_folder).find("autosave")
    assert (len(save.label.party), save.case.ironman) == (1, True)
    assert "Endings found: 1 of 1 · Outside (victory)" in browse("1", "3", "")
    assert "Real dice are on" in browse("{house_after_continue}")


def test_the_roster_is_kept_and_its_people_can_go(browse, saves_folder):
    roster = Saves(saves_folder).roster
    browse("/roster", "/random", "/export 1", "/retire 1", "yes")
    assert roster.read().living == {}
    exported = next(roster.exports.glob("*.toml"))
    told = browse("/roster", f"/import {exported}", "/back", "{house}", "1", "", "2")
    (id,) = roster.read().living
    assert "from your roster" in told
    assert Saves(saves_folder).find("autosave").case.from_roster == (id,)


def test_a_broken_adventure_or_settings_file_leaves_the_library_open(browse, house, saves_folder):
    house.write_text(house.read_text().replace('goto = "out"', 'goto = "owt"'))
    assert "This cannot be opened." in browse("{house}")
    (saves_folder / "settings.toml").write_text("theme = ")
    told = browse()
    assert "settings.toml:1" in told
    assert "Warwick House" in told


def test_a_save_that_is_exported_goes_on_in_another_folder(gravelight, write_story, tmp_path):
    story = write_story(HOUSE)
    gravelight("play", story, "--plain", "--party", "teri-yih", typed="Read\n/load\n/export 1\n")
    [carried] = (tmp_path / "saves/to-carry").iterdir()
    options = "--plain", "--load", carried, "--saves", tmp_path / "other"
    assert "under the stairs" in gravelight("play", story, *options, typed="/journal\n").output
