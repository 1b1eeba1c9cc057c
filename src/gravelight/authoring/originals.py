"""Leads from the copies that are made for `with` back to what the author wrote."""

from gravelight.engine.state import Path, Place
from gravelight.story.adventure import Adventure, owner_id


def written_nodes(adventure: Adventure) -> list[str]:
    """List the nodes, without the copies."""
    return [id for id in adventure.nodes if ("nodes", id) not in adventure.source_map.originals]


def original_node(adventure: Adventure, id: str) -> str:
    return adventure.source_map.original_of("nodes", id)


def original_owner(adventure: Adventure, owner: str) -> str:
    """Return the node, choice or routine that this owner is a copy of, or else itself."""
    if not adventure.source_map.originals or owner not in adventure.owners:
        return owner
    section, id, *choice = adventure.owners[owner].path
    id = adventure.source_map.original_of(str(section), str(id))
    # A choice goes by its position, since a parameter can change its key.
    key = list(adventure.nodes[id].keyed_choices)[int(choice[-1])] if choice else None
    return owner_id(str(section), id, key)


def original_place(adventure: Adventure, place: Place) -> Place:
    """Do the same for a branch within an owner's steps."""
    if isinstance(place, str):
        return original_owner(adventure, place)
    owner, path = place
    if (original := original_owner(adventure, owner)) == owner:
        return place
    found: Path = ()
    copied, written = (list(adventure.owners[each].steps) for each in (owner, original))
    for index, name in path:
        branches = copied[index].branches()
        pairs = dict(zip(branches, written[index].branches().items(), strict=False))
        if name not in pairs:  # a parameter has made two of the original's branches into one
            return place
        found += ((index, pairs[name][0]),)
        copied, written = list(branches[name]), list(pairs[name][1])
    return original, found
