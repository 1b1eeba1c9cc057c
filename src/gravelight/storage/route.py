"""The way that a game has come, for its map."""

from gravelight.storage.log import Log


def route_in(log: Log) -> list[str]:
    """The nodes entered, in order. A log that has been lost has only those since."""
    try:
        events = (event for entry in log.entries() for event in entry.get("events", ()))
        return [str(event["node"]) for event in events if event.get("type") == "scene"]
    except (AttributeError, KeyError, TypeError):  # good JSON, but no log
        return []
