"""Turns one of SugarCube's widgets into a routine with parameters, where it can be one."""

import re
from collections.abc import Callable
from typing import Any

from gravelight.authoring.twee.parts import Ask, Include, Jump, Link, Part, Widget, runs_any
from gravelight.authoring.twee.scenes import Step, every_step
from gravelight.authoring.twee.variables import unused
from gravelight.core.safe_text import slug

_PLAIN = re.compile(r"(?:[\w,.'!?-]++ ?)*+")  # a parameter's text would be read for markup
_MOST_USES = 200  # each different use is a copy, and the loader limits those


class Routines:
    def __init__(self) -> None:
        self.tables: dict[str, dict[str, Any]] = {}
        self.uses: set[str] = set()

    def call(
        self,
        widget: Widget,
        translate: Callable[[list[Part]], list[Step] | None],
        *,
        may_speak: bool,
    ) -> Step | None:
        """Return the step that calls the widget, or None if it must be written out in place."""
        given = {f"arg{number}": each.value for number, each in enumerate(widget.arguments, 1)}
        use = f"{widget.name}{given}"
        if (
            runs_any(widget.template, Link, Jump, Include, Ask)
            or not all(_PLAIN.fullmatch(str(each)) for each in given.values())
            or (use not in self.uses and len(self.uses) >= _MOST_USES)
            or not (steps := translate(widget.template))
            or (not may_speak and any("say" in each for each in every_step(steps)))
        ):
            return None
        self.uses.add(use)
        id = self._id(slug(widget.name).strip("-") or "widget", given, steps)
        return {"call": id, "with": given} if given else {"call": id}

    def _id(self, name: str, given: dict[str, Any], steps: list[Step]) -> str:
        """Find or add the routine. A widget needs one for each set of types that it is given."""
        types = [*map(type, given.values())]
        for id, table in self.tables.items():
            if table["do"] == steps and [*map(type, table.get("params", {}).values())] == types:
                return id
        id = unused(name, self.tables, "-")
        self.tables[id] = {"params": given, "do": steps} if given else {"do": steps}
        return id
