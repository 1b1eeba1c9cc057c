"""What is said of a flow that no longer plays as it did."""

import pytest

STORY = '[nodes.start]\ntext = "A hall."\nchoices = [{ text = "Knock", say = "No one comes." }]'


@pytest.fixture
def flow(write_story, tmp_path):
    write_story(STORY)
    path = tmp_path / "knock.flow.toml"
    path.write_text('format = 1\nadventure = "adventure.toml"\nanswers = ["Knock"]\n')
    return path


def test_a_change_to_the_first_line_is_shown_with_its_place(flow, gravelight):
    gravelight("test", flow, "--update")
    kept = flow.with_suffix(".txt")
    first, rest = kept.read_text("utf-8").split("\n", 1)
    kept.write_text(f"Something else\n{rest}", "utf-8")
    said = gravelight("test", flow).output
    assert "before the first answer, at line 1." in said
    assert "- Something else\n" in said
    assert f"+ {first}\n" in said


def test_a_missing_save_is_reported_at_its_key(flow, gravelight):
    flow.write_text(flow.read_text() + 'load = "gone.save.toml"\n')
    said = gravelight("run", flow).output
    assert "knock.flow.toml:4:" in said
    assert "there is no file 'gone.save.toml'" in said


def test_a_missing_adventure_is_reported_at_its_key(flow, gravelight):
    flow.with_name("adventure.toml").unlink()
    assert "knock.flow.toml:2:" in gravelight("run", flow).output


def test_the_words_that_changed_are_marked(flow, gravelight, write_story):
    gravelight("test", flow, "--update")
    write_story(STORY.replace("No one comes.", "No one ever comes."))
    assert "? No one {+ever+} comes." in gravelight("test", flow).output


def test_a_flow_that_loads_a_save_need_not_name_its_adventure(flow, gravelight):
    gravelight("run", flow, "--save", flow.with_name("a.save.toml"))
    flow.write_text('format = 1\nload = "a.save.toml"\nanswers = ["Knock"]\n')
    result = gravelight("run", flow)
    assert (result.exit_code, result.output.count("No one comes.")) == (0, 2)
