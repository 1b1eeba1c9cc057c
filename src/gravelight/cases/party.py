"""Who can be sent on a case, and how they are written into it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from gravelight.cases.shelf import frame, victorian_envoys
from gravelight.engine.member import Member
from gravelight.engine.party import USUAL_SIZE, on_offer, suggested_party
from gravelight.engine.registry import vocabulary_of
from gravelight.storage.case_files import Era
from gravelight.storage.characters import Character
from gravelight.story.adventure import Adventure
from gravelight.story.loader import load
from gravelight.story.sources.providers import Memory
from gravelight.story.writer import as_toml


@cache
def blank_case() -> Adventure:
    """Return an adventure with no story, to choose a party for before the case is written."""
    text = as_toml({**frame()["blank"], "characters": victorian_envoys()})
    return load(Path("case.toml"), vocabulary_of, Memory({"case.toml": text}))


def usual_party(era: Era) -> list[str]:
    return (
        list(victorian_envoys())[:USUAL_SIZE]
        if era == "victorian"
        else suggested_party(blank_case())
    )


def eras_of(party: Sequence[Member]) -> set[Era]:
    """Return the eras of its ready-made envoys. Anyone else is at home in either."""
    ids = {member.id for member in party} & set(on_offer(blank_case()))
    return {"victorian" if id in victorian_envoys() else "modern" for id in ids}


def party_tables(party: Sequence[Member]) -> dict[str, Any]:
    """Suggest this party, and write down those of it whom the rule system does not know."""
    keys = blank_case().context.vocabulary.tables["characters"].key_names()
    characters = {
        member.id: {key: value for key, value in as_character(member).table.items() if key in keys}
        for member in party
        if member.id not in on_offer(blank_case())
    }
    characters |= {e.id: victorian_envoys()[e.id] for e in party if e.id in victorian_envoys()}
    return {"party": [member.id for member in party], "characters": characters}


def as_character(member: Member) -> Character:
    return Character(blank_case().header.system, member)
