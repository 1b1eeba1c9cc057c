"""Finds a `back` with no visit to end, and a visit that does not come back or has no way on."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

from gravelight.authoring.check.loops import is_certain
from gravelight.authoring.check.survey import Survey, lists_of_steps
from gravelight.core.errors import Fault
from gravelight.engine.attempts.scopes import routines_by_node
from gravelight.engine.steps.flow import Goto
from gravelight.engine.steps.visits import Draw, Visit
from gravelight.story.adventure import Adventure
from gravelight.story.load_result import LoadResult
from gravelight.story.reachability import reachable, reverse
from gravelight.story.sources.positions import KeyPath
from gravelight.story.validation.steps import LEADS_TO, walk

Links = dict[KeyPath, list[KeyPath]]


def faults_of_visits(loaded: LoadResult, survey: Survey) -> Iterator[Fault]:
    """Check an adventure that has loaded whole: a faulty node might be the one that goes back."""
    if loaded.faults or not survey.has_visits:
        return
    links: Links = defaultdict(list)  # those that make no visit
    going_back: dict[KeyPath, KeyPath] = {}  # where in each entry
    visiting = []
    cards: set[str] = set()  # drawn with steps still to come
    taken: set[str] = set()  # items, by steps other than their own
    for path, steps in lists_of_steps(loaded):
        for index, top in enumerate(steps):
            place = (*path, "do", index, top.keyword)
            for step in walk([top]):
                if isinstance(step, Draw) and index + 1 < len(steps):
                    cards.update(step.cards)
                for verb, id in step.effects():
                    if verb == "goes back":
                        going_back.setdefault(path[:2], place)
                    elif verb == "visits":
                        visiting.append((place, id, isinstance(step, Visit)))
                    elif verb == "takes" and path != ("items", id):
                        taken.add(id)
                    elif verb in LEADS_TO:
                        links[path[:2]].append((LEADS_TO[verb], id))
        written = loaded.written_at(path)
        if "goto" in written and written.get("do", [])[-1:] == [{"back": True}]:
            message = "this 'goto' is never reached, as 'back' comes first; keep one of them"
            yield loaded.source_map.fault((*path, "goto"), message, code="conflicting-keys")
    adventure = loaded.adventure()
    for node, routines in routines_by_node(adventure):
        links["nodes", node] += (("routines", id) for id in routines)
    ways_in = adventure.header.start, adventure.header.lost, adventure.header.refuge
    roots: list[KeyPath] = [("nodes", id) for id in ways_in if id]
    outside = reachable(links, roots)  # of any visit
    visited = {("nodes", loaded.source_map.original_of("nodes", id)) for _, id, _ in visiting}
    yield from _backs_outside_visits(loaded, links, outside, going_back, visited)
    yield from _items_that_go_back(adventure, taken)
    for id in cards:
        yield from _card_that_cuts_short(adventure, outside, id)
    for place, id, is_by_name in visiting:
        yield from _fruitless_visit(adventure, links, place, id, is_by_name)


def _backs_outside_visits(
    loaded: LoadResult,
    links: Links,
    outside: Mapping[KeyPath, KeyPath | None],
    going_back: Mapping[KeyPath, KeyPath],
    visited: Collection[KeyPath],
) -> Iterator[Fault]:
    """Blame the link by which play enters each scene, or else the `back` itself."""
    endings: list[KeyPath] = [("nodes", id) for id, n in loaded.tables["nodes"].items() if n.ending]
    can_end = reachable(reverse(links), endings)
    for entry in filter(outside.__contains__, going_back):
        way = [entry]
        while source := outside[way[-1]]:
            way.append(source)
        places: list[KeyPath] = []
        for source, scene in pairwise(reversed(way)):
            is_closed = scene not in can_end and (source in can_end or scene in going_back)
            if scene[0] == "nodes" and (scene in visited or is_closed):
                name = loaded.source_map.original_of("nodes", str(scene[1]))
                message = (
                    f"this goes to '{name}' for good, so the 'back' in that scene has no visit "
                    f"to end; write visit = \"{name}\", or end the scene with a 'goto'"
                )
                places = _links_between(loaded, source, scene)
                break
        if not places:
            places = [going_back[entry]]
            how = f"by 'goto' from '{way[1][1]}'" if way[1:] else "at its start"
            message = (
                f"play can come here {how}, with no visit to go back from; "
                "come here by 'visit', or leave by 'goto'"
            )
        for place in places:
            yield loaded.source_map.fault(place, message, code="back-without-visit")


def _items_that_go_back(adventure: Adventure, taken: Collection[str]) -> Iterator[Fault]:
    """Find a `back` in an item that nothing keeps the party from using outside a visit."""
    message = (
        "this item can be used anywhere, even with no visit to go back from; "
        "give it a 'when' that holds only in the scene"
    )
    for id, item in adventure.items.items():
        for index, step in enumerate(() if item.when or id in taken else item.do):
            if step.keyword == "back" and is_certain(step):
                place = ("items", id, "do", index, "back")
                yield adventure.source_map.fault(place, message, code="back-without-visit")


def _links_between(loaded: LoadResult, source: KeyPath, node: KeyPath) -> list[KeyPath]:
    """Find each place where `source` goes to the node, other than by a visit."""
    references = loaded.names.references["nodes", str(node[1])]
    going = (each for each in references if each.entry == source and not each.mention.part)
    going = (each for each in going if each.key not in ("visit", "forget"))
    return [path for each in going for path, _, _ in loaded.names.places(each)]


def _card_that_cuts_short(
    adventure: Adventure, outside: Collection[KeyPath], id: str
) -> Iterator[Fault]:
    """Warn of a drawn node that jumps into the main story, unless that only leads to an ending."""
    onward: list[str] = []
    node = adventure.nodes[id]
    while isinstance(node.goto, Goto) and node.goto.goto not in onward:
        onward.append(node.goto.goto)
        node = adventure.nodes[onward[-1]]
    rejoins = onward and ("nodes", onward[0]) in outside and not node.ending
    if rejoins and id not in adventure.within_visits:
        message = (
            "this 'goto' drops the steps after the 'draw' that led here; write back = true to go "
            f'on with them, or do = [{{ goto = "{onward[0]}" }}] if they are meant to be dropped'
        )
        yield adventure.source_map.fault(("nodes", id, "goto"), message, code="visit-never-returns")


def _fruitless_visit(
    adventure: Adventure,
    links: Links,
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
