"""A program in a pty, and the time that it takes to draw."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time

from measuring import ENVIRONMENT

SILENCE = 0.1  # seconds without output, after which a screen counts as drawn
PATIENCE = 30


class Terminal:
    def __init__(self, *command: object, size: tuple[int, int] = (120, 40)) -> None:
        self.pty, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        unset = ("COLUMNS", "LINES", "NO_COLOR")
        variables = {name: value for name, value in ENVIRONMENT.items() if name not in unset}
        variables |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        self.output = b""
        self.began = time.perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)), stdin=theirs, stdout=theirs, stderr=theirs, env=variables
        )
        os.close(theirs)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.pty)

    def _read(self, seconds: float) -> bool:
        if not select.select([self.pty], [], [], seconds)[0]:
            return False
        try:
            self.output += os.read(self.pty, 2**16)
        except OSError:
            sys.exit(f"the program stopped:\n{self.output[-3000:].decode(errors='replace')}")
        return True

    def wait_for(self, words: str) -> float:
        """Seconds from the program's start until it has drawn them."""
        while words.encode() not in self.output:
            if not self._read(PATIENCE):
                sys.exit(f"'{words}' was never drawn")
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
        os.write(self.pty, keys.encode())
        if not self._read(PATIENCE):
            sys.exit(f"nothing was drawn after {keys!r}")
        return self.settle(silence) - pressed
