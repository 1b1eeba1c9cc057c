from dataclasses import replace

import pytest

from gravelight import Game, load_adventure
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves

STORY = """
    [nodes.start]
    text = "A door."
    [[nodes.start.choices]]
    text = "Speak"
    ask = "What name?"
    on.mercy = "cellar"
    [[nodes.start.choices]]
    text = "Go down"
    goto = "cellar"
    [nodes.cellar]
    text = "A cellar."
    choices = [{ text = "Leave", goto = "end" }]
    [nodes.end]
    text = "Out."
    ending = "victory"
"""


@pytest.fixture
def saved(write_story, saves_folder, tmp_path, monkeypatch):
    """A save at the door, one in mid-speech, one in the cellar, and one of another adventure."""
    monkeypatch.chdir(tmp_path)
    path, other = write_story(STORY), tmp_path / "other.toml"
    other.write_text(path.read_text().replace('"tiny"', '"other"'))
    games = {"door": (path,), "speech": (path, "Speak"), "cellar": (path, "Go"), "x": (other,)}
    for name, (adventure, *answers) in games.items():
        playthrough = Playthrough.begin(Game.start(load_adventure(adventure), seed=1))
        for answer in answers:
            playthrough.answer(answer)
        Saves(saves_folder).save(playthrough, name)
    return lambda: {path: path.read_bytes() for path in saves_folder.iterdir() if path.is_file()}


def test_rewording_breaks_no_save(saved, gravelight, write_story):
    write_story(STORY.replace("A door.", "An oak door.").replace("What name?", "Who?"))
    result = gravelight("check", ".", "--saves", "saves", "--strict")
    assert result.exit_code == 0
    assert "3 whole, 0 rewound, 0 refused" in result.output


def test_each_save_is_told_apart_and_nothing_is_written(
    saved, gravelight, write_story, saves_folder, snapshot
):
    (saves_folder / "torn.save.toml").write_text("format = 1")
    write_story(STORY.replace("cellar", "crypt"))
    lost = Saves(saves_folder).find("cellar")
    progress = replace(lost.progress, log="", state={**lost.progress.state, "visits": {}})
    replace(lost, path=saves_folder / "lost.save.toml", progress=progress).write()
    before = saved()
    result = gravelight("check", ".", "--saves", "saves")
    assert (result.exit_code, saved()) == (1, before)
    assert result.output.replace("\\", "/") == snapshot


def test_a_rewound_save_is_only_a_warning(saved, gravelight, write_story):
    write_story(STORY.replace("on.mercy", "on.pity"))
    result = gravelight("check", ".", "--saves", "saves")
    assert result.exit_code == 0
    assert "2 whole, 1 rewound, 0 refused" in result.output


def test_saves_are_not_tried_on_a_story_that_does_not_load(saved, gravelight, write_story):
    write_story(STORY + "txet = 1")
    assert "--saves was skipped" in gravelight("check", ".", "--saves", "saves").output


def test_a_missing_folder_is_wrong_usage(gravelight, tmp_path):
    assert gravelight("check", "warwick-house", "--saves", tmp_path / "gone").exit_code == 2
