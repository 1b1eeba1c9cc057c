"""The search on stories with counts, shops and usable items, against the real engine."""

import os
import re
from copy import copy
from random import Random

import pytest

from gravelight import Game, load_adventure
from gravelight.core.errors import StoryError
from tests.authoring.explore.test_against_the_engine import leading_to, searched, stuck_at

STORIES = int(os.environ.get("GRAVELIGHT_STORIES", "40"))
ROOMS, ENDINGS = ["start", "a", "b"], ["win", "lose"]
CONDITIONS = """x; not x; has('bun'); not has('bun'); count('bun') > 1; count('bun') == 2;
    has('key'); not has('key'); pence > 3; pence == 0; count('bun') > pence"""
DEALS = """buy = "bun"; buy = "bun", amount = 2, price = 3; buy = "key"; sell = "bun", price = 1;
    sell = "key", price = 2; sell = "bun", amount = 2; buy = "key", price = "4 if x else 0";
    sell = "bun", amount = "count('bun')"; buy = "bun", amount = "pence / 2";
    buy = "key", on.short = [{ set.x = true }]; sell = "bun", on.done = "b", on.short = []"""
EFFECTS = """set.x = true; set.x = false; take = "bun"; take = "bun", amount = 2; take = "key";
    take = "bun", amount = "count('bun')"; take = "bun", amount = "pence - 1"; give = "key",
    once = true; give = "bun", amount = 2, once = true; add.pence = 2, once = true; set.pence = 0"""
GIFT_THEN_DEAL = r'give = "(\w+)"[^]]*(buy|sell) = "\1"'  # whether that is locked is not followed


def random_story(seed):
    random = Random(seed)

    def pick(among):
        return " ".join(random.choice(among.split(";")).split())

    def maybe(chance, text):
        return text if random.random() < chance else ""

    def when(chance):
        return maybe(chance, f'when = "{pick(CONDITIONS)}", ')

    def steps():
        kinds = random.choices([EFFECTS, DEALS], k=random.randint(1, 2))
        return "do = [" + ", ".join(f"{{ {when(0.2)}{pick(each)} }}" for each in kinds) + "]"

    def choice(index):
        onward = maybe(0.6, f', goto = "{random.choice(ROOMS * 2 + ENDINGS)}"')
        return f'{{ {when(0.3)}{maybe(0.1, "once = true, ")}text = "c{index}", {steps()}{onward} }}'

    def use():
        return maybe(0.4, f", {when(0.5)}{steps()}")

    lines = [
        'party_size = [1, 1]\nmoney = "pence"',
        f"vars = {{ x = false, pence = {random.randint(0, 7)} }}",
        f'items.bun = {{ name = "Bun", stack = true, price = 2{use()} }}',
        f'items.key = {{ name = "Key", price = 3{use()} }}',
        'nodes.win = { text = ".", ending = "victory" }',
        'nodes.lose = { text = ".", ending = "defeat" }',
    ]
    for room in ROOMS:
        choices = ", ".join(map(choice, range(random.randint(3, 5))))
        lines.append(f'nodes.{room} = {{ text = ".", choices = [{choices}] }}')
    return "\n".join(lines)


def play_every_way(adventure, most=150):
    """For each prompt, where each answer leads. None if there are too many, as with a profit."""

    def identity(game):
        state = game.position.state
        spent = sorted((owner, sorted(marks)) for owner, marks in state.spent.items())
        return repr((state.node, game.vars, sorted(game.statuses()[0].gear), spent))

    try:
        first = Game.start(adventure, ["paul-wysocki"], seed=1)
    except StoryError:
        return None
    moves, waiting = {identity(first): {}}, [first]
    for game in waiting:
        if len(waiting) > most:
            return None
        for option in game.prompt.options:
            after = copy(game)
            try:
                after.answer(option)
            except StoryError as error:
                there = stuck_at(error)
            else:
                there = after.node if after.ending else identity(after)
                if not after.ending and there not in moves:
                    moves[there] = {}
                    waiting.append(after)
            moves[identity(game)][option.id] = there
    return moves


@pytest.mark.parametrize("seed", range(STORIES))
def test_the_search_agrees_with_playing_every_way(write_story, seed):
    stories = (load_adventure(write_story(random_story(f"{seed}/{n}"))) for n in range(50))
    adventure, moves = next((each, moves) for each in stories if (moves := play_every_way(each)))
    result, found = searched(adventure)
    places = {there for onward in moves.values() for there in onward.values()}
    stuck = {each for each in places if each.startswith("stuck at ")}
    adrift = set(moves) - leading_to(moves, [*ENDINGS, *stuck])

    dead_ends = {f"stuck at {node}" for node in found["dead-end"]}
    assert dead_ends <= stuck
    assert not found["unreachable-ending"] & places
    assert adrift or stuck or not found["no-way-to-an-ending"]
    if result.proved:
        assert dead_ends == stuck
        assert bool(found["no-way-to-an-ending"]) == bool(adrift)
    else:
        assert result.out_of_budget or re.search(GIFT_THEN_DEAL, adventure.path.read_text())


FERRY = """
{top}
vars.pence = 33
items.bun = {{ name = "Bun", stack = true, price = 6 }}
items.ticket = {{ name = "Ticket", price = 30 }}
nodes.start = {{ text = ".", choices = [{choices}] }}
nodes.win = {{ text = ".", ending = "victory" }}
"""
FARE = '{ buy = "ticket", goto = "win" }'


def ferry(write_story, choices, top='money = "pence"', system="chill"):
    return searched(load_adventure(write_story(FERRY.format(top=top, choices=choices), system)))


def test_it_finds_the_player_who_spent_the_fare_on_buns(write_story):
    result, _ = ferry(write_story, f'{{ buy = "bun", once = true }}, {FARE}')
    assert [(each.code, each.route) for each in result.findings] == [
        ("dead-end", ["start › Buy: Bun"])
    ]


def test_it_proves_that_the_buns_can_be_sold_back(write_story):
    result, _ = ferry(write_story, f'{{ buy = "bun" }}, {{ sell = "bun" }}, {FARE}')
    assert (result.proved, result.findings) == (True, [])


def test_a_systems_own_money_proves_nothing(write_story):
    result, _ = ferry(write_story, FARE, "", "cryptcrawl")
    assert (result.proved, result.findings) == (False, [])


@pytest.mark.parametrize(
    "steps",
    [
        '{ give = "bun", who = "each" }',
        '{ give = "bun", amount = 3 }, { take = "bun", who = "cindy-cohen" }',
    ],
)
def test_a_count_that_turns_on_the_party_proves_nothing(write_story, steps):
    choices = f"""
        {{ text = "Share", once = true, do = [{steps}] }},
        {{ text = "Board", when = "count('bun') == 2", goto = "win" }}"""
    result, _ = ferry(write_story, choices)
    assert (result.proved, result.findings) == (False, [])


@pytest.mark.parametrize(("step", "proved"), [('say = "."', True), ('kill = "each"', False)])
def test_an_item_is_a_way_out_only_for_a_party_on_its_feet(write_story, step, proved):
    story = f"""
        lost = "cell"
        items.key = {{ name = "Key", do = [{{ goto = "win" }}] }}
        nodes.start = {{ text = ".", do = [{{ give = "key" }}, {{ {step} }}], goto = "cell" }}
        nodes.cell = {{ text = ".", choices = [{{ text = "Wait" }}] }}
        nodes.win = {{ text = ".", ending = "victory" }}"""
    result, _ = searched(load_adventure(write_story(story)))
    assert (result.proved and not result.findings) == proved
