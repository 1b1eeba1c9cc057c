"""A program in a pty: what it is sent, what it draws, and the time that it takes."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time
from contextlib import suppress
from pathlib import Path

from measuring import ENVIRONMENT

SILENCE = 0.1  # seconds without output, after which a screen counts as drawn
PATIENCE = 60


class Stopped(Exception):
    """The program has closed, or has not drawn what it should."""


def click(x: int, y: int) -> str:
    """What a terminal sends for a click on that cell."""
    return f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m"


class Terminal:
    def __init__(
        self,
        *command: object,
        size: tuple[int, int] = (120, 40),
        folder: Path | None = None,
        **environment: str,
    ) -> None:
        self.pty, theirs = os.openpty()
        self._set_size(size)
        self.has_closed = False
        unset = ("COLUMNS", "LINES", "NO_COLOR")
        variables = {name: value for name, value in ENVIRONMENT.items() if name not in unset}
        variables |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        self.output = b""
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=folder,
            env=variables | environment,
        )
        os.close(theirs)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.pty)

    def _set_size(self, size: tuple[int, int]) -> None:
        self.size = size
        fcntl.ioctl(self.pty, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))

    def resize(self, size: tuple[int, int]) -> None:
        self._set_size(size)
        self.process.send_signal(signal.SIGWINCH)

    def send(self, keys: str) -> None:
        self.send_bytes(keys.encode())

    def send_bytes(self, keys: bytes) -> None:
        with suppress(OSError):  # reading will find that it has closed
            os.write(self.pty, keys)

    def _read(self, seconds: float) -> bool:
        if not select.select([self.pty], [], [], seconds)[0]:
            return False
        drawn = b""
        with suppress(OSError):
            drawn = os.read(self.pty, 2**16)
        if not drawn:
            self.has_closed = True
            raise Stopped(f"the program stopped:\n{self.output[-3000:].decode(errors='replace')}")
        self.output += drawn
        return True

    def wait_for(self, words: str) -> float:
        """Seconds from the program's start until it has drawn them."""
        deadline = time.perf_counter() + PATIENCE
        while words.encode() not in self.output:
            if not self._read(PATIENCE) or time.perf_counter() > deadline:
                raise Stopped(f"'{words}' was never drawn:\n{self.output[-3000:]!r}")
        return time.perf_counter() - self.began

    def settle(self, silence: float = SILENCE) -> float:
        """When the last byte came, or now if none does."""
        last = time.perf_counter()
        while self._read(silence):
            last = time.perf_counter()
        return last

    def press(self, keys: str, silence: float = SILENCE) -> float:
        """Seconds until the last byte that they cause."""
        self.output, pressed = b"", time.perf_counter()
        self.send(keys)
        if not self._read(PATIENCE):
            raise Stopped(f"nothing was drawn after {keys!r}")
        return self.settle(silence) - pressed
