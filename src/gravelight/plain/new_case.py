"""S.A.V.E.'s letter, line by line: choosing the next case."""

from gravelight.cases.campaign import Letter
from gravelight.cases.party import blank_case
from gravelight.cases.writing import completed
from gravelight.plain.dialogue import BACK, Dialogue, numbered
from gravelight.plain.party import PlainParty
from gravelight.play.playthrough import Playthrough
from gravelight.story.adventure import Adventure


class PlainLetter(Dialogue):
    how_to_answer = "Type a case's number to take it."
    commands = (BACK,)

    def __init__(self, letter: Letter, within: Dialogue) -> None:
        super().__init__(within.saves, within.reader, within.out)
        self.letter = letter
        self.written: Adventure | None = None

    def look(self) -> None:
        lines = ["From S.A.V.E.", self.letter.text]
        for number, offer in enumerate(self.letter.offers, 1):
            lines.append(f"  {number}. {offer.opening.title}")
            lines += [f"     {offer.dateline}", f"     {offer.opening.summary}"]
        self.show([*lines, f"{self.how_to_answer} /back leaves."])

    def answer(self, line: str) -> None:
        if line:
            stages = self.letter.accept(numbered(self.letter.offers, line, "case"))
            self.written = completed(stages, lambda stage: self.show([f"{stage}..."]))
            self.leave()


def begin_a_new_case(within: Dialogue, *, sealed: bool = False) -> Playthrough | None:
    party = PlainParty(blank_case(), within)
    party.choice.sealed = sealed
    if not party.agree():
        return None
    letter = PlainLetter(Letter(within.saves.folder, party.choice.members), within)
    letter.look()
    letter.ask_until_done()
    return party.choice.begin(None, party.real_dice, letter.written) if letter.written else None
