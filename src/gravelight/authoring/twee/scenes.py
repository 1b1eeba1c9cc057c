"""The imported story, before it is written as TOML."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from gravelight.authoring.twee.expressions import Translation
from gravelight.authoring.twee.passages import Note, Spot
from gravelight.story.vocabulary import Value

Step = dict[str, Any]  # as a TOML reader would give it: {"set": {"gold": 3}}
BACK = "\0back"  # stands for the node that the player came from, until all nodes are known
UNDONE = "\0undone"  # the same, where Twine would also undo what has happened since
LOCKED = "false"  # the condition of a way on that may depend on something that was left out


@dataclass
class Choice:
    spot: Spot
    text: str
    when: Translation | None = None
    do: list[Step] = field(default_factory=list)
    goto: str = ""
    locked: bool = False
    once: bool = False  # its `when` turns false once it is taken


@dataclass
class Scene:
    id: str
    spot: Spot
    passage: str = ""  # its name in Twine, unless the import added it
    title: str = ""
    text: str = ""
    again: str = ""
    do: list[Step] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    goto: str = ""
    ending: str = ""
    remarks: list[str] = field(default_factory=list)  # comments that need no attention
    notes: list[Note] = field(default_factory=list)


@dataclass
class ImportedStory:
    format: str  # which story format it was read as, and why
    header: dict[str, Value]
    variables: dict[str, object]
    routines: dict[str, dict[str, Any]]
    scenes: list[Scene]
    notes: list[Note]  # those that belong to no scene
    remarks: list[str]

    @property
    def all_notes(self) -> list[Note]:
        return sorted({*self.notes, *(note for each in self.scenes for note in each.notes)})


def every_step(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from every_step([*step.get("then", ()), *step.get("else", ())])


def leaves(steps: list[Step]) -> bool:
    """Whether the steps are sure to go to another node."""
    return any(
        ("goto" in step and "when" not in step)
        or (leaves(step.get("then", [])) and leaves(step.get("else", [])))
        for step in steps
    )


def take_goto(steps: list[Step]) -> str:
    return str(steps.pop()["goto"]) if steps and steps[-1].keys() == {"goto"} else ""
