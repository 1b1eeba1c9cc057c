"""Each finding with its route, and the near misses that must stay silent."""

from pathlib import Path

import pytest

from benchmarks import story as benchmark
from gravelight import load_adventure
from gravelight.authoring.explore.search import explore

WIN = '{ text = "Win", goto = "win" }'
QUIT = '{ text = "Quit", goto = "quit" }'
COMMON = """
items.key.name = "Key"
nodes.win = { text = ".", ending = "victory" }
nodes.quit = { text = ".", ending = "other" }
nodes.pit = { text = ".", choices = [{ text = "Shout" }] }
"""
PIT = ("no-way-to-an-ending", "nodes/pit")
UNWON = ("unreachable-ending", "nodes/win")


def node(id, *choices, do=""):
    return f'nodes.{id} = {{ text = ".", do = [{do}], choices = [{", ".join(choices)}] }}'


def win_if(condition):
    return f'{{ text = "Win", when = "{condition}", goto = "win" }}'


@pytest.fixture
def search(write_story):
    def run(*lines, **options):
        variables = "vars = { x = false, y = false, n = 0, m = 0 }\n" * ("vars." not in lines[0])
        path = write_story(variables + "\n".join(lines) + COMMON)
        return explore(load_adventure(path), **options)

    return run


def proved(result):
    assert result.proved
    return [(each.code, each.owner) for each in result.findings]


def unproved(result):
    return not result.proved and not result.findings and not result.out_of_budget


def test_a_key_behind_its_own_door(search):
    door = '{ text = "Open", when = "has(\'key\')", goto = "vault" }'
    result = search(
        node("start", '{ text = "Go in", goto = "hall" }'),
        node("hall", door, QUIT),
        node("vault", WIN, do='{ give = "key" }'),
    )
    assert proved(result) == [UNWON]
    assert result.findings[0].route == ["start › Go in"]
    assert "linked from 'vault'" in result.findings[0].message


def test_a_key_before_its_door(search):
    take = '{ text = "Take", once = true, give = "key" }'
    assert proved(search(node("start", take, win_if("has('key')")))) == []


def test_a_dead_end_where_the_only_choice_left_is_locked(search):
    result = search(
        node("start", '{ text = "Jump", goto = "cell" }', WIN),
        node(
            "cell",
            '{ text = "Look", once = true, say = "Bars." }',
            '{ text = "Out", when = "x", locked = "Shut", goto = "win" }',
        ),
    )
    assert proved(result) == [("dead-end", "nodes/cell")]
    assert result.findings[0].route == ["start › Jump", "cell › Look"]


@pytest.mark.parametrize(
    ("step", "outcome"),
    [
        ('random = [{ then = "win" }, { then = "pit" }]', "random: entry 2"),
        ('ask = "Who?", on."john|jack" = "pit"', 'answer "john"'),
        ('ask = "Who?", on.john = "win", on.other = "pit"', "answer anything else"),
        ('check = "strength", on.H = "pit"', "Strength check: H"),
        ('fear = 3, on.held = "pit"', "fear check: held"),
        ('fight.foes = "wolf", on.fled = "pit"', "fight: fled"),
        ('hurt.stamina = 99, on.lost = "pit"', "no one is left standing"),
        ('if = "roll(\'2d6\') == 12", then = "pit"', "2d6 rolls 12"),
        ('if = "actor.stamina < 10", then = "pit"', "supposing actor.stamina < 10 is true"),
    ],
)
def test_each_outcome_is_a_branch(search, step, outcome):
    result = search(node("start", f'{{ text = "Try", do = [{{ {step} }}], goto = "win" }}'))
    is_bad_luck = step.startswith(("random", "check", "fear")) or "roll(" in step
    assert (
        proved(result) == [PIT] + [("one-failure-locks-victory", "choices/start/Try")] * is_bad_luck
    )
    assert result.findings[0].route == ["start › Try", outcome]


@pytest.mark.parametrize(
    "step",
    [
        'if = "roll(\'2d6\') > 12", then = "pit"',
        'fear = 3, cower = "all", on.fled = "pit"',
        'hurt.willpower = 9, on.lost = "pit"',
        'if = "actor.has(\'key\')", then = "pit"',
        'if = "actor.stamina < 10 and 20 < actor.stamina", then = "pit"',
        'fight = { foes = "wolf", goals.g = { text = "G", when = "x" } }, on.g = "pit"',
    ],
)
def test_an_outcome_that_cannot_come(search, step):
    assert proved(search(node("start", WIN, do=f"{{ {step} }}"))) == []


def test_a_loop_that_never_asks(search):
    loop = node("spin", WIN, do='{ when = "not x", goto = "spin" }')
    result = search(node("start", '{ text = "Spin", goto = "spin" }', WIN), loop)
    assert proved(result) == [("no-way-to-an-ending", "nodes/spin")]


FORCE = '{ text = "Force", once = true, check = "strength", on.success = "win" }'


def test_one_failure_locks_victory(search):
    result = search(node("start", FORCE, QUIT))
    assert proved(result) == [("one-failure-locks-victory", "choices/start/Force")]
    assert result.findings[0].route == ["start › Force", "Strength check: failure"]


@pytest.mark.parametrize(
    "choices",
    [
        [FORCE.replace("once = true, ", "")],
        [FORCE, '{ text = "Dig", once = true, set.x = true }', win_if("x")],
        [FORCE.replace('"win"', '"quit"')],  # there was no victory to lose
        ['{ text = "Fight", once = true, fight.foes = "wolf", on.won = "win" }'],
        ['{ text = "Leap", check = "agility", on.failure = [{ hurt.stamina = 9 }], goto = "win" }'],
    ],
)
def test_a_failure_that_locks_nothing(search, choices):
    assert proved(search(node("start", *choices, QUIT))) == []


def test_forget_gives_another_try(search):
    again = '{ text = "Again", forget = "start" }'
    assert proved(search(node("start", FORCE, again, QUIT))) == []


def test_stay_in_a_routine_drops_the_rest(search):
    halt = "routines.halt.do = [{ stay = true }]"
    result = search(halt, node("start", '{ text = "Go", call = "halt", goto = "win" }', QUIT))
    assert proved(result) == [UNWON]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("has_skill('medicine')", "not has_skill('medicine')"),
        ("actor.stamina > 10", "actor.stamina <= 10"),
        ("party.size > 1", "party.size < 2"),
    ],
)
def test_opposite_conditions_leave_no_gap(search, first, second):
    jumps = f'{{ when = "{first}", goto = "win" }}, {{ when = "{second}", goto = "quit" }}'
    check = '{ check = "luck" }, { hurt.stamina = 1 }'
    other = f'{{ text = "Quit", when = "{second}", goto = "quit" }}'
    for start in (node("start", do=f"{check}, {jumps}"), node("start", win_if(first), other)):
        result = search(start)
        assert not result.findings
        assert all("whether victory stays possible" in each.question for each in result.doubts)
        assert result.proved == first.startswith("has_skill")


def test_conditions_that_do_leave_a_gap(search):
    jumps = (f'{{ when = "actor.stamina {sign} 10", goto = "win" }}' for sign in "<>")
    assert proved(search(node("start", do=", ".join(jumps)))) == [("dead-end", "nodes/start")]


def test_a_skill_does_not_come_and_go_between_scenes(search):
    first = '{ when = "has_skill(\'medicine\')", set.x = true }, { check = "luck" }'
    second = "{ when = \"not has_skill('medicine')\", set.x = true }"
    start = node("start", '{ text = "On", goto = "ward" }', do=first)
    assert proved(search(start, node("ward", win_if("x"), do=second))) == []


def test_an_actor_who_may_have_changed_proves_nothing(search):
    steps = (
        '{ when = "actor.strength > 50", goto = "win" }, { pick = "Who?" }, '
        '{ when = "actor.strength <= 50", goto = "quit" }'
    )
    assert unproved(search(node("start", do=steps)))


def test_no_finding_rests_on_what_a_fight_decided(search):
    steps = '{ defeat = "wolf" }, { if = "destroyed(\'wolf\')", then = "win", else = "pit" }'
    assert unproved(search(node("start", do=steps)))


def test_a_counter_is_clamped_past_its_largest_comparison(search):
    count = '{ text = "Count", add.n = 2 }'
    assert proved(search(node("start", count, win_if("n >= 40")))) == []
    assert proved(search(node("start", count, win_if("n == 41"), QUIT))) == [UNWON]


def test_a_counter_that_comes_back_down_is_not_clamped_early(search):
    steps = "{ add.n = 9 }, { add.n = -3 }"
    assert proved(search(node("start", win_if("n < 2"), QUIT, do=steps))) == [UNWON]


def test_a_copied_counter_is_not_clamped_early(search):
    steps = '{ add.n = 9 }, { when = "n > 1", set.m = "n" }'
    assert proved(search(node("start", win_if("m == 9"), do=steps))) == []


def test_a_counter_that_outruns_the_search_gives_no_proof(search):
    start = node("start", '{ text = "Up", add.n = 2 }', win_if("n % 2 == 1"), QUIT)
    assert unproved(search(start))


def test_a_fight_goal_opens_the_way_to_another(search):
    def fight(do):
        goals = f'goals.a = {{ text = "Pry", ends = false, do = [{do}] }}, '
        goals += 'goals.b = { text = "Cut", when = "n == 1" }'
        step = f'{{ fight = {{ foes = "wolf", {goals} }}, on.b = "win" }}'
        return node("start", QUIT, do=step)

    assert proved(search(fight("{ add.n = 1 }"))) == []
    assert proved(search(fight("{ add.n = 2 }"))) == [UNWON]


def test_a_fall_goes_to_lost(search):
    result = search('lost = "pit"', node("start", WIN, do="{ hurt.stamina = 99 }"))
    assert proved(result) == [PIT]
    assert proved(search('lost = "pit"', node("start", WIN))) == []


def test_the_death_of_all_is_an_ending(search):
    tomb = node("tomb", win_if("x"), do='{ kill = "each" }')
    assert proved(search(node("start", '{ text = "Die", goto = "tomb" }', WIN), tomb)) == []


def test_the_refuge_is_reached_only_after_a_fright(search):
    result = search('refuge = "pit"', node("start", WIN, '{ text = "Peek", fear = 3 }'))
    assert proved(result) == [PIT]
    assert result.findings[0].route == ["start › Peek", "start › the party retreats to its refuge"]
    late = node("start", '{ text = "Win", fear = 3, goto = "win" }')
    assert proved(search('refuge = "pit"', late)) == []


BELL = 'clock = "1900-01-01 22:00"\ntriggers.bell = {{ at = "23:00", do = [{}] }}'


def test_a_timed_trigger_fires_when_time_has_passed(search):
    start = node("start", '{ text = "Wait", time = "30m" }', WIN)
    result = search(BELL.format('{ goto = "pit" }'), start)
    assert proved(result) == [PIT]
    assert result.findings[0].route == ["start › Wait"] * 2 + ["the trigger 'bell' fires"]


def test_a_timed_trigger_that_must_fire_is_not_blamed_for_failing_to(search):
    steps = '{ time = "2h" }, { if = "x", then = "win", else = "pit" }'
    assert not search(BELL.format("{ set.x = true }"), node("start", do=steps)).findings


def test_a_trigger_fires_as_its_condition_turns_true(search):
    trigger = 'triggers.t = { when = "x", once = false, do = [{ add.n = 1 }] }'
    on, off = '{ text = "On", set.x = true }', '{ text = "Off", set.x = false }'
    assert proved(search(trigger, node("start", on, win_if("n > 1"), QUIT))) == [UNWON]
    assert proved(search(trigger, node("start", on, off, win_if("n > 1")))) == []


def levers(count):
    names = [f"f{index}" for index in range(count)]
    pulls = [f'{{ text = "{name}", once = true, set.{name} = true }}' for name in names]
    return "\n".join(f"vars.{name} = false" for name in names), pulls, " and ".join(names)


def test_side_choices_and_wording_cost_nothing(search):
    variables, pulls, every = levers(40)
    start = node("start", *pulls, WIN, do=f'{{ when = "{every}", say = "All of them." }}')
    result = search(variables, start)
    assert proved(result) == []
    assert result.states < 10


def test_a_fact_is_dropped_once_nothing_can_read_it(search):
    variables, pulls, _ = levers(30)
    rooms = [
        node(
            f"r{n}" if n else "start",
            pulls[n],
            f'{{ text = "Pay", once = true, set.f{n} = true, goto = "r{n + 1}" }}',
            f'{{ text = "On", when = "f{n}", do = [{{ set.f{n} = false }}], goto = "r{n + 1}" }}',
        )
        for n in range(30)
    ]
    result = search(variables, *rooms, node("r30", WIN), budget=2000)
    assert proved(result) == []


def test_out_of_budget_only_what_still_holds_is_told(search):
    variables, pulls, every = levers(20)
    start = node("start", '{ text = "Jump", goto = "pit" }', *pulls, win_if(every))
    result = search(variables, start, budget=40)
    assert (result.proved, result.out_of_budget) == (False, True)
    assert [(each.code, each.owner) for each in result.findings] == [PIT]


def test_warwick_house_is_proved_clean():
    path = Path(__file__).parents[3] / "adventures" / "warwick-house"
    assert proved(explore(load_adventure(path), budget=20_000)) == []


def test_the_benchmark_story_is_proved_without_its_counters(tmp_path):
    path = tmp_path / "bench.toml"
    path.write_text("\n".join(benchmark.as_toml(benchmark.build(300))), encoding="utf-8")
    assert proved(explore(load_adventure(path), budget=5000)) == []


def test_a_party_can_come_round_and_lose_again(search):
    ring = node("start", do='{ fight.foes = "wolf", on.won = "win", on.fled = "quit" }')
    ward = node("ward", '{ text = "Again", goto = "start" }', do='{ treat = "all" }')
    assert proved(search('lost = "ward"', ring, ward)) == []


def test_the_route_to_a_link_takes_no_retreat_that_cannot_happen(search):
    result = search(
        'refuge = "inn"',
        node("start", """{ text = "Walk{' on' if x else ''}", goto = "road" }"""),
        node("road", '{ text = "Knock", goto = "inn" }'),
        node("inn", win_if("x"), '{ text = "Dream", fear = 3 }', QUIT),
    )
    assert proved(result) == [UNWON]
    assert result.findings[0].route == ["start › Walk…", "road › Knock"]


def test_out_of_budget_it_names_what_it_was_tracking_with_the_widest_first(search):
    variables, pulls, every = levers(20)
    count = '{ text = "Count", add.tally = 1 }'
    start = node("start", count, *pulls, win_if(f"tally > 8 and {every}"))
    tracking = search(variables + "\nvars.tally = 0", start, budget=60).tracking
    assert tracking[0] == "tally"
    assert set(tracking[1:]) <= {f"f{n}" for n in range(20)}
    assert len(tracking) > 5


@pytest.mark.parametrize(("retreat", "found"), [("true", [PIT]), ("false", [])])
def test_no_one_comes_to_the_refuge_from_a_node_that_forbids_it(search, retreat, found):
    start = node("start", WIN, QUIT, do="{ hurt.willpower = 60 }")
    start = start.replace("text =", f"retreat = {retreat}, text =", 1)
    assert proved(search('refuge = "pit"', start)) == found
