"""Conditions, verse and drawings in a text, and the messages for slips in braces."""

import random
from contextlib import suppress

import pytest
import tomli

from gravelight import load_adventure
from gravelight.core.errors import FileRefused
from gravelight.core.events import Drawing, Emphasis, Paragraph, Verse
from gravelight.story.validation.text import TextFaults, compile_text
from gravelight.story.validation.text_parser import DEEPEST_TAG, MOST_WORDINGS
from gravelight.story.writer import as_toml

STORY = """[vars]
n = 3
lit = true
dark = false
who = "明"
end = "The End"
cycle = 4
[nodes.start]
ending = "other"
text = '''{} '''
"""


@pytest.fixture
def tell(start):
    return lambda text: [e for e in start(STORY.format(text)).opening if isinstance(e, Paragraph)]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{if n > 5}a{else if lit}b{else if n == 3}c{else}d{end if}", ["b"]),
        ("{if dark}a{else}it's {n}, isn't it{end if}", ["it's 3, isn't it"]),
        ("{if lit}a{if dark}b{else}c{end if}d{end if}", ["acd"]),
        ("{ if(lit) }a{ end  if }", ["a"]),
        ("{if who == '}'}a{else}b{end if}", ["b"]),
        ("a {if dark}b{end if} c", ["a c"]),
        ("a{if lit} b{end if}.", ["a b."]),
        ("a\n\n{if dark}\nb\n{end if}\n\nc", ["a", "c"]),
        ("a\n{if lit}\nb\n\n  c\n{end if}\nd", ["a b", "c d"]),
        ("{if dark}{1 / 0}{end if}a", ["a"]),
        ("{if lit}{{a | b}} }{end if}", ["{a | b} }"]),
        ("{cycle: {cycle: it's {n}|b}|c}}}", ["it's 3}"]),
        ("{sequence: {'|'} {if lit}a{end if} | b}", ["| a"]),
        ("{sequence:\na\n\nb\n|\nc\n}", ["a", "b"]),
        ("{end} {cycle} ${n} @{n} a|b", ["The End 4 $3 @3 a|b"]),
        ("天黑了。\n  他走了", ["天黑了。他走了"]),
        ("“好。”\n他说\n{who}\n{if lit}\nです\n{end if}", ["“好。”他说明です"]),
        ("天 黑\nabc\n黑", ["天 黑 abc 黑"]),
        ("안녕\n하세요 —\n“so”", ["안녕 하세요 — “so”"]),
    ],
)
def test_what_a_text_comes_to(tell, text, shown):
    assert [each.text for each in tell(text)] == shown


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("a *{if lit}b{else}c{end if}* d", [("b", "italic")]),
        ("{if lit}a **b**{end if}", [("b", "bold")]),
        ("*{cycle: **a** | b}*", [("a", "italic"), ("a", "bold")]),
        ("天\n黑\n*了\n他*走", [("了他", "italic")]),
    ],
)
def test_emphasis_stays_on_its_words(tell, text, marked):
    (shown,) = tell(text)
    assert [(shown.text[e.start : e.end], e.style) for e in shown.emphasis] == marked


def test_verse_keeps_its_line_ends_and_none_for_a_line_that_is_left_out(tell):
    text = """Before {begin verse}
        One *two
        three* {n}
        {if dark}
        never
        {end if}
        four {if lit}
        five{end if}

        天
        黑
    {end verse} and
    after"""
    assert tell(text) == [
        Paragraph("Before"),
        Verse("One two\nthree 3\nfour\nfive", (Emphasis(4, 13, "italic"),)),
        Verse("天\n黑"),
        Paragraph("and after"),
    ]


@pytest.mark.parametrize(
    ("text", "drawing"),
    [
        ("{begin drawing}\n  *a*  {n}\n\n{{ | '\n{end drawing}", Drawing("  *a*  {n}\n\n{{ | '")),
        ("  {begin drawing}\n    a\n\n  b\n  {end drawing}", Drawing("  a\n\nb")),
        ("{begin drawing}\na\n   b\n  {end drawing}", Drawing("a\n   b")),
        (
            "{begin drawing: Jo's\n map}a\tb{end drawing}",
            Drawing("a       b", description="Jo's map"),
        ),
        ("{cycle: {begin drawing}| }{end drawing} | b}", Drawing("| }")),
    ],
)
def test_a_drawing_keeps_every_character(tell, text, drawing):
    assert tell(text) == [drawing]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Go *to* {if lit}the {n}{else}a{end if} door {n}", "Go to … door …"),
        ("{sequence: A room | The library}, {shuffle: a | b}", "A room, …"),
        ("{begin verse}a\nb{end verse}{begin drawing: A map}#{end drawing}", "a b A map"),
    ],
)
def test_a_label_for_a_tool_has_no_braces(write_story, text, words):
    adventure = load_adventure(write_story(STORY.format(text)))
    assert adventure.nodes["start"].text.fixed_words() == words


def test_names_in_any_branch_count_as_used(write_story, gravelight):
    text = "{if lit}{end}{else if dark}{cycle: {n} | {cycle}}{else}{who}{end if}"
    path = write_story(STORY.format(text))
    reads = load_adventure(path).nodes["start"].text.reads
    assert reads == {"lit", "end", "dark", "n", "cycle", "who"}
    assert "unused" not in gravelight("check", path).output
    assert "unused" in gravelight("check", write_story(STORY.format("{n}"))).output


def test_any_jumble_of_tags_is_refused_or_shown_cleanly(start):
    game, chance, shown = start(STORY.format("a")), random.Random(1), []
    tags = "{if lit},{else},{end if},{cycle:,|,},{begin verse},{end verse},{begin drawing}"
    words = [*tags.split(","), "{end drawing}", "{", "'", *["*", "a", "天", " ", "\n", "{n}"] * 4]
    for _ in range(3000):
        with suppress(TextFaults):
            text = compile_text("".join(chance.choices(words, k=7)), game.adventure.context)
            shown += text.paragraphs(game._halt.run)
    assert {type(each) for each in shown} == {Paragraph, Verse, Drawing}
    for each in shown:
        assert each.text.replace("\n", "").isprintable()
        assert all(0 <= span.start <= span.end <= len(each.text) for span in each.emphasis)


SLIPS = [
    ("a ‸{if lit}b", "this {if} is never closed"),
    ("{cycle: ‸{if lit}a | b}", "and before the next '|'"),
    ("a ‸{else} b {end if}", "this {else} has no {if} before it"),
    ("{if lit}a{end if}‸{end if}", "this {end if} has no {if}"),
    ("{if lit}a{else}b‸{else if dark}c{end if}", "must be the last branch"),
    ("‸{if}a{end if}", "needs a condition"),
    ("‸{if n}a{end if}", "compare it"),
    ("‸{if lti}a{end if}", "did you mean 'lit'?"),
    ("‸{if lit | dark}a{end if}", "write 'or'"),
    ("‸{if lit || dark}a{end if}", "write 'or'"),
    ("‸{If lit}a{end if}", "small letters"),
    ("{if lit}a‸{endif}", "write {end if}"),
    ("{if lit}a‸{/if}", "write {end if}"),
    ("{if lit}a‸{elif dark}b{end if}", "write {else if …}"),
    ("{if lit}a‸{else it's dark}{end if}", "{else} stands alone"),
    ("‸{a|b}", "say how these wordings take turns"),
    ("‸{It's cold|It's {n}}", "say how these wordings take turns"),
    ("‸{lit: a | b}", "{if lit}this{else}that{end if}"),
    ("‸{n > 1: it's many}", "{if lit}this{else}that{end if}"),
    ("‸{if lit: a}", "with no colon"),
    ("‸{n:03}", "no format"),
    ("‸{&a|b}", "is written {cycle: a | b}"),
    ("‸{~a|b}", "is written {shuffle: a | b}"),
    ("‸{!a|b}", "whose last wording is empty"),
    ("‸{stopping: a|b}", "write {sequence: a | b}"),
    ("‸{shufle: a|b}", "did you mean 'shuffle'?"),
    ("‸{shuffle a|b}", "put a colon after 'shuffle'"),
    ("‸{cycle: a, b}", "two or more wordings"),
    ("‸{cycle: a | b", "never closed; put a '}'"),
    ("@‸{lit a|b}", "ChoiceScript's @{…}"),
    ("$‸{name}", "ChoiceScript's ${name} is just {name}"),
    ("‸{'It's lit' if lit else 'No'}", "an apostrophe in braces"),
    ("‸{who's} hat and {n}", "an apostrophe in braces"),
    ("‸{begin verse}a", "put {end verse}"),
    ("‸{verse}a{end verse}", "between {begin verse} and {end verse}"),
    ("{begin verse}a‸{begin verse}b{end verse}", "already verse"),
    ("‸{begin drawing}a {n", "put {end drawing}"),
    ("a‸{end drawing}", "has no {begin drawing}"),
    ("‸{begin drawing of a map}a{end drawing}", "describe it after a colon"),
    ("{if lit}" * DEEPEST_TAG + "‸{if lit}", f"at most {DEEPEST_TAG} deep"),
    ("‸{cycle: a" + "|a" * MOST_WORDINGS + "}", f"at most {MOST_WORDINGS} wordings"),
]


@pytest.mark.parametrize(("marked", "message"), SLIPS, ids=[each[:30] for each, _ in SLIPS])
def test_a_slip_is_one_fault_that_says_what_to_write(write_story, marked, message):
    with pytest.raises(FileRefused) as refused:
        load_adventure(write_story(STORY.format(marked.replace("‸", ""))))
    (fault,) = refused.value.faults
    assert message in fault.message
    assert (fault.line, fault.column) == (15, len("text = '''") + marked.index("‸") + 1)


def test_a_label_that_is_all_one_condition_needs_an_else_or_a_when(write_story):
    node = '[nodes.start]\ntext = "a"\n[[nodes.start.choices]]\ntext = "{if true}%s{end if}%s"\n%s'
    for sound in (("a{else}b", "", ""), ("a", " b", ""), ("a", "", 'when = "true"')):
        load_adventure(write_story(node % sound))
    with pytest.raises(FileRefused, match="hide the choice with 'when'"):
        load_adventure(write_story(node % ("{if true}a{else}b{end if}", "", "")))


def test_a_bare_end_is_a_slip_where_no_variable_has_that_name(write_story):
    with pytest.raises(FileRefused, match="say what ends here"):
        load_adventure(write_story('[nodes.start]\nending = "other"\ntext = "{if true}a{end}"'))


@pytest.mark.parametrize(
    "text",
    [
        "{begin verse}\na\nb\n{end verse}",
        '{begin drawing}\n  /\\  """\n\n' + "# " * 80 + "\n{end drawing}",
        "天黑 " * 60 + "了\n他",
    ],
)
def test_the_writer_changes_nothing_that_a_player_would_see(tell, text):
    written = as_toml({"nodes": {"a": {"text": text, "do": [{"say": text}]}}})
    node = tomli.loads(written)["nodes"]["a"]
    assert tell(node["text"]) == tell(node["do"][0]["say"]) == tell(text)
