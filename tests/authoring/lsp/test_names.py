"""Hover, definitions, references, renaming and the outline."""

import pytest
from pygls.exceptions import JsonRpcException

MAIN, CELLAR = "adventure.toml", "rooms/cellar.toml"


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ('way = "cel‸lar"', "node `cellar`, at `rooms/cellar.toml:1`\n\n```toml\n[nodes.cellar]\n"),
        ("{if l‸it}", "variable `lit`, at `adventure.toml:9`\n\n```toml\nlit = false\n```"),
        ("h‸as('lamp')", "whether anyone carries the item"),
        ('ti‸tle = "The hall"', "The scene's heading."),
    ],
)
def test_hover(editor, marked, expected):
    assert editor.point(marked).hover().startswith(expected)


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ('start = "‸hall"', [(MAIN, 15, "hall")]),
        ("has('lamp‸')", [(MAIN, 12, "lamp")]),
        ("set.l‸it", [(MAIN, 9, "lit")]),
        ('way = "c‸ellar"', [(CELLAR, 1, "cellar")]),
        ('w‸ay = "cellar"', [(MAIN, 29, "way")]),
        ('then = "w‸ay"', [(MAIN, 29, "way")]),
        ("It is l‸it", []),
        ('word = "l‸amp"', []),
    ],
)
def test_definitions(editor, marked, expected):
    assert editor.point(marked).definitions() == expected


def test_references_are_found_through_a_syntax_error_at_their_new_lines(editor):
    editor.point("kn‸ocks = 0")
    assert editor.references() == [
        (MAIN, 21, "knocks"),
        (MAIN, 30, "knocks"),
        (CELLAR, 3, "knocks"),
    ]
    editor.change("knocks = 0", 'oops = "\nkn‸ocks = 0')
    assert [line for _, line, _ in editor.references(with_definitions=True)] == [11, 22, 31, 3]


def with_changes(text, old, new, *places):
    for place in places:
        assert place.replace("%", old) in text
        text = text.replace(place.replace("%", old), place.replace("%", new))
    return text


@pytest.mark.parametrize(
    ("marked", "old", "in_main", "in_cellar"),
    [
        ("l‸it = false", "lit", ["% = false", "{if %}", "set.%", '"% and'], []),
        ("items.l‸amp", "lamp", ["items.%", 'give = "%"', "has('%')", 'thing = "%"'], []),
        ('way = "c‸ellar"', "cellar", ['way = "%"'], ["nodes.%", "visits('%')"]),
        ('start = "h‸all"', "hall", ['"%"', "nodes.%"], []),
        ("add.kn‸ocks", "knocks", ["%"], ["{%}"]),
        ("has(th‸ing)", "thing", ["%"], []),
        ("{w‸ord}", "word", ["%"], []),
        ('then = "w‸ay"', "way", ["%"], []),
    ],
)
def test_renaming_changes_each_use_and_no_prose(editor, marked, old, in_main, in_cellar):
    changed = {MAIN: editor.main, CELLAR: editor.cellar} | editor.point(marked).rename("fresh")
    assert changed[MAIN] == with_changes(editor.main, old, "fresh", *in_main)
    assert changed[CELLAR] == with_changes(editor.cellar, old, "fresh", *in_cellar)


def test_renaming_follows_other_spellings_and_tables_of_words(editor):
    more = """
[creatures.grey-l‸ady]
base = "werewolf"
[words.grey-lady]
hit = "{who} strikes."
[[nodes.hall.choices]]
text = "Fight the Grey Lady"
fight.foes = ["Grey Lady"]
"""
    expected = more.replace("‸", "").replace("grey-lady", "nun").replace('"Grey Lady', '"nun')
    assert editor.type(editor.main + more).rename("nun") == {MAIN: editor.main + expected}


def test_a_new_name_with_an_accent_is_quoted_where_it_is_a_key(editor):
    text = editor.point('start = "h‸all"').rename("entrée")[MAIN]
    assert '[[nodes."entrée".choices]]' in text
    assert editor.type(text).faults() == []


@pytest.mark.parametrize(
    ("marked", "new", "reason"),
    [
        ('start = "h‸all"', "cellar", "taken, by the node 'cellar'"),
        ('start = "h‸all"', "way", "taken, by the parameter 'way'"),
        ('start = "h‸all"', 'a "b', "use letters"),
        ('start = "h‸all"', "", "use letters"),
        ("l‸it = false", "is-lit", "is-lit"),
        ("l‸it = false", "not", "'not'"),
        ("l‸it = false", "has", "built in"),
        ("{w‸ord}", "knocks", "taken, by the variable"),
    ],
)
def test_a_bad_or_taken_name_is_refused(editor, marked, new, reason):
    with pytest.raises(JsonRpcException, match=reason):
        editor.point(marked).rename(new)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ('check = "lu‸ck"', "not this adventure's own"),
        ('give = "la‸mp"\noops', "mend this first: adventure.toml:34"),
        ('give = "la‸mp"\nwhn = "has(\'lamp\')"', "may hide a use of 'lamp'"),
        ("[words.be‸ll]\n[nodes.tower.fight.goals.bell]", "would cause a fault"),
    ],
)
def test_a_rename_that_may_go_wrong_is_refused(editor, typed, reason):
    editor.type(f'{editor.main}[[nodes.hall.choices]]\ntext = "Try"\n{typed}')
    with pytest.raises(JsonRpcException, match=reason):
        editor.rename("fresh")


def test_the_outline_stands_while_a_line_is_half_typed(editor):
    entries = editor.change("{ add.knocks = 1 }]", '{ say = "').outline()
    assert [(each.name, each.detail, [c.name for c in each.children]) for each in entries] == [
        ("lit", "variable: false", []),
        ("knocks", "variable: 0", []),
        ("lamp", "item: A lamp", []),
        ("hall", "node: The hall", ["Light up", "Go down"]),
        ("leave", "routine", []),
    ]
    assert (entries[3].range.start.line + 1, entries[3].range.end.line + 1) == (15, 26)


def test_renaming_reaches_decks_and_those_who_are_present(editor):
    more = """
[people.cook]
name = "The cook"
[nodes.kitchen]
text = "The cook has gossip."
present = ["cook"]
offer = "gossip"
choices = [{ text = "Listen", draw = "gossip" }]
[nodes.rumour]
deck = "gossip"
label = "Ask"
text = "She tells."
back = true
"""
    text = editor.main + more
    renamed = editor.type(text.replace('["cook', '["c‸ook')).rename("chef")[MAIN]
    assert renamed == with_changes(text, "cook", "chef", "people.%", '"%"')
    renamed = editor.type(text.replace('draw = "', 'draw = "‸')).rename("talk")[MAIN]
    assert renamed == with_changes(text, "gossip", "talk", '"%"')
