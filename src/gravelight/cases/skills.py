"""Gives each envoy's skills some clues to bear on."""

from collections.abc import Sequence
from random import Random
from typing import Any

from gravelight.cases.dealing import Clue
from gravelight.cases.party import as_character
from gravelight.cases.shelf import lore
from gravelight.engine.member import Member

_CLUES_EACH = 2  # that an envoy's skills should bear on


def skills_for(party: Sequence[Member], clues: Sequence[Clue], random: Random) -> dict[Clue, str]:
    """Say which of the party's skills makes short work of which clue.

    A clue's own `skills` come first. An envoy who has none of those gets clues of a fitting kind.
    """
    placed = [each for each in clues if each.telling.at or each.telling.by]
    known = [list(as_character(member).table.get("skills", ())) for member in party]
    chosen: dict[Clue, str] = {}
    for clue in placed:
        if apt := [each for each in clue.telling.skills if any(each in own for own in known)]:
            chosen[clue] = apt[0]
    for own in known:
        for clue in placed:
            apt = [each for each in own if each in lore().skills[_kind_of(clue)]]
            is_idle = sum(each in own for each in chosen.values()) < _CLUES_EACH
            if apt and is_idle and clue not in chosen:
                chosen[clue] = random.choice(apt)
    return chosen


def _kind_of(clue: Clue) -> Any:
    return "told" if clue.telling.by else "read" if clue.telling.at == "archive" else "seen"
