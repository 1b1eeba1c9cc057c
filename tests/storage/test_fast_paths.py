"""What storage remembers or skims gives what reading everything afresh gives."""

import os
import random
from dataclasses import replace

import pytest

from gravelight import load_adventure
from gravelight.core.events import Check
from gravelight.engine.state import State
from gravelight.play.history import History
from gravelight.play.playthrough import Playthrough
from gravelight.storage.library import bundled
from gravelight.storage.library_entries import quick_entries
from gravelight.storage.plain_data import dump, dump_state
from gravelight.storage.save_index import SaveEntry, SaveIndex

HALL = """
    [nodes.start]
    text = "A hall."
    choices = [
      { text = "Wait" },
      { text = "Heave", check = "strength" },
      { text = "Trip", hurt.stamina = 1 },
    ]
"""


def test_the_index_lists_what_reading_every_save_would(start, saves, tmp_path):
    rng, playthrough = random.Random(1), Playthrough.begin(start(HALL))
    contents = [saves.save(playthrough, name).read_bytes() for name in ("one", "two", "three")]
    contents += [contents[0][:200], b""]
    folder = tmp_path / "indexed"
    folder.mkdir()
    index = SaveIndex(folder)
    for second in range(1, 80):
        path = folder / f"{rng.randrange(4)}.save.toml"
        if rng.random() < 0.2:
            path.unlink(missing_ok=True)
        else:
            path.write_bytes(rng.choice(contents))
            os.utime(path, (second, second))
        if rng.random() < 0.3:
            index = SaveIndex(folder)
        if rng.random() < 0.3:
            index.entries([], most_read=1)
        if rng.random() < 0.5:
            expected = [SaveEntry.read(each) for each in sorted(folder.glob("*.save.toml"))]
            if path.exists():
                assert index.last_known([path.name])[0] == SaveEntry.read(path)
            assert (sorted(index.entries([])), index.unread) == (expected, 0)


@pytest.fixture
def played(start):
    """A playthrough of random answers, and its state after each."""
    rng, playthrough, states = random.Random(1), Playthrough.begin(start(HALL)), []
    while playthrough.game.prompt and len(states) < 15:
        playthrough.answer(rng.choice(playthrough.game.prompt.options))
        states.append(playthrough.game.position.state)
    return playthrough, states


def test_a_state_is_dumped_the_same_whatever_was_dumped_before_it(played):
    playthrough, states = played
    system = playthrough.game.system
    assert len({repr(state.world) for state in states}) > 1
    for state in random.Random(1).choices(states, k=40):
        world = dump(state.world, system.world_type)
        afresh = dump(replace(state, world=None), State) | {"world": world}
        assert dump_state(state, system) == afresh


def test_a_turns_raw_checks_are_those_among_its_events(played):
    playthrough, _ = played
    turns = History(playthrough.log).up_to(playthrough.turn)
    raw = [[each["roll"] for each in turn.of_type("check")] for turn in turns]
    assert any(raw)
    assert raw == [[e.roll for e in turn.events if isinstance(e, Check)] for turn in turns]


def test_the_top_of_a_file_gives_the_title_and_summary_that_loading_it_does():
    entries = {entry.path: entry for entry in quick_entries([])}
    for id in ("cast-offs", "the-quiet-hour"):
        entry, header = entries[bundled()[id]], load_adventure(id).header
        assert (entry.title, entry.summary) == (header.title, " ".join(header.summary.split()))
