"""What one part of the rulebook adds to the game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gravelight.core.prompts import Option
from gravelight.engine.run import Run
from gravelight.story.validation.steps import Step
from gravelight.story.vocabulary import Builtin, LooseNames


@dataclass(frozen=True)
class Chapter:
    glossary: str  # a file under data/
    steps: Mapping[str, str]  # by keyword: "module:Class" under this package, imported when used
    builtins: Mapping[str, Builtin] = field(default_factory=dict)
    names: Mapping[str, LooseNames] = field(default_factory=dict)
    tables: Mapping[str, type[Any]] = field(default_factory=dict)
    # These three are as in `engine/system.py`.
    routines: Mapping[str, Sequence[Step] | str] = field(default_factory=dict)  # or a full name
    interludes: Callable[[Run], Iterable[Option]] = lambda run: ()
    at_ease: Callable[[Run], bool] = lambda run: True
