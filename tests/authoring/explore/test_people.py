"""The search on stories with companions and recalled facts, against the real engine."""

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.explore.search import explore
from gravelight.core.errors import StoryError
from gravelight.engine.run import Run
from tests.authoring.explore import test_against_the_engine as common

ABILITIES = "STR = 40, DEX = 50, AGL = 48, PER = 44, PCN = 72, WPR = 52, LUCK = 30, STA = 40"
CONDITIONS = """party.includes('ida'); not party.includes('ida'); party.includes('ida') and x;
    party.includes('ida') or recalls('oath'); recalls('oath'); not recalls('oath');
    recalls('debt') and not recalls('oath'); x; not y; has('key'); not has('key')"""
EFFECTS = """join = "ida"; join = "ida"; join = "ida", for_good = true; leave = "ida";
    remember.oath = true; remember.oath = false; remember.debt = "party.includes('ida')";
    set.x = "recalls('debt')"; set.y = true; give = "key"; take = "key" """
RISKS = """kill = "ida"; give = "key", who = "ida"; take = "key", who = "ida";
    check = "luck", who = "ida", on.success = [{ set.x = true }], on.failure = [{ set.y = true }]"""


def character(id):
    return f'characters.{id} = {{ name = "{id.title()}", abilities = {{ {ABILITIES} }} }}'


class AuthorOfPeople(common.Author):
    RECALLED = ((), ("oath",), ("debt",), ("oath", "debt"))
    conditions = CONDITIONS

    def __init__(self, seed, effects=EFFECTS):
        super().__init__(seed, effects)

    def pick(self, among):
        return " ".join(super().pick(EFFECTS if among is common.EFFECTS else among).split())

    def story(self):
        return f'{super().story()}\n{character("ida")}\nroutines.hire.do = [{{ join = "ida" }}]'


class AuthorOfRisks(AuthorOfPeople):
    def __init__(self, seed):
        super().__init__(seed, f"{EFFECTS}; {RISKS}")


@pytest.mark.parametrize("seed", range(common.STORIES // 2))
@pytest.mark.parametrize("author", [AuthorOfPeople, AuthorOfRisks])
def test_the_search_agrees_with_playing_every_way(write_story, monkeypatch, author, seed):
    monkeypatch.setattr(Run, "draw_lots", common.ask_for_the_lot)
    adventure, moves = common.small_story(write_story, author(seed))
    result = common.search_and_compare(adventure, moves)
    if author is AuthorOfPeople and not (result.proved or result.out_of_budget):
        assert 'take = "key"' in adventure.path.read_text()  # who carries it is not followed


@pytest.mark.parametrize("seed", range(common.STORIES // 4))
def test_random_play_with_perils_meets_nothing_that_the_search_ruled_out(write_story, seed):
    author = AuthorOfPeople(seed, f"{EFFECTS}; {RISKS}; {common.PERILS}")
    common.play_at_random_and_compare(write_story, author)


DOOR = """
{characters}
nodes.start = {{ text = ".", do = [{steps}], goto = "door" }}
nodes.door = {{ text = ".", choices = [{choices}] }}
nodes.win = {{ text = ".", ending = "victory" }}
"""
WITH_HER = """{ text = "Ask her", when = "party.includes('ida')", goto = "win" }"""
WITHOUT_HER = """{ text = "Force it", when = "not party.includes('ida')", goto = "win" }"""
JOIN, FIGHT = '{ join = "ida" }', '{ fight.foes = "wolf" }'


def door(write_story, steps, choices, ids=("ida",)):
    story = DOOR.format(characters="\n".join(map(character, ids)), steps=steps, choices=choices)
    return load_adventure(write_story(story))


def outcome(adventure):
    result = explore(adventure)
    return result.proved, [(each.code, each.route[:1]) for each in result.findings]


def test_it_finds_the_door_that_only_a_companion_opens_after_a_fight(write_story):
    found = [("dead-end", ["supposing 'ida' dies in the fight"])]
    assert outcome(door(write_story, f"{JOIN}, {FIGHT}", WITH_HER)) == (True, found)


def test_it_proves_a_door_that_opens_with_or_without_her(write_story):
    assert outcome(door(write_story, f"{JOIN}, {FIGHT}", f"{WITH_HER}, {WITHOUT_HER}")) == (
        True,
        [],
    )


def test_it_proves_that_she_can_make_a_check_when_hurt(write_story):
    check = '{ text = "Pick it", check = "luck", who = "ida", on.success = "win" }'
    steps = f'{JOIN}, {FIGHT}, {{ restore = "all" }}'
    assert outcome(door(write_story, steps, f"{check}, {WITHOUT_HER}")) == (True, [])


def test_a_fight_before_she_joins_cannot_kill_her(write_story):
    assert outcome(door(write_story, f"{FIGHT}, {JOIN}", WITH_HER)) == (True, [])


@pytest.mark.parametrize("harm", ['hurt.stamina = 1, who = "ida"', 'kill = "actor"'])
def test_harm_that_may_not_kill_her_is_neither_reported_nor_proved_safe(write_story, harm):
    assert outcome(door(write_story, f"{JOIN}, {{ {harm} }}", WITH_HER)) == (False, [])


def test_no_trap_rests_on_her_living_through_a_blow_that_is_aimed_at_her(write_story):
    blow = '{ hurt = { wound = "critical", stamina = 99 }, who = "ida" }'
    assert outcome(door(write_story, f"{JOIN}, {blow}", WITHOUT_HER)) == (False, [])


def test_the_dead_cannot_join(write_story):
    steps = f'{JOIN}, {{ kill = "ida" }}, {{ leave = "ida" }}, {JOIN}'
    assert "dead-end" in dict(outcome(door(write_story, steps, WITH_HER))[1])


def test_her_check_is_locked_without_her(write_story):
    check = '{ text = "Pick it", check = "luck", who = "ida", on.success = "win" }'
    assert "dead-end" in dict(outcome(door(write_story, f'{JOIN}, {{ leave = "ida" }}', check))[1])
    assert outcome(door(write_story, JOIN, check)) == (True, [])


def test_the_size_of_a_party_with_companions_is_not_supposed(write_story):
    alone = '{ if = "party.size == 1", then = "door", else = "win" }'
    assert outcome(door(write_story, f"{JOIN}, {alone}", '{ text = "Wait" }')) == (False, [])


def test_a_fifth_companion_is_a_trap(write_story):
    ids = ["ida", "bea", "cy", "dot", "eve"]
    adventure = door(write_story, f"{{ join = {ids} }}", '{ text = "Go", goto = "win" }', ids)
    with pytest.raises(StoryError, match="at most 4 companions"):
        Game.start(adventure)
    assert "no-way-to-an-ending" in dict(outcome(adventure)[1])


def test_a_sequel_must_work_for_a_party_that_recalls_nothing(write_story):
    letter = """{ text = "Show it", when = "recalls('letter')", goto = "win" }"""
    found = [("dead-end", ["supposing recalls('letter') is false"])]
    assert outcome(door(write_story, "", letter)) == (True, found)
    assert outcome(door(write_story, "{ remember.letter = true }", letter)) == (True, [])
