"""A published page, opened from disk with the network off, as its player sees it."""

import re
from random import Random

import pytest
from page_tab import Tab

from gravelight import Game, load_adventure
from gravelight.core.events import Event
from gravelight.core.narration import transcribe
from gravelight.core.prompts import OptionPrompt
from gravelight.engine.fight_menu import is_in_a_fight
from gravelight.engine.party import suggested_party
from gravelight.play.carried_saves import copy_into
from gravelight.play.flows.runner import run_flow
from gravelight.play.flows.writer import write_game
from gravelight.play.history import History
from gravelight.play.playthrough import Playthrough
from gravelight.storage.characters import Character
from gravelight.storage.library import bundled
from gravelight.storage.save_file import SaveFile

MARKUP = """</script><img src=x onerror="window.ran=1"><!-- $title &amp; [b]"""
LODGER = f"""
format = 1
id = "lodger"
title = '''Lodger {MARKUP}'''
summary = '''Summary {MARKUP}'''
author = '''Author {MARKUP}'''
content_notes = ['''Notes {MARKUP}''']
system = "chill"
start = "landing"

[nodes.landing]
text = '''Someone is pacing. {MARKUP}'''
choices = [{{ text = '''Knock {MARKUP}''', goto = "room" }}]

[nodes.room]
text = "The dust is unmarked."
choices = [{{ text = "Look up", goto = "ceiling" }}, {{ text = "Leave", goto = "landing" }}]

[nodes.ceiling]
text = "The footprints are on the ceiling."
choices = [{{ text = "Run", goto = "street" }}]

[nodes.street]
text = "You do not go back."
ending = "other"
"""
REFUSE = "() => { throw new DOMException('refused', 'QuotaExceededError') }"
IMPORT_ALL = """
import importlib, pkgutil, gravelight
faults = []
for each in (modules := [*pkgutil.walk_packages(gravelight.__path__, "gravelight.")]):
    try:
        importlib.import_module(each.name)
    except Exception as error:
        faults.append(f"{each.name}: {error!r}")
"\\n".join(faults) or len(modules)
"""


@pytest.fixture
def publish(gravelight, tmp_path):
    def write(*arguments, name="story.html"):
        done = gravelight("publish", *arguments, "-o", tmp_path / name)
        assert done.exit_code == 0, done.output
        assert "not compiled" not in done.output
        return tmp_path / name

    return write


@pytest.fixture
def lodger(publish, tmp_path):
    def write(*options, text=LODGER, name="story.html"):
        (tmp_path / "adventure.toml").write_text(text, "utf-8")
        return publish(tmp_path / "adventure.toml", *options, name=name)

    return write


@pytest.fixture
def offline(new_profile):
    return lambda *size, **options: new_profile(*size, offline=True, **options)


def short_game_with_a_fight():
    """Play at random, as the app would in a terminal, until a game is short and has a fight.

    Return its seed, its keys, which of those is in mid-fight, and the finished game.
    """
    adventure = load_adventure("warwick-house")
    for seed in range(500):
        played = Playthrough.begin(Game.start(adventure, suggested_party(adventure), seed=seed))
        random, keys, in_a_fight = Random(seed), [], []
        while isinstance(prompt := played.game.prompt, OptionPrompt) and len(keys) < 40:
            options = {prompt.key_for(each): each for each in prompt.options}
            in_a_fight += [len(keys)] if is_in_a_fight(prompt) else []
            keys.append(random.choice([key for key in options if len(key) == 1]))
            played.play(options[keys[-1]], auto_stops=True, asks_who=False)
        if played.game.ending and len(in_a_fight) >= 6:
            return seed, keys, in_a_fight[3], played
    raise AssertionError("no seed gives such a game")


def transcript_of(played):
    events: list[Event] = [
        e for turn in History(played.log).up_to(played.turn) for e in turn.events
    ]
    return transcribe(events, secrets=True)


def test_a_game_that_is_reloaded_in_mid_fight_ends_with_the_terminals_transcript(
    publish, offline, tmp_path
):
    seed, keys, mid_fight, in_the_terminal = short_game_with_a_fight()
    file = publish("warwick-house")
    assert file.stat().st_size < 12_000_000
    tab = Tab(offline(), file, seed)
    assert "A new case" not in tab.screen
    tab.begin()
    for key in keys[:mid_fight]:
        tab.answer(key)
    asked = tab.page.get_by_role("status", name="The choices").text_content()
    assert "Auto" in asked
    tab.reload()
    tab.until("Continue")
    tab.press("1", "h Hint")  # a game that is continued opens on its leads
    tab.press("Escape", "Sheet")
    assert tab.page.get_by_role("status", name="The choices").text_content() == asked
    for key in keys[mid_fight:]:
        tab.answer(key)
    tab.until("Play again")

    flow = tab.download("w", tmp_path)
    tab.press("j", "e Export")
    assert "Smythe's briefing" in tab.download("e", tmp_path).read_text("utf-8")
    tab.press("Escape", "Play again")
    tab.press("l", "Rename")
    save = copy_into(tmp_path, SaveFile.read(tab.download("e", tmp_path)))
    in_the_page = Playthrough.load(save)
    assert in_the_page.game.ending == in_the_terminal.game.ending
    assert transcript_of(in_the_page) == transcript_of(in_the_terminal)
    write_game(in_the_terminal, own_flow := tmp_path / "own.flow.toml")
    assert run_flow(flow).transcript == run_flow(own_flow).transcript
    assert {each.partition(":")[0] for each in tab.requests} <= {"file", "blob", "data"}
    assert {each for each in tab.requests if each.startswith("file")} == {file.as_uri()}


def test_an_authors_text_stays_text_in_a_narrow_window_and_for_a_screen_reader(lodger, offline):
    tab = Tab(offline(640, 720), lodger())
    page = tab.page
    assert page.title() == f"Lodger {MARKUP}"
    for word in ("Lodger", "Summary", "Author", "Notes"):
        assert f"{word} {MARKUP}" in page.locator("#cover").text_content()
    assert "Too small" not in (screen := tab.begin())
    assert '</script><img src=x onerror="window.ran=1">' in screen
    drawn = page.locator(".xterm-screen").bounding_box()
    assert 0 <= drawn["x"] <= 640 - drawn["width"] < 40
    assert f"Someone is pacing. {MARKUP}" in page.get_by_role("log").text_content()
    assert f"1. Knock {MARKUP}" in page.get_by_role("status", name="The choices").text_content()
    assert (page.locator("img").count(), page.evaluate("window.ran")) == (0, None)

    tab.press("s", "Save")
    page.evaluate("navigator.clipboard.writeText('pasted name')")
    tab.press("Control+v", "pasted name")
    tab.press("Enter", "Saved as “")

    assert tab.python(IMPORT_ALL) in range(400, 5000)  # so nothing that they need was left out

    page.get_by_role("button", name="Licences").click()
    licences = page.get_by_role("dialog").text_content()
    for words in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "The xterm.js authors"):
        assert words in licences
    assert all(len(each) > 500 for each in page.locator("dialog pre").all_text_contents())


def test_saves_go_to_the_newest_tab_and_to_a_new_edition_but_not_to_another_story(
    lodger, offline, tmp_path
):
    first = Tab(profile := offline(), lodger())
    first.press("s", "Theme")
    first.press("1", " light")
    first.press("Escape", "q Quit")
    first.press("r", "No one is here")
    first.press("r", "Export")
    character = first.download("x", tmp_path)
    first.press("Escape", "q Quit")
    first.begin()
    first.answer("1")

    other = Tab(profile, lodger(text=LODGER.replace('"lodger"', '"other"'), name="other.html"))
    assert "Continue" not in other.until("Roster")
    other.press("r", "No one is here")
    with other.page.expect_file_chooser() as chooser:
        other.page.keyboard.press("i")
    chooser.value.set_files(character)
    other.until(name := Character.read(character).member.name)
    assert first.page.locator("#cover").is_hidden()
    other.page.close()

    second = Tab(profile, lodger(text=LODGER.replace("footprints", "handprints")))
    first.page.get_by_text("opened in another tab").wait_for()
    assert first.page.get_by_role("button", name="Play here instead").is_visible()
    assert second.page.evaluate("gravelight.app.theme") == "light"
    second.press("r", name)
    second.press("Escape", "Continue")
    second.press("1", "The dust is unmarked")
    assert "The handprints are on the ceiling" in second.answer("1")

    # Even a tab that had not yet heard of the newer one could not write over it.
    first.python("open('/saves/stale', 'w').close()")
    first.page.evaluate("store.flush()")
    stored = second.page.evaluate(
        """new Promise((resolve) => indexedDB.open(store.name).onsuccess = ({ target }) => {
            const keys = target.result.transaction("files").objectStore("files").getAllKeys();
            keys.onsuccess = () => resolve(keys.result);
        })"""
    )
    assert "/saves/settings.toml" in stored
    assert "/saves/stale" not in stored

    # A write that fails is owned up to, and is made good by the next that does not.
    warning = second.page.get_by_role("alert")
    second.page.evaluate("void (put = IDBObjectStore.prototype.put)")
    second.page.evaluate(f"void (IDBObjectStore.prototype.put = {REFUSE})")
    second.press("s", "Name this save")
    second.answer("here\r")
    assert "Saved as" not in second.until("Not saved")
    assert warning.is_visible()
    second.page.evaluate("void (IDBObjectStore.prototype.put = put)")
    second.answer("1")
    warning.wait_for(state="hidden")


def test_refused_storage_is_warned_of_and_the_game_is_played_by_touch(lodger, offline, tmp_path):
    profile = offline(800, 600, has_touch=True, is_mobile=True)
    profile.add_init_script(f"IDBFactory.prototype.open = {REFUSE}")
    tab = Tab(profile, lodger())
    assert "not storing your saves" in tab.page.get_by_role("alert").inner_text()

    def tap(words, until):
        rows = tab.until(words).splitlines()
        row = next(n for n, each in reversed([*enumerate(rows)]) if words in each)
        drawn = tab.page.locator(".xterm-screen").bounding_box()
        across = (rows[row].index(words) + 1) / tab.page.evaluate("gravelight.terminal.cols")
        down = (row + 0.5) / len(rows)
        tab.page.wait_for_timeout(600)  # or it would be half of a double click
        tab.page.touchscreen.tap(
            drawn["x"] + drawn["width"] * across, drawn["y"] + drawn["height"] * down
        )
        tab.until(until)

    tap("1  Lodger", "Begin")
    tab.page.get_by_role("button", name="Enter").tap()
    tap("Knock", "The dust is unmarked")
    tab.press("s", "Name this save")
    tab.answer("here\r")
    assert "Saved as" not in tab.until("Not saved")
    tab.press("l", "Rename")
    assert SaveFile.read(tab.download("e", tmp_path)).label.adventure == "lodger"


def test_a_page_that_cannot_run_shows_its_cover_and_says_why(lodger, offline):
    file = lodger()
    without_scripts = offline(java_script_enabled=False).new_page()
    without_scripts.goto(file.as_uri())
    assert "needs JavaScript" in without_scripts.inner_text("#cover")
    assert without_scripts.get_by_role("heading", name="Lodger").is_visible()
    for lack in ("delete window.WebAssembly", f"WebAssembly.instantiateStreaming = async {REFUSE}"):
        (profile := offline()).add_init_script(lack)
        assert "This browser cannot run the story" in Tab(profile, file).page.inner_text("#cover")
    file.write_bytes(file.read_bytes()[:5_000_000])
    assert "This file is incomplete" in Tab(offline(), file).page.inner_text("#cover")


def test_the_whole_game_has_the_library_new_cases_free_play_and_saves_from_the_terminal(
    publish, offline, gravelight, saves_folder, tmp_path
):
    tab = Tab(offline(), publish())
    library = tab.until("Free play")
    assert all(load_adventure(id).header.title in library for id in bundled())
    assert tab.python(IMPORT_ALL) in range(500, 5000)  # so nothing that they need was left out
    assert tab.python("import anyascii; anyascii.anyascii('łæꜵ')") == "laeao"

    tab.press("n", "Begin")
    tab.press("Enter", "Take this case")
    tab.press("Enter", "Casebook")
    tab.press("b", "esc")
    tab.press("Escape", "Sheet")
    tab.press("q", "Continue")
    tab.press("Control+p")
    tab.answer("Free play\r")
    tab.until("For which rules?")
    tab.begin("Enter")
    tab.answer("roll 1d6+770\r")
    assert re.search("77[1-6]", tab.page.get_by_role("log").text_content())

    gravelight("play", "lych-way", "--plain", "--seed", 1, typed="1\n")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\0")
    tab.page.locator("#chooser").set_input_files(tmp_path / "photo.png")
    tab.until("photo.png is not one of Gravelight's files")
    tab.press("Escape")
    tab.press("Control+p")
    tab.answer("Load\r")
    tab.until("Rename")
    with tab.page.expect_file_chooser() as chooser:
        tab.page.keyboard.press("i")
    chooser.value.set_files(next(saves_folder.glob("*.save.toml")))
    tab.until("The Lych Way ·")

    tab.python("from gravelight.tui.screens import game; game.SavePanel = None")
    tab.press("Escape", "Sheet")
    assert "TypeError" in tab.download("s", tmp_path).read_text("utf-8")
    assert "is saved" not in tab.until("error-1.txt, from your browser's downloads")
