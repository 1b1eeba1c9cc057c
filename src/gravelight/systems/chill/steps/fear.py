"""The `fear` step."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch, Possible, WayToLose, WithOutcomes
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import reading
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import bestiary, fitness
from gravelight.systems.chill.rules import curses
from gravelight.systems.chill.rules.action_table import LAST_COLUMN
from gravelight.systems.chill.rules.fear import fear_check, fear_column, having_met, shifted_column
from gravelight.systems.chill.rules.harm import tell_of
from gravelight.systems.chill.tables import WhoCowers
from gravelight.systems.chill.world import change, cowering, put, world


def _read_cause(raw: Any, context: Context) -> int | str:
    if type(raw) is int and 1 <= raw <= LAST_COLUMN:
        return raw
    if not isinstance(raw, str) or raw.isdigit():
        message = "'fear' is a column from 1 to 10 (without quotes), or a creature's id"
        raise Invalid("bad-value", message)
    return context.names["creatures"].resolve(raw)


Cause = Annotated[int | str, reading(_read_cause)]


class FearStep(WithOutcomes, keyword="fear"):
    outcomes = ("held", "fled", "all_fled")
    for_everyone: ClassVar[Mapping[str, str]] = {"fled": "all_fled"}
    decides = ("met",)

    fear: Cause
    count: Annotated[int, Field(ge=1, le=1000)] = 1
    cower: WhoCowers | None = None

    def run(self, run: Run) -> Branch | None:
        seen = [] if isinstance(self.fear, int) else [bestiary.creature(run.adventure, self.fear)]
        witnesses = [envoy for envoy in world(run).party if envoy.present]
        if seen and witnesses:
            change(run, unseen=world(run).unseen.meeting(seen[0], run.state.clock))
        if seen and seen[0].traits.omen:
            seers = (each for each in witnesses if each.id == run.actor.id)
            witnesses = [curses.foretell(run, each, seen[0], run.state.clock) for each in seers]
        trapped, fled = cowering(run, self.cower), 0
        for envoy in witnesses:
            column = fear_column(envoy, seen * self.count, len(witnesses))
            if isinstance(self.fear, int):
                column = shifted_column(self.fear, self.count, len(witnesses))
            flees = False
            cowers = envoy.id in trapped or bool(fitness.obstacle(run, envoy, ["move"]))
            if column:
                envoy, flees = fear_check(run, envoy, *column, trapped=cowers)
            if flees:
                tell_of(run, envoy, "cannot run, and cowers." if cowers else "runs.")
                run.mark("working")  # the check has said so
            if flees and not cowers:
                envoy, fled = replace(envoy, fled=True), fled + 1
            put(run, having_met(envoy, seen))
        if any(envoy.present for envoy in world(run).party):
            return self.first_listed("fled" if fled else "held")
        anyone_ran = any(envoy.fled for envoy in world(run).party)  # now, or at an earlier fright
        return self._all_fled if anyone_ran else None

    def possibilities(self) -> Sequence[Possible]:
        held = Possible("fear check: held", self.first_listed("held"))
        if self.cower == "all":
            return [held]
        return [
            held,
            Possible("fear check: fled", self.first_listed("fled"), failure=True),
            Possible("fear check: all fled", self._all_fled, failure=True),
        ]

    def stand_ins(self, outcome: str) -> Sequence[str]:
        return (outcome, "fled") if outcome == "all_fled" else (outcome,)

    @property
    def _all_fled(self) -> Branch | None:
        return self.branch_for("all_fled")

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("retreat",)
