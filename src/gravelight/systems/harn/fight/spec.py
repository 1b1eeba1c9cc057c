"""What an author writes under `fight`."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from gravelight.engine.steps.fight import misnamed_goals
from gravelight.story.validation.fields import Condition, OneOrMore, Prose, one_of
from gravelight.story.validation.steps import Steps
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.harn.tables import Checkable, CreatureId, WindFrom

Adjustment = Annotated[int, Field(ge=-100, le=100)]


class Goal(Table):
    noun = "a goal"

    text: Prose
    when: Condition | None = None
    rounds: Annotated[int, Field(ge=1, le=50)] = 1
    check: Checkable | None = None
    modifier: Adjustment = 0
    do: Steps = ()
    ends: bool = True


class FightSpec(Table):
    noun = "'fight'"

    foes: Annotated[OneOrMore[CreatureId], Field(min_length=1, max_length=12)]
    distance: Annotated[int, Field(ge=5, le=1200)] = 30
    surprise: Annotated[str, one_of("party", "foes", "none")] = "none"
    mounted: Annotated[str, one_of("party", "foes", "both", "none")] = "none"
    wind_from: WindFrom = "across"
    modifier: Adjustment = 0
    escape: bool = True
    spares: bool = False
    goals: dict[str, Goal] = Field(default_factory=dict)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        return misnamed_goals(raw)
