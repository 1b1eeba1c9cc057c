"""When a sequence, a cycle or a shuffle moves on, and when it does not."""

import random
from itertools import pairwise

import pytest

from gravelight import Game, load_adventure
from gravelight.core.dice import Dice
from gravelight.core.events import Paragraph
from gravelight.engine import machine
from gravelight.engine.game import first_state
from gravelight.engine.run import Run
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves

SYSTEMS = ("chill", "cryptcrawl", "harn", "unisystem")
LOOP = '[nodes.start]\ntext = "{}"\nchoices = [{{ text = "Again", goto = "start" }}]'
HALL = """
    [handouts.note]
    title = "Note"
    text = "{sequence: n1 | n2 | n3}"
    [items.bell]
    name = "Bell"
    text = "{cycle: i1 | i2}"
    label = "Ring {cycle: r1 | r2 | r3}"
    do = [{ say = "{shuffle: ding | dong | dang}" }]
    [nodes.start]
    title = "{cycle: T1 | T2 | T3}"
    text = "{cycle: t1 | t2 | t3}"
    give = "bell"
    [[nodes.start.choices]]
    id = "again"
    text = "Again {cycle: l1 | l2 | l3 | l4 | l5}"
    goto = "start"
    [[nodes.start.choices]]
    text = "Read"
    reveal = "note"
    [[nodes.start.choices]]
    text = "Speak"
    do = [{ ask = "{cycle: q1 | q2 | q3}", on.other = [{ say = "{cycle: s1 | s2}" }] }]
"""


def words(events):
    return [each.text for each in events if isinstance(each, Paragraph)]


def showings(game, count):
    told = [game.opening, *(game.answer("Again") for _ in range(count - 1))]
    return [" ".join(words(each)) for each in told]


def labels(game):
    return [each.label for each in game.prompt.options if each.label.startswith(("Again", "Ring"))]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{sequence: a | b | c}", "a,b,c,c,c"),
        ("{sequence: a |}", "a,,,,"),
        ("{cycle: a | b | c}", "a,b,c,a,b"),
        ("{cycle: a | {cycle: x | y}}", "a,x,a,y,a"),
        ("{cycle: a | b}{cycle: a | b}", "aa,bb,aa,bb,aa"),
        ("{if visits('start') > 2}{sequence: a | b}{end if}", ",,a,b,b"),
    ],
)
def test_each_kind_moves_on_when_it_is_shown(start, text, shown):
    assert showings(start(LOOP.format(text)), 5) == shown.split(",")


@pytest.mark.parametrize("letters", ["ab", "abc", "abcde"])
def test_a_shuffle_shows_each_once_a_lap_and_none_twice_running(start, letters):
    size, games = len(letters), set()
    for seed in range(8):
        game = start(LOOP.format(f"{{shuffle: {'|'.join(letters)}}}"), seed=seed)
        shown = "".join(showings(game, size * 8))
        laps = [shown[at : at + size] for at in range(0, len(shown), size)]
        assert all(sorted(lap) == list(letters) for lap in laps)
        assert all(first != second for first, second in pairwise(shown))
        assert len(set(laps)) > 1 or size == 2
        assert game.position.state.dice == Dice(seed)
        games.add(shown)
    assert len(games) > 1


def test_a_label_and_a_question_move_on_from_one_offer_to_the_next(start):
    game = start(HALL)
    assert labels(game) == ["Again l1", "Ring r1"]
    assert game.answer("again")[0].text == "Again l1"
    assert labels(game) == ["Again l2", "Ring r2"]
    for question in ("q1", "q2"):
        game.answer("Speak")
        assert game.prompt.text == question
        game.answer("hello")
    assert labels(game) == ["Again l4", "Ring r1"]


def test_looking_shows_the_latest_wording_and_moves_nothing_on(start):
    game = start(HALL)
    for answer in ("Read", "Read", "again"):
        game.answer(answer)
    for _ in range(2):
        game.sheets(), game.atlas(), game.alter()
        assert (game.scene_title, words(game.recap())) == ("T2", ["t2"])
        assert words(game.documents()[0].paragraphs) == ["n2"]
        assert labels(game)[0] == "Again l4"
    assert words(game.answer("again")) == ["t3"]


def test_saving_loading_undoing_and_edits_elsewhere_move_nothing_on(start, write_story, tmp_path):
    played = Playthrough.begin(start(HALL))
    for answer in ("again", "again"):
        played.answer(answer)
    played.undo()
    saves = Saves(tmp_path / "saves")
    saves.save(played, "hall")
    write_story(HALL.replace('text = "{cycle: t1', 'text = "{cycle: new | old} {cycle: t1'))
    game = saves.load(saves.find("hall")).game
    assert labels(game)[0] == "Again l2"
    assert words(game.answer("again")) == ["new t3"]


def test_the_same_words_in_two_nodes_count_apart(start):
    game = start("""
        [nodes.start]
        text = "{cycle: a | b}"
        goto = "next"
        [nodes.next]
        text = "{cycle: a | b}"
        ending = "other"
    """)
    assert words(game.opening) == ["a", "a"]


def test_each_copy_of_a_node_counts_apart_until_it_is_forgotten(start):
    game = start("""
        [nodes.start]
        text = "Two doors."
        choices = [
          { text = "Left", visit = "door", with = { name = "L" } },
          { text = "Right", visit = "door", with = { name = "R" } },
          { text = "Sleep", do = [{ say = "{cycle: y | z}" }, { forget = "door" }] },
        ]
        [nodes.door]
        params = { name = "" }
        text = "{name}{sequence: 1 | 2 | 3}"
        back = true
    """)
    told = [words(game.answer(e)) for e in ("Left", "Left", "Right", "Sleep", "Left", "Sleep")]
    assert told == [["L1"], ["L2"], ["R1"], ["y"], ["L1"], ["z"]]


class Enough(Exception):
    pass


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_bots_game_is_the_game_that_its_answers_replay(write_story, system):
    adventure = load_adventure(write_story(HALL, system))
    game, chance, seen = Game.start(adventure, seed=5), random.Random(1), []
    run = Run(adventure, game.system, first_state(adventure, game.party, Dice(5)))

    def player(prompt, events):
        machine.arrival(run)  # as a bot may look around
        answer = chance.choice([each.id for each in prompt.options[:4]] or ["hello"])
        seen.append((words(events), prompt.text, prompt.options, answer))
        if len(seen) == 40:
            raise Enough
        return answer

    run.player = player
    with pytest.raises(Enough):
        machine.play(run)
    told = game.opening
    for *shown, answer in seen:
        assert shown == [words(told), game.prompt.text, game.prompt.options]
        told = game.answer(answer)
