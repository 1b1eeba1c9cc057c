"""Telling a key that is held down, and a double click, from presses that were each meant.

Times are in seconds, and are those at which the terminal sent each press.
"""

from math import inf

from textual.geometry import Offset

SLOWEST_REPEAT = 0.1  # a finger is slower than this
_FASTEST_REPEAT = 0.008  # and keys that are closer than this were pasted, or sent together
_FIRST_REPEAT = (0.2, 1.1)  # how long systems wait before a held key begins to repeat
_DOUBLE_CLICK = 0.5
_SLIP = 2  # columns that the mouse may move during a double click


class HeldKeys:
    """A terminal does not say that a key is held: it only sends it again and again."""

    def __init__(self) -> None:
        self._key, self._time, self._is_held = "", -inf, False

    def may_begin_repeating(self, key: str, time: float) -> bool:
        """Return whether only the key after this one can tell if this one was meant."""
        gap = time - self._time
        is_timed_so = _is_a_repeat(gap) or _FIRST_REPEAT[0] < gap < _FIRST_REPEAT[1]
        return key == self._key and is_timed_so and not self._goes_on(key, time)

    def is_held(self, key: str, time: float, next_of_the_same: float = inf) -> bool:
        """Take note of a key, and return whether it came of being held down."""
        begins = self.may_begin_repeating(key, time) and _is_a_repeat(next_of_the_same - time)
        self._is_held = begins or self._goes_on(key, time)
        self._key, self._time = key, time
        return self._is_held

    def _goes_on(self, key: str, time: float) -> bool:
        return self._is_held and key == self._key and time - self._time < 2 * SLOWEST_REPEAT


def _is_a_repeat(gap: float) -> bool:
    return _FASTEST_REPEAT < gap < SLOWEST_REPEAT


class DoubleClicks:
    def __init__(self) -> None:
        self._at, self._time = Offset(), -inf

    def is_part_of_the_last(self, at: Offset, time: float, rows: int) -> bool:
        """Take note of a press, and return whether it belongs to one within so many rows."""
        moved, gap = at - self._at, time - self._time
        self._at, self._time = at, time
        return gap < _DOUBLE_CLICK and abs(moved.x) <= _SLIP and abs(moved.y) <= rows
