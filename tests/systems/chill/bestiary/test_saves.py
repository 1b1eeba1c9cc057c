"""What a creature leaves behind runs on from a save as it would have done."""

import pytest

from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from tests.systems.chill.bestiary.hunt import Hunt, against


def prey(id):
    return {"prey": id, "who": "ann"}


def evil_way(id, by):
    return {"evil_way": id, "by": by, "who": "ann"}


@pytest.mark.parametrize(
    ("step", "dice", "wait", "tell_tale"),
    [
        (prey("mamba"), [80, 5], "1h", "venom takes hold"),
        (prey("rat"), [1, 3], "7d", "comes down with"),
        (prey("werewolf"), [], "7d", "gets up on four legs"),
        (prey("changeling"), [5, 5], "2d", "oddly thin"),
        (prey("fetch"), [5, 5], "1d", "What was foretold"),
        (prey("vampire"), [10, *[10] * 10, 100, 1], "7d", "grave is empty"),
        (evil_way("steal-life-force", "banshee"), [1, 5, 5], "1d", "no pulse"),
        (evil_way("influence", "hate"), [99], "1d", "whisper"),
    ],
)
def test_it_runs_its_course_the_same(hunt, saves_folder, step, dice, wait, tell_tale):
    table = hunt(others={"bob": {}}, clock="1888-10-17 12:00", go=step)
    loaded = saved_and_loaded(table, saves_folder, "go", dice=dice)
    assert loaded.play(wait, exact=False).events == table.play(wait, exact=False).events
    assert (loaded.said(tell_tale), loaded.world) == (True, table.world)


def test_a_pinned_vampire_stays_pinned(hunt, saves_folder):
    table = hunt(has="stake", clock="1888-10-17 12:00", go=against("vampire", setting="lair"))
    loaded = saved_and_loaded(table, saves_folder, "go", "rite-stake")
    assert loaded.play("12h", "go").game.node == "won"


def test_a_disguise_holds_in_mid_fight(hunt, saves_folder):
    table = hunt(go=against("werewolf", shape="human"))
    loaded = saved_and_loaded(table, saves_folder, "go")
    assert loaded.play("punch", exact=False).said("know the stranger for the werewolf")


def saved_and_loaded(table, folder, *answers, dice=()):
    saves, playthrough = Saves(folder), Playthrough.begin(table.game)
    table.play(*answers, dice=dice)
    saves.save(playthrough, "here")
    return Hunt(saves.load(saves.find("here")).game, exact=False)


@pytest.mark.parametrize(
    ("id", "dice", "wait", "cure"),
    [
        ("mamba", [80, 5], "5s", "antidote"),
        ("werewolf", [], "5s", "None is known"),
        ("changeling", [1, 1, 1], "2h", "in its grave"),
        ("fetch", [5, 5], "5s", "Live through it"),
    ],
)
def test_the_sheet_still_names_the_cure(hunt, saves_folder, id, dice, wait, cure):
    loaded = saved_and_loaded(hunt(go=prey(id)), saves_folder, "go", wait, dice=dice)
    assert cure in str(loaded.game.sheets()[0])
