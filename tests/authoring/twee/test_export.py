import json
import re
import uuid
from itertools import combinations

import pytest

DEEP = """
    [vars]
    n = 0
    [routines.outer]
    do = [{ call = "inner" }]
    [routines.inner]
    do = [{ if = "n > 0", then = [{ random = [{ then = "pit" }] }], else = [{ call = "outer" }] }]
    [triggers.late]
    when = "n > 5"
    do = [{ goto = "StoryTitle" }]
    [nodes.start]
    text = "A door, {n} times."
    [[nodes.start.choices]]
    text = "Force it"
    check = "strength"
    on.success = "a|b [c]"
    on.failure = [{ call = "outer" }]
    [[nodes.start.choices]]
    text = "Wait"
    add.n = 1
    [nodes.pit]
    text = "Down."
    ending = "defeat"
    [nodes."a|b [c]"]
    text = "In."
    ending = "victory"
    [nodes.StoryTitle]
    text = "Late."
    ending = "other"
"""


def passages(twee):
    found = re.findall(r"^:: (.+?)(?: \[(.*)\])? (\{.*\})\n((?:(?!::).*\n)*)", twee, re.MULTILINE)
    return {
        name: (tags.split(), json.loads(data), re.findall(r"\[\[.*?->(.*?)\]\]", text))
        for name, tags, data, text in found
    }


def test_every_way_out_is_a_link_and_endings_are_tagged(gravelight, write_story, twine):
    twee = gravelight("export", write_story(DEEP)).output
    assert {name: (tags, links) for name, (tags, _, links) in passages(twee).items()} == {
        "start": ([], ["a b c", "pit"]),
        "pit": (["ending", "defeat"], []),
        "a b c": (["ending", "victory"], []),
        "StoryTitle 2": (["ending", "triggered"], []),
    }
    story = twine(twee)
    assert story.text == ["A door, {n} times.", "(Wait)"]
    assert story.choose("Force it: success").game.ending == "victory"
    assert story.restart().choose("Force it: failure").game.ending == "defeat"


def test_the_ifid_follows_the_id_alone(gravelight, write_story):
    def data(adventure):
        twee = gravelight("export", adventure).output
        return json.loads(twee.split(":: StoryData")[1].split("\n::")[0])

    first = data(write_story(DEEP))
    assert first["start"] == "start"
    assert first["ifid"] == str(uuid.UUID(first["ifid"], version=4)).upper()
    assert first["ifid"] == data(write_story(DEEP.replace("Down.", "Up.")))["ifid"]
    assert first["ifid"] != data("warwick-house")["ifid"]


def test_a_whole_adventure_keeps_its_graph_and_does_not_overlap(gravelight, twine):
    twee = gravelight("export", "warwick-house").output
    exported, story = passages(twee), twine(twee)
    assert story.noted_lines == []
    assert {name: links for name, (_, _, links) in exported.items()} == {
        id: [choice.goto.goto for choice in node.choices]
        for id, node in story.adventure.nodes.items()
    }
    corners = [json.loads(f"[{data['position']}]") for _, data, _ in exported.values()]
    assert all(max(abs(x - u), abs(y - v)) >= 100 for (x, y), (u, v) in combinations(corners, 2))


@pytest.mark.parametrize(
    "text",
    [
        ":: Start [tag]",
        "[[a link]] <<set $x to 1>> $x _y a->b c<-d e|f]",
        '//no// \'\'no\'\' @@no@@ /* no */ /% no %/ <b>&amp; """q""" \\',
        "!Not a heading, (set: $x to 1), 2 * 3",
    ],
)
def test_an_authors_text_stays_text(gravelight, write_story, twine, text):
    quoted = json.dumps(text)
    path = write_story(f"""
        nodes.start = {{ text = {quoted}, choices = [{{ text = {quoted}, goto = "end" }}] }}
        nodes.end = {{ text = "Over.", ending = "other" }}
    """)
    story = twine(gravelight("export", path).output)
    assert (story.text, story.options, story.noted_lines) == ([text], [text], [])
    assert story.choose(text).text == ["Over."]


def test_emphasis_comes_back(gravelight, write_story, twine, start):
    body = 'nodes.start = { text = "A *cold*, **dark** room", ending = "other" }'
    story = twine(gravelight("export", write_story(body)).output)
    assert story.paragraphs[0].emphasis
    assert story.paragraphs[0] in start(body).opening


def test_a_file_is_replaced_only_by_force(gravelight, write_story, tmp_path):
    path, output = write_story(DEEP), tmp_path / "story.twee"
    output.write_text("mine")
    assert gravelight("export", path, "-o", output).exit_code == 1
    assert output.read_text() == "mine"
    assert gravelight("export", path, "-o", output, "--force").exit_code == 0
    assert output.read_text(encoding="utf-8") == gravelight("export", path).output


def test_it_says_what_it_leaves_out(gravelight, write_story, tmp_path):
    story = DEEP.replace('text = "Down."', 'text = "Down."\nplace = "The pit"')
    story += '[leads.out]\ntext = "Get out."'
    result = gravelight("export", write_story(story), "-o", tmp_path / "map.twee")
    assert result.stderr.endswith("Left out: 1 place, 1 lead and 1 variable.\n")


@pytest.mark.parametrize(
    ("label", "written"),
    [
        ("Give $2 to Al & Bo", "Give $2 to Al & Bo"),
        ("Don't go", "Don't go"),
        ("'Hello?'", "\"'Hello?'\""),
        ("6 - 2", '"6 - 2"'),
        ("close()", '"close()"'),
        ("Story.title", '"Story.title"'),
        ("length", '"length"'),
        ('Say "no" | go', r'"Say \x22no\x22 \x7c go"'),
    ],
)
def test_a_label_is_quoted_if_sugarcube_would_run_it(
    gravelight, write_story, twine, label, written
):
    path = write_story(f"""
        nodes.start = {{ text = "A", choices = [{{ text = {json.dumps(label)}, goto = "end" }}] }}
        nodes.end = {{ text = "Over.", ending = "other" }}
    """)
    twee = gravelight("export", path).output
    assert f"[[{written}->end]]" in twee
    assert twine(twee).options == [label]
