"""The party as plain data, for `run --json`, a flow's `[expect]` and the pytest fixtures."""

from typing import Any

from gravelight.core.views import Status
from gravelight.engine.game import Game


def as_data(status: Status) -> dict[str, Any]:
    return {
        "name": status.name,
        **{gauge.id: gauge.value for gauge in status.gauges},
        "conditions": list(status.conditions),
        "gear": list(status.gear),
    }


def party_of(game: Game) -> dict[str, dict[str, Any]]:
    """Return each of the party by id, the dead too."""
    members, carried = {member.id: member for member in game.members}, game.carried
    return {
        status.id: as_data(status) | {"alive": member.alive, "items": carried[status.id]}
        for status in game.statuses()
        if (member := members.get(status.id))
    }
