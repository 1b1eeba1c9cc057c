"""The bath, the Chalice, training, the shop and the locker."""

import pytest

from tests.systems.cryptcrawl.table import warrior

TEN_POINTS = ["dodge 2"] * 5
PAIR = ("hero", "friend")
KILL = "{ hurt.normal = 99 }"
BATH = "{ temple = 'bath', on.lost = 'lost' }"


def test_eight_hours_heal_everything_and_recharge_every_ace(story):
    steps = "{ hurt = { normal = 1, poison = 2, disease = 3, magic = 4 } }, { check = 'hiding' }"
    table = story(steps, "{ text = 'Bathe', temple = 'bath' }", warrior(aces="'soft-step 1'"))
    before = table.play("Play", 5, 5).game.position.state.clock
    assert (table.play("Bathe")["Hero"].wounds, table.charged("Hero")) == ({}, ["Soft Step 1"])
    assert table.game.position.state.clock - before == 8 * 3600


def die_and_bathe(story, **keys):
    chalice = f"[nodes.chalice]\ntext = 'Mist.'\ndo = [{BATH}]\ngoto = 'won'\n"
    return story(KILL, tables=warrior(**keys) + chalice, top="lost = 'chalice'")


def test_rebirth_needs_no_body_and_may_change_card_and_appearance(story):
    table = die_and_bathe(story).play("Another base", "Bulwark", "Another app", "Troll", "Rise")
    hero = table["Hero"]
    assert (hero.base.name, hero.appearance, hero.toughness, hero.lives) == (
        "Bulwark",
        "Troll",
        40,
        7,
    )
    assert table.game.node == "won"


def test_an_expertise_can_be_exchanged_at_rebirth_but_universal_stays(story):
    table = die_and_bathe(story, expertises="'brawn'", aces=["hard-swing 5", "dodge 3", "dodge 2"])
    hero = table.play("Exchange", "Guile", "Rise")["Hero"]
    assert (hero.expertises, hero.spare_points, hero.card_points) == (("Universal", "Guile"), 5, 15)
    assert table.charged("Hero") == ["Dodge 3", "Dodge 2"]


def test_the_last_life_brings_a_warrior_back_and_the_next_death_is_final(story):
    assert die_and_bathe(story, lives=1).play("Rise")["Hero"].lives == 0
    table = die_and_bathe(story, lives=0)
    assert (table.game.node, table["Hero"].state) == ("lost", "gone")


def test_a_hurt_party_can_go_back_to_the_refuge(story):
    assert "Go back to the temple" not in story(top="refuge = 'won'").options
    assert story("{ hurt.normal = 16 }", top="refuge = 'won'").game.prompt.advise() is None
    table = story("{ hurt.normal = 17 }", top="refuge = 'won'")
    assert table.play(table.game.prompt.advise()).game.node == "won"


def test_points_for_monsters_places_and_awards_are_divided_once(story):
    hall = "[nodes.hall]\ntext = 'A hall.'\nplace = 'Hall'\n"
    hall += "choices = [{ text = 'Bathe', temple = 'bath' }, { text = 'Stop', goto = 'end' }]\n"
    steps = "{ award = 5 }, { fight = { foes = 'crypt-rat', distance = 5 }, on.won = 'hall' }"
    table = story(steps, tables=warrior() + warrior("friend") + hall, party=PAIR)
    assert table.play("Begin", 9, 4, 3, "Attack", 9, 3)["Hero"].rp == 0
    table.play("Bathe", "Bathe", "Stop")
    assert (table["Hero"].rp, table["Friend"].rp) == (5, 4)  # 5 + 2 + 2


def test_an_ending_divides_what_is_left(story):
    assert story("{ award = 7 }").play("Stop")["Hero"].rp == 7


def training(story, step="", **keys):
    return story(
        f"{{ temple = 'training', {step} }}", tables=warrior(**{"aces": TEN_POINTS} | keys)
    )


def test_an_expertise_opens_its_own_aces_and_the_bigger_sizes(story):
    table = training(story, rp=200)
    assert "Battle Fury" not in table.play("An Ace").options
    assert "Hard Swing 4" not in table.play("Hard Swing").options
    assert "Battle Fury" in table.play("Back", "An Expertise", "Brawn", "An Ace").options
    assert table.play("Hard Swing", "Hard Swing 5")["Hero"].rp == 200 - 50 - 50


def test_the_game_master_approves_which_expertises_are_learnt(story):
    table = training(story, "teaches = 'guile'", rp=50).play("An Expertise")
    assert list(table.options) == ["Guile", "Back"]


def test_what_cannot_be_paid_for_is_not_open(story):
    assert list(training(story, rp=19).options) == ["An Ace…", "Done"]


def test_adaptions_add_to_the_characteristics_and_the_card_points(story):
    table = training(story, rp=80)
    hero = table.play(*[a for each in ("Tough", "Long", "Quick") for a in ("An Adap", each)])[
        "Hero"
    ]
    total = hero.total
    assert (total.toughness, total.move, total.initiative) == (37, 6, 2)
    assert (hero.card_points, hero.rp) == (18, 0)


def test_a_point_costs_more_as_soon_as_the_circle_rises(story):
    table = training(story, rp=100, aces=["dodge 3"] * 8).play("An Ace", "Dodge", "3")
    assert table["Hero"].rp == 100 - 10 - 15 - 15


@pytest.mark.parametrize(
    ("points", "circle", "actions"), [(24, 1, 3), (40, 3, 4), (129, 8, 6), (130, 9, 7), (200, 9, 7)]
)
def test_the_circles(story, points, circle, actions):
    hero = story(tables=warrior(aces=["dodge 1"] * points))["Hero"]
    assert (hero.circle, hero.total.actions, hero.toughness) == (circle, actions, 30 + 4 * circle)


def test_the_shop_keeps_the_books_prices_and_pays_half(story):
    table = story("{ temple = 'shop' }", tables=warrior(gold=7))
    table.play("Supplies", "arrows 10", "bolts", "rations", "water")
    assert table["Hero"].purse == 70 - 50 - 5 - 1
    assert "Arrows ×10" not in table.options
    assert table.play("Back", "Sell", "Mail")["Hero"].purse == 14 + 900
    assert table.pack("Hero") == ["Sword", "Arrows ×10", "Bolts", "Rations", "Water"]


def test_a_shop_can_have_a_short_list_and_serves_each_in_turn(story):
    tables = warrior() + warrior("friend")
    table = story("{ temple = 'shop', sells = 'shield' }", tables=tables, party=PAIR)
    assert list(table.options) == ["Armour and shields…", "Sell…", "Next: Friend", "Done"]
    assert "Shield" in table.play("Next", "Armour", "Shield").pack("Friend")


def test_what_is_in_the_locker_is_not_carried_and_cannot_be_lost(story):
    table = story("{ temple = 'locker' }, { strip = 'all' }, { temple = 'locker' }")
    table.play("Put in", "Mail", "Money", "100", "Back", "Done")
    assert (table.pack("Hero"), table["Hero"].purse) == ([], 0)
    assert "Mail and 100 gold" in table.sheet
    table.play("Take out", "Mail", "Money", "100")
    assert (table.pack("Hero"), table["Hero"].purse, table["Hero"].locker) == (["Mail"], 1000, ())


def test_gear_can_be_handed_to_a_companion(story):
    table = story("{ temple = 'locker' }", tables=warrior() + warrior("friend"), party=PAIR)
    table.play("Hand to Friend", "Sword")
    assert (table.pack("Hero"), table.pack("Friend")) == (["Mail"], ["Sword ×2", "Mail"])


def test_treasure_is_shared_and_a_price_is_met_from_every_purse(story):
    tables = warrior(gold=0) + warrior("friend", gold=0)
    choices = "{ text = 'Pay', pay = 3 }"
    table = story("{ loot = { gold = 3, silver = 1 } }", choices, tables, PAIR)
    assert (table["Hero"].purse, table["Friend"].purse) == (16, 15)
    assert "Pay" not in table.play("Pay").options
    assert table["Hero"].purse + table["Friend"].purse == 1


def test_supplies_are_used_up(story):
    choice = "{ text = 'Eat', use = 'rations', count = 2, on.short = 'lost' }"
    table = story(choices=choice, tables=warrior(gear="{ rations = 3 }"))
    assert table.play("Eat").pack("Hero") == ["Rations"]
    assert table.play("Eat").game.node == "lost"


def test_the_dead_who_will_be_back_have_a_share_and_a_bath_steadies_the_rattled(story):
    steps = f"{{ check = 'might', who = 'each' }}, {{ award = 8 }}, {KILL}, {BATH}"
    table = story(steps, tables=warrior() + warrior("friend"), party=PAIR).play(8, 5, 2, 5)
    assert table.world.off_guard == ("friend",)
    table.play("Rise")
    assert (table["Hero"].rp, table["Friend"].rp, table.world.off_guard) == (4, 4, ())


def test_with_no_return_the_dead_stay_dead_and_the_living_have_no_life_to_spare(story):
    steps = f"{KILL}, {{ temple = 'no-return' }}"
    table = story(steps, tables=warrior() + warrior("friend"), party=PAIR).play("Stop")
    home = table.game.homecoming()
    assert [(each.alive, each.lives) for each in home] == [(False, 0), (True, 0)]
