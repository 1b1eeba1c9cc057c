"""Asks the questions that make or train a character, in the app or line by line."""

import sys

from gravelight.cli import streams
from gravelight.cli.parties import Party
from gravelight.engine.party import CREATE
from gravelight.engine.registry import find_system
from gravelight.engine.wizard import Wizard
from gravelight.play.drafts import Draft
from gravelight.play.saves import Saves
from gravelight.story.adventure import Adventure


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
