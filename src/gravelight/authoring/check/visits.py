"""Finds a `back` with no visit to end, and a visit that does not come back or has no way on."""

from collections import defaultdict
from collections.abc import Iterator

from gravelight.authoring.check.survey import lists_of_steps
from gravelight.core.errors import Fault
from gravelight.engine.steps.visits import Visit
from gravelight.story.adventure import Adventure
from gravelight.story.load_result import LoadResult
from gravelight.story.reachability import reachable
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.steps import LEADS_TO, walk


def faults_of_visits(loaded: LoadResult) -> Iterator[Fault]:
    """Check an adventure that has loaded whole: a faulty node might be the one that goes back."""
    if loaded.faults:
        return
    links: dict[KeyPath, list[KeyPath]] = defaultdict(list)  # those that make no visit
    going_back: dict[KeyPath, KeyPath] = {}  # where in each entry
    visiting = []
    for path, steps in lists_of_steps(loaded):
        for index, top in enumerate(steps):
            place = (*path, "do", index, top.keyword)
            for step in walk([top]):
                for verb, id in step.effects():
                    if verb == "goes back":
                        going_back.setdefault(path[:2], place)
                    elif verb == "visits":
                        visiting.append((place, id, isinstance(step, Visit)))
                    elif verb in LEADS_TO:
                        links[path[:2]].append((LEADS_TO[verb], id))
    if visiting or going_back:
        adventure = loaded.adventure()
        yield from _backs_outside_visits(adventure, links, going_back)
        for place, id, is_by_name in visiting:
            yield from _fruitless_visit(adventure, links, place, id, is_by_name)


def _backs_outside_visits(
    adventure: Adventure, links: dict[KeyPath, list[KeyPath]], going_back: dict[KeyPath, KeyPath]
) -> Iterator[Fault]:
    header = adventure.header
    roots: list[KeyPath] = [
        ("nodes", id) for id in (header.start, header.lost, header.refuge) if id
    ]
    before = reachable(links, roots)
    for entry in filter(before.__contains__, going_back):
        source = before[entry]
        while source and source[1] in adventure.within_visits and before[source]:
            source = before[source]
        way = f"from '{source[1]}' by 'goto'" if source else "at its start"
        message = f"play can come here {way}, with no visit to go back from; use 'visit'"
        yield adventure.source_map.fault(going_back[entry], message, code="back-without-visit")


def _fruitless_visit(
    adventure: Adventure,
    links: dict[KeyPath, list[KeyPath]],
    place: KeyPath,
    id: str,
    is_by_name: bool,
) -> Iterator[Fault]:
    source_map, name = adventure.source_map, adventure.source_map.original_of("nodes", id)
    if id not in adventure.within_visits:
        # A node of a deck may well take play somewhere else for good.
        if is_by_name and not adventure.nodes[id].deck:
            message = (
                f"this visit never comes back: nothing in '{name}', or after it, has 'back = true'"
            )
            yield source_map.fault(place, message, code="visit-never-returns")
    elif place[0] == "nodes" and place[2] == "do" and not links.get(place[:2]):
        node = adventure.nodes[str(place[1])]
        if not (node.choices or node.ending or place[1] in adventure.within_visits):
            message = "when this visit comes back, there is no way on; add 'choices' or a 'goto'"
            yield source_map.fault(place, message, code="no-way-out")
