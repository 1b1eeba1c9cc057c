"""An edit is noticed however the files are laid out or replaced."""

import os
import shutil
from pathlib import Path

import pytest

from gravelight.storage.watching import edits


class Looks:
    """In place of the signal to stop: it does one thing before each few looks at the files."""

    def __init__(self, *changes):
        self.steps = iter([step for change in changes for step in (change, list, list)])

    def wait(self, seconds):
        step = next(self.steps, None)
        return step is None or (step(), False)[1]


def noticed(main, *changes):
    return len(list(edits(main, Looks(*changes))))


@pytest.fixture
def main(tmp_path):
    return write(tmp_path / "story/adventure.toml", 'include = ["rooms/*.toml"]')


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_saves_and_flows_beside_it_are_no_edit(main):
    others = (main.with_name("a.flow.toml"), main.parent / "rooms/a.save.toml")
    assert noticed(main, lambda: [write(each, "") for each in others]) == 0


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot delete the current folder")
def test_a_folder_that_is_made_again_is_still_followed(main, monkeypatch):
    monkeypatch.chdir(main.parent)
    changes = (
        lambda: shutil.rmtree(main.parent),
        lambda: write(main, "# again"),
        lambda: write(main, "# and again"),
    )
    assert noticed(Path(main.name), *changes) == 3
    assert Path(main.name).read_text() == "# and again"


@pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make a link")
def test_a_link_is_followed_to_its_file(main, tmp_path):
    (link := tmp_path / "elsewhere.toml").symlink_to(main)
    assert noticed(link, lambda: write(main, "# edited")) == 1


def test_an_included_file_is_followed_whatever_its_case_and_however_new(main):
    changes = (
        lambda: write(main.parent / "rooms/HALL.TOML", ""),
        lambda: write(main.parent / "rooms/HALL.TOML", "# edited"),
        lambda: write(main, 'include = ["later.toml"]'),
        lambda: write(main.parent / "later.toml", ""),
    )
    assert noticed(main, *changes) == 4
