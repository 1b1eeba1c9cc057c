"""Gives each place a floor and a cell. Neither depends on what is found later, so none moves."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gravelight.core.maps.atlas import Cell
from gravelight.engine.places.arranging import Plan, Tie, arrange, most_tied_first
from gravelight.engine.places.index import PlaceIndex
from gravelight.engine.places.travels import Travels
from gravelight.story.validation.schema import place_key

# With more places, one game sees too few of them to gain by a plan of the whole.
_MOST_PLANNED_WHOLE = 60
_EFFORT = 900  # plans kept, times places: about a tenth of a second, once


class Site(NamedTuple):
    floor: str | None  # none for the sheet that holds whatever is on no floor
    cell: Cell
    is_by_hand: bool


def lay_out(travels: Travels) -> dict[str, Site]:
    """Give each place found a site on the map, in the order of finding."""
    if len(travels.places.names) > _MOST_PLANNED_WHOLE:
        sites = _sites(travels, list(_first_ties(travels)), breadth=1)
    else:
        sites = _whole_plan(travels.places)
    return {place: sites[place] for place in travels.found}


@lru_cache(maxsize=1)
def _whole_plan(places: PlaceIndex) -> dict[str, Site]:
    travels = Travels.everywhere(places)
    return _sites(travels, list(_all_ties(travels)), _EFFORT // max(1, len(travels.found)))


def _sites(travels: Travels, ties: list[Tie], breadth: int) -> dict[str, Site]:
    by_hand: dict[str | None, Plan] = defaultdict(dict)
    floor_of: dict[str | None, str | None] = {}
    for id, floor in travels.places.adventure.floors.items():
        for y, row in enumerate(floor.plan):
            by_hand[id] |= {(x, y): place_key(name) for x, name in enumerate(row) if name}
        floor_of |= dict.fromkeys([*map(place_key, floor.places), *by_hand[id].values()], id)
    for place, discovery in travels.found.items():
        floor_of.setdefault(place, floor_of.get(discovery.origin))
    sites = {}
    for on in set(floor_of.values()):
        fixed = set(by_hand[on].values())
        loose = [place for place in travels.found if floor_of[place] == on and place not in fixed]
        order = most_tied_first(fixed, loose, ties) if breadth > 1 else loose
        for cell, place in arrange(by_hand[on], order, ties, breadth).items():
            sites[place] = Site(on, cell, place in fixed)
    return sites


def _first_ties(travels: Travels) -> Iterator[Tie]:
    for place, discovery in travels.found.items():
        if discovery.origin:
            bearing = next((way.bearing for way in discovery.ways if way.bearing), None)
            yield Tie(discovery.origin, place, bearing)


def _all_ties(travels: Travels) -> Iterator[Tie]:
    bearings = {(start, end): bearing for start, end, bearing in _first_ties(travels)}
    for place in travels.found:
        for way in travels.ways_from(place):
            for end in sorted(way.ends & travels.found.keys() - {place}):
                bearings[place, end] = bearings.get((place, end)) or way.bearing
    return (Tie(*pair, bearing) for pair, bearing in bearings.items())
