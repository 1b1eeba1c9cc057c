"""The step that the architecture page adds can be played."""

import re
from dataclasses import replace

import pytest

from gravelight.engine.registry import find_system, installed_systems
from tests.docs.pages import ROOT, blocks, read

STORY = """
[nodes.start]
text = "A coin."
toss = "Who goes first"
on = { heads = "heads", tails = "tails" }
ending = "other"

[nodes.heads]
text = "You."
ending = "defeat"

[nodes.tails]
text = "It."
ending = "victory"
"""


@pytest.mark.parametrize(("die", "node"), [(1, "heads"), (2, "tails")])
def test_the_example_step_plays_once_it_is_listed(start, monkeypatch, die, node):
    (example,), defined = blocks("maintainers/architecture.md"), {"__name__": __name__}
    exec(example.text, defined)
    system = find_system("chill")
    steps = {**system.vocabulary.steps, "toss": defined["Toss"]}
    monkeypatch.setattr(system, "vocabulary", replace(system.vocabulary, steps=steps))
    assert start(STORY, dice=[die]).node == node


@pytest.mark.parametrize("system", installed_systems())
def test_every_system_has_the_usual_files(system):
    table = read("maintainers/architecture.md").split("## A rule system's files")[1].split("###")[0]
    paths = re.findall(r"`([\w/]+(?:\.py|/))`", "".join(re.findall(r"^\|[^|]*", table, re.M)))
    home = ROOT / "src/gravelight/systems" / system
    assert len(paths) > 20
    assert [each for each in paths if not (home / each).exists()] == []
