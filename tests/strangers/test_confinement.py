"""An adventure reads only its own folder, writes nowhere, and its words stay words."""

import json
import re

import pytest

from gravelight import GravelightError, load_adventure
from gravelight.play.flows.runner import run_flow
from gravelight.play.markdown import markdown
from gravelight.story.sources.strings import strings_in

END = '\n[nodes.start]\ntext = "x"\nending = "other"\n'
CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
NASTY = r"\u001b]0;x\u0007\u009b2J\u202e\r<script>[/b][[x]]<<run>>![i](u)"
STORY = r"""format = 1
id = "../../@"
title = "@"
author = "@"
summary = "@"
system = "chill"
start = "a@"
[vars]
word = "@"
[items."@"]
name = "@"
text = "@"
[handouts.note]
title = "@"
text = "@"
[leads.lead]
text = "@"
[creatures.it]
base = "wolf"
name = "@"
[nodes."a@"]
title = "@"
place = "@"
text = "@ {word} {'\\x1b[2J'}"
do = [{ give = "@" }, { reveal = "note" }]
choices = [
  { text = "@", id = "on", goto = "z@" },
  { text = "b@", when = "false", locked = "@" },
  { text = "c@", fight.foes = ["it"] },
]
[nodes."z@"]
text = "@"
ending = "victory"
[nodes."unseen@"]
text = "@"
ending = "other"
""".replace("@", NASTY)


@pytest.fixture
def home(tmp_path, monkeypatch):
    (folder := tmp_path / "a/b/tale\x1b[2J").mkdir(parents=True)
    (folder / "adventure.toml").write_text(STORY)
    (folder / "a.flow.toml").write_text('format = 1\nadventure = "."\nanswers = ["on"]')
    monkeypatch.chdir(tmp_path / "a/b")
    return folder


@pytest.mark.parametrize(
    "command",
    [
        "play @ --plain",
        "check @ --deep",
        "graph @",
        "graph @ --format dot",
        "graph @ --format mermaid",
        "export @",
        "playtest @ --runs 3 --jobs 1",
        "run @/a.flow.toml",
        "test @",
        "check @ --json",
        "run @/a.flow.toml --json",
        "playtest @ --runs 3 --jobs 1 --json",
    ],
)
def test_no_control_code_reaches_the_terminal(home, gravelight, command):
    words = [word.replace("@", home.name) for word in command.split()]
    typed = "/sheet\n/journal\n/leads\n/map\n/clues\n2\n"
    said = gravelight(*words, typed=typed).output
    if "--json" in command:
        said = " ".join(text for _, text in strings_in(json.loads(said)))
    assert re.search("script|no transcript", said)
    assert not CONTROL.search(said)


def test_no_markup_reaches_an_export_or_a_report(home, gravelight):
    gravelight("playtest", home, "--runs", 3, "--jobs", 1, "--html", "report.html")
    page = (home.parent / "report.html").read_text("utf-8")
    assert "&lt;script&gt;" in page
    journal = re.sub(r"\\.", "", markdown(run_flow(home / "a.flow.toml").playthrough))
    passages = gravelight("export", home).output.split(":: StoryData")[1]
    diagram = gravelight("graph", home, "--format", "mermaid").output
    for written in (page, journal, passages, diagram):
        assert "script" in written
        assert "<script" not in written
        assert not CONTROL.search(written)
    for written in (journal, passages, diagram):
        assert not re.search(r"\[\[x|<<|!\[i", written)


def test_an_id_cannot_choose_where_anything_is_written(home, tmp_path, saves_folder, gravelight):
    before = set(tmp_path.rglob("*"))
    gravelight("play", home, "--plain", typed="/save ../../up\n/export\n/flow\n1\n")
    gravelight("playtest", home, "--runs", 3, "--jobs", 1, "--write-flows", saves_folder / "flows")
    written = set(tmp_path.rglob("*")) - before
    assert {".md", ".toml", ".txt"} <= {path.suffix for path in written}
    assert all(path.is_relative_to(saves_folder) for path in written)


@pytest.fixture
def secret(tmp_path_factory):
    path = tmp_path_factory.mktemp("outside") / "secret.toml"
    path.write_text(":: Start\nswordfish")
    return path


@pytest.mark.parametrize(
    ("link", "command"),
    [
        ("adventure.toml", "check ."),
        ("room.toml", "check ."),
        ("a.flow.txt", "test ."),
        ("code.js", "import . -o out"),
    ],
)
def test_no_link_leads_out(write_story, tmp_path, secret, gravelight, monkeypatch, link, command):
    write_story('include = ["*.toml"]' + END)
    (tmp_path / "a.flow.toml").write_text('format = 1\nadventure = "."')
    (tmp_path / link).unlink(missing_ok=True)
    (tmp_path / link).symlink_to(secret)
    monkeypatch.chdir(tmp_path)
    said = gravelight(*command.split()).output
    assert "outside the" in said
    assert "Start" not in said


@pytest.mark.parametrize("pattern", ["door/*.toml", "*/secret.toml", "a/../..", "C:/a", "\\\\a"])
def test_no_include_leads_out(write_story, tmp_path, secret, pattern):
    (tmp_path / "door").symlink_to(secret.parent)
    with pytest.raises(GravelightError, match="reaches outside"):
        load_adventure(write_story(f"include = ['{pattern}']" + END))
