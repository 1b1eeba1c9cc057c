import pytest

NINE = 'clock = "1984-10-01 09:00"'


def hours(room):
    return (room.game.position.state.clock - 9 * 3600) / 3600


def journey(keys, on=""):
    return f"{{ travel = {{ {keys} }}{on} }}"


@pytest.mark.parametrize(
    ("keys", "taken"),
    [
        ('by = "foot", miles = 12', 4),
        ('by = "walking", miles = 24', 8),
        ('by = "foot", miles = 27', 25),
        ('by = "horseback", miles = 80', 32),
        ('by = "carriage", miles = 30', 8),
        ('by = "tramp steamer", miles = 480', 48),
        ('by = "ship", miles = 292', 25),
        ('by = "car", miles = 450', 25),
        ('by = "car", miles = 450, nonstop = true', 25),  # one driver
        ('by = "small plane", miles = 800', 8),
        ('by = "prop plane", miles = 2000', 8),
        ('by = "jet", miles = 4500', 25),
        ('by = "supersonic", miles = 8000', 4),
        ('by = "steamer", miles = 240, mph = 5', 48),
        ('by = "foot", miles = 3, weather = "heavy rain", terrain = "heavy"', 5),
        ('by = "foot", miles = 3, weather = "heavy snow"', 3),
        ('by = "foot", miles = 3, weather = "lying snow"', 2),
        ('by = "foot", miles = 3, weather = "lying snow", equipped = true', 1),
        ('by = "car", miles = 50, weather = "dense fog"', 4),
        ('by = "car", miles = 50, terrain = "poor road"', 2),
        ('by = "horse", miles = 5, terrain = "swamp"', 4),
        ('by = "foot", miles = 3, terrain = "glacier", equipped = true', 4),
        ('by = "jet", miles = 500, weather = "heavy rain", terrain = "mountains"', 1),
    ],
)
def test_the_travel_tables(scene, keys, taken):
    assert hours(scene(journey(keys))) == taken


def test_two_can_drive_without_a_stop(scene):
    assert hours(scene(journey('by = "car", miles = 450, nonstop = true'), party="paul ada")) == 9


def test_the_story_s_own_weather_and_terrain_slow_a_journey(scene):
    steps = '{ weather = "heavy rain" }, { terrain = "full forest" }, '
    assert hours(scene(steps + journey('by = "foot", miles = 3'))) == 5


@pytest.mark.parametrize(
    ("origin", "end", "by", "miles", "clock"),
    [
        ("London", "New York", "jet", "3,469", "Day 1, 10:56 am"),
        ("New York", "London", "jet", "3,469", "Day 1, 8:56 pm"),
        ("Chicago", "London", "jet", "3,958", "Day 1, 10:55 pm"),
        ("Tokyo", "Peking", "jet", "1,307", "Day 1, 10:37 am"),
        ("Rio", "San Francisco", "jet", "6,613", "Day 2, 9:14 am"),
        ("Tokyo", "Los Angeles", "jet", "5,470", "Day 1, 6:56 pm"),
        ("London", "New York", "supersonic", "3,469", "Day 1, 9:00 am"),
    ],
)
def test_cities_give_the_distance_and_the_local_time(scene, origin, end, by, miles, clock):
    room = scene(journey(f'by = "{by}", from = "{origin}", to = "{end}"'), top=NINE)
    assert room.notes[0].startswith(f"{miles} miles from {origin} to {end}")
    assert room.game.clock == clock


def test_a_trigger_in_the_hours_that_are_skipped_fires_once(scene):
    more = '[triggers.tea]\nat = "17:00"\nonce = false\ndo = [{ say = "Tea." }]'
    room = scene(journey('by = "jet", from = "New York", to = "London"'), more=more)
    assert room.said == ["Tea."]


def test_a_choice_shows_how_long_it_takes(scene):
    room = scene('{ weather = "heavy rain" }', choice='travel = { by = "car", miles = 75 }')
    assert room.detail("Try") == "By car · 3 hours, at 1/2 of the usual pace"


@pytest.mark.parametrize(
    ("weather", "keys"),
    [
        ("blizzard", 'by = "car", miles = 50'),
        ("dense fog", 'by = "jet", miles = 500'),
        ("clear", 'by = "foot", miles = 3, terrain = "desert"'),
    ],
)
def test_a_blocked_journey_is_not_made(scene, weather, keys):
    step = journey(keys, ', on.blocked = [{ say = "Stuck." }]')
    room = scene(f'{{ weather = "{weather}" }}, {step}')
    assert (room.said, hours(room)) == (["Stuck."], 0)


def test_with_no_branch_for_it_a_storm_costs_a_day(scene):
    step = journey('by = "car", miles = 50')
    room = scene(f'{{ weather = "blizzard" }}, {step}, {{ say = "{{air.weather}}" }}')
    assert (room.said, hours(room)) == (["cloudy"], 25)


def test_a_long_journey_holds_its_nights_of_sleep_but_heals_no_wound(scene):
    hurt = '{ hurt = { willpower = 40, wound = "light" } }, '
    paul = scene(hurt + journey('by = "steamer", miles = 720'), dice=[1])["paul"]
    assert (paul.willpower, paul.drowsy, paul.body.wounds) == (70, False, ("light",))


def test_a_walk_at_night_is_no_sleep(scene):
    steps = "{ hurt.willpower = 40 }, " + journey('by = "foot", miles = 12')
    assert scene(steps, top='clock = "1984-10-01 23:00"')["paul"].willpower == 30


def test_a_journey_in_the_open_brings_exposure(scene):
    room = scene(journey('by = "foot", miles = 27, exposed = true'), party="ada", dice=[99, 3])
    assert (room["ada"].body.stamina, hours(room)) == (44, 25)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('by = "jet", to = "Cairo"', "'travel' needs 'miles', or two cities as 'from' and 'to'"),
        ('by = "jet", from = "Londn", to = "Cairo"', "no city 'Londn'; did you mean 'london'?"),
        ('by = "jet", from = "Paris", to = "Ulm"', "no city 'Ulm'; give the 'miles'"),
        ('by = "car", from = "Paris", to = "paris"', "a journey within one city needs its 'miles'"),
        ('by = "foot", miles = 5, nonstop = true', "only a car can be driven in shifts"),
        ('by = "cart", miles = 5', "there is no means of travel 'cart'; did you mean 'car'?"),
    ],
)
def test_a_faulty_journey_is_refused(refusal, keys, message):
    (fault,) = refusal(journey(keys))
    assert fault.endswith(message)
