import pytest

from tests.systems.chill.people.asking import attitude, choice, value

MEET, SERVICES = 'meet = "barlow"', "obliging served misled refused"
BOOKS_LIST = """angry annoyed antagonistic bored brisk bungling closed eager efficient flirtatious
friendly harassed hostile hurried inquisitive nervous scornful slow suspicious uncooperative"""


@pytest.mark.parametrize(("index", "name"), list(enumerate(BOOKS_LIST.split())))
def test_each_attitude_has_five_faces_of_the_dice(talk, index, name):
    further = [100] * (name in ("bungling", "eager", "harassed", "flirtatious"))
    for roll in (5 * index + 1, 5 * index + 5):
        assert attitude(talk(MEET, roll, *further).choose("Try")) == name


def test_an_attitude_is_rolled_once_and_told(talk):
    scene = talk(MEET, 43, on=SERVICES).choose("Try")
    assert scene.notes == ["Barlow knows exactly where everything is."]
    assert scene.choose("Try").said == ["obliging"]


@pytest.mark.parametrize(("roll", "outcome"), [(40, "misled"), (41, "obliging")])
def test_the_eager_make_mistakes_four_times_in_ten_and_in_secret(talk, roll, outcome):
    scene = talk(MEET, roll, person='attitude = "eager"', on=SERVICES).choose("Try")
    assert scene.said == [outcome]
    assert [event.secret for event in scene.events if event.type == "roll"] == [True]


@pytest.mark.parametrize(
    ("roll", "outcome", "in_love"),
    [(51, "served", False), (50, "obliging", False), (20, "obliging", True)],
)
def test_a_flirt_is_checked_once(talk, roll, outcome, in_love):
    scene = talk(MEET, roll, person='attitude = "flirtatious"', on=SERVICES)
    assert scene.choose("Try", "Try").said == [outcome]
    assert value(scene, "admires('barlow')") == in_love


@pytest.mark.parametrize(
    ("mood", "step", "outcome"),
    [
        ("bored", "persuade", "served"),
        ("closed", "persuade", "refused"),
        ("hostile", "threaten", "misled"),
        ("hostile", "persuade", "served"),
    ],
)
def test_what_a_direct_action_gets_from_the_unhelpful(talk, mood, step, outcome):
    more = choice("Press", f'{step} = "barlow"')
    scene = talk(MEET, 30, person=f'attitude = "{mood}"', on=SERVICES, node=more)
    assert scene.choose("Try").said == ["refused"]
    assert scene.choose("Press", "Try").said == [outcome]


def test_better_and_worse_service_fall_to_served(talk):
    assert talk(MEET, 53, on="served refused").choose("Try").said == ["served"]
    assert talk(MEET, 28, 1, on="served refused").choose("Try").said == ["served"]


SITUATION, REACTIONS = 'situation = "barlow"', "unmoved L M H C friendly hostile"


def test_the_books_situation_check(talk):
    scene = talk(SITUATION, 70, on=REACTIONS).choose("Try")
    [check] = scene.checks
    assert (check.margin, check.column, check.result, scene.said) == (50, 4, "H", ["H"])
    assert attitude(scene) == "neutral"


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [([19], "unmoved"), ([20], "L"), ([90, 50], "hostile"), ([90, 51], "friendly")],
)
def test_under_20_is_no_reaction_and_a_k_takes_a_side(talk, dice, outcome):
    scene = talk(SITUATION, *dice, on=REACTIONS).choose("Try")
    assert scene.said == [outcome]
    assert attitude(scene) == (outcome if len(dice) == 2 else "neutral")


def test_the_author_can_say_which_side_and_need_not_list_it(talk):
    scene = talk(SITUATION + '\nleans = "hostile"', 90, on="interested").choose("Try")
    assert (scene.said, attitude(scene)) == (["interested"], "hostile")


def test_the_persons_own_personality_picks_the_column(talk):
    scene = talk(SITUATION, 70, person="abilities.PER = 100").choose("Try")
    assert (scene.checks[0].column, scene.checks[0].result) == (7, "M")


@pytest.mark.parametrize(
    ("roll", "granted"), [(90, "request"), (60, "request favour"), (40, "request favour persuade")]
)
def test_a_spokesman_makes_requests_needless_by_degree(talk, roll, granted):
    steps = ("request", "favour", "persuade", "enlist")
    more = "".join(choice(step, f'{step} = "barlow"', "success") for step in steps)
    scene = talk('charm = "barlow"', roll, party="belle", node=more, person='attitude = "hostile"')
    assert scene.detail("Try") == "Modeling · Belle 95%"
    assert attitude(scene.choose("Try", "Try")) == "friendly"
    sure = [step for step in steps if scene.detail(step) == "Barlow is charmed: 100%"]
    assert sure == granted.split()
    assert scene.choose("request").said == ["success"]


def test_a_spokesman_needs_modeling(talk):
    scene = talk('charm = "barlow"', node=choice("Wait", 'say = "No."'))
    assert (scene.options, scene.detail("Try")) == (["Wait"], "It takes someone with Modeling")


def test_the_story_can_change_an_attitude_which_undoes_a_threat(talk):
    more = choice("Press", 'threaten = "barlow"') + choice("Sour", 'attitude.barlow = "bored"')
    scene = talk(MEET, 30, person='attitude = "hostile"', on=SERVICES, node=more)
    assert scene.choose("Press", "Sour", "Try").said == ["refused"]
    assert attitude(scene) == "bored"
