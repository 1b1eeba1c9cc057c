import json
import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gravelight import Game, GravelightError, load_adventure
from gravelight.core.narration import transcribe
from gravelight.core.prompts import NumberPrompt
from gravelight.play.playthrough import Playthrough
from gravelight.storage.folders import saves_folder as find_saves_folder
from gravelight.storage.save_file import SaveFile

CELLAR = """
    [vars]
    knocks = 0
    [nodes.start]
    title = "The door"
    text = "A door."
    choices = [
      { text = "Knock", once = true, add.knocks = 1 },
      { text = "Listen", check = "perception" },
      { text = "Go down", goto = "cellar" },
    ]
    [nodes.cellar]
    text = "Something looks up."
    fight = { foes = ["ghoul"], fear = false, surprise = false }
    goto = "start"
"""


@pytest.fixture
def played(start, saves):
    def play(*answers):
        playthrough = Playthrough.begin(start(CELLAR))
        for answer in answers:
            playthrough.answer(answer)
            saves.autosave(playthrough)
        return playthrough

    return play


def seen(playthrough):
    game = playthrough.game
    options = [(each.label, each.detail) for each in game.prompt.options] if game.prompt else None
    page = (playthrough.page, playthrough.new_from, playthrough.last_check)
    return page, options, game.statuses(), game.board(), game.clock


def labels(playthrough):
    return [option.label for option in playthrough.game.prompt.options]


def any_answer(prompt, chooser):
    if isinstance(prompt, NumberPrompt):
        return str(chooser.randint(prompt.lowest, prompt.highest))
    onward = [each for each in prompt.options if "give up" not in each.label.lower()]
    return chooser.choice(onward or prompt.options).id if prompt.options else "beam"


BRAWL = """
    clock = "1888-10-01 22:50"
    [vars]
    bells = 0
    [triggers.bell]
    every = "1h"
    do = [{ add.bells = 1 }, { fear = 3 }]
    [nodes.start]
    text = ""
    [[nodes.start.choices]]
    text = "Wait"
    do = [{ time = "90m" }, { pick = "Who wakes?" }, { check = "luck" }]
    [[nodes.start.choices]]
    text = "Fight"
    fight.foes = ["animated-corpse", "rat"]
    fight.goals.x = { text = "Pray", ends = false, do = [{ pick = "Who?" }] }
"""


@pytest.mark.parametrize("story", ["warwick-house", BRAWL], ids=["warwick-house", "brawl"])
def test_saving_and_loading_after_every_answer_changes_nothing(story, write_story, saves):
    adventure = load_adventure(write_story(story) if "\n" in story else story)

    @settings(max_examples=5)
    @given(seed=st.integers(0, 2**32), size=st.integers(1, 4), real_dice=st.booleans())
    def check(seed, size, real_dice):
        chooser = random.Random(seed)
        party = chooser.sample(list(adventure.context.names["characters"].ids), size)
        straight, reloaded = (
            Playthrough.begin(Game.start(adventure, party, seed=seed, real_dice=real_dice))
            for _ in range(2)
        )
        while straight.game.prompt and straight.turn < 40:
            answer = any_answer(straight.game.prompt, chooser)
            assert reloaded.answer(answer) == straight.answer(answer)
            reloaded = saves.load(SaveFile.read(saves.save(reloaded, "every answer")), adventure)
            assert seen(reloaded) == seen(straight)

    check()


def test_a_save_in_mid_round_goes_on_with_the_same_dice(played, saves):
    playthrough = played("Go down", "called")
    assert playthrough.game.position.answers == ("called",)
    loaded = saves.load(saves.find("autosave"))
    assert seen(loaded) == seen(playthrough)
    assert loaded.answer("auto") == playthrough.answer("auto")


def test_the_latest_save_carries_its_game_on_and_an_older_one_forks_it(played, saves):
    playthrough = played("Knock")
    saves.save(playthrough, "Early")
    assert saves.load(saves.find("early")).id == playthrough.id

    playthrough.answer("Listen")
    saves.autosave(playthrough)
    before = {path: path.read_bytes() for path in saves.folder.glob("[!.]*")}
    fork = saves.load(saves.find("early"))
    fork.answer("Go down")
    saves.autosave(fork)
    assert {path: path.read_bytes() for path in before} == before
    entries = [json.loads(line) for line in fork.log.path.read_text().splitlines()]
    assert [entry["answer"] for entry in entries if "answer" in entry] == ["Knock", "Go down"]
    assert entries[0]["start"]["dice"]["seed"] == 1


@pytest.mark.parametrize("harm", [lambda log: log.unlink(), lambda log: log.write_text('{"tu')])
def test_a_torn_or_missing_log_never_blocks_loading(played, saves, harm):
    playthrough = played("Knock")
    harm(playthrough.log.path)
    loaded = saves.load(saves.find("autosave"))
    assert seen(loaded) == seen(playthrough)
    saves.autosave(loaded)
    assert "checkpoint" in json.loads(loaded.log.path.read_text().splitlines()[0])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text.replace("format = 1", "format = 2"), "from a newer Gravelight"),
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: text[: text.rindex("\n[")], "damaged"),
        (lambda text: text.replace("knocks = 1", "knocks = 9"), "damaged"),
        (lambda text: text.replace("[label]", "[lable]"), "damaged"),
        (lambda text: "\0\0\0", "damaged"),
    ],
)
def test_a_damaged_or_newer_save_is_refused_by_name_and_left_alone(played, saves, spoil, message):
    playthrough = played("Knock")
    path = saves.save(playthrough, "mine")
    path.write_text(spoilt := spoil(path.read_text()))
    for attempt in (lambda: saves.find("mine"), lambda: saves.save(playthrough, "mine")):
        with pytest.raises(GravelightError, match=f"{path.name}.*{message}"):
            attempt()
    assert path.read_text() == spoilt
    assert [each.path for each in saves.listing()[1]] == [path]


def test_a_failed_write_leaves_the_old_save_whole(played, saves, monkeypatch):
    playthrough = played("Knock")
    path = saves.save(playthrough, "mine")
    before = path.read_bytes()
    playthrough.answer("Listen")

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(GravelightError, match=r"cannot write .*No space left"):
        saves.save(playthrough, "mine")
    assert path.read_bytes() == before
    assert not list(saves.folder.glob("*.tmp"))


@pytest.mark.parametrize("name", ["../../up", "a/b\\c:d", "Ünïcode 夜", "[/]" + "x" * 300])
def test_any_name_stays_inside_the_saves_folder(played, saves, name):
    path = saves.save(played(), name)
    assert path.parent == saves.folder
    assert saves.find(name).path == path


def test_a_spent_choice_stays_spent_when_it_is_reworded_and_moved(played, saves, write_story):
    played("Knock")
    edited = CELLAR.replace('{ text = "Knock"', '{ text = "Pray", once = true },\n{ text = "Rap"')
    write_story(edited.replace("knocks = 0", "knocks = 0\nlamp = true"))
    loaded = saves.load(saves.find("autosave"))
    assert labels(loaded) == ["Pray", "Listen", "Go down"]
    assert loaded.game.vars == {"knocks": 1, "lamp": True}


def test_rewording_does_not_disturb_a_fight(played, saves, write_story):
    playthrough = played("Go down")
    write_story(CELLAR.replace("Something looks up.", "It grins."))
    assert seen(saves.load(saves.find("autosave"))) == seen(playthrough)


def test_changed_steps_rewind_to_the_last_story_prompt_and_keep_the_file(
    played, saves, write_story
):
    played("Knock", "Go down")
    save = saves.find("autosave")
    before = save.path.read_bytes()
    write_story(CELLAR.replace('"ghoul"', '"wolf"'))
    loaded = saves.load(save)
    assert labels(loaded) == ["Listen", "Go down"]
    assert "has changed since this was saved" in transcribe(loaded.page)
    assert "A door." in transcribe(loaded.page)
    saves.autosave(loaded)
    assert save.path.read_bytes() == before


def test_a_save_whose_adventure_is_gone_says_so(played, saves):
    played("Knock").game.adventure.path.unlink()
    with pytest.raises(GravelightError, match="its adventure, Tiny, cannot be found"):
        saves.load(saves.find("autosave"))


def test_where_saves_go(monkeypatch, saves_folder, tmp_path, pytestconfig):
    assert find_saves_folder(tmp_path / "chosen") == tmp_path / "chosen"
    assert find_saves_folder() == saves_folder
    monkeypatch.delenv("GRAVELIGHT_SAVES")
    assert find_saves_folder() == pytestconfig.rootpath / "saves"
