import random
import shutil

import pytest

from gravelight import Game, GravelightError, load_adventure
from gravelight.core.narration import transcribe
from gravelight.play.flows.runner import run_flow
from gravelight.play.flows.writer import write_game
from gravelight.play.history import GAP, History
from gravelight.play.named_saves import save_as
from gravelight.play.playthrough import Playthrough
from gravelight.play.route import route_in
from gravelight.storage.save_file import SaveFile

HOUSE = """
    [leads.out]
    text = "Find the way out."
    hints = ["Try the door.", "It is not locked."]
    [nodes.start]
    title = "The hall"
    text = "A hall."
    choices = [
      { text = "Listen", check = "perception" },
      { text = "Go down", goto = "cellar" },
      { text = "Leave", goto = "out" },
    ]
    [nodes.cellar]
    title = "The cellar"
    text = "Damp."
    choices = [{ text = "Go up", goto = "start" }]
    [nodes.out]
    text = "Dawn."
    ending = "victory"
"""


@pytest.fixture
def played(start, saves):
    def play(*answers, ironman=False):
        playthrough = Playthrough.begin(start(HOUSE), ironman=ironman)
        for answer in answers:
            playthrough.answer(answer)
        saves.autosave(playthrough)
        return playthrough

    return play


def seen(playthrough):
    game, page = playthrough.game, (playthrough.page, playthrough.new_from, playthrough.last_check)
    return game.position, game.checkpoint, page, route_in(playthrough.log)


@pytest.mark.parametrize(("seed", "real_dice"), [(1, False), (2, False), (3, True)])
def test_every_earlier_prompt_comes_back_as_it_was_and_goes_on_alike(seed, real_dice, saves):
    game = Game.start(load_adventure("warwick-house"), seed=seed, real_dice=real_dice)
    playthrough, chooser, past = Playthrough.begin(game), random.Random(seed), []
    while (prompt := game.prompt) and playthrough.turn < 130:
        onward = [each.id for each in prompt.options if "give up" not in each.label.lower()]
        answer = chooser.choice(onward) if onward else str(chooser.randint(1, 2))
        past.append((seen(playthrough), answer, playthrough.answer(answer)))
    assert len(past) > 50, "the game should pass a checkpoint"
    assert [fork.turn for fork in playthrough.earlier_prompts()] == [*reversed(range(len(past)))]
    for turn in sorted({0, 49, 50, *chooser.sample(range(len(past)), 8)}, reverse=True):
        playthrough = saves.load(SaveFile.read(saves.save(playthrough, "it")), game.adventure)
        playthrough.undo(turn)
        then, answer, events = past[turn]
        assert seen(playthrough) == then
        assert playthrough.answer(answer) == events


def test_an_ending_can_be_undone_and_hints_and_notes_stay(played, saves):
    playthrough = played("Listen")
    saves.hint(playthrough, "out")
    assert saves.find("autosave").progress.hinted == {"out": 1}
    playthrough.add_note("The door\x1b was   ajar")
    playthrough.answer("Leave")
    playthrough.undo(0)
    saves.autosave(playthrough)
    loaded = saves.load(saves.find("autosave"))
    assert (loaded.turn, loaded.game.ending, loaded.hinted) == (0, None, {"out": 1})
    assert [note.text for note in loaded.notes] == ["The door was ajar"]
    with pytest.raises(GravelightError, match="no earlier prompt"):
        loaded.undo()


def test_the_log_only_grows_and_the_route_story_and_flow_follow_the_undo(played, saves, tmp_path):
    playthrough = played("Listen", "Go down")
    before = playthrough.log.path.read_bytes()
    playthrough.undo()
    playthrough.answer("Leave")
    saves.autosave(playthrough)
    assert playthrough.log.path.read_bytes().startswith(before)
    assert route_in(playthrough.log) == ["start", "out"]
    assert "Damp" not in transcribe(History(playthrough.log).story())
    write_game(playthrough, flow := tmp_path / "it.flow.toml")
    assert 'answers = ["Listen", "Leave"]' in flow.read_text()
    assert run_flow(flow).faults == []


@pytest.mark.parametrize("junk", ['{"turn":2,"ans', "[]", '{"turn":2,"answer":3,"events":[]}'])
def test_a_damaged_line_costs_only_the_prompts_that_depend_on_it(played, saves, junk):
    log = played(*["Listen"] * 52).log.path
    lines = log.read_bytes().splitlines()
    log.write_bytes(b"\n".join([*lines[:2], junk.encode().ljust(len(lines[2])), *lines[3:], b""]))
    loaded = saves.load(saves.find("autosave"))
    assert [fork.turn for fork in loaded.earlier_prompts()] == [51, 50, 0]
    before = seen(loaded)
    with pytest.raises(GravelightError, match=r"log is damaged.*The game is as it was"):
        loaded.undo(10)
    assert seen(loaded) == before
    assert History(loaded.log).story().count(GAP) == 1
    loaded.undo(50)
    loaded.undo(1)
    assert History(loaded.log).is_whole


def test_with_its_log_lost_a_game_can_be_undone_as_far_as_the_load(played, saves):
    played("Go down").log.path.unlink()
    loaded = saves.load(saves.find("autosave"))
    loaded.answer("Go up")
    loaded.undo()
    assert "Damp." in transcribe(loaded.page)
    with pytest.raises(GravelightError, match="damaged or lost"):
        loaded.undo()


def test_undo_outlasts_a_rewording_but_not_another_course(played, saves, write_story):
    played("Go down", "Go up", "Listen")
    write_story(HOUSE.replace("Damp.", "Wet."))
    loaded = saves.load(saves.find("autosave"))
    loaded.undo(1)
    assert loaded.game.node == "cellar"
    write_story(HOUSE.replace('goto = "cellar"', 'goto = "start"'))
    with pytest.raises(GravelightError, match="the adventure has changed"):
        saves.load(saves.find("autosave")).undo(1)


def test_an_ironman_game_has_no_way_back(played, saves, tmp_path):
    played("Listen", ironman=True)
    loaded = saves.load(saves.find("autosave"))
    before = sorted(tmp_path.rglob("*"))
    for attempt in (
        loaded.undo,
        loaded.earlier_prompts,
        loaded.retry,
        lambda: saves.save(loaded, "spare"),
        lambda: save_as(loaded, tmp_path / "spare.save.toml"),
        lambda: write_game(loaded, tmp_path / "spare.flow.toml"),
    ):
        with pytest.raises(GravelightError, match="An ironman game has"):
            attempt()
    assert sorted(tmp_path.rglob("*")) == before
    loaded.answer("Leave")
    write_game(loaded, tmp_path / "over.flow.toml")


def test_an_ironman_game_never_forks(played, saves, tmp_path):
    played("Listen", ironman=True).log.path.unlink()
    spare = shutil.copy(saves.find("autosave").path, tmp_path / "spare.save.toml")
    loaded = saves.load(saves.find("autosave"))
    loaded.answer("Go down")
    saves.autosave(loaded)
    assert len(saves.listing()[0]) == 1
    assert saves.load(SaveFile.read(spare)).game.node == "cellar"
