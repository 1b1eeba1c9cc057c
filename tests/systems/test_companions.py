"""Companions, in every rule system."""

from typing import NamedTuple

import pytest

from gravelight import Game, GravelightError, load_adventure
from gravelight.authoring.playtest.bots import RandomBot
from gravelight.engine.party import on_offer, suggested_party
from gravelight.engine.registry import find_system
from gravelight.play import banking
from gravelight.play.party_choice import PartyChoice
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.characters import Character

ABILITIES = "STR = 50, DEX = 50, AGL = 50, PER = 50, PCN = 50, WPR = 50, LUCK = 50, STA = 50"
ATTRIBUTES = ["strength", "dexterity", "constitution", "intelligence", "perception", "willpower"]


class Rules(NamedTuple):
    keys: str  # of a character
    check: str
    blow: str
    foe: str
    kill: str = 'kill = "WHO"'


RULES = {
    "chill": Rules(f"abilities = {{ {ABILITIES} }}", "perception", 'wound = "light"', "human"),
    "cryptcrawl": Rules(
        'base = "bulwark"', "senses", "normal = 3", "skeleton", 'hurt.normal = 99, who = "WHO"'
    ),
    "harn": Rules("", "awareness", "weariness = 9", "brigand"),
    "unisystem": Rules(
        "".join(f"attributes.{each} = 2\n" for each in ATTRIBUTES), "notice", "life = 3", "thug"
    ),
}
STORY = """
[items.candle]
name = "Candle"
stack = true

[nodes.start]
text = "Here."
choices = [
  {{ text = "Join", join = "paxton" }},
  {{ text = "Recruit", join = "paxton", for_good = true }},
  {{ text = "Leave", leave = "paxton" }},
  {{ text = "Try", check = "{check}", who = "paxton" }},
  {{ text = "Hurt", hurt.{blow}, who = "paxton" }},
  {{ text = "Give", give = "candle", amount = 2, who = "each" }},
  {{ text = "Pick", pick = "Who leads?", lead = true }},
  {{ text = "Kill him", {kill_him} }},
  {{ text = "Kill me", {kill_me} }},
  {{ text = "Fight", fight.foes = "{foe}" }},
  {{ text = "Wait", time = "2h" }},
  {{ text = "Ask", say = "{{party.includes('paxton')}} {{count('candle')}} {{lead.name}}" }},
  {{ text = "End", goto = "end" }},
  {more}
]

[nodes.end]
text = "Over."
ending = "victory"
"""


@pytest.fixture(params=RULES)
def system(request):
    return request.param


def character(system, id, name):
    return f'\n[characters.{id}]\nname = "{name}"\n{RULES[system].keys}\n'


def story(system, more=""):
    _, check, blow, foe, kill = RULES[system]
    him, me = (kill.replace("WHO", who) for who in ("paxton", "ada"))
    text = STORY.format(check=check, blow=blow, foe=foe, kill_him=him, kill_me=me, more=more)
    return text + character(system, "paxton", "Paxton") + character(system, "ada", "Ada Finch")


@pytest.fixture
def adventure(system, write_story):
    return load_adventure(write_story(story(system), system))


@pytest.fixture
def play(adventure):
    def begin(*answers):
        playthrough = Playthrough.begin(Game.start(adventure, ["ada"], seed=1))
        for answer in answers:
            playthrough.answer(answer)
        return playthrough

    return begin


def party(game):
    return [each.id for each in game.statuses()]


def told(game, answer):
    return [each.text for each in game.answer(answer) if each.type in ("text", "note")]


def test_a_companion_joins_once_and_leaves_once(play):
    game = play().game
    assert told(game, "Leave") == []
    assert told(game, "Join") == ["Paxton joins the party."]
    assert told(game, "Join") == []
    assert party(game) == [each.id for each in game.sheets()] == ["ada", "paxton"]
    assert told(game, "Ask") == ["true 0 Ada Finch"]
    assert told(game, "Leave") == ["Paxton leaves the party."]
    assert (party(game), told(game, "Ask")) == (["ada"], ["false 0 Ada Finch"])


def test_a_check_is_theirs_only_while_they_are_here(play):
    with pytest.raises(GravelightError, match="no one"):
        play("Try")
    game = play("Join").game
    events = game.answer("Try")
    if not game.is_at_a_choice:  # he may spend a Drama Point
        events += game.answer(game.prompt.options[0])
    assert [each.who for each in events if each.type == "check"] == ["paxton"]


def test_they_come_back_with_their_wounds_through_a_save(play, adventure, saves_folder):
    playthrough = play("Join", "Hurt")
    hurt = playthrough.game.statuses()[1]
    assert hurt != play("Join").game.statuses()[1]
    playthrough.answer("Leave")
    playthrough.answer("Wait")
    (saves := Saves(saves_folder)).autosave(playthrough)
    game = saves.load(saves.listing()[0][0], adventure).game
    game.answer("Join")
    assert game.statuses()[1] == hurt


def test_a_leader_who_leaves_hands_over_the_lead_and_the_items(play):
    game = play("Join", "Give", "Pick", "paxton").game
    assert told(game, "Ask") == ["true 4 Paxton"]
    assert told(game, "Leave")[1] == "Ada Finch takes from Paxton: Candle ×2"
    assert told(game, "Ask") == ["false 4 Ada Finch"]


def test_the_dead_do_not_join_again(play):
    game = play("Join", "Kill him", "Leave", "Join").game
    assert party(game) == ["ada"]


def test_a_companion_goes_on_alone_only_if_recruited(play):
    lost = play("Join", "Kill me")
    assert lost.game.ending == "defeat"
    assert any("None of your own" in getattr(each, "text", "") for each in lost.page)
    assert play("Recruit", "Kill me").game.ending is None


@pytest.mark.parametrize(
    ("answers", "home"),
    [
        (["Join"], ["ada"]),
        (["Join", "Kill him"], ["ada"]),
        (["Join", "Recruit"], ["ada", "paxton"]),
        (["Recruit", "Leave", "Join"], ["ada"]),
    ],
)
def test_only_a_recruit_goes_on_the_roster(play, saves_folder, answers, home):
    roster = Saves(saves_folder).roster
    banking.bank(roster, play(*answers, "End"))
    assert (list(roster.read().living), roster.read().memorial) == (home, [])


def test_a_recruit_sits_out_their_own_story_and_keeps_their_career(play, adventure, saves_folder):
    roster, choice = Saves(saves_folder).roster, PartyChoice(adventure)
    banking.bank(roster, play("Recruit", "End"))
    veteran = roster.set_pronouns("paxton", "he")
    choice.read(roster)
    assert (choice.party, "paxton" in choice.candidates) == (["ada"], False)
    again = choice.begin(1, real_dice=False)
    again.answer("Recruit")
    again.answer("End")
    assert banking.bank(roster, again)[1] == veteran == roster.read().living["paxton"]


@pytest.mark.parametrize(
    ("system", "award"), [("chill", 'defeat = "ghoul"'), ("cryptcrawl", "award = 10")]
)
def test_only_a_recruit_shares_the_award(system, award, write_story):
    adventure = load_adventure(write_story(story(system, f'{{ text = "Win", {award} }}'), system))

    def ada_after(*answers):
        game = Game.start(adventure, ["ada"], seed=1)
        for answer in (*answers, "Win", "End"):
            game.answer(answer)
        return game.homecoming()[0]

    assert ada_after() == ada_after("Join") != ada_after("Recruit")


@pytest.mark.parametrize("system", ["unisystem"])
def test_only_a_recruit_gains_experience(play):
    assert told(play("Join").game, "End")[-1] == "8 experience for Ada."
    assert told(play("Recruit").game, "End")[-1] == "8 experience for Ada and Paxton."


def test_a_companion_cannot_begin_the_story(adventure, system):
    assert "paxton" not in [*on_offer(adventure), *suggested_party(adventure)]
    with pytest.raises(GravelightError, match="Paxton joins in the course of this story"):
        Game.start(adventure, ["paxton"])
    table = Character(system, on_offer(adventure)["ada"]).table | {"id": "paxton"}
    with pytest.raises(GravelightError, match="Ada Finch needs another id: 'paxton' is Paxton's"):
        Game.start(adventure, [Character.of(table, system).member])


def test_a_full_party_fights_beside_four_companions_and_takes_no_fifth(system, write_story):
    most = find_system(system).vocabulary.party_size[1]
    own, four = [f"own-{n}" for n in range(most)], [f"guest-{n}" for n in range(4)]
    text = story(system, f'{{ text = "All", join = {four} }}')
    text += "".join(character(system, id, f"Sam {id}") for id in own + four)
    game = Game.start(load_adventure(write_story(text, system)), own, seed=1)
    game.answer("All")
    assert game.statuses()[-1].short_name == "Sam guest-3"
    with pytest.raises(GravelightError, match="at most 4 companions"):
        game.answer("Join")
    events, bot, glyphs = game.answer("Fight"), RandomBot(1), set()
    for _ in range(15):
        if board := game.board():
            glyphs |= {each.tile.glyph for each in board.figures}
            events = game.answer(bot(game.prompt, list(events)))
    assert (len(glyphs), set(map(len, glyphs))) == (most + 5, {1})


def without_paxton(system):
    lines = story(system).replace(character(system, "paxton", "Paxton"), "").splitlines()
    return "\n".join(each for each in lines if "paxton" not in each)


def test_a_companion_who_is_edited_out_leaves_the_save(play, system, write_story, saves_folder):
    (saves := Saves(saves_folder)).autosave(play("Join", "Give", "Pick", "paxton"))
    edited = load_adventure(write_story(without_paxton(system), system))
    loaded = saves.load(saves.listing()[0][0], edited)
    assert (party(loaded.game), loaded.rewound) == (["ada"], "")
    assert "Candle ×4" in " ".join(loaded.game.statuses()[0].gear)


def test_a_fight_is_rewound_if_one_in_it_is_edited_out(play, system, write_story, saves_folder):
    (saves := Saves(saves_folder)).autosave(fighting := play("Join", "Fight"))
    assert fighting.game.board()
    edited = load_adventure(write_story(without_paxton(system), system))
    loaded = saves.load(saves.listing()[0][0], edited)
    assert (party(loaded.game), loaded.rewound) == (["ada"], "the last choice")


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('join = "paxtn"', "there is no character 'paxtn'; did you mean 'paxton'?"),
        ('join = "FOE"', "is a creature, and only a character can be in the party"),
        ('leave = "actor"', "name a companion by their id"),
        ('leave = "ada"', 'only a companion can leave, and no step has join = "ada"'),
        (
            'fight = { foes = "FOE", goals.cut = { text = "Cut", do = [{ join = "paxton" }] } }',
            "no one can join or leave the party while a fight is under way",
        ),
    ],
)
def test_a_mistake_is_named(system, write_story, step, message):
    choice = f'{{ text = "Slip", {step.replace("FOE", RULES[system].foe)} }}'
    with pytest.raises(GravelightError) as refused:
        load_adventure(write_story(story(system, choice), system))
    (fault,) = refused.value.faults
    assert message in fault.message
    assert "Slip" in fault.excerpt


def test_a_variable_or_an_answer_called_join_makes_no_companion(write_story):
    more = '{ text = "Name", set.join = "ada" }'
    adventure = load_adventure(write_story('[vars]\njoin = ""\n' + story("chill", more)))
    assert "ada" in on_offer(adventure)


def test_bonus_points_that_a_companion_earns_go_to_the_lead(write_story):
    story = f"""
    [characters.wilf]
    name = "Wilf"
    abilities = {{ {ABILITIES} }}

    [nodes.start]
    text = "Here."
    do = [{{ join = "wilf" }}, {{ check = "strength", who = "wilf" }}, {{ insight = 10 }}]
    ending = "other"
    """
    game = Game.start(load_adventure(write_story(story)), ["paul-wysocki"], seed=1)
    assert [(each.id, each.insight) for each in game.members] == [("paul-wysocki", 10), ("wilf", 0)]
