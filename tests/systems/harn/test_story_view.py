"""HârnMaster's rolls and notes, as the story view tells them."""

from fractions import Fraction

import pytest

from gravelight import Game, load_adventure
from gravelight.core.events import Bookkeeping, Modifier, Note, Roll
from gravelight.core.retelling.phrasebook import SLOT
from gravelight.core.retelling.story import Retelling
from gravelight.engine.fight_menu import chance_to
from gravelight.engine.story_view import story_view
from gravelight.play.flows.runner import run_flow
from gravelight.systems.harn.system import HARN

CF, MF, MS, CS = 100, 99, 1, 5
UNAWARE = 'surprise = "foes"'


def told(scene):
    view = story_view(scene.game.adventure, scene.events)
    return " ".join(each.text for each in view if isinstance(each, Retelling))


def test_a_blow_is_one_sentence_with_its_wound_in_the_authors_words(fight):
    scene = fight("foe", more='[words.foe]\nhit = "{who} mauls {whom}."\n')
    scene.choose("Dodge", dice=[MS, MF, 6, 45, 1, 1])
    assert told(scene) == "The foe mauls Ada (serious blow to the thorax; dodge failed)."


def test_a_creature_has_the_words_of_its_base(fight):
    more = '[creatures.cur]\nbase = "foe"\nskills = { initiative = 100 }\n'
    scene = fight(foes='"cur"', more=more + '[words.foe]\ndodged = "{whom} skips clear."\n')
    assert told(scene.choose("Dodge", dice=[MS, MS])) == "Ada skips clear."


def test_armour_that_stops_a_blow_is_given_as_the_reason(fight):
    scene = fight("foe", ada={"armour": ["plate-tunic"]}).choose("Dodge", dice=[MS, MF, 1, 45])
    assert "armour" in told(scene)


def test_each_try_at_a_goal_is_told_in_its_own_words(fight):
    goal = 'goals.bar = { text = "Bar the door", rounds = 2, check = "strength", ends = false }'
    words = '[words.bar]\ntries = "{who} lifts it."\nfails = "It slips."\nsucceeds = "It drops."\n'
    for roll, result in ((MF, "It slips."), (MS, "It drops.")):
        scene = fight(spec=goal, distance=1000, more=words).choose("Bar the door", dice=[roll])
        assert told(scene) == f"Ada lifts it (1 turn to go). {result}"


@pytest.mark.parametrize(("level", "is_named"), [(0, False), (40, True)])
def test_a_foes_spell_is_named_only_if_one_of_the_party_knows_it(fight, level, is_named):
    spell = '[spells.zap]\nname = "Zap"\nconvocation = "peleahn"\nseconds = 5\nstrikes = 1\n'
    keys = {"ada": {"skills": {"peleahn": level}}, "foe": {"skills": {"peleahn": 90}}}
    scene = fight("foe", distance=100, more=spell, dice=[MS, 1, 33], **keys)
    assert ("Zap" in told(scene)) is is_named
    assert told(scene).endswith(" Ada (minor blow).")


def test_a_group_test_is_one_sentence_and_a_secret_one_keeps_its_result(play):
    scene = play('{ check = "stealth", who = "each" }', bob={}, dice=[MS, CF])
    assert told(scene) == "Ada passes a test of Stealth; Bob badly fails a test of Stealth."
    secret = '{ check = "stealth", secret = true }'
    assert told(play(secret, dice=[MS])) == told(play(secret, dice=[CF]))


def test_the_words_use_only_the_slots_that_there_are():
    wordings = (each for table in HARN.words().values() for key in table.values() for each in key)
    slots = {slot for each in wordings for slot in SLOT.findall(each) if "|" not in slot}
    assert slots == {"who", "whom", "what"}


@pytest.fixture(scope="module")
def views():
    adventure = load_adventure("lych-way")
    played = map(run_flow, (adventure.path.parent / "flows").glob("*.flow.toml"))
    return [(each.events, story_view(adventure, each.events)) for each in played]


def test_every_beat_in_the_lych_way_has_words(views):
    events = [each for events, _ in views for each in events if isinstance(each, Bookkeeping)]
    story = " ".join(each.text for _, view in views for each in view if isinstance(each, Retelling))
    assert "marginal" not in story
    bare = {e.what for e in events if isinstance(e, Roll) and not (e.beat or e.secret)}
    assert bare <= {"Who it falls to"}  # which is the engine's own


def met(fight, guard, *dice, **keys):
    """Return what is told of the foe's first blow, and of Ada's answer to it."""
    return told(fight("foe", ada={"weapons": ["broadsword"]}, **keys).choose(guard, dice=dice))


def test_a_blow_that_fails_is_not_told_as_one_that_is_stopped(fight):
    assert "block" in met(fight, "Block", MS, MS)
    assert "block" not in (failed := met(fight, "Block", MF, MS))
    assert failed.endswith("(leaving an opening).")
    assert "both mistime" in met(fight, "Block", MF, MF)


def test_a_grappling_defence_is_not_told_as_a_block(fight):
    scene = fight("foe").choose("Grapple", dice=[MS, MS])
    assert told(scene).startswith("Ada wrestles the foe's good blow aside")


def test_critical_results_are_told_apart_from_marginal_ones(fight):
    assert "(a perfect dodge)" in met(fight, "Dodge", MS, CS)
    assert "perfect" not in met(fight, "Dodge", MS, MS)
    assert "; too good to dodge)" in met(fight, "Dodge", CS, MS, 1, 45)
    assert "; dodge botched)" in met(fight, "Dodge", MS, CF, 1, 1, 45)


@pytest.mark.parametrize("attack", [CF, MF, MS])
def test_a_grab_is_told_as_one_whatever_words_its_maker_has(fight, attack):
    stock = "\n".join(f'{each} = "It attacks."' for each in ("miss", "fumble", "parried", "dodged"))
    scene = fight("foe", foe={"traits": ["fearless", "grappler"]}, more=f"[words.foe]\n{stock}")
    assert "grab" in told(scene.choose("Dodge", dice=[attack, MS]))


def test_the_attack_that_a_tactical_advantage_allows_says_so(fight):
    scene = fight("foe", ada={"weapons": ["broadsword"]})
    scene.game.take_dice((MF, CS, MF, MF, MF, MF), None)
    scene.game.answer("Dodge")
    strike = next(each.id for each in scene.game.prompt.options if each.id.startswith("strike"))
    for is_extra in (True, False):
        scene.events = scene.game.answer(strike)
        assert ("Given an opening, " in told(scene)) is is_extra


def test_the_prompt_for_an_advantage_follows_a_line_that_says_why():
    game, events = Game.start(load_adventure("lych-way"), seed=13, start="toll-fight"), ()
    while "with the advantage" not in game.prompt.text:
        events = game.answer(game.prompt.sensible)
    last = story_view(game.adventure, events)[-1]
    assert last.text.endswith("The tollman charges, but Aldith is quicker, and acts first.")


def test_a_weapon_that_a_wound_loosens_is_put_down_to_the_wound(fight):
    scene = fight("foe", ada={"weapons": ["broadsword"]})
    scene.choose("Dodge", dice=[CS, MF, 6, 6, 28, 1, 1, 6, 6, 6, 1])
    assert "drops the broadsword (from the wound to that arm)." in told(scene)


@pytest.mark.parametrize(("amount", "named"), [(-9, ""), (-10, " (−10 load)")])
def test_a_slight_hindrance_is_not_blamed_for_a_poor_chance(amount, named):
    told = chance_to("hit", Fraction(1, 10), [Modifier("load", amount)], least=10)
    assert told == f"10% to hit{named}"


def test_a_wound_taken_in_a_counterstrike_is_put_down_to_it(fight):
    assert "Ada counterstruck instead of defending" in met(fight, "Counterstrike", MS, MF, 1, 1, 45)


def toll_fights():
    """Yield the game and the last answer's events, at each prompt of a few fights."""
    adventure = load_adventure("lych-way")
    for seed in range(30, 36):
        game, events = Game.start(adventure, seed=seed, start="toll-fight"), ()
        while game.position.state.world.fight:
            yield game, events
            events = game.answer("Auto: this round")


def test_a_blow_at_a_foe_in_shock_says_that_he_was_helpless():
    views = (story_view(game.adventure, events) for game, events in toll_fights())
    assert any(" was helpless)" in each.text for view in views for each in view)


def test_a_helpless_foe_is_not_the_suggested_target_while_another_can_fight():
    passed_over = 0
    for game, _ in toll_fights():
        foes = [e for e in game.position.state.world.fight.fighters if e.hostile and e.up]
        strikes = {f"strike-{each.id}" for each in foes if not each.being.able}
        if any(each.being.able for each in foes):
            assert game.prompt.sensible.id not in strikes
            passed_over += (
                [e.id for e in game.prompt.options if "strike" in e.id] == [*strikes] != []
            )
    assert passed_over


def test_falling_back_with_nowhere_to_go_says_so():
    options = (each for game, _ in toll_fights() for each in game.prompt.options)
    assert next(e for e in options if e.detail == "0 feet").summary == "no room to move"


def test_a_blow_struck_as_its_striker_is_felled_says_so():
    for seed in range(40):
        game = Game.start(load_adventure("lych-way"), seed=seed, start="toll-fight")
        beats = [e.beat for e in game.answer("auto") if isinstance(e, Bookkeeping) and e.beat]
        down = set()
        for beat in beats:
            if beat.kind in ("fall", "rise"):
                (down.add if beat.kind == "fall" else down.discard)(beat.who)
            elif beat.kind == "attack":
                assert ("falling" in beat.why) is (beat.who in down)
                if beat.who in down:
                    view = story_view(game.adventure, [Note("", beat=beat)])
                    assert view[0].text.startswith("While falling, ")
                    return
    pytest.fail("No one struck while falling.")
