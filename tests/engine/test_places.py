import re

import pytest

from gravelight.engine.places.survey import survey
from gravelight.plain.maps import atlas_drawn, atlas_in_words
from gravelight.play.playthrough import Playthrough
from gravelight.play.route import route_in
from gravelight.storage.log import Log

HOUSE = """
[vars]
lever = false

[nodes.start]
place = "The hall"
title = "Arrival"
text = "A hall."
choices = [
  { text = "Go north", goto = "study" },
  { text = "Crawl into the hole", goto = "cellar" },
  { text = "Open the chest", goto = "chest" },
  { text = "Use the secret door", when = "lever", goto = "vault" },
]

[nodes.chest]
title = "The chest"
text = "Moths."
choices = [{ text = "Shut it", goto = "start" }]

[nodes.study]
place = "The study"
title = "Books"
text = "A study."
choices = [
  { text = "Go back", goto = "start" },
  { text = "Go down", goto = "steps" },
  { text = "Pull the lever", set.lever = true },
]

[nodes.steps]
text = "Steps."
goto = "cellar"

[nodes.cellar]
place = "The cellar"
title = "Barrels"
text = "A cellar."
choices = [
  { text = "Go up", goto = "study" },
  { text = "Hurry to the hall", goto = "start", shortcut = true },
  { text = "Open the black door", goto = "death" },
]

[nodes.vault]
place = "The vault"
text = "Gold."
ending = "victory"

[nodes.death]
text = "Teeth."
ending = "defeat"
"""


@pytest.fixture
def walk(start):
    def go(story, *answers, **dice):
        played = Playthrough.begin(start(story, **dice))
        for answer in answers:
            played.answer(answer)
        return played

    return go


def atlas(played, *, logged=True):
    return survey(played.game._halt.run, route_in(played.log) if logged else ())


def rooms(atlas):
    return {room.name: room for storey in atlas.storeys for room in storey.rooms}


def links(atlas):
    return {(a.name, b.name) for storey in atlas.storeys for a, b in storey.links}


@pytest.mark.parametrize("logged", [True, False])
def test_a_way_not_taken_is_known_only_by_its_label(walk, logged):
    known = atlas(walk(HOUSE, "Go north", "Go down"), logged=logged)
    assert links(known) == {("The hall", "The study"), ("The study", "The cellar")}
    assert rooms(known)["The hall"].untaken == ("Crawl into the hole",)
    assert [name for name, room in rooms(known).items() if room.here] == ["The cellar"]


def test_a_ring_closes_when_it_is_walked_and_a_shortcut_draws_no_line(walk):
    played = walk(HOUSE, "Go north", "Go down", "Hurry")
    assert ("The hall", "The cellar") not in links(atlas(played))
    played.answer("Crawl")
    assert ("The hall", "The cellar") in links(atlas(played))
    assert rooms(atlas(played))["The hall"].untaken == ()


def test_a_deadly_door_looks_like_any_other(walk):
    cellar = rooms(atlas(walk(HOUSE, "Crawl")))["The cellar"]
    assert cellar.untaken == ("Go up", "Open the black door")


def test_a_fatal_answer_in_a_scene_with_no_way_out_of_the_place_is_no_way(walk):
    fatal = '{ text = "Reach in", goto = "bitten" }, { text = "Shut it"'
    story = HOUSE.replace('{ text = "Shut it"', fatal)
    story += '[nodes.bitten]\ntext = "Teeth."\nending = "defeat"\n'
    hall = rooms(atlas(walk(story, "Open the chest")))["The hall"]
    assert hall.untaken == ("Go north", "Crawl into the hole")


@pytest.mark.parametrize("logged", [True, False])
def test_a_door_opened_from_afar_is_not_shown_until_it_is_seen(walk, logged):
    played = walk(HOUSE, "Go north", "Pull")
    assert "Use the secret door" not in rooms(atlas(played, logged=logged))["The hall"].untaken
    played.answer("Go back")
    assert "Use the secret door" in rooms(atlas(played, logged=logged))["The hall"].untaken


def test_a_door_that_has_been_seen_is_remembered(walk):
    played = walk(HOUSE, "Go north", "Pull", "Go back", "Crawl")
    assert rooms(atlas(played))["The hall"].untaken == ("Use the secret door",)


@pytest.mark.parametrize("logged", [True, False])
def test_choices_that_were_never_offered_are_not_shown(walk, logged):
    ambush = HOUSE.replace('text = "A study."', 'text = "A study."\ndo = [{ goto = "cellar" }]')
    ambush = ambush.replace('goto = "steps"', 'goto = "vault"')
    assert rooms(atlas(walk(ambush, "Go north"), logged=logged))["The study"].untaken == ()


@pytest.mark.parametrize("logged", [True, False])
def test_a_node_with_no_place_is_where_the_party_was(walk, logged):
    known = rooms(atlas(walk(HOUSE, "Open the chest"), logged=logged))
    assert [(name, room.here) for name, room in known.items()] == [("The hall", True)]


def test_a_trigger_carries_the_party_by_no_way(walk):
    played = walk(HOUSE + '[triggers.t]\nwhen = "lever"\ndo = [{ goto = "vault" }]', "Go n", "Pull")
    assert links(atlas(played)) == {("The hall", "The study")}
    assert rooms(atlas(played))["The vault"].here


def test_where_a_failure_leads_does_not_hide_a_way(walk):
    leap = '{ text = "Leap", check = "agility", on.success = "vault", on.failure = "start" },'
    played = walk(HOUSE.replace('{ text = "Go back"', leap + '\n{ text = "Go back"'), "Go north")
    assert "Leap" in rooms(atlas(played))["The study"].untaken


def test_a_label_gives_the_bearing(walk):
    for word, step in (("north", (0, -1)), ("west", (-1, 0)), ("right", (1, 0))):
        known = rooms(atlas(walk(HOUSE.replace("Go north", f"Go {word}"), f"Go {word}")))
        (x, y), study = known["The hall"].cell, known["The study"].cell
        assert study == (x + step[0], y + step[1])


def test_titles_stand_in_for_places_and_first_words_for_titles(walk):
    titled = re.sub(r"place = .*\n", "", HOUSE)
    assert list(rooms(atlas(walk(titled, "Go north", "Go down")))) == [
        "Arrival",
        "Books",
        "Barrels",
    ]
    bare = re.sub(r"title = .*\n", "", titled).replace("A study.", "You are in {lever} a study.")
    assert list(rooms(atlas(walk(bare, "Go north")))) == ["A hall", "You are in …"]


def test_an_incident_is_no_place(walk):
    titled = re.sub(r"place = .*\n", "", HOUSE)
    brief = titled.replace('choices = [{ text = "Shut it", goto = "start" }]', 'goto = "start"')
    assert list(rooms(atlas(walk(brief, "Open the chest")))) == ["Arrival"]


def test_floors_in_words(walk):
    floors = """
[floors.ground]
name = "Ground"
plan = [["the STUDY", "", "The hall"]]
[floors.below]
name = "Below"
level = -1
places = "The cellar"
"""
    known = atlas(walk(HOUSE + floors, "Go north", "Go down", "Go up"))
    assert ([storey.name for storey in known.storeys], known.present) == (["Below", "Ground"], 1)
    assert list(atlas_in_words(known)) == [
        "You are here: The study, Ground.",
        "Ground: 2 places.",
        "  The study. East: The hall. Down: The cellar, Below.",
        "  The hall. West: The study. Not yet taken: Crawl into the hole.",
        "Below: 1 place.",
        "  The cellar. Up: The study, Ground. Not yet taken: Open the black door.",
    ]


def test_a_log_begun_midway_adds_to_what_is_guessed(walk):
    played = walk(HOUSE, "Go north", "Go down")
    played.log = Log()
    for answer in ("Hurry", "Crawl"):
        played.answer(answer)
    assert len(links(atlas(played))) == 3


@pytest.mark.parametrize("junk", [b"[1]\n", b'{"events": [{"type": "scene"}]}\n', b"{\n"])
def test_a_damaged_log_gives_no_route(junk):
    assert route_in(Log(junk)) == []


def test_a_long_story_is_laid_out_as_it_is_found_and_nothing_moves(walk):
    node = '[nodes.{0}]\nplace = "Room {1}"\ntext = "x"\n'
    node += 'choices = [{{ text = "On", goto = "n{2}" }}]\n'
    story = "".join(node.format(f"n{n}" if n else "start", n, n + 1) for n in range(70))
    played, cells = walk(story + '[nodes.n70]\ntext = "x"\nending = "other"'), {}
    for _ in range(27):
        played.answer("On")
        now = {name: room.cell for name, room in rooms(atlas(played)).items()}
        assert cells.items() < now.items()
        cells = now
    lines = list(atlas_drawn(atlas(played), 76, 21))
    assert len(set(cells.values())) == 28
    assert len(lines) <= 21
    assert max(map(len, lines)) <= 76


def test_an_empty_map_says_so(walk):
    known = atlas(walk(HOUSE.replace('place = "The hall"\n', "")))
    assert list(atlas_in_words(known)) == list(atlas_drawn(known, 80, 24)) != []
    assert known.storeys == ()
