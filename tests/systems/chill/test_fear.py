"""Paul has Willpower 70 and Samuels 56."""

import pytest

from gravelight.core.dice import Dice
from gravelight.core.referee import Referee
from gravelight.systems.chill import bestiary
from gravelight.systems.chill.rules.fear import fear_column, is_surprised

PAIR = "paul samuels"
BRAVE = 1  # at least H for either of them, up to column 6
PANIC = [100, 1, 1]


def fright(keys, outcomes="held fled all_fled"):
    on = ", ".join(f'{each} = [{{ say = "{each}" }}]' for each in outcomes.split())
    return f"{{ {keys}, on = {{ {on} }} }}"


@pytest.mark.parametrize(
    ("column", "dice", "result", "willpower", "outcome"),
    [
        (6, [71, 4, 9], "failure", 57, "all_fled"),
        (6, [70, 7], "S", 63, "all_fled"),
        (6, [65, 7], "L", 66, "all_fled"),
        (6, [69, 1], "LK", 69, "all_fled"),
        (6, [60, 10], "M", 65, "held"),
        (6, [20], "H", 70, "held"),
        (3, [20], "C", 70, "held"),
    ],
)
def test_every_result(scene, column, dice, result, willpower, outcome):
    faced = scene(fright(f"fear = {column}"), dice=dice)
    assert (faced.checks[0].column, faced.checks[0].result) == (column, result)
    assert (faced["paul"].willpower, faced.said) == (willpower, [outcome])


def test_it_is_rolled_against_current_willpower_which_stops_at_nothing(scene):
    faced = scene("{ hurt.willpower = 60 }, { fear = 3 }", dice=[11, 10, 10])
    assert (faced.checks[0].score, faced["paul"].willpower) == (10, 0)
    assert faced.conditions("paul") == ("stupor",)


@pytest.mark.parametrize(("loss", "conditions"), [(50, ()), (51, ("cold feet",))])
def test_cold_feet_begin_under_twenty(scene, loss, conditions):
    assert scene(f"{{ hurt.willpower = {loss} }}").conditions("paul") == conditions


@pytest.mark.parametrize("cause", ['"zombie"', "5"])
@pytest.mark.parametrize(("count", "column"), [(3, 5), (4, 6), (5, 6), (6, 7), (8, 8), (99, 10)])
def test_numbers_shift_the_column(scene, cause, count, column):
    faced = scene(f"{{ fear = {cause}, count = {count} }}", party=PAIR, dice=PANIC * 2)
    assert faced.rollers == ["paul-wysocki", "robert-samuels"]
    assert [check.column for check in faced.checks] == [column, column]
    assert ("for numbers" in faced.checks[0].column_reason) == (column > 5)


def test_a_kind_met_before_is_one_column_lower_however_often(scene):
    steps = '{ fear = "ghost" }, { fear = "john" }, { fear = "ghost" }, { fear = "ghoul" }'
    faced = scene(steps, more='[creatures.john]\nbase = "ghost"', dice=[BRAVE] * 4)
    assert [check.column for check in faced.checks] == [6, 5, 5, 6]


def test_the_column_never_falls_below_one(scene):
    more = '[creatures.mouse]\nbase = "rat"\nfear = 1'
    faced = scene('{ fear = "mouse" }, { fear = "mouse" }', more=more, dice=[BRAVE] * 2)
    assert [check.column for check in faced.checks] == [1, 1]


def test_only_those_who_were_there_have_met_it(scene):
    steps = '{ fear = 3 }, { fear = "ghoul" }'
    dice = [*PANIC, BRAVE, BRAVE, BRAVE, BRAVE]
    again = scene(steps, choice='fear = "ghoul"', party=PAIR, dice=dice).choose("Try")
    assert [check.column for check in again.checks] == [6, 5]


@pytest.mark.parametrize("how", ["destroyed", "driven off"])
def test_a_kind_once_beaten_needs_no_check(scene, how):
    faced = scene(f'{{ defeat = "ghoul", how = "{how}" }}, ' + fright('fear = "ghoul"'))
    assert (faced.checks, faced.said) == ([], ["held"])


def test_a_mixed_crowd_is_as_bad_as_its_worst_kind(scene):
    room = scene()
    rat, zombie, ghoul = (
        bestiary.creature(room.game.adventure, id) for id in ("rat", "zombie", "ghoul")
    )
    assert fear_column(room["paul"], [rat, zombie, ghoul], 1)[0] == 6
    assert fear_column(room["paul"], [ghoul, zombie, zombie, zombie], 1)[0] == 7


@pytest.mark.parametrize(
    ("dice", "outcomes", "said"),
    [
        ([BRAVE, BRAVE], "held fled all_fled", ["held"]),
        ([BRAVE, *PANIC], "held fled all_fled", ["fled"]),
        ([BRAVE, *PANIC], "held all_fled", []),
        (PANIC * 2, "held fled all_fled", ["all_fled"]),
        (PANIC * 2, "held fled", ["fled"]),
    ],
)
def test_outcomes(scene, dice, outcomes, said):
    assert scene(fright("fear = 3", outcomes), party=PAIR, dice=dice).said == said


@pytest.mark.parametrize(("cower", "outcome"), [("actor", "fled"), ("all", "held")])
def test_those_who_cower_lose_willpower_but_stay(scene, cower, outcome):
    faced = scene(fright(f'fear = 3, cower = "{cower}"'), party=PAIR, dice=PANIC * 2)
    assert faced.said == [outcome]
    assert "Paul cannot run, and cowers." in faced.notes
    assert faced["paul"].willpower == 68


@pytest.mark.parametrize(
    ("dice", "said"),
    [
        ([BRAVE, BRAVE], "Paul, Samuels, no, yes"),
        ([BRAVE, *PANIC], "Paul, Paul, no, no"),
        ([*PANIC, BRAVE], "Samuels, Samuels, no, no"),
    ],
)
def test_whoever_flees_has_no_lines(scene, dice, said):
    words = "{lead.short_name}, {other.short_name}"
    for id in ("paul-wysocki", "robert-samuels"):
        words += f", {{'yes' if lead.is_with('{id}') else 'no'}}"
    assert scene(f'{{ fear = 3 }}, {{ say = "{words}" }}', party=PAIR, dice=dice).said == [said]


def test_whoever_flees_is_absent_until_the_next_story_prompt(scene):
    steps = """{ fear = 3 }, { say = "{party.present} {actor.short_name}" },
        { check = "STR" }, { hurt.stamina = 5, who = "each" }"""
    choice = 'check = "STR"\nwho = "best"'
    room = scene(steps, choice=choice, party=PAIR, dice=[*PANIC, BRAVE, 1, 1])
    assert (room.said, room.rollers[-1]) == (["1 Samuels"], "robert-samuels")
    assert (room["paul"].body.stamina, room["samuels"].body.stamina) == (48, 51)
    assert (room.notes[-1], room.conditions("paul")) == ("Paul has stopped running.", ())
    assert room.choose("Try").rollers == ["paul-wysocki"]


def test_a_party_that_has_all_fled_does_nothing_more_and_then_comes_back(scene):
    steps = '{ fear = 3 }, { check = "STR", on.failure = [{ say = "no" }] }, ' + fright("fear = 3")
    room = scene(steps, choice='check = "STR"', dice=PANIC)
    assert room.said == ["no", "all_fled"]
    assert room.options == ["Try"]


def test_the_unconscious_neither_roll_nor_count(scene):
    steps = '{ hurt.stamina = 48 }, { fear = "zombie", count = 2 }'
    (check,) = scene(steps, party=PAIR, dice=[50, BRAVE]).checks
    assert (check.who, check.column) == ("robert-samuels", 6)


@pytest.mark.parametrize(("roll", "surprised"), [(76, False), (77, True)])
def test_surprise_is_a_general_perception_check(scene, roll, surprised):
    assert is_surprised(Referee(Dice(forced=(roll,))), scene()["paul"]) is surprised


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("fear = 11", "'fear' is a column from 1 to 10"),
        ('fear = "3"', "without quotes"),
        ('fear = "zombi"', "did you mean 'zombie'?"),
        ('fear = 3, cower = "lead"', "use 'actor' or 'all'"),
        ("fear = 3, count = 0", "'count' should be greater than or equal to 1"),
    ],
)
def test_a_faulty_fright_is_refused(refusal, step, message):
    (fault,) = refusal(f"{{ {step} }}")
    assert message in fault
