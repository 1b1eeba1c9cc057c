"""Insight Points, and the steps `defeat`, `learn` and `ammo`."""

import pytest

FIVE = "paul samuels ada teri-yih cindy-cohen"
END = '[nodes.end]\ntext = "Over."\nending = "victory"\n'
WARWICKS = """
[creatures.john]
base = "ghost"
insight = 1215
[creatures.sarah]
base = "ghost"
insight = 675
"""


@pytest.mark.parametrize(
    ("steps", "party", "insight"),
    [
        ('{ defeat = ["ghost", "ghost"] }', FIVE, [432] * 5),
        (
            '{ defeat = ["john", "sarah", "zombie"] }, { kill = "ada" }',
            FIVE,
            [597, 597, 0, 597, 597],
        ),
        ('{ defeat = "ghost", how = "driven off" }', "paul", [540]),
        ('{ defeat = "john", how = "Driven-Off" }', "paul", [607]),
        ('{ defeat = "wolf", how = "driven off" }', "paul", [50]),
        ('{ defeat = "rat" }', "paul", [0]),
        ('{ defeat = "ghost" }, { kill = "each" }', "paul", [0]),
    ],
)
def test_the_living_share_the_insight_at_the_end(scene, steps, party, insight):
    over = scene(steps + ', { goto = "end" }', party=party, more=END + WARWICKS)
    assert [envoy.insight for envoy in over.world.party] == insight


def test_nothing_is_paid_before_the_end_and_then_the_sum_is_shown(scene):
    steps = '{ defeat = "ghost" }, { hurt.stamina = 48 }'
    room = scene(steps, choice='goto = "end"', party="paul samuels", more=END, dice=[5])
    assert room["paul"].insight == 0
    assert room.choose("Try").notes == [
        "Ghost destroyed: 1,080",
        "Insight Points: 1,080, shared by 2: 540 each.",
    ]
    assert room.game.sheets()[0].sections[-1].rows == (("Insight Points", "540"),)


def test_what_is_learnt_holds_for_the_whole_kind(scene):
    more = '[creatures.verger]\nbase = "animated-corpse"'
    room = scene('{ learn = "verger" }, { learn = ["Animated Corpse", "ghoul"] }', more=more)
    assert room.world.lore == ("animated-corpse", "ghoul")


@pytest.mark.parametrize(("shots", "shown"), [(9, "6/6 +3"), (4, "4/6 +0"), (0, "0/6 +0")])
def test_ammo_fills_the_gun_and_the_rest_is_spare(scene, shots, shown):
    room = scene(f'{{ ammo.revolver = {shots}, who = "each" }}', party="jamie-oriley samuels")
    assert [status.gear for status in room.game.statuses()] == [
        (f"Revolver {shown}",),
        ("Automatic pistol 8/8",),
    ]


def test_ammo_reaches_a_gun_that_was_found(scene):
    more = '[items.colt]\nname = "Old Colt"\nweapon = "revolver"'
    room = scene('{ give = "colt" }, { ammo.revolver = 2 }', more=more)
    assert room.game.statuses()[0].gear == ("Old Colt 2/6 +0",)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('defeat = "gost"', "did you mean 'ghost'?"),
        ('defeat = "ghost", how = "slain"', "use 'destroyed' or 'driven off'"),
        ('learn = "zombi"', "did you mean 'zombie'?"),
        ("ammo.revolvr = 3", "did you mean 'revolver'?"),
        ("ammo.revolver = -1", "greater than or equal to 0"),
    ],
)
def test_a_faulty_step_is_refused(refusal, step, message):
    (fault,) = refusal(f"{{ {step} }}")
    assert message in fault
