"""The commands that show how things stand, as the app's panels do."""

import shutil
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from gravelight.core.maps.glyphs import ASCII, UNICODE
from gravelight.core.narration import sheet_lines, transcribe
from gravelight.plain import pages, rules
from gravelight.plain.dialogue import Command, numbered
from gravelight.plain.leads import hint_lines, lead_lines, lead_numbered
from gravelight.plain.maps import atlas_drawn, atlas_in_words
from gravelight.storage.playthrough import Playthrough

if TYPE_CHECKING:
    from gravelight.plain.loop import PlainGame


def _party(at: "PlainGame", _: str) -> None:
    at.show([*filter(None, [at.game.when]), *pages.party_lines(at.game.statuses())])


def _sheet(at: "PlainGame", which: str) -> None:
    sheets = at.game.sheets()
    for sheet in [numbered(sheets, which, "character")] if which else sheets:
        at.show(sheet_lines(sheet))


def _table(at: "PlainGame", _: str) -> None:
    last = at.playthrough.last_check
    at.show(pages.reference_lines(at.game.system.reference(last)), wrap=False)
    at.show([transcribe((last,))] if last else [])


def _bestiary(at: "PlainGame", _: str) -> None:
    for page in at.game.bestiary():
        at.show(sheet_lines(page))
    at.show([] if at.game.bestiary() else ["Nothing has been met or read of yet."])


def _map(at: "PlainGame", kind: str) -> None:
    if (board := at.game.board()) and not kind:
        at.show(pages.map_lines(board), wrap=False)
    elif kind.lower() == "picture":
        columns, rows = shutil.get_terminal_size()
        glyphs = ASCII if at.settings.read().ascii else UNICODE
        at.show(atlas_drawn(at.playthrough.atlas(), columns - 1, rows - 2, glyphs), wrap=False)
    else:
        at.show(atlas_in_words(at.playthrough.atlas()))


def _leads(at: "PlainGame", _: str) -> None:
    at.show(lead_lines(at.playthrough.leads()))


def _hint(at: "PlainGame", which: str) -> None:
    id = lead_numbered(at.playthrough.leads(), which).id
    at.show(hint_lines(next(each for each in at.saves.hint(at.playthrough, id) if each.id == id)))


def _guide(at: "PlainGame", page: str) -> None:
    if page.lower() in ("on", "off"):
        at.settings.change(guide_seen=page.lower() == "off", taught=())
        at.show([f"The guide's notes in the story are {page.lower()}."])
    else:
        at.show(rules.guide(at.playthrough, page))


def _printing(
    lines: Callable[[Playthrough, str], Iterable[str]],
) -> Callable[["PlainGame", str], None]:
    return lambda at, argument: at.show(lines(at.playthrough, argument))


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
