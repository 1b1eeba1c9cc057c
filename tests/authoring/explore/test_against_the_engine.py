"""Small random stories, searched, and also played in every possible way by the real engine."""

import os
from collections import defaultdict
from copy import copy
from random import Random

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.explore.search import explore
from gravelight.core.errors import StoryError
from gravelight.core.prompts import NumberPrompt, TextPrompt

STORIES = int(os.environ.get("GRAVELIGHT_STORIES", "60"))
ROOMS = ["start", "a", "b", "c"]
ENDINGS = {"win": "victory", "lose": "defeat", "odd": "other"}
CONDITIONS = """x; not x; y; not y; x and y; x or has('key'); has('key'); not has('key');
    knows('note'); up > 1; up == 1; up < 2; tide > 0; tide == 2; tide < up and up < 3;
    visited('a'); not visited('b'); visits('start') > 1"""
EFFECTS = """set.x = true; set.x = false; set.y = "not y"; set.y = "x"; give = "key"; take = "key";
    reveal = "note"; add.up = 1; set.up = 0; set.tide = "tide + 1 if tide < 2 else 0";
    forget = "a"; forget = "start"; say = "Hm." """


class Author:
    """Only choices and once-only triggers jump freely, so no story loops without asking."""

    def __init__(self, seed):
        self.random = Random(seed)

    def pick(self, among):
        return self.random.choice(among.split(";") if isinstance(among, str) else among).strip()

    def maybe(self, chance, text):
        return text if self.random.random() < chance else ""

    def guards(self, when, once):
        condition = self.maybe(when, f'when = "{self.pick(CONDITIONS)}", ')
        return condition + self.maybe(once, "once = true, ")

    def steps(self, exits, depth=0):
        count = self.random.randint(0, 2)
        return f"[{', '.join(self.step(exits, depth) for _ in range(count))}]"

    def step(self, exits, depth):
        kind, body = self.random.randrange(12 if depth < 2 else 6), self.pick(EFFECTS)
        first, second = (self.steps(exits, depth + 1) if kind > 5 else "" for _ in range(2))
        if kind in (5, 6) and exits:
            body = self.pick([f'goto = "{self.pick(exits)}"'] * 4 + ["stay = true"])
        elif kind == 7:
            body = f'if = "{self.pick(CONDITIONS)}", then = {first}, else = {second}'
        elif kind in (8, 9):
            body = f'check = "strength", on.success = {first}, on.failure = {second}'
        elif kind == 10:
            body = f'ask = "Well?", on.yes = {first}, on.other = {second}'
        elif kind == 11 and depth == 0:
            body = 'call = "chore"'
        return f"{{ {self.guards(0.25, 0.15)}{body} }}"

    def choice(self, index):
        places = ROOMS * 2 + list(ENDINGS)
        onward = self.maybe(0.75, f', goto = "{self.pick(places)}"')
        return f'{{ {self.guards(0.4, 0.15)}text = "c{index}", do = {self.steps(places)}{onward} }}'

    def story(self):
        lines = [
            "party_size = [1, 1]",
            "vars = { x = false, y = false, up = 0, tide = 0 }",
            'items.key.name = "Key"',
            'handouts.note = { title = "Note", text = "." }',
            f"routines.chore.do = {self.steps(list(ENDINGS), 1)}",
        ]
        for name, once, exits in (("bell", "true", ROOMS), ("echo", "false", [])):
            do = self.steps(exits, 2) if exits else f"[{{ {self.pick(EFFECTS)} }}]"
            trigger = f'{{ when = "{self.pick(CONDITIONS)}", once = {once}, do = {do} }}'
            lines.append(self.maybe(0.4, f"triggers.{name} = {trigger}"))
        for index, room in enumerate(ROOMS):
            choices = ", ".join(map(self.choice, range(self.random.randint(2, 4))))
            do = self.steps(ROOMS[index + 1 :])
            lines.append(f'nodes.{room} = {{ text = ".", do = {do}, choices = [{choices}] }}')
        lines += [f'nodes.{id} = {{ text = ".", ending = "{k}" }}' for id, k in ENDINGS.items()]
        return "\n".join(lines)


def identity(game):
    """All that bears on play. No condition tells apart counts past these caps."""
    state = game.position.state
    return repr(
        (
            (state.node, state.frames, game.position.answers, state.known),
            {**state.variables, "up": min(state.variables["up"], 3)},
            [min(state.visits.get(id, 0), cap) for id, cap in (("start", 2), ("a", 1), ("b", 1))],
            sorted((owner, sorted(marks)) for owner, marks in state.spent.items()),
            (any(state.carried.values()), sorted(state.fired), state.holding),
        )
    )


def answers(prompt):
    if isinstance(prompt, NumberPrompt):
        return ["1", "100"]  # a success and a failure
    return ["yes", "no"] if isinstance(prompt, TextPrompt) else [o.id for o in prompt.options]


def play_every_way(adventure, most):
    """For each prompt, where each answer leads: a prompt, an ending or "stuck at" a node."""
    first = Game.start(adventure, ["paul-wysocki"], seed=1, real_dice=True)
    if first.ending:
        return {"": {"": first.node}}
    moves, waiting = {identity(first): {}}, [first]
    for game in waiting:
        if len(waiting) > most:
            return None
        for answer in answers(game.prompt):
            after = copy(game)
            try:
                after.answer(answer)
            except StoryError as error:
                if "no option left" not in str(error):
                    raise
                there = "stuck at " + str(error).split("'")[-2]
            else:
                there = after.node if after.ending else identity(after)
                if not after.ending and there not in moves:
                    moves[there] = {}
                    waiting.append(after)
            moves[identity(game)][answer] = there
    return moves


def leading_to(moves, goals):
    sources = defaultdict(list)
    for here, onward in moves.items():
        for there in onward.values():
            sources[there].append(here)
    found = list(goals)
    for there in found:
        found += sources.pop(there, ())
    return set(found)


@pytest.mark.parametrize("seed", range(STORIES))
def test_the_search_agrees_with_playing_every_way(write_story, seed):
    adventure = load_adventure(write_story(Author(seed).story()))
    result = explore(adventure)
    found = defaultdict(set)
    for each in result.findings:
        found[each.code].add(each.owner.removeprefix("nodes/"))
    try:
        moves = play_every_way(adventure, most=400)
    except StoryError as error:  # before the first prompt
        moves = {"": {"": "stuck at " + str(error).split("'")[-2]}}
    if moves is None:
        pytest.skip("too many states to play them all")
    places = {there for onward in moves.values() for there in onward.values()}
    stuck = {each for each in places if each.startswith("stuck at ")}
    adrift = set(moves) - leading_to(moves, [*ENDINGS, *stuck])
    winning = leading_to(moves, ["win"])
    locks = any(
        here in winning and to["100"] not in winning for here, to in moves.items() if "100" in to
    )

    dead_ends = {f"stuck at {node}" for node in found["dead-end"]}
    assert dead_ends <= stuck
    assert not found["unreachable-ending"] & places
    assert adrift or not found["no-way-to-an-ending"] or stuck
    assert locks or not found["one-failure-locks-victory"]
    if result.proved:
        assert dead_ends == stuck
        assert bool(found["no-way-to-an-ending"]) == bool(adrift)
        assert bool(found["one-failure-locks-victory"]) == locks
        linked = {id for id in ENDINGS if f'goto = "{id}"' in start_of(adventure)}
        assert linked - places <= found["unreachable-ending"]
    else:  # only a counter that is compared with another can outrun the search
        assert "tide < up" in adventure.path.read_text()


def start_of(adventure):
    lines = adventure.path.read_text().splitlines()
    return next(line for line in lines if line.startswith("nodes.start"))
