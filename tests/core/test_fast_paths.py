"""The shortcuts in core/ give what the plain way gives."""

import dataclasses
from functools import cached_property

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gravelight.core.frozen import frozen, replace
from gravelight.core.matching import words_of


@frozen
class Slotted:
    x: int
    y: int = 0


@frozen
class Extended(Slotted):
    z: int = 0


@dataclasses.dataclass(frozen=True)
class Ordinary:
    x: int
    y: int = 0

    @cached_property
    def total(self):
        return self.x + self.y


CHANGES = st.dictionaries(st.sampled_from("xy"), st.integers())


@pytest.mark.parametrize("value", [Slotted(1, 2), Extended(1, 2, 3), Ordinary(1, 2)], ids=repr)
@given(changes=CHANGES)
def test_replace_does_what_the_standard_one_does(value, changes):
    assert replace(value, **changes) == dataclasses.replace(value, **changes)
    assert (value.x, value.y) == (1, 2)


def test_replace_does_not_carry_over_a_cached_property():
    value = Ordinary(1, 2)
    assert (value.total, replace(value, y=5).total) == (3, 6)


def test_ascii_splits_into_the_same_words_beside_an_accented_one():
    for code in range(128):
        text = f"Ab{chr(code)}9 {chr(code)}"
        assert [*words_of(text), "é"] == words_of(f"{text} É")
