"""The panels for the map and the leads."""

import pytest

from gravelight.core.maps.atlas import Atlas, Room, Storey
from gravelight.engine.leads import open_leads, with_hint
from gravelight.play.playthrough import Playthrough
from gravelight.tui.screens.atlas import MapPanel
from gravelight.tui.screens.leads import LeadsPanel
from tests.adventures.test_warwick_house_bearings import atlas_of, toured

STORY = """
[leads.first]
text = "Mind the [/] step."
hints = ["Look [b]down.", "Look again."]

[leads.second]
text = "Find the cat."
hints = "Listen."

[nodes.start]
place = "[/] hall"
text = "A hall."
choices = [{ text = "Go [/] out", goto = "end" }]

[nodes.end]
text = "Out."
ending = "other"
"""


async def push(player, panel):
    await player.app.push_screen(panel)
    await player.settle()


@pytest.mark.parametrize("size", [(80, 24), (200, 60)])
def test_the_map_opens_at_the_party_and_goes_a_floor_at_a_time(at_the_app, size):
    played = toured()
    before = played.game.position

    async def script(player):
        await push(player, MapPanel(atlas_of(played)))
        assert "Map: Under the roof" in player.screen
        assert "@ You are here: The attic" in player.screen
        await player.press("pagedown")
        assert "West bedroom" in player.screen
        await player.press("down")
        for name in ("Pantry", "Kitchen", "Library", "Hall", "Vestibule", "Parlor", "Lawn", "▲"):
            assert name in player.screen
        await player.pilot.resize_terminal(60, 14)
        await player.settle()
        assert "[Pantry]" in player.screen
        await player.press("m")
        assert not isinstance(player.app.screen, MapPanel)

    at_the_app(script, played, size)
    assert played.game.position == before


def test_a_map_too_large_starts_at_the_party_and_scrolls(at_the_app, start):
    ways = tuple(f"Way {n}" for n in range(8))
    rooms = [Room(f"R{x}x{y}", (x, y)) for x in range(12) for y in range(14)]
    rooms[-1] = Room("Last", (11, 13), here=True, untaken=ways)

    async def script(player):
        await push(player, MapPanel(Atlas((Storey("", tuple(rooms)),))))
        assert "[@Last?]" in player.screen
        assert "R0x0" not in player.screen
        assert "Way 7" not in player.screen
        await player.press(*["left"] * 6, *["up"] * 4, "space")
        assert "[R0x0]" in player.screen
        assert "Way 7" in player.screen

    at_the_app(script, Playthrough.begin(start(STORY)))


def test_brackets_are_not_markup_and_empty_panels_say_so(at_the_app, start):
    played = Playthrough.begin(start(STORY))

    async def script(player):
        await push(player, MapPanel(atlas_of(played)))
        assert "? [/] hall: Go [/] out" in player.screen
        await push(player, MapPanel(Atlas()))
        await player.press("pageup", "left", "space")
        assert "are drawn here" in player.screen
        await push(player, LeadsPanel([], None))
        await player.press("h", "1", "pagedown")
        assert "No lead is open." in player.screen

    at_the_app(script, played)


def test_only_h_gives_a_hint_and_one_at_a_time(at_the_app, start):
    played, hinted = Playthrough.begin(start(STORY)), {}

    def leads():
        return open_leads(played.game._halt.run, hinted)

    def hint(id):
        hinted.update(with_hint(leads(), hinted, id))
        return leads()

    async def script(player):
        await push(player, LeadsPanel(leads(), hint))
        await player.press("2", "1")
        assert "Mind the [/] step." in player.screen
        assert "Look" not in player.screen
        await player.press("h")
        assert "Hint 1: Look [b]down." in player.screen
        assert "Look again" not in player.screen
        await player.click_on("Find the cat")
        await player.press("h", "h")
        assert "Hint 1: Listen." in player.screen
        await player.press("enter")
        assert not isinstance(player.app.screen, LeadsPanel)

    at_the_app(script, played)
    assert (hinted, played.turn) == ({"first": 1, "second": 1}, 0)
