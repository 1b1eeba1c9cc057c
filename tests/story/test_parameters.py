"""Nodes and routines with `params`, and the copies that `with` makes of them."""

import json

import pytest

from gravelight import load_adventure
from gravelight.core.errors import FileRefused
from tests.engine.test_visits import labels, told

DOORS = """
    [nodes.start]
    text = "Doors."
    choices = [
      { text = "First", visit = "door", with = { name = "Ada" } },
      { text = "Second", visit = "door", with = { name = "Ben" } },
      { text = "First again", do = [{ visit = "door", with.name = "Ada" }] },
      { text = "Count", say = "{visits('door')} {visited('tea')}" },
      { text = "Forget", forget = "door" },
      { text = "Go home", goto = "end" },
    ]
    [nodes.door]
    params = { name = "Someone" }
    text = "{name} {visits('door')}"
    offer = "topics"
    choices = [
      { text = "Ask", once = true, say = "{name} shrugs." },
      { text = "Take tea", goto = "tea" },
      { text = "Forget", forget = "door" },
      { text = "Leave", back = true },
    ]
    [nodes.tea]
    text = "{name} pours."
    goto = "door"
    [nodes.mound]
    deck = "topics"
    params = { name = "Someone" }
    once = true
    label = "Tell {name} of the mound"
    text = "{name} pales."
    back = true
    [nodes.end]
    text = "Home."
    ending = "victory"
"""


def test_each_with_has_its_own_once_marks_and_count(start):
    game = start(DOORS)
    assert told(game, "First", "Ask", "Leave", "Second") == ["Ada 1", "Ada shrugs.", "Ben 1"]
    assert "Ask" in labels(game)
    assert told(game, "Leave", "First again") == ["Ada 2"]
    assert "Ask" not in labels(game)


def test_the_nodes_that_a_visit_passes_through_share_its_parameters(start):
    assert told(start(DOORS), "Second", "Take tea") == ["Ben 1", "Ben pours.", "Ben 2"]


def test_an_offered_node_takes_the_parameters_of_the_node_that_offers_it(start):
    game = start(DOORS)
    assert told(game, "First", "Tell Ada of the mound") == ["Ada 1", "Ada pales."]
    assert labels(game)[0] == "Ask"
    told(game, "Leave", "Second")
    assert labels(game)[0] == "Tell Ben of the mound"


def test_a_drawn_node_does_too(start):
    game = start(DOORS.replace('goto = "tea"', 'draw = "topics"').replace("{name} pours", ""))
    said = told(game, "First", "Take tea", "Take tea", "Leave", "Second", "Take tea")
    assert said == ["Ada 1", "Ada pales.", "Ben 1", "Ben pales."]


def test_from_outside_a_node_stands_for_all_its_copies(start):
    game = start(DOORS)
    assert told(game, "Count") == ["0 false"]
    assert told(game, "First", "Leave", "Second", "Take tea", "Leave", "Count")[-1] == "3 true"
    assert told(game.copy(), "Forget", "Count") == ["0 true"]
    assert told(game, "Second", "Forget", "Leave", "Count")[-1] == "1 true"


def test_a_parameter_stands_for_an_id_a_number_or_part_of_a_key(start):
    game = start("""
        [vars]
        purse = 10
        has_rope = false
        [items]
        rope.name = "Rope"
        [handouts.map]
        title = "Map"
        text = "x"
        [routines.get]
        params = { thing = "rope", cost = 1, clue = "map", onward = "start", words = "" }
        do = [
          { add.purse = "-cost" }, { give = "thing" }, { reveal = ["{clue}"] },
          { time = "{cost}h" },
          { set."has_{thing}" = "has(thing)" }, { say = "{words} {{words}}" }, { goto = "onward" },
        ]
        [routines.get_dearly]
        params = { price = 1 }
        do = [{ call = "get", with = { cost = "price", onward = "end", words = "*{purse}* left" } }]
        [nodes.start]
        text = "x"
        choices = [{ text = "Go", call = "get_dearly", with = { price = 3 } }]
        [nodes.end]
        text = "{clock.hour} {knows('map')}"
        ending = "other"
    """)
    assert told(game, "Go") == ["7 left {words}", "12 true"]
    assert game.vars == {"purse": 7, "has_rope": True}


def test_a_parameter_can_name_a_creature(start):
    game = start("""
        [nodes.start]
        text = "x"
        choices = [{ text = "Go", visit = "ambush", with.foe = "wolf" }]
        [nodes.ambush]
        params.foe = "ghoul"
        text = "x"
        do = [{ fight.foes = ["foe"] }, { back = true }]
    """)
    (ambush,) = (node for id, node in game.adventure.nodes.items() if "wolf" in id)
    assert "wolf" in repr(ambush.steps[0].fight.foes)
    assert "ghoul" not in repr(ambush.steps[0].fight.foes)


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ('{ name = "Ben" }', '{ nmae = "Ben" }', 10, "no parameter 'nmae'; did you mean 'name'?"),
        (
            '{ name = "Ben" }',
            "{ name = 3 }",
            10,
            "'name' must be text in quotes, as its default is",
        ),
        ('goto = "end"', 'visit = "end", with.name = "Cy"', 14, "this node takes no values"),
        ('goto = "end"', 'goto = "end", with.name = "Cy"', 14, "beside a 'visit' or a 'call'"),
        (
            "[nodes.end]",
            "[vars]\n    name = 1\n    [nodes.end]",
            17,
            "'name' is already a variable",
        ),
        ("{name} shrugs", "{nam} shrugs", 21, "did you mean 'name'?"),
        (
            '"Home."',
            '"{name}"',
            37,
            "'name' is a parameter of 'door', and is not handed on to here",
        ),
        ('"Take tea", goto = "tea"', '"Take tea", goto = "tee"', 22, "no node 'tee'"),
        ('offer = "topics"', 'offer = "topic"', 19, "no deck 'topic'; did you mean 'topics'?"),
        (
            'label = "Tell {name} of the mound"',
            "",
            19,
            "'mound' is in this deck, and needs a 'label'",
        ),
        ("once = true\n    label", 'when = "late"\n    label', 32, "late"),
    ],
)
def test_a_mistake_is_reported_where_it_was_written(write_story, old, new, line, message):
    assert old in DOORS
    with pytest.raises(FileRefused) as refused:
        load_adventure(write_story(DOORS.replace(old, new)))
    assert [fault.line for fault in refused.value.faults if message in fault.message][:1] == [line]
    assert len({fault.line for fault in refused.value.faults}) == len(refused.value.faults)


def test_a_wrong_id_is_reported_at_the_with_that_gave_it(write_story):
    story = """
        items.rope.name = "Rope"
        routines.get = { params.thing = "rope", do = [{ give = "thing" }] }
        routines.pass = { params.thing = "rope", do = [{ call = "get", with.thing = "thing" }] }
        [nodes.start]
        text = "x"
        do = [{ call = "pass", with.thing = "rop" }]
    """
    with pytest.raises(FileRefused) as refused:
        load_adventure(write_story(story))
    (fault,) = refused.value.faults
    assert (fault.line, fault.column) == (11, 37)
    assert fault.message == "there is no item 'rop'; did you mean 'rope'?"


@pytest.mark.parametrize("value", ["{word}{word}", "{word}x"])
def test_copies_that_would_never_end_are_refused(write_story, value):
    story = f"""
        routines.grow = {{ params.word = "x", do = [{{ call = "grow", with.word = "{value}" }}] }}
        nodes.start = {{ text = "x", call = "grow" }}
    """
    with pytest.raises(FileRefused, match=r"toml:6:\d+: error too-large"):
        load_adventure(write_story(story))


def test_the_tools_show_each_node_once_and_a_visit_as_a_visit(write_story, gravelight):
    path = write_story(DOORS.replace('goto = "tea"', 'draw = "topics", goto = "tea"'))
    report = json.loads(gravelight("check", path, "--deep", "--json").output)
    assert (report["faults"], report["deep"]["proved"]) == ([], True)
    outline = gravelight("graph", path).output
    assert "5 nodes" in outline
    assert "├─ Second ⇄ door\n" in outline
    assert "door  [goes back]\n" in outline
    assert "└─ Take tea ⇄ (deck topics), then → tea\n" in outline
    assert "→ start" not in outline
    twee = gravelight("export", path).output
    assert "[[Second: visit door, and come back->door]]" in twee
    assert twee.count("\n:: door") == 1
    assert "->start]]" not in twee


def test_a_game_names_its_node_as_the_author_did(start):
    game = start(DOORS)
    told(game, "Second")
    assert game.node == "door"


def scene(steps, header=""):
    """Return a story whose one choice visits a copy of a node with these steps."""
    return f"""
        {header}
        [nodes.start]
        text = "x"
        choices = [{{ text = "Go", visit = "scene", with = {{ name = "Ben", n = 2 }} }}]
        [nodes.scene]
        params = {{ name = "Ada", n = 1, onward = "card" }}
        text = "x"
        do = [{steps}]
        back = true
        [nodes.card]
        deck = "cards"
        params = {{ name = "Ada" }}
        text = "{{name}} again."
        back = true
    """


@pytest.mark.parametrize(
    ("first", "step", "last"),
    [
        ('draw = ""', 'set.draw = "cards"', "cards"),
        ('forget = ""', 'set.forget = "scene"', "scene"),
        ('then = ["scene"]', 'remove.then = "scene"', ()),
        ("title = 0", 'add.title = "{n}"', 2),
        ("said = []", 'add.said = "name"', ("name",)),
    ],
)
def test_a_variable_is_not_taken_for_the_word_that_it_is_spelt_like(start, first, step, last):
    game = start(scene(f"{{ {step} }}", f"[vars]\n{first}"))
    game.answer("Go")
    assert list(game.vars.values()) == [last]


@pytest.mark.parametrize("word", ["title", "forget", "visit", "set", "draw"])
def test_nor_is_a_typed_answer(start, word):
    game = start(scene(f'{{ ask = "Well?", on.{word} = "{{onward}}" }}'))
    assert told(game, "Go", word)[-1] == "Ben again."


def test_a_parameter_called_other_leaves_an_ending_as_it_is(start):
    game = start("""
        [nodes.start]
        params = { other = "Ben" }
        text = "{other} has gone."
        ending = "other"
    """)
    assert game.ending == "other"


def test_the_cards_that_copies_draw_from_count_towards_the_limit(write_story, monkeypatch):
    monkeypatch.setattr("gravelight.story.expansion.source_map.MOST_MADE", 100)
    plain = "".join(f'[nodes.c{n}]\ndeck = "cards"\ntext = "x"\nback = true\n' for n in range(60))
    load_adventure(write_story(scene('{ draw = "cards" }')))
    with pytest.raises(FileRefused, match="too-large"):
        load_adventure(write_story(scene('{ draw = "cards" }') + plain))


def test_the_order_of_the_parameters_makes_no_other_copy(write_story):
    story = scene("")
    reordered = story.replace('name = "Ada", n = 1', 'n = 1, name = "Ada"')
    first, second = (set(load_adventure(write_story(each)).nodes) for each in (story, reordered))
    assert first == second


def test_a_node_outside_the_scene_is_not_copied_because_it_makes_a_visit(start):
    game = start(DOORS.replace('goto = "tea"', 'goto = "start"').replace("{name} pours", ""))
    told(game, "Second", "Take tea")
    assert game.position.state.visits["start"] == 2


def test_an_offered_node_that_is_switched_off_stays_so(start):
    game = start(DOORS.replace("once = true\n", "once = true\nwhen = false\n"))
    told(game, "First")
    assert labels(game)[0] == "Ask"


def test_two_keys_that_come_out_alike_are_refused(write_story):
    story = scene('{ add = { "owed_{n}" = 1, owed_2 = 5 } }', "vars = { owed_1 = 0, owed_2 = 0 }")
    with pytest.raises(FileRefused, match="has 'owed_2' twice"):
        load_adventure(write_story(story))


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("A|B", "A|B"),
        ("*A*|B", "A|B"),
        ("{if true}A|B{end if}", "A|B"),
        ("{cycle: A|B}|C", "A|C"),
    ],
)
def test_a_bar_in_a_value_divides_no_wordings_around_it(start, value, shown):
    story = DOORS.replace('{ name = "Ada" }', f'{{ name = "{value}" }}')
    game = start(story.replace("{name} {visits('door')}", "{cycle: {name} waits.|No one.}"))
    assert told(game, "First") == [f"{shown} waits."]
