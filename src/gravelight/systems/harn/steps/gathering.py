"""Living off the land: the `forage`, `fish`, `herbs` and `weatherlore` steps."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Next
from gravelight.engine.steps.waiting import wait
from gravelight.story.clock import Span
from gravelight.story.validation.fields import one_of
from gravelight.systems.harn import timekeeping
from gravelight.systems.harn.catalog import CHARTS, FISH
from gravelight.systems.harn.regions import Conditions, Waters
from gravelight.systems.harn.rules import gathering
from gravelight.systems.harn.rules.almanac import WATCH
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.gathering import FISHING, FORAGING, Yields
from gravelight.systems.harn.rules.mastery import Attempt, Grade
from gravelight.systems.harn.rules.privation import POUNDS_A_DAY
from gravelight.systems.harn.rules.weather import report
from gravelight.systems.harn.scores import attempt_at
from gravelight.systems.harn.steps.check_base import PLAIN, MasteryCheck, roll
from gravelight.systems.harn.steps.surroundings import in_words
from gravelight.systems.harn.world import able, add_stock, change, region, season, world


def _mark_find(run: Run, store: str, amount: int) -> None:
    if amount:
        run.mark("state", how="gathered", what=in_words(store, amount))


class _Gathering(MasteryCheck):
    """A search for food or herbs: a watch goes by, and then the test is made."""

    is_its_own_reward: ClassVar = True
    outcomes = PLAIN
    may_revive = True
    table: ClassVar[Yields] = FORAGING

    @property
    def abundance(self) -> str:
        raise NotImplementedError

    def take(self, run: Run, result: Grade) -> int:
        """Add what has been found to the stores, and return how much."""
        raise NotImplementedError

    def duration(self) -> Span:
        return Span(WATCH)

    def winning(self, run: Run, being: Being) -> Sequence[Grade]:
        return gathering.fruitful(self.table, self.abundance)

    def run(self, run: Run) -> Next:
        waiting = wait(run, Span(WATCH), lambda run, s: timekeeping.pass_time(run, s, "working"))
        if waiting is not None:
            return waiting
        change(run, amount=0)
        return super().run(run)

    def play(self, run: Run, being: Being) -> str:
        found = self.take(run, roll(run, self.eased_attempt(run, being)))
        change(run, amount=world(run).amount + found)
        return "success" if found else "failure"


class ForageStep(_Gathering, keyword="forage"):
    title: ClassVar = "Foraging"

    forage: Conditions

    @property
    def abundance(self) -> str:
        return self.forage

    def attempt(self, run: Run, being: Being) -> Attempt:
        return attempt_at(being, "foraging", "forages")

    def take(self, run: Run, result: Grade) -> int:
        days = gathering.gather(run, FORAGING, self.forage, result, "Man-days of food")
        _mark_find(run, "food", days)
        add_stock(run, "food", days * POUNDS_A_DAY)
        return days


class FishStep(_Gathering, keyword="fish"):
    title: ClassVar = "Fishing"
    table = FISHING

    fish: Conditions
    waters: Waters | None = None

    @property
    def abundance(self) -> str:
        return self.fish

    def attempt(self, run: Run, being: Being) -> Attempt:
        return attempt_at(being, "fishing", "fishes")

    def take(self, run: Run, result: Grade) -> int:
        species = FISH[self.waters or region(run).fished]
        caught = gathering.gather(run, FISHING, self.fish, result, "Fish caught")
        if caught:
            run.mark("working")
        pounds = sum(gathering.land_fish(run, species) for _ in range(caught))
        if pounds:
            days = counted(pounds // POUNDS_A_DAY, "man-day")
            run.note(f"{counted(pounds, 'pound')} of fish: {days} of food.", "good")
            add_stock(run, "food", pounds)
        return pounds


class HerbsStep(_Gathering, keyword="herbs"):
    title: ClassVar = "Herblore"

    herbs: Annotated[str, one_of(*gathering.RARITIES)]
    conditions: Conditions = "average"

    @property
    def abundance(self) -> str:
        return self.conditions

    def attempt(self, run: Run, being: Being) -> Attempt:
        return gathering.for_a_herb(attempt_at(being, "herblore", "looks for herbs"), self.herbs)

    def take(self, run: Run, result: Grade) -> int:
        doses = gathering.gather(run, FORAGING, self.conditions, result, "Doses")
        _mark_find(run, "herbs", doses)
        add_stock(run, "herbs", doses)
        return doses


def sky_reader(run: Run) -> Being | None:
    """Return who would forecast the weather. It takes an open sky, and is done once a watch."""
    if world(run).forecast or not region(run).has_a_sky:
        return None
    return max(able(run), key=lambda each: each.skills["weatherlore"], default=None)


class WeatherloreStep(Action, keyword="weatherlore"):
    """Forecasts the weather. The test is secret, or it would show whether to believe the report."""

    weatherlore: bool

    def run(self, run: Run) -> None:
        if not (self.weatherlore and (reader := sky_reader(run))):
            return
        attempt = attempt_at(reader, "weatherlore", "reads the sky")
        result, coming = roll(run, replace(attempt, secret=True)), timekeeping.next_weather(run)
        next_watch = run.state.clock + WATCH - run.state.clock % WATCH
        expected = str(report(result, coming, CHARTS[season(run, next_watch)]))
        run.note(f"{reader.subject} expects, next watch: {expected}.")
        change(run, coming=coming, forecast=expected)
