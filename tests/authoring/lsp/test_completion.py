"""What is offered at the cursor."""

import pytest

CHOICE = "\n[[nodes.hall.choices]]\n"
NODES, VARIABLES = {"hall", "cellar"}, {"lit", "knocks"}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ('goto = "‸"', NODES),
        ('goto = "ce‸', NODES),
        ("goto = ‸", NODES),
        ('check = "luck"\non.success = "‸"', NODES),
        ('do = [\n  { say = "Oh." },\n  { give = ["‸', {"lamp"}),
        ('call = "‸"', {"leave"}),
        ("set.‸", VARIABLES),
        ("do = [{ add = { ‸ } }]", VARIABLES),
        ('when = "lit and has(\'‸"', {"lamp"}),
        ("text = \"Back {if visited('‸')}again{end if}\"", NODES),
        ('call = "leave"\nwith = { ‸', {"way", "thing", "word"}),
        ('call = "leave"\nwith.way = "‸"', NODES),
        ('call = "leave"\nwith.thing = "‸"', {"lamp"}),
        ('check = "luck"\non.‸', {"success", "failure", "S", "L", "M", "H", "C"}),
        ("once = ‸", {"true", "false"}),
        ('[nodes.end]\nending = "‸"', {"victory", "defeat", "other"}),
        ("[[nodes.‸", NODES),
        ('text = "Only ‸ words {lit}"', set()),
        ('text = "A brace {{‸"', set()),
        ("# goto = ‸", set()),
    ],
)
def test_exactly_what_fits_is_offered(editor, typed, expected):
    assert set(editor.type(editor.main + CHOICE + typed).offers()) == expected


@pytest.mark.parametrize(
    "typed",
    ['when = "not ‸"', 'text = "{‸', 'text = """\nA\n{if kn‸}"""', 'set.knocks = "1 + k‸"'],
)
def test_an_expression_is_offered_variables_and_built_ins(editor, typed):
    editor.type(editor.main).faults()
    offers = editor.type(editor.main + CHOICE + typed).offers()
    assert {*VARIABLES, "has", "clock.hour"} <= offers.keys()
    assert not offers.keys() & {*NODES, "way"}


def test_a_parameter_is_offered_in_its_own_routine(editor):
    assert {"word", "lit"} <= editor.change("{word}", "{w‸}").offers().keys()


def test_keys_go_by_the_table_and_its_step(editor):
    plain = editor.type(editor.main + CHOICE + 'text = "Go"\n‸').offers()
    assert {"goto", "when", "check"} <= plain.keys()
    assert not plain.keys() & {"text", "ending", "modifier"}
    assert plain["once"].documentation == "true if it can be taken only once."
    beside_a_check = editor.type(editor.main + CHOICE + 'check = "luck"\nmo‸').offers()
    assert "modifier" in beside_a_check
    assert "give" not in beside_a_check
    assert "foes" in editor.type(editor.main + CHOICE + "fight.‸").offers()
    top = editor.type("‸\n" + editor.cellar, "rooms/cellar.toml").offers()
    assert "nodes" in top
    assert "author" not in top


def test_a_systems_names_follow_the_authors(editor):
    text = editor.main + "[creatures.lurker]\n[people.cook]" + CHOICE + 'fight.foes = ["‸"]'
    assert {"lurker", "cook", "werewolf"} <= editor.type(text).offers().keys()
    text = editor.main.replace("chill", "harn") + CHOICE + 'check = "‸"'
    assert "climbing" in editor.type(text).offers()


@pytest.mark.parametrize(
    ("typed", "label", "line"),
    [
        ("goto = ‸", "cellar", 'goto = "cellar"'),
        ('goto = "ce‸lr"', "cellar", 'goto = "cellar"'),
        ('do = [{ goto = "ce‸ }]', "cellar", 'do = [{ goto = "cellar }]'),
        ('text = "🕯 {clock.h‸} é"', "clock.hour", 'text = "🕯 {clock.hour} é"'),
        ('when = "has(\'l‸) or lit"', "lamp", 'when = "has(\'lamp) or lit"'),
    ],
)
def test_an_offer_replaces_only_the_word(editor, typed, label, line):
    assert editor.type(editor.main + CHOICE + typed).accept(label) == line


def test_the_last_good_names_outlast_quotes_that_swallow_the_file(editor):
    editor.type(editor.main).faults()
    editor.change('"Tale"', '"""Tale').faults()
    offers = editor.type(editor.cellar + 'goto = "‸"', "rooms/cellar.toml").offers()
    assert set(offers) == NODES
