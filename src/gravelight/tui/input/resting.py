"""Waiting until an app has nothing left to do or to draw. Textual has no call for that."""

import asyncio
from collections.abc import Callable, Iterable
from time import monotonic
from typing import Any

from textual.app import App

_LONGEST_WAIT = 0.25  # seconds for a widget, which may have been removed meanwhile
_MOST_ROUNDS = 50  # so that a screen which is never still cannot shut out the keys


async def come_to_rest(app: App[Any]) -> float:
    """Return the time at which it had all been drawn."""
    drawn_at, was_quiet = monotonic(), False
    for _ in range(_MOST_ROUNDS):
        is_quiet = await _round_is_quiet(app)
        if is_quiet and was_quiet:  # twice, since the first may catch a handler halfway through
            break
        drawn_at, was_quiet = monotonic(), is_quiet
    return drawn_at


async def _round_is_quiet(app: App[Any]) -> bool:
    """Let each widget deal with what it has been sent. Return whether that left nothing to do."""
    stack = app.screen_stack
    # The bottom screen is Textual's blank one. If it is woken, it has the whole top one redrawn.
    pumps = [app, *stack[1:], *(widget for each in stack[-1:] for widget in each.walk_children())]
    return (
        await _all_call_back(each.call_later for each in pumps)
        and app.screen_stack == stack
        and await _all_call_back(each.call_after_refresh for each in stack[-1:])
        and app.screen_stack == stack
        and not any(each.message_queue_size for each in pumps)
        and all(getattr(each, "is_ready", True) for each in stack[-1:])
    )


async def _all_call_back(schedulers: Iterable[Callable[[Callable[[], object]], bool]]) -> bool:
    calls = asyncio.Semaphore(0)
    try:
        async with asyncio.timeout(_LONGEST_WAIT):
            for _ in range(sum(schedule(calls.release) for schedule in schedulers)):
                await calls.acquire()
    except TimeoutError:
        return False
    return True
