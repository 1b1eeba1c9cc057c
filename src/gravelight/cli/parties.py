"""What the commands that deal in characters share."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from gravelight.cli import streams
from gravelight.core.matching import loose, nearest
from gravelight.core.safe_text import printable
from gravelight.engine.party import CREATE, PartyError, recruiting, suggested_party
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member
from gravelight.engine.wizard import Wizard, dice_apart
from gravelight.play.drafts import Draft
from gravelight.play.saves import Saves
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


def draft_of(adventure: Adventure, asked: Party, wizard: Wizard[Party], saves: Saves) -> Draft:
    """Return the draft of those in the party who have to be made."""
    system = adventure.header.system
    wanted = adventure.party_size[0] if asked == [CREATE] else asked.count(CREATE)
    ids = (each.id for each in asked if not isinstance(each, str))
    taken = (*ids, *find_system(system).ready_made(adventure))
    return Draft.of_new_characters(saves.folder, system, wizard, taken, wanted)


def ask_until_done(draft: Draft, saves: Saves, plain: bool) -> bool:
    """Ask whatever it has to ask. Return whether the player saw it through."""
    if draft.wizard.prompt is None:
        return True
    if plain:
        from gravelight.plain import wizard as line_by_line
        from gravelight.plain.console import Console

        streams.require_open()
        return line_by_line.ask_until_done(Console(saves, sys.stdin, sys.stdout), draft)

    from gravelight.tui.app import GravelightApp

    streams.require_terminal()
    GravelightApp(saves, draft=draft).run()
    return draft.wizard.prompt is None
