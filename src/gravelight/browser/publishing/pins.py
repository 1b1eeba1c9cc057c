"""The runtime's pinned packages, and the cache in which they are kept."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import tomli
from platformdirs import user_cache_path

from gravelight.core.errors import GravelightError
from gravelight.storage.disk import write_atomically

Progress = Callable[[str], object]  # is told of each slow thing as it begins

_PINNED = tomli.loads(Path(__file__).with_name("runtime.toml").read_text("utf-8"))
PYTHON: str = _PINNED["python"]
PLATFORM: str = _PINNED["platform"]


def cache_folder() -> Path:
    named = os.environ.get("GRAVELIGHT_CACHE")
    return Path(named) if named else user_cache_path("gravelight", appauthor=False)


@dataclass(frozen=True)
class Pin:
    name: str
    version: str
    sha256: list[str]  # one for each platform's file

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    @property
    def _path(self) -> Path:
        return cache_folder() / f"{self.name.replace('/', '-')}-{self.version}"

    def matches(self, content: bytes) -> bool:
        return sha256(content).hexdigest() in self.sha256

    def cached(self) -> bytes | None:
        """Return the package, unless the cache lacks it or has a damaged copy."""
        try:
            content = self._path.read_bytes()
        except OSError:
            return None
        return content if self.matches(content) else None

    def keep(self, content: bytes) -> bytes:
        """Put a fetched package in the cache, and return it."""
        if not self.matches(content):
            why = f"the file that came for {self} does not have its pinned hash"
            raise GravelightError(f"{why}, so it is not used.\nIs a mirror or a proxy altering it?")
        write_atomically(self._path, content)
        return content


DENO = Pin("deno", **_PINNED["deno"])
WHEELS = [Pin(name, **pin) for name, pin in _PINNED["wheels"].items()]
NPM = {  # each package's files, by their paths within it
    name: {
        path: Pin(f"{name}/{path}", pin["version"], [hash]) for path, hash in pin["sha256"].items()
    }
    for name, pin in _PINNED["npm"].items()
}
