import pytest

from gravelight.core.events import Paragraph
from tests.systems.chill.bestiary.hunt import MIDNIGHT, NOON, SLOW, against
from tests.systems.chill.fight.table import MISS, column

# Of its Evil Way it has only its mist.
BARE = SLOW | {"teases": 0, "disciplines": ["change-self"], "insight": 1750}
MISSES = [MISS] * 2
CURTAIN = {"curtain": {"text": "Tear down the curtain", "brings": "sunlight", "ends": False}}
GIANT = {"abilities": {"strength": 150, "agility": 150}}


@pytest.fixture
def meet(hunt):
    def begin(ann=None, *, has="", others=(), clock=MIDNIGHT, its=BARE, knows="", **keys):
        deeds = {
            "go": against("vampire", **keys),
            "lair": against("vampire", setting="lair"),
            "again": against("vampire"),
        }
        keys = {"has": has, "others": others, "clock": clock, "knows": knows}
        return hunt(ann, creatures={"vampire": its}, **keys, **deeds).play("go")

    return begin


@pytest.fixture
def abed(meet):
    return lambda **keys: meet(**{"clock": NOON, "setting": "lair", **keys})


def test_its_bare_hands_wound_twice_a_round(meet):
    table = meet().rest(dice=[98, 1, 98, 1])
    assert table.body("ann").wounds == ("light", "light")


def test_it_takes_no_wounds_and_does_not_bleed(meet):
    table = meet(GIANT, has="silver-axe").play("item:silver-axe", dice=[80, 5, 5, 5, *MISSES])
    assert table.by("ann")[0].result == "H"
    assert (table.body("vampire").stamina, table.body("vampire").wounds) == (90, ())


@pytest.fixture
def felled(meet):
    table = meet(GIANT, has="axe stake").play("item:axe", dice=[1, 10, 10, 10])
    return table.play("repeat", dice=[1, 10, 10, 10])


def test_at_0_stamina_it_turns_to_mist_and_is_only_driven_off(felled):
    assert (felled.game.node, felled.world.destroyed, felled.insight) == ("won", (), [875])


def test_it_lies_helpless_in_its_grave_even_by_night(felled):
    assert felled.play("1h", "lair").detail("rite-stake") == "1 round"


def test_and_is_whole_in_24_hours(felled):
    vampire = felled.play("1d", "lair").being("vampire")
    assert (vampire.conscious, vampire.body.stamina) == (True, 120)


def test_nearing_0_it_goes_as_mist_and_can_be_staked_at_home(meet):
    table = meet(GIANT, has="axe stake").play("item:axe", dice=[1, 10, 10, 10])
    table.play("repeat", dice=[1, 5, 5, 5]).rest()
    assert (table.said("mist"), table.game.node) == (True, "won")
    assert table.play("lair", "rite-stake").said("is pinned")


def test_a_scratch_does_not_put_it_to_bed(meet):
    table = meet(has="axe").play("item:axe", dice=[57, 1, *MISSES]).play("flee", exact=False)
    assert table.play("lair").being("vampire").conscious


@pytest.mark.parametrize("thing", ["cross", "garlic", "wolfsbane"])
def test_it_cannot_strike_past_a_ward_and_flees_if_its_will_fails(meet, thing):
    table = meet(has=thing).play(f"hold-up-{thing}", dice=[90])
    assert [each.against for each in table.by("vampire")] == ["Willpower"]
    table.play("repeat", dice=[91])
    assert (table.game.node, table.insight) == ("won", [875])


def test_it_goes_round_to_someone_else(meet):
    table = meet(has="cross", others={"bob": {}}, target="ann").play("hold-up-cross")
    assert table.rest(dice=[90]).intent("The vampire") == "goes for Bob"


def test_auto_play_holds_up_a_cross_once_it_has_read_of_that(meet):
    assert meet(has="cross", knows="vampire").play("auto-round", dice=[90]).said("holds up")


def test_it_goes_for_a_mirror_and_breaks_it(meet):
    table = meet(others={"bob": {}}, has={"bob": "mirror"}, map="@.@.!\n.....")
    assert table.intent("The vampire") == "goes for Bob"
    table.rest().rest(dice=[1, MISS])
    assert (table.said("smashes the mirror"), table.body("bob").stamina) == (True, 100)


@pytest.mark.parametrize(("setting", "crosses"), [([], True), (["running water"], False)])
def test_it_cannot_cross_running_water_even_by_a_bridge(meet, setting, crosses):
    table = meet(map="#..~..#\n>@....!\n#..~..#", setting=setting)
    assert bool(table.play("other", "rest", exact=False).by("vampire")) == crosses


def test_it_slips_past_a_door_and_leaves_it_shut(meet):
    table = meet(map=">@.+.!").rest(dice=MISSES)
    assert (table.x("vampire"), table.world.fight.arena.at((3, 0))) == (2, "+")


def test_it_climbs_20_feet_a_round(meet):
    assert meet(map=">@^^^^^^^^^^!").rest().x("vampire") == 12 - 4


def test_it_sprints_for_nothing(meet):
    table = meet(has="cross", map="<" + "." * 40 + "!@", its=BARE | {"shapes": []})
    table.play("hold-up-cross", dice=[91])
    assert (table.said("sprints 150 feet"), table.body("vampire").stamina) == (True, 120)


def test_it_drinks_1d10_stamina_for_1d10_minutes_and_closes_the_wound(hunt):
    body = hunt(go={"prey": "vampire"}).play("go", dice=[3, 4, 5, 6]).play("1h").body("ann")
    assert (body.stamina, body.wounds, body.bleeding) == (85, ("critical",), 0)


def test_whoever_dies_of_that_rises_in_1d10_weeks(hunt):
    table = hunt(column(4, stamina=15), others={"bob": {}}, go={"prey": "vampire", "who": "ann"})
    table.play("go", dice=[2, 10, 10, 41, 2]).play("7d")
    assert (table.ann.alive, table.ann.has("risen")) == (False, None)
    assert table.play("7d").ann.has("risen").by == "vampire"


def test_it_feeds_on_someone_who_falls_to_it(meet):
    table = meet(column(4, stamina=15)).rest(dice=[98, 10, 50, 1, 1, 40, 1])
    assert (table.body("ann").state, "critical" in table.body("ann").wounds) == ("coma", True)


def test_nothing_is_offered_to_the_empty_handed(abed):
    offered = abed(knows="vampire").everything_offered
    assert not [id for id in offered if id.startswith(("rite", "hold-up", "load"))]


def test_the_stake_is_offered_only_to_whoever_has_it(abed):
    table = abed(others={"bob": {}}, has={"bob": "stake"})
    assert "rite-stake" not in table.everything_offered
    assert "rite-stake" in table.rest().options


@pytest.mark.parametrize(("roll", "pinned"), [(51, False), (50, True)])
def test_while_it_is_up_a_stake_takes_a_c(meet, roll, pinned):
    table = meet(GIANT, has="stake axe garlic").play(
        "rite-stake", dice=[roll, *MISSES * (not pinned)]
    )
    assert (bool(table.being("vampire").has("pinned")), "rite-stake" in table.options) == (
        pinned,
        not pinned,
    )


def test_a_hopeless_stake_says_so_and_is_not_the_first_choice(meet):
    table = meet(has="stake")
    assert (table.options[0], table.detail("rite-stake")) == (
        "punch",
        "no chance until it is helpless",
    )


def test_a_stake_alone_only_pins_it_until_they_come_back(abed):
    table = abed(has="stake").play("rite-stake")
    assert (table.game.node, table.world.destroyed, table.carried()) == ("won", (), [])
    assert table.play("12h", "lair").game.node == "won"
    assert table.insight == [875]


def test_pinned_it_is_destroyed_by_a_blade_and_garlic(abed):
    table = abed(has="stake axe garlic")
    assert "rite-behead" not in table.options
    table.play("rite-stake").play("rite-behead").play("rite-behead")
    assert (table.world.destroyed, table.insight) == (("vampire",), [1750])


@pytest.mark.parametrize("has", ["stake axe", "stake garlic"])
def test_it_takes_both(abed, has):
    assert abed(has=has).play("rite-stake").game.node == "won"


def wait(table, rounds):
    for _ in range(rounds):
        table.rest()
    return table


def test_a_minute_of_sunlight_destroys_it(abed):
    table = wait(abed(goals=CURTAIN).play("goal-curtain"), 10)
    assert table.being("vampire").alive
    assert table.rest().world.destroyed == ("vampire",)


def test_the_fight_waits_for_the_curtain_when_it_is_pinned(abed):
    table = abed(has="stake", goals=CURTAIN).play("rite-stake").play("goal-curtain")
    assert wait(table, 11).world.destroyed == ("vampire",)


def test_no_one_need_stay_to_watch(abed):
    assert abed(setting=["lair", "sunlight"]).play("flee").world.destroyed == ("vampire",)


def test_there_is_no_sunlight_at_night(meet):
    assert len(meet(setting="sunlight").rest(dice=MISSES).by("vampire")) == 2


def test_caught_abroad_by_the_sun_it_can_only_turn_to_mist_and_flee(meet):
    table = meet(clock=NOON, setting="sunlight", its=SLOW).rest()
    assert (table.game.node, table.world.unseen.worked) == ("won", ("change-self",))


def test_a_minute_under_running_water_destroys_it(abed):
    table = abed(setting=["lair", "running water"], knows="vampire")
    for _ in range(11):
        table.play("rite-drown")
    assert table.being("vampire").alive
    assert table.play("rite-drown").world.destroyed == ("vampire",)


def test_no_offer_gives_away_one_in_disguise(meet):
    table = meet(has="stake cross", its=BARE | {"shapes": "human"}, shape="human")
    assert not [id for id in table.everything_offered if id.startswith(("rite", "hold-up"))]


def test_a_story_can_ask_whether_one_has_risen(hunt):
    deeds = {"go": {"prey": "vampire", "who": "ann"}, "ask": {"say": "{risen('vampire')}"}}
    table = hunt(column(4, stamina=15), others={"bob": {}}, **deeds)
    assert Paragraph("false") in table.play("go", "ask", dice=[2, 10, 10, 41, 1]).events
    assert Paragraph("true") in table.play("7d", "ask").events
