"""An envoy's loss, fear and bond, which are kept in their background."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from gravelight.core.errors import GravelightError
from gravelight.core.grammar import listed
from gravelight.core.matching import loose
from gravelight.core.safe_text import printable
from gravelight.storage.characters import Character
from gravelight.storage.roster import Roster
from gravelight.story.sources.source import Source

_LONGEST_NAME = 30  # characters


@cache
def threads() -> dict[str, Any]:
    """Return the pieces of adventure that tie a case to a roster, and their wordings."""
    return Source.read(Path(__file__).parent / "data" / "threads.toml").data


@dataclass(frozen=True)
class TieKind:
    id: str
    question: str
    choices: Mapping[str, Mapping[str, str]]  # by the words for each
    is_a_person: bool

    def written(self, choice: str, name: str = "") -> str:
        return f"{name}, {choice}" if name else choice

    def read(self, text: str) -> "Tie":
        """Read "a sister" or "Ellen, a sister". Raises GravelightError."""
        name, _, typed = (
            each.strip() for each in " ".join(printable(text).split()).rpartition(",")
        )
        choice = next((each for each in self.choices if loose(each) == loose(typed)), None)
        if not choice or (name and not self.is_a_person):
            named = "; a name and a comma may come first" if self.is_a_person else ""
            raise GravelightError(f"a {self.id} is {listed(list(self.choices), 'or')}{named}")
        if len(name) > _LONGEST_NAME:
            raise GravelightError(f"a name has at most {_LONGEST_NAME} characters")
        return Tie(self, choice, name)


@dataclass(frozen=True)
class Tie:
    kind: TieKind
    choice: str
    name: str

    def __str__(self) -> str:
        return self.kind.written(self.choice, self.name)


def tie_kinds() -> dict[str, TieKind]:
    data = threads()
    return {
        id: TieKind(id, each["question"], data[each["choices"]], each["choices"] == "kin")
        for id, each in data["ties"].items()
    }


def can_have_ties(character: Character) -> bool:
    return character.member.alive and character.plays_by(threads()["system"])


def refuse_if_no_ties(character: Character) -> None:
    if not can_have_ties(character):
        raise GravelightError(f"{character.rules.title} characters have no ties")


def ties_of(character: Character) -> dict[str, str]:
    """Return each kind's words, which are empty where the envoy has none."""
    background = character.table.get("background", {})
    return {id: background.get(id, "") for id in tie_kinds()}


def give_ties(roster: Roster, who: str, changes: Mapping[str, str]) -> Character:
    """Set these ties, or take away those whose words are empty."""
    with roster.changing() as contents:
        character = contents.find(who)
        refuse_if_no_ties(character)
        given = {id: text and str(tie_kinds()[id].read(text)) for id, text in changes.items()}
        background = {**character.table.get("background", {}), **given}
        if background.get("loss") and background["loss"] == background.get("bond"):
            raise GravelightError("a loss and a bond cannot be the same person; give them names")
        background = {key: value for key, value in background.items() if value}
        character = Character.of({**character.table, "background": background}, character.system)
        contents.living[character.member.id] = character
    return character
