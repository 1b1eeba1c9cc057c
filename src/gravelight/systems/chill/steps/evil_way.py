"""Steps that use the Evil Way outside a fight."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from gravelight.core.matching import suggestion
from gravelight.engine.run import Run
from gravelight.engine.steps.base import FALL, LOST, Action, Branch, Possible, WayToLose, Who, whom
from gravelight.story.clock import parse_duration
from gravelight.story.validation.fields import ItemId, Line, StepProse, parsed
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import creatures, evil_way_use
from gravelight.systems.chill.catalog import EVIL_WAY, NAMES
from gravelight.systems.chill.creatures import WayId
from gravelight.systems.chill.rules.action_table import DEGREES
from gravelight.systems.chill.rules.disciplines import Discipline, Way
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.steps.check_base import Graded
from gravelight.systems.chill.tables import CreatureId
from gravelight.systems.chill.world import Snare, change, world

_LONGEST_CHILL = 12  # rounds
# The keys that only some disciplines can make use of.
_USED_BY: Mapping[str, Callable[[Discipline], object]] = {
    "lead_in": lambda each: each.message,
    "stages": lambda each: each.stages,
    "lasts": lambda each: (
        each.seconds and not (each.message or each.endless or each.area == "item")
    ),
    "item": lambda each: each.area == "item",
    "count": lambda each: each.summons or each.per == "light",
    "shape": lambda each: each.id in ("change-self", "total-illusion"),
    "warmer": lambda each: each.id == "change-temperature",
}


def _misuses(raw: dict[str, Any], discipline: Discipline) -> Iterator[Problem]:
    name, most = discipline.name, len(discipline.stages)
    for key, is_used_by in _USED_BY.items():
        if key in raw and not is_used_by(discipline):
            yield Problem((key,), f"{name} has no use for '{key}'", True, code="unknown-key")
    if type(raw.get("stages")) is int and raw["stages"] > most > 0 and not discipline.endless:
        yield Problem(("stages",), f"{name} has only {most} stages", code="bad-value")
    if raw.get("outdoors") is True and discipline.indoors:
        yield Problem(("outdoors",), f"{name} works only indoors", code="conflicting-keys")
    needed = "words" if discipline.message else "shape" if discipline.id == "change-self" else ""
    if needed and needed not in raw:
        yield Problem(("evil_way",), f"{name} needs its '{needed}'", code="missing-key")


class _DisciplineStep(Graded):
    outcomes = ("success", FAILURE, *DEGREES, LOST)
    decides = ("witnessed", "in_force", "stage", "banished", "air.temperature")

    who: Who | None = None

    def unleash(self, run: Run, snare: Snare) -> Branch | None:
        victims = self._victims(run, EVIL_WAY[snare.way.id])
        results = [evil_way_use.use_discipline(run, snare, id) for id in victims]
        order = (FAILURE, "success", *DEGREES)
        gravest = max(results, key=order.index, default=FAILURE)
        return self.branch_for(gravest)

    def _victims(self, run: Run, discipline: Discipline) -> list[str]:
        if discipline.area in ("self", "all", "air"):
            return [""]
        if discipline.area == "self or one" and self.who is None:
            return [""]
        here = [envoy for envoy in world(run).party if envoy.alive and not envoy.fled]
        if discipline.aims_at == "keenest" and self.who is None:
            return [each.id for each in sorted(here, key=lambda e: -e.abilities.perception)[:1]]
        return [each.id for each in whom(run, self.who or "actor", here, "Who bears it?")]

    def possible(self, *, graded: bool, may_fail: bool, may_fell: bool) -> list[Possible]:
        successes = DEGREES if graded else ("success",)
        results = (*successes, FAILURE) if may_fail else successes
        branches = {self.branch_for(each): each for each in reversed(results)}
        found = [Possible(f"{self.keyword}: {name}", to) for to, name in reversed(branches.items())]
        return [*found, FALL] if may_fell else found

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall", "retreat")


class EvilWayStep(_DisciplineStep, keyword="evil_way"):
    evil_way: WayId
    by: CreatureId | None = None
    words: StepProse | None = None
    lead_in: StepProse | None = None
    lasts: Annotated[int, parsed(parse_duration)] | None = None
    stages: Annotated[int, Field(ge=1, le=12)] | None = None
    count: Annotated[int, Field(ge=1, le=1000)] = 1
    item: ItemId | None = None
    shape: CreatureId | None = None
    warmer: bool = False
    outdoors: bool = False
    sure: bool = False
    trigger: Line = ""

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from super().cross_check(raw, context)
        id = NAMES["ways"].find(str(raw["evil_way"]))
        if id is None:
            return
        name = EVIL_WAY[id].name
        yield from _misuses(raw, EVIL_WAY[id])
        if "trigger" in raw and (misplaced := raw.keys() & {"on", "who"}):
            message = f"a discipline on a trigger takes its '{min(misplaced)}' at the 'spring' step"
            yield Problem((min(misplaced),), message, True, code="conflicting-keys")
        by = context.names["creatures"].find(str(raw.get("by")))
        if by and not raw.get("sure"):
            table = creatures.raw_creature(context, by)
            fault = creatures.score_fault(table, id)
            if id not in creatures.disciplines_of(table):
                fault = f"'{by}' does not have {name}"
            if fault:
                message = f"{fault}; mend the creature, or add sure = true"
                yield Problem(("by",), message, code="bad-value")

    def run(self, run: Run) -> Branch | None:
        snare = Snare(self._way(run), self.by or "", self.outdoors)
        if not self.trigger:
            return self.unleash(run, snare)
        evil_way_use.set_snare(run, self.trigger, snare)
        return None

    def _way(self, run: Run) -> Way:
        discipline = EVIL_WAY[self.evil_way]
        units = self.count if discipline.per == "light" else discipline.usual
        if self.lasts is not None:
            units = max(1, -(-self.lasts // discipline.seconds))
        return Way(
            self.evil_way,
            item=self.item or "",
            units=min(units, _LONGEST_CHILL) if self.evil_way == "chill" else units,
            stages=self.stages or len(discipline.stages) or 1,
            count=self.count,
            words=self.words.line(run) if self.words else "",
            lead_in=self.lead_in.line(run) if self.lead_in else "",
            shape=self.shape or "",
            warmer=self.warmer,
            sure=self.sure,
            paid=not self.by,
            unseen=True,
        )

    def possibilities(self) -> Sequence[Possible]:
        if self.trigger:
            return ()
        discipline = EVIL_WAY[self.evil_way]
        graded = discipline.is_subjection
        may_find_nothing = discipline.area == "item" or discipline.message == "spoken"
        may_fail = graded or may_find_nothing or not self.sure
        return self.possible(graded=graded, may_fail=may_fail, may_fell=discipline.can_fell)


def _triggers_in(written: Any) -> Iterator[str]:
    if isinstance(written, dict) and "evil_way" in written and "trigger" in written:
        yield " ".join(str(written["trigger"]).split())
    if isinstance(written, dict | list):
        for each in written.values() if isinstance(written, dict) else written:
            yield from _triggers_in(each)


class SpringStep(_DisciplineStep, keyword="spring"):
    """Sets off a discipline that was left on a trigger."""

    spring: Line

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from super().cross_check(raw, context)
        name, known = " ".join(str(raw["spring"]).split()), list(_triggers_in(context.written))
        if name not in known:
            hint = suggestion(name, known) or "; set one with 'evil_way' and 'trigger'"
            yield Problem(("spring",), f"there is no trigger '{name}'{hint}", code="unknown-name")

    def run(self, run: Run) -> Branch | None:
        snares = dict(world(run).snares)
        if (snare := snares.pop(self.spring, None)) is None:
            return self.first_listed(FAILURE)
        change(run, snares=snares)
        return self.unleash(run, snare)

    def possibilities(self) -> Sequence[Possible]:
        return self.possible(graded=True, may_fail=True, may_fell=True)


class DispelStep(Action, keyword="dispel"):
    dispel: WayId

    def run(self, run: Run) -> None:
        change(run, unseen=world(run).unseen.without(self.dispel))
