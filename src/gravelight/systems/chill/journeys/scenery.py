"""Steps that set the weather, ground, light and temperature, until the story sets them again."""

from typing import Annotated, Any

from pydantic import Field, PlainValidator

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.validation.fields import naming, pick_word
from gravelight.systems.chill.rules.journeys.sight import HORIZON, LIGHTS
from gravelight.systems.chill.timekeeping import change_surroundings
from gravelight.systems.chill.world import change, world

WeatherId = Annotated[str, naming("weathers")]
TerrainId = Annotated[str, naming("terrains")]
_FEET = {"natural": 0, **{name: feet or HORIZON for name, feet in LIGHTS.items()}}


def _read_light(raw: Any) -> int:
    return raw if type(raw) is int and raw > 0 else _FEET[pick_word(raw, _FEET)]


class WeatherStep(Action, keyword="weather"):
    only_tells = True
    decides = ("air.weather", "weather_is", "air.visibility")

    weather: WeatherId

    def run(self, run: Run) -> None:
        change_surroundings(run, weather=self.weather)


class TerrainStep(Action, keyword="terrain"):
    only_tells = True
    decides = ("party.outdoors",)

    terrain: TerrainId

    def run(self, run: Run) -> None:
        change_surroundings(run, terrain=self.terrain)


class LightStep(Action, keyword="light"):
    only_tells = True

    light: Annotated[int, PlainValidator(_read_light)]

    def run(self, run: Run) -> None:
        change_surroundings(run, light=self.light)


class TemperatureStep(Action, keyword="temperature"):
    only_tells = True
    decides = ("air.temperature",)

    temperature: Annotated[int, Field(ge=-130, le=140)]

    def run(self, run: Run) -> None:
        change(run, unseen=replace(world(run).unseen, natural_temperature=self.temperature))
