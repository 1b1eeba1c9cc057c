"""Choosing who plays."""

from collections.abc import Sequence

from gravelight.core.errors import GravelightError
from gravelight.core.names import counted
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure

USUAL_SIZE = 4


class PartyError(GravelightError):
    pass


def suggested_party(adventure: Adventure) -> list[str]:
    fewest, most = adventure.party_size
    ready_made = list(find_system(adventure.header.system).ready_made(adventure))
    return adventure.header.party or ready_made[: max(fewest, min(most, USUAL_SIZE))]


def gather(adventure: Adventure, party: Sequence[str | Member] | None) -> list[Member]:
    """`party` holds ready-made characters' names, or whole characters."""
    ready_made = find_system(adventure.header.system).ready_made(adventure)
    names = adventure.context.names["characters"]
    wanted = suggested_party(adventure) if party is None else party
    try:
        members = [ready_made[names.resolve(m)] if isinstance(m, str) else m for m in wanted]
    except ValueError as error:
        raise PartyError(str(error)) from None
    ids = [member.id for member in members]
    if twice := [id for id in ids if ids.count(id) > 1]:
        raise PartyError(f"the party names '{twice[0]}' twice")
    fewest, most = adventure.party_size
    if not fewest <= len(members) <= most:
        size = counted(most, "character")
        size = size if fewest == most else f"{fewest} to {size}"
        raise PartyError(f"{adventure.header.title} takes {size}, not {len(members)}")
    return members
