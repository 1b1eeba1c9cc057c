"""One game, played straight through by a bot or from a list of answers."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gravelight.authoring.originals import original_node, original_owner, original_place
from gravelight.authoring.playtest.bots import CarefulBot, RandomBot
from gravelight.authoring.playtest.detective import Detective
from gravelight.authoring.playtest.knowing import Knowing, asks_in
from gravelight.authoring.playtest.venturing import Venturer
from gravelight.core.dice import Dice
from gravelight.core.errors import StoryError
from gravelight.core.events import Event
from gravelight.core.prompts import OptionPrompt, Prompt
from gravelight.core.referee import Player
from gravelight.engine import machine
from gravelight.engine.attempts.scopes import has_answers
from gravelight.engine.machine import Change
from gravelight.engine.registry import find_system
from gravelight.engine.run import Run
from gravelight.engine.starting import first_state
from gravelight.engine.starting_point import StartingPoint
from gravelight.engine.state import Place
from gravelight.engine.system import Member
from gravelight.story.adventure import Adventure

MOST_ANSWERS = 3000  # several long evenings; a game that lasts longer counts as never ending

FightId = tuple[str, str]  # its owner, and its fingerprint


class _Stopped(Exception):
    pass


def _fits(prompt: OptionPrompt, answer: str) -> bool:
    return answer in prompt.ids or bool(prompt.find_unlisted(lambda each: each.id == answer))


@dataclass
class BotGame:
    """Its properties name what the author wrote. Its fields may name a copy made for `with`."""

    adventure: Adventure
    party: Sequence[Member]
    seed: int
    point: StartingPoint | None = None
    known: Sequence[str] = ()  # typed answers that a bot gives wherever they fit
    answers: list[str] = field(default_factory=list)
    stops: dict[int, str] = field(default_factory=dict)  # the node of each story prompt's answer
    offered: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    fights_ended: set[FightId] = field(default_factory=set)  # kept only in a replay
    error: str = ""

    def __post_init__(self) -> None:
        state = first_state(self.adventure, self.party, Dice(self.seed), self.point)
        self.run = Run(self.adventure, find_system(self.adventure.header.system), state)

    @property
    def node(self) -> str:
        return original_node(self.adventure, self.run.state.node or "")

    @property
    def visited(self) -> list[str]:
        """The nodes so far, in the order of their discovery."""
        return [original_node(self.adventure, id) for id in self.run.state.visits]

    @property
    def reached(self) -> set[Place]:
        places = set(self.run.trail)
        if not self.adventure.source_map.originals:
            return places
        return {original_place(self.adventure, each) for each in places}

    def fight_of(self, change: Change) -> FightId:
        assert change.step
        return original_owner(self.adventure, change.owner), change.step.fingerprint

    def play(self, bot: Player, watch: Callable[[Change], None] | None = None) -> "BotGame":
        state, answers, stops, offered = self.run.state, self.answers, self.stops, self.offered
        if isinstance(bot, RandomBot):
            venturing: Player = Venturer(bot, self.run) if has_answers(self.adventure) else bot
            if isinstance(bot, CarefulBot) and self.adventure.questions:
                venturing = Detective(venturing, bot, self.run)
            knowing = Knowing(venturing, bot, self.run, self.known)
            bot = knowing if asks_in(self.adventure) else venturing

        def player(prompt: Prompt, told: list[Event]) -> str:
            turn = len(answers)
            if turn >= MOST_ANSWERS:
                raise _Stopped
            if not prompt.text and isinstance(prompt, OptionPrompt) and state.node is not None:
                stops[turn] = state.node
                offered[state.node] |= prompt.ids
            answer = bot(prompt, told)
            answers.append(answer)
            return answer

        self.run.player = player
        try:
            machine.play(self.run, watch)
        except _Stopped:
            pass
        except StoryError as error:
            self.error = str(error)
        finally:
            self.run.player = None  # or the two would keep each other in memory
        return self

    def replay(self, answers: Sequence[str], until: Callable[["BotGame"], bool]) -> "BotGame":
        """Play these answers, skipping any that do not fit, up to a prompt where `until` holds."""
        waiting = iter(answers)

        def script(prompt: Prompt, told: list[Event]) -> str:
            for answer in () if until(self) else waiting:
                if not isinstance(prompt, OptionPrompt) or _fits(prompt, answer):
                    return answer
            raise _Stopped

        return self.play(script, self._note_fight)

    def _note_fight(self, change: Change) -> None:
        if change.step and change.outcome and change.step.rounds_fought(change.before) is not None:
            self.fights_ended.add(self.fight_of(change))
