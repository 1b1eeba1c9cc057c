"""Each of the engine's shortcuts gives what the plain way gives, over seeded random play."""

import random
from dataclasses import replace
from itertools import product

import pytest

from gravelight import Game, load_adventure
from gravelight.core.dice import Dice
from gravelight.core.events import Answer
from gravelight.engine import machine, script
from gravelight.engine.game import first_state
from gravelight.engine.run import Run

PAIR = ("paul-wysocki", "teri-yih")
CONDITIONS = ["a > 0", "a % 2 == 0", "b", "not b", "has('key')", "knows('note')", "visited('n1')"]
STEPS = [
    "add.a = 1",
    "add.a = -1",
    'set.b = "not b"',
    "set.a = \"roll('1d4')\"",
    'say = "Now {a}."',
    'give = "key"',
    'give = "key", who = "choose"',
    'take = "key"',
    'reveal = "note"',
    'time = "40m"',
    'forget = ["start"]',
    'check = "strength", on.failure = "n2"',
]
TABLES = """
[vars]
a = 0
b = false
[items.key]
name = "Key"
[handouts.note]
title = "Note"
text = "Run."
[triggers.bell]
every = "1h"
do = [{ say = "A bell." }]
"""
NODES = ("start", "n1", "n2")


def random_story(rng):
    def keys(*possible):
        return [each for each in possible if rng.random() < 0.3]

    def words(stem, varying=0.1):
        return f'"{stem} {{a}}"' if rng.random() < varying else f'"{stem}"'

    def guards():
        return keys("once = true", f'when = "{rng.choice(CONDITIONS)}"')

    def steps():
        tables = (", ".join([rng.choice(STEPS), *guards()]) for _ in range(rng.randint(1, 2)))
        return f"do = [{', '.join(f'{{ {each} }}' for each in tables)}]"

    lines = [TABLES]
    for node in NODES:
        lines += [f"[nodes.{node}]", f"text = {words(node)}"]
        lines += keys(f"title = {words('Title')}", f"again = {words('Again')}")
        for number in range(4):
            guarded = guards() if number else []  # so that one choice is always open
            lines += [f"[[nodes.{node}.choices]]", f"text = {words(number)}", steps(), *guarded]
            if any(each.startswith("when") for each in guarded) and rng.random() < 0.6:
                lines.append(f"locked = {words('Locked', 0.5)}")
            if rng.random() < 0.7:
                lines.append(f'goto = "{rng.choice(NODES)}"')
    return "\n".join(lines)


def shown(prompt):
    options = getattr(prompt, "all_options", ())
    return prompt.text, [(each.id, each.label, each.locked) for each in options]


def any_answer(prompt, rng):
    return rng.choice(prompt.options).id if prompt.options else "1"


def play_at_random(game, seed, answers):
    """Returns every event and prompt, and the state at each story prompt."""
    rng, seen = random.Random(seed), [game.opening]
    while game.prompt is not None and answers:
        seen += [shown(game.prompt), game.is_at_a_choice and game.position.state]
        seen.append(game.answer(any_answer(game.prompt, rng)))
        answers -= 1
    return seen


def switch_off_shortcuts(monkeypatch, system):
    prepare = script.Script.__missing__

    def unprepared(self, id):
        node = prepare(self, id)
        choices = {key: replace(c, goes_to=None, option=None) for key, c in node.choices.items()}
        self[id] = replace(node, choices=choices, arrival=None, fixed_options=False)
        return self[id]

    monkeypatch.setattr(script, "_SCRIPTS", {})
    monkeypatch.setattr(script.Script, "__missing__", unprepared)
    monkeypatch.setattr(type(system), "at_ease", lambda self, run: False)
    monkeypatch.setattr(Run, "has_nothing_pending", lambda self: False)


def test_a_prompt_kept_from_earlier_is_right_for_any_choices_spent_shut_or_open(start):
    """With four choices there are 81 patterns, which is more than a node keeps."""
    names = "abcd"
    choices = (f'{{ text = "{x}", when = "{x}", once = true, say = "Done." }}' for x in names)
    variables = "\n".join(f"{x} = true" for x in names)
    first = start(f"""
        [vars]
        {variables}
        [nodes.start]
        text = "A hall."
        choices = [{", ".join(choices)}, {{ text = "Wait" }}]
    """)
    patterns = list(product(("spent", "shut", "open"), repeat=len(names)))
    for pattern in patterns + random.Random(1).sample(patterns, len(patterns)):
        game, conditions = first.copy(), dict(zip(names, pattern, strict=True))
        for name in names:
            if conditions[name] == "spent":
                game.answer(name)
        game.alter(variables={name: conditions[name] != "shut" for name in names})
        expected = [name for name in names if conditions[name] == "open"]
        assert [option.label for option in game.prompt.options] == [*expected, "Wait"]


@pytest.mark.parametrize("seed", range(12))
def test_prepared_nodes_and_choices_play_as_unprepared_ones_do(start, monkeypatch, seed):
    typed = seed % 3 == 0
    game = start(random_story(random.Random(seed)), PAIR, real_dice=typed)
    quick = play_at_random(game, seed, 50)
    switch_off_shortcuts(monkeypatch, game.system)
    plain = Game.start(game.adventure, PAIR, seed=1, real_dice=typed)
    assert quick == play_at_random(plain, seed, 50)


@pytest.fixture(scope="module", params=["warwick-house", "cast-offs", "lych-way", "the-quiet-hour"])
def bundled(request):
    """One adventure of each rule system."""
    return load_adventure(request.param)


def test_a_party_at_ease_misses_nothing_that_its_rules_would_do_or_offer(bundled, monkeypatch):
    def games():
        return [play_at_random(Game.start(bundled, seed=seed), seed, 40) for seed in range(2)]

    quick = games()
    switch_off_shortcuts(monkeypatch, Game.start(bundled).system)
    assert quick == games()


def test_a_run_answered_on_the_spot_tells_and_asks_what_a_game_does(bundled):
    class Enough(Exception):
        pass

    game, rng, asked = Game.start(bundled, seed=3), random.Random(3), []
    untold = list(game.opening)

    def player(prompt, events):
        assert (events, shown(prompt)) == (untold, shown(game.prompt))
        if game.is_at_a_choice:  # within a round, only a game that stops stores the fight so far
            assert run.state == game._halt.run.state
        if len(asked) == 80:
            raise Enough
        asked.append(any_answer(prompt, rng))
        untold[:] = [each for each in game.answer(asked[-1]) if not isinstance(each, Answer)]
        return game.last_answer

    run = Run(bundled, game.system, first_state(bundled, game.party, Dice(3)))
    run.player = player
    try:
        halt = machine.play(run)
    except Enough:
        return
    assert (run.events, halt.position) == (untold, game.position)


def test_a_snapshot_is_left_alone_by_later_visits(start):
    game = start('[nodes.start]\ntext = "A hall."\nchoices = [{ text = "Wait" }]')
    run, snapshots = Run(game.adventure, game.system, game.position.state), []
    for _ in range(3):
        snapshots.append(run.snapshot())
        run.arrive("start")
    assert [each.visits["start"] for each in snapshots] == [1, 2, 3]


def test_the_reason_for_a_lock_is_worked_out_at_each_prompt(start):
    game = start("""
        [vars]
        n = 0
        [nodes.start]
        text = "A door."
        choices = [
          { text = "Knock", add.n = 1, goto = "start" },
          { text = "Enter", when = "n > 2", locked = "Only {n} so far", goto = "start" },
        ]
    """)
    game.answer("Knock")
    assert game.prompt.all_options[1].locked == "Only 1 so far"
