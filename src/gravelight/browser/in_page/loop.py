"""An event loop that the page turns by hand.

Pyodide's own goes back to the browser after every callback, of which one key makes hundreds, and
it fails with the task factory that Textual sets. This leans on the inner parts of asyncio, whose
version is pinned with Pyodide's.
"""

import asyncio
from time import monotonic

_LONGEST_TURN = 0.1  # seconds, after which the browser may paint and take input


class PageLoop(asyncio.BaseEventLoop):
    _wait: float | None = None
    _until = 0.0

    def __init__(self) -> None:
        super().__init__()
        self._selector = self
        asyncio._set_running_loop(None)  # Pyodide's counts as running for ever

    def turn(self) -> float | None:
        """Run what is due. Return the seconds until more will be; None if it waits for input."""
        self._until = monotonic() + _LONGEST_TURN
        self.run_forever()
        return 0 if self._ready else self._wait  # type: ignore[attr-defined]

    def select(self, timeout: float | None) -> list[object]:
        """Stop, where another loop would sleep."""
        self._wait = timeout
        if timeout != 0 or monotonic() > self._until:
            self.stop()
        return []

    def _process_events(self, events: object) -> None:
        """There are no sockets."""

    def _write_to_self(self) -> None:
        """There is no other thread to be woken by."""
