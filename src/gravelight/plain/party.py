"""Choosing who goes, and on what terms, line by line."""

from gravelight.core.errors import BadAnswer, GravelightError
from gravelight.core.grammar import listed
from gravelight.core.narration import sheet_lines
from gravelight.engine.party import gather
from gravelight.plain.dialogue import BACK, Command, Dialogue, numbered
from gravelight.plain.wizard import create
from gravelight.play.party_choice import PartyChoice
from gravelight.play.playthrough import Playthrough
from gravelight.storage.settings import Settings
from gravelight.story.adventure import Adventure


class PlainParty(Dialogue):
    how_to_answer = "Press Enter to begin, or type the numbers of another party, its leader first."

    def __init__(self, adventure: Adventure, within: Dialogue) -> None:
        super().__init__(within.saves, within.reader, within.out)
        self.adventure, self.choice = adventure, PartyChoice(adventure)
        self.real_dice = Settings.real_dice
        self.is_agreed = False

    def choose(self) -> Playthrough | None:
        return self.choice.begin(None, self.real_dice) if self.agree() else None

    def agree(self) -> bool:
        """Ask who goes. Return whether the player settled on a party."""
        try:
            self.choice.read(self.saves.roster)
            if not self.is_a_script:  # which counts on the party that it has always been offered
                self.choice.bring_own_character()
            self.real_dice = self.settings.read().real_dice
        except GravelightError as error:
            self.report(error)
        self.look()
        self.ask_until_done()
        return self.is_agreed

    def look(self) -> None:
        lines = [f"{self.adventure.header.title}: who goes? {self.choice.how_many}."]
        for number, (id, member) in enumerate(self.choice.candidates.items(), 1):
            about = (
                self.choice.system.sheet(member).summary,
                "from your roster" if id in self.choice.own else "",
            )
            lines.append(f"  {number}. {' · '.join(filter(None, (member.name, *about)))}")
        self.show(lines)
        self._say_how_it_stands()
        self.show([self.how_to_answer, "/ironman and /dice switch those; /help lists the rest."])

    def _say_how_it_stands(self) -> None:
        party = listed([self.choice.candidates[id].name for id in self.choice.party])
        ironman = "on, with one save and no undo" if self.choice.ironman else "off"
        dice = "on, so you type your rolls" if self.real_dice else "off"
        self.show([f"The party: {party}.", f"Ironman is {ironman}. Real dice are {dice}."])

    def answer(self, line: str) -> None:
        candidates = self.choice.candidates
        ids = [numbered([*candidates], n, "character") for n in line.replace(",", " ").split()]
        if ids:
            gather(self.adventure, [candidates[id] for id in ids])  # which refuses a wrong party
            self.choice.party = ids
            self._say_how_it_stands()
        else:
            gather(self.adventure, self.choice.members)
            self.is_agreed = True
            self.leave()

    def _sheet(self, which: str) -> None:
        member = numbered([*self.choice.candidates.values()], which, "character")
        self.show(sheet_lines(self.choice.system.sheet(member)))

    def _move(self, typed: str) -> None:
        which, _, to = typed.partition(" ")
        id, party = numbered([*self.choice.candidates], which, "character"), self.choice.party
        if id not in party:
            raise BadAnswer(f"{self.choice.candidates[id].name} is not in the party")
        self.choice.move(id, numbered(range(len(party)), to.strip() or "1", "place"))
        self._say_how_it_stands()

    def _new(self, at_random: bool) -> None:
        system = self.adventure.header.system
        for made in create(self, system, self.choice.candidates, at_random):
            self.choice.read(self.saves.roster, made.member.id)
        self.look()

    def _ironman(self, _: str) -> None:
        self.choice.ironman = not self.choice.ironman
        self._say_how_it_stands()

    def _dice(self, _: str) -> None:
        self.real_dice = not self.real_dice
        self._say_how_it_stands()
        self.settings.change(real_dice=self.real_dice)

    commands = (
        Command("/sheet N", "A character's sheet.", _sheet),
        Command("/move N [PLACE]", "Move a character to that place, or to the lead.", _move),
        Command("/new", "Make a character.", lambda at, _: at._new(False)),
        Command("/random", "Make a character at random.", lambda at, _: at._new(True)),
        Command("/ironman", "Switch ironman, which has one save and no undo.", _ironman),
        Command("/dice", "Switch real dice, which you roll and type in.", _dice),
        BACK,
    )
