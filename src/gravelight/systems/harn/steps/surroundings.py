"""The `region`, `weather`, `supply` and `light` steps."""

from typing import Annotated

from gravelight.core.grammar import counted, listed
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.validation.fields import Number, naming, one_of
from gravelight.systems.harn.catalog import CHARTS, LIGHTS
from gravelight.systems.harn.regions import RegionId
from gravelight.systems.harn.rules.almanac import HOUR
from gravelight.systems.harn.rules.privation import POUNDS_A_DAY
from gravelight.systems.harn.world import Light, add_stock, change, light, season, stock

_SKIES = tuple(dict.fromkeys(each.sky for chart in CHARTS.values() for each in chart))


def held(run: Run, store: str) -> int:
    """Return how much of a store the party has, counting food in man-days."""
    return stock(run, store) // (POUNDS_A_DAY if store == "food" else 1)


def in_words(store: str, amount: int) -> str:
    if store == "torch":
        return "1 torch" if amount == 1 else f"{amount} torches"
    if store in ("food", "water", "herbs", "lamp"):
        unit = {"herbs": "dose", "lamp": "filling"}.get(store, "man-day")
        return f"{counted(amount, unit)} of {'lamp oil' if store == 'lamp' else store}"
    return counted(amount, LIGHTS[store].name)


class RegionStep(Action, keyword="region"):
    region: RegionId

    def run(self, run: Run) -> None:
        change(run, region=self.region)


class WeatherStep(Action, keyword="weather"):
    weather: Annotated[str, one_of(*_SKIES)]

    def run(self, run: Run) -> None:
        """Set the sky. If this season lacks it, take the first that is as foul, or as fair."""
        chart = CHARTS[season(run)]
        foul = next(e.foul for each in CHARTS.values() for e in each if e.sky == self.weather)
        fits = [(each.sky == self.weather, each.foul == foul) for each in chart]
        change(run, weather=fits.index(max(fits)), coming=None)


class SupplyStep(Action, keyword="supply"):
    supply: dict[Annotated[str, naming("stores")], Number]

    def run(self, run: Run) -> None:
        changes: dict[str, list[str]] = {}
        for store, number in self.supply.items():
            before, amount = held(run, store), number.evaluate(run)
            add_stock(run, store, amount * (POUNDS_A_DAY if store == "food" else 1))
            if gained := held(run, store) - before:
                verb = "gains" if gained > 0 else "parts with"
                changes.setdefault(verb, []).append(in_words(store, abs(gained)))
        for verb, things in changes.items():
            run.note(f"The party {verb} {listed(things)}.")


class LightStep(Action, keyword="light"):
    light: Annotated[str, one_of(*LIGHTS, "out")]

    def run(self, run: Run) -> None:
        """Put the light out; or light one, using one from the stores if there is one."""
        if self.light == "out":
            if lit := light(run):
                run.note(f"The {lit.name} goes out.")
            change(run, light=None)
            return
        name, feet, hours = LIGHTS[self.light]
        add_stock(run, self.light, -1)
        change(run, light=Light(name, feet, run.state.clock + hours * HOUR))
        run.note(f"A {name} is lit: {feet} feet of light, for {hours} hours.")
