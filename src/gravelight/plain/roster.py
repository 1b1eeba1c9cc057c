"""The player's own characters, and the memorial, line by line."""

from os.path import expanduser
from pathlib import Path

from gravelight.cases.ties import give_ties, refuse_if_no_ties, tie_kinds, ties_of
from gravelight.core.errors import BadAnswer
from gravelight.core.grammar import listed
from gravelight.core.narration import sheet_lines
from gravelight.engine.registry import USUAL_SYSTEM, installed_systems, system_named
from gravelight.plain.dialogue import BACK, Command, Dialogue, numbered
from gravelight.plain.wizard import create, train
from gravelight.storage.characters import Character
from gravelight.storage.roster import Grave


class PlainRoster(Dialogue):
    how_to_answer = "Type a character's number for their sheet."
    listed: tuple[Grave, ...] = ()  # the living too, who have no epitaph

    def look(self) -> None:
        contents = self.saves.roster.read()
        self.listed = (*(Grave("", each) for each in contents.living.values()), *contents.memorial)
        lines = ["The roster:" if self.listed else "No one is on the roster yet."]
        for number, each in enumerate(self.listed, 1):
            about = f"In memoriam. {each.epitaph}" if each.epitaph else each.character.sheet.summary
            lines.append(f"  {number}. {each.character.member.name} · {about}")
        self.show([*lines, "/new makes a character, /back leaves, and /help lists the rest."])

    def answer(self, line: str) -> None:
        self.show(sheet_lines(self._chosen(line).sheet))

    def _chosen(self, typed: str, *, alive: bool = False) -> Character:
        character = numbered(self.listed, typed, "character").character
        if alive and not character.member.alive:
            raise BadAnswer(f"{character.member.name} is dead")
        return character

    def _new(self, system: str, at_random: bool) -> None:
        try:
            name = system_named(system or USUAL_SYSTEM)
        except ValueError as error:
            raise BadAnswer(f"{error}; the rules are {listed(installed_systems())}") from None
        create(self, name, (), at_random)
        self.look()

    def _train(self, which: str) -> None:
        train(self, [self._chosen(which, alive=True)])
        self.look()

    def _pronouns(self, typed: str) -> None:
        which, _, pronouns = typed.partition(" ")
        self.saves.roster.set_pronouns(self._chosen(which, alive=True).member.id, pronouns)
        self.look()

    def _ties(self, which: str) -> None:
        envoy = self._chosen(which, alive=True)
        refuse_if_no_ties(envoy)
        for id, now in ties_of(envoy).items():
            kind = tie_kinds()[id]
            self.show([f"{kind.question} Type a number, or press Enter to keep: {now or 'none'}."])
            self.list_out([*kind.choices, "none"])
            if line := self.next_line():
                choice, name = numbered([*kind.choices, ""], line, id), ""
                if choice and kind.is_a_person:
                    self.show(["Their name, if you like:"])
                    name = self.next_line()
                envoy = give_ties(
                    self.saves.roster, envoy.member.id, {id: kind.written(choice, name)}
                )
        self.show(f"{id.capitalize()}: {now or 'none'}" for id, now in ties_of(envoy).items())

    def _export(self, which: str) -> None:
        self.show([f"Exported to {self._chosen(which).export(self.saves.roster.exports)}"])

    def _import(self, path: str) -> None:
        if not path:
            raise BadAnswer("put the path of a character file after the command")
        character = Character.read(Path(expanduser(path)))  # noqa: PTH111 (Path's can raise)
        self.saves.roster.enlist(character)
        self.show(character.objections)
        self.look()

    def _retire(self, which: str) -> None:
        member = self._chosen(which, alive=True).member
        if self.agrees(f"Take {member.name} off the roster, to a file that you can import?"):
            self.show([f"Retired to {self.saves.roster.retire(member.id)}"])
        self.look()

    commands = (
        Command("/new [RULES]", "Make a character.", lambda at, system: at._new(system, False)),
        Command("/random [RULES]", "Make one at random.", lambda at, system: at._new(system, True)),
        Command("/train N", "Rest and train between cases.", _train),
        Command("/pronouns N WORD", "Set a character's pronouns: she, he, they...", _pronouns),
        Command("/ties N", "Give an envoy a loss, a fear and a bond, for new cases.", _ties),
        Command("/export N", "Write a character to a file.", _export),
        Command("/import FILE", "Put a character from a file on the roster.", _import),
        Command("/retire N", "Take a character off the roster.", _retire),
        BACK,
    )
