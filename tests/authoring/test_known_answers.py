"""What the bots type, when the author says where an answer is learnt or gives it outright."""

import json

import pytest

STORY = """
handouts.label = { title = "Label", text = "4471" }
nodes.win = { text = ".", ending = "victory" }
nodes.home = { text = ".", ending = "other" }
nodes.shed = { text = ".", do = [FOUND], choices = [{ text = "Back", goto = "start" }] }
[nodes.start]
text = "."
choices = [
  { text = "Dial", ask = "Number?", NEEDS on.4471 = "win" },
  { text = "Shed", goto = "shed" },
  { text = "Catch the train", goto = "home" },
]
"""
NEEDS, FOUND = 'needs = "label",', '{ reveal = "label" }'


@pytest.mark.parametrize(
    ("needs", "found", "options", "victories"),
    [
        ("", FOUND, "--policy careful", 0),
        ("", FOUND, "--policy careful --answer 4471", 20),
        (NEEDS, FOUND, "--policy careful", 20),
        (NEEDS, "", "--policy careful", 0),
        (NEEDS, "", "--policy random", 0),
    ],
)
def test_a_bot_knows_an_answer_only_when_a_player_would(
    gravelight, write_story, needs, found, options, victories
):
    path = write_story(STORY.replace("NEEDS", needs).replace("FOUND", found))
    result = gravelight("playtest", path, "--json", "--jobs", 1, "--runs", 20, *options.split())
    assert json.loads(result.stdout)["victories"]["count"] == victories


def test_an_answer_that_nothing_asks_for_is_refused(gravelight, write_story):
    path = write_story(STORY.replace("NEEDS", "").replace("FOUND", FOUND))
    result = gravelight("playtest", path, "--answer", "4417")
    assert (result.exit_code != 0, "lists the answer '4417'" in result.output) == (True, True)


def test_needs_must_name_a_handout(gravelight, write_story):
    path = write_story(STORY.replace("NEEDS", 'needs = "lable",').replace("FOUND", FOUND))
    assert "did you mean 'label'" in gravelight("check", path).output
