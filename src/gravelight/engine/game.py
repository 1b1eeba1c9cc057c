"""The loop that every driver runs: read `prompt`, call `answer`, show the events."""

import secrets
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from gravelight.core.dice import Dice
from gravelight.core.error_context import blamed_on
from gravelight.core.errors import BadAnswer, DiceError
from gravelight.core.events import Answer, Document, EndingKind, Event
from gravelight.core.maps.atlas import Atlas
from gravelight.core.prompts import Option, Prompt, TextPrompt
from gravelight.core.views import Board, Readout, Sheet, Status
from gravelight.engine import machine
from gravelight.engine.casebook import contents
from gravelight.engine.casebook.debrief import Chapter, debrief
from gravelight.engine.free.oracle.views import oracle_papers, oracle_readouts
from gravelight.engine.improvised import is_free
from gravelight.engine.inventory import carried_by
from gravelight.engine.leads import OpenLead, open_leads
from gravelight.engine.party import gather
from gravelight.engine.people.memory import all_recalled
from gravelight.engine.places.survey import survey
from gravelight.engine.registry import find_system
from gravelight.engine.run import Run
from gravelight.engine.start_table import Start, read_start
from gravelight.engine.starting import first_state
from gravelight.engine.starting_point import StartingPoint
from gravelight.engine.state import Position, State
from gravelight.engine.steps.telling import document
from gravelight.engine.system import Member
from gravelight.engine.variables import readouts
from gravelight.story.adventure import Adventure
from gravelight.story.clock import clock_face
from gravelight.story.vocabulary import Value


class Opening(NamedTuple):
    """What a game is started from, for reproducing an error before its first prompt."""

    adventure: Adventure
    party: Sequence[Member]
    dice: Dice
    point: StartingPoint | None = None


class Game:
    """One playing of an adventure: read `prompt`, call `answer`, and show the events returned.

    The examples here play an adventure that offers a choice of two doors.

    >>> from gravelight import Game, load_adventure
    >>> adventure = load_adventure("adventure.toml")
    >>> game = Game.start(adventure, seed=7)
    >>> [event.text for event in game.opening if event.type == "text"]
    ['Two doors.']
    >>> while game.prompt is not None:
    ...     events = game.answer(game.prompt.options[0])
    >>> game.ending
    'victory'

    Attributes:
        opening: The events before the first prompt.
        party: The characters as they were at the start.
        last_answer: The id of the option last chosen, or the text last typed.
    """

    party: Sequence[Member] = ()  # as it was handed to `start`

    def __init__(self, adventure: Adventure, position: Position, checkpoint: State) -> None:
        """Resume play from `position`. `checkpoint` is the state at the last story prompt."""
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
        start: Start | None = None,
        sealed: bool = False,
    ) -> "Game":
        """Begin a new game, and play it to its first prompt.

        Args:
            adventure: What `load_adventure` returned.
            party: Ready-made characters' ids, or whole characters. By default, the party that
                the adventure suggests.
            seed: The same seed and answers always give the same game. By default it is random.
            dice: Faces for the first dice to show, before the seed takes over.
            real_dice: Ask the player for each roll that is not secret.
            start: For testing from mid-story: a node's id, or the keys of a flow's `[start]`.
            sealed: Play a mystery as free play, answering with lines.

        Raises:
            GravelightError: The party is not one that the adventure takes, `start` is wrong, or
                the adventure cannot be `sealed`.

        >>> game = Game.start(adventure, seed=7, dice=[42])
        >>> [event.roll for event in game.answer("Force the right") if event.type == "check"]
        [42]
        """
        rolls = Dice(secrets.randbits(32) if seed is None else seed, 0, 0, tuple(dice), real_dice)
        members = gather(adventure, party)
        point = None if start is None else read_start(adventure, start)
        if sealed:
            from gravelight.engine.free.sealed.town import require_sealable

            require_sealable(adventure)
        with blamed_on(Opening(adventure, members, rolls, point)):
            state = replace(first_state(adventure, members, rolls, point), is_sealed=sealed)
            game = cls(adventure, Position(state), state)
        game.party = members
        return game

    def copy(self) -> "Game":
        """Return a copy that plays on by itself.

        >>> game = Game.start(adventure)
        >>> events = game.copy().answer("Open the left")
        >>> game.node
        'start'
        """
        return copy(self)

    @property
    def started_with(self) -> dict[str, Any] | None:
        """The `start` of a game that began in mid-story. Such a game is only a test."""
        point = self.position.state.starting_point
        return point.table if point else None

    @property
    def is_sealed(self) -> bool:
        """Whether it is a mystery that is being played as free play."""
        return self.position.state.is_sealed

    @property
    def is_free(self) -> bool:
        """Whether the player writes the story, with no script or round a sealed case."""
        return self.is_sealed or is_free(self.adventure)

    @property
    def is_at_a_choice(self) -> bool:
        """Whether the prompt is a node's choices, and not a question from within a step."""
        return self.prompt is not None and self._is_settled

    @property
    def _is_settled(self) -> bool:
        return not self.position.state.frames and not self.position.answers

    @property
    def prompt(self) -> Prompt | None:
        """What the player is being asked, or None once the game is over.

        It has `text` and `options`. There are no options if it wants text or a number.

        >>> [option.label for option in Game.start(adventure).prompt.options]
        ['Open the left', 'Force the right']
        """
        return self._halt.prompt

    def answer(self, answer: Option | str | int) -> tuple[Event, ...]:
        """Answer the prompt, play to the next, and return the events in between.

        The answer is an option, its id, label or number, or the text or number that is wanted.
        On a `GravelightError` the game is as it was.

        >>> game = Game.start(adventure)
        >>> [event.type for event in game.answer("Open the left")]
        ['answer', 'scene', 'text', 'ending']
        >>> game.answer(1)
        Traceback (most recent call last):
        gravelight.core.errors.BadAnswer: the game is over
        """
        prompt, position = self.prompt, self.position
        if prompt is None:
            raise BadAnswer("the game is over")
        reply = prompt.accept(answer.id if isinstance(answer, Option) else str(answer))
        events = self._play(Position(position.state, (*position.answers, reply.value)))
        self.last_answer = reply.value
        echo = prompt.echo if isinstance(prompt, TextPrompt) else ""
        return (Answer(echo or prompt.text, reply.label), *events)

    def take_dice(self, forced: tuple[int, ...], seed: int | None) -> None:
        """Change the dice from this prompt on: `forced` faces first, then `seed`'s if given."""
        position = self.position
        dice = position.state.dice
        if dice != self._halt.run.dice and (forced or seed is not None):
            raise DiceError("the save is in mid-action, where its dice cannot be changed")
        dice = replace(dice if seed is None else Dice(seed), forced=forced or dice.forced)
        self._play(replace(position, state=replace(position.state, dice=dice)))

    def alter(self, go_to: str | None = None, **changes: Any) -> tuple[Event, ...]:
        """Change fields of the state, go to a node if one is given, and return the events.

        An action that was half answered begins again.
        """
        return self._play(Position(replace(self.position.state, **changes)), go_to)

    def intervene(self, change: Callable[[Run], object]) -> tuple[Event, ...]:
        """Change the state as a step would, and return the events. See `alter`."""
        run = Run(self.adventure, self.system, self.position.state)
        change(run)
        return *run.events, *self._play(Position(run.snapshot()))

    def _play(self, position: Position, go_to: str | None = None) -> tuple[Event, ...]:
        run = Run(self.adventure, self.system, position.state, position.answers)
        self._halt = machine.play(run, go_to=go_to)
        if self._is_settled:
            self.checkpoint = self.position.state
        return tuple(self._halt.run.events)

    @property
    def position(self) -> Position:
        """The state and answers that this prompt follows from, which is what a save holds."""
        return self._halt.position

    @property
    def node(self) -> str:
        """The id of the node that play has reached, as written, whatever its parameters.

        >>> Game.start(adventure).node
        'start'
        """
        id = self._halt.run.state.node or self.adventure.header.start
        return self.adventure.source_map.original_of("nodes", id)

    @property
    def ending(self) -> EndingKind | None:
        """How the game ended: "victory", "defeat" or "other". It is None until then.

        >>> Game.start(adventure).ending is None
        True
        """
        return self._halt.run.state.ending

    @property
    def vars(self) -> Mapping[str, Value]:
        """A copy of the adventure's variables, as they stand.

        >>> game = Game.start(adventure)
        >>> events = game.answer("Open the left")
        >>> game.vars
        {'opened': 1}
        """
        return dict(self._halt.run.state.variables)

    @property
    def items(self) -> dict[str, int]:
        """How many of each item the party carries, by id.

        >>> Game.start(adventure).items
        {}
        """
        return dict(sum(map(Counter, self.carried.values()), Counter[str]()))

    @property
    def carried(self) -> dict[str, dict[str, int]]:
        """The same as `items`, for each of the party by id."""
        run = self._halt.run
        return {member.id: carried_by(run, member.id) for member in run.members}

    @property
    def handouts(self) -> list[str]:
        """The ids of the handouts that have been revealed, in that order.

        >>> Game.start(adventure).handouts
        []
        """
        return list(self._halt.run.state.known)

    @property
    def recalls(self) -> list[str]:
        """The facts that the party remembers, from this adventure or an earlier one.

        >>> Game.start(adventure, start={"recalls": ["saved_paxton"]}).recalls
        ['saved_paxton']
        """
        return all_recalled(self._halt.run)

    @property
    def members(self) -> Sequence[Member]:
        """The party as it stands, the dead too."""
        return self._halt.run.members

    @property
    def unused_dice(self) -> tuple[int, ...]:
        """The forced faces that have yet to be rolled.

        >>> Game.start(adventure, dice=[42]).unused_dice
        (42,)
        """
        return self._halt.run.dice.forced

    @property
    def clock(self) -> str:
        """The game's day and time in words, or an empty string if the adventure has no clock."""
        return clock_face(self._halt.run.state.clock, self.adventure.header.clock)

    @property
    def when(self) -> str:
        """The clock, and what the rule system shows beside it."""
        return " · ".join(filter(None, (self.clock, self.system.outlook(self._halt.run))))

    @property
    def scene_title(self) -> str:
        """The present node's title, or an empty string if it has none."""
        run = self._halt.run
        return run.node.title.line(run) if run.node.title else ""

    def recap(self) -> tuple[Event, ...]:
        """Return the present scene's title and text again, without playing anything."""
        return machine.arrival(self._halt.run)

    def statuses(self) -> Sequence[Status]:
        """Return each of the party at a glance: name, gauges, conditions and gear."""
        return list(self.system.statuses(self._halt.run))

    def readouts(self) -> Sequence[Readout]:
        """Return the story's variables that the player can see, such as a gauge of dread."""
        return [*readouts(self._halt.run), *oracle_readouts(self._halt.run)]

    def sheets(self) -> list[Sheet]:
        """Return a full character sheet for each of the party."""
        run = self._halt.run
        return [self.system.sheet(member, run) for member in run.members]

    @property
    def dead(self) -> list[Member]:
        """The members who are dead for good. Some rules bring the fallen back on the way home."""
        if self.ending or not all(member.alive for member in self._halt.run.members):
            return [member for member in self.homecoming() if not member.alive]
        return []

    def homecoming(self) -> Sequence[Member]:
        """Return the party as it leaves a game that has ended, the dead too."""
        return self.system.careers.leave(self._halt.run)

    def bestiary(self) -> Sequence[Sheet]:
        """Return a page for each kind of foe, with only what the party has learnt of it."""
        return list(self.system.bestiary(self._halt.run))

    def board(self) -> Board | None:
        """Return the fight as seen from above, or None if there is no fight."""
        return self.system.board(self._halt.run)

    def leads(self, hinted: Mapping[str, int] = {}) -> list[OpenLead]:
        """Return the leads that are open. `hinted` counts the hints given, by lead id."""
        return open_leads(self._halt.run, hinted)

    @property
    def has_a_casebook(self) -> bool:
        """Whether the adventure is a mystery, with questions to answer."""
        return bool(self.adventure.questions)

    def casebook(self) -> contents.Contents:
        """Return the open questions, the candidates met, and the clues found."""
        return contents.contents(self._halt.run.onlooker())

    def open_questions(self) -> list[str]:
        """Return the ids of the questions in the casebook."""
        return contents.open_questions(self._halt.run.onlooker())

    @property
    def question_asked(self) -> str | None:
        """The id of the question, if the prompt asks the player for a theory."""
        return contents.question_asked(self._halt.run)

    def audience(self, clue: str) -> dict[str, str]:
        """Return the names of those who can be shown the clue, by what to answer after "/do".

        Raises:
            BadAnswer: There is no one, and the message says why.
        """
        if not self.is_at_a_choice:
            raise BadAnswer("A clue can be shown where the story gives you a choice.")
        if clue not in self.adventure.handouts:
            raise BadAnswer("That is not a thing to show. Ask about its subject instead.")
        if not (found := contents.audience(self._halt.run.what_if(), clue)):
            raise BadAnswer("There is no one to show it to just now.")
        return found

    def debrief(self) -> list[Chapter]:
        """Return each question's answer, and how it could have been known.

        Raises:
            BadAnswer: The game is not over.
        """
        if not self.ending:
            raise BadAnswer("the debrief comes after the ending")
        return debrief(self._halt.run.onlooker())

    def atlas(self, route: Sequence[str] = ()) -> Atlas:
        """Return the map of the places found. `route` is the nodes entered, if that is known."""
        return survey(self._halt.run, route)

    def documents(self) -> list[Document]:
        """Return the handouts that the party has found, and the rule system's journal pages."""
        run = self._halt.run
        found = [document(run, id) for id in run.state.known]
        return [*found, *self.system.papers(run), *oracle_papers(run)]
