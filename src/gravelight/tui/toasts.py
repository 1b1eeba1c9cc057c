"""When a toast ends: with its screen, or when its time is up.

Textual times a toast by what its notification has left. That can fall below zero just as a new
screen shows it, and a timer with a negative delay spins for ever.
"""

from collections.abc import Collection
from typing import Any

from textual.app import App
from textual.notifications import Notification
from textual.timer import Timer
from textual.widgets._toast import Toast, ToastRack

_LEAST_SECONDS = 0.01


def _set_timer(toast: Toast, delay: float, *arguments: Any, **keywords: Any) -> Timer:
    return super(Toast, toast).set_timer(max(delay, _LEAST_SECONDS), *arguments, **keywords)


def let_late_toasts_expire() -> None:
    Toast.set_timer = _set_timer  # type: ignore[method-assign, assignment]


def toasts_of(app: App[Any]) -> list[Notification]:
    return list(app._notifications)


def end_toasts(app: App[Any], toasts: Collection[Notification]) -> None:
    """Take them off every screen, since one that is under a panel shows through."""
    for each in toasts:
        app._unnotify(each, refresh=False)
    for screen in app.screen_stack if toasts else ():
        for rack in screen.query_children(ToastRack):
            rack.call_later(rack.show, app._notifications)
