"""Acting at will. Everyone has 50 in each open skill, and 11 in each attribute."""

import pytest

from gravelight.core.errors import BadAnswer
from gravelight.core.frozen import replace

MOOR = '[regions.moor]\nforaging = "average"\n'
OUT = '{ region = "moor" }'
AMBUSH = '{ text = "Fight", fight = { foes = "foe", surprise = "party" } },'
POWERS = """
[spells.glim]
name = "Glim"
convocation = "lyahvi"
shines = 20

[spells.dart]
name = "Dart"
convocation = "lyahvi"
strikes = 2

[invocations.ease]
name = "Ease"
wards = 2
"""


def minutes(scene):
    return scene.game.position.state.clock // 60 - 8 * 60


def lock(scene, menu, label):
    reason = scene.choose("/do", menu).detail(label)
    assert label not in scene.options
    scene.choose("back", "back")
    return reason


def test_a_search_takes_ten_minutes_and_cannot_be_repeated_at_once(play):
    scene = play().choose("/do", "Look about")
    assert scene.detail("Search") == "Awareness · Ada 50% · 10 minutes"
    scene.choose("Search", dice=[51])
    assert minutes(scene) == 10
    assert "Ada" in scene.said
    assert lock(scene, "Look about", "Search") == "tried already; again in 1 hour"
    assert scene.choose("/do", "wait", "/do", "search", dice=[12]).emls == [50]


@pytest.mark.parametrize(("die", "words"), [(69, "A key."), (71, "Dust.")])
def test_the_authors_modifier_and_answers_are_used(play, die, words):
    node = 'try.search = { modifier = 20, success = "A key.", failure = "Dust." }'
    scene = play(node=node).choose("/do", "Look about")
    assert "70%" in scene.detail("Search")
    assert scene.choose("Search", dice=[die]).said == words


def test_danger_leaves_time_only_for_what_is_quick_or_answered(play):
    scene = play(node='safe = false\ntry.track = "Hooves."')
    assert lock(scene, "Look about", "Search") == "too dangerous here"
    assert scene.choose("/do", "listen", dice=[99]).emls == [44]  # Hearing × 4
    assert scene.choose("/do", "track", dice=[11]).said == "Hooves."


def test_the_dark_stops_a_search_until_a_torch_is_lit(play):
    scene = play(OUT + ", { supply.torch = 1 }", more=MOOR, clock="720-04-01 22:00")
    assert lock(scene, "Look about", "Search") == "too dark"
    scene.choose("/do", "light:torch", "/do", "search", dice=[11])
    assert (scene.world.light.feet, scene.world.stores["torch"]) == (20, 0)
    assert scene.choose("/do", "light:out").world.light is None


def test_herbs_take_a_watch_and_go_into_the_stores(play):
    scene = play(OUT, more=MOOR).choose("/do", "herbs", dice=[2, 11, 4])  # weather, MS, 1d6
    assert (minutes(scene), scene.world.stores["herbs"]) == (240, 4)
    assert lock(scene, "Camp work", "Fish") == "not here"


def test_a_broken_sword_is_mended_with_metalcraft(play):

    scene = play(ada={"weapons": ["broadsword"], "skills": {"metalcraft": 30}})
    assert lock(scene, "Camp work", "Mend") == "nothing is broken"
    state, (sword,) = scene.game.position.state, scene.ada.weapons
    ada = replace(scene.ada, weapons=(replace(sword, broken=True),))
    vars(state)["world"] = replace(state.world, party=(ada,))
    scene.choose("/do", "mend", dice=[29])
    assert (scene.emls, minutes(scene), scene.ada.weapons[0].broken) == ([30], 240, False)


@pytest.mark.parametrize(("die", "is_surprised"), [(49, False), (51, True)])
def test_a_watch_that_passes_awareness_prevents_surprise(play, die, is_surprised):
    scene = play(choices=AMBUSH).choose("/do", "watch")
    scene.game.take_dice((die,), None)
    notes = " ".join(getattr(each, "text", "") for each in scene.game.answer("Fight"))
    assert ("taken unawares" in notes) == is_surprised
    assert not scene.world.lookout


def test_mass_needs_a_priest_and_is_heard_once_a_day_by_that_gods_people(play):
    assert lock(play(), "Turn to the gods", "Say the daily mass") == "no one has Ritual"
    scene = play(ada={"skills": {"ritual": 40}}, bob={"deity": "larani"})
    scene.choose("/do", "mass", dice=[30])
    assert (scene.ada.piety, scene.bob.piety) == (12, 10)
    assert lock(scene, "Turn to the gods", "Say the daily mass") == "only once a day"


def test_a_spell_has_its_effect_and_its_fatigue(play):
    scene = play(ada={"skills": {"lyahvi": 50}}, more=POWERS)
    assert lock(scene, "Cast or invoke", "Dart") == "for a fight"
    scene.choose("/do", "cast:glim", dice=[11])
    assert (scene.world.light.feet, scene.ada.body.fatigue) == (20, 5)


def test_each_priest_has_an_invocation_once_a_day(play):
    priest = {"skills": {"ritual": 50}, "piety": 0}
    scene = play(ada=priest, bob=priest, more=POWERS)
    scene.choose("/do", "invoke:ease", "/do", "invoke:ease", dice=[11, 11])
    assert (scene.ada.ward, scene.bob.ward) == (2, 2)
    with pytest.raises(BadAnswer):
        scene.choose("/do", "invoke:ease")


def test_someone_present_can_be_persuaded_once(play):
    scene = play(node='present = "wat"', more='[people.wat]\nname = "the miller"')
    scene.choose("/do", "Turn to the miller", "Persuade", dice=[99])
    assert "the miller" in scene.said
    assert lock(scene, "Turn to the miller", "Persuade") == "tried already"
