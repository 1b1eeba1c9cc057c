"""Fits a case to the envoys who are sent."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from gravelight.cases.dealing import Clue
from gravelight.cases.shelf import frame, lore
from gravelight.engine.member import Member
from gravelight.engine.party import on_offer
from gravelight.engine.registry import vocabulary_of
from gravelight.storage.characters import Character
from gravelight.story.adventure import Adventure
from gravelight.story.loader import load
from gravelight.story.sources.providers import Memory
from gravelight.story.writer import as_toml

_CLUES_EACH = 2  # that an envoy's skills should bear on


@cache
def blank_case() -> Adventure:
    """Return an adventure with no story, to choose a party for before the case is written."""
    text = as_toml(frame()["blank"])
    return load(Path("case.toml"), vocabulary_of, Memory({"case.toml": text}))


def party_tables(party: Sequence[Member]) -> dict[str, Any]:
    """Suggest this party, and write down those of it who are not ready-made."""
    keys = blank_case().context.vocabulary.tables["characters"].key_names()
    characters = {
        member.id: {key: value for key, value in _table_of(member).items() if key in keys}
        for member in party
        if member.id not in on_offer(blank_case())
    }
    return {"party": [member.id for member in party], "characters": characters}


def skills_for(party: Sequence[Member], clues: Sequence[Clue], random: Random) -> dict[Clue, str]:
    """Say which of the party's skills makes short work of which clue.

    A clue's own `skills` come first. An envoy who has none of those gets clues of a fitting kind.
    """
    placed = [each for each in clues if each.telling.at or each.telling.by]
    known = [list(_table_of(member).get("skills", ())) for member in party]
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


def _table_of(member: Member) -> dict[str, Any]:
    return as_character(member).table


def as_character(member: Member) -> Character:
    return Character(blank_case().header.system, member)
