"""What the fixtures hand to a test."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gravelight.core.errors import GravelightError
from gravelight.core.events import Event
from gravelight.engine.game import Game
from gravelight.engine.start_table import Start
from gravelight.engine.system import Member
from gravelight.play.flows.party_data import party_of
from gravelight.play.flows.result import transcript
from gravelight.play.flows.runner import run_flow
from gravelight.play.playthrough import Playthrough
from gravelight.storage.characters import is_a_file, read_for
from gravelight.storage.library import load_adventure, locate
from gravelight.story.vocabulary import Value


class Playing:
    def __init__(self, playthrough: Playthrough, events: Sequence[Event], title: str = "") -> None:
        self._title = title
        self._playthrough = playthrough
        self.game = playthrough.game
        self.events = list(events)

    @classmethod
    def adventure(
        cls,
        name: str | Path,
        folder: Path,
        party: Sequence[str] | None,
        seed: int,
        dice: Sequence[int],
        start: Start | None = None,
    ) -> "Playing":
        adventure = load_adventure(locate(name, folder))

        def member(entry: str) -> str | Member:
            is_file = isinstance(entry, str) and is_a_file(entry)
            return read_for(adventure.header.system, folder / entry).member if is_file else entry

        members = None if party is None else list(map(member, party))
        game = Game.start(adventure, members, seed=seed, dice=dice, start=start)
        return cls(Playthrough.begin(game), game.opening)

    @classmethod
    def flow(cls, path: Path, answers: int | None) -> "Playing":
        played = run_flow(path, stop_after=answers)
        if played.faults:
            raise GravelightError("\n".join(played.faults))
        return cls(played.playthrough, played.events, played.title)

    def answer(self, *answers: str | int) -> "Playing":
        for answer in answers:
            self.events += self._playthrough.answer(str(answer))
        return self

    @property
    def node(self) -> str:
        return self.game.node

    @property
    def ending(self) -> str | None:
        return self.game.ending

    @property
    def vars(self) -> Mapping[str, Value]:
        return self.game.vars

    @property
    def items(self) -> dict[str, int]:
        return self.game.items

    @property
    def handouts(self) -> list[str]:
        return self.game.handouts

    @property
    def recalls(self) -> list[str]:
        return self.game.recalls

    @property
    def party(self) -> dict[str, dict[str, Any]]:
        return party_of(self.game)

    @property
    def options(self) -> list[str]:
        return [option.label for option in self.game.prompt.options] if self.game.prompt else []

    @property
    def transcript(self) -> str:
        return transcript(self.game, self.events, self._title)

    def screen(self, size: tuple[int, int] = (80, 24), keys: Sequence[str] = ()) -> str:
        from gravelight.tui.capture import capture

        return capture(self._playthrough, size, keys)
