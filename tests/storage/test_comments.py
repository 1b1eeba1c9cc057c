"""A player's comments survive when Gravelight rewrites the file."""

import re
import tomllib

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as some

from gravelight import load_adventure
from gravelight.engine.registry import find_system
from gravelight.storage.characters import Character
from gravelight.storage.comments import rewrite
from gravelight.storage.settings import SettingsFile


@pytest.fixture
def roster(saves):
    for member in list(find_system("chill").ready_made(load_adventure("low-water")).values())[:3]:
        saves.roster.enlist(Character("chill", member))
    return saves.roster


def test_comments_stay_beside_their_characters_and_outlast_them(roster):
    first, second, third = roster.read().living.values()
    text = "# My people\n" + roster.path.read_text("utf-8")
    for each in (first, second, third):
        line = f'id = "{each.member.id}"'
        text = text.replace(line, f"{line}  # about {each.member.id}")
        text = re.sub(rf"(\[\[characters]]\n.*\n{line})", rf"# above {each.member.id}\n\1", text)
    roster.path.write_text(text, "utf-8")

    roster.retire(first.member.id)
    roster.update([third], [Character.of({**third.table, "name": "No. #1"}, "chill").member])
    roster.enlist(first)

    lines = roster.path.read_text("utf-8").splitlines()
    assert lines[0] == "# My people"
    assert all(f'id = "{e.member.id}"  # about {e.member.id}' in lines for e in (second, third))
    above = [lines[n - 1] for n, line in enumerate(lines) if line == "[[characters]]"]
    assert above[:2] == [f"# above {each.member.id}" for each in (second, third)]
    assert "above" not in above[2]
    assert sum(f"# about {first.member.id}" in line for line in lines) == 1
    names = [each.member.name for each in roster.read().living.values()]
    assert names == [second.member.name, "No. #1", first.member.name]


def test_a_comment_in_the_settings_survives(saves_folder):
    saves_folder.mkdir()
    file = SettingsFile(saves_folder)
    file.path.write_text('format = 1\ntheme = "light"  # for the train\n')
    file.change(motion=False)
    assert 'theme = "light"  # for the train\n' in file.path.read_text()
    assert (file.read().theme, file.read().motion) == ("light", False)


KEYS = some.sampled_from(["id", "a", "b"])
VALUES = some.recursive(
    some.integers(0, 2) | some.sampled_from(["#", '"', "x" * 60]),
    lambda inner: (
        some.dictionaries(KEYS, inner) | some.lists(some.dictionaries(KEYS, inner), max_size=3)
    ),
    max_leaves=8,
)


@settings(max_examples=150)
@given(some.dictionaries(KEYS, VALUES), some.dictionaries(KEYS, VALUES))
def test_any_change_gives_the_new_data_and_keeps_every_comment(tmp_path_factory, old, new):
    path = tmp_path_factory.getbasetemp() / "commented.toml"
    lines = [f"{line} # note {n}." for n, line in enumerate(tomli_w.dumps(old).split("\n"))]
    path.write_text("\n".join(lines))
    rewrite(path, new)
    assert tomllib.loads(text := path.read_text()) == new
    assert [n for n in range(len(lines)) if f"# note {n}." not in text] == []


@pytest.mark.parametrize(
    "old",
    [
        '# note\n[[c]]\nid = "a"',
        '[[c]]\nid = "a"\n[other]\nx = 1 # note\n[c.s]\ny = 1\n',
        'c = [{\n  id = "a", # note\n}]\n',
        'c = [{ id = "a", s.y = 1, s.z = 2 }] # note\n',
    ],
)
def test_a_file_laid_out_by_hand_is_never_spoilt(tmp_path, old):
    (path := tmp_path / "a.toml").write_text(old)
    new = {"c": [{"id": id, "s": {"y": "long " * 30}} for id in "ab"]}
    rewrite(path, new)
    assert tomllib.loads(path.read_text()) == new
    assert path.read_text().count("# note") == 1
