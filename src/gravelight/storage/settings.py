"""The player's settings: one file in the saves folder, changed under a lock."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import tomli_w

from gravelight.core.errors import Fault, FileRefused
from gravelight.core.matching import loose, suggestion
from gravelight.storage.comments import rewrite
from gravelight.storage.disk import locked, write_atomically
from gravelight.story.sources.source import Source

FORMAT = 1
THEMES = ("horror", "light", "high-contrast")


@dataclass(frozen=True)
class Settings:
    theme: str = THEMES[0]
    ascii: bool = False  # a terminal whose encoding needs it gets it regardless
    motion: bool = True
    guide_seen: bool = False
    real_dice: bool = False
    full_view: bool = False  # every roll with its arithmetic, in place of the story view
    choose_who: bool = False  # ask who speaks or tries, though one is the likeliest
    folders: tuple[str, ...] = ()  # of the player's own adventures
    taught: tuple[str, ...] = ()  # the ids of the guide's notes that have been shown


STILL = Settings(motion=False, guide_seen=True)  # for pictures of the screen, which must not vary


class SettingsFile:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "settings.toml"

    def read(self) -> Settings:
        if not self.path.exists():
            return Settings()
        source = Source.read(self.path)
        source.require_format("settings", FORMAT)
        given = {key: value for key, value in source.data.items() if key != "format"}
        if isinstance(theme := given.get("theme"), str):
            given["theme"] = {loose(each): each for each in THEMES}.get(loose(theme), theme)
        if faults := list(_faults(source, given)):
            raise FileRefused(faults)
        lists = {key: tuple(value) for key, value in given.items() if isinstance(value, list)}
        return Settings(**{**given, **lists})

    def change(self, **changes: Any) -> None:
        """Change some settings. A file that cannot be read raises, and is not written over."""
        with locked(self.path):
            rewrite(self.path, {"format": FORMAT, **asdict(replace(self.read(), **changes))})

    def write(self, settings: Settings) -> None:
        """Replace the file, whatever it holds."""
        write_atomically(self.path, tomli_w.dumps({"format": FORMAT, **asdict(settings)}).encode())


def _faults(source: Source, given: dict[str, Any]) -> Iterator[Fault]:
    known = asdict(Settings())
    for key, value in given.items():
        if key not in known:
            message = f"there is no setting '{key}'{suggestion(key, known)}"
            yield source.fault((key,), message, at_key=True, code="unknown-key")
        elif key == "theme" and value not in THEMES:
            message = f"'theme' must be one of: {', '.join(THEMES)}"
            yield source.fault((key,), message, code="bad-value")
        elif isinstance(known[key], tuple):
            if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
                message = f"'{key}' must be a list of texts in quotes"
                yield source.fault((key,), message, code="wrong-type")
        elif isinstance(known[key], bool) and not isinstance(value, bool):
            message = f"'{key}' must be true or false, without quotes"
            yield source.fault((key,), message, code="wrong-type")
