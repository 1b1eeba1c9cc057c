"""A screen that shows a change in one frame."""

from textual.screen import Screen

_WHILE_WIDGETS_REACT = 0.001  # seconds
_MOST_PASSES = 5


class SteadyScreen(Screen[None]):
    """Textual paints after each layout, and a widget that changes size asks for another.

    It has no public way to skip the frames on the way, which flicker and take half of a key's time.
    """

    _passes_left = 0
    _has_changed = False

    def paint_when_settled(self) -> None:
        if not self._passes_left:
            self._passes_left, self._has_changed = _MOST_PASSES, True
            self.set_timer(_WHILE_WIDGETS_REACT, self._settle)

    def _settle(self) -> None:
        self._on_timer_update()
        self._passes_left = self._passes_left - 1 if self._has_changed else 0
        self._has_changed = False
        if self._passes_left:
            self.set_timer(_WHILE_WIDGETS_REACT, self._settle)
        else:
            self._compositor_refresh()

    def _compositor_refresh(self) -> None:
        if self._passes_left:
            self._has_changed = True
        else:
            super()._compositor_refresh()
