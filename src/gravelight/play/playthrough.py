"""A game as a player has it: with the page on the screen, a log, and saves."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import Self

from gravelight.core.errors import BadAnswer, DiceError, GravelightError
from gravelight.core.events import Check, Event, Note, Scene
from gravelight.core.maps.atlas import Atlas
from gravelight.core.prompts import Option
from gravelight.core.safe_text import printable
from gravelight.engine.edits import Fingerprints
from gravelight.engine.fight_menu import AUTO
from gravelight.engine.game import Game
from gravelight.engine.leads import OpenLead, with_hint
from gravelight.engine.system import Member
from gravelight.play.checkpoints import checkpoint_of, packed, replayed
from gravelight.play.history import EarlierPrompt, History, Turn
from gravelight.play.page import LONGEST_PAGE, as_auto, as_unasked, extended, with_its_role
from gravelight.play.resuming import resume
from gravelight.play.route import route_in
from gravelight.play.unasked import Auto, for_one_round, likeliest
from gravelight.storage.case import Case, new_id
from gravelight.storage.log import Log
from gravelight.storage.plain_data import dump, dump_state
from gravelight.storage.save_file import Label, Marks, PlayerNote, Progress, SaveFile, paths_to
from gravelight.story.adventure import Adventure

CHECKPOINT_EVERY = 50  # answers

_EDITED = "The adventure has changed since this was saved, so play resumes at"


class Playthrough:
    autosaves = True

    def __init__(self, game: Game, case: Case) -> None:
        self.game = game
        self.case = case
        self.id = new_id()
        self.turn = 0
        self.log = Log()
        self.page: tuple[Event, ...] = ()
        self.new_from = 0  # where on the page the last answer's events start
        self.last_check: Check | None = None
        self.hinted: dict[str, int] = {}  # how many hints each lead has given
        self.notes: tuple[PlayerNote, ...] = ()
        self.marks = Marks()
        self.broken_by: str | None = None  # the last answer, if the game could not go on from it
        self.auto = Auto()
        self.was_loaded = False
        self.was_undone = False  # and not answered since
        self.rewound = ""  # where it resumed, if an edit kept its save from loading whole

    @classmethod
    def begin(
        cls, game: Game, on_roster: Collection[Member] = (), *, ironman: bool = False
    ) -> Self:
        """Wrap a game that has not been answered yet."""
        playthrough = cls(game, Case.open(game, on_roster, ironman))
        start = dump_state(game.origin, game.system)
        party = [member.id for member in game.system.members(game.origin.world)]
        entry = {"adventure": game.adventure.header.id, "party": party, "start": start}
        playthrough._record(entry, game.opening)
        return playthrough

    @classmethod
    def load(cls, save: SaveFile, adventure: Adventure | None = None) -> "Playthrough":
        """Load a save as a fork: a new game, which writes over nothing of the save's game."""
        progress = save.progress
        log = Log.copy_of(save.path.parent / Path(progress.log).name, progress.log_size)
        resumed = resume(save, save.find_adventure(adventure), log)
        game = resumed.game
        playthrough = cls(game, save.case)
        playthrough.was_loaded = True
        playthrough.turn, playthrough.log = progress.turn - resumed.back, log
        playthrough.hinted, playthrough.notes = progress.hinted, progress.notes
        playthrough.marks = progress.marks or Marks()
        if resumed.fit == "whole":
            playthrough.page, playthrough.new_from = progress.page, progress.page_new_from
            playthrough.last_check = progress.last_check
            if game.position.state != game.origin and game.opening:  # a new trigger has fired
                playthrough._show(game.opening)
        else:
            playthrough.rewound = resumed.where
            opening = () if game.last_answer else game.opening
            scene = () if any(isinstance(e, Scene) for e in opening) else game.recap()
            playthrough._show((Note(f"{_EDITED} {resumed.where}.", "bad"), *scene, *opening))
        playthrough._checkpoint()
        return playthrough

    def retry(self, seed: int | None = None) -> "Playthrough":
        """Begin the same case again, with the party as it entered and new dice."""
        self.case.refuse_if_ironman("no second try")
        adventure, typed = self.game.adventure, self.game.position.state.dice.typed
        ids = [each.id for each in self.game.statuses()]
        party: Sequence[str | Member] = self.case.members(adventure) if self.case.party else ids
        start, sealed = self.game.started_with, self.game.is_sealed
        game = Game.start(adventure, party, seed=seed, real_dice=typed, start=start, sealed=sealed)
        again = Playthrough.begin(game)
        again.case = replace(self.case, party=again.case.party)
        again.notes = self.notes
        # Where the truth is drawn in play, the old marks would be about another one.
        if not any(each.answer.reads for each in adventure.questions.values()):
            again.marks = self.marks
        return again

    @property
    def is_new(self) -> bool:
        """Whether it has been neither answered nor saved."""
        return not (self.turn or self.was_loaded or self.log.path)

    @property
    def full_page(self) -> tuple[Event, ...]:
        """The page for the full view, which can begin midway through an answer's events."""
        return self.page[max(0, self.new_from - LONGEST_PAGE) :]

    def copy(self) -> "Playthrough":
        twin = copy(self)
        twin.game, twin.log = self.game.copy(), self.log.copy()
        return twin

    def play(self, answer: Option | str, *, auto_stops: bool, asks_who: bool) -> tuple[Event, ...]:
        """Give a player's answer, and then any that they are not to be asked for.

        With `auto_stops`, Auto plays a round at a time, and stops when someone is near death.
        """
        prompt, auto = self.game.prompt, self.auto
        typed = answer.id if isinstance(answer, Option) else answer
        one_round = for_one_round(prompt) if auto_stops else None
        is_auto = False
        if prompt and one_round and prompt.accept(typed).value == AUTO.id:
            answer, auto, is_auto = one_round, Auto.begin(self.game), True
        events = latest = self.answer(answer, is_auto=is_auto)
        while True:
            prompt, auto = self.game.prompt, auto.after(self.game, latest)
            unasked = for_one_round(prompt) if auto.fight else None
            is_auto = unasked is not None
            if not (unasked := unasked or (None if asks_who else likeliest(prompt))):
                self.auto = auto
                return events
            try:
                latest = self.answer(unasked, is_unasked=True, is_auto=is_auto)
            except GravelightError:  # the player is asked after all, and so is told of the fault
                return events
            events += latest

    def answer(
        self, answer: Option | str, *, is_unasked: bool = False, is_auto: bool = False
    ) -> tuple[Event, ...]:
        before = self.game.copy()
        try:
            events = self.game.answer(answer)
        except (BadAnswer, DiceError):
            raise
        except Exception:
            vars(self.game).update(vars(before))
            self.broken_by = answer.id if isinstance(answer, Option) else answer
            raise
        events = as_auto(events) if is_auto else events
        if is_unasked:
            events = as_unasked(events)
        else:
            events = with_its_role(events, before.prompt, self.game, self.page)
        self.broken_by, self.was_undone, self.auto = None, False, Auto()
        self.turn += 1
        entry: dict[str, object] = {"turn": self.turn, "answer": self.game.last_answer}
        was, now = before.position.state.node, self.game.position.state.node
        has_stayed = now == was and self.game.is_at_a_choice
        if before.is_at_a_choice and not has_stayed:
            entry["before"] = partial(packed, before)  # in case an edit takes away what follows
        self._record(entry, events)
        if self.turn % CHECKPOINT_EVERY == 0:
            self._checkpoint()
        return events

    def earlier_prompts(self) -> list[EarlierPrompt]:
        """Return the prompts that `undo` can reach, latest first."""
        self.case.refuse_if_ironman("no undo")
        return [*History(self.log).earlier_prompts()][::-1]

    def turns_asked(self) -> list[int]:
        """Return the turns so far at which the player was asked, earliest first."""
        return History(self.log).asked_up_to(self.turn)

    def undo(self, turn: int | None = None) -> None:
        """Go to the prompt after that many answers, or else the last one asked. Notes stay."""
        self._rewind(self.turn_to_undo_to(turn))
        self.was_undone = True

    def turn_to_undo_to(self, turn: int | None) -> int:
        """Raise if this game cannot go back so far."""
        self.case.refuse_if_ironman("no undo")
        turn = max(self.turns_asked(), default=-1) if turn is None else turn
        if not 0 <= turn < self.turn:
            raise GravelightError("There is no earlier prompt to go back to.")
        return turn

    def _rewind(self, turn: int) -> None:
        history = History(self.log)
        self.game = replayed(self.game.adventure, history.way_to(turn))
        self.turn, self.broken_by, self.auto = turn, None, Auto()
        self._show_again(history.up_to(turn))
        self._checkpoint()

    def _show_again(self, turns: Sequence[Turn]) -> None:
        """Rebuild the page from the last few turns, and the last roll from any turn."""
        rolled = [t for t in turns if not all(each.get("secret") for each in t.of_type("check"))]
        self.last_check = None
        for turn in rolled[-1:]:
            self._show(turn.events)
        self.page = ()
        start = max(0, len(turns) - LONGEST_PAGE - 1)
        while start and turns[start].is_unasked:
            start -= 1
        for turn in turns[start:]:
            self.page = self.page if turn.follows else ()
            self._show(turn.events)
        self.page = self.page or self.game.recap()

    def add_note(self, text: str) -> None:
        text = " ".join(printable(text).split())
        where = " · ".join(filter(None, (self.game.scene_title, self.game.clock)))
        if text:
            self.notes += (PlayerNote(text, where),)

    def delete_note(self, index: int) -> None:
        self.notes = self.notes[:index] + self.notes[index + 1 :]

    def atlas(self) -> Atlas:
        return self.game.atlas(route_in(self.log))

    def leads(self) -> list[OpenLead]:
        return self.game.leads(self.hinted)

    def hint(self, lead: str) -> list[OpenLead]:
        self.hinted = with_hint(self.leads(), self.hinted, lead)
        return self.leads()

    def _record(self, entry: Mapping[str, object], events: tuple[Event, ...]) -> None:
        self.log.add({**entry, "events": dump(events, tuple[Event, ...])})
        self._show(events)

    def _checkpoint(self) -> None:
        self.log.add({"turn": self.turn, **checkpoint_of(self.game)})

    def _show(self, events: tuple[Event, ...]) -> None:
        self.page, self.new_from = extended(self.page, self.new_from, events)
        checks = [event for event in events if isinstance(event, Check) and not event.secret]
        self.last_check = checks[-1] if checks else self.last_check

    def save(self, path: Path, log: Path, name: str = "", kept_by: str = "") -> None:
        game = self.game
        state, header = game.position.state, game.adventure.header
        self.log.write(log)
        label = Label(
            name=name,
            saved_at=datetime.now(UTC).isoformat(timespec="microseconds"),
            adventure=header.id,
            title=header.title,
            scene=game.scene_title,
            party=tuple(status.short_name for status in game.statuses()),
            over=game.prompt is None,
            paths=paths_to(game.adventure, path),
            kept_by=kept_by,
        )
        at_checkpoint = game.checkpoint is state
        progress = Progress(
            id=self.id,
            turn=self.turn,
            log=self.log.name,
            log_size=self.log.size,
            answers=game.position.answers,
            state=dump_state(state, game.system),
            fingerprints=Fingerprints.take(game.adventure, state, game.checkpoint),
            checkpoint=None if at_checkpoint else dump_state(game.checkpoint, game.system),
            page=self.page,
            page_new_from=self.new_from,
            last_check=self.last_check,
            case=self.case,
            hinted=self.hinted,
            notes=self.notes,
            marks=self.marks if game.has_a_casebook else None,
        )
        SaveFile(path, label, progress).write()
