"""Tries players' saves against an adventure. Nothing is written."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gravelight.core.errors import Fault, GravelightError
from gravelight.core.safe_text import printable
from gravelight.play.playthrough import Playthrough
from gravelight.play.saves import Saves
from gravelight.storage.save_file import SaveFile, SaveRefused
from gravelight.story.adventure import Adventure


@dataclass(frozen=True)
class SaveResult:
    file: str
    status: Literal["whole", "rewound", "refused", "unreadable"]
    reason: str = ""

    def faults(self) -> Iterator[Fault]:
        """Yield a fault if it is rewound or refused. A damaged save is not the edit's fault."""
        if self.status in ("rewound", "refused"):
            message = f"this save is {self.status}: {self.reason}"
            yield Fault(self.file, 1, 1, message, f"save-{self.status}")


def try_saves(adventure: Adventure, folder: Path) -> list[SaveResult]:
    saves, unreadable = Saves(folder).listing()
    results = [
        _try_save(each, adventure) for each in saves if each.label.adventure == adventure.header.id
    ]
    results += [
        SaveResult(printable(str(each.path)), "unreadable", each.cause) for each in unreadable
    ]
    return sorted(results, key=lambda result: result.file)


def _try_save(save: SaveFile, adventure: Adventure) -> SaveResult:
    file = printable(str(save.path))
    try:
        playthrough = Playthrough.load(save, adventure)
    except GravelightError as error:
        return SaveResult(
            file, "refused", error.why if isinstance(error, SaveRefused) else str(error)
        )
    if playthrough.rewound:
        return SaveResult(
            file, "rewound", f"its scene has changed, so it opens at {playthrough.rewound}"
        )
    return SaveResult(file, "whole")
