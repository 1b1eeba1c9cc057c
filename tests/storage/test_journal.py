import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from gravelight.play.journal import Journal
from gravelight.play.markdown import export, markdown
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.save_file import PlayerNote

STUDY = """
    [handouts.diary]
    title = "The <b>diary</b>"
    text = "It’s in the *cellar*."
    [nodes.start]
    title = "The [study](x)"
    text = "1. A **bare** desk, and www.example.org & `ink`."
    choices = [
      { text = "Read", reveal = "diary" },
      { text = "Listen", check = "perception", secret = true },
      { text = "Heave", check = "strength" },
    ]
"""
READER = MarkdownIt("gfm-like")


@pytest.fixture
def played(start):
    playthrough = Playthrough.begin(start(STUDY, dice=[97, 93]))
    for answer in ("Read", "Listen", "Heave"):
        playthrough.answer(answer)
    playthrough.add_note("Ask about the CELLAR")
    return playthrough


def test_a_search_covers_notes_papers_and_story_whatever_the_case_or_quotes(played):
    journal = Journal(played)
    assert [each.part for each in journal.search("cellar")] == ["notes", "papers", "story"]
    assert [each.part for each in journal.search("cellar it's")] == ["papers", "story"]
    (found,) = journal.search("desk")
    assert "bare desk" in journal["story"][found.index].text
    assert found.where == "The [study](x)"
    assert journal.search(" ") == journal.search(".*") == []


def test_an_excerpt_is_cut_around_the_word(played):
    played.add_note("dust " * 50 + "candle" + " ash" * 50)
    excerpt = Journal(played).search("candle")[0].excerpt("candle")
    assert excerpt.startswith("…dust ")
    assert excerpt.endswith(" ash…")
    assert "dust candle ash" in excerpt


def test_a_secret_roll_is_neither_found_nor_exported(played):
    assert '"roll": 97' in json.dumps(played.log.entries())
    assert (len(Journal(played).search("93")), Journal(played).search("97")) == (1, [])
    text = markdown(played)
    assert ("rolled 93" in text, "rolled in secret" in text, "97" in text) == (True, True, False)


def test_an_authors_words_stay_words_and_keep_their_emphasis(played):
    page = READER.render(markdown(played))
    assert "<h3>The [study](x)</h3>" in page
    assert "<p>1. A <strong>bare</strong> desk, and www.example.org &amp; `ink`.</p>" in page
    assert "<p><strong>The &lt;b&gt;diary&lt;/b&gt;</strong></p>" in page
    assert "<p>It’s in the <em>cellar</em>.</p>" in page


def test_a_players_words_stay_words(played):
    @settings(max_examples=200)
    @given(st.text("a1 \n\\`*_[]()<>#|~&;!-+=.:/", min_size=1).filter(str.strip))
    @example("![x](http://example.org/a.png) <script> a@example.org")
    @example("    ---")
    @example("1) a")
    def check(words):
        played.notes = (PlayerNote(words),)
        *_, opening, inline, _ = READER.parse(markdown(played))
        assert (opening.type, opening.level) == ("paragraph_open", 0)
        assert [(t.type, t.content) for t in inline.children] == [("text", " ".join(words.split()))]

    check()


def test_an_export_replaces_no_other(played, saves_folder):
    first, second = (export(played, Saves(saves_folder)) for _ in range(2))
    assert (first.name, second.name) == ("tiny-1.md", "tiny-2.md")
    assert "Ask about the CELLAR" in second.read_text(encoding="utf-8")


def test_a_short_note_is_its_own_excerpt(played):
    assert Journal(played).search("cellar")[0].excerpt("cellar") == "Ask about the CELLAR"
