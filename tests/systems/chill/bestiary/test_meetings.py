"""Scores, Insight Points, coming back, and creatures of an author's own."""

import pytest

from tests.systems.chill.bestiary.hunt import FAR, SLOW, against
from tests.systems.chill.fight.table import MISS

# The abilities in `_ORDER`; then its Evil Way, its Fear and its Insight Points.
PRINTED = {
    "bat": (15, 0, 45, 15, 0, 15, 15, 0, 4, 0),
    "cat": (15, 0, 60, 30, 0, 60, 15, 0, 5, 0),
    "horse": (105, 0, 75, 30, 0, 75, 90, 0, 1, 50),
    "mamba": (15, 0, 60, 15, 0, 60, 30, 0, 4, 50),
    "rat": (15, 0, 75, 15, 0, 60, 15, 0, 2, 0),
    "spider": (15, 0, 30, 15, 0, 15, 15, 0, 3, 0),
    "vulture": (45, 0, 60, 15, 0, 90, 45, 0, 5, 50),
    "wolf": (45, 0, 75, 30, 0, 90, 60, 0, 5, 50),
    "ghoul": (75, 75, 75, 30, 0, 60, 60, 0, 6, 600),
    "mummy": (75, 45, 30, 135, 0, 90, 105, 120, 7, 1200),
    "werewolf": (90, 30, 90, 60, 0, 90, 75, 0, 8, 800),
    "lycanthrope": (90, 0, 90, 60, 0, 90, 75, 0, 8, 800),
    "animated-corpse": (75, 30, 30, 0, 0, 15, 75, 0, 5, 500),
    "zombie": (75, 30, 30, 0, 0, 15, 75, 0, 5, 500),
    "banshee": (0, 0, 0, 135, 0, 135, 0, 99, 10, 198),
    "ghost": (0, 0, 0, 105, 90, 90, 0, 135, 6, 1080),
    "hate": (0, 0, 0, 90, 0, 135, 0, 135, 8, 540),
    "changeling": (0, 0, 50, 90, 0, 30, 0, 85, 5, 170),
    "vampire": (90, 60, 105, 90, 45, 90, 120, 125, 6, 1750),
}
_ORDER = "strength dexterity agility willpower personality perception stamina"


@pytest.mark.parametrize("id", PRINTED)
def test_it_is_met_feared_and_paid_for_as_printed(hunt, id):
    *scores, evil_way, fear, insight = PRINTED[id]
    deeds = {"go": against(id, fear=True, map=FAR), "end": {"defeat": id}}
    table = hunt({"abilities": {"willpower": 150}}, **deeds).play("go", dice=[1])
    creature = table.being(id)
    assert [creature.abilities.score(name) for name in _ORDER.split()] == scores
    assert (creature.traits.evil_way, table.by("ann")[0].column) == (evil_way, fear)
    assert sum(hunt(**deeds).play("end").insight) == insight


@pytest.mark.parametrize(
    ("keys", "insight"),
    [
        ({"fear": 7}, 700),
        ({"fear": 7, "evil_way": 105}, 700),
        ({"evil_way": 105, "disciplines": ["darken", "purified-shell"]}, 210),
        ({"evil_way": 105, "disciplines": ["darken", "manifestation"]}, 420),
        ({"evil_way": 105, "disciplines": ["darken"], "unique": True}, 210),
    ],
)
def test_a_new_creature_is_worth_what_the_formula_gives(hunt, keys, insight):
    assert hunt(creatures={"ghoul": keys}, go={"defeat": "ghoul"}).play("go").insight == [insight]


def test_driven_off_twice_and_then_destroyed_it_is_worth_its_value_once(hunt):
    table = hunt(rout={"defeat": "mummy", "how": "driven off"}, end={"defeat": "mummy"})
    assert table.play("rout", "rout").insight == [600]
    assert table.play("end").insight == [1200]


def test_rolled_abilities_are_2d10_over_the_foot_of_the_column(hunt):
    table = hunt(creatures={"wolf": SLOW | {"rolled": True}}, go=against("wolf"))
    table.play("go", dice=[5, 7, 1, 1, 1, 1, 1, 1, 10, 10])
    wolf = table.being("wolf")
    assert (wolf.abilities.strength, wolf.abilities.agility, wolf.body.stamina) == (43, 63, 66)
    assert table.rest(dice=[MISS] * 2).by("wolf")[0].base == 53


def test_a_score_that_the_book_fixes_is_not_rolled(hunt):
    table = hunt(creatures={"banshee": {"rolled": True}}, go=against("banshee"))
    banshee = table.play("go", dice=[1, 1]).being("banshee")
    assert (banshee.abilities.perception, banshee.willpower) == (123, 135)


def test_the_same_one_is_not_rolled_twice(hunt):
    table = hunt(creatures={"ghoul": SLOW | {"rolled": True}}, go=against("ghoul", map=FAR))
    first = table.play("go", dice=[3] * 12).being("ghoul").abilities
    assert table.play("flee", "go").being("ghoul").abilities == first


@pytest.mark.parametrize(
    ("foes", "id", "wait", "stamina"),
    [
        ("ghoul", "ghoul", "5s", 20),
        ("ghoul", "ghoul", "12h", 50),
        ("ghoul", "ghoul", "1d", 60),
        (["ghoul", "ghoul"], "ghoul-1", "5s", 60),
        ("wolf", "wolf", "5s", 60),
    ],
)
def test_only_a_lone_creature_comes_back_as_it_left(hunt, foes, id, wait, stamina):
    creatures = {"ghoul": SLOW, "wolf": SLOW | {"gives_up_at": 0}}
    table = hunt(has="gun", creatures=creatures, go=against(foes, map=FAR)).play("go")
    at = [f"at-{id}"] * isinstance(foes, list)
    table.play("shoot-item:gun", *at, dice=[20, 6, 10, 10], exact=False)
    assert table.body(id).stamina == 20
    assert table.play("flee", wait, "go", exact=False).body(id).stamina == stamina


def test_it_regains_10_willpower_an_hour(hunt):
    deeds = {"keen": {"evil_way": "steal-life-force", "by": "banshee"}, "go": against("banshee")}
    assert (
        hunt(**deeds).play("keen", dice=[MISS]).play("2h", "go").being("banshee").willpower == 105
    )


def test_a_teaser_leaves_by_choice_and_earns_nothing(hunt):
    table = hunt(creatures={"ghoul": SLOW}, go=against("ghoul", tease=1)).play("go")
    table.rest(dice=[MISS] * 3).rest()
    assert (table.game.node, table.insight) == ("withdrew", [])


def test_where_withdrew_is_not_listed_it_is_fled(hunt):
    go = against("ghoul", tease=1)
    del go["on"]["withdrew"]
    table = hunt(creatures={"ghoul": SLOW}, go=go).play("go")
    assert table.rest(dice=[MISS] * 3).rest().game.node == "fled"


def test_a_goal_called_withdrew_keeps_its_branch_to_itself(hunt):
    go = against("ghoul", tease=1, goals={"withdrew": {"text": "Back away", "when": "false"}})
    table = hunt(creatures={"ghoul": SLOW}, go=go).play("go")
    assert table.rest(dice=[MISS] * 3).rest().game.node == "fled"


BRIDE = {
    "base": None,
    "name": "Drowned bride",
    "abilities": {"STR": 60, "AGL": 60, "WPR": 50, "STA": 20},
    "fear": 7,
    "attack": 50,
    "initiative": "last",
    "poison": 2,
    "woundless": True,
    "rises": "1d10",
    "turned_by": "salt",
    "perishes_in": "music",
    "rites": {"bind": {"text": "Bind {}", "needs": "wire", "on": "held", "uses_up": True}},
}


@pytest.fixture
def bride(hunt):
    goals = {"play": {"text": "Play the organ", "brings": "music", "ends": False}}
    go = against("bride", goals=goals, map="@!")
    return hunt(creatures={"bride": BRIDE}, has="salt wire axe", go=go).play("go")


def test_a_creature_made_of_traits_bites_and_is_turned(bride):
    assert bride.play("hold-up-salt", dice=[50]).body("ann").stamina == 100
    assert bride.rest(dice=[50, 1, 95, 1]).kinds() == ["poisoned"]


def test_it_is_destroyed_by_its_own_rite(bride):
    assert "rite-bind" not in bride.options
    bride.play("item:axe", dice=[57, 10, 5]).play("rite-bind")
    assert (bride.insight, bride.carried()) == ([700], ["salt", "axe"])


def test_or_by_what_a_goal_brings_if_it_cannot_get_away(bride):
    bride.play("goal-play", dice=[MISS])
    for _ in range(11):
        bride.rest()
    assert bride.world.destroyed == ("bride",)


def test_an_ally_that_is_killed_counts_as_destroyed_and_earns_nothing(hunt):
    go = against("zombie", allies="spider", map=">@@!\n....")
    table = hunt(creatures={"zombie": {"hunts": "weakest"}}, go=go).play("go")
    table.play("flee", dice=[MISS, 1])
    assert (table.world.destroyed, table.insight) == (("spider",), [])


def test_a_purified_shell_hides_its_name_too(hunt):
    creatures = {"ghoul": SLOW | {"evil_way": 135, "disciplines": "purified-shell"}}
    shell = {"evil_way": "purified-shell", "by": "ghoul", "sure": True}
    table = hunt(creatures=creatures, go=[shell, against("ghoul")]).play("go", exact=False)
    assert table.game.board().figures[0].name == "The stranger"
    assert table.rest(dice=[MISS] * 3).game.board().figures[0].name == "The ghoul"


def test_what_one_of_a_pair_has_cast_lasts_until_both_are_down(hunt):
    frail = SLOW | {"evil_way": 135, "disciplines": "darken", "frail": True, "attacks": 1}
    dark = {"evil_way": "darken", "by": "ghoul", "sure": True}
    go = [dark, against(["ghoul"] * 2, map="!@!")]
    table = hunt(creatures={"ghoul": frail}, go=go).play("go", exact=False)
    table.play("punch", "at-ghoul-1", dice=[1, MISS])
    assert [each.id for each in table.world.unseen.spells] == ["darken"]
    assert table.play("punch", dice=[1]).world.unseen.spells == ()
