"""The part of the app that hands the screens one key or click at a time.

Textual passes each on as it comes, and they overtake one another on their ways through the widgets.
Here each waits until all that came of the one before has been done and drawn.
"""

import asyncio
from collections import deque
from math import inf
from time import monotonic

from textual import events
from textual.app import App
from textual.notifications import Notification
from textual.widgets import Input

from gravelight.tui.input.escapes import EscapeOrAlt, keep_escapes_apart
from gravelight.tui.input.gestures import SLOWEST_REPEAT, DoubleClicks, HeldKeys
from gravelight.tui.input.resting import come_to_rest
from gravelight.tui.input.spelling import as_meant, is_from_another_layout
from gravelight.tui.toasts import end_toasts, toasts_of

_MAY_REPEAT = {"up", "down", "left", "right", "pageup", "pagedown", "space", "backspace", "tab"}
_IN_A_LINE = {
    "b": "ctrl+left",
    "f": "ctrl+right",
    "d": "ctrl+delete",
    "backspace": "ctrl+w",
}  # with Alt
_HINT = (
    "“{}” does nothing here. The keys are Latin letters and digits: "
    "is your keyboard on another layout?"
)
_HINT_SECONDS = 4


class OrderedInputApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        keep_escapes_apart()
        self._waiting: deque[events.Event] = deque()
        self._has_work = asyncio.Event()
        self._held_keys, self._double_clicks = HeldKeys(), DoubleClicks()
        self._drawn_at = inf  # when what is now on the screen was drawn
        self._pressed_at = -inf  # when the mouse button went down for a click that counts
        self._clicked: object = None  # the screen on which it last went down
        self._hinted_at = -inf
        self._was_typed = False  # the last key went into a line of text
        self._old_toasts: list[Notification] = []  # from before the last key or click

    @property
    def is_taking_input(self) -> bool:
        return self._has_work.is_set()

    @property
    def has_a_keyboard(self) -> bool:
        """A test has none, and presses keys as fast as a held one repeats."""
        return not self.is_headless

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._screen_changed, immediate=True)
        self._screen_changed()
        self.run_worker(self._take_input(), group="input")

    def _screen_changed(self, *_: object) -> None:
        """End the last screen's toasts. One that comes with the change is news for this screen."""
        end_toasts(self, self._old_toasts)
        self._drawn_at, self._old_toasts = inf, []
        self._has_work.set()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self._waiting.append(event)
            self._has_work.set()
        else:
            await super().on_event(event)

    async def _take_input(self) -> None:
        while await self._has_work.wait():
            if self._drawn_at == inf:
                self._drawn_at = await come_to_rest(self)
            elif self._waiting:
                await self._take(self._waiting.popleft())
            else:
                self._has_work.clear()
                self.has_come_to_rest()

    def has_come_to_rest(self) -> None:
        """Called when all input has been dealt with, and all that came of it is drawn."""

    async def _take(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            event = self._as_meant_here(event)
            if await self._is_held(event):
                return
        elif isinstance(event, events.MouseDown):
            self._pressed_at = -inf if self._is_a_double_click(event) else event.time
        elif isinstance(event, events.MouseUp) and self._pressed_at < self._drawn_at:
            self._mouse_down_widget = None  # so that Textual makes no click of it
        is_unseen = isinstance(event, events.MouseUp) and self._mouse_down_widget is None
        if isinstance(event, events.Key | events.MouseUp | events.Paste) and not is_unseen:
            self._drawn_at, self._old_toasts = inf, toasts_of(self)
        await self._in_the_apps_turn(event)

    def _is_a_double_click(self, press: events.MouseDown) -> bool:
        """Return whether to drop it. In a list that has stayed put, the next row is meant."""
        has_stayed = self.screen is self._clicked and not getattr(self.screen, "has_prompts", False)
        self._clicked, rows = self.screen, 0 if has_stayed else 1
        return self._double_clicks.is_part_of_the_last(press.screen_offset, press.time, rows)

    async def _in_the_apps_turn(self, event: events.Event) -> None:
        done = asyncio.Event()

        async def pass_on() -> None:
            if self.screen_stack and not self._exit:
                await App.on_event(self, event)
            done.set()

        self.call_later(pass_on)
        await done.wait()

    def _as_meant_here(self, key: events.Key) -> events.Key:
        if isinstance(key, EscapeOrAlt):
            if isinstance(self.focused, Input) and self.focused.value:  # which Escape would lose
                return events.Key(_IN_A_LINE.get(key.second.key, f"alt+{key.second.key}"), None)
            self._waiting.appendleft(key.second)
            return events.Key("escape", None)
        meant = self._spelt(key)
        meant.time = key.time
        return meant

    def _is_text(self, key: events.Key) -> bool:
        return self.focused is not None and self.focused.check_consume_key(key.key, key.character)

    async def _is_held(self, key: events.Key) -> bool:
        """Return whether to drop it: a held key may move a cursor or type, but not answer."""
        keys, following = self._held_keys, inf
        if not self.has_a_keyboard:
            return False
        may_repeat = key.key in _MAY_REPEAT or (self._was_typed and self._is_text(key))
        if not may_repeat and keys.may_begin_repeating(key.key, key.time):
            await asyncio.sleep(key.time + SLOWEST_REPEAT - monotonic())
            later = next((each for each in self._waiting if isinstance(each, events.Key)), None)
            if later and self._spelt(later).key == key.key:
                following = later.time
        if keys.is_held(key.key, key.time, following) and not may_repeat:
            return True
        self._was_typed = self._is_text(key)
        return False

    def _spelt(self, key: events.Key) -> events.Key:
        return key if self._is_text(key) else as_meant(key, self.screen.active_bindings)

    def on_key(self, key: events.Key) -> None:
        """Give a hint for a key from another layout. Only keys that no screen took come here."""
        is_due = monotonic() > self._hinted_at + _HINT_SECONDS
        if is_due and is_from_another_layout(key) and key.key not in self.screen.active_bindings:
            self._hinted_at = monotonic()
            self.notify(_HINT.format(key.character), markup=False, timeout=_HINT_SECONDS)
