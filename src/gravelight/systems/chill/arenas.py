"""The [arenas.ID] table: a map drawn in characters."""

from collections.abc import Iterator
from functools import cached_property
from textwrap import dedent
from typing import Annotated, Any

from pydantic import Field, PlainValidator

from gravelight.story.validation.fields import Line, pick_word
from gravelight.story.validation.tables import Problem, Table
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.rules.fight import arena as marks
from gravelight.systems.chill.rules.fight.arena import Arena, Thing
from gravelight.systems.chill.rules.journeys.sight import LIGHTS

WIDEST_MAP = 125  # squares each way: room for a plain room at the longest distance


def _sight(raw: Any) -> int | None:
    return raw if type(raw) is int and raw > 0 else LIGHTS[pick_word(raw, LIGHTS)]


def _rows(drawing: str) -> tuple[str, ...]:
    return tuple(row.rstrip() for row in dedent(drawing).strip("\n").rstrip().split("\n"))


class ThingTable(Table):
    noun = "a thing"

    mark: str
    name: Line


class ArenaTable(Table):
    noun = "an arena"

    map: str
    light: Annotated[int | None, PlainValidator(_sight)] = None
    things: dict[str, ThingTable] = Field(default_factory=dict)

    @cached_property
    def arena(self) -> Arena:
        things = tuple(Thing(id, each.name, each.mark) for id, each in self.things.items())
        return Arena(_rows(self.map), things, self.light)

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        if not isinstance(raw.get("map"), str):
            return
        rows, letters = _rows(raw["map"]), []
        for id, thing in raw["things"].items() if isinstance(raw.get("things"), dict) else ():
            mark = thing.get("mark") if isinstance(thing, dict) else None
            if isinstance(mark, str):
                if not (len(mark) == 1 and "A" <= mark <= "Z") or mark in letters:
                    message = "a mark is a capital letter of its own"
                    yield Problem(("things", id, "mark"), message, code="bad-value")
                elif mark not in raw["map"]:
                    message = f"there is no '{mark}' on the map"
                    yield Problem(("things", id, "mark"), message, code="bad-value")
                letters.append(mark)
        yield from _drawing_faults(rows, [*marks.TERRAIN, " ", *letters])


def _drawing_faults(rows: tuple[str, ...], allowed: list[str]) -> Iterator[Problem]:
    if max(len(rows), *map(len, rows)) > WIDEST_MAP:
        message = f"a map can be at most {WIDEST_MAP} squares each way"
        yield Problem(("map",), message, code="bad-value")
        return
    for row in rows:
        for mark in dict.fromkeys(mark for mark in row if mark not in allowed):
            hint = "list it under 'things'" if mark.isupper() else f"use {' '.join(marks.TERRAIN)}"
            message = f"{mark!r} means nothing on a map; {hint}"
            yield Problem(("map",), message, near=row.strip(), code="bad-value")
    for mark in (marks.PARTY_START, marks.FOES_START):
        if mark not in "".join(rows):
            message = f"the map needs a '{mark}' {marks.TERRAIN[mark]}"
            yield Problem(("map",), message, code="bad-value")
