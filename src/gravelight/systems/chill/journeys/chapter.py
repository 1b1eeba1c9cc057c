"""The steps and built-ins for weather, travel and hazards."""

from collections.abc import Iterator

from gravelight.core.prompts import Option
from gravelight.engine import choices
from gravelight.engine.run import Run
from gravelight.story.vocabulary import Builtin
from gravelight.systems.chill import remedies, surroundings
from gravelight.systems.chill.builtins import count_living, of_actor
from gravelight.systems.chill.catalog import TRAVEL_NAMES
from gravelight.systems.chill.chapter import Chapter
from gravelight.systems.chill.journeys import bed_rest, belongings
from gravelight.systems.chill.rules import sky
from gravelight.systems.chill.rules.journeys import driving
from gravelight.systems.chill.world import world


def _nights_to_full_moon(run: Run) -> int:
    return sky.nights_to_full_moon(run.state.clock, surroundings.moon(run))


def _interludes(run: Run) -> Iterator[Option]:
    for waiting in remedies.for_waiting_out(run):  # at any other time, it is there to be asked for
        if not choices.any_open(run, run.script[run.state.node or ""]):
            yield waiting
    safe = run.node.safe
    if safe is not False:
        yield from belongings.after_a_death(run)
    if safe and any(envoy.present for envoy in world(run).party):
        yield from bed_rest.interludes(run)
        yield from belongings.when_safe(run)


CHAPTER = Chapter(
    "glossary-journeys.toml",
    steps={
        "weather": "journeys.scenery:WeatherStep",
        "terrain": "journeys.scenery:TerrainStep",
        "light": "journeys.scenery:LightStep",
        "temperature": "journeys.scenery:TemperatureStep",
        "travel": "journeys.travel:TravelStep",
        "drive": "journeys.driving:DriveStep",
        "chase": "journeys.chase:ChaseStep",
        "crash": "journeys.driving:CrashStep",
        "vigil": "journeys.long_waits:VigilStep",
        "exposure": "journeys.long_waits:ExposureStep",
        "fall": "journeys.hazards:FallStep",
        "fire": "journeys.hazards:FireStep",
        "smoke": "journeys.hazards:SmokeStep",
        "catastrophe": "journeys.hazards:CatastropheStep",
        "poison": "journeys.hazards:PoisonStep",
        "disease": "journeys.hazards:DiseaseStep",
        "doctor": "journeys.bed_rest:DoctorStep",
        "bed_rest": "journeys.bed_rest:BedRestStep",
    },
    builtins={
        "clock.nights_to_full_moon": Builtin(int, _nights_to_full_moon),
        "air.weather": Builtin(str, lambda run: surroundings.weather(run).replace("-", " ")),
        "air.visibility": Builtin(int, surroundings.visibility),
        "weather_is": Builtin(bool, lambda run, id: surroundings.weather(run) == id, "weathers"),
        "party.outdoors": Builtin(bool, surroundings.is_outdoors),
        "party.drowsy": count_living(lambda envoy: envoy.drowsy),
        "party.stupor": count_living(lambda envoy: envoy.willpower == 0),
        "actor.driving": of_actor(int, driving.capability),
    },
    names=TRAVEL_NAMES,
    routines=bed_rest.ROUTINES | belongings.ROUTINES,
    interludes=_interludes,
    # The hurt and the dead are the foundation's to notice.
    at_ease=lambda run: not (run.node.safe and any(belongings.when_safe(run))),
)
