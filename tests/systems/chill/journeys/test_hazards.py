import pytest

FOUR = "paul samuels ada teri-yih"


def test_a_fall_of_ten_feet_is_harmless(scene):
    assert scene("{ fall = 10 }").notes == ["Paul falls 10 feet, and is not hurt."]


@pytest.mark.parametrize(("feet", "strike"), [(11, 101), (12, 102), (30, 120)])
def test_a_fall_strikes_at_one_more_for_each_foot(scene, feet, strike):
    room = scene(f"{{ fall = {feet} }}", dice=[100, 9, 1])
    assert (room.checks[0].score, room.checks[0].column) == (strike, 9)
    assert room["paul"].body.wounds == ("light" if feet == 30 else "scratch",)


def test_a_catastrophe_strikes_each_and_may_miss(scene):
    step = '{ catastrophe = 95, peril = "the blaze" }'
    room = scene(step, party="paul ada", dice=[96, 75, 5, 2, 3])
    assert [each.what for each in room.checks] == [
        "The blaze strikes Paul",
        "The blaze strikes Ada",
    ]
    assert (room["paul"].body.stamina, room["ada"].body.stamina) == (48, 40)


def test_fire_is_a_medium_wound_a_round_and_smoke_a_light_one_for_all(scene):
    room = scene("{ fire = 2 }, { smoke = 1 }", party="paul ada", dice=[1, 1, 2, 2, 3, 4])
    assert (room["paul"].body.wounds, room["paul"].body.stamina) == (
        ("medium", "medium", "light"),
        30,
    )
    assert (room["ada"].body.wounds, room["ada"].body.stamina) == (("light",), 42)
    assert room.game.position.state.clock == 9 * 3600 + 15


def test_a_fire_that_is_not_put_out_kills(scene):
    dice = [10, 10, 10, 10, 50, *[1] * 6, 47]  # he falls in the second round, and dies in the fifth
    room = scene('{ fire = 1000000, on.lost = [{ say = "Ash." }] }', dice=dice)
    assert (room["paul"].alive, room.said[0]) == (False, "Ash.")


@pytest.mark.parametrize(
    ("dice", "state"), [([49, 10], "dying"), ([48, 3], "poisoned"), ([1], None)]
)
def test_poison_is_a_stamina_check_in_the_column_of_its_strength(scene, dice, state):
    room = scene("{ poison = 2 }", party="paul samuels", dice=dice)
    assert (room.checks[0].score, room.checks[0].column) == (48, 2)
    assert [each.kind for each in room["paul"].conditions] == [state] * bool(state)
    assert ("Give Paul an antidote" in room.options) == bool(state)


def test_a_disease_is_caught_in_secret_and_shows_when_it_is_due(scene):
    room = scene('{ disease = 25, who = "each" }', party="paul ada", dice=[26, 25, 3])
    assert (room["paul"].conditions, room.conditions("ada")) == ((), ())
    assert room["ada"].has("incubating").due == 9 * 3600 + 3 * 86400


def test_a_disease_may_show_at_once(scene):
    room = scene('{ disease = 100, incubation = "0s" }', dice=[100, 9, 7, 48])
    assert (room.conditions("paul"), room["paul"].body.wounds) == (("fevered",), ("heavy",))


@pytest.mark.parametrize(
    ("step", "rolls"),
    [
        ('{ exposure = "23h" }', 0),
        ('{ exposure = "71h" }', 2),
        ('{ exposure = "1d", every = "6h" }', 4),
        ('{ exposure = "12h" }, { exposure = "12h" }', 1),
        ('{ exposure = "12h" }, { sleep = "8h" }, { exposure = "12h" }', 0),
    ],
)
def test_exposure_strikes_at_99_in_column_five_each_full_day(scene, step, rolls):
    room = scene(step, party="ada", dice=[100] * rolls)
    assert [(each.score, each.column) for each in room.checks] == [(99, 5)] * rolls


def test_exposure_wounds_without_bleeding(scene):
    body = scene('{ exposure = "1d" }', party="ada", dice=[40, 1, 2, 3])["ada"].body
    assert (body.wounds, body.bleeding, body.lost_to_wounds) == (("heavy",), 0, 12)


@pytest.mark.parametrize(("roll", "exposed"), [(80, 5), (79, 4), (70, 3), (40, 1), (1, 0)])
def test_outdoor_survival_shelters_one_two_four_or_all(scene, roll, exposed):
    room = scene('{ exposure = "1d" }', party=f"{FOUR} cindy-cohen", dice=[roll, *[100] * exposed])
    assert (room.checks[0].score, len(room.checks)) == (79, 1 + exposed)


def test_shelter_is_sought_once_a_day_and_goes_to_the_weakest(scene):
    steps = '{ hurt.wound = "light", who = "ada" }, { exposure = "18h", every = "6h" }'
    room = scene(steps, party="paul ada", dice=[5, 79, 100, 100, 100])
    assert room.rollers == ["paul-wysocki"] * 4
    assert "There is a day's food, water and shelter for Ada." in room.notes


def test_the_last_to_fall_in_the_open_is_lost_there_and_then(scene):
    step = '{ exposure = "9d", on.lost = [{ say = "Day {clock.day}." }] }'
    assert scene(step, party="ada", dice=[40, 10, 10, 10, 50]).said[0] == "Day 2."


def test_shelter_that_the_story_had_them_find_serves_for_its_day(scene):
    steps = '{ use = "outdoor-survival" }, { exposure = "2d" }'
    room = scene(steps, party="paul ada", dice=[79, 100, 1])
    assert [each.against for each in room.checks] == [
        "Outdoor Survival",
        "Danger",
        "Outdoor Survival",
    ]
    assert room.rollers[1] == "ada"


def test_a_failure_at_survival_is_not_rolled_again_before_that_days_exposure(scene):
    room = scene('{ use = "outdoor-survival" }, { exposure = "1d" }', dice=[80, 100])
    assert [each.against for each in room.checks] == ["Outdoor Survival", "Danger"]


def test_the_roll_that_the_weather_calls_for_is_the_days_one_roll(scene):
    steps = '{ exposure = "6h", every = "6h" }, { say = "{party.unfed}" }'
    room = scene(steps + ', { use = "outdoor-survival" }', party="paul ada", dice=[79, 100])
    assert room.said == ["1"]
    assert room.notes[-1] == "Outdoor Survival: not again today."
