"""The `temple` step: the bath, the Chalice's training, the shop and the locker."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from gravelight.core.matching import loose
from gravelight.engine.run import Run
from gravelight.engine.steps.base import LOST, Branch, Next, Possible, WithOutcomes
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import HOUR, Span
from gravelight.story.validation.fields import OneOrMore, one_of
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.cryptcrawl.catalog import catalog_of
from gravelight.systems.cryptcrawl.rules import harm
from gravelight.systems.cryptcrawl.tables import ExpertiseId, GearId
from gravelight.systems.cryptcrawl.temple import chalice, locker, shop, training
from gravelight.systems.cryptcrawl.temple.visit import Visit
from gravelight.systems.cryptcrawl.world import change, divide_points, put, world

BATH = Span(8 * HOUR)  # section 20


class TempleStep(WithOutcomes, keyword="temple"):
    outcomes = (LOST,)
    may_revive = True

    temple: Annotated[str, one_of("bath", "training", "shop", "locker", "no-return")]
    sells: OneOrMore[GearId] | None = None
    teaches: OneOrMore[ExpertiseId] | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from super().cross_check(raw, context)
        for key, service in (("sells", "shop"), ("teaches", "training"), ("on", "bath")):
            if key in raw and loose(str(raw["temple"])) != service:
                message = f"'{key}' goes with temple = \"{service}\""
                yield Problem((key,), message, at_key=True, code="conflicting-keys")

    def duration(self) -> Span | None:
        return BATH if self.temple == "bath" else None

    def possibilities(self) -> Sequence[Possible]:
        if self.temple != "bath":
            return ()
        return Possible("the bath"), Possible("no one has a life left", Branch(LOST), falls=True)

    @property
    def forcible(self) -> Sequence[str]:
        return self.outcomes if self.temple == "bath" else ()

    def run(self, run: Run) -> Next:
        catalog = catalog_of(run.adventure)
        if run.frame.progress is None and self.temple in ("bath", "training"):
            divide_points(run)
        visit = Visit(run, list(world(run).party), catalog, lambda warrior: put(run, warrior))
        if self.temple == "bath":
            return self._bathe(run, visit)
        if self.temple == "no-return":
            put(run, *map(harm.without_lives, world(run).party))
            run.note("The Chalice will bring none of them back again.", "bad")
        elif self.temple == "training":
            training.train(visit, self.teaches)
        elif self.temple == "shop":
            shop.trade(visit, self.sells)
        else:
            locker.use_lockers(visit)
        return None

    def _bathe(self, run: Run, visit: Visit) -> Next:
        if run.frame.progress is None:
            chalice.bring_back(visit)
            change(run, off_guard=(), retreated=False)
            if not any(each.alive for each in visit.party):
                return Branch(LOST)
        if waiting := wait(run, BATH, run.system.pass_time):
            return waiting
        put(run, *map(harm.refreshed, world(run).party))
        run.note(
            "Eight hours pass. All damage is healed, and every Ace is recharged.", "good", "rest"
        )
        return None
