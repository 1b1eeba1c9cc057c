"""Each recipe has no faults, and does what the flow beneath it expects."""

import re

import pytest

from tests.docs.pages import DOCS, read

SECTIONS = [each.split("\n", 1) for each in read("authors/recipes.md").split("\n## ")]
RECIPES = {title: re.findall(r"```toml\n(.*?)```", body, re.S) for title, body in SECTIONS}
RECIPES = {title: files for title, files in RECIPES.items() if files}


def test_every_recipe_is_found():
    assert len(RECIPES) == 7


@pytest.mark.parametrize("title", RECIPES)
def test_a_recipe_works(title, gravelight, tmp_path):
    *adventures, flow = RECIPES[title]
    for text in adventures:
        name = re.match(r"# (\S+)", text)
        path = tmp_path / (name[1] if name else "adventure.toml")
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8")
        checked = gravelight("check", path, "--deep", "--strict")
        assert checked.exit_code == 0, checked.output

    assert "expect" in flow
    (tmp_path / "recipe.flow.toml").write_text(flow, "utf-8")
    played = gravelight("run", tmp_path / "recipe.flow.toml")
    assert played.exit_code == 0, played.output


def test_the_worked_example_has_no_faults_and_plays_as_its_flows_say(gravelight):
    example = DOCS / "authors/example"
    assert "No faults" in gravelight("check", example, "--strict").output
    tested = gravelight("test", example)
    assert tested.exit_code == 0, tested.output
    assert "1 passed" in tested.output
