"""The fetch, the ghost, the hate and the banshee. See also `fight/test_creatures.py`."""

import pytest

from tests.systems.chill.bestiary.hunt import PLAIN, SLOW, against
from tests.systems.chill.fight.table import MISS, WIN

BOB = {"bob": {}}
# A Subjection's roll, by its result against Willpower 60.
LOST, MIDLOST, HOPELESS, COMPLETE = 99, 80, 40, 1


@pytest.mark.parametrize(("id", "gets_through"), [("ghost", True), ("ghoul", False)])
def test_an_incorporeal_goes_through_walls(hunt, id, gets_through):
    table = hunt(creatures={id: SLOW | PLAIN}, go=against(id, map=">@.#.!")).play("go")
    assert bool(table.play("other", "rest", exact=False).by(id)) == gets_through


@pytest.fixture
def fetched(hunt):
    """Bob is the second of two lots, and has 5 hours."""
    return hunt(others=BOB, go=against("fetch", fear=True)).play("go", dice=[2, 2, 3, 1, 1])


def test_one_envoy_alone_sees_a_fetch_and_fears_it_in_column_10(fetched):
    assert [(each.who, each.column) for each in fetched.checks] == [("bob", 10)]
    assert (fetched.shown("ann"), fetched.shown("bob")) == ([], ["doomed"])


def test_it_goes_and_earns_nothing(hunt):
    table = hunt(go=against("fetch")).play("go", dice=[2, 3]).rest(dice=WIN)
    assert (table.game.node, table.insight) == ("withdrew", [])


@pytest.mark.parametrize("step", [{"prey": "fetch"}, {"fear": "fetch"}])
def test_death_tries_for_them_within_the_day(hunt, step):
    table = hunt(go=step).play("go", dice=[10, 10, *[1, 1] * ("fear" in step)]).play("12h", "6h")
    assert table.body("ann").wounds == ()
    table.play("2h", dice=[1] * 6)
    assert (table.body("ann").wounds, table.kinds()) == (("critical",), [])


@pytest.mark.parametrize(("doomed", "prey"), [("ann", "Ann"), ("bob", "Bob")])
def test_until_then_foes_go_for_them_first(hunt, doomed, prey):
    deeds = {"omen": {"prey": "fetch", "who": doomed}, "go": against("rat", map="@.@.!")}
    table = hunt(others=BOB, **deeds).play("omen", dice=[10, 10]).play("go")
    assert table.intent("The rat") == f"goes for {prey}"


def test_a_ghost_pays_1_willpower_and_no_roll_to_be_seen(hunt):
    ghost = hunt(go=against("ghost")).play("go").being("ghost")
    assert (ghost.traits.visibility, ghost.willpower) == ("visible", 104)


def test_destroying_its_anchor_destroys_it(hunt):
    table = hunt(has="anchor", go=against("ghost")).play("go")
    table.play("rite-anchor", exact=False).play("rite-anchor", dice=[1, 10])
    assert (table.world.destroyed, table.insight, table.carried()) == (("ghost",), [1080], [])


def test_finishing_its_errand_earns_as_much(hunt):
    table = hunt(go={"defeat": "ghost"}).play("go")
    assert (table.world.destroyed, table.insight) == (("ghost",), [1080])


@pytest.fixture
def ridden(hunt):
    """The hate has a limited hold on Ann, at noon."""
    deeds = {
        "go": against("hate", target="ann"),
        "risk": {"sacrifice": "ann"},
        "bob-risks": {"sacrifice": "bob"},
        "die": {"kill": "ann"},
        "cut": {"hurt": {"wound": "heavy"}, "who": "bob"},
        "cat": against("cat", target="ann"),
        "tire": {"hurt": {"willpower": 10}, "who": "ann"},
        "night": {"sleep": "6h"},
    }

    def begin(bob=None):
        creatures = {"hate": SLOW, "cat": SLOW}
        keys = {"others": {"bob": bob or {}}, "creatures": creatures, "clock": "1888-10-01 12:00"}
        table = hunt(**keys, **deeds).play("go").rest().rest(dice=[LOST])
        return table.rest().rest()

    return begin


def test_a_hate_leaves_once_it_has_a_hold(ridden):
    table = ridden()
    assert (table.game.node, table.shown(), table.insight) == ("withdrew", ["influenced"], [])


def test_it_comes_each_midnight_tightens_its_grip_and_spoils_sleep(ridden):
    table = ridden().play("tire").play("12h", dice=[MIDLOST]).play("night")
    assert (table.ann.has("influenced").degree, table.ann.willpower) == ("M", 50)
    assert table.play("12h", "6h", dice=[HOPELESS]).ann.has("influenced").degree == "H"


def test_she_is_free_if_its_influence_fails(ridden):
    table = ridden().play("12h", dice=[100]).play("2d")
    assert (table.kinds(), table.world.destroyed) == ([], ())


RESTORE = ("party:restore-willpower", "0")


def test_a_restorer_frees_her_in_three_days(ridden):
    table = ridden({"art": ["restore-willpower"]})
    for _ in range(2):
        table.play(*RESTORE, dice=[1, 1]).play("12h", "12h")
    assert not table.play(*RESTORE, dice=[1, 1]).ann.has("influenced")


def test_a_night_when_she_was_not_restored_undoes_that_work(ridden):
    table = ridden({"art": ["restore-willpower"]}).play(*RESTORE, dice=[1, 1]).play("12h")
    assert table.ann.has("influenced").count == 1
    assert table.play("12h", "12h", dice=[LOST]).ann.has("influenced").count == 0


def test_she_is_free_once_she_has_done_its_will(ridden):
    table = ridden().play("12h", dice=[COMPLETE, 57, 4]).play("2d")
    assert (table.kinds(), table.body("bob").wounds, table.world.destroyed) == ([], (), ())


def test_she_is_free_if_she_dies_and_becomes_one(ridden):
    risen = ridden().play("die").play("1m").ann.has("risen")
    assert risen.by == "hate"


def test_risking_her_life_for_another_destroys_it(ridden):
    table = ridden().play("bob-risks")
    assert table.world.destroyed == ()
    table.play("risk")
    assert (table.kinds(), table.world.destroyed, table.insight) == ([], ("hate",), [540])


def test_so_does_binding_a_friends_wounds_under_attack(ridden):
    table = ridden().play("cut", dice=[1, 1, 1]).play("cat", dice=[1])
    table.play("treat").rest(dice=[MISS, MISS, 1]).play("treat").rest(dice=[MISS, MISS])
    assert table.kinds() == []
    assert "hate" in table.auto().world.destroyed


@pytest.fixture
def banshee(hunt):
    deeds = {
        "go": against("banshee"),
        "right": {"dolmen": True},
        "wrong": {"dolmen": False},
        "night": {"sleep": "1d"},
    }

    def begin(ann=None):
        others = {"bob": {"abilities": {"willpower": 80}}}
        return hunt(ann, others=others, creatures={"banshee": SLOW}, **deeds).play("go")

    return begin


@pytest.fixture
def keened(banshee):
    """The trance is two hours off."""
    return lambda roll: banshee().rest().rest(dice=[roll, 1, 1]).rest().rest()


def test_a_keen_costs_her_50_and_she_goes_for_the_weakest_will(banshee):
    table = banshee().rest().rest(dice=[100])
    assert (table.being("banshee").willpower, table.kinds()) == (85, [])
    assert table.rest().rest(dice=[LOST, 1, 1]).shown() == ["keened for"]


def test_shaken_is_willpower_and_three_nights_of_nightmares(banshee):
    table = banshee({"abilities": {"willpower": 76}}).rest().rest(dice=[99, 4, 6]).rest().rest()
    assert table.play("night", "night").ann.willpower == 66
    assert table.play("night").ann.willpower == 76


@pytest.mark.parametrize(("roll", "dice"), [(LOST, [2, 2, 2]), (MIDLOST, [1, 2])])
def test_a_trance_of_some_hours(keened, roll, dice):
    table = keened(roll).play("1h")
    assert table.ann.able
    assert table.play("1h", dice=dice).play("2h", "2h", "1h").shown() == ["as if dead"]
    table.play("1h", dice=[4, 6])
    assert (table.ann.able, table.ann.willpower, table.shown()) == (True, 50, ["nightmares"])


def test_the_hopelessly_lost_wake_mad_for_1d10_hours(keened):
    table = keened(HOPELESS).play("2h", dice=[1, 2]).play("6h", dice=[4, 6, 2]).play("1h")
    assert (table.ann.conscious, table.ann.able) == (True, False)
    assert table.play("1h").ann.able


@pytest.fixture
def rapt(keened):
    return keened(COMPLETE).play("2h", "7d", "7d")


def test_the_completely_lost_do_not_wake(rapt):
    assert (rapt.ann.alive, rapt.ann.conscious, rapt.shown()) == (True, False, ["rapt"])


def test_the_right_dolmen_brings_her_home_mad(rapt):
    assert rapt.play("right", dice=[1]).shown() == ["raving"]
    assert rapt.play("1h").ann.able


def test_the_wrong_one_loses_her_for_good(rapt):
    assert not rapt.play("wrong").play("right").ann.alive


def test_a_sphere_drives_a_banshee_off_before_she_can_keen(banshee):
    table = banshee({"art": ["sphere-of-protection"]})
    table.play("art", "sphere-of-protection", "0", "other", "rest", dice=[1], exact=False)
    assert (table.game.node, table.kinds(), table.insight) == ("won", [], [99])
