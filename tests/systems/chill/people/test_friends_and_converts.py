import pytest

from gravelight import Game, load_adventure
from gravelight.core.frozen import replace
from gravelight.systems.chill.rules.beings import Friend
from tests.systems.chill.conftest import Scene
from tests.systems.chill.people.asking import attitude, choice, value

BEFRIEND, FRIENDLY = 'befriend = "barlow"', 'attitude = "friendly"'
WAIT = choice("Wait", 'time = "20h"')


def later_case(write_story, envoy, step, name="Officer Barlow"):
    person = f'[people.barlow]\nname = "{name}"\n'
    story = f'{person}{FRIENDLY * ("befriend" in step)}\n[nodes.start]\ntext = "Here."\n{WAIT}'
    path = write_story(story + choice("Try", step, "success"))
    return Scene(Game.start(load_adventure(path), [envoy], seed=1))


def test_a_c_makes_a_friend_for_life(talk, write_story):
    scene = talk(BEFRIEND, 25, party="belle", person=FRIENDLY, node=WAIT)
    assert scene.detail("Try") == "Friendship · Belle 25%"
    assert scene.choose("Try")["belle"].friends == (Friend("barlow", "Officer Barlow"),)
    assert value(scene, "friend('barlow') and actor.friend('barlow')")
    assert scene.detail("Try") == "Belle is a friend already"

    later = later_case(write_story, scene["belle"], 'enlist = "barlow"')
    assert attitude(later) == "friendly"
    assert (later.choose("Try").said, later.checks) == (["success"], [])


def test_an_h_does_not_and_each_envoy_has_one_try_ever(talk, write_story):
    scene = talk(BEFRIEND, 26, 99, party="belle smythe", person=FRIENDLY, node=WAIT)
    assert scene.choose("Try", "belle")["belle"].friends == ()
    assert scene.choose("Try").rollers == ["smythe"]
    assert scene.options == ["Wait"]
    assert later_case(write_story, scene["belle"], BEFRIEND).detail("Try") == "Belle has tried"


def test_they_must_be_friendly(talk):
    scene = talk(BEFRIEND, node=WAIT)
    assert (scene.options, scene.detail("Try")) == (["Wait"], "Barlow is not friendly enough")


@pytest.mark.parametrize(("personality", "most"), [(36, 3), (80, 8)])
def test_the_books_limits_on_friends(talk, write_story, personality, most):
    envoy = talk(BEFRIEND, person=FRIENDLY)["smythe"]
    envoy = replace(envoy, abilities=replace(envoy.abilities, personality=personality))
    for count, options in ((most - 1, ["Wait", "Try"]), (most, ["Wait"])):
        friends = tuple(Friend(f"f{each}", "A friend") for each in range(count))
        assert later_case(write_story, replace(envoy, friends=friends), BEFRIEND).options == options


CONVINCE, BELIEFS = 'convince = "barlow"', "failure shaken open_minded convinced"


@pytest.mark.parametrize(
    ("dice", "level"), [([9, 10, 10], 0), ([10, 9, 10], 1), ([10, 10, 9], 2), ([10, 10, 10], 3)]
)
def test_the_three_dice(talk, dice, level):
    scene = talk(CONVINCE, *dice, on=BELIEFS)
    assert scene.detail("Try") == "The truth · shaken 10%, convinced 0.1%"
    assert scene.choose("Try").said == [BELIEFS.split()[level]]
    assert value(scene, "belief('barlow')", int) == level
    assert scene.choose("Try").said == [BELIEFS.split()[level]]


@pytest.mark.parametrize(("dice", "left"), [([10, 1, 1], 0), ([10, 10, 1], 2)])
def test_only_the_shaken_explain_it_away_by_morning(talk, dice, left):
    scene = talk(CONVINCE, *dice, node=WAIT).choose("Try", "Wait")
    assert value(scene, "belief('barlow')", int) > 0
    assert value(scene.choose("Wait"), "belief('barlow')", int) == left


def test_a_believer_convinces_on_a_nine_too(talk):
    step, ida = CONVINCE + '\nthrough = "ida"', '[people.ida]\nname = "Ida Marsh"\n'
    scene = talk(step, 10, 10, 9, on=BELIEFS, more=ida + "believes = true")
    assert scene.detail("Try").endswith("convinced 0.2%")
    assert scene.choose("Try").said == ["convinced"]
    assert talk(step, more=ida, node=WAIT).detail("Try").endswith("would have to believe it first")


def test_only_the_convinced_can_be_recruited_and_then_they_help(talk):
    more = choice("Tell", CONVINCE) + choice("Come", 'enlist = "barlow"', "success")
    scene = talk('recruit = "barlow"', 10, 10, 10, node=more)
    assert "Try" not in scene.options
    assert value(scene.choose("Tell", "Try"), "recruited('barlow')")
    assert scene.choose("Come").said == ["success"]


def test_a_stranger_with_the_same_id_is_neither_a_friend_nor_lost_as_one(talk, write_story):
    scene = talk(BEFRIEND, 25, 99, party="belle smythe", person=FRIENDLY, node=WAIT)
    scene.choose("Try", "belle", "Try")
    later = later_case(write_story, scene["belle"], 'enlist = "barlow"', "Mrs Barlow")
    assert (attitude(later), value(later, "friend('barlow')")) == ("neutral", False)
    assert "Try" in later_case(write_story, scene["smythe"], BEFRIEND, "Mrs Barlow").options


def test_a_new_friend_grants_what_they_had_refused(talk):
    closer = choice("Closer", BEFRIEND)
    scene = talk(
        'favour = "barlow"', 96, 25, on="success", party="belle", person=FRIENDLY, node=closer
    )
    assert scene.choose("Try").said == []
    assert scene.choose("Closer", "Try").said == ["success"]


def test_a_new_enemy_refuses_what_they_had_granted(talk):
    scene = talk(
        'favour = "barlow"', 10, 84, on="success failure", node=choice("Lie", 'lie = "barlow"')
    )
    assert scene.choose("Try").said == ["success"]
    assert scene.choose("Lie", "Try").said == ["failure"]


@pytest.mark.parametrize("step", ['bribe = "barlow", sum = 10', 'convince = "barlow"'])
def test_no_one_in_a_stupor_bribes_or_explains(talk, step):
    scene = talk('say = "Done."', do=f"{{ hurt.willpower = 50 }}, {{ {step} }}")
    assert scene.notes[-1] == "No one who could speak is able to."
