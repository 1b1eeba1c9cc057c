"""The notes of a fight bring up the guide's lessons."""

import pytest

from gravelight.core.events import Note


def lessons_at(table, words):
    (note,) = (each for each in table.events if isinstance(each, Note) and each.text == words)
    return list(table.game.system.tutor.brings_up(note))


@pytest.mark.parametrize(
    ("side", "words"), [("party", "Surprised: Hero."), ("foes", "The foes are surprised.")]
)
def test_surprise_brings_up_the_lesson_on_stuns(fight, side, words):
    assert lessons_at(fight("post", surprise=f'"{side}"'), words) == ["stun"]


def test_the_points_for_a_fight_bring_up_the_lesson_on_growth(fight):
    table = fight("brute").play("Begin", 9, 3, "Attack Brute", 12, 12, 12, 9, 3)
    assert lessons_at(table, "Role-playing points earned: 9.") == ["growth"]


@pytest.mark.parametrize(
    ("time", "words", "lessons"),
    [
        ("1h", "The foes have not rested.", ["temple"]),
        ("24h", "A day's rest has restored the foes.", []),
    ],
)
def test_only_foes_that_have_not_rested_bring_up_the_temple(story, time, words, lessons):
    meeting = '{ fight = { foes = "post", distance = 5 }, on.fled = "start" }'
    table = story(choices=f'{{ text = "Fight", do = [{{ time = "{time}" }}, {meeting}] }}')
    table.play("Fight", "Begin", 9, 3, "Attack Post", 9, 3, *["more", "flee"] * 2)
    assert lessons_at(table.play("Fight"), words) == lessons
