"""Puts a floor's places on a grid so that its lines are short, by a beam search."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import nsmallest
from itertools import count, product
from typing import NamedTuple

from gravelight.core.maps.atlas import Cell

_COLUMNS, _ROWS = 4, 5  # as many boxes as fit on a small screen
_SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))
# What each fault costs, in cells of distance.
_ASTRAY, _ASKEW, _IN_THE_WAY, _EXTRA_COLUMN, _EXTRA_ROW, _NEW_ROW = 4, 0.5, 0.3, 0.9, 0.4, 0.05

Plan = dict[Cell, str]


class Tie(NamedTuple):
    start: str
    end: str
    bearing: Cell | None


def arrange(fixed: Plan, places: Sequence[str], ties: Iterable[Tie], breadth: int) -> Plan:
    """Add the places to the plan in order, keeping the best `breadth` plans at each step."""
    pulls: dict[str, list[tuple[str, Cell | None]]] = defaultdict(list)
    for start, end, bearing in ties:
        pulls[end].append((start, bearing))
        pulls[start].append((end, bearing and (-bearing[0], -bearing[1])))
    beam = [(0.0, fixed)]
    for place in places:
        tries = (
            (cost + extra, index, rank, cell)
            for index, (cost, plan) in enumerate(beam)
            for rank, (extra, cell) in enumerate(_options(plan, pulls[place], breadth > 1))
        )
        best = nsmallest(breadth, tries)
        beam = [(cost, {**beam[index][1], cell: place}) for cost, index, _, cell in best]
    return beam[0][1]


def most_tied_first(fixed: Iterable[str], places: Sequence[str], ties: Sequence[Tie]) -> list[str]:
    """Order the places so that each ring is closed early, while there is still room to."""
    done, waiting = dict.fromkeys(fixed), list(places)

    def pull(place: str) -> int:
        held = (tie for tie in ties if place in tie[:2] and (tie.start in done or tie.end in done))
        return sum(2 if tie.bearing else 1 for tie in held)

    while waiting:
        waiting.remove(place := max(waiting, key=pull))
        done[place] = None
    return [place for place in done if place in places]


def _options(
    plan: Plan, pulls: Sequence[tuple[str, Cell | None]], spaced: bool
) -> Iterator[tuple[float, Cell]]:
    cells: Mapping[str, Cell] = {place: cell for cell, place in plan.items()}
    anchors = [(cells[other], bearing) for other, bearing in pulls if other in cells]
    near = dict.fromkeys(cell for cell, _ in anchors) or {(0, 0): None}
    columns, rows = {x for x, _ in plan}, {y for _, y in plan}
    wider = _EXTRA_COLUMN * max(0, len(columns) + 1 - _COLUMNS)
    taller = _EXTRA_ROW if len(rows) >= _ROWS else _NEW_ROW
    for x, y in _free_around(plan, near):
        cost = sum(_strain(x - at[0], y - at[1], bearing) for at, bearing in anchors)
        cost += wider * (x not in columns) + taller * (y not in rows)
        if spaced:
            cost += _IN_THE_WAY * sum((x + a, y + b) in plan for a, b in _SIDES)
        yield cost, (x, y)


def _free_around(plan: Plan, near: Iterable[Cell]) -> Iterable[Cell]:
    for reach in count(1) if plan else [0]:
        steps = list(product(range(reach, -reach - 1, -1), repeat=2))
        around = ((x + east, y + south) for x, y in near for south, east in steps)
        if free := dict.fromkeys(cell for cell in around if cell not in plan):
            break
    return free


def _strain(east: int, south: int, bearing: Cell | None) -> float:
    length = abs(east) + abs(south)
    cost = length + (length > 1) + _ASKEW * bool(east and south)
    if bearing:
        for way, gone in zip(bearing, (east, south), strict=True):
            cost += _ASTRAY * (way * gone <= 0) if way else _ASKEW * bool(gone)
    return cost
