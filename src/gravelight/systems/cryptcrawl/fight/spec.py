"""What an author writes under `fight`."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field

from gravelight.core.matching import loose
from gravelight.engine.steps.fight import USUAL_OUTCOMES, WON, misnamed_goals
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import (
    Condition,
    Line,
    OneOrMore,
    Prose,
    one_of,
    pick_word,
    reading,
)
from gravelight.story.validation.steps import Steps
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.cryptcrawl.rules.contests import DIFFICULTIES
from gravelight.systems.cryptcrawl.tables import CreatureId, DeedId, Figure

SUBDUED = "subdued"
OUTCOMES = dict.fromkeys((WON, SUBDUED), USUAL_OUTCOMES[WON]) | USUAL_OUTCOMES
HARDEST = 30


def _read_difficulty(raw: Any, context: Context) -> int:
    if type(raw) is not int:
        return DIFFICULTIES[pick_word(raw, DIFFICULTIES)]
    if not 0 <= raw <= HARDEST:
        message = f"a difficulty is from 0 to {HARDEST}; the book suggests 2, 4, 6 or 8"
        raise Invalid("bad-value", message)
    return raw


Difficulty = Annotated[int, reading(_read_difficulty)]
Surprise = Literal["none", "party", "foes", "contest"]


class GoalSpec(Table):
    noun = "a goal"

    text: Prose
    when: Condition | None = None
    actions: Annotated[int, Field(ge=1, le=3)] = 1
    check: DeedId | None = None
    difficulty: Difficulty = 0
    do: Steps = ()
    ends: bool = True

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "difficulty" in raw and "check" not in raw:
            message = "'difficulty' needs a 'check' to make harder"
            yield Problem(("difficulty",), message, True, code="missing-key")


class FightSpec(Table):
    noun = "'fight'"

    foes: Annotated[OneOrMore[CreatureId], Field(min_length=1, max_length=26)]
    distance: Annotated[int, Field(ge=0, le=120)] = 20
    surprise: Annotated[Surprise, one_of("none", "party", "foes", "contest")] = "none"
    stealth: Difficulty = 0
    cover: Figure = 0
    escape: bool = True
    group: Line = ""
    goals: dict[str, GoalSpec] = Field(default_factory=dict)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if "stealth" in raw and loose(str(raw.get("surprise"))) != "contest":
            message = "'stealth' needs surprise = \"contest\""
            yield Problem(("stealth",), message, True, code="missing-key")
        yield from misnamed_goals(raw, OUTCOMES)
