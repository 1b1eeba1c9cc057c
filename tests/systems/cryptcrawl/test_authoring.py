"""An author's own cards, gear and monsters; and warriors as files."""

import pytest
import tomli
import tomli_w

from gravelight import GravelightError
from gravelight.core.dice import Dice
from gravelight.engine.party import between_cases, creation
from gravelight.engine.registry import find_system
from gravelight.storage.characters import Character
from gravelight.systems.cryptcrawl.catalog import STOCK
from gravelight.systems.cryptcrawl.characters import warriors
from tests.systems.cryptcrawl.table import warrior

SYSTEM = find_system("cryptcrawl")
OWN = """
[deeds.lore]
name = "Lore"
[expertises.letters]
name = "Letters"
[aces.recall]
name = "Recall"
boosts = "lore"
expertise = "letters"
per_point = 3
[adaptions.wings]
name = "Wings"
points = 4
move = 3
[gear.darts]
name = "Darts"
kind = "supply"
silver = 13
[gear.blowpipe]
name = "Blowpipe"
kind = "missile"
attack = 2
damage = "poison"
ammunition = "darts"
gold = 5
"""
SCHOLAR = warrior(
    expertises="'letters'",
    aces="'recall 2'",
    adaptions="'wings'",
    gear="{ blowpipe = 1, darts = 3, mail = 1 }",
    locker="{ darts = 4 }",
)


def through_a_file(member):
    return Character.of(
        tomli.loads(tomli_w.dumps(Character("cryptcrawl", member).table)), "cryptcrawl"
    )


def test_an_authors_cards_and_gear_are_played(fight):
    table = fight("post", OWN + SCHOLAR, before="{ check = 'lore' },", distance=30)
    assert "Hero: Lore · (2+3) +6 Recall = 11" in table.play("Play Recall 2", 5, 5).told
    assert table.play("Begin", 9, 3, "Shoot", 8, 5)["Post"].wounds == {"poison": 5}
    assert table["Hero"].total.move == 8


def test_they_are_on_sale_at_the_temple(story):
    steps = "{ temple = 'shop' }, { temple = 'training' }"
    table = story(steps, tables=OWN + warrior(rp=999)).play("Missile", "Blowpipe", "Back", "Done")
    table.play("An Exp", "Letters", "An Ace", "Recall", "5", "An Adap", "Wings")
    assert all(each in table.sheet for each in ("Blowpipe", "Recall 5: +15 to lore", "Wings"))


def test_they_go_home_with_the_warrior(story):
    (home,) = story(tables=OWN + SCHOLAR).play("Stop").game.homecoming()
    read = through_a_file(home)
    assert (read.member, read.objections) == (home, [])
    assert "Blowpipe: attack 2, poison damage" in read.text


def test_a_story_item_serves_as_gear_only_in_the_story(fight):
    spade = "[items.spade]\nname = 'Spade'\nweapon = 'great axe'\n"
    table = fight("crypt-rat", spade + warrior(), before="{ give = 'spade' },")
    assert "+6 spade" in table.play("Begin", 9, 3, "Attack", 9, 3).told
    assert table.pack("Hero") == ["Sword", "Mail"]


def test_loot_gives_gear_and_aces(story):
    table = story("{ loot = { gear.helm = 1, aces = 'Hard Swing 2' } }")
    assert (table.pack("Hero")[-1], table.charged("Hero")) == ("Helm", ["Hard Swing 2"])


def test_a_creature_keeps_what_its_base_has_and_the_bestiary_shows_it(fight):
    table = fight(
        "ghoul", warrior() + "[creatures.ghoul]\nbase = 'ghoul'\ntoughness = 50\nranged = 1"
    )
    (page,) = table.play("Begin", 3, 9).game.bestiary()
    lines = [line for section in page.sections for line, _ in section.rows]
    assert lines[0] == "Toughness 50, Move 5, Initiative 0, 2 Actions."
    assert "nails: attack 5, disease damage" in lines


def test_the_built_ins(story):
    asked = (
        "{actor.toughness} {actor.lives} {actor.circle} {actor.appearance} {party.gold} "
        "{party.dead} {party.needs_rest} {carries('mail')} {carries('bow')} {has_ace('dodge')} "
        "{has_ace('brace')} {has_expertise('universal')} {has_expertise('guile')} {fight.round}"
    )
    steps = f'{{ hurt.normal = 4 }}, {{ say = "{asked}" }}'
    table = story(steps, tables=warrior(aces="'dodge 1'", appearance="'fox'"))
    assert "30 8 1 Fox 140 0 true true false true false true false 0" in table.told


@pytest.mark.parametrize(
    ("steps", "tables", "message"),
    [
        ("{ check = 'sences' }", "", "did you mean 'senses'?"),
        ("{ check = 'might', difficulty = 'dificult' }", "", "did you mean 'difficult'?"),
        ("{ check = 'might', difficulty = -2 }", "", "a difficulty is from 0 to 30"),
        ("{ hurt.fire = 3 }", "", "'fire' is not allowed here"),
        ("{ hurt.normal = 0 }", "", "damage is a number from 1"),
        ("{ hurt = '1d6' }", "", "write it like hurt.normal"),
        ("{ loot = 30 }", "", "write it like loot.gold"),
        ("{ loot.gear = 'sword' }", "", "write it like gear.sword = 1"),
        ("{ loot = {} }", "", "'loot' needs"),
        ("{ loot.aces = 'dodge' }", "", "write an Ace with its points"),
        ("{ temple = 'bath', sells = 'bow' }", "", "'sells' goes with"),
        ("{ fight = { foes = 'ghoul', stealth = 2 } }", "", "'stealth' needs surprise"),
        ("{ fight = { foes = 'ghoul', goals.won.text = 'Win' } }", "", "'won' is an outcome"),
        ("{ fight.foes = 'ghoul', on.bell = 'won' }", "", "no outcome 'bell'"),
        ("", "[creatures.a]\nname = 'A'", "needs 'toughness'"),
        ("", "[creatures.a]\nbase = 'b'\n[creatures.b]\nbase = 'a'", "go round in a circle"),
        ("", "[creatures.a]\nbase = 'a'", "go round in a circle"),
        ("", "[gear.a]\nname = 'A'\nkind = 'potion'\nattack = 1", "'attack' is for gear"),
        ("", "[aces.a]\nname = 'A'\nboosts = 'mele'", "did you mean 'melee'?"),
        ("", "[aces.a]\nname = 'A'\nboosts = 'dodge'\ndamage = 'magic'", "only an Ace that"),
        ("", "[aces.a]\nname = 'A'\nboosts = 'dodge'\nsegments = 'go time'", "never be played"),
        ("", "[aces.a]\nname = ' '\nboosts = 'dodge'", "cannot be empty"),
    ],
)
def test_a_fault_is_named(story, steps, tables, message):
    with pytest.raises(GravelightError, match=r"adventure\.toml:\d+:\d+: error") as refusal:
        story(steps, tables=f"{warrior()}{tables}")
    assert message in str(refusal.value)


def test_there_is_a_legal_ready_made_warrior_for_each_card_and_appearance():
    ready_made = warriors(STOCK).values()
    assert len({each.base for each in ready_made}) == len({e.appearance for e in ready_made}) == 9
    for each in ready_made:
        assert (each.card_points, each.spare_points, each.expertises) == (10, 0, ("Universal",))
        assert each.purse + sum(stack.gear.price * stack.count for stack in each.pack) == 4000
        assert through_a_file(each).objections == []


def test_an_ace_beyond_a_warriors_expertises_is_objected_to():
    table = {"name": "Cheat", "base": "blade", "aces": ["hard-swing 4"]}
    assert Character.of(table, "cryptcrawl").objections == [
        "Cheat is outside the rules: Hard Swing 4 needs the Expertise Brawn"
    ]


def test_a_new_warrior_spends_ten_points_on_universal_aces_and_may_use_the_locker():
    sitting = creation(SYSTEM, Dice(1))
    for answer in ("choose", "shade", "Ann Vane", "wolf", "other"):
        sitting.answer(answer)
    assert len([each for each in sitting.prompt.options if not each.key]) == 9
    shopping = ["melee", "dagger", "sword", "back", "Put back", "Sword", "back", "done"]
    for answer in [*["dodge", "3"] * 3, "true-shot", *shopping, "locker", "Put in", "Dagger"]:
        sitting.answer(answer)
    for answer in ("back", "done"):
        sitting.answer(answer)
    ann = sitting.result
    assert [str(card) for card in ann.hand] == ["Dodge 3"] * 3 + ["True Shot 1"]
    assert (ann.id, ann.appearance, ann.gender, ann.rp) == ("ann-vane", "Wolf", "Other", 0)
    assert (ann.purse, ann.pack, str(ann.locker[0])) == (3900, (), "Dagger")


def test_the_dead_come_home_by_the_chalice_unless_they_have_no_life_left(story):
    tables = warrior() + warrior("friend", lives=0)
    table = story("{ hurt.normal = 99, who = 'each' }", tables=tables, party=("hero", "friend"))
    hero, friend = (through_a_file(each).member for each in table.game.homecoming())
    assert (hero.alive, hero.lives, hero.toughness, friend.alive) == (True, 7, 34, False)
    sitting = between_cases(SYSTEM, [hero], Dice(1))
    for answer in ("Another base", "Shade", "Rise", "The shop", "Potions", "Antidote", "back"):
        sitting.answer(answer)
    for answer in ("done", "done"):
        sitting.answer(answer)
    assert (sitting.result[0].toughness, sitting.result[0].purse) == (28, 900)
