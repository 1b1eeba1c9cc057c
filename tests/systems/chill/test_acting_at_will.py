"""Acting at will in CHILL, where the author is silent. Every roll is given."""

from random import Random

import pytest
import tomli

from gravelight import Game, load_adventure
from gravelight.engine.party import gather
from gravelight.storage.plain_data import as_toml, dump_state, restore_state
from gravelight.systems.chill.at_will.kinds import KINDS
from gravelight.systems.chill.at_will.menu import DEEDS
from gravelight.systems.chill.catalog import DISCIPLINES, SKILLS
from gravelight.systems.chill.system import CHILL

MINUTE, HOUR = 60, 3600
SAFE = "safe = true"
HERE = 'present = "verger"'
VERGER = '[people.verger]\nname = "Verger"\n'
EXPERT = """
[characters.bo]
name = "Bo"
abilities = {{ STR = 50, DEX = 60, AGL = 50, PER = 60, PCN = 60, WPR = 60, LUCK = 60, STA = 50 }}
skills = {{ {} }}
art = [{}]
"""


def bo(*skills, art=()):
    """Someone with 75 in each of those skills, and 12 to sense the Unknown."""
    ranks = ", ".join(f'{each} = "student"' for each in skills)
    return EXPERT.format(ranks, ", ".join(map(repr, art)))


def fight(foe, surprise="false"):
    spec = f'foes = "{foe}", distance = 30, fear = false, surprise = {surprise}'
    return f'fight = {{ {spec} }}\non = {{ won = "start", fled = "start", lost = "start" }}'


def do(scene, id, *more):
    return scene.choose("/do", id, *more)


def clock(scene):
    return scene.game.position.state.clock


def why_locked(scene, *path):
    """Open the submenus, and return why the last entry is locked."""
    scene.choose("/do", *path[:-1])
    reason = next(e.locked for e in scene.game.prompt.all_options if e.label.startswith(path[-1]))
    scene.choose(*["Back"] * len(path))
    return reason


def test_every_attempt_that_an_author_can_name_can_be_made():
    assert DEEDS.keys() == KINDS.keys()


@pytest.mark.parametrize(("roll", "is_sensed"), [(12, True), (13, False)])
def test_sensing_takes_a_fifth_of_perception_and_gives_direction_and_strength(
    scene, roll, is_sensed
):
    door = scene(party="bo", more=bo(), choice=fight("vampire"), dice=[roll])
    before = clock(door)
    (said,) = do(door, "sense").said
    assert ("a very powerful Evil" in said and "“Try”" in said) == is_sensed
    assert door.checks[0].secret
    assert clock(door) - before == 5


@pytest.mark.parametrize(
    "choice", [fight("wolf"), 'do = [{ time = "1h" }, { fight.foes = "ghoul" }]']
)
def test_an_animal_or_a_creature_far_off_is_not_sensed(scene, choice):
    assert "“Try”" not in do(scene(party="bo", more=bo(), choice=choice, dice=[1]), "sense").said[0]


def test_a_search_points_to_the_choice_that_would_find_something_and_gives_nothing(scene):
    room = scene(
        party="bo", more=bo() + '[items.key]\nname = "Key"', choice='give = "key"', dice=[60]
    )
    before = clock(room)
    assert "“Try”" in do(room, "search").said[0]
    assert clock(room) - before == 10 * MINUTE
    assert not any(room.game.position.state.carried.values())
    assert why_locked(room, "Look", "Search") == "tried already; again in 1 hour"


def test_what_cannot_be_done_says_why(scene):
    assert why_locked(scene(), "Look", "Look for tracks") == "needs Tracking"
    assert "somewhere safe" in why_locked(scene(), "Run an errand")
    assert "no time" in why_locked(scene(node="safe = false"), "Wait")
    night = scene(node=SAFE, top='clock = "1900-01-01 23:00"')
    assert why_locked(night, "Run an errand", "Buy") == "not until morning"
    cold_feet = scene("{ hurt.willpower = 60 }")
    assert why_locked(cold_feet, "Look", "Search")


def test_only_what_the_party_has_come_across_is_a_topic(scene):
    lore = (
        '[subjects.bell]\ntitle = "The bell"\n[facts]\nrings = { subject = "bell", text = "Dong." }'
    )
    room = scene(party="bo", more=bo("history") + lore, choice='discover = "rings"')
    assert why_locked(room, "Find out") == "you have come across nothing yet"
    assert room.choose("Try", "/do", "Find out", "Recall").options == ["The bell", "Back"]


def test_legend_lore_sifts_what_has_been_heard_and_no_more(scene):
    legend = """
    [subjects.tale]
    title = "The tale"
    [facts]
    a = { subject = "tale", text = "A." }
    b = { subject = "tale", text = "B.", untrue = true }
    c = { subject = "tale", text = "C." }
    """
    room = scene('{ discover = ["a", "b"] }', party="bo", more=bo("legend-lore") + legend, dice=[1])
    do(room, "recall:tale")
    assert set(room.world.casebook.sifted) == set(room.world.casebook.found) == {"a", "b"}


def test_save_writes_after_three_days_of_what_is_true_of_the_kind(scene):
    own = '[creatures.count]\nbase = "vampire"\nname = "the Count"\nhabits = "He is the mayor."'
    room = scene('{ learn = "count", about = "attack" }', node=SAFE, more=own)
    do(room, "save-information:count")
    for _ in range(3):
        do(room, "wait:dawn")
    assert not any("S.A.V.E." in each for each in room.options)
    do(room, "wait:dusk").choose("Open what S.A.V.E.")
    assert any("garlic" in each for each in room.notes)
    assert not any("mayor" in each for each in room.notes)


def test_money_from_save_pays_for_a_bribe(scene):
    room = scene(node=f"{SAFE}\n{HERE}", more=VERGER + 'rank = "professional"', dice=[30])
    assert why_locked(room, "Deal", "Offer") == "it would take 1,000 dollars, and you have 100"
    do(do(do(room, "save-money"), "wait:dawn"), "wait:dusk").choose("Open what")
    assert "takes the bribe" in do(room, "bribe:verger").notes[0]
    assert "you have 100" in why_locked(room, "Deal", "Offer")


def test_a_threat_that_fails_angers_and_starts_no_fight(scene):
    room = do(scene(node=HERE, more=VERGER, dice=[99]), "threaten:verger")
    assert room.world.society.people["verger"].attitude == "angry"
    assert room.world.fight is None
    assert why_locked(room, "Deal", "Threaten") == "tried already"


def test_a_disguise_helps_a_lie_unless_it_is_seen_through(scene):
    good = scene(party="bo", node=HERE, more=bo("disguise") + VERGER, dice=[1, 70])
    assert do(do(good, "disguise"), "lie:verger").checks[-1].passed  # Personality 60, and 10
    bad = scene(party="bo", node=HERE, more=bo("disguise") + VERGER, dice=[99])
    do(do(bad, "disguise"), "lie:verger")
    assert bad.world.society.people["verger"].attitude == "hostile"


def test_bought_garlic_can_be_held_up_to_a_vampire(scene):
    shop = scene(node=SAFE, choice=fight("vampire"))
    assert "String of garlic" in do(shop, "buy:garlic").game.statuses()[0].gear
    assert "Hold up the string of garlic" in shop.choose("Try").options


def test_an_answer_about_one_thing_is_given_in_its_place(scene):
    node = f'{SAFE}\ntry.buy = {{ about = "garlic", success = [{{ give = "rope" }}] }}'
    shop = do(scene(node=node, more='[items.rope]\nname = "Rope"'), "buy:garlic")
    assert shop.game.statuses()[0].gear == ("Rope",)


@pytest.mark.parametrize(("dice", "checks"), [([76], 1), ([77, 1], 2)])
def test_a_watch_that_sees_them_coming_spares_the_surprise_check(scene, dice, checks):
    camp = do(scene(choice=fight("wolf", "true"), dice=dice), "watch")
    assert len(camp.choose("Try").checks) == checks


def test_a_trap_takes_hours_and_wounds_the_first_foe_there(scene):
    # 75 against 75 is an L: 1d10 hours, for one use.
    room = scene(party="bo", more=bo("mechanics"), choice=fight("ghoul"), dice=[75, 4, 90, 10, 1])
    before = clock(room)
    assert clock(do(room, "trap")) - before == 4 * HOUR
    assert room.choose("Try").world.fight.others[0].body.wounds
    assert not room.world.preparations.defences


def test_a_trap_of_many_uses_outlives_a_save_and_springs_though_all_have_run(start):
    body = '[nodes.start]\ntext = "Here."\n[[nodes.start.choices]]\ntext = "Try"\n'
    spec = fight("ghoul").replace("fear = false", "fear = 10").replace("30", "10")
    game = start(body + spec + bo("mechanics").replace("student", "master"), ["bo"], dice=[1])
    game.answer("/do")
    game.answer("trap")
    state = game.position.state
    assert state.world.preparations.defences[0].uses is None
    assert restore_state(tomli.loads(as_toml(dump_state(state, CHILL))), CHILL) == state
    struck = [each.what for each in game.answer("Try") if each.type == "check"]
    assert "The trap strikes the ghoul" in struck


def test_without_any_present_it_is_whom_the_scene_shows_and_asks(start):
    body = '[nodes.start]\ntext = "{}"\nchoices = [{{ text = "Ask", request = "verger" }}]\n'
    for text, is_there in (("The verger coughs.", True), ("A door.", False)):
        game = start(body.format(text) + VERGER)
        game.answer("/do")
        assert ("with:verger" in game.prompt.ids) == is_there


def test_a_trap_waits_at_its_own_place(scene):
    hall = f'[nodes.hall]\nplace = "Hall"\ntext = "Hall."\n{fight("ghoul")}'
    parts = {"node": 'place = "Cellar"', "choice": 'goto = "hall"'}
    room = do(scene(party="bo", more=bo("mechanics") + hall, dice=[75, 4], **parts), "trap")
    assert not room.choose("Try").world.fight.others[0].body.wounds


@pytest.mark.parametrize(("roll", "is_caught"), [(1, False), (70, True)])
def test_a_charge_that_is_badly_judged_reaches_the_party(start, roll, is_caught):
    body = f'[nodes.start]\ntext = "Here."\n{SAFE}\n[[nodes.start.choices]]\ntext = "Try"\n'
    game = start(body + fight("ghoul") + bo("explosives"), ["bo"], dice=[roll])
    for answer in ("/do", "save-gear:explosives", "/do", "wait:dawn", "/do", "wait:dusk", "Open"):
        game.answer(answer)
    for answer in ("/do", "charge", "Try"):
        game.answer(answer)
    struck = [each.what for each in game.answer("Fire") if each.type == "check"]
    assert "The blast strikes the ghoul" in struck
    assert ("The blast strikes Bo" in struck) == is_caught


YARD = """
[items.key]
name = "Key"
[nodes.yard]
place = "Yard"
text = "A yard."
choices = [
  { text = "Needs Paul", check = "martial-arts", when = "guarded_at('start')", goto = "end" },
]
[nodes.end]
text = "Done."
ending = "victory"
"""


def test_a_guard_is_absent_until_fetched_and_leaves_no_one_stuck(scene):
    parts = {"node": 'place = "Porch"', "choice": 'goto = "yard"', "more": YARD}
    porch = do(scene('{ give = "key" }', party="paul samuels", **parts), "guard", "Paul")
    assert [each.id for each in porch.world.party] == ["robert-samuels"]
    assert porch.game.position.state.carried["robert-samuels"] == ("key",)
    assert porch.choose("Try").options == ["Send for Paul"]


def test_a_guard_joins_a_fight_there_and_comes_home_at_an_ending(scene):
    porch = do(scene(party="paul samuels", choice=fight("wolf")), "guard", "Paul")
    assert [e.id for e in porch.choose("Try").world.party] == ["paul-wysocki", "robert-samuels"]
    porch = do(scene(party="paul samuels", choice='goto = "end"', more=YARD), "guard", "Paul")
    assert len(porch.choose("Try").world.party) == 2


def test_a_deadline_fires_during_a_wait(scene):
    trigger = '[triggers.ten]\nat = "10:00"\ndo = [{ goto = "end" }]'
    room = do(scene(top='clock = "1900-01-01 09:00"', more=YARD + trigger), "wait:dusk")
    assert (room.game.ending, clock(room)) == ("victory", 10 * HOUR)


def in_a_fight(start, foe, dice):
    body = '[nodes.start]\ntext = "Here."\n[[nodes.start.choices]]\ntext = "Try"\n'
    game = start(
        body + fight(foe) + bo("photography").replace("PER = 60", "PER = 99"), ["bo"], dice=dice
    )
    game.answer("Try")
    game.answer("More")
    return game


def told(events):
    return " ".join(each.text for each in events if each.type == "note")


def test_parley_can_end_a_fight_with_a_person_and_is_lost_on_a_wolf(start):
    game = in_a_fight(start, "human", [1])
    assert "wants no more of it" in told(game.answer("parley"))
    assert game.position.state.world.fight is None
    assert "words are nothing" in told(in_a_fight(start, "wolf", []).answer("parley"))


def test_a_vampire_is_in_no_photograph(start):
    game = in_a_fight(start, "vampire", [75])
    assert "will not be in it" in told(game.answer("photograph"))
    assert game.position.state.world.unseen.knows("vampire", "casts_no_image")


def test_anything_in_the_menu_can_be_done_in_any_order_and_changes_no_plot(write_story):
    everything = bo(*list(SKILLS)[26:], art=DISCIPLINES)
    body = f"""
    [vars]
    plot = 0
    [nodes.start]
    text = "Here."
    {SAFE}
    {HERE}
    learn = "vampire"
    about = "attack"
    choices = [{{ text = "On", set.plot = 1 }}]
    {VERGER}{everything}
    """
    adventure, random = load_adventure(write_story(body)), Random(1)
    game = Game.start(adventure, gather(adventure, ["bo", "paul-wysocki"]), seed=1)
    done = set()
    for _ in range(60):
        game.answer("/do")
        entries = [*game.prompt.unlisted, *(e for e in game.prompt.options if e.id == "sense")]
        assert all(isinstance(each.detail, str) for each in entries[::7])
        kinds = {each.id.split(":")[0]: each.id for each in random.sample(entries, len(entries))}
        kind = random.choice(sorted(kinds.keys() - done) or sorted(kinds) or ["back"])
        done.add(kind)
        game.answer(kinds.get(kind, kind))
        while game.prompt.text:
            game.answer(game.prompt.options[0])
        if "party:fetch" in game.prompt.ids:
            game.answer("party:fetch")
    assert len(done) > 25
    assert game.position.state.variables == {"plot": 0}


def test_free_play_shops_with_its_own_money_and_deals_with_its_own_people(gravelight):
    typed = "time 15h\nperson Mrs Vane\n/do\nbuy:mirror\nmoney\n/do\nback\n"
    played = gravelight("freeplay", "--plain", "--party", "gina-diamond", typed=typed)
    assert "The party has $195." in played.output
    assert "Deal with Mrs Vane" in played.output
