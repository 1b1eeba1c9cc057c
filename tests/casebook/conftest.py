from pathlib import Path

import pytest

from gravelight import Game, load_adventure
from gravelight.play.playthrough import Playthrough


@pytest.fixture
def mystery():
    return Path(__file__).with_name("mystery.toml")


@pytest.fixture
def played(mystery, tmp_path):
    """Gives a playthrough after those answers. `edits` are replacements in the story's text."""

    def play(*answers, edits=()):
        text = mystery.read_text()
        for old, new in edits:
            assert old in text
            text = text.replace(old, new)
        (path := tmp_path / "adventure.toml").write_text(text)
        playthrough = Playthrough.begin(Game.start(load_adventure(path), ["paul-wysocki"], seed=1))
        for each in answers:
            playthrough.answer(each)
        return playthrough

    return play
