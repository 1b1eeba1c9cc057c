import pytest

from tests.systems.chill.fight.table import MISS, Table, armed, story

DAY, MOONLIT, MOONLESS = "1984-03-16 12:00", "1984-03-16 23:00", "1984-03-02 23:00"
LAMP = '[items.lamp]\nname = "Lamp"\nlight = 300'


@pytest.mark.parametrize(
    ("clock", "terrain", "weather", "light", "lamp", "feet"),
    [
        (DAY, "outdoors", "clear", "natural", False, 5280),
        (MOONLIT, "outdoors", "clear", "natural", False, 300),
        (MOONLIT, "outdoors", "cloudy", "natural", False, 30),
        (MOONLESS, "outdoors", "clear", "natural", False, 30),
        (MOONLESS, "outdoors", "clear", "lantern", False, 60),
        (MOONLESS, "outdoors", "clear", "natural", True, 300),
        (MOONLESS, "outdoors", "light rain", "natural", True, 200),
        (MOONLESS, "outdoors", "light rain", "headlights", False, 200),
        (MOONLESS, "outdoors", "heavy rain", "natural", True, 100),
        (DAY, "outdoors", "heavy rain", "natural", False, 2640),
        (DAY, "outdoors", "blizzard", "natural", False, 45),
        (MOONLIT, "outdoors", "monsoon", "natural", True, 10),
        (DAY, "outdoors", "light fog", "natural", False, 600),
        (MOONLIT, "outdoors", "light fog", "natural", True, 50),
        (DAY, "outdoors", "heavy fog", "natural", False, 300),
        (MOONLIT, "outdoors", "heavy fog", "natural", True, 25),
        (DAY, "outdoors", "dense fog", "natural", True, 5),
        (DAY, "light forest", "clear", "natural", False, 300),
        (DAY, "full forest", "light fog", "natural", False, 100),
        (DAY, "dense forest", "blizzard", "natural", False, 45),
        (DAY, "jungle", "clear", "natural", False, 10),
        (MOONLESS, "indoors", "dense fog", "natural", False, 5280),
        (MOONLIT, "indoors", "clear", "dark", False, 5),
        (MOONLIT, "indoors", "blizzard", "dark", True, 300),
    ],
)
def test_the_visibility_tables(scene, clock, terrain, weather, light, lamp, feet):
    steps = f'{{ terrain = "{terrain}" }}, {{ weather = "{weather}" }}, {{ light = "{light}" }}, '
    steps += '{ give = "lamp" }, ' * lamp + '{ say = "{air.visibility}" }'
    assert scene(steps, top=f'clock = "{clock}"', more=LAMP).said == [str(feet)]


def test_a_story_can_ask_after_the_weather(scene):
    words = "{air.weather} {1 if weather_is('Heavy Rain') else 0} {1 if party.outdoors else 0}"
    say = f'{{ say = "{words}" }}'
    room = scene(f'{say}, {{ weather = "heavy-rain" }}, {{ terrain = "swamp" }}, {say}')
    assert room.said == ["clear 0 0", "heavy rain 1 1"]


FOG, OUT, NIGHT = {"weather": "dense fog"}, {"terrain": "outdoors"}, {"time": "until 23:00"}
LIT = {"give": "lamp"}


@pytest.mark.parametrize(
    ("before", "keys", "can_shoot"),
    [
        ([NIGHT], {"setting": "outdoors"}, True),  # the story has said nothing of light
        ([FOG], {}, True),
        ([FOG], {"setting": "outdoors"}, False),
        ([FOG, OUT, LIT], {}, False),
        ([OUT], {}, True),
        ([OUT, NIGHT], {}, False),
        ([OUT, NIGHT, LIT], {}, True),
        ([OUT, NIGHT, LIT, {"weather": "heavy rain"}], {}, False),
        ([OUT, NIGHT], {"arena": {"light": "lantern"}}, True),
        ([{"light": "candle"}], {}, False),
        ([{"light": "candle"}, {"light": "natural"}], {}, True),
    ],
)
def test_no_one_shoots_at_what_the_weather_hides(start, before, keys, can_shoot):
    tables = {"items": {"lamp": {"name": "Lamp", "light": 75}}}
    party = {"ann": armed("revolver")}
    text = story(party, {}, map=">@_______!", before=before, tables=tables, **keys)
    table = Table(start(text, ["ann"])).play("shoot-revolver", dice=[MISS] * can_shoot)
    assert bool(table.by("ann")) == can_shoot


def test_an_unknown_weather_is_refused(refusal):
    assert refusal('{ weather = "blizard" }') == [
        "there is no weather 'blizard'; did you mean 'blizzard'?"
    ]


@pytest.mark.parametrize(
    ("word", "kind", "feet"),
    [("rain", "light rain", 5280), ("fog", "light fog", 600), ("storm", "heavy rain", 2640)],
)
def test_the_plain_words_for_weather(scene, word, kind, feet):
    steps = f'{{ weather = "{word}" }}, {{ terrain = "road" }}, '
    said = scene(steps + '{ say = "{air.weather} {air.visibility}" }').said
    assert said == [f"{kind} {feet}"]
