"""The commands that keep a game, or leave it for another."""

from typing import TYPE_CHECKING

from gravelight.core.errors import BadAnswer
from gravelight.plain.dialogue import Command
from gravelight.plain.loading import choose_a_save
from gravelight.plain.party import PlainParty
from gravelight.plain.sitting import bank
from gravelight.storage.flow_writer import write_game
from gravelight.storage.named_saves import replacement_warning

if TYPE_CHECKING:
    from gravelight.plain.loop import PlainGame


def _save(at: "PlainGame", name: str) -> None:
    name, kept = name or "quick", []
    if old := at.saves.named.existing(at.playthrough, name):
        if not at.reader.isatty():
            kept = [f"The save that had that name is kept as “{at.saves.named.back_up(old)}”."]
        elif not at.agrees(f"{replacement_warning(old)} Replace it?"):
            at.show(["Not saved. /save and another name keeps both."])
            return
    at.show([f"Saved to {at.saves.save(at.playthrough, name)}", *kept])


def _flow(at: "PlainGame", _: str) -> None:
    write_game(at.playthrough, path := at.saves.free_flow_path(at.playthrough))
    at.show([f"This game is written as a flow in {path}"])


def _load(at: "PlainGame", name: str) -> None:
    at.take_up(choose_a_save(at, name))


def _library(at: "PlainGame", _: str) -> None:
    at.to_the_library = True
    at.leave()


def _bank(at: "PlainGame", _: str) -> None:
    if bank(at, at.playthrough):
        at.leave()


def _retry(at: "PlainGame", _: str) -> None:
    _require_an_ending(at)
    at.take_up(at.playthrough.retry())


def _again(at: "PlainGame", _: str) -> None:
    _require_an_ending(at)
    at.take_up(PlainParty(at.game.adventure, at).choose())


def _require_an_ending(at: "PlainGame") -> None:
    if at.game.prompt:
        raise BadAnswer("that is for an ending, and this game is not over")


COMMANDS = (
    Command("/save [NAME]", "Save under a name. Every answer is autosaved.", _save),
    Command("/flow", "Write this game as a flow, to send with a bug report.", _flow),
)
LEAVING = (
    Command("/load [NAME]", "Go on from a save.", _load),
    Command("/library", "Go to the library.", _library),
    Command("/bank", "At an ending: put the party on your roster.", _bank),
    Command("/retry", "At an ending: begin again, with the party as it came.", _retry),
    Command("/again", "At an ending: choose a party, and play anew.", _again),
)
