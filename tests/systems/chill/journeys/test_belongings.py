import pytest

from gravelight.core.errors import StoryError
from gravelight.engine.run import Run

SAFE, PASS = "safe = true", "Pass things around"
JAMIE, SMYTHE = "jamie-oriley", "ellsworth-smythe"
ITEMS = """
[items.key]\nname = "Key"
[items.gun]\nname = "Old gun"\nweapon = "revolver"\nrounds = 20
"""


def gear(room, id):
    return next(each.gear for each in room.game.statuses() if each.id == room[id].id)


@pytest.mark.parametrize(
    ("do", "node", "party", "offered"),
    [
        ('{ give = "key" }', SAFE, "paul ada", True),
        ('{ give = "key" }', "", "paul ada", False),
        ('{ give = "key" }', SAFE, "paul", False),
        ('{ give = "key", who = "each" }', SAFE, "paul ada", False),
        ("", SAFE, "paul ada", False),
    ],
)
def test_it_is_offered_only_where_it_is_safe_and_of_use(scene, do, node, party, offered):
    room = scene(do, node=node, party=party, more=ITEMS)
    assert (PASS in room.options) == offered
    run = Run(room.game.adventure, room.game.system, room.game.position.state)
    assert room.game.system.at_ease(run) != offered


def test_a_gift_brings_the_option_with_it(scene):
    room = scene(choice='give = "key"', node=SAFE, party="paul ada", more=ITEMS).choose("Try")
    assert room.choose(PASS).options == ["Key (Paul)", "Nothing"]
    assert room.game.prompt.advise() == "nothing"
    assert (gear(room.choose("Key"), "paul"), gear(room, "ada")) == ((), ("Key",))


def test_a_weapon_goes_with_its_shots(scene):
    steps = '{ give = "gun", who = "ada" }, { ammo.revolver = 8, who = "each" }'
    room = scene(steps, node=SAFE, party=f"{JAMIE} paul ada", more=ITEMS)
    room.choose(PASS, "Revolver", "Paul", PASS, "Old gun", "Paul")
    assert gear(room, "paul") == ("Revolver 6/6 +2", "Old gun 6/6 +2")
    assert (gear(room, JAMIE), gear(room, "ada"), room[JAMIE].spare) == ((), (), {})


def test_things_can_be_taken_from_the_senseless_but_not_given_to_them(scene):
    steps = '{ give = "key" }, { hurt.stamina = 48 }'
    room = scene(steps, node=SAFE, party="paul ada", more=ITEMS, dice=[50]).choose(PASS, "Key")
    assert (gear(room, "ada"), PASS in room.options) == (("Key",), False)


def test_taking_up_what_the_dead_carried(scene):
    room = scene('{ give = "key" }, { kill = "actor" }', party=f"{JAMIE} ada paul", more=ITEMS)
    room.choose("Take up what Jamie carried", "Paul", "Ada")
    assert (gear(room, "paul"), gear(room, "ada")) == (("Revolver 6/6",), ("Key",))
    assert (gear(room, JAMIE), room.options) == ((), ["Try"])


def test_reloading_draws_on_a_companion_s_spare_shots(scene):
    steps = f'{{ ammo.revolver = 1 }}, {{ ammo.revolver = 9, who = "{SMYTHE}" }}'
    room = scene(steps, node=SAFE, party=f"{JAMIE} {SMYTHE}").choose("Reload")
    assert (gear(room, JAMIE), gear(room, SMYTHE)) == (("Revolver 4/6 +0",), ("Revolver 6/6 +0",))
    assert "Reload" not in room.options


def test_it_does_not_hide_a_dead_end(scene):
    with pytest.raises(StoryError, match="no option left"):
        scene(
            '{ give = "key" }',
            choice='when = "false"\nsay = "No."',
            node=SAFE,
            party="paul ada",
            more=ITEMS,
        )
