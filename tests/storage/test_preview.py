import pytest

from gravelight.core.errors import BadAnswer
from gravelight.core.events import Check
from gravelight.core.narration import transcribe
from gravelight.play.preview import Move, Preview
from gravelight.play.saves import Saves

STORY = """
    [vars]
    lit = false
    steps = 0
    [nodes.start]
    text = "A door."
    choices = [{ text = "Open it", goto = "hall" }, { text = "Open it wide", goto = "vault" }]
    [nodes.hall]
    text = "A hall."
    choices = [
      { text = "Pace", add.steps = 1 },
      { text = "Heave", check = "STR", on.L = "vault", on.failure = [{ say = "It holds." }] },
      { text = "Fight", fight = { foes = "ghost", fear = false, surprise = false } },
      { text = "Read", when = "lit" },
    ]
    [nodes.vault]
    text = "A vault."
    ending = "victory"
"""


@pytest.fixture
def preview(start):
    playing = Preview.begin(start(STORY))
    for answer in ("Open it", "Pace", "Pace"):
        playing.answer(answer)
    return playing


def test_a_reload_replays_the_answers_into_the_new_text(preview, write_story):
    write_story(STORY.replace("A hall.", "A long hall.").replace("steps = 1", "steps = 5"))
    assert preview.reload() == "Reloaded, and replayed 3 answers."
    assert (preview.game.vars["steps"], "A long hall." in transcribe(preview.page)) == (
        10,
        True,
    )


def test_a_reworded_choice_still_fits(preview, write_story):
    write_story(STORY.replace('"Open it"', '"Push it"'))
    preview.reload()
    assert (preview.game.node, preview.game.vars["steps"]) == ("hall", 2)


def test_replay_stops_where_an_answer_no_longer_fits_and_an_undone_edit_brings_it_back(
    preview, write_story
):
    write_story(STORY.replace('"Pace",', '"Pace", once = true,'))
    assert preview.reload() == "Reloaded. Answer 3 of 3, 'Pace', no longer fits."
    write_story(STORY)
    preview.reload()
    assert preview.game.vars["steps"] == 2


def test_a_removed_choice_is_not_taken_for_a_longer_one(preview, write_story):
    write_story(STORY.replace('{ text = "Open it", goto = "hall" }, ', ""))
    preview.reload()
    assert preview.game.node == "start"


def test_a_fault_leaves_the_game_going(preview, write_story):
    write_story(STORY.replace('goto = "hall"', 'goto = "hal"'))
    preview.reload()
    preview.answer("Pace")
    assert ("did you mean 'hall'" in preview.fault, preview.game.vars["steps"]) == (True, 3)
    write_story(STORY)
    preview.reload()
    assert (preview.fault, preview.game.vars["steps"]) == ("", 3)


def test_an_authors_moves_are_replayed_too(preview):
    preview.answer("Fight")
    preview.cheat(Move("jump", "hall"))
    preview.cheat(Move("set", "lit", "true"))
    for _ in range(2):
        assert preview.game.board() is None
        assert preview.game.prompt.options[-1].label == "Read"
        preview.reload()
    preview.go_back(2)
    assert preview.game.board() is not None


@pytest.mark.parametrize(
    ("outcome", "node"), [("failure", "hall"), ("L", "vault"), ("c", "vault"), ("success", "vault")]
)
def test_a_forced_outcome_is_taken_once_with_no_dice(preview, outcome, node):
    preview.cheat(Move("force", outcome))
    preview.answer("Pace")
    events = preview.answer("Heave")
    assert (preview.game.node, preview.game.position.state.rigged) == (node, None)
    assert not any(isinstance(event, Check) for event in events)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (Move("jump", "valt"), "did you mean 'vault'"),
        (Move("set", "step", "1"), "did you mean 'steps'"),
        (Move("set", "steps", "many"), "not a whole number"),
        (Move("force", "sucess"), "did you mean 'success'"),
    ],
)
def test_a_wrong_move_is_refused_and_not_kept(preview, move, message):
    with pytest.raises(BadAnswer, match=message):
        preview.cheat(move)
    assert len(preview.moves) == 3


def test_it_is_never_autosaved(preview, saves_folder):
    Saves(saves_folder).autosave(preview)
    assert not saves_folder.exists()


def test_plain_mode_has_the_authors_commands(gravelight, write_story):
    typed = "/jump vault\n/back\n1\n/set steps 7\n/vars\n/force success\nheave\n/restart\n"
    shown = gravelight("play", write_story(STORY), "--watch", "--plain", typed=typed).stdout
    assert "adventure.toml:12\nlit = false\nsteps = 7" in shown
    assert (shown.count("*** Victory ***"), shown.count("A door.")) == (2, 3)
