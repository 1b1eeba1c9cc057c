"""The loop that every driver runs: read `prompt`, call `answer`, show the events."""

import secrets
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from gravelight.core.blame import blamed_on
from gravelight.core.dice import Dice
from gravelight.core.errors import BadAnswer, DiceError
from gravelight.core.events import Answer, Document, EndingKind, Event
from gravelight.core.maps.atlas import Atlas
from gravelight.core.prompts import Option, Prompt
from gravelight.core.views import Board, Sheet, Status
from gravelight.engine import machine, triggers
from gravelight.engine.leads import OpenLead, open_leads
from gravelight.engine.party import gather
from gravelight.engine.places.survey import survey
from gravelight.engine.registry import find_system
from gravelight.engine.run import Run
from gravelight.engine.state import Position, State
from gravelight.engine.steps.telling import document
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure
from gravelight.story.clock import clock_face
from gravelight.story.vocabulary import Value


def first_state(adventure: Adventure, party: Sequence[Member], dice: Dice) -> State:
    now = adventure.header.clock.time_of_day
    system = find_system(adventure.header.system)
    return State(
        world=system.begin([system.careers.enter(member, adventure) for member in party]),
        dice=dice,
        lead=party[0].id,
        actor=party[0].id,
        clock=now,
        variables=adventure.variables,
        due=triggers.first_due(adventure, now),
    )


class Opening(NamedTuple):
    """A game that has yet to reach its first prompt."""

    adventure: Adventure
    party: Sequence[Member]
    dice: Dice


class Game:
    party: Sequence[Member] = ()  # as it was handed to `start`

    def __init__(self, adventure: Adventure, position: Position, checkpoint: State) -> None:
        """Plays from `position` to a prompt. `checkpoint` is the last story prompt's state."""
        self.adventure = adventure
        self.system = find_system(adventure.header.system)
        self.origin = position.state
        self.checkpoint = checkpoint
        self.last_answer = ""
        self.opening = self._play(Position(position.state))
        for value in position.answers:  # one by one, so that each is checked against its prompt
            self.answer(value)

    @classmethod
    def start(
        cls,
        adventure: Adventure,
        party: Sequence[str | Member] | None = None,
        *,
        seed: int | None = None,
        dice: Sequence[int] = (),
        real_dice: bool = False,
    ) -> "Game":
        rolls = Dice(secrets.randbits(32) if seed is None else seed, 0, 0, tuple(dice), real_dice)
        members = gather(adventure, party)
        with blamed_on(Opening(adventure, members, rolls)):
            state = first_state(adventure, members, rolls)
            game = cls(adventure, Position(state), state)
        game.party = members
        return game

    def copy(self) -> "Game":
        """Answers to either leave the other as it was."""
        return copy(self)

    @property
    def is_at_a_choice(self) -> bool:
        """At a story prompt, with nothing under way."""
        return self.prompt is not None and self._is_settled

    @property
    def _is_settled(self) -> bool:
        return not self.position.state.frames and not self.position.answers

    @property
    def prompt(self) -> Prompt | None:
        return self._halt.prompt

    def answer(self, answer: Option | str | int) -> tuple[Event, ...]:
        """Applies the answer whole, or raises and leaves the game as it was."""
        prompt, position = self.prompt, self.position
        if prompt is None:
            raise BadAnswer("the game is over")
        reply = prompt.accept(answer.id if isinstance(answer, Option) else str(answer))
        events = self._play(Position(position.state, (*position.answers, reply.value)))
        self.last_answer = reply.value
        return (Answer(prompt.text, reply.label), *events)

    def take_dice(self, forced: tuple[int, ...], seed: int | None) -> None:
        """From this prompt on, rolls are `forced`, and then come from `seed` if one is given."""
        position = self.position
        dice = position.state.dice
        if dice != self._halt.run.dice and (forced or seed is not None):
            raise DiceError("the save is in mid-action, where its dice cannot be changed")
        dice = replace(dice if seed is None else Dice(seed), forced=forced or dice.forced)
        self._play(replace(position, state=replace(position.state, dice=dice)))

    def alter(self, go_to: str | None = None, **changes: Any) -> tuple[Event, ...]:
        """Changes the state. An action that was half answered begins again."""
        return self._play(Position(replace(self.position.state, **changes)), go_to)

    def _play(self, position: Position, go_to: str | None = None) -> tuple[Event, ...]:
        run = Run(self.adventure, self.system, position.state, position.answers)
        self._halt = machine.play(run, go_to=go_to)
        if self._is_settled:
            self.checkpoint = self.position.state
        return tuple(self._halt.run.events)

    @property
    def position(self) -> Position:
        return self._halt.position

    @property
    def node(self) -> str:
        return self._halt.run.state.node or self.adventure.header.start

    @property
    def ending(self) -> EndingKind | None:
        return self._halt.run.state.ending

    @property
    def vars(self) -> Mapping[str, Value]:
        return dict(self._halt.run.state.variables)

    @property
    def unused_dice(self) -> tuple[int, ...]:
        return self._halt.run.dice.forced

    @property
    def clock(self) -> str:
        return clock_face(self._halt.run.state.clock, self.adventure.header.clock)

    @property
    def when(self) -> str:
        """The clock, and what the rule system shows beside it."""
        return " · ".join(filter(None, (self.clock, self.system.outlook(self._halt.run))))

    @property
    def scene_title(self) -> str:
        run = self._halt.run
        return run.node.title.line(run) if run.node.title else ""

    def recap(self) -> tuple[Event, ...]:
        """The present scene, as it reads on arrival."""
        return machine.arrival(self._halt.run)

    def statuses(self) -> Sequence[Status]:
        return list(self.system.statuses(self._halt.run))

    def sheets(self) -> list[Sheet]:
        run = self._halt.run
        return [self.system.sheet(member, run) for member in run.members]

    @property
    def dead(self) -> list[Member]:
        """For good: some rules bring the fallen back on the way home."""
        if self.ending or not all(member.alive for member in self._halt.run.members):
            return [member for member in self.homecoming() if not member.alive]
        return []

    def homecoming(self) -> Sequence[Member]:
        """The party as it leaves a game that has ended, the dead too."""
        return self.system.careers.leave(self._halt.run)

    def bestiary(self) -> Sequence[Sheet]:
        return list(self.system.bestiary(self._halt.run))

    def board(self) -> Board | None:
        return self.system.board(self._halt.run)

    def leads(self, hinted: Mapping[str, int] = {}) -> list[OpenLead]:
        return open_leads(self._halt.run, hinted)

    def atlas(self, route: Sequence[str] = ()) -> Atlas:
        return survey(self._halt.run, route)

    def documents(self) -> list[Document]:
        run = self._halt.run
        return [document(run, id) for id in run.state.known] + [*self.system.papers(run)]
