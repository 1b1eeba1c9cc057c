"""What the commands that deal in characters share."""

from collections.abc import Sequence
from pathlib import Path

import click

from gravelight.core.matching import loose, nearest
from gravelight.core.safe_text import printable
from gravelight.engine.party import CREATE, PartyError, recruiting, suggested_party
from gravelight.engine.system import Member
from gravelight.engine.wizard import dice_apart
from gravelight.storage.characters import Character, is_a_file, read_for
from gravelight.storage.roster import Roster
from gravelight.story.adventure import Adventure
from gravelight.story.sources.paths import named

Party = list[str | Member]


def party_from_option(
    adventure: Adventure, listed: str | None, roster: Roster | None = None
) -> Party:
    """Read `--party`. Someone on the roster goes in place of a ready-made one of that id."""
    system = adventure.header.system
    names = [name.strip() for name in listed.split(",")] if listed else suggested_party(adventure)
    own = roster.read().available_for(adventure) if roster else {}
    known = {loose(member.name): member for member in reversed(own.values())}
    known |= {loose(id): member for id, member in own.items()}

    ready_made = adventure.context.names["characters"]

    def find(name: str) -> str | Member:
        if is_a_file(name):
            return warned_of(read_for(system, named(Path(), name))).member
        if name == CREATE:
            return name
        id = ready_made.find(name)
        if id is None and loose(name) not in known and (near := nearest(name, own)):
            raise PartyError(f"there is no character '{printable(name)}'; did you mean '{near}'?")
        return own.get(id, id) if id else known.get(loose(name), name)

    return list(map(find, names))


def warned_of(character: Character) -> Character:
    for objection in character.objections:
        click.echo(objection, err=True)
    return character


def made_at_random(adventure: Adventure, party: Party, seed: int) -> Party:
    return recruiting(adventure, party, dice_apart(seed), at_random=True).result


def enlisted(
    adventure: Adventure, asked: Party, made: Sequence[str | Member], roster: Roster
) -> Party:
    """Put those who have just been made on the roster, and return the party."""
    return [
        each
        if isinstance(each, str) or each in asked
        else roster.enlist(Character(adventure.header.system, each)).member
        for each in made
    ]
