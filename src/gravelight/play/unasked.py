"""The answers that a driver gives for the player: who tries, and Auto, a round at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from gravelight.core.events import Event
from gravelight.core.grammar import listed
from gravelight.core.prompts import Option, OptionPrompt, Prompt
from gravelight.core.retelling.deeds import beats_in
from gravelight.engine.fight_menu import AUTO, AUTO_ROUND, is_in_a_fight
from gravelight.engine.game import Game
from gravelight.engine.menus import BACK

MOST_AUTO_ANSWERS = 100  # at a stretch, for a fight that neither side can win
_GO_ON = "Give orders, or choose Auto again."


def likeliest(prompt: Prompt | None) -> Option | None:
    """Return the answer to a prompt that is not worth the player's time, if this is one."""
    return prompt.sensible if isinstance(prompt, OptionPrompt) and prompt.is_routine else None


@dataclass(frozen=True)
class Auto:
    """A fight that is played to its end one round at a time, so that it can stop on the way."""

    fight: object = None  # none unless it is running
    near_death: frozenset[str] = frozenset()  # the ids of those who already were
    answers: int = 0
    pause: str = ""  # why it has stopped short
    imperilled: tuple[str, ...] = ()  # the names of those who have come near death this round

    @classmethod
    def begin(cls, game: Game) -> Self:
        return cls(_fight_in(game), frozenset(_near_death(game)))

    def after(self, game: Game, told: Sequence[Event] = ()) -> "Auto":
        """Return it as it is at the game's next prompt, once the events have been `told`."""
        if self.fight is None or self.fight != _fight_in(game):
            return Auto()
        imperilled = (*self.imperilled, *(e.who for e in beats_in(told) if e.kind == "peril"))
        if not is_in_a_fight(game.prompt):  # it waits while real dice are typed
            return replace(self, imperilled=imperilled)
        near = _near_death(game)
        if names := [name for id, name in near.items() if id not in self.near_death]:
            verb = "are" if len(names) > 1 else "is"
            return Auto(pause=f"Auto stops: {listed(names)} {verb} near death. {_GO_ON}")
        if imperilled:
            who = listed(list(dict.fromkeys(imperilled)))
            return Auto(pause=f"Auto stops: {who} came near death. {_GO_ON}")
        if self.answers >= MOST_AUTO_ANSWERS:
            return Auto(pause=f"Auto stops: neither side is winning. {_GO_ON}")
        return Auto(self.fight, frozenset(near), self.answers + 1)


def for_one_round(prompt: Prompt | None) -> Option | None:
    """Return the answer that plays no further than this round, at a prompt that offers Auto."""
    if not (isinstance(prompt, OptionPrompt) and is_in_a_fight(prompt)):
        return None
    by_key = {each.key: each for each in prompt.options}
    found = by_key.get(AUTO_ROUND.key) or by_key.get(BACK.key) or prompt.sensible
    found = found or next((each for each in prompt.options if each.id == prompt.advise()), None)
    return found if found and found.id != AUTO.id else None


def _fight_in(game: Game) -> object:
    """Return what tells this fight from the next: the place of its step, and the visit."""
    state = game.position.state
    if game.prompt is None or not state.frames:
        return None
    frame = next((each for each in state.frames[::-1] if each.progress is not None), None)
    frame = frame or state.frames[-1]
    return state.node, state.visits.get(state.node or ""), frame.owner, frame.path, frame.index


def _near_death(game: Game) -> dict[str, str]:
    return {each.id: each.short_name for each in game.statuses() if each.is_near_death}
