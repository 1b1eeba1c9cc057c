import re
from textwrap import dedent

import pytest

from gravelight import Game, load_adventure
from gravelight.core.events import Paragraph


class Imported:
    """A story that has been through the command, and a game of the result."""

    def __init__(self, folder, output):
        self.output = output
        self.toml = (folder / "adventure.toml").read_text(encoding="utf-8")
        self.adventure = load_adventure(folder)
        self.restart()

    def restart(self, seed=1):
        self.game = Game.start(self.adventure, seed=seed)
        self.events = self.game.opening
        return self

    def choose(self, *labels):
        for label in labels:
            self.events = self.game.answer(label)
        return self

    @property
    def paragraphs(self):
        return [event for event in self.events if isinstance(event, Paragraph)]

    @property
    def text(self):
        return [paragraph.text for paragraph in self.paragraphs]

    @property
    def options(self):
        own = self.adventure.nodes[self.game.node].keyed_choices
        offered = self.game.prompt.options if self.game.prompt else ()
        return [option.label for option in offered if option.id in own]

    @property
    def noted_lines(self):
        return [int(line) for line in re.findall(r"^\S+:(\d+): ", self.output, re.MULTILINE)]


@pytest.fixture
def import_files(gravelight, tmp_path):
    def run(*arguments):
        result = gravelight("import", *arguments, "-o", tmp_path / "out")
        assert result.exit_code == 0, result.output
        return Imported(tmp_path / "out", result.output)

    return run


@pytest.fixture
def twine(import_files, tmp_path):
    def run(text, name="story.twee"):
        (tmp_path / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return import_files(tmp_path / name)

    return run
