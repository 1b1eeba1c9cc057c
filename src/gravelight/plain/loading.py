"""The saves, line by line: to load, search, rename, export and delete."""

from collections.abc import Iterator
from itertools import count

from gravelight.core.errors import BadAnswer
from gravelight.core.grammar import counted
from gravelight.plain.dialogue import BACK, Command, Dialogue, numbered
from gravelight.play.carried_saves import write_to_carry
from gravelight.play.playthrough import Playthrough
from gravelight.storage.save_index import SaveEntry
from gravelight.storage.saved_games import SUPERSEDED, by_game, matching


class _SaveList(Dialogue):
    how_to_answer = "Type a save's number."

    def __init__(self, within: Dialogue) -> None:
        super().__init__(within.saves, within.reader, within.out)
        self.listed: list[SaveEntry] = []
        self.chosen: Playthrough | None = None

    def look(self) -> None:
        self._list()

    def _list(self, words: str = "", *, unfolded: bool = False) -> None:
        entries = self.saves.entries()
        self.show(f"Cannot read {each.file}: {each.fault}" for each in entries if each.fault)
        games = by_game(matching(entries, words))
        groups = [game.saves if unfolded else game.current for game in games]
        self.listed = [each for group in groups for each in group]
        if not games:
            self.show(["No save has those words." if words else "There are no saves yet."])
            return
        self.show(["Saves, by game, the last played first. Type a number, /help or /back."])

        def lines() -> Iterator[str]:
            numbers = count(1)
            for first, *rest in groups:
                yield f"{first.game_title}\n{_line(next(numbers), first)}"
                yield from (_line(next(numbers), each) for each in rest)

        self.list_lines(list(lines()))
        if folded := sum(len(game.saves) for game in games) - len(self.listed):
            what = counted(folded, "superseded autosave")
            self.show([f"Not listed: {what}. /all lists those too, and /clear deletes them."])

    def answer(self, line: str) -> None:
        self.chosen = self.saves.load(self.saves.read(numbered(self.listed, line, "save")))
        self.leave()

    def _rename(self, typed: str) -> None:
        number, _, name = typed.partition(" ")
        self.saves.named.rename(
            self.saves.folder / numbered(self.listed, number, "save").file, name
        )
        self.look()

    def _export(self, which: str) -> None:
        save = self.saves.read(numbered(self.listed, which, "save"))
        self.show([write_to_carry(save, self.saves.folder)])

    def _delete(self, which: str) -> None:
        self._remove([numbered(self.listed, which, "save")])

    def _clear(self, _: str) -> None:
        old = [each for game in by_game(self.saves.entries()) for each in game.superseded]
        question = f"Delete {counted(len(old), 'superseded autosave')}? {SUPERSEDED}"
        if not old or self.is_a_script or self.agrees(question):
            self._remove(old)

    def _remove(self, unwanted: list[SaveEntry]) -> None:
        self.saves.deleted.delete(unwanted)
        self.show([f"Deleted {counted(len(unwanted), 'save')}. /restore brings one back."])
        self.look()

    def _restore(self, which: str) -> None:
        if not (deleted := self.saves.deleted.entries()):
            raise BadAnswer("No save has been deleted.")
        if which:
            self.saves.deleted.restore(numbered(deleted, which, "deleted save"))
            self.look()
        else:
            self.show(["Deleted saves. /restore and a number brings one back."])
            self.list_out(f"{each.heading}: {each.summary or each.file}" for each in deleted)

    commands = (
        Command("/search WORDS", "List the saves that have those words.", _list),
        Command("/all", "List superseded autosaves too.", lambda at, _: at._list(unfolded=True)),
        Command("/rename N NAME", "Rename a save, or keep an autosave under a name.", _rename),
        Command("/export N", "Write a save as one file, to take elsewhere.", _export),
        Command("/delete N", "Delete a save.", _delete),
        Command("/clear", "Delete the superseded autosaves.", _clear),
        Command("/restore [N]", "List the deleted saves, or bring one back.", _restore),
        BACK,
    )


def _line(number: int, save: SaveEntry) -> str:
    return f"  {number}. {save.heading}: {save.details}"


def choose_a_save(within: Dialogue, name: str = "") -> Playthrough | None:
    if name:
        return within.saves.load(within.saves.find(name))
    saves = _SaveList(within)
    saves.look()
    if not saves.listed and not within.saves.deleted.entries():
        return None
    saves.ask_until_done()
    return saves.chosen
