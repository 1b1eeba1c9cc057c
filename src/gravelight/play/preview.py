"""An author's game: it follows the files as they are edited, and is never autosaved."""

from dataclasses import dataclass
from typing import Literal

from gravelight.core.errors import BadAnswer, GravelightError
from gravelight.core.events import Event, Note
from gravelight.core.grammar import counted
from gravelight.core.prompts import Option
from gravelight.engine import cheats
from gravelight.engine.game import Game
from gravelight.engine.start_table import BadStart, Start
from gravelight.play.playthrough import Playthrough
from gravelight.storage.case import Case, by_name_if_possible
from gravelight.storage.library import load_adventure
from gravelight.story.adventure import Adventure
from gravelight.story.validation.steps import fingerprint

_CHEATS = {
    "jump": cheats.jump,
    "force": cheats.force,
    "give": cheats.give,
    "take": cheats.take,
    "reveal": cheats.reveal,
}


@dataclass(frozen=True)
class Move:
    kind: Literal["answer", "jump", "set", "force", "give", "take", "reveal"]
    what: str
    value: str = ""  # of a variable; or for a choice, the fingerprint that outlasts a rewording
    is_unasked: bool = False


class Preview(Playthrough):
    autosaves = False

    def __init__(self, game: Game, case: Case) -> None:
        super().__init__(game, case)
        self.moves: list[Move] = []
        self.made = 0  # those after this do not fit at present, and may after the next edit
        self.fault = ""

    def answer(
        self, answer: Option | str, *, is_unasked: bool = False, is_auto: bool = False
    ) -> tuple[Event, ...]:
        choices = self._choices()
        events = super().answer(answer, is_unasked=is_unasked, is_auto=is_auto)
        id = self.game.last_answer
        self._keep(Move("answer", id, choices.get(id, ""), is_unasked))
        return events

    def cheat(self, move: Move) -> tuple[Event, ...]:
        if move.kind == "set":
            events = cheats.set_variable(self.game, move.what, move.value)
        else:
            events = _CHEATS[move.kind](self.game, move.what)
        self._show(events)
        self._keep(move)
        return events

    def _keep(self, move: Move) -> None:
        self.moves[self.made :] = [move]
        self.made = len(self.moves)

    def _choices(self) -> dict[str, str]:
        """Return the open choices' fingerprints, by key."""
        node = self.game.position.state.node or self.game.node  # it may be a copy
        prompt, keyed = self.game.prompt, self.game.adventure.nodes[node].keyed_choices
        open_now = (option.id for option in prompt.options) if prompt and not prompt.text else ()
        return {key: fingerprint(keyed[key].steps) for key in open_now if key in keyed}

    def start_at(self, node: str) -> None:
        """Begin again at `node` as things stand; or, given no node, at the adventure's start."""
        start = cheats.start_as_things_stand(self.game, node) if node else None
        self._begin_again(self.game.adventure, start, [])

    def go_back(self, moves: int) -> None:
        """Take back so many moves, and with one that was unasked, the answer that led to it."""
        kept = max(0, self.made - moves)
        while 0 < kept < self.made and self.moves[kept].is_unasked:
            kept -= 1
        self._replay(self.game.adventure, self.moves[:kept])

    def _rewind(self, turn: int) -> None:
        """Go back by replaying the moves, since the log knows nothing of jumps and the like."""
        answers = [index for index, move in enumerate(self.moves) if move.kind == "answer"]
        self.go_back(self.made - answers[turn])

    def reload(self) -> str:
        """Load the files again and replay. Return how it went; `fault` has any fault."""
        try:
            self._replay(load_adventure(self.game.adventure.path), self.moves)
        except GravelightError as error:
            cause = "this game's start no longer fits: " if isinstance(error, BadStart) else ""
            self.fault = f"{cause}{error}"
            return "The edit is not loaded; the game goes on as it was."
        if self.made == len(self.moves):
            return f"Reloaded, and replayed {counted(self.made, 'answer')}."
        misfit = self.moves[self.made].what
        told = f"Reloaded. Answer {self.made + 1} of {len(self.moves)}, '{misfit}', no longer fits."
        self.page += (Note(told, "bad"),)
        return told

    def _replay(self, adventure: Adventure, moves: list[Move]) -> None:
        self._begin_again(adventure, self.game.started_with, moves)

    def _begin_again(self, adventure: Adventure, start: Start | None, moves: list[Move]) -> None:
        dice = self.game.origin.dice
        party = by_name_if_possible(self.game.adventure, self.game.party)
        game = Game.start(adventure, party, seed=dice.seed, real_dice=dice.typed, start=start)
        again = Preview.begin(game)
        try:
            for move in moves:
                again._make(move)
        except BadAnswer:
            pass
        except GravelightError as error:
            again.fault = str(error)
        again.moves += moves[again.made :]
        again.hinted, again.notes, again.marks = self.hinted, self.notes, self.marks
        vars(self).update(vars(again))

    def _make(self, move: Move) -> None:
        if move.kind != "answer":
            self.cheat(move)
            return
        choices, prompt = self._choices(), self.game.prompt
        heirs = [key for key, steps in choices.items() if steps == move.value]
        id = heirs[0] if move.what not in choices and len(heirs) == 1 else move.what
        if prompt and prompt.options and all(option.id != id for option in prompt.options):
            raise BadAnswer(id)  # or it might pass for the start of some other label
        self.answer(id, is_unasked=move.is_unasked)

    @property
    def holdings(self) -> list[str]:
        """A line for the party's items and one for its handouts, by id, where it has any."""
        items = [id if count == 1 else f"{id} ×{count}" for id, count in self.game.items.items()]
        lists = {"Items": items, "Handouts": self.game.handouts}
        return [f"{title}: {', '.join(ids)}" for title, ids in lists.items() if ids]

    @property
    def whereabouts(self) -> str:
        """The present node, and its file and line."""
        node = self.game.node
        place = self.game.adventure.source_map.locate(("nodes", node))
        return f"{node} · {place.file}:{place.line}"
