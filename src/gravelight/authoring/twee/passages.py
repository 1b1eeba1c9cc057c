"""A Twine story as its files hold it, and the notes on what an import could not keep."""

from dataclasses import dataclass, field

from gravelight.core.errors import Fault, FileRefused
from gravelight.story.codes import Code


@dataclass(frozen=True, order=True)
class Spot:
    """A piece of the author's file."""

    file: str
    line: int
    source: str = ""


@dataclass(frozen=True, order=True)
class Note:
    spot: Spot
    message: str

    def __str__(self) -> str:
        return f"{self.spot.file}:{self.spot.line}: {self.message}"


@dataclass(frozen=True)
class Passage:
    name: str
    tags: tuple[str, ...]
    text: str
    file: str
    line: int  # of its header
    text_line: int

    @property
    def header(self) -> Spot:
        return Spot(self.file, self.line)

    @property
    def whole(self) -> Spot:
        return Spot(self.file, self.line, self.text)


@dataclass
class Story:
    title: str = ""
    format: str = ""
    start: str = ""
    described_at: Spot | None = None  # where the format and the start are named
    passages: list[Passage] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def refusal(file: str, line: int, message: str, code: Code) -> FileRefused:
    return FileRefused([Fault(file, line, 1, message, code)])
