import pytest

from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from tests.tui.conftest import FULL_VIEW

HALL = """
    [vars]
    knocks = 0
    [nodes.start]
    title = "[/] Hall"
    text = "[b]Bare[/b] boards."
    choices = [
      { text = "[/] Knock", add.knocks = 1 },
      { text = "Locked", when = "false", locked = "[/] No" },
      { text = "Speak", ask = "[/] What name?", on.casket = [{ say = "It opens." }] },
      { text = "Heave", check = "strength" },
      { text = "Fight", fight = { foes = ["ghost"], fear = false, surprise = false } },
      { text = "Break", add.knocks = "1 / 0" },
    ]
"""


@pytest.fixture
def hall(start):
    return Playthrough.begin(start(HALL))


def test_from_the_library_to_a_game_and_back_by_continue(at_the_app, saves_folder):
    async def script(player):
        await player.press("1", "space")
        await player.click_on("Teri Yih")
        await player.click_on("Begin")
        await player.press("1")
        page = player.screen
        assert "Smythe 50·66  Samuels 56·56  Cindy 46·64  Teri 48·58" in page
        await player.press("q")
        await player.click_on("Continue")
        assert "─ Leads" in player.screen
        await player.press("escape")
        assert player.screen == page

    at_the_app(script)
    assert len(Saves(saves_folder).listing()[0]) == 1


def test_choosing_by_number_by_arrows_and_by_mouse(at_the_app, hall):
    async def script(player):
        assert "[b]Bare[/b] boards." in player.screen
        await player.press("1", "enter", "9")
        await player.click_on("Locked")
        await player.click_on("1  [/] Knock")
        assert hall.game.vars == {"knocks": 3}
        await player.press("down", "enter")
        assert hall.game.prompt.text == "[/] What name?"

    at_the_app(script, hall)


def test_a_typed_answer_keeps_its_letters_until_escape(at_the_app, hall):
    async def script(player):
        await player.press("2", "escape", "t")
        assert "Action Table" in player.screen
        await player.press("escape", "escape", *"casket", "enter")
        assert "It opens." in player.screen

    at_the_app(script, hall)


def test_real_dice_are_typed_in(at_the_app, start):
    playthrough = Playthrough.begin(start(HALL, real_dice=True))

    async def script(player):
        await player.press("3", *"101", "enter")
        assert "not a number from 1 to 100" in player.screen
        await player.press("c")
        assert "Abilities" in player.screen
        await player.press("c", *"00", "enter")
        assert "Strength 68, rolled 100 → failure" in player.screen

    at_the_app(script, playthrough, settings=FULL_VIEW)


def test_a_fight_is_saved_and_resumed_and_panels_leave_it_alone(at_the_app, hall):
    async def script(player):
        await player.press("4")
        await player.click_on("Move…")
        position, page = hall.game.position, player.screen
        await player.press("c", "c", "t", "t", "j", "j", "?", "?", "s", *"mid", "enter")
        assert hall.game.position == position
        player.app.clear_notifications()
        await player.press("b", "a", "l")
        await player.click_on("mid")
        assert player.screen == page

    at_the_app(script, hall)


def test_replacing_a_save_asks_first(at_the_app, hall, saves_folder):
    async def script(player):
        await player.press("s", "enter", "1", "s", "enter")
        assert "Save again to replace it" in player.screen
        assert Saves(saves_folder).find("hall").progress.turn == 0
        await player.press("enter")
        assert Saves(saves_folder).find("hall").progress.turn == 1

    at_the_app(script, hall)


def test_a_damaged_save_is_listed_with_its_fault(at_the_app, saves_folder):
    saves_folder.mkdir()
    (saves_folder / "torn.save.toml").write_text("format = 1\n[lab")

    async def script(player):
        await player.press("l")
        assert "torn.save.toml  this save is damaged" in player.screen
        await player.press("enter")
        assert "torn.save.toml:2:" in player.screen

    at_the_app(script)


def test_a_fault_in_the_story_is_shown_and_play_goes_on(at_the_app, hall):
    async def script(player):
        await player.press("5")
        assert "The adventure has a fault here" in player.screen
        await player.press("escape", "1")
        assert hall.game.vars == {"knocks": 1}

    at_the_app(script, hall)


def test_a_failed_autosave_is_said_and_play_goes_on(at_the_app, hall, saves_folder):
    saves_folder.write_text("a file, where the folder should be")

    async def script(player):
        await player.press("1")
        assert "Not autosaved" in player.screen
        assert hall.game.vars == {"knocks": 1}

    at_the_app(script, hall)


def test_a_long_page_starts_at_its_top_and_space_reads_on(at_the_app, start):
    text = "\\n\\n".join(f"Line {number}." for number in range(1, 16))
    fight = 'fight = { foes = ["ghost"], fear = false, surprise = false }'
    game = start(f'[nodes.start]\ntext = "{text}"\n{fight}\nending = "other"')

    async def script(player):
        assert all(
            words in player.screen for words in ("Line 1.", "▼ Space for more", "Run for it")
        )
        await player.press("space")
        assert "Line 9." in player.screen
        assert "Run for it" not in player.screen
        await player.press("space", "space")
        assert all(words in player.screen for words in ("Line 15.", "Run for it"))

    at_the_app(script, Playthrough.begin(game), settings=FULL_VIEW)


def test_a_fault_is_written_as_a_flow_that_shows_it(at_the_app, hall, saves_folder, gravelight):
    async def script(player):
        await player.press("1", "5", "escape", "w")
        assert "This game is written as a flow" in player.screen

    at_the_app(script, hall)
    result = gravelight("run", saves_folder / "tiny-1.flow.toml")
    assert (result.exit_code, "divides by zero" in result.stderr) == (1, True)
    assert "> [/] Knock" in result.stdout
