"""The way that a game has come, for its map."""

from gravelight.play.history import History
from gravelight.storage.log import Log


def route_in(log: Log) -> list[str]:
    """Return the nodes entered, in order; if the log has a gap, only those after it."""
    route: list[str] = []
    for turn in History(log).turns:
        if not turn.follows:
            route.clear()
        scenes = turn.of_type("scene", "return")
        route += (str(scene["node"]) for scene in scenes if "node" in scene)
    return route
