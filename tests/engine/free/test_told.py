"""What the story view makes of a free game's commands."""

import pytest

from gravelight import Game, load_adventure
from gravelight.core.errors import BadAnswer
from gravelight.core.retelling.story import Retelling
from gravelight.engine.improvised import free_id
from gravelight.play.playthrough import Playthrough
from gravelight.play.retold_page import retold_story


def told(*lines, system="chill"):
    playthrough = Playthrough.begin(Game.start(load_adventure(free_id(system)), seed=1))
    events = [e for line in lines for e in playthrough.play(line, auto_stops=False, asks_who=False)]
    story = retold_story(playthrough.game.adventure, events)
    return " ".join(each.text for each in story if isinstance(each, Retelling))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fight 2 zombie", "A fight, with zombie 1 and zombie 2."),
        ("threaten Jack Rudd", "makes a threat, and Jack"),
        ("lie Jack Rudd", "tells a lie, and Jack"),
        ("treat", "For Stamina, type rest."),
        ("sense", "a secret roll"),
    ],
)
def test_a_command_is_told_as_what_it_was(line, words):
    assert words in told(line)


def test_it_is_said_who_rises_and_that_auto_chose_to_run():
    story = told("fight 2 zombie", "Auto: the whole fight")
    assert story.count("called the retreat") == 1
    assert "Zombie 1 gets up, as strong as before." in story


def test_a_word_of_several_names_is_answered_with_them_all():
    with pytest.raises(BadAnswer, match="'young-vampire' or 'old-vampire'"):
        told("fight 5 vampire", system="unisystem")
