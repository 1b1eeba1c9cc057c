"""The commands that keep a game, or leave it for another."""

from gravelight.core.errors import BadAnswer
from gravelight.plain.dialogue import Command
from gravelight.plain.game_dialogue import GameDialogue
from gravelight.plain.loading import choose_a_save
from gravelight.plain.party import PlainParty
from gravelight.plain.wizard import bank
from gravelight.play.flows.writer import write_game
from gravelight.play.named_saves import replacement_warning


def _save(dialogue: GameDialogue, name: str) -> None:
    name, kept = name or "quick", []
    if old := dialogue.saves.named.existing(dialogue.playthrough, name):
        if not dialogue.reader.isatty():
            kept = [
                f"The save that had that name is kept as “{dialogue.saves.named.back_up(old)}”."
            ]
        elif not dialogue.agrees(f"{replacement_warning(old)} Replace it?"):
            dialogue.show(["Not saved. /save and another name keeps both."])
            return
    dialogue.show([f"Saved to {dialogue.saves.save(dialogue.playthrough, name)}", *kept])


def _flow(dialogue: GameDialogue, _: str) -> None:
    write_game(dialogue.playthrough, path := dialogue.saves.free_flow_path(dialogue.playthrough))
    dialogue.show([f"This game is written as a flow in {path}"])


def _load(dialogue: GameDialogue, name: str) -> None:
    dialogue.take_up(choose_a_save(dialogue, name))


def _library(dialogue: GameDialogue, _: str) -> None:
    dialogue.to_the_library = True
    dialogue.leave()


def _bank(dialogue: GameDialogue, _: str) -> None:
    if bank(dialogue, dialogue.playthrough):
        dialogue.leave()


def _retry(dialogue: GameDialogue, _: str) -> None:
    _require_an_ending(dialogue)
    dialogue.take_up(dialogue.playthrough.retry())


def _again(dialogue: GameDialogue, _: str) -> None:
    _require_an_ending(dialogue)
    dialogue.take_up(PlainParty(dialogue.game.adventure, dialogue).choose())


def _require_an_ending(dialogue: GameDialogue) -> None:
    if dialogue.game.prompt:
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
