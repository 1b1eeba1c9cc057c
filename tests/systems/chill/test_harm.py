"""Paul has Stamina 48 and Luck 46; Samuels has Stamina 56."""

import pytest

from gravelight.core.dice import Dice
from gravelight.core.narration import transcribe
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.body import Body
from gravelight.systems.chill.rules.harm import unarmed_blow

PAIR = "paul samuels"


def wounds(kinds):
    return ", ".join(f'{{ hurt.wound = "{kind}", who = "paul-wysocki" }}' for kind in kinds.split())


@pytest.mark.parametrize(
    ("amount", "dice", "left"),
    [
        ("7", [], 41),
        ("0", [], 48),
        ('"2d10"', [3, 4], 41),
        ('"1d10x2"', [6], 36),
        ('"1d10-5"', [2], 48),
        ('"2*dread"', [], 42),
        ('"dread - 9"', [], 48),
        ("\"roll('1d10') + dread\"", [4], 41),
    ],
)
def test_losing_stamina_is_no_wound(scene, amount, dice, left):
    body = scene(f"{{ hurt.stamina = {amount} }}", top="vars.dread = 3", dice=dice)["paul"].body
    assert (body.stamina, body.lost_to_wounds, body.wounds) == (left, 0, ())


@pytest.mark.parametrize(
    ("who", "dice", "left"),
    [
        ("actor", [], [43, 56]),
        ("lead", [], [43, 56]),
        ("robert-samuels", [], [48, 51]),
        ("ada", [], [48, 56]),
        ("random", [2], [48, 51]),
        ("each", [], [43, 51]),
    ],
)
def test_who_is_hurt(scene, who, dice, left):
    party = scene(f'{{ hurt.stamina = 5, who = "{who}" }}', party=PAIR, dice=dice).world.party
    assert [envoy.body.stamina for envoy in party] == left


def test_the_player_can_be_asked_who_is_hurt(scene):
    room = scene('{ hurt.willpower = "1d10", who = "choose" }', party=PAIR, dice=[6])
    assert [envoy.willpower for envoy in room.choose("robert-samuels").world.party] == [70, 50]


@pytest.mark.parametrize(
    ("kind", "dice", "loss", "bleeding"),
    [
        ("scratch", [5], 1, 0),
        ("scratch", [6], 2, 0),
        ("light", [7], 14, 0),
        ("medium", [3, 8], 22, 0),
        ("heavy", [2, 3, 4], 18, 1),
        ("critical", [2, 3, 5], 20, 1),
    ],
)
def test_each_wound(scene, kind, dice, loss, bleeding):
    body = scene(wounds(kind), dice=dice)["paul"].body
    assert body == Body(48, 48 - loss, loss, (kind,), bleeding)


@pytest.mark.parametrize(
    ("degree", "dice", "loss", "boxes"),
    [
        ("S", (6,), 2, ()),
        ("L", (7,), 14, ()),
        ("M", (3, 8), 22, ()),
        ("H", (2, 3, 4), 18, ("scratch",)),
        ("C", (2, 3, 4), 18, ("light",)),
    ],
)
def test_an_unarmed_blow_marks_boxes_but_does_no_wound_damage(scene, degree, dice, loss, boxes):
    struck = unarmed_blow(Referee(Dice(forced=dice)), scene()["paul"], degree)
    assert struck.body == Body(48, 48 - loss, 0, boxes)


def test_wounds_overflow_box_by_box_and_keep_their_own_damage(scene):
    body = scene(wounds("scratch " * 10), dice=[1] * 10)["paul"].body
    boxes = "scratch scratch light light medium medium heavy heavy critical"
    assert body == Body(48, 38, 10, tuple(boxes.split()), bleeding=3)


def test_no_box_is_marked_after_the_critical_one_but_a_heavy_wound_still_bleeds(scene):
    room = scene(wounds("critical light heavy"), dice=[1] * 7)
    assert room["paul"].body == Body(48, 34, 14, ("critical",), bleeding=2)
    assert room.notes[-1] == "Paul is bleeding from a fresh wound."
    assert room.conditions("paul") == ("bleeding", "critical")


def test_each_open_wound_bleeds_once_a_choice(scene):
    room = scene(wounds("heavy heavy"), dice=[1] * 6 + [2, 5]).choose("Try")
    assert (room["paul"].body.stamina, room["paul"].body.lost_to_wounds) == (22, 26)


def test_at_no_stamina_an_envoy_is_out_for_a_secret_number_of_minutes(scene):
    room = scene("{ hurt.stamina = 99 }", party=PAIR, dice=[37])
    assert (room["paul"].body.stamina, room["paul"].body.out_for) == (0, 37 * 60)
    assert room.conditions("paul") == ("unconscious",)
    assert "37" not in transcribe(room.events)


@pytest.mark.parametrize(("dice", "state"), [([46, 3], "coma"), ([47], "dead")])
def test_a_critical_wound_at_no_stamina_leaves_only_luck(scene, dice, state):
    room = scene(wounds("critical"), party=PAIR, dice=[8, 8, 8, *dice])
    assert (room.checks[0].against, room.checks[0].score) == ("Luck", 46)
    assert (room["paul"].body.state, room["paul"].body.stamina) == (state, 0)
    assert room.conditions("paul")[0] == state


def test_a_bound_critical_wound_still_makes_any_knockout_deadly(scene):
    steps = wounds("critical") + ', { treat = "wounds" }, { hurt.stamina = 40 }'
    assert not scene(steps, party=PAIR, dice=[1, 1, 1, 1, 47])["paul"].alive


def test_a_critical_wound_to_the_unconscious_is_deadly(scene):
    steps = "{ hurt.stamina = 48 }, " + wounds("critical")
    assert not scene(steps, party=PAIR, dice=[50, 1, 1, 1, 47])["paul"].alive


def test_bleeding_can_kill(scene):
    room = scene(wounds("critical"), dice=[7, 7, 7, 3, 47]).choose("Try")
    assert (room["paul"].alive, room.game.ending, "Done." in room.said) == (False, "defeat", False)


def test_kill_allows_no_luck_and_the_lead_passes_on(scene):
    room = scene('{ kill = "lead" }, { say = "{actor.short_name} {party.size}" }', party=PAIR)
    assert (room.conditions("paul"), room.said) == (("dead",), ["Samuels 1"])


@pytest.mark.parametrize(("step", "dice"), [('kill = "each"', []), ("hurt.stamina = 48", [9])])
def test_when_the_last_one_falls(scene, step, dice):
    more = "".join(f'[nodes.{id}]\ntext = "{id}"\nending = "other"\n' for id in ("own", "usual"))
    assert scene(f"{{ {step} }}", dice=dice).game.ending == "defeat"
    parts = {"top": 'lost = "usual"', "more": more, "dice": dice}
    assert scene(f"{{ {step} }}", **parts).game.node == "usual"
    assert scene(f'{{ {step}, on.lost = "own" }}', **parts).game.node == "own"


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("hurt = {}", "'hurt' needs 'stamina', 'willpower' or 'wound'"),
        ("hurt.stamina = -3", "use 'restore' to heal"),
        ('hurt.stamina = "2d"', "'2d' is not a dice roll"),
        ('hurt.stamina = "0d10"', "out of range"),
        ('hurt.wound = "lite"', "did you mean 'light'?"),
        ("hurt.stamna = 3", "did you mean 'stamina'?"),
        ('kill = "paul-wysoki"', "did you mean 'paul-wysocki'?"),
    ],
)
def test_faulty_harm_is_refused(refusal, step, message):
    (fault,) = refusal(f"{{ {step} }}")
    assert message in fault
