"""Faults, the deep check, the bots and saves."""

from random import Random

import pytest
import tomli
import tomli_w

from gravelight import Game, load_adventure
from gravelight.authoring.explore.search import explore
from gravelight.authoring.playtest.bot_game import BotGame
from gravelight.authoring.playtest.bots import POLICIES
from gravelight.engine.party import gather
from gravelight.storage.plain_data import dump_state, restore_state
from gravelight.systems.chill.casework.uses import SKILL_RULES
from gravelight.systems.chill.catalog import PART_OF, SKILLS, WEAPON_SKILLS, methods, methods_of
from gravelight.systems.chill.rules.fight.melee import UNARMED_SKILLS

TABLES = """
[vars]
cash = 0
[subjects]
it = { title = "It" }
bare = { title = "Bare" }
[facts]
one = { subject = "it", text = "One." }
two = { subject = "it", text = "Two." }
"""


def test_every_skill_that_is_not_for_fighting_has_a_use_of_its_own():
    used = {skill for method in methods().values() for skill in method.skills}
    unused = set(SKILLS) - used - WEAPON_SKILLS - set(UNARMED_SKILLS)
    assert unused == {"long-distance-running", "swimming"}  # which have steps to themselves
    assert set(methods_of("use")) == set(SKILL_RULES)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ('inquire = "ti", skill = "history"', "there is no subject 'ti'"),
        ('inquire = "it"', "'skill' is missing here"),
        ('inquire = "bare", skill = "history"', "there is nothing to find out"),
        ('research = "it", skill = "tracking"', "'research' does not take Tracking; try 'use'"),
        ('use = "history"', "'use' does not take History; try 'inquire' or 'research'"),
        ('use = "swimming"', "try 'swim_miles'"),
        ('use = "revolver"', "try 'check'"),
        ('use = "disguise"', "Disguise needs 'upon'"),
        ('use = "disguise", upon = "it", on.failure = "start"', "put 'on' on a 'rely_on'"),
        ('use = "tracking", upon = "it"', "give 'it' its 'miles'"),
        ('use = "mechanics", radius = 5', "'radius' is only for Explosives"),
        ('use = "mechanics", on.blank = "start"', "only Photography has the outcome 'blank'"),
        ('use = "lockpicking", on.H = "start"', "a general check, with no degrees"),
        ('use = "lockpicking", seeking = "one"', "a called shot takes a C"),
        ('use = "lockpicking", who = "each"', "the work of one envoy"),
        ('use = "gambling", purse = "csh"', "did you mean 'cash'?"),
        ('use = "gambling", stakes = 5', "10, 100 or 1000"),
        ('check = "luck", called_shot = true, on.H = "start"', "cannot come to 'H'"),
        ("say = \"{found('three')}\"", "there is no fact 'three'"),
        ("run_miles = 0", "greater than or equal to 1"),
    ],
)
def test_a_faulty_step_is_refused(refusal, step, message):
    [fault] = refusal(f"{{ {step} }}", more=TABLES)
    assert message in fault


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('subject = "it", untrue = true, teaches = "ghoul"', "an untrue fact cannot teach"),
        ('subject = "it", about = "end"', "'about' needs 'teaches'"),
        ('subject = "it", only = "reserch"', "did you mean 'research'?"),
        ('subject = ["it"]', "must be text in quotes"),
    ],
)
def test_a_faulty_fact_is_refused(refusal, keys, message):
    more = f'{TABLES}bad = {{ text = ".", {keys} }}'
    [fault] = refusal('{ inquire = "it", skill = "history" }', more=more)
    assert message in fault


def story(way, condition):
    return f"""
[nodes]
win = {{ text = ".", ending = "victory" }}
quit = {{ text = ".", ending = "other" }}
[nodes.start]
text = "."
choices = [
  {{ text = "Try", {way} }},
  {{ text = "Win", when = "{condition}", goto = "win" }},
  {{ text = "Quit", goto = "quit" }},
]
{TABLES}"""


@pytest.mark.parametrize(
    ("way", "condition", "codes"),
    [
        ('research = "it", skill = "history"', "found('two')", ["one-failure-locks-victory"]),
        ('investigate = "it"', "found('two')", []),
        ('discover = "two"', "found('two')", []),
        ('investigate = "it"', "found('two') and not found('one')", ["unreachable-ending"]),
        (
            'use = "lockpicking", on.success = [{ add.cash = 1 }]',
            "cash > 0",
            ["one-failure-locks-victory"],
        ),
        ('use = "gambling", purse = "cash", once = true', "cash > 100", ["unreachable-ending"]),
        (
            'use = "gambling", purse = "cash", once = true',
            "cash == 100",
            ["one-failure-locks-victory"],
        ),
    ],
)
def test_the_deep_check_follows_facts_tries_and_money(write_story, way, condition, codes):
    found = explore(load_adventure(write_story(story(way, condition))))
    assert (found.proved, [each.code for each in found.findings]) == (True, codes)


def test_a_step_that_is_its_own_reward_draws_no_warning(write_story, gravelight):
    way = 'inquire = "it", skill = "history", goto = "quit"'
    report = gravelight("check", write_story(story(way, "cash == 0")), "--strict")
    assert report.exit_code == 0, report.output


@pytest.fixture
def everything(write_story):
    """Every method at one node, with a trigger that keeps breaking in."""
    steps = [
        {"use": skill, "upon": "it"} if each.step == "use" else {each.step: "it", "skill": skill}
        for each in methods().values()
        for skill in each.skills[:1]
    ]
    steps += [{"use": "hypnotism"}, {"use": "medicine"}, {"rely_on": "it", "talk": True}]
    steps += [{"run_miles": 9}, {"swim_miles": 2, "who": "choose"}, {"discard": "it"}]
    steps += [{"use": "gambling", "stakes": [10, 100]}, {"use": "explosives", "standoff": 50}]
    steps += [{"evil_way": "steal-memory"}, {"goto": "end"}]
    skills = set(SKILLS) - WEAPON_SKILLS - set(PART_OF)
    abilities = dict.fromkeys(("STR", "DEX", "AGL", "PER", "PCN", "WPR", "LUCK", "STA"), 50)
    envoy = {"abilities": abilities, "skills": dict.fromkeys(sorted(skills), "student")}
    choices = [{"text": f"Choice {n}.", **step} for n, step in enumerate(steps)]
    choices[-1]["text"] = "Give up"
    tables = {
        "party": ["ann", "bob"],
        "characters": {id: {"name": id.title(), **envoy} for id in ("ann", "bob")},
        "subjects": {"it": {"title": "It", "miles": 5, "obscure": True, "creature": "ghoul"}},
        "facts": {f"f{n}": {"subject": "it", "text": ".", "untrue": n == 3} for n in range(30)},
        "triggers": {"bell": {"every": "7h", "do": [{"goto": "start"}]}},
        "nodes": {
            "start": {"text": ".", "choices": choices},
            "end": {"text": ".", "ending": "other"},
        },
    }
    return load_adventure(write_story(tomli_w.dumps(tables)))


@pytest.mark.parametrize("policy", POLICIES)
def test_bots_play_every_use_to_an_end(everything, policy):
    party = gather(everything, None)
    trials = [BotGame(everything, party, seed).play(POLICIES[policy](seed)) for seed in range(8)]
    assert [trial.error for trial in trials] == [""] * 8
    assert all(trial.run.state.ending for trial in trials)


def test_every_prompt_can_be_drawn_saved_and_loaded(everything):
    game, rng = Game.start(everything, seed=1), Random(1)
    for _ in range(100):
        if game.prompt is None:
            break
        assert all(isinstance(option.detail, str) for option in game.prompt.all_options)
        state = game.position.state
        saved = tomli_w.dumps(dump_state(state, game.system))
        assert restore_state(tomli.loads(saved), game.system) == state
        game.answer(rng.choice([each for each in game.prompt.options if each.label != "Give up"]))
    assert game.documents()
