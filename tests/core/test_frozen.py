import copy
import pickle
from dataclasses import KW_ONLY, FrozenInstanceError, dataclass, field

import pytest

from gravelight import Game, load_adventure
from gravelight.core.events import Modifier
from gravelight.core.frozen import frozen, replace


@pytest.fixture(params=[frozen, dataclass(frozen=True)], ids=["frozen", "dataclass"])
def point(request):
    """`frozen` must do all that Python's own does."""

    @request.param
    class Point:
        x: int
        y: int = 0
        _: KW_ONLY
        tags: tuple[str, ...] = field(default_factory=lambda: ("new",))

        def __post_init__(self):
            if self.x < 0:
                raise ValueError("off the map")

    return Point


def test_it_takes_defaults_and_keywords(point):
    assert repr(point(1)).endswith("Point(x=1, y=0, tags=('new',))")
    assert repr(point(y=2, x=1, tags=())).endswith("Point(x=1, y=2, tags=())")
    with pytest.raises(TypeError, match="positional"):
        point(1, 2, ())
    with pytest.raises(ValueError, match="off the map"):
        point(-1)


def test_it_refuses_any_change(point):
    for value in (point(1), replace(point(1), y=2)):
        with pytest.raises(FrozenInstanceError):
            value.x = 5
        with pytest.raises(FrozenInstanceError):
            del value.x
        assert value.x == 1


def test_replace_changes_a_copy_and_refuses_a_wrong_name(point):
    first = point(1)
    assert {first, replace(first, y=2), replace(first)} == {point(1, 0), point(1, 2)}
    with pytest.raises((AttributeError, TypeError)):
        replace(first, z=3)


def test_it_can_be_pickled_and_copied():
    value = Modifier("dark", -10)
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


@pytest.mark.parametrize("id", ["warwick-house", "cast-offs", "lych-way", "the-quiet-hour"])
def test_a_member_of_the_party_cannot_be_renamed(id):
    adventure = load_adventure(id)
    member = Game.start(adventure).party[0]
    with pytest.raises(FrozenInstanceError):
        member.name = "Someone else"
    assert Game.start(adventure).party[0].name != "Someone else"
