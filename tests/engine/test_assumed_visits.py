"""Coming into a visited scene by a start, a jump or an edit, and not by its visit."""

import pytest

from gravelight import Game, load_adventure
from gravelight.engine import cheats
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from tests.engine.test_visits import told

STORY = """
    [routines.knock]
    do = [{ visit = "door" }, { say = "Knocked." }]
    [nodes.start]
    text = "A train."
    goto = "street"
    [nodes.street]
    text = "A street."
    choices = [{ text = "Knock", do = [STEP, { say = "Done." }] }, { text = "Go", goto = "end" }]
    [nodes.door]
    text = "A door."
    choices = [{ text = "Go in", goto = "hall" }]
    [nodes.hall]
    text = "A hall."
    choices = [{ text = "Leave", back = true }]
    [nodes.end]
    text = "Away."
    ending = "other"
"""
VISITING = STORY.replace("STEP", '{ visit = "door" }')


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ('{ if = "true", then = [{ visit = "door" }, { say = "Then." }] }', ["Then.", "Done."]),
        ('{ call = "knock" }', ["Knocked.", "Done."]),
    ],
)
def test_a_start_goes_back_to_the_very_step_after_the_visit(write_story, step, said):
    story = STORY if "call" in step else STORY.replace('{ visit = "door" }, ', "")
    game = Game.start(load_adventure(write_story(story.replace("STEP", step))), start="hall")
    assert told(game, "Leave") == said
    assert game.node == "street"


def test_a_start_in_a_triggers_scene_goes_back_to_a_node_with_choices(write_story):
    story = STORY.replace("STEP, ", "").replace("[routines.knock]", '[triggers.t]\nevery = "1h"')
    game = Game.start(load_adventure(write_story(story)), start="hall")
    assert told(game, "Leave") == ["Knocked."]
    assert game.node == "street"


def test_a_jump_into_a_scene_can_go_back(start):
    game = start(STORY.replace("STEP", '{ call = "knock" }'))
    cheats.jump(game, "hall")
    assert told(game, "Leave") == ["Knocked.", "Done."]


@pytest.fixture
def reloaded(start, write_story, saves_folder):
    """Save after some answers, edit the story, and load."""

    def reload(story, answers, edited, *, keeps_log=True):
        playthrough, saves = Playthrough.begin(start(story)), Saves(saves_folder)
        for answer in answers:
            playthrough.answer(answer)
        saves.autosave(playthrough)
        if not keeps_log:
            playthrough.log.path.unlink()
        write_story(edited)
        return saves.load(saves.find("autosave"))

    return reload


@pytest.mark.parametrize("keeps_log", [True, False])
def test_a_save_in_a_scene_that_has_since_become_a_visit_opens_outside_it(reloaded, keeps_log):
    before = VISITING.replace("visit =", "goto =").replace("back = true", 'goto = "street"')
    loaded = reloaded(before, ["Knock", "Go in"], VISITING, keeps_log=keeps_log)
    assert loaded.game.node == "street"
    assert told(loaded.game, "Knock", "Go in", "Leave")[-1] == "Done."


def test_a_scene_that_play_also_goes_to_opens_whole(reloaded):
    story = VISITING.replace('"Go", goto = "end"', '"Go", goto = "hall"')
    loaded = reloaded(story, ["Go"], story)
    assert (loaded.game.node, loaded.rewound) == ("hall", "")


def test_a_save_with_no_log_leaves_a_visit_that_no_longer_fits(reloaded):
    edited = VISITING.replace('Done." }', 'Done." }, { time = "1h" }')
    loaded = reloaded(VISITING, ["Knock", "Go in"], edited, keeps_log=False)
    assert loaded.game.node == "street"
