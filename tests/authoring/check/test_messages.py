"""Each mistake is told by its true cause, also when it is a habit from another language."""

import pytest

from gravelight.authoring.check.checker import check_adventure
from gravelight.engine.registry import vocabulary_of
from gravelight.story.sources.other_languages import translations
from gravelight.story.validation.schema import Choice, Header, Item, Node, sections

REST = """
[nodes.hall]
text = "Done."
do = [{ call = "pay" }, { reveal = "note" }, { say = "{gold}" }]
ending = "other"
[routines.pay]
do = []
[handouts.note]
title = "Note"
text = "Words."
[vars]
gold = 0
"""


@pytest.fixture
def told(write_story):
    """Check a story whose first node has those lines, from line 8 on. Return its messages."""

    def check(lines="", text="Here.", system="chill"):
        node = f'[nodes.start]\ntext = """{text}"""\n{lines}\n'
        way_on = '[[nodes.start.choices]]\ntext = "On"\ngoto = "hall"\n'
        report = check_adventure(write_story(node + way_on + REST, system))
        return [f"{each.line}:{each.column} {each.code}: {each.message}" for each in report.faults]

    return check


def in_a_choice(keys):
    return f'[[nodes.start.choices]]\ntext = "Try"\n{keys}'


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (in_a_choice("return = true"), "write back = true"),
        (in_a_choice('divert = "hall"'), 'write goto = "ID"'),
        (in_a_choice('selectable-if = "gold > 1"'), "to grey a choice out"),
        (in_a_choice('goto = "END"'), "ends the story with ending ="),
        (in_a_choice('goto = "back"'), "write back = true"),
        (in_a_choice('goto = "pay"'), "'pay' is a routine: run it with 'call'"),
        (in_a_choice('call = "hall"'), "'hall' is a node: play it and come back with 'visit'"),
        (in_a_choice('give = "note"'), "'note' is a handout"),
        (in_a_choice('then = "hall"'), "it goes with 'if', in the same table"),
        (in_a_choice('chek = "luck"\non.success = "hall"'), "did you mean 'check'?"),
        (in_a_choice('include = "hall"'), 'write visit = "NODE"'),
        ('[[nodes.start.choices]]\nlabel = "Try"', "a choice's words are its 'text'"),
        ('do = [{ gosub = "hall" }]', 'write visit = "ID"'),
        ('do = [{ if = "true", then = [], elseif = "false" }]', "the next 'if' inside 'else'"),
        ('do = [{ then = "hall" }]', "it needs 'if' in it too"),
        ("title = 3 doors", "8:9 syntax: text needs quotes around it, even if it starts with a"),
        ("title = 3rd door", "8:9 syntax: text needs quotes"),
        ("do = [{ time = 2h }]", "8:16 syntax: text needs quotes"),
        ('do = [{ add.gold = 1 when = "true" }]', "a comma or a closing } is missing"),
        ("-> hall", "ink's -> knot is written goto"),
        ("-> hall ->", "is written visit"),
        ("goto = -> hall", "ink's -> knot is written goto"),
        ("=== cellar ===", "is a node, under a header"),
        (":: Cellar", "is a node, under a header"),
        ("* [Open the door] -> hall", "each choice goes under"),
        ("[[Go on->hall]]", "a Twine link is a choice"),
        ("[[Go on]]", "a Twine link is a choice"),
        ("<<set $gold to 1>>", "set.knocks = 1"),
        ("(set: $gold to 1)", "set.knocks = 1"),
        ("*goto hall", 'write goto = "ID"'),
        ("*input_text name", "to keep a typed answer"),
        ("VAR gold = 1", "under [vars]"),
        ("// a note", "goes after a #"),
        ("[[hall]]", "a Twine link is a choice"),
    ],
)
def test_one_mistake_gets_one_message_with_its_cause(told, lines, cause):
    (message,) = told(lines)
    assert cause in message


def test_against_says_what_each_of_its_keys_is_for(told):
    keys = 'check = "notice"\nagainst = { total = 3, rolls = 4 }'
    (message,) = told(in_a_choice(keys), system="unisystem")
    assert message.startswith("11:24 conflicting-keys: 'against' needs just one of these")
    assert "added to their own d10" in message


def test_what_we_answer_with_is_a_key_of_ours():
    vocabulary = vocabulary_of("chill")
    ours = {
        *Node.key_names(),
        *Choice.key_names(),
        *Header.key_names(),
        *Item.key_names(),
        *vocabulary.steps,
        *sections(vocabulary),
        "",
    }
    assert {each.ours for each in translations().values()} <= ours


@pytest.mark.parametrize(
    "text",
    [
        "Go on. -> hall",
        "-> END",
        "[[Hall]]",
        "[[Go on|hall]]",
        "<<set $gold to 1>>",
        "(set: $gold to 1)",
        "(if: $gold > 1)[Rich.]",
        "*goto hall",
        "~ gold = 2",
        "You have $gold.",
    ],
)
def test_another_languages_syntax_in_prose_is_warned_of(told, text):
    (message,) = told(text=text)
    assert "other-language: " in message


@pytest.mark.parametrize(
    "text",
    [
        "The sign says: EXIT -> stairs",
        "He wrote [[illegible]], and <<if you please>>.",
        "It costs $5, or ${gold}. (Set: a table.)",
        "*set down* the lamp; *goto hall* is no word.",
        "{begin drawing}\n[[hall]] -> hall\n{end drawing}",
        "A {{brace}}, {'{sic}' if gold > 1 else ''}",
    ],
)
def test_ordinary_writing_is_not(told, text):
    assert told(text=text) == []


@pytest.mark.parametrize(
    ("lines", "text", "where"),
    [
        ('place = "Room {gold}"', "Here.", "8:15"),
        ('place = "{if gold > 1}Palace{end if}"', "Here.", "8:10"),
        ("", "{'You have {gold}.' if gold > 0 else 'None.'}", "7:22"),
        ("", "You have {{gold}}.", "7:20"),
    ],
)
def test_braces_that_will_be_printed_are_warned_of(told, lines, text, where):
    (message,) = told(lines, text)
    assert message.startswith(f"{where} literal-braces: ")


def test_a_fights_words_keep_their_braces_though_a_variable_has_the_same_name(write_story):
    story = """
    [vars]
    whom = "you"
    [nodes.start]
    text = "It sees {whom}."
    do = [{ fight.foes = "wolf" }]
    ending = "other"
    [words.wolf]
    hit = "It has {whom}."
    """
    assert "literal-braces" not in repr(check_adventure(write_story(story)))


PAXTON = '[people.paxton]\nname = "Paxton"\n'


@pytest.mark.parametrize(
    ("table", "text", "system", "reads"),
    [
        (PAXTON, "You follow Paxton.", "chill", '"the paxton"'),
        ('[creatures.p]\nbase = "wolf"\nname = "Fang"', "Fang growls.", "chill", '"the fang"'),
        ('[creatures.p]\nname = "Old Tam"', "Old Tam's axe falls.", "harn", '"the Old Tam"'),
        (PAXTON + 'short_name = "Paxton"', "You follow Paxton.", "chill", None),
        (PAXTON, "You follow Paxton, for the paxton is a trade.", "chill", None),
        (PAXTON, "'Paxton!' you call.", "chill", None),
    ],
)
def test_a_proper_name_that_will_get_an_article_is_warned_of(told, table, text, system, reads):
    found = told(table, text, system)
    assert [f"will read as {reads}" in each for each in found] == ([True] if reads else [])
