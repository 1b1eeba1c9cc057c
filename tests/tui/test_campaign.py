"""Making a character, the roster and banking, at the smallest size."""

import pytest

from gravelight.play import banking
from gravelight.play.playthrough import Playthrough
from gravelight.storage.library import bundled
from gravelight.storage.roster import Roster

ROSTER = str(len(bundled()) + 2)  # its key in the library, after free play
STORY = """
    [nodes.start]
    text = "Here."
    choices = [
      { text = "Win", do = [{ hurt.wound = "light" }, { defeat = "ghoul" }], goto = "home" },
      { text = "Fall", kill = "lead", goto = "home" },
    ]
    [nodes.home]
    text = "Home."
    ending = "victory"
"""


@pytest.fixture
def roster(saves_folder):
    return Roster(saves_folder)


def test_making_an_envoy(at_the_app, roster, screen_snapshot):
    async def script(player):
        async def see(name, *keys):
            await player.press(*keys)
            assert player.screen == screen_snapshot(name=name)

        await see("empty", ROSTER)
        await see("abilities", "n", "1", "1", "2", "escape", "1")
        while "Spend" not in player.screen:
            await player.press("1")
        await see("skills", "1")
        while "Name" not in player.screen:
            await player.press("1")
        await see("background", *"Qi[/]", "enter", "enter", "1", "3", "0", "enter")
        await see("roster", "d")

    at_the_app(script)
    assert roster.read().living["qi"].member.background == {"age": "30"}


def test_leaving_half_way_keeps_nothing(at_the_app, roster):
    async def script(player):
        await player.press(ROSTER, "n", "1", "q", "y")
        assert "No one is here yet" in player.screen

    at_the_app(script)
    assert not roster.path.exists()


def test_one_key_makes_a_random_envoy_who_leads_the_party(at_the_app, roster):
    async def script(player):
        await player.press("1", "r", "enter")
        (made,) = roster.read().living.values()
        assert player.app.screen.game.party[0] == made.member

    at_the_app(script)


def test_the_key_that_ends_a_sitting_does_nothing_more(at_the_app, roster):
    async def script(player):
        await player.press(ROSTER, "n", "r")

    at_the_app(script)
    assert len(roster.read().living) == 1


def test_from_an_ending_to_the_next_case(at_the_app, start, roster, screen_snapshot):
    async def script(player):
        await player.press("1", "q")
        assert "Continue" in player.screen
        await player.press("1")
        await player.click_on("bank this ending")
        assert player.screen == screen_snapshot(name="between")
        await player.press("1", "1", "2", "1")
        assert player.screen == screen_snapshot(name="training")
        await player.press("b", "d")
        assert "Continue" not in player.screen
        await player.press("1", "enter")
        (paul,) = player.app.screen.game.party
        assert (paul.abilities.strength, paul.insight, paul.body.wounds) == (69, 100, ())

    at_the_app(script, Playthrough.begin(start(STORY)))


def test_a_death_is_retried_and_then_mourned(at_the_app, start, roster):
    async def script(player):
        await player.press("2", "g")
        assert "Paul 48·70" in player.screen
        await player.press("2", "h")
        assert "In memoriam. Died in Tiny." in player.screen
        await player.press("t", "d", "enter", "escape", "h")
        assert "banked already" in player.screen

    at_the_app(script, Playthrough.begin(start(STORY)))
    assert len(roster.read().memorial) == 1


def test_a_veteran_is_replaced_only_on_a_yes(at_the_app, start, roster):
    earlier = Playthrough.begin(start(STORY))
    earlier.answer("Win")
    banking.bank(roster, earlier)

    async def script(player):
        await player.press("2", "h", "enter")
        assert "Paul Wysocki has changed" in player.screen
        await player.press("n")
        assert roster.read().living
        await player.press("h", "y")
        assert not roster.read().living

    at_the_app(script, Playthrough.begin(start(STORY)))


def test_retiring_and_importing(at_the_app, roster):
    async def script(player):
        await player.press(ROSTER, "r")
        before = roster.read().living
        await player.press("d", "y")
        assert not roster.read().living
        await player.press("i")
        player.app.screen.query_one("Input").value = str(next(roster.exports.glob("*.toml")))
        await player.press("enter")
        assert roster.read().living == before

    at_the_app(script)


def test_a_damaged_roster_is_named_and_the_ready_made_still_play(at_the_app, roster):
    roster.path.parent.mkdir()
    roster.path.write_text("format = 1\nbanked = 3\n")

    async def script(player):
        await player.press("1")
        assert "The roster cannot be read" in player.screen
        await player.press("escape", "enter")
        assert len(player.app.screen.game.party) == 4

    at_the_app(script)
