"""The library: the player's folders, broken adventures, and endings found."""

from dataclasses import replace

import pytest

from gravelight.storage import library
from gravelight.storage.endings import Endings
from gravelight.storage.library_entries import examined_entries, quick_entries
from gravelight.storage.settings import STILL, SettingsFile

PAST_THE_BUNDLED = ["down"] * (1 + len(library.bundled()))  # and "A new case"
CRYPT = """format = 1
id = "crypt"
title = "The [/] Crypt"
system = "chill"
start = "start"
summary = "Down we go."
content_notes = ["rats", "damp"]
[nodes.start]
text = "Steps."
choices = [{ text = "Up", goto = "up" }, { text = "Down", goto = "down" }]
[nodes.up]
title = "Daylight"
text = "Out."
ending = "victory"
[nodes.down]
title = "Walled in"
text = "In."
ending = "defeat"
"""


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own/crypt").mkdir(parents=True)
    (tmp_path / "own/crypt/adventure.toml").write_text(CRYPT)
    return tmp_path / "own"


def test_a_folder_is_added_remembered_and_removed(at_the_app, own, saves_folder, monkeypatch):
    async def add(player):
        await player.press("f", *"no", "enter")
        assert "cannot read the folder no" in player.screen
        await player.press("ctrl+u", *"own", "enter", "escape", *PAST_THE_BUNDLED)
        for words in ("The [/] Crypt  CHILL", "Down we go.", "Content: rats, damp", "0 of 2"):
            assert words in player.screen

    async def remove(player):
        assert "[/] Crypt" in player.screen
        await player.press("f", "down", "d", "escape")
        assert "[/] Crypt" not in player.screen

    monkeypatch.chdir(own.parent)
    at_the_app(add)
    assert SettingsFile(saves_folder).read().folders == (str(own),)
    at_the_app(remove, settings=None)
    assert SettingsFile(saves_folder).read().folders == ()
    assert (own / "crypt/adventure.toml").is_file()


def test_a_broken_adventure_shows_its_fault_and_opens_once_mended(at_the_app, own):
    path = own / "crypt/adventure.toml"
    path.write_text(CRYPT.replace('goto = "up"', 'goto = "upp"'))

    async def script(player):
        await player.press(*PAST_THE_BUNDLED)
        assert "Crypt  cannot be opened" in player.screen
        assert "'upp'" in player.screen
        path.write_text(CRYPT)
        await player.press("enter")
        assert "Who goes?" in player.screen
        await player.press("escape")
        assert "Crypt  CHILL" in player.screen

    at_the_app(script, settings=replace(STILL, folders=(str(own),)))


def test_only_the_endings_found_are_named(at_the_app, own):
    async def script(player):
        await player.press(*PAST_THE_BUNDLED, "enter", "enter")
        await player.press("1")
        await player.press("q")
        await player.press(*PAST_THE_BUNDLED)
        assert "Endings found: 1 of 2 · Daylight (victory)" in player.screen
        assert "Walled in" not in player.screen

    at_the_app(script, settings=replace(STILL, folders=(str(own),)))


def test_bots_and_authors_find_no_endings(gravelight, own, saves_folder):
    crypt, party = own / "crypt", ("--party", "paul-wysocki")
    assert "Daylight" in gravelight("play", crypt, *party, "--plain", "--watch", typed="1\n").output
    assert gravelight("playtest", crypt, "--runs", 4, "--jobs", 1).exit_code == 0
    assert Endings(saves_folder).read() == {}
    for answer in ("1\n", "2\n", "1\n"):
        gravelight("play", crypt, *party, "--plain", typed=answer)
    assert set(Endings(saves_folder).read()["crypt"]) == {"up", "down"}


def test_what_a_folder_holds(own):
    (own / "single.toml").write_text(CRYPT.replace("The [/] Crypt", "Single"))
    (own / "torn.toml").write_text('title = "Torn')
    (own / "pyproject.toml").write_text('[project]\ntitle = "Not one"')
    (own / "a.flow.toml").write_text('title = "A flow"')
    volumes = list(examined_entries(map(str, (own, own / "crypt", own / "gone"))))[
        len(library.bundled()) :
    ]
    assert [(each.title, bool(each.fault)) for each in volumes] == [
        ("The [/] Crypt", False),
        ("Single", False),
        ("torn", True),
        ("gone", True),
    ]


def test_a_glance_loads_no_adventure(own, monkeypatch):
    monkeypatch.delattr(library, "load")
    assert quick_entries([str(own)])[-1].summary == "Down we go."


def test_the_library_opens_in_plain_mode(gravelight):
    assert "Endings found: 0 of 4" in gravelight("--plain", typed="").output
