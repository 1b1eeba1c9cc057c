"""What an author writes under `fight`."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from gravelight.engine.steps.base import Who
from gravelight.engine.steps.fight import misnamed_goals
from gravelight.story.validation.fields import Condition, OneOrMore, Prose, one_of
from gravelight.story.validation.steps import Steps
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.unisystem.rules.fight.battle import Side
from gravelight.systems.unisystem.scores import Checkable, Difficulty
from gravelight.systems.unisystem.tables import Count, CreatureId, Name, Splatter

WhichSide = Annotated[Side, one_of("party", "foes")]


class GoalSpec(Table):
    noun = "a goal"

    text: Prose
    when: Condition | None = None
    check: Checkable | None = None
    difficulty: Difficulty | None = None
    levels: Annotated[int, Field(ge=1, le=50)] = 1
    twist: bool = False
    damage: Count = 0
    do: Steps = ()
    ends: bool = True

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if raw.get("twist") is True:
            for key in raw.keys() & {"check", "levels"}:
                message = f"a Plot Twist just happens, and takes no '{key}'"
                yield Problem((key,), message, True, code="conflicting-keys")
        elif "difficulty" in raw and "check" not in raw:
            message = "'difficulty' belongs to a 'check'"
            yield Problem(("difficulty",), message, at_key=True, code="conflicting-keys")


class Prop(Table):
    noun = "a prop"

    name: Name
    pounds: Annotated[int, Field(ge=1, le=100_000)]


class FightSpec(Table):
    noun = "'fight'"

    foes: Annotated[OneOrMore[CreatureId], Field(min_length=1, max_length=12)]
    distance: Annotated[int, Field(ge=0, le=300)] = 3
    target: Who | None = None
    surprise: WhichSide | None = None
    initiative: WhichSide | None = None
    fear: bool = True
    splatter: Splatter = 0
    cornered: bool = False
    spares: bool = False
    provoked: Condition | None = None
    props: Annotated[OneOrMore[Prop], Field(max_length=12)] = Field(default_factory=list)
    goals: Annotated[dict[str, GoalSpec], Field(max_length=12)] = Field(default_factory=dict)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        return misnamed_goals(raw)
