"""`gravelight case`."""

import os
import subprocess
import sys

import pytest

from gravelight import Game, load_adventure


def test_the_same_seed_gives_the_same_bytes_in_any_process(gravelight, tmp_path):
    assert gravelight("case", "-o", tmp_path / "a", "--seed", 5).exit_code == 0
    command = [sys.executable, "-m", "gravelight", "case", "-o", tmp_path / "b", "--seed", "5"]
    subprocess.run(command, check=True, env={**os.environ, "PYTHONHASHSEED": "77"})
    first, second = ((tmp_path / each / "adventure.toml").read_bytes() for each in "ab")
    assert first == second


def test_a_victorian_case_has_victorian_envoys_unless_others_are_asked_for(gravelight, tmp_path):
    gravelight("case", "-o", tmp_path / "a", "--seed", 1, "--setting", "skerrow")
    party = Game.start(load_adventure(tmp_path / "a")).members
    assert [each.calling.split()[0] for each in party] == ["Victorian"] * 4


def test_a_series_is_written_for_the_party_and_creature_asked_for(gravelight, tmp_path):
    asked = "--party", "teri-yih", "--creature", "ghost", "--era", "victorian", "--count", 2
    gravelight("case", "-o", tmp_path / "s", "--seed", 1, *asked)
    first, second = (load_adventure(tmp_path / "s" / each) for each in "12")
    assert first.header.id != second.header.id
    for each in (first, second):
        assert list(each.header.party) == ["teri-yih"]
        assert 'answer = "ghost"' in each.path.read_text(encoding="utf-8")
    checked = gravelight("check", tmp_path / "s" / "2", "--deep", "--strict", "--require-proof")
    assert checked.exit_code == 0


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (["--creature", "gohul"], "ghoul"),
        (["--plot", "nothing"], "no case has the plot 'nothing'"),
        (["--setting", "skerrow", "--era", "modern"], "no setting and plot go together"),
        (["--party", "nobody"], "nobody"),
    ],
)
def test_a_request_that_cannot_be_met_writes_nothing(gravelight, tmp_path, options, told):
    result = gravelight("case", "-o", tmp_path / "out", *options)
    assert result.exit_code != 0
    assert told in result.output
    assert not (tmp_path / "out").exists()


def test_an_adventure_is_never_written_over(gravelight, write_story):
    path = write_story("")
    before = path.read_bytes()
    assert gravelight("case", "-o", path.parent).exit_code != 0
    assert path.read_bytes() == before
