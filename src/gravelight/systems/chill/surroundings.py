"""The light and the weather, as the player and a fight are told them."""

from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.story.clock import MONTHS, WEEKDAYS
from gravelight.systems.chill import characters, spawning
from gravelight.systems.chill.catalog import TERRAIN, WEATHER
from gravelight.systems.chill.rules import recovery, sky
from gravelight.systems.chill.rules.fight.state import Fight
from gravelight.systems.chill.rules.journeys.sight import HORIZON, LIGHTS, VEILS, Veil, seen
from gravelight.systems.chill.rules.journeys.state import INDOORS
from gravelight.systems.chill.rules.spells import Unseen
from gravelight.systems.chill.world import put, world

_OUTDOORS = "outdoors"
_ROOM = 24  # columns beside the clock, which leave half of the narrowest bar for the place


def weather(run: Run) -> str:
    return world(run).surroundings.weather or "clear"


def is_outdoors(run: Run) -> bool:
    return world(run).surroundings.terrain != INDOORS


def moon(run: Run) -> int:
    return spawning.fight_context(run.adventure).moon


def summary(run: Run) -> str:
    """Return the date, sky and weather to show by the clock. If short of room, drop the date."""
    now, beginning = run.state.clock, run.adventure.header.clock
    words = [weather(run).replace("-", " ")] if weather(run) != "clear" else []
    if beginning.day and run.adventure.header.shows_night and sky.is_night(now):
        words.insert(0, "full moon" if sky.under_a_full_moon(now, moon(run)) else "night")
    if beginning.day and not world(run).fight:
        today = beginning.date_at(now)
        date = f"{WEEKDAYS[today.weekday()][:3]} {today.day} {MONTHS[today.month - 1][:3]}"
        if len(" · ".join((date, *words))) <= _ROOM:
            words.insert(0, date)
    return " · ".join(words)


def _veils(run: Run) -> tuple[Veil, ...]:
    veil, cover = WEATHER[weather(run)].veil, TERRAIN[world(run).surroundings.terrain].sight
    return tuple(filter(None, (VEILS.get(veil), Veil(cover, cover) if cover else None)))


def _without_a_lamp(run: Run, *, outdoors: bool) -> int | None:
    now, light = run.state.clock, world(run).surroundings.light
    if light >= HORIZON or (outdoors and not sky.is_night(now)):
        return None
    if not outdoors:
        return light or None
    moonlit = WEATHER[weather(run)].starlit and sky.is_moonlit(now, moon(run))
    by_the_sky = LIGHTS["moonlight" if moonlit else "night"]
    return seen(min(light, by_the_sky or light), light, _veils(run)) if light else by_the_sky


def visibility(run: Run) -> int:
    outdoors, living = is_outdoors(run), [each for each in world(run).party if each.alive]
    lamps = [each for e in living for each in characters.kit_of(run, e).articles if each.light]
    natural = _without_a_lamp(run, outdoors=outdoors)
    setting, veils = ([_OUTDOORS], _veils(run)) if outdoors else ([], ())
    unseen = Unseen() if all(each.under("warded") for each in living) else world(run).unseen
    return unseen.sight(run.state.clock, natural, lamps, setting, veils) or HORIZON


def apply_to_fight(run: Run, fight: Fight) -> Fight:
    """Give a new fight the story's light and weather, and wake whoever has nodded off."""
    for envoy in world(run).party:
        if envoy.conditions:
            put(run, recovery.rouse(run, envoy))
    around = world(run).surroundings
    if not (around.weather or around.light or is_outdoors(run)):
        return fight
    outdoors = is_outdoors(run) or _OUTDOORS in fight.setting
    if fight.arena.sight is None:
        lit = replace(fight.arena, sight=_without_a_lamp(run, outdoors=outdoors))
        fight = replace(fight, arena=lit)
    if not outdoors:
        return fight
    setting = tuple(dict.fromkeys((*fight.setting, _OUTDOORS)))
    return replace(fight, setting=setting, veils=_veils(run))
