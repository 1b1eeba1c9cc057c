"""A flow as far as it has been played, and its transcript."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from gravelight.core.errors import GravelightError
from gravelight.core.events import Event
from gravelight.core.narration import sheet_lines, status_line, transcribe
from gravelight.core.prompts import Prompt
from gravelight.engine.game import Game
from gravelight.engine.wizard import Wizard
from gravelight.play.playthrough import Playthrough


@dataclass
class FlowRun:
    path: Path
    title: str
    stage: Playthrough | Wizard[Any]  # what the last answer went to, or the next would
    events: list[Event] = field(default_factory=list)
    answered: int = 0
    faults: list[str] = field(default_factory=list)

    @property
    def playthrough(self) -> Playthrough:
        if isinstance(self.stage, Wizard):
            raise GravelightError(f"{self.path} stops outside a game: {self.stage.title.lower()}")
        return self.stage

    @property
    def prompt(self) -> Prompt | None:
        return (self.stage if isinstance(self.stage, Wizard) else self.stage.game).prompt

    @cached_property
    def transcript(self) -> str:
        if isinstance(self.stage, Playthrough):
            return transcript(self.stage.game, self.events, self.title)
        sheet = sheet_lines(self.stage.sheet) if self.stage.sheet else ()
        return _transcript(_story(self.title, self.events), self.prompt, sheet)

    def line_of(self, event: int) -> int:
        """Return how many lines of the transcript come before that event's last."""
        return _story(self.title, self.events[: event + 1]).count("\n")


def transcript(game: Game, events: Sequence[Event], title: str = "") -> str:
    story = _story(title or game.adventure.header.title, events)
    party = [*map(status_line, game.statuses()), *map(str, game.readouts())]
    return _transcript(story, game.prompt, party)


def _story(title: str, events: Sequence[Event]) -> str:
    """Transcribe the events, with secret rolls, since a flow's `dice` must account for them."""
    return f"# {title}\n\n{transcribe(events, secrets=True)}".rstrip()


def _transcript(story: str, prompt: Prompt | None, party: Iterable[str]) -> str:
    waiting = [f"? {prompt.text}".rstrip()] if prompt else []
    for option in prompt.options if prompt else ():
        waiting.append(f"  {option.label}" + (f" [{option.detail}]" if option.detail else ""))
    return "\n\n".join(filter(None, (story, "\n".join(waiting), "\n".join(party)))) + "\n"
