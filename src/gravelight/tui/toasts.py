"""Keeps a toast that is shown at the very end of its time from freezing the app.

Textual times a toast by what its notification has left. That can fall below zero just as a new
screen shows it, and a timer with a negative delay spins for ever.
"""

from typing import Any

from textual.timer import Timer
from textual.widgets._toast import Toast

_LEAST_SECONDS = 0.01


def _set_timer(toast: Toast, delay: float, *arguments: Any, **keywords: Any) -> Timer:
    return super(Toast, toast).set_timer(max(delay, _LEAST_SECONDS), *arguments, **keywords)


def let_late_toasts_expire() -> None:
    Toast.set_timer = _set_timer  # type: ignore[method-assign, assignment]
