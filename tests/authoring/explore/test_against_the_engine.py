"""Small random stories, searched, and also played in every possible way by the real engine."""

import os
from collections import defaultdict
from copy import copy
from dataclasses import replace
from random import Random

import pytest

from gravelight import Game, load_adventure
from gravelight.authoring.explore.search import explore
from gravelight.core.errors import StoryError
from gravelight.core.prompts import NumberPrompt, Option, OptionPrompt, TextPrompt
from gravelight.engine.party import gather
from gravelight.engine.run import Run

STORIES = int(os.environ.get("GRAVELIGHT_STORIES", "40"))
ROOMS = ["start", "a", "b", "c"]
CARDS = ["hare", "owl", "tramp"]
ENDINGS = {"win": "victory", "lose": "defeat", "odd": "other"}
CONDITIONS = """x; not x; y; not y; x and y; x or has('key'); has('key'); not has('key');
    knows('note'); up > 1; up == 1; up < 2; tide > 0; tide == 2; tide < up and up < 3;
    visited('a'); not visited('b'); visits('start') > 1"""
EFFECTS = """set.x = true; set.x = false; set.y = "not y"; set.y = "x"; give = "key"; take = "key";
    reveal = "note"; add.up = 1; set.up = 0; set.tide = "tide + 1 if tide < 2 else 0";
    forget = "a"; forget = "start"; say = "Hm." """


class Author:
    """Only choices and once-only triggers jump freely, so no story loops without asking."""

    RECALLED = ((),)  # each set of facts that a party may bring
    conditions = CONDITIONS

    def __init__(self, seed, effects=EFFECTS):
        self.effects = effects
        self.random = Random(seed)

    def pick(self, among):
        return self.random.choice(among.split(";") if isinstance(among, str) else among).strip()

    def maybe(self, chance, text):
        return text if self.random.random() < chance else ""

    def guards(self, when, once):
        condition = self.maybe(when, f'when = "{self.pick(self.conditions)}", ')
        return condition + self.maybe(once, "once = true, ")

    def steps(self, exits, depth=0):
        count = self.random.randint(0, 2)
        return f"[{', '.join(self.step(exits, depth) for _ in range(count))}]"

    def step(self, exits, depth):
        kind, body = self.random.randrange(12 if depth < 2 else 6), self.pick(self.effects)
        first, second = (self.steps(exits, depth + 1) if kind > 5 else "" for _ in range(2))
        if kind in (5, 6) and exits:
            body = self.pick([f'goto = "{self.pick(exits)}"'] * 4 + ["stay = true"])
        elif kind == 7:
            body = f'if = "{self.pick(self.conditions)}", then = {first}, else = {second}'
        elif kind in (8, 9):
            body = f'check = "strength", on.success = {first}, on.failure = {second}'
        elif kind == 10:
            body = f'ask = "Well?", on.yes = {first}, on.other = {second}'
        elif kind == 11 and depth == 0:
            body = 'call = "chore"'
        return f"{{ {self.guards(0.25, 0.15)}{body} }}"

    def choice(self, index):
        places = ROOMS * 2 + ["lose", "odd"] + ["win"] * (self.random.random() < 0.3)
        if self.random.random() < 0.12:
            return f'{{ text = "c{index}", once = true, check = "luck", on.success = "win" }}'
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
            trigger = f'{{ when = "{self.pick(self.conditions)}", once = {once}, do = {do} }}'
            lines.append(self.maybe(0.4, f"triggers.{name} = {trigger}"))
        for index, room in enumerate(ROOMS):
            choices = ", ".join(map(self.choice, range(self.random.randint(2, 4))))
            do = self.steps(ROOMS[index + 1 :])
            lines.append(f'nodes.{room} = {{ text = ".", do = {do}, choices = [{choices}] }}')
        lines += [f'nodes.{id} = {{ text = ".", ending = "{k}" }}' for id, k in ENDINGS.items()]
        return "\n".join(lines)


class AuthorOfVisits(Author):
    """Adds a deck, and a scene of two nodes with a parameter, which may draw from the deck."""

    VISITS = """draw = "road"; draw = "road", on.empty = [{ set.y = true }]; visit = "door";
        visit = "door", with = { wary = true }; forget = "door"; forget = "owl" """

    def __init__(self, seed):
        super().__init__(seed, f"{EFFECTS}; {self.VISITS}; {self.VISITS}")

    def story(self):
        lines = [super().story()]
        visit = f'{{ when = "{self.pick(self.conditions)}", do = [{{ visit = "door" }}] }}'
        lines.append(self.maybe(0.2, f"triggers.caller = {visit}"))
        for id in CARDS:
            keys = self.guards(0.5, 0.4) + self.maybe(0.3, "priority = 1, ")
            onward = self.pick(["back = true"] * 6 + ['goto = "lose"', 'goto = "win"'])
            do = f"[{{ {self.pick(EFFECTS)} }}]"
            lines.append(f'nodes.{id} = {{ text = ".", deck = "road", {keys}do = {do}, {onward} }}')
        for id, other, keys in (("door", "step", "params.wary = false, "), ("step", "door", "")):
            choices = [
                f'{{ text = "a", once = true, {self.pick(EFFECTS)} }}',
                f'{{ text = "b", when = "{self.pick("wary; not wary; x")}", goto = "{other}" }}',
                f'{{ text = "c", {self.guards(0.2, 0.1)}back = true }}',
                f'{{ text = "d", when = "wary", {self.pick(self.EXITS)} }}',
            ]
            lines.append(f'nodes.{id} = {{ text = ".", {keys}choices = [{", ".join(choices)}] }}')
        return "\n".join(lines)

    EXITS = 'draw = "road"; goto = "a"; goto = "win"'


class AuthorOfHours(Author):
    """Adds waits, a deadline, triggers that go by the clock, and a counter that is spent."""

    conditions = f"""{CONDITIONS}; clock.hour < 10; clock.hour >= 11; clock.minute == 30;
        clock.elapsed >= 60; clock.elapsed < 90 and x; oil > 0; oil == 1"""
    WAITS = """time = "30m"; time = "30m"; time = "1h"; time = "90m"; time = "until 11:00";
        add.oil = -1"""

    def __init__(self, seed):
        super().__init__(seed, f"{EFFECTS}; {self.WAITS}; {self.WAITS}")

    def story(self):
        lines = [super().story().replace("vars = { ", "vars = { oil = { value = 2, max = 2 }, ")]
        hours = ('at = "10:00"', 'at = "10:30", once = false', 'every = "1h"', 'every = "30m"')
        for name in ("chime", "toll"):
            timing = self.pick([*hours, 'when = "clock.elapsed >= 90"'])
            when = self.maybe(
                0.4 * ("when" not in timing), f'when = "{self.pick(self.conditions)}", '
            )
            step = self.pick([self.pick(EFFECTS)] * 4 + ['goto = "a"', 'time = "30m"'])
            step = "add.oil = -1" if "every" in timing and "time" in step else step
            lines.append(
                self.maybe(0.6, f"triggers.{name} = {{ {timing}, {when}do = [{{ {step} }}] }}")
            )
        return "\n".join([*lines, 'triggers.late = { at = "12:00", do = [{ goto = "lose" }] }'])


class AuthorOfRiddles(Author):
    """Its answers must be learnt, and some of its luck is a `random` step."""

    def story(self):
        story = super().story().replace('ask = "Well?"', 'ask = "Learnt?", needs = "note"')
        lots = 'random = [{ then = "win" }, { then = [{ reveal = "note" }] }]'
        return story.replace('check = "luck", on.success = "win"', lots)


def identity(game):
    """All that bears on play. No condition tells apart counts past these caps."""
    state = game.position.state
    return repr(
        (
            (state.node, state.frames, game.position.answers, state.known),
            (state.callers, sorted(state.drawn.items()), [id in state.visits for id in CARDS]),
            {**state.variables, "up": min(state.variables["up"], 3)},
            [min(state.visits.get(id, 0), cap) for id, cap in (("start", 2), ("a", 1), ("b", 1))],
            sorted((owner, sorted(marks)) for owner, marks in state.spent.items()),
            (sorted(state.fired), state.holding, sorted(state.remembered.items())),
            [(each.id, each.alive, each.recalls) for each in state.world.party + state.world.away],
            sorted((id, sorted(items)) for id, items in state.carried.items() if items),
            (state.companions, state.actor, state.clock, sorted(state.due.items())),
            sorted(state.theories.items()),
        )
    )


def answers(game):
    prompt = game.prompt
    if prompt.text == "Learnt?" and "note" not in game.position.state.known:
        return ["no"]
    if isinstance(prompt, NumberPrompt):
        return ["1", "100"]  # a success and a failure
    return ["yes", "no"] if isinstance(prompt, TextPrompt) else [o.id for o in prompt.options]


def stuck_at(error):
    assert "no option left" in str(error)
    return "stuck at " + str(error).split("'")[-2]


def play_every_way(adventure, most, recalled):
    """For each prompt, where each answer leads: a prompt, an ending or "stuck at" a node."""
    moves, waiting = {}, []
    for facts in recalled:
        party = [replace(each, recalls=facts) for each in gather(adventure, ["paul-wysocki"])]
        try:
            first = Game.start(adventure, party, seed=1, real_dice=True)
        except StoryError as error:  # before the first prompt
            moves[facts] = {"": stuck_at(error)}
        else:
            moves |= {facts: {"": first.node}} if first.ending else {identity(first): {}}
            waiting += [] if first.ending else [first]
    for game in waiting:
        if len(waiting) > most:
            return None
        for answer in answers(game):
            after = copy(game)
            try:
                after.answer(answer)
            except StoryError as error:
                there = stuck_at(error)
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


def small_story(write_story, author):
    while True:
        adventure = load_adventure(write_story(author.story()))
        if moves := play_every_way(adventure, 150, author.RECALLED):
            return adventure, moves


def searched(adventure):
    result, found = explore(adventure), defaultdict(set)
    for each in result.findings:
        found[each.code].add(each.owner.removeprefix("nodes/"))
    return result, found


def ask_for_the_lot(run, count, purpose, **_):
    lots = tuple(Option(f"lot {each}", f"lot {each}") for each in range(count))
    return int(run.ask(lambda: OptionPrompt(purpose, lots)).removeprefix("lot "))


@pytest.mark.parametrize("seed", range(STORIES))
@pytest.mark.parametrize("author", [Author, AuthorOfVisits, AuthorOfHours, AuthorOfRiddles])
def test_the_search_agrees_with_playing_every_way(write_story, monkeypatch, author, seed):
    monkeypatch.setattr(Run, "draw_lots", ask_for_the_lot)  # a secret roll is not asked for
    adventure, moves = small_story(write_story, author(seed))
    result = search_and_compare(adventure, moves)
    if not result.proved and author is not AuthorOfHours:  # where time lost may matter
        # Only a counter compared with another outruns the search.
        assert "tide < up" in adventure.path.read_text()


def search_and_compare(adventure, moves):
    """Check what the search finds against every way to play, and return its result."""
    result, found = searched(adventure)
    places = {there for onward in moves.values() for there in onward.values()}
    stuck = {each for each in places if each.startswith("stuck at ")}
    adrift = set(moves) - leading_to(moves, [*ENDINGS, *stuck])
    winning = leading_to(moves, ["win"])
    locks = any(
        here in winning and there not in winning
        for here, onward in moves.items()
        for answer, there in onward.items()
        if answer in ("1", "100") or answer.startswith("lot ")
    )
    no_return = {
        there
        for here, onward in moves.items()
        for there in onward.values()
        if here in winning and there in moves and there not in winning | adrift
    }
    noted = {each.code for each in result.notes}

    dead_ends = {f"stuck at {node}" for node in found["dead-end"]}
    assert dead_ends <= stuck
    assert not found["unreachable-ending"] & places
    assert adrift or not found["no-way-to-an-ending"] or stuck
    assert locks or not found["one-failure-locks-victory"]
    for each in result.notes:
        is_played = each.code == "point-of-no-return" and "lets time go by" not in str(each.route)
        assert no_return or adrift or stuck or not is_played
    if result.proved:
        assert dead_ends == stuck
        assert bool(found["no-way-to-an-ending"]) == bool(adrift)
        assert found["one-failure-locks-victory"] or "lost-for-time" in noted or not locks
        menus = [here for here in moves if any("c" in answer for answer in moves[here])]
        assert noted or result.findings or not no_return & leading_to(moves, menus)
        linked = {id for id in ENDINGS if f'goto = "{id}"' in start_of(adventure)}
        if not adventure.triggers.get("late"):  # or a party that rests may come to others
            assert linked - places <= found["unreachable-ending"]
        assert "win" in places or "win" not in linked or "win" in found["unreachable-ending"]
    return result


def start_of(adventure):
    lines = adventure.path.read_text().splitlines()
    return next(line for line in lines if line.startswith("nodes.start"))


PERILS = """hurt.stamina = 40; hurt.willpower = 40; hurt.wound = "heavy"; kill = "actor";
    kill = "each"; fear = 8; time = "40m"; restore = "all"; pick = "Who?"; add.up = -1;
    hurt.stamina = 90, on.lost = [{ set.x = true }]; give = "key", who = "each";
    fight.foes = "wolf", on.fled = [{ set.y = true }]; set.up = "roll('1d4')" """


@pytest.mark.parametrize("seed", range(STORIES // 2))
def test_random_play_meets_nothing_that_the_search_ruled_out(write_story, seed):
    play_at_random_and_compare(write_story, Author(seed, f"{EFFECTS}; {PERILS}"))


def play_at_random_and_compare(write_story, author):
    story = author.story().replace(
        "party_size = [1, 1]",
        f'lost = "{author.pick("c; lose")}"\nrefuge = "b"\n'
        'triggers.hour = { every = "1h", do = [{ set.x = "not x" }] }',
    )
    adventure = load_adventure(write_story(story))
    result, found = searched(adventure)
    for run in range(8):
        try:
            game = Game.start(adventure, ["paul-wysocki", "cindy-cohen"][run % 2 :], seed=run)
            for _ in range(40):
                if game.prompt is None:
                    assert game.node not in found["unreachable-ending"]
                    break
                open_now = [each.id for each in game.prompt.options if not each.locked]
                if isinstance(game.prompt, OptionPrompt) and not open_now:
                    break  # no one is fit to try the checks that are left
                game.answer(author.pick(open_now or answers(game)))
        except StoryError as error:
            place = stuck_at(error).removeprefix("stuck at ")
            assert place in found["dead-end"] or not result.proved
