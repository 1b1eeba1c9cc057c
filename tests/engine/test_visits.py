"""Visits, and decks of nodes to draw from or offer."""

from collections import Counter

import pytest

from gravelight import Game, GravelightError, load_adventure
from gravelight.core.narration import transcribe
from gravelight.engine.registry import installed_systems
from gravelight.engine.steps.waiting import Time
from gravelight.play.playthrough import Playthrough
from gravelight.play.route import route_in
from gravelight.play.saves import Saves

STREET = """
    [vars]
    n = 0
    [nodes.start]
    title = "Street"
    place = "Street"
    text = "A street."
    again = "The street again."
    add.n = 1
    choices = [
      { text = "Knock", visit = "door" },
      { text = "Knock and run", do = [{ visit = "door" }, { say = "You run." }], goto = "end" },
    ]
    [nodes.door]
    place = "Doorstep"
    text = "A door."
    choices = [
      { text = "Go in", goto = "hall" },
      { text = "Leave", do = [{ say = "Good day." }, { back = true }, { say = "Unsaid." }] },
      { text = "Bolt", goto = "start" },
    ]
    [nodes.hall]
    text = "A hall."
    choices = [{ text = "Look", visit = "portrait" }, { text = "Go out", goto = "door" }]
    [nodes.portrait]
    text = "A portrait."
    back = true
    [nodes.end]
    text = "Away."
    ending = "victory"
"""


def told(game, *answers):
    events = [event for answer in answers for event in game.answer(answer)]
    return [event.text for event in events if event.type == "text"]


def labels(game):
    return [option.label for option in game.prompt.options if not option.id.startswith("party:")]


@pytest.mark.parametrize("system", installed_systems())
def test_a_visit_plays_through_nodes_and_visits_and_then_the_next_step_runs(start, system):
    game = start(STREET, party=None, system=system)
    said = told(game, "Knock and run", "Go in", "Look", "Go out", "Leave")
    assert said == [
        "A door.",
        "A hall.",
        "A portrait.",
        "A door.",
        "Good day.",
        "You run.",
        "Away.",
    ]


def test_coming_back_shows_again_and_is_no_new_arrival(start):
    game = start(STREET)
    game.answer("Knock")
    assert transcribe(game.answer("Leave")).split("\n\n")[-2:] == [
        "== Street ==",
        "The street again.",
    ]
    assert (game.node, game.vars["n"], game.position.state.visits["start"]) == ("start", 1, 1)


def test_going_where_there_is_no_way_back_ends_the_visit(start):
    game = start(STREET)
    told(game, *["Knock and run", "Bolt"] * 30)
    assert (game.node, game.position.state.callers) == ("start", ())


def test_the_page_keeps_the_visit_and_the_map_knows_the_party_is_back(start):
    playthrough = Playthrough.begin(start(STREET))
    for answer in ("Knock", "Leave"):
        playthrough.answer(answer)
    assert "A door." in transcribe(playthrough.page)
    route = route_in(playthrough.log)
    assert route == ["start", "door", "start"]
    (storey,) = playthrough.game.atlas(route).storeys
    assert {room.name: room.here for room in storey.rooms} == {"Street": True, "Doorstep": False}


@pytest.mark.parametrize(
    ("old", "new", "is_whole"),
    [
        ("A street.", "A lane.", True),
        ("Knock and run", "Knock, and run", True),
        ('{ say = "You run." }', "{ add.n = 5 }", False),
    ],
)
def test_a_save_within_a_visit_outlives_rewording(
    start, write_story, saves_folder, old, new, is_whole
):
    playthrough, saves = Playthrough.begin(start(STREET)), Saves(saves_folder)
    for answer in ("Knock and run", "Go in"):
        playthrough.answer(answer)
    saves.autosave(playthrough)
    write_story(STREET.replace(old, new))
    loaded = saves.load(saves.find("autosave"))
    assert bool(loaded.rewound) != is_whole
    if is_whole:
        assert told(loaded.game, "Go out", "Leave")[-2:] == ["You run.", "Away."]


def test_a_trigger_can_visit_in_the_middle_of_a_wait_and_does_not_fire_within_itself(start):
    game = start("""
        clock = "1888-10-01 21:00"
        [triggers.knock]
        every = "2h"
        do = [{ visit = "knock" }]
        [nodes.start]
        text = "Bed."
        choices = [{ text = "Sleep", do = [{ time = "3h" }, { say = "{clock.hour}" }] }]
        [nodes.knock]
        text = "A knock at {clock.hour}."
        choices = [{ text = "Wait", time = "3h" }, { text = "Ignore it", back = true }]
    """)
    assert told(game.copy(), "Sleep", "Ignore it") == ["A knock at 23.", "0"]
    assert told(game, "Sleep", "Wait") == ["A knock at 23."]


def test_a_fallen_party_does_not_come_back(start):
    game = start("""
        lost = "ward"
        [nodes.start]
        text = "x"
        choices = [{ text = "Go", visit = "pit" }]
        [nodes.pit]
        text = "x"
        choices = [{ text = "Jump", hurt.stamina = 200 }, { text = "Leave", back = true }]
        [nodes.ward]
        text = "x"
        restore = "all"
        goto = "pit"
    """)
    told(game, "Go", "Jump")
    assert (game.node, game.position.state.callers) == ("pit", ())


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ('goto = "aside"', "toml:11:1: .*nowhere to go back to"),
        ('visit = "abyss"', "visits can nest only 20 deep"),
    ],
)
def test_a_visit_that_cannot_go_on_says_why(start, choice, message):
    game = start(f"""
        [nodes.start]
        text = "x"
        choices = [{{ text = "Go", {choice} }}]
        [nodes.aside]
        text = "x"
        back = true
        [nodes.abyss]
        text = "x"
        do = [{{ visit = "abyss" }}, {{ back = true }}]
    """)
    with pytest.raises(GravelightError, match=message.replace("11:1", r"11:\d+")):
        game.answer("Go")


def road(**cards):
    return """
        [vars]
        dark = false
        [nodes.start]
        text = "A road."
        choices = [
          { text = "Walk", draw = "road", on.empty = [{ say = "nothing" }] },
          { text = "Wait", set.dark = true },
          { text = "Forget", forget = "hare" },
          { text = "Ask", goto = "hub" },
        ]
        [nodes.hub]
        text = "A hub."
        offer = "road"
        choices = [{ text = "Wait", set.dark = true }]
    """ + "".join(
        f'\n[nodes.{id}]\ndeck = "road"\nlabel = "The {id}"\ntext = "{id}"\nback = true\n{keys}\n'
        for id, keys in cards.items()
    )


def test_the_highest_open_priority_is_drawn_until_the_deck_is_empty(start):
    once = "once = true\n"
    game = start(road(hare=once, owl=once + "priority = 1", bat=once + 'when = "dark"'))
    said = told(game, "Walk", "Walk", "Walk", "Wait", "Walk", "Walk", "Forget", "Walk")
    assert said == ["owl", "hare", "nothing", "bat", "nothing", "hare"]


def test_the_last_drawn_is_avoided_unless_it_is_the_only_one(start):
    game = start(road(hare="weight = 1000", owl='when = "dark"'))
    assert told(game, "Walk", "Walk", "Wait", *["Walk"] * 4) == ["hare"] * 2 + ["owl", "hare"] * 2


def test_weights_set_the_odds(start):
    game = start(road(hare="weight = 3", owl=""))
    firsts = Counter()
    for face in (1, 2, 3, 4):
        trial = game.copy()
        trial.take_dice((face,), None)
        firsts.update(told(trial, "Walk"))
    assert firsts == {"hare": 3, "owl": 1}


def test_a_decks_open_nodes_are_offered_by_priority_above_the_nodes_own_choices(start):
    game = start(road(hare="once = true", owl="priority = 1", bat='when = "dark"\nonce = true'))
    game.answer("Ask")
    assert labels(game) == ["The owl", "The hare", "Wait"]
    assert told(game, "The hare", "Wait") == ["hare"]
    assert labels(game) == ["The owl", "The bat", "Wait"]


def test_back_may_stand_beside_a_step_and_comes_after_it(write_story):
    story = """
    [nodes.start]
    text = "A door."
    visit = "room"
    ending = "other"

    [nodes.room]
    text = "A room."
    choices = [{ back = true, text = "Leave", say = "You leave." }]
    """
    game = Game.start(load_adventure(write_story(story)))
    assert "You leave." in transcribe(game.answer("Leave"))
    assert game.ending == "other"


def test_visits_nest_twenty_deep_and_no_deeper(start):
    game = start("""
        [nodes.start]
        text = "A mirror."
        choices = [{ text = "In", visit = "start" }, { text = "Out", back = true }]
    """)
    told(game, *["In"] * 20)
    with pytest.raises(GravelightError, match="only 20 deep"):
        game.answer("In")


def test_leaving_a_visit_for_good_breaks_off_the_wait_that_it_interrupted(start, monkeypatch):
    broken_off = []
    monkeypatch.setattr(Time, "abandon", lambda step, run: broken_off.append(step.keyword))
    game = start("""
        triggers.knock = { every = "1h", do = [{ visit = "knock" }] }
        nodes.start = { text = "Bed.", choices = [{ text = "Sleep", time = "3h" }] }
        nodes.end = { text = "Away.", ending = "other" }
        [nodes.knock]
        text = "A knock."
        choices = [{ text = "Run", goto = "end" }, { text = "Ignore it", back = true }]
    """)
    told(game, "Sleep", "Run")
    assert broken_off == ["time"]
