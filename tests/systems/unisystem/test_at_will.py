"""Acting at will. Ada has Intelligence 2, Perception 2, Willpower 3 and Occultism 2."""

import pytest

from tests.systems.unisystem.table import ada, dummy

AMBUSH = {"fight": {"foes": ["foe"], "surprise": "party", "fear": False, "initiative": "party"}}


def locks(table):
    return {each.id: each.locked for each in table.game.prompt.all_options}


@pytest.mark.parametrize(("die", "words"), [(5, "It hates bells."), (4, "Nothing.")])
def test_research_takes_an_hour_and_a_total_of_nine(scene, die, words):
    answer = {"success": "It hates bells.", "failure": "Nothing."}
    table = scene(dice=[die], node={"try": {"research": answer}}).do("/do", "research")
    assert table.text.rstrip().count(words) == 1
    assert table.seconds == 3600
    assert locks(table.do("/do", "Find out"))["research"].startswith("tried already")


def test_what_the_party_holds_can_be_looked_into(scene):
    node = {"try": {"hack": {"about": "disk", "success": "Payroll."}}}
    table = scene({"give": "disk"}, dice=[10], node=node, items={"disk": {"name": "A disk"}})
    assert "Payroll." in table.do("Go", "/do", "Find out", "Try a computer", "A disk").text


def test_a_healing_spell_heals_and_strains_and_rest_ends_the_strain(scene):
    witch = ada(spells=["knit", "shove"])
    table = scene({"hurt": {"life": 4}}, dice=[10], party=[witch]).do("/do")
    assert locks(table.do("Cast a spell")) == {
        "cast:knit": "no one is hurt",
        "cast:shove": "for a fight",
        "back": "",
    }
    table.do("back", "back", "Go", "/do", "cast:knit")
    assert (table.hero.body.damage, table.hero.castings) == (0, 1)
    assert table.do("/do", "rest").hero.castings == 0


@pytest.mark.parametrize(("die", "is_expected"), [(7, True), (6, False)])
def test_a_watch_that_makes_a_notice_roll_prevents_surprise(scene, die, is_expected):
    table = scene(AMBUSH, dice=[die], creatures={"foe": dummy()}).do("/do", "watch", "Go")
    assert table.world.fight.is_expected == is_expected
    assert ("senses it" in table.text) != is_expected  # the last chance of one who is surprised


def test_a_watch_holds_only_where_it_was_posted(scene):
    table = scene({"goto": "floor"}).do("/do", "watch", "/do", "Take time")
    assert locks(table)["watch"] == "posted already"
    assert not locks(table.do("back", "back", "Go", "/do", "Take time"))["watch"]
