"""Finds a character who is written as a companion, but whom no step has join."""

import re
from collections.abc import Iterator

from gravelight.core.errors import Fault
from gravelight.core.matching import words_of
from gravelight.engine.party import suggested_party
from gravelight.engine.people.cast import companions_of
from gravelight.story.load_result import LoadResult
from gravelight.story.references import Reference

_ASKED = re.compile(r"(?P<absent>\bnot\s+)?party\.includes\(\s*['\"]$")


def companions_who_never_join(loaded: LoadResult) -> Iterator[Fault]:
    """Any of a cast that the player chooses from may rightly be asked after, but not invited."""
    if loaded.faults:
        return
    adventure = loaded.adventure()
    named = adventure.header.party
    placed = {*named, *companions_of(adventure)}
    spare = [id for id in loaded.context.raw("characters") if id not in placed]
    is_a_cast = len(spare) > 1 and (named or len(spare) >= len(suggested_party(adventure)))
    for id in spare:
        references = loaded.names.references["characters", id]
        uses = (e.mention for e in references if not is_a_cast or _invites(e, loaded))
        asked = (_ASKED.search(each.text[: each.part.start]) for each in uses if each.part)
        if any(found and (found["absent"] or not named) for found in asked):
            message = (
                f"the story asks whether '{id}' is in the party, but no step has them join, so "
                f'they are offered as a player\'s character; write join = "{id}" where they come '
                "in, or list them in 'party' at the top of the main file"
            )
            yield loaded.fault(("characters", id), "companion-never-joins", message)


def _invites(use: Reference, loaded: LoadResult) -> bool:
    """Whether it is the `when` of a choice that names the character, and needs them absent."""
    id, table = use.mention.id, use.table
    if use.key != "when" or not use.mention.text.lstrip().startswith("not party.includes"):
        return False
    name = str(loaded.context.raw("characters", id).get("name", id))
    words = {word for word in words_of(name) if len(word) > 2} - {"the"}
    return not words.isdisjoint(words_of(str(table.get("text", ""))))
