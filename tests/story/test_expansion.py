from copy import deepcopy

import pytest

from gravelight import load_adventure
from gravelight.engine.registry import vocabulary_of
from gravelight.story.expansion.rewrites import expand
from gravelight.story.expansion.source_map import SourceMap
from gravelight.story.sources.source import Source

ROOM = """[[nodes.hall.choices]]
text = "Look"
when = "true"
check = "luck"
modifier = 5
do = [{ say = "Hm." }]
goto = "hall"
"""
CHOICE = ("nodes", "hall", "choices", 0)


@pytest.fixture
def room():
    return Source.parse(ROOM, "room.toml")


@pytest.fixture
def source_map(room):
    source_map = SourceMap(Source.parse("", "main.toml"), {"nodes": {"hall": room}})
    expand(source_map, vocabulary_of("chill"))
    return source_map


def test_an_inline_step_goes_to_the_end_of_do(source_map):
    steps = [{"say": "Hm."}, {"check": "luck", "modifier": 5}]
    choice = {"text": "Look", "when": "true", "do": steps, "goto": "hall"}
    assert source_map.data == {"nodes": {"hall": {"choices": [choice]}}}


def test_the_file_is_left_as_it_was_written(room, source_map):
    assert room.data == Source.parse(ROOM, "").data


def test_what_was_moved_is_found_where_it_was_written(source_map):
    assert source_map.locate((*CHOICE, "do", 1, "modifier")) == ("room.toml", 5, 12, 5, 13)
    assert source_map.locate((*CHOICE, "do", 0, "say")) == ("room.toml", 6, 15, 6, 20)


def test_rewrites_are_undone_one_after_another(source_map):
    source_map.data["nodes"]["copy"] = deepcopy(source_map.data["nodes"]["hall"])
    source_map.begin_rewrite()
    source_map.record(("nodes", "copy"), ("nodes", "hall"))
    path = ("nodes", "copy", "choices", 0, "do", 1, "modifier")
    assert source_map.locate(path) == ("room.toml", 5, 12, 5, 13)


def test_a_fault_in_play_points_at_each_kind_of_step(write_story):
    path = write_story("""
        [nodes.start]
        text = "x"
        goto = "start"
        time = "1h"
        do = [{ say = "a" }]
    """)
    faults = (load_adventure(path).fault("nodes/start", "", "", step) for step in range(3))
    assert [(each.line, each.column) for each in faults] == [(10, 7), (9, 8), (8, 8)]
