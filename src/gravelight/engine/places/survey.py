"""The map as the party knows it now."""

from collections import defaultdict
from collections.abc import Sequence

from gravelight.core.maps.atlas import Atlas, Room, Slope, Stair, Storey
from gravelight.engine.places.index import gazetteer_of
from gravelight.engine.places.layout import lay_out
from gravelight.engine.places.travels import Travels
from gravelight.engine.places.untaken import untaken_ways
from gravelight.engine.run import Run


def survey(run: Run, route: Sequence[str] = ()) -> Atlas:
    """Map the places found. `route` is the nodes entered, in order, as far back as is known."""
    trial, floors = run.what_if(), run.adventure.floors
    places = gazetteer_of(run.adventure)
    travels = Travels.of_party(places, trial.state, route)
    sites = lay_out(travels)
    floor_of = {place: site.floor for place, site in sites.items()}
    levels = {None: 0} | {id: floor.level for id, floor in floors.items()}
    titles = {None: ""} | {id: floor.name for id, floor in floors.items()}
    age = {place: index for index, place in enumerate(sites)}

    links: dict[str | None, list[list[str]]] = defaultdict(list)
    stairs: dict[str, list[Stair]] = defaultdict(list)
    for pair in travels.joined:
        older, newer = ends = sorted(pair, key=age.__getitem__)
        if floor_of[older] == floor_of[newer]:
            links[floor_of[older]].append(ends)
            continue
        for near, far in ((older, newer), (newer, older)):
            slope = _slope(levels[floor_of[far]] - levels[floor_of[near]])
            stairs[near].append(Stair(slope, places.names[far], titles[floor_of[far]]))

    rooms: dict[str | None, dict[str, Room]] = defaultdict(dict)
    for place, (floor, cell, is_by_hand) in sites.items():
        untaken = tuple(dict.fromkeys(untaken_ways(trial, travels, place)))
        name, here = places.names[place], place == travels.here
        rooms[floor][place] = Room(name, cell, here, tuple(stairs[place]), untaken, is_by_hand)
    return Atlas(
        tuple(
            Storey(titles[id], tuple(on.values()), tuple((on[a], on[b]) for a, b in links[id]))
            for id, on in sorted(rooms.items(), key=lambda each: levels[each[0]])
        )
    )


def _slope(rise: int) -> Slope:
    return "up" if rise > 0 else "down" if rise < 0 else "across"
