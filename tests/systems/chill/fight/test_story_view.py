"""What the story view says of a fight, and what its menus put forward."""

from textwrap import wrap

from gravelight.core.events import Heading
from gravelight.core.retelling.phrasebook import SLOT
from gravelight.core.retelling.story import Retelling
from gravelight.engine.story_view import story_view
from gravelight.systems.chill.catalog import EVIL_WAY
from gravelight.systems.chill.system import CHILL
from tests.systems.chill.fight.table import LOSE, MISS, ROLLS, armed, column

FAR = ">@____!"
FOUR = {"bob": {}, "cy": {}, "di": {}}
ADEPT = {"abilities": {"willpower": 100}, "evil_way": 135, "attacks": 1}


def told(table):
    view = story_view(table.game.adventure, table.events)
    return " ".join(each.text for each in view if isinstance(each, Retelling))


def option(table, id):
    return next(each for each in table.game.prompt.options if each.id == id)


def words(**tables):
    return {"tables": {"words": tables}}


def test_fear_for_four_is_one_sentence_with_its_cost(fight):
    # Willpower 60 in column 1: a margin of 59 is a C, and a roll of 100 is panic, for 2d10.
    table = fight(others=FOUR, fear=1, cower="all", opening=[1, 100, 3, 4, 1, 100, 5, 6])
    held, cowered = told(table).split("; ")
    assert held.startswith("Ann and Cy ")
    assert cowered.startswith("Bob and Di ")
    assert "cower" in cowered
    assert cowered.endswith("(Willpower: Bob −7, Di −11).")


def test_a_round_for_four_fits_five_lines_and_gives_the_wound(fight):
    table = fight(others=FOUR, foe={"size": "large"}, map="@@@\n@!.")
    table.play(*["punch"] * 4, dice=[50, 3, MISS, MISS, MISS, 55, 4], exact=False)
    (victim,) = (each for each in table.world.party if each.body.stamina < 100)
    assert f"(−{100 - victim.body.stamina} Stamina, {victim.body.wounds[0]}" in told(table)
    assert len(wrap(told(table), 73)) <= 5


def test_an_authors_words_serve_a_creature_a_weapon_and_a_goal(fight):
    own = words(
        thing={"miss": "It flails."},
        revolver={"miss": "{who} wastes a round from {what}."},
        bell={"tries": "{who} hauls."},
    )
    goals = {"bell": {"text": "Ring the bell", "rounds": 3}}
    table = fight(armed("revolver"), others={"bob": {}}, goals=goals, **own)
    table.play("shoot-revolver", "goal-bell", dice=[MISS, MISS])
    assert told(table) == "Ann wastes a round from the revolver. Bob hauls (1 of 3). It flails."


def test_an_authors_words_serve_a_rite(fight):
    rites = {"psalm": {"text": "Say the psalm", "rounds": 3, "afar": True}}
    table = fight(
        foe={"rites": rites},
        before=[{"learn": "thing"}],
        map=FAR,
        **words(**{"rite-psalm": {"tries": "{who} prays."}}),
    )
    assert "Ann prays." in told(table.play("rite-psalm", exact=False))


def test_a_loss_is_told_as_no_more_than_there_was(fight):
    table = fight({"abilities": {"stamina": 3}}, others={"bob": {}}, target="ann")
    table.play("other", "rest", "other", "rest", dice=[55, 10], exact=False)
    assert "−3 Stamina" in told(table)


def test_a_shot_that_finds_the_weak_spot_says_where_it_struck(fight):
    table = fight(armed("revolver"), foes="animated-corpse", map=FAR)
    assert "(in the head). Whatever held it" in told(
        table.play("called", "shoot-for-head", dice=[1, 1])
    )


def test_a_power_that_strikes_all_is_told_before_what_it_took(scene):
    # A Subjection is read from 99, so a roll of 1 is past an S: Sleep takes 10 Willpower.
    story = scene('{ evil_way = "sleep", sure = true }', party="paul samuels", dice=[1])
    view = story_view(story.game.adventure, story.events)
    lines = [getattr(each, "text", "") for each in view]
    taken = lines.index("Paul and Samuels sink into sleep (−10 Willpower each).")
    assert lines[taken - 1].startswith("The air is warm")


def test_a_power_is_named_only_once_it_has_been_seen(fight):
    table = fight(foe={**ADEPT, "disciplines": ["wound"]}, map=FAR)
    first = told(table.play("other", "rest", dice=[99, 1]))
    assert "the skin opens" in first
    assert "Wound" not in first
    assert "Wound" in told(table.play("other", "rest", dice=[99, 1]))


def test_every_result_of_a_power_that_strikes_all_has_words():
    for id in ("sleep", "chill", "time-stop"):
        names = {EVIL_WAY[id].key.name(degree) for degree in "SLMHC"}
        assert names == set(CHILL.words()[id])


def test_the_stock_words_have_only_slots_that_can_be_filled():
    wordings = [each for table in CHILL.words().values() for own in table.values() for each in own]
    slots = {slot for each in wordings for slot in SLOT.findall(each) if "|" not in slot}
    assert slots == {"who", "whom", "what"}


def in_melee(fight, **keys):
    """Bob has been at the thing with his fists, and Ann stands back with a revolver."""
    table = fight(armed("revolver"), others={"bob": {}}, map="@...@!", target="bob", **keys)
    return table.play("other", "rest", "punch", dice=[MISS, MISS])


def test_a_shot_that_may_hit_a_friend_says_so_and_is_never_highlighted(fight):
    table = in_melee(fight)
    assert option(table, "shoot-revolver").summary.endswith("to hit (−20 drawing) · may hit Bob")
    assert "drawing" in option(table, "shoot-revolver").detail
    assert table.game.prompt.sensible.id == "punch"
    assert table.play("attack").game.prompt.sensible.id == "back"


def test_repeating_a_shot_past_a_friend_carries_a_warning(fight):
    table = in_melee(fight).play("shoot-revolver", "punch", dice=[MISS] * 3)
    assert option(table, "repeat").summary == "may hit Bob"


def test_a_clear_shot_is_highlighted_over_fists(fight):
    table = fight(armed("revolver", "teacher"), map=FAR)
    assert table.game.prompt.sensible.id == "shoot-revolver"


def test_a_martial_artists_plain_strike_is_highlighted(fight):
    assert fight({"skills": {"martial-arts": "master"}}).game.prompt.sensible.id == "martial-arts"


def test_an_order_that_cannot_be_carried_out_says_why(fight):
    assert option(fight(map=FAR), "punch").summary == "no attack this round: out of reach"


def test_a_shot_that_is_held_for_a_friend_is_accounted_for(fight):
    dark = {"map": "@.....!\n@......", "arena": {"light": "dark"}}
    table = fight(armed("revolver"), {"move": 5}, others={"bob": {}}, **dark)
    table.play("shoot-revolver", "punch", dice=[MISS], exact=False)
    assert table.said("Ann does not shoot: Bob is in the way.")


def test_a_shot_that_needed_a_move_too_late_in_the_round_is_accounted_for(fight):
    dark = {"map": "@.....!", "arena": {"light": "dark"}}
    table = fight(armed("revolver"), {"move": 5, **ROLLS}, **dark)
    table.play("shoot-revolver", dice=LOSE)
    assert table.said("Ann does not shoot: getting into position took the round.")


def test_near_death_is_a_quarter_of_stamina_or_a_critical_wound(fight):
    def is_near_death(**hurt):
        table = fight(before=[{"hurt": hurt}], exact=False)
        return table.game.statuses()[0].is_near_death

    assert not is_near_death(stamina=74)
    assert is_near_death(stamina=75)
    assert is_near_death(wound="critical")  # which takes 60 Stamina at most


def test_a_goal_can_tell_whether_the_foe_is_lying_down(fight):
    def says(*dice):
        do = [
            {"when": "lying_down('thing')", "say": "Down."},
            {"when": "not lying_down('thing')", "say": "Up."},
        ]
        goals = {"trap": {"text": "Spring the trap", "do": do}}
        foe = {"abilities": {"stamina": 1}}
        table = fight(foe=foe, others={"bob": {}}, goals=goals)
        table.play("punch", "goal-trap", dice=dice, exact=False)
        assert table.world.left_lying == (() if dice == (MISS,) else ("thing",))
        return {getattr(each, "text", "") for each in table.events} & {"Down.", "Up."}

    assert says(MISS) == {"Up."}
    assert says(50) == {"Down."}


def test_an_owners_name_keeps_its_capital_and_takes_no_article(fight):
    items = {"items": {"gun": {"name": "Vane's Revolver", "weapon": "revolver"}}}
    table = fight(before=[{"give": "gun"}], tables=items, map=FAR)
    table.play("shoot-item:gun", dice=[MISS]).play("other")
    assert option(table, "reload-item:gun").label == "Reload Vane's revolver"


def test_what_hinders_a_defender_is_itemised(fight):
    table = fight(before=[{"evil_way": "blind", "sure": True}], exact=False)
    (blow,) = table.play("other", "rest", dice=[30], exact=False).by("thing")
    rows = dict(CHILL.tutor.explain(blow).rows)
    assert [each.name for each in blow.figures] == ["blind"]
    assert any(text.startswith("In that score: blind") for text in rows.values())


def test_a_weapon_that_does_nothing_is_given_its_reason_once(fight):
    table = fight(armed("revolver"), foe={"incorporeal": True}, map=FAR)
    assert told(table.play("shoot-revolver", dice=[1, 1], exact=False)).count("no body") == 1
    tough = {"woundless": True, "abilities": {"stamina": 150}}
    table = fight(armed("revolver"), foe=tough, map=FAR)
    first = told(table.play("shoot-revolver", dice=[40], exact=False))
    assert "Stamina, but such foes take no wounds)" in first
    again = told(table.play("shoot-revolver", dice=[40], exact=False))
    assert ("Stamina" in again, "no wound" in again) == (True, False)


def test_every_creature_of_the_book_that_strikes_has_words_of_its_own():
    book = CHILL.data["bestiary.toml"]["creatures"]
    strikers = {id for id, each in book.items() if "attack" in each or "base" in each}
    assert strikers - set(CHILL.words()) == set()


def test_what_a_power_does_is_told_after_what_it_shows(fight):
    table = fight(foe={**ADEPT, "disciplines": ["halt"]}, map=FAR, others={"bob": {}})
    table.play("other", "rest", "other", "rest", dice=[99], exact=False)
    assert "to be still (helpless for now)." in told(table)


def test_a_fight_that_goes_on_over_a_fallen_foe_says_why_and_so_does_autos_retreat(fight):
    table = fight(foe={"abilities": {"stamina": 1}, "rises": "1d10+5"})
    assert "the thing will soon be up" in told(table.play("punch", dice=[50], exact=False))
    assert "felled here gets up again" in told(table.play("auto", exact=False))


def test_a_foe_who_is_off_the_map_is_given_a_reason(fight):
    foe = fight(foe={"visibility": "invisible"}).game.board().figures[0]
    assert (foe.state.split(",")[0], foe.plainly.split(",")[0]) == ("unseen", "invisible")


def test_a_summary_tells_a_disarm_after_its_blow(fight):
    table = fight(foe=column(2) | {"weapons": "club"})
    table.play("called", "strike-for-disarm", dice=[27, 5, MISS])
    rolls = [each for each in table.events if getattr(each, "beat", None)]
    rounds = [Heading("Round 1"), Heading("Round 2"), *rolls]
    blow, _, after = story_view(table.game.adventure, rounds)[-1].text.partition("). ")
    assert "Ann" in blow
    assert after == "The thing drops the club."


def test_an_influence_that_breaks_is_given_its_cause(scene):
    use = '{ evil_way = "influence" }'
    story = scene(f"{use}, {use}", party="paul", dice=[1, 100])
    assert "hold on Paul, and loses its grip" in told(story)


def test_a_cure_is_told_without_a_dangling_it(scene):
    story = scene('{ evil_way = "influence" }, { cure = "influenced", who = "each" }', dice=[1])
    assert "Paul is well again." in told(story)
