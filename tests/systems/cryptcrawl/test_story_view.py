"""Fights and contests as the story view tells them."""

import pytest

from gravelight.core.retelling.story import Retelling
from gravelight.engine.story_view import story_view
from tests.systems.cryptcrawl.table import die, warrior

# One wording for each way that an attack can go, so that a test can name it.
HOWS = ("hit", "harmless", "miss", "parried", "dodged", "fumble")
PLAIN = "[words.brute]\n" + "".join(f'{how} = "{{who}}: {how}."\n' for how in HOWS)


def retold(table):
    """Retell the last play as if the program had rolled, with no answers to break it up."""
    events = story_view(table.game.adventure, [e for e in table.events if e.type != "answer"])
    return " ".join(each.text for each in events if isinstance(each, Retelling))


@pytest.mark.parametrize(
    ("script", "said"),
    [
        # The brute adds 3 to its dice. Mail adds 5 to the defence, and a sword's parry 3.
        (("Free defence", 9, 4), "Brute: hit (−3 Toughness)."),
        (("Free defence", 6, 4), "Brute: harmless."),
        (("Free defence", 3, 6), "Brute: miss."),
        (("Parry", 9, 4), "Brute: parried."),
        (("Parry", 6, 4), "Hero spends a parry that was not needed. Brute: harmless."),
        (("Dodge", 9, 3), "Brute: dodged."),
        (("Free defence", 10, 3, 4), "Brute: hit (−7 Toughness; a run of luck)."),
        (("Free defence", 10, 10, 3, 4), "Brute: hit (−17 Toughness; a long run of luck)."),
        (("Free defence", 9, 10, 3), "Hero ducks aside, and Brute misses (a lucky defence)."),
        (("Free defence", 2), "Brute: fumble (the worst of rolls). A roll of double ones leaves"),
    ],
)
def test_an_attack_says_what_stopped_it(fight, script, said):
    table = fight("brute", warrior() + PLAIN).play("Armour up", 3, 9).play(*script)
    assert retold(table).startswith(said)


def test_initiative_and_armour_are_left_to_the_full_view(fight):
    table = fight("brute").play("Armour up", 9, 3)
    assert ("activates 5 armour" in table.told, retold(table)) == (True, "")


def test_a_blow_has_its_ace_its_weapons_words_and_its_damage(fight):
    tables = warrior(aces=["hard-swing 2"]) + '[words.sword]\nhit = "{who} carves {whom}."\n'
    table = fight("post", tables).play("Begin", 9, 3).play("Attack Post + Hard", 7, 5)
    assert retold(table) == "Hero plays Hard Swing 2 (−1 Ace). Hero carves Post (−10)."


@pytest.mark.parametrize(
    ("keys", "name"),
    [("", "The ghoul"), ('name = "Verger"', "Verger"), ('name = "V"\ncalled = "the v"', "The v")],
)
def test_a_creature_has_its_bases_words_but_not_always_its_name(fight, keys, name):
    tables = f'[creatures.own]\nbase = "ghoul"\n{keys}\n[words.ghoul]\nhit = "{{who}} claws."\n'
    table = fight("own", warrior() + tables).play("Begin", 3, 9).play("Free defence", 7, 5)
    assert retold(table) == f"{name} claws (−7 to disease)."


def test_a_stray_shot_is_put_down_to_the_melee(fight):
    tables = warrior() + warrior("archer", gear="{ bow = 1, arrows = 9 }")
    table = fight("post", tables, party=("hero", "archer"), distance=30)
    table.play("Begin", 9, 7, 3, "Move up to Post", "Attack Post", 3, 9, "Hold")
    shot = next(each for each in table.game.prompt.options if each.label == "Shoot at Post")
    assert (shot.summary.split(" · ")[1], shot.sensible) == ("may hit Hero", False)
    assert table.game.prompt.sensible.label == "Move to 10 feet from Post"
    said = retold(table.play("Shoot at Post", die(1), "Free defence", 8, 5))
    assert ("Hero is in the way" in said, "(−7 Toughness)" in said) == (True, True)


def test_each_try_at_a_goal_has_the_authors_words(fight):
    tables = warrior() + '[words.bell]\nfails = "It sticks."\nsucceeds = "{who} rings it."\n'
    table = fight("post", tables, goals='{ bell = { text = "Ring", check = "might" } }')
    assert retold(table.play("Begin", 9, 3).play("Ring", 3, 9)) == "It sticks."
    assert retold(table.play("Ring", 9, 3)).startswith("Hero rings it.")


def test_a_stun_that_is_shaken_off_at_once_goes_unsaid(fight):
    table = fight("post", warrior() + '[words.sword]\nfumble = "Oops."\n').play("Begin", 9, 3)
    assert retold(table.play("Attack Post", 2, 3, 9, 9, 3)) == "Oops (the worst of rolls)."


def test_monsters_stunned_by_one_initiative_share_a_sentence(fight):
    said = retold(fight("brute brute").play("Begin", 7, 2))
    assert (said.startswith("Brute A and Brute B are"), said.count("stunned")) == (True, 1)


def test_a_potion_is_told_with_what_it_heals(fight):
    tables = warrior(gear="{ sword = 1, healing-potion = 1 }")
    table = fight("post", tables, before="{ hurt.normal = 12 }, ").play(9, 3)
    said = retold(table.play("More", "Healing potion"))
    assert ("the healing potion" in said, "heals 10" in said) == (True, True)


def test_a_contest_is_one_sentence_for_all_who_try(story):
    party = ("hero", "pal", "kid")
    table = story('{ check = "might", who = "each" }', "", "".join(map(warrior, party)), party)
    said = retold(table.play(9, 3, 3, 9, 8, 4))
    assert said == "Hero and Kid succeed at Might; Pal fails at Might."


@pytest.mark.parametrize(("damage", "is_near"), [(22, False), (23, True)])
def test_a_third_of_34_toughness_is_near_death(fight, damage, is_near):
    table = fight("post", before=f"{{ hurt.normal = {damage} }}, ")
    assert table.game.statuses()[0].is_near_death == is_near


@pytest.mark.parametrize(("toughness", "is_luck"), [(1, False), (10, True)])
def test_luck_is_not_credited_with_a_foe_who_had_little_left(fight, toughness, is_luck):
    tables = warrior() + f'[creatures.own]\nbase = "post"\ntoughness = {toughness}\n'
    table = fight("own", tables).play("Begin", 9, 3).play("Attack", 10, 3, 5)
    assert ("luck" in retold(table)) is is_luck
