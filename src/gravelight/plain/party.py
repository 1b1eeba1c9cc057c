"""Choosing who goes, and on what terms, line by line."""

from collections.abc import Mapping

from gravelight.core.errors import GravelightError
from gravelight.core.grammar import listed
from gravelight.core.narration import sheet_lines
from gravelight.engine.game import Game
from gravelight.engine.party import gather, suggested_party
from gravelight.engine.registry import find_system
from gravelight.engine.system import Member
from gravelight.plain.dialogue import BACK, Command, Dialogue, numbered
from gravelight.plain.wizard import create
from gravelight.play.playthrough import Playthrough
from gravelight.storage.settings import Settings
from gravelight.story.adventure import Adventure


class PlainParty(Dialogue):
    how_to_answer = "Press Enter to begin, or type the numbers of another party, its leader first."

    def __init__(self, adventure: Adventure, within: Dialogue) -> None:
        super().__init__(within.saves, within.reader, within.out)
        self.adventure, self.system = adventure, find_system(adventure.header.system)
        self.own: Mapping[str, Member] = {}
        self.party = list(suggested_party(adventure))
        self.ironman, self.real_dice = False, Settings.real_dice
        self.begun: Playthrough | None = None

    @property
    def candidates(self) -> dict[str, Member]:
        return {**self.own, **self.system.ready_made(self.adventure), **self.own}

    def choose(self) -> Playthrough | None:
        try:
            contents = self.saves.roster.read()
            self.own = contents.available_for(self.adventure)
            self.party = contents.party_for(self.adventure)
            self.real_dice = self.settings.read().real_dice
        except GravelightError as error:
            self.report(error)
        self.look()
        self.ask_until_done()
        return self.begun

    def look(self) -> None:
        fewest, most = self.adventure.party_size
        wanted = f"Take {fewest}" + (f" to {most}" if most > fewest else "")
        lines = [f"{self.adventure.header.title}: who goes? {wanted}."]
        for number, (id, member) in enumerate(self.candidates.items(), 1):
            about = (
                self.system.sheet(member).summary,
                "from your roster" if id in self.own else "",
            )
            lines.append(f"  {number}. {' · '.join(filter(None, (member.name, *about)))}")
        self.show(lines)
        self._say_how_it_stands()
        self.show([self.how_to_answer, "/ironman and /dice switch those; /help lists the rest."])

    def _say_how_it_stands(self) -> None:
        party = listed([self.candidates[id].name for id in self.party])
        ironman = "on, with one save and no undo" if self.ironman else "off"
        dice = "on, so you type your rolls" if self.real_dice else "off"
        self.show([f"The party: {party}.", f"Ironman is {ironman}. Real dice are {dice}."])

    def answer(self, line: str) -> None:
        candidates = self.candidates
        ids = [numbered([*candidates], n, "character") for n in line.replace(",", " ").split()]
        party = gather(self.adventure, [candidates[id] for id in ids or self.party])
        if ids:
            self.party = ids
            self._say_how_it_stands()
        else:
            game = Game.start(self.adventure, party, real_dice=self.real_dice)
            self.begun = Playthrough.begin(game, self.own.values(), ironman=self.ironman)
            self.leave()

    def _sheet(self, which: str) -> None:
        member = numbered([*self.candidates.values()], which, "character")
        self.show(sheet_lines(self.system.sheet(member)))

    def _new(self, at_random: bool) -> None:
        system = self.adventure.header.system
        for made in create(self, system, self.candidates, at_random):
            self.own = self.saves.roster.read().available_for(self.adventure)
            self.party = [made.member.id, *self.party][: self.adventure.party_size[1]]
        self.look()

    def _ironman(self, _: str) -> None:
        self.ironman = not self.ironman
        self._say_how_it_stands()

    def _dice(self, _: str) -> None:
        self.real_dice = not self.real_dice
        self._say_how_it_stands()
        self.settings.change(real_dice=self.real_dice)

    commands = (
        Command("/sheet N", "A character's sheet.", _sheet),
        Command("/new", "Make a character.", lambda at, _: at._new(False)),
        Command("/random", "Make a character at random.", lambda at, _: at._new(True)),
        Command("/ironman", "Switch ironman, which has one save and no undo.", _ironman),
        Command("/dice", "Switch real dice, which you roll and type in.", _dice),
        BACK,
    )
