"""Gives each passage a node's id, and each link somewhere to go."""

import re
from collections.abc import Iterable

from gravelight.authoring.twee.passages import Spot
from gravelight.authoring.twee.scenes import BACK, UNDONE, Scene
from gravelight.authoring.twee.terms import NOWHERE, PREVIOUS, UNDO, Term, Unsupported
from gravelight.authoring.twee.variables import unused
from gravelight.authoring.twee.widgets import Routines
from gravelight.core.safe_text import slug

_ALREADY_AN_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,79}")


class NodeIds:
    def __init__(self, names: Iterable[str]) -> None:
        names = list(names)
        self.ids = {name: name for name in names if _ALREADY_AN_ID.fullmatch(name)}
        self.taken = set(self.ids)
        for name in names:
            self.ids[name] = self.ids.get(name) or self.new_id(name)
        self.added: dict[str, Scene] = {}  # by the name that links use
        self.routines = Routines()

    def new_id(self, name: str) -> str:
        id = unused(slug(name).strip("-") or "scene", self.taken, "-")
        self.taken.add(id)
        return id

    def find(self, target: Term, spot: Spot) -> tuple[str, str]:
        """Return a passage's node id, and what to tell the author if the node had to be made up."""
        if target in (PREVIOUS, UNDO):
            return BACK if target == PREVIOUS else UNDONE, ""
        if target == NOWHERE:
            return self.the_end(spot), ""
        name = str(target.value).strip()
        if target.op != "value":
            raise Unsupported("where it leads is worked out during play")
        if name in self.ids:
            return self.ids[name], ""
        if not name or re.match(r"\w+://|mailto:", name):
            raise Unsupported("it leads out of the story" if name else "it names no passage")
        id = self._ending(name, name, "This part has not been written yet.", spot)
        return id, f"there is no passage '{name}' to go to, so the ending '{id}' stands in for it"

    def the_end(self, spot: Spot) -> str:
        return self._ending("", "the end", "The story ends here.", spot)

    def _ending(self, key: str, name: str, text: str, spot: Spot) -> str:
        if key not in self.added:
            scene = Scene(self.new_id(name), spot, text=text, ending="other")
            scene.remarks.append("Added by the import.")
            self.added[key] = scene
        return self.added[key].id
