"""The bestiary panel holds what the envoys have learnt, and no more."""

from tests.systems.chill.fight.conftest import fight
from tests.systems.chill.fight.table import armed

__all__ = ["fight"]


def lines(game):
    return {
        page.name: [text for section in page.sections for text, _ in section.rows]
        for page in game.bestiary()
    }


def test_it_starts_empty(scene):
    assert scene().game.bestiary() == []


def test_a_meeting_gives_its_looks_and_none_of_its_secrets(scene):
    (page,) = scene('{ fear = "vampire" }', dice=[1]).game.bestiary()
    assert (page.name, page.summary, page.sections) == ("Vampire", "met", ())
    assert "pale" in page.about


def test_research_gives_the_part_that_was_read(scene):
    game = scene('{ learn = "vampire", about = "wards" }').game
    assert game.bestiary()[0].summary == "heard of"
    text = " ".join(lines(game)["Vampire"])
    assert ("garlic, wolfsbane or cross" in text, "stake" in text) == (True, False)


def test_only_learning_its_end_tells_a_fight_of_its_weak_spot(scene):
    assert scene('{ learn = "animated-corpse", about = "habits" }').world.lore == ()
    assert scene('{ learn = "animated-corpse", about = "end" }').world.lore == ("animated-corpse",)


def test_a_line_is_added_when_the_thing_is_seen_to_happen(fight):
    table = fight(armed("revolver"), foes="animated-corpse", map=">@____!")
    assert lines(table.game) == {"Animated corpse": []}
    table.play("called", "shoot-for-heart", dice=[36, 1, 1, 1, 1])
    assert lines(table.game) == {"Animated corpse": ["Blows tire it, but do not wound it."]}
    table.play("called", "shoot-for-head", dice=[36, 1])
    assert "A bullet in the head destroys it." in lines(table.game)["Animated corpse"]
    assert table.game.bestiary()[0].summary == "destroyed"


def test_a_discipline_is_listed_once_it_has_been_used(fight):
    foe = {"abilities": {"willpower": 100}, "evil_way": 135, "disciplines": ["wound", "hound"]}
    table = fight(foe=foe, map=">@____!").play("other", "rest", dice=[99, 1])
    assert lines(table.game) == {"Thing": ["Wound"]}


def test_a_storys_discipline_does_not_say_who_was_behind_it(scene):
    assert (
        scene('{ evil_way = "write", by = "ghost", words = "Go" }', dice=[1, 1]).game.bestiary()
        == []
    )


def test_two_creatures_of_one_name_share_a_page(scene):
    both = "".join(f'[creatures.{id}]\nbase = "ghoul"\nname = "Uncle"\n' for id in ("fed", "lean"))
    game = scene('{ learn = "fed" }, { learn = "lean" }', more=both).game
    assert [page.name for page in game.bestiary()] == ["Uncle"]


def test_an_authors_creature_goes_by_its_own_name(scene):
    count = '[creatures.count]\nbase = "vampire"\nname = "Count Orsolt"'
    assert lines(scene('{ fear = "count" }', more=count, dice=[1]).game) == {"Count Orsolt": []}


def test_the_sheet_gives_each_condition_with_its_cure(scene):
    (sheet,) = scene('{ evil_way = "blind" }', dice=[1]).game.sheets()
    ((line, _),) = next(each.rows for each in sheet.sections if each.title == "Conditions")
    assert line.startswith("Blind.")
    assert "Cure: Restore Stamina twice" in line


def test_but_not_one_that_cannot_be_known(scene):
    forgetful = scene('{ evil_way = "steal-memory" }', dice=[1])
    assert forgetful["paul"].has("amnesia")
    assert "Conditions" not in [each.title for each in forgetful.game.sheets()[0].sections]


def test_a_page_names_no_creature_that_the_party_has_yet_to_hear_of(scene):
    creatures = """
        [creatures.puppet]
        base = "zombie"
        name = "Puppet"
        habits = "It is only rags. Dr. Crake pulls its strings."
        [creatures.crake]
        base = "ghost"
        name = "Dr. Crake"
    """
    story = scene('{ learn = "puppet" }', choice='learn = "crake"', more=creatures)
    assert lines(story.game)["Puppet"][-1] == "It is only rags."
    assert lines(story.choose("Try").game)["Puppet"][-1].endswith("Dr. Crake pulls its strings.")
