"""Drawing weapons before the door is opened."""

FIGHT = """
fight = { foes = "wolf", distance = 30, fear = false, surprise = false }
on = { won = "start", fled = "start", lost = "start" }
"""
BO = """
[characters.bo]
name = "Bo"
abilities = { STR = 50, DEX = 66, AGL = 50, PER = 50, PCN = 50, WPR = 50, LUCK = 50, STA = 50 }
"""


def at_the_door(scene, weapons='"revolver"'):
    return scene(party="bo", choice=FIGHT, more=f"{BO}weapons = [{weapons}]")


def detail_of_a_shot(door):
    door.choose("Try")
    return next(each.detail for each in door.game.prompt.options if each.id == "shoot-revolver")


def test_a_weapon_drawn_beforehand_spares_the_penalty(scene):
    assert "−20 drawing" in detail_of_a_shot(at_the_door(scene))
    door = at_the_door(scene).choose("/do", "party:draw")
    assert door.notes == ["Weapons are out: Bo has the revolver."]
    assert "Weapon drawn" in door.game.statuses()[0].gear
    assert "drawing" not in detail_of_a_shot(door)


def test_it_can_be_put_away_again(scene):
    door = at_the_door(scene).choose("/do", "party:draw", "/do", "party:put-away")
    assert "−20 drawing" in detail_of_a_shot(door)


def test_someone_with_two_weapons_is_asked_which(scene):
    door = at_the_door(scene, '"revolver", "rifle"').choose("/do", "party:draw")
    assert door.options == ["Revolver", "Rifle"]
    assert "−20 drawing" in detail_of_a_shot(door.choose("rifle"))


def test_the_story_prompt_lists_nothing_new_and_the_unarmed_have_nothing_to_draw(scene):
    assert at_the_door(scene).options == ["Try"]
    assert "Draw weapons" not in at_the_door(scene, "").choose("/do").options


def test_stones_are_thrown_with_any_throwing_skill(scene):
    door = scene(party="bo", choice=FIGHT, more=f'{BO}skills = {{ javelin = "student" }}')
    door.choose("/do", "party:stones", "Try")
    throw = next(each for each in door.game.prompt.options if each.id == "throw-stones")
    assert " 81 " in throw.detail  # Dexterity 66, and 15 for a Student
