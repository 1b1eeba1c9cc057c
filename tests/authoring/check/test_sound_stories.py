"""What looks like a fault and is none. Each story is clean, until its «marked part» is cut."""

import re

import pytest

START = '[nodes.start]\ntext = "x"\n'
END = '\n[nodes.end]\ntext = "x"\nending = "victory"\n'
N = "[vars]\nn = 0\n"
KEY = '[items.key]\nname = "Key"\n'
CHOICE = START + '[[nodes.start.choices]]\ntext = "a"\n'

CASES = {
    "a counter loop": (
        N
        + START
        + 'do = [{ add.n = 1 }, «{ when = "n > 3", goto = "end" }»]\ngoto = "start"'
        + END,
        "jump-loop",
    ),
    "a loop that can be died in": (START + '«hurt.stamina = 5»\ngoto = "start"', "jump-loop"),
    "a loop that a trigger ends": (
        '«[triggers.t]\nat = "23:00"\ndo = [{ goto = "end" }]»\n'
        + START
        + 'time = "1h"\ngoto = "start"'
        + END,
        "jump-loop",
    ),
    "a loop that stays": (
        START
        + 'do = [«{ stay = true }»]\ngoto = "start"\nchoices = [{ text = "a", goto = "end" }]'
        + END,
        "jump-loop",
    ),
    "a jump taken once": (
        START
        + 'do = [{ goto = "start"«, once = true» }]\nchoices = [{ text = "a", goto = "end" }]'
        + END,
        "jump-loop",
    ),
    "recursion with a condition": (
        N
        + '[routines.r]\ndo = [{ add.n = 1 }, { call = "r"«, when = "n < 3"» }]\n'
        + START
        + 'call = "r"\ngoto = "end"'
        + END,
        "recursive-routine",
    ),
    "recursion that jumps out first": (
        N
        + '[routines.r]\ndo = [«{ if = "n > 3", then = "end" },» { add.n = 1 }, { call = "r" }]\n'
        + START
        + 'call = "r"\ngoto = "end"'
        + END,
        "recursive-routine",
    ),
    "a way out through a routine": (
        '[routines.r]\ndo = [«{ goto = "end" }»]\n' + CHOICE + 'call = "r"' + END,
        "no-way-out",
    ),
    "a last stand": (CHOICE + '«fight.foes = ["wolf"]»', "no-way-out"),
    "the node for a lost party": (
        '«lost = "end"»\n' + START + 'ending = "other"' + END,
        "unreachable-node",
    ),
    "a link in a fight's goal": (
        START + 'ending = "other"\nfight.foes = ["wolf"]\n'
        'fight.goals.door = { text = "a", do = [«{ goto = "end" }»] }' + END,
        "unreachable-node",
    ),
    "a variable read only in a handout": (
        N
        + '[handouts.h]\ntitle = "a"\ntext = "a«{n}»"\n'
        + START
        + 'reveal = "h"\nending = "other"',
        "unused-variable",
    ),
    "a variable read only by a system's step": (
        N + START + 'check = "STR"\n«modifier = "n"»\nending = "other"',
        "unused-variable",
    ),
    "an item given deep in steps": (
        KEY + CHOICE + 'random = [{ then = [«{ give = "key" }»] }]\n'
        '[[nodes.start.choices]]\ntext = "b"\nwhen = "actor.has(\'key\')"\ngoto = "end"' + END,
        "item-never-given",
    ),
    "twins that take turns": (
        N + CHOICE + 'when = "n == 0"\nadd.n = 1\n'
        '[[nodes.start.choices]]\ntext = "a"\n«when = "n > 0"»\ngoto = "end"' + END,
        "duplicate-label",
    ),
    "a failure that stays": (
        CHOICE + 'check = "STR"\non.failure = [«{ stay = true }»]\ngoto = "end"' + END,
        "failure-falls-through",
    ),
    "a failure that costs something": (
        CHOICE + 'check = "STR"\non.failure = [«{ hurt.stamina = 3 }»]\ngoto = "end"' + END,
        "failure-falls-through",
    ),
    "a success that earns something": (
        KEY + CHOICE + 'check = "STR"\non.success = [«{ give = "key" }»]\ngoto = "end"' + END,
        "failure-falls-through",
    ),
}


@pytest.mark.parametrize(("marked", "code"), CASES.values(), ids=CASES)
def test_a_story_is_clean_until_its_marked_part_is_cut(check, marked, code):
    assert check(re.sub("[«»]", "", marked)) == []
    assert code in dict(check(re.sub("«.*»", "", marked, flags=re.DOTALL)))


def test_a_faulty_table_sets_off_no_warnings_about_what_it_names(check):
    body = N + KEY + CHOICE + 'txt = 1\nwhen = "n > 0"\ngive = "key"\ngoto = "end"' + END
    assert [code for code, _ in check(body)] == ["unknown-key"]


def test_a_faulty_routine_may_be_the_way_out_of_a_loop(check):
    body = '[routines.r]\ndo = [{ gotoo = "end" }]\n' + START + 'call = "r"\ngoto = "start"' + END
    assert [code for code, _ in check(body)] == ["unknown-step"]


def test_a_header_inside_a_text_files_no_choice(check):
    assert check(START + 'goto = "end"' + END + 'again = """\n[[nodes.start.choices]]\n"""') == []


def test_a_loop_of_thousands_of_nodes_is_one_fault(check):
    nodes = (f'[nodes.n{n}]\ntext = "x"\ngoto = "n{(n + 1) % 3000}"\n' for n in range(3000))
    assert check(START + 'goto = "n0"\n' + "".join(nodes)) == [("jump-loop", 9)]
