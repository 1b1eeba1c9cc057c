"""Verse, drawings and no-break spaces, in each driver and export."""

import io
import json

import pytest
from markdown_it import MarkdownIt

from gravelight.authoring.twee.exporting import as_twee
from gravelight.core.events import Drawing, Emphasis, Paragraph, Verse
from gravelight.core.narration import transcribe
from gravelight.plain.console import Console
from gravelight.play.journal import Journal
from gravelight.play.markdown import markdown
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.tui.panes.page import Page

STORY = """
[handouts.plan]
title = "Plan"
text = '''{begin verse}a
b{end verse}
{begin drawing: The crypt}
 [[x]]  *y*

```
{end drawing}'''
[nodes.start]
text = '''Plain. {begin verse}
- One *two
three* {if true}four{end if}
{end verse}
{begin drawing}
 {n}  <b>
{end drawing}'''
reveal = "plan"
choices = [{ text = "Wait" }]
"""
LONG_LINE = Verse("one two three four five six\nseven")
NAME = Paragraph("aaaa bbbb cccc Mr\u00a0Paxton")


@pytest.fixture
def played(start):
    return Playthrough.begin(start(STORY))


def on_the_page(event, width):
    page = Page(framed=False)
    page.show([event])
    page.lines(width + 3, 20)
    return ["".join(each.text for each in page.line(n)).rstrip() for n in range(page.length)]


def in_a_terminal(event, width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width + 1))
    out = io.StringIO()
    out.isatty = lambda: True
    Console(None, io.StringIO(), out).narrate([event])
    return out.getvalue().rstrip().split("\n")


def test_a_long_line_of_verse_wraps_with_a_hang(monkeypatch):
    assert on_the_page(LONG_LINE, 20) == ["one two three", "    four five six", "seven"]
    wrapped = in_a_terminal(LONG_LINE, 20, monkeypatch)
    assert wrapped == ["one two three four", "    five six", "seven"]


def test_no_line_ends_at_a_no_break_space(monkeypatch):
    lines = ["aaaa bbbb cccc", "Mr\u00a0Paxton"]
    assert on_the_page(NAME, 20) == in_a_terminal(NAME, 20, monkeypatch) == lines


def test_a_wide_drawing_is_never_wrapped(monkeypatch):
    rows = ["a " * 12 + "end", "", "  b"]
    drawing = Drawing("\n".join(rows))
    assert in_a_terminal(drawing, 27, monkeypatch) == on_the_page(drawing, 27) == rows
    strips = [rows[0][:23], "", "  b", "→ to the right of that:", "end", "", ""]
    assert on_the_page(drawing, 24) == strips
    assert [each.rstrip() for each in in_a_terminal(drawing, 24, monkeypatch)] == strips[:-2]
    assert on_the_page(Drawing("#" * 120), 120) == ["#" * 120]


def test_a_transcript_has_both_a_drawing_and_its_description(played):
    assert transcribe(played.page).split("\n") == [
        *("Plain.", "", "- One two", "three four", "", " {n}  <b>", ""),
        *("| Plan", "|", "| a", "| b", "|", "| [The crypt]", "|  [[x]]  *y*", "|", "| ```"),
    ]
    assert Journal(played).search("crypt")


def test_plain_mode_gives_the_description_in_place_of_the_drawing(write_story, gravelight):
    path = write_story(STORY)
    shown = gravelight(
        "play", path, "--plain", "--party", "paul-wysocki", typed="/journal\n"
    ).output
    assert shown.count("| [The crypt]") == 2
    assert "[[x]]" not in shown
    assert "\n {n}  <b>\n" in shown


def test_markdown_keeps_lines_and_lets_nothing_act_as_markup(played):
    html = MarkdownIt("gfm-like").render(markdown(played))
    assert "<p>- One <em>two</em><br />\n<em>three</em> four</p>" in html
    assert "<pre><code> {n}  &lt;b&gt;\n</code></pre>" in html
    assert "<pre><code> [[x]]  *y*\n\n```\n</code></pre>\n<p><em>The crypt</em></p>\n</bl" in html


def test_markdown_keeps_a_no_break_space(start):
    game = start('[nodes.start]\nending = "other"\ntext = "Mr\\u00A0Paxton"')
    assert "Mr\u00a0Paxton" in markdown(Playthrough.begin(game))


def test_twee_keeps_lines_and_leaves_conditions_as_written(played):
    twee = as_twee(played.game.adventure)
    assert "&#45; One //two//\n//three// {if true}four{end if}\n\n" in twee
    assert "<pre> {n}  &#60;b&#62;</pre>" in twee


def test_a_save_and_its_log_keep_what_is_verse_and_what_is_a_drawing(played, tmp_path):
    saves = Saves(tmp_path / "saves")
    saves.save(played, "crypt")
    loaded = saves.load(saves.find("crypt"))
    assert loaded.page == played.page
    story = Journal(loaded)["story"]
    assert story[1] == Verse("- One two\nthree four", (Emphasis(6, 15, "italic"),))
    assert story[3].paragraphs[1].description == "The crypt"


def test_json_marks_only_verse_and_drawings_with_a_layout(write_story, gravelight):
    flow = write_story(STORY).with_name("a.flow.toml")
    flow.write_text('format = 1\nadventure = "adventure.toml"\n')
    printed = json.loads(gravelight("run", flow, "--json").output)
    texts = [each for each in printed["events"] if each["type"] == "text"]
    assert texts[0] == {"text": "Plain.", "emphasis": [], "type": "text"}
    assert [each["layout"] for each in texts[1:]] == ["verse", "drawing"]
