"""Ada's Stamina is 50: she heals 2 a day in bed, or 4 with a doctor."""

import pytest

WOUND = '{ hurt.wound = "medium" }'  # with these dice, 20 Stamina
DICE = [5, 5]
FEVER, SERIOUS = '{ disease = 100, incubation = "0s" }', [1, 1, 7, 50]
SEND, STAY = "Send for a doctor", "Stay in bed until healed"


def days(room):
    return room.game.position.state.clock // 86400


@pytest.mark.parametrize(
    ("steps", "stamina"),
    [
        ('{ bed_rest = "3d" }', 36),
        ('{ doctor = true }, { bed_rest = "3d" }', 42),
        ('{ doctor = true }, { sleep = "1d" }, { time = "2h" }, { sleep = "2d" }', 42),
        ('{ doctor = true }, { time = "1d" }, { bed_rest = "3d" }', 36),
        ('{ doctor = true }, { travel = { by = "car", miles = 5 } }, { bed_rest = "3d" }', 36),
    ],
)
def test_a_doctor_doubles_the_healing_while_in_charge(scene, steps, stamina):
    assert scene(f"{WOUND}, {steps}", party="ada", dice=DICE)["ada"].body.stamina == stamina


def test_bed_rest_until_healed(scene):
    room = scene(f'{WOUND}, {{ bed_rest = "until healed" }}', party="ada", dice=DICE)
    assert (days(room), room["ada"].body.stamina) == (10, 50)
    assert days(scene('{ bed_rest = "until healed" }')) == 0


def test_a_doctor_binds_wounds_and_gives_antidotes(scene):
    steps = '{ hurt.wound = "heavy" }, { poison = 5 }, { doctor = true }'
    ada = scene(steps, party="ada", dice=[1, 1, 1, 100, 10])["ada"]
    assert (ada.body.bleeding, ada.conditions) == (0, ())


def test_a_doctor_tries_a_fever_again_each_day(scene):
    steps = f'{FEVER}, {{ doctor = 60 }}, {{ bed_rest = "until healed" }}'
    room = scene(steps, party="ada", dice=[*SERIOUS, 61, 8, 60])
    assert [each.score for each in room.checks if each.against == "Medicine"] == [60, 60]
    assert (days(room), room["ada"].conditions, room["ada"].body.stamina) == (3, (), 50)


def test_the_player_can_send_for_a_doctor_and_stay_in_bed(scene):
    inn = scene(WOUND, party="ada", node="safe = true", dice=DICE)
    assert inn.options == ["Try", "Spend a day in bed", SEND, STAY]
    assert inn.detail(STAY) == "about 10 days"
    assert inn.choose(SEND).options == ["Try", "Spend a day in bed", STAY]
    assert (inn.choose(STAY).options, days(inn)) == (["Try"], 5)


def test_a_fever_makes_a_doctor_the_advice(scene):
    inn = scene(FEVER, party="ada", node="safe = true", dice=[*SERIOUS, 80])
    assert inn.game.prompt.advise() == "party:send"
    assert inn.choose(SEND)["ada"].has("diseased").helper


@pytest.mark.parametrize(
    ("before", "node", "party", "offered"),
    [
        ("", "", "ada", False),
        ("{ doctor = false }, ", "safe = true", "ada", False),
        ('{ doctor = false }, { doctor = "on call" }, ', "safe = true", "ada", True),
        ('{ terrain = "glacier" }, ', "safe = true", "ada", False),
        ("", "safe = true", "ada samuels", False),
    ],
)
def test_where_a_doctor_can_be_sent_for(scene, before, node, party, offered):
    assert (SEND in scene(before + WOUND, party=party, node=node, dice=DICE).options) == offered


def test_a_faulty_doctor_is_refused(refusal):
    assert refusal('{ doctor = "Watson" }') == [
        "'doctor' is true, false, a Medicine score or \"on call\""
    ]
