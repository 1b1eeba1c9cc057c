"""Every error that is meant for a person to read."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gravelight.core.safe_text import printable


class GravelightError(Exception):
    """Something is wrong with what Gravelight was given. The message says what.

    >>> try:
    ...     load_adventure("warwick-hose")
    ... except GravelightError as error:
    ...     print(error)
    there is no adventure 'warwick-hose'; did you mean 'warwick-house'?
    """

    def __str__(self) -> str:
        return printable(super().__str__())  # it may quote a stranger's file, or the file's name


@dataclass(frozen=True, order=True)
class Fault:
    """Something wrong in a file. Its span counts from 1, and stops just short of its end."""

    file: str
    line: int
    column: int
    message: str
    code: str
    excerpt: str = field(default="", compare=False, repr=False)  # the line that it is on
    end_line: int = field(default=0, compare=False)  # by default the span is empty
    end_column: int = field(default=0, compare=False)

    def __post_init__(self) -> None:
        if not self.end_line:
            object.__setattr__(self, "end_line", self.line)
            object.__setattr__(self, "end_column", self.column)

    def __str__(self) -> str:
        return self.labelled("error")

    def labelled(self, severity: str) -> str:
        said = f"{self.file}:{self.line}:{self.column}: {severity} {self.code}: {self.message}"
        return printable(said).replace("\n", " ")


class FileRefused(GravelightError):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        super().__init__("\n".join(map(str, self.faults)))


class BadAnswer(GravelightError):
    """The answer does not fit the prompt. The game is unchanged."""


class StoryError(GravelightError):
    """The adventure cannot go on from here. The game stays at its last prompt."""


class DiceError(GravelightError):
    """A forced roll does not fit the die that it fell to."""
