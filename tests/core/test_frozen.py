from dataclasses import dataclass

import pytest

from gravelight.core.frozen import frozen, replace


@pytest.mark.parametrize("declare", [frozen, dataclass(frozen=True)])
def test_replace_changes_a_copy_and_refuses_a_wrong_name(declare):
    @declare
    class Point:
        x: int
        y: int = 0

    point = Point(1)
    assert {point, replace(point, y=2), replace(point)} == {Point(1, 0), Point(1, 2)}
    with pytest.raises((AttributeError, TypeError)):
        replace(point, z=3)
