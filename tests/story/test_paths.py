import os

import pytest

from gravelight import load_adventure

END = '[nodes.{}]\ntext = "x"\nending = "other"\n'


def test_a_pattern_takes_its_extension_in_any_case(write_story, tmp_path):
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms/hall.toml").write_text(END.format("hall"))
    (tmp_path / "rooms/yard.TOML").write_text(END.format("yard"))
    adventure = load_adventure(write_story('include = ["rooms/*.toml"]\n' + END.format("start")))
    assert set(adventure.nodes) == {"start", "hall", "yard"}


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege")
def test_an_adventure_opens_by_a_link_to_its_folder(write_story, tmp_path):
    (tmp_path / "link").symlink_to(write_story(END.format("start")).parent)
    assert load_adventure(tmp_path / "link").header.id == "tiny"
