"""Choosing a save, line by line."""

from gravelight.core.errors import BadAnswer
from gravelight.plain.dialogue import BACK, Dialogue, numbered
from gravelight.storage.playthrough import Playthrough


class _SaveList(Dialogue):
    commands = (BACK,)
    how_to_answer = "Type a save's number."

    def __init__(self, within: Dialogue) -> None:
        super().__init__(within.saves, within.reader, within.out)
        self.found, self.unreadable = self.saves.listing()
        self.chosen: Playthrough | None = None

    def look(self) -> None:
        self.show(f"Cannot read {each.path.name}: {each.cause}" for each in self.unreadable)
        if not self.found:
            raise BadAnswer("There are no saves yet.")
        self.show(["Saves, newest first. Type a number, or /back."])
        self.list_out(f"{save.label.name or 'Autosave'}: {save.summary}" for save in self.found)

    def answer(self, line: str) -> None:
        self.chosen = self.saves.load(numbered(self.found, line, "save"))
        self.leave()


def choose_a_save(within: Dialogue, name: str = "") -> Playthrough | None:
    if name:
        return within.saves.load(within.saves.find(name))
    saves = _SaveList(within)
    saves.look()
    saves.attend()
    return saves.chosen
