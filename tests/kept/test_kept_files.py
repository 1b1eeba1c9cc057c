"""The files beside this were written by earlier versions. Never regenerate or edit them."""

import shutil
from pathlib import Path

import pytest

from gravelight.engine.registry import installed_systems
from gravelight.play import banking
from gravelight.play.drafts import Draft
from gravelight.play.flows.runner import run_flow
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.characters import Character
from gravelight.storage.endings import Endings
from gravelight.storage.save_file import SaveFile
from gravelight.storage.settings import Settings, SettingsFile

KEPT = Path(__file__).parent / "format-1"


@pytest.fixture
def saves(tmp_path):
    return Saves(shutil.copytree(KEPT, tmp_path / "kept") / "saves")


def load(saves, name):
    return saves.load(saves.find(name))


def labels(playthrough):
    return [option.label for option in playthrough.game.prompt.options]


def test_every_save_opens_and_plays_on(saves):
    found, unreadable = saves.listing()
    assert (len(found), unreadable) == (6, [])
    for save in found:
        playthrough = saves.load(save)
        assert playthrough.rewound == "" or save.label.adventure == "warwick-house"
        assert (playthrough.game.prompt is None) == save.label.over
        if not save.label.over:
            playthrough.answer(playthrough.game.prompt.options[0])
            saves.autosave(playthrough)


def test_a_save_at_a_choice_has_all_that_was_done_and_can_be_undone(saves):
    playthrough = load(saves, "story")
    game = playthrough.game
    assert labels(playthrough) == ["Listen", "Go down", "Go home"]
    assert (game.vars, game.clock) == ({"knocks": 1}, "Day 2, 12:00 am")
    assert [each.title for each in game.documents()] == ["A luggage label"]
    assert [each.text for each in playthrough.notes] == ["Mind the straw"]
    playthrough.undo(0)
    assert labels(playthrough) == ["Knock", "Lift the stone", "Listen", "Go home"]


def test_a_save_in_mid_round_goes_on_with_the_same_dice(saves):
    playthrough = load(saves, "ice-house--fight")
    assert playthrough.game.prompt.text == "Paul: called shot"
    rolls = [event.roll for event in playthrough.answer("auto") if event.type == "check"]
    assert (rolls, playthrough.game.node) == ([44, 60, 46], "door")


def test_an_ironman_save_is_still_ironman(saves):
    playthrough = load(saves, "autosave-455517206d76")
    assert playthrough.case.ironman
    assert (playthrough.id, playthrough.turn) == ("455517206d76", 1)


def test_the_roster_endings_and_settings_open(saves):
    roll = saves.roster.read()
    assert list(roll.living) == ["odile-ingram", "paul-wysocki"]
    assert [grave.character.member.id for grave in roll.memorial] == ["robert-samuels"]
    assert banking.is_banked(saves.roster, load(saves, "autosave-0d7e0cb8f234"))
    assert Endings(saves.folder).read() == {"ice-house": {"home": "Home (victory)"}}
    wanted = Settings(theme="light", motion=False, guide_seen=True, folders=("stories",))
    assert SettingsFile(saves.folder).read() == wanted


def test_the_character_opens():
    character = Character.read(KEPT / "envoy.character.toml")
    assert (character.member.name, character.objections) == ("Harriet Ingram", [])


def test_the_flow_plays_its_adventure_to_the_end():
    played = run_flow(KEPT / "way.flow.toml")
    assert (played.faults, played.playthrough.game.ending) == ([], "victory")


# By rule system: the name in its character file, and the round and first gauge in its save.
OTHER_SYSTEMS = {
    "cryptcrawl": ("Linnet Alder", "Round 1", 34),
    "harn": ("Ansel Hollen", "Round 1", 50),
    "unisystem": ("Alma Dunphy", "Turn 3", 51),
}


@pytest.mark.parametrize("system", sorted(set(installed_systems()) - {"chill"}))
def test_every_other_system_has_a_character_and_a_fight_that_open(system):
    name, round, gauge = OTHER_SYSTEMS[system]
    character = Character.read(KEPT / system / "made.character.toml")
    assert (character.sheet.name, character.objections) == (name, [])
    playthrough = Playthrough.load(SaveFile.read(KEPT / system / "fight.save.toml"))
    game = playthrough.game
    assert playthrough.rewound == ""
    assert game.board().title.startswith(round)
    assert game.statuses()[0].gauges[0].value == gauge
    playthrough.answer("auto")
    assert game.board() is None
    playthrough.undo(0)
    assert labels(playthrough)[:2] == ["Meet it", "Go home"]


def test_a_half_made_character_goes_on_at_the_question_that_it_stopped_at(tmp_path):
    wizard = Draft.read(Path(shutil.copy(KEPT / "character-0.draft.toml", tmp_path))).wizard
    assert (wizard.answers, wizard.prompt.text.split()[0]) == (("roll",), "Strength")


@pytest.mark.parametrize("path", sorted(KEPT.glob("reworded/*.toml")), ids=lambda path: path.name)
def test_a_save_in_a_bundled_fight_that_has_been_added_to_opens_whole(path, tmp_path):
    playthrough = Playthrough.load(SaveFile.read(Path(shutil.copy(path, tmp_path))))
    assert not playthrough.rewound
    assert playthrough.game.node == path.name.removesuffix(".save.toml")
    assert playthrough.game.board()
