"""Finds a character who is written as a companion, but whom no step has join."""

import re
from collections.abc import Iterator

from gravelight.core.errors import Fault
from gravelight.engine.party import suggested_party
from gravelight.engine.people.cast import companions_of
from gravelight.story.load_result import LoadResult

_ASKED = re.compile(r"(?P<absent>\bnot\s+)?party\.includes\(\s*['\"]$")


def companions_who_never_join(loaded: LoadResult) -> Iterator[Fault]:
    """Leave alone a cast for the player to choose from, any of whom may rightly be asked after."""
    if loaded.faults:
        return
    adventure = loaded.adventure()
    named = adventure.header.party
    placed = {*named, *companions_of(adventure)}
    spare = [id for id in loaded.context.raw("characters") if id not in placed]
    if len(spare) > 1 and (named or len(spare) >= len(suggested_party(adventure))):
        return
    for id in spare:
        uses = (each.mention for each in loaded.names.references["characters", id])
        asked = (_ASKED.search(each.text[: each.part.start]) for each in uses if each.part)
        if any(found and (found["absent"] or not named) for found in asked):
            message = (
                f"the story asks whether '{id}' is in the party, but no step has them join, so "
                f'they are offered as a player\'s character; write join = "{id}" where they come '
                "in, or list them in 'party' at the top of the main file"
            )
            yield loaded.fault(("characters", id), "companion-never-joins", message)
