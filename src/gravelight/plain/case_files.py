"""The roster's case files and its bestiary, line by line."""

from gravelight.core.narration import sheet_lines
from gravelight.plain.dialogue import BACK, Command, Dialogue, numbered
from gravelight.storage.case_files import open_case
from gravelight.story.adventure import Adventure


class PlainCaseFiles(Dialogue):
    how_to_answer = "Type a number to read that page."

    def __init__(self, within: Dialogue) -> None:
        super().__init__(within.saves, within.reader, within.out)
        contents = self.saves.roster.read()
        self.cases = [each.sheet for each in contents.cases]
        self.pages = [*self.cases, *(each.sheet for each in contents.bestiary)]
        self.to_play: Adventure | None = None

    def choose(self) -> Adventure | None:
        """Let the player read. Return a case that they want to play again."""
        if not self.pages:
            self.show(["There are no case files yet."])
            return None
        self.look()
        self.ask_until_done()
        return self.to_play

    def look(self) -> None:
        lines = [f"  {n}. {each.name} · {each.summary}" for n, each in enumerate(self.pages, 1)]
        cases, creatures = lines[: len(self.cases)], lines[len(self.cases) :]
        self.show(["Cases:", *cases] if cases else [])
        self.show(["The bestiary:", *creatures] if creatures else [])
        self.show([f"{self.how_to_answer} /play N plays a case again, and /back leaves."])

    def answer(self, line: str) -> None:
        if line:
            self.show(sheet_lines(numbered(self.pages, line, "page")))

    def _play(self, which: str) -> None:
        case = numbered(self.cases, which, "case")
        self.to_play = open_case(self.saves.folder, case.id)
        self.leave()

    commands = (Command("/play N", "Play a case again.", _play), BACK)
