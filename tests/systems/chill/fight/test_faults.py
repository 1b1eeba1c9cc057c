"""What the loader refuses. Each body begins on line 6, and its faulty line is marked."""

from textwrap import dedent

import pytest

from gravelight import load_adventure
from gravelight.core.errors import FileRefused, StoryError

NODE = '[nodes.start]\ntext = "Here."\nending = "other"\n'
GHOUL = NODE + 'fight.foes = "ghoul"\n'
CRYPT = '[arenas.crypt]\nmap = "@.A!"\nthings.altar = { mark = "A", name = "Altar" }\n'
HERE = "  # here"


def refused(write_story, body, line, words):
    with pytest.raises(FileRefused) as refusal:
        load_adventure(write_story(body))
    [fault] = refusal.value.faults
    assert (fault.line, words in fault.message) == (line, True), fault


def marked_line(body):
    return next(n for n, line in enumerate(body.split("\n"), 6) if line.endswith(HERE))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('map = "..!"  # here', "needs a '@'"),
        ('map = "@.."  # here', "needs a '!'"),
        ('map = "@?!"  # here', "'?' means nothing on a map"),
        ('map = "@B!"  # here', "list it under 'things'"),
        (f'map = "@{"." * 124}!"  # here', "at most 125"),
        ('map = "@!"\nlight = "gloom"  # here', "gloom"),
        ('map = "@!"\nthings.x = { mark = "B", name = "X" }  # here', "no 'B' on the map"),
        ('map = "@!"\nthings.x = { mark = "bb", name = "X" }  # here', "a capital letter"),
        (
            'map = "@B!"\nthings.x = { mark = "B", name = "X" }\n'
            'things.y = { mark = "B", name = "Y" }  # here',
            "of its own",
        ),
    ],
)
def test_a_faulty_arena(write_story, keys, words):
    body = f"{NODE}[arenas.crypt]\n{keys}\n"
    refused(write_story, body, marked_line(body), words)


def test_a_stray_mark_is_pointed_out_on_its_own_row(write_story):
    drawing = """
    [arenas.crypt]
    map = '''
    #####
    #@.!#
    #.?.#
    '''
    """
    refused(write_story, NODE + dedent(drawing).lstrip(), 6 + 3 + 4, "'?' means nothing")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("fight.fear = 11", "a column from 1 to 10"),
        ('fight.surprise = "parti"', "party"),
        ("fight.distance = 601", "600"),
        ('fight.arena = "crpyt"', "crypt"),
        ('fight.arena = "crypt"\nfight.distance = 5', "not both"),
        ('fight.allies = "wlof"', "wolf"),
        ('fight.aboard = { party = "quick" }', "quick"),
        ('fight.later = [{ round = 2, foes = "rta" }]', "rta"),
        ('fight.later = [{ foes = "rat" }]', "round"),
        ('fight.goals.won = { text = "Win" }', "is an outcome"),
        ('fight.arena = "crypt"\nfight.goals.x = { text = "X", at = "alter" }', "altar"),
        (
            'fight.goals.x = { text = "X", ends = false, foes = "destroyed" }',
            "only a goal that ends",
        ),
        ('fight.goals.x = { text = "X", rounds = 0 }', "rounds"),
        ('fight.goals.x = { text = "X", ends = false }\non.x = "start"', "'x'"),
        ('on.victory = "start"', "victory"),
        ("fight.suprise = false", "surprise"),
    ],
)
def test_a_faulty_fight(write_story, keys, words):
    body = f"{GHOUL}{keys}{HERE}\n{CRYPT}"
    refused(write_story, body, marked_line(body), words)


@pytest.mark.parametrize(("foes", "words"), [('"goul"', "ghoul"), ("[]", "foes")])
def test_faulty_foes(write_story, foes, words):
    refused(write_story, f"{NODE}fight.foes = {foes}\n", 9, words)


def test_a_goal_cannot_start_a_second_fight(fight):
    table = fight(goals={"bell": {"text": "Ring", "do": [{"fight": {"foes": "rat"}}]}})
    with pytest.raises(StoryError, match="another is under way"):
        table.play("goal-bell")
