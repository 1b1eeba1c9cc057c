"""A save comes with a log, which has no checksum and may be anything."""

import os
from unicodedata import normalize

import pytest

from gravelight import GravelightError
from gravelight.core.narration import transcribe
from gravelight.play.history import History
from gravelight.play.playthrough import Playthrough
from gravelight.storage.save_file import SaveFile

CAFE = """
    [nodes.start]
    text = "A street."
    choices = [{ text = "Go in", goto = "café" }]
    [nodes."café"]
    text = "A table."
    choices = [{ text = "Sit" }]
"""


@pytest.fixture
def log(start, saves):
    playthrough = Playthrough.begin(start(CAFE, ["robert-samuels"]))
    playthrough.answer("Go in")
    saves.autosave(playthrough)
    return playthrough.log.path


def load(saves):
    return saves.load(saves.find("autosave"))


@pytest.mark.parametrize("code", ["\\u001b", "\\ud800", "\u202e   "])
def test_control_codes_in_a_log_are_dropped(log, saves, code):
    log.write_text(log.read_text("utf-8").replace("A street.", f"A s{code}"), "utf-8")
    assert "A s" in (told := transcribe(History(load(saves).log).story()))
    assert told.replace("\n", "").isprintable()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such pipes, and few links")
@pytest.mark.parametrize("kind", ["pipe", "link"])
def test_a_log_that_is_no_plain_file_is_neither_read_nor_written(log, saves, tmp_path, kind):
    other = log.rename(tmp_path / "other")
    before = other.read_bytes()
    os.mkfifo(log) if kind == "pipe" else log.symlink_to(other)
    loaded = load(saves)
    loaded.answer("Sit")
    saves.autosave(loaded)
    assert "A street." not in loaded.log.path.read_text("utf-8")
    assert other.read_bytes() == before


def test_undo_refuses_a_checkpoint_with_something_unknown_in_it(log, saves):
    log.write_bytes(log.read_bytes().replace(b'"automatic-pistol"', b'"automatic-pestle"'))
    with pytest.raises(GravelightError, match="log is damaged"):
        load(saves).undo()


def test_a_save_from_when_accents_were_read_as_typed_still_fits(log, saves):
    save = saves.find("autosave")
    save.progress.state["node"] = normalize("NFD", "café")
    save.write()
    loaded = saves.load(SaveFile.read(save.path))
    assert (loaded.game.node, loaded.rewound) == ("café", "")
