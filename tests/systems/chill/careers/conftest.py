import pytest

from gravelight import Game, load_adventure
from gravelight.core.dice import Dice
from gravelight.engine.party import between_cases
from gravelight.storage.characters import Character
from gravelight.systems.chill.system import CHILL

SCORES = {"STR": 60, "DEX": 66, "AGL": 54, "PER": 32, "PCN": 60, "WPR": 50, "LUCK": 46, "STA": 50}


@pytest.fixture
def veteran():
    """An envoy, from the keys of a character file."""

    def make(scores={}, skills={}, art=[], pack=False, **career):  # noqa: B006
        table = {"name": "Ada Finch", "abilities": SCORES | scores, "skills": skills, "art": art}
        return Character.of({**table, "pack": pack, "career": career}, "chill").member

    return make


@pytest.fixture
def at_home():
    """The time between cases, after some answers."""

    def sit(envoy, *answers, dice=()):
        sitting = between_cases(CHILL, [envoy], Dice(forced=tuple(dice)))
        for answer in answers:
            sitting.answer(answer)
        return sitting

    return sit


@pytest.fixture
def case(write_story):
    """A scene that runs `do`, with choices to go home and to run `choice`."""

    def begin(*party, do="", choice='say = "Done."', top="", more="", dice=()):
        story = f"""{top}
            [nodes.start]
            text = "Here."
            do = [{do}]
            choices = [{{ text = "Home", goto = "home" }}, {{ text = "Try", {choice} }}]
            [nodes.home]
            text = "Home."
            ending = "victory"
            {more}
        """
        return Game.start(load_adventure(write_story(story)), party, seed=1, dice=dice)

    return begin


@pytest.fixture
def survivor():
    """The first of a game's party, as it comes back from the roster's file."""

    def go_home(game):
        game.answer("Home")
        home = game.homecoming()[0]
        assert Character.of(Character("chill", home).table, "chill").member == home
        return home

    return go_home
