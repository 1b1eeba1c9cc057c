"""The commands that show how things stand, as the app's panels do."""

import shutil
from collections.abc import Callable, Iterable

from gravelight.core.maps.bearings import foes_in_words
from gravelight.core.maps.glyphs import ASCII, UNICODE
from gravelight.core.narration import sheet_lines, transcribe
from gravelight.plain import pages, rules
from gravelight.plain.dialogue import Command, numbered
from gravelight.plain.game_dialogue import GameDialogue
from gravelight.plain.leads import hint_lines, lead_lines, lead_numbered
from gravelight.plain.maps import atlas_drawn, atlas_in_words
from gravelight.play.playthrough import Playthrough


def _party(dialogue: GameDialogue, _: str) -> None:
    dialogue.show([*filter(None, [dialogue.game.when]), *pages.party_lines(dialogue.game)])


def _sheet(dialogue: GameDialogue, which: str) -> None:
    sheets = dialogue.game.sheets()
    for sheet in [numbered(sheets, which, "character")] if which else sheets:
        dialogue.show(sheet_lines(sheet))


def _table(dialogue: GameDialogue, _: str) -> None:
    last = dialogue.playthrough.last_check
    dialogue.show(pages.reference_lines(dialogue.game.system.reference(last)), wrap=False)
    dialogue.show([transcribe((last,))] if last else [])


def _bestiary(dialogue: GameDialogue, _: str) -> None:
    for page in dialogue.game.bestiary():
        dialogue.show(sheet_lines(page))
    dialogue.show([] if dialogue.game.bestiary() else ["Nothing has been met or read of yet."])


def _map(dialogue: GameDialogue, kind: str) -> None:
    if (board := dialogue.game.board()) and not kind:
        dialogue.show(pages.map_lines(board), wrap=False)
        dialogue.show(foes_in_words(board) if dialogue.reader.isatty() else ())
    elif kind.lower() == "picture":
        columns, rows = shutil.get_terminal_size()
        glyphs = ASCII if dialogue.settings.read().ascii else UNICODE
        dialogue.show(
            atlas_drawn(dialogue.playthrough.atlas(), columns - 1, rows - 2, glyphs), wrap=False
        )
    else:
        dialogue.show(atlas_in_words(dialogue.playthrough.atlas()))


def _leads(dialogue: GameDialogue, _: str) -> None:
    dialogue.show(lead_lines(dialogue.playthrough.leads()))


def _hint(dialogue: GameDialogue, which: str) -> None:
    id = lead_numbered(dialogue.playthrough.leads(), which).id
    dialogue.show(
        hint_lines(
            next(each for each in dialogue.saves.hint(dialogue.playthrough, id) if each.id == id)
        )
    )


def _guide(dialogue: GameDialogue, page: str) -> None:
    if page.lower() in ("on", "off"):
        dialogue.settings.change(guide_seen=page.lower() == "off", taught=())
        dialogue.show([f"The guide's notes in the story are {page.lower()}."])
    else:
        dialogue.show(rules.guide(dialogue.playthrough, page))


def _printing(
    lines: Callable[[Playthrough, str], Iterable[str]],
) -> Callable[[GameDialogue, str], None]:
    return lambda dialogue, argument: dialogue.show(lines(dialogue.playthrough, argument))


COMMANDS = (
    Command("/party", "The time, and how everyone is.", _party),
    Command("/sheet [N]", "Every character's sheet, or the Nth's.", _sheet),
    Command("/bestiary", "What is known of the creatures.", _bestiary),
    Command("/map [words|picture]", "The places visited; in a fight, the room.", _map),
    Command("/leads", "What is still open.", _leads),
    Command("/hint [N]", "The next hint for a lead.", _hint),
    Command("/why [N]", "Explain the last roll, or the Nth from last.", _printing(rules.why)),
    Command("/odds SCORE [AGAINST] [KIND]", "The odds of each result.", _printing(rules.odds)),
    Command("/table", "The rules' table, with the last roll marked.", _table),
    Command("/guide [PAGE|on|off]", "A short guide, and its notes in the story.", _guide),
)
