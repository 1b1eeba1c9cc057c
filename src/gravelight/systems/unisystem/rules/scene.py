"""What the rules work on during one action: the heroes, the dice and the player's choices."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from gravelight.core.beats import Beat
from gravelight.core.beats import Kind as BeatKind
from gravelight.core.events import Tone
from gravelight.core.frozen import replace
from gravelight.core.grammar import capitalised
from gravelight.core.prompts import LazyPrompt, Option
from gravelight.core.referee import Referee
from gravelight.systems.unisystem.rules.beings import Being, Body, Foe, Hero
from gravelight.systems.unisystem.rules.gear import Kind, Kit
from gravelight.systems.unisystem.rules.rolls import Attempt, roll

TURN = 5  # seconds
TURNS_A_MINUTE = 12
AUTO = Option("auto", "Auto: the whole fight", key="f")


class Figure:
    """A working copy of someone, which the rules change as they go."""

    def __init__(self, being: Being, kit: Kit) -> None:
        self.being, self.kit = being, kit
        self.id, self.name = being.id, being.short_name
        self.is_hero = isinstance(being, Hero)
        self.had_feat = self.had_okay = False  # this Turn

    @property
    def subject(self) -> str:
        return capitalised(self.name)

    @property
    def hero(self) -> Hero:
        assert isinstance(self.being, Hero)
        return self.being

    @property
    def foe(self) -> Foe:
        assert isinstance(self.being, Foe)
        return self.being

    @property
    def word_ids(self) -> tuple[str, ...]:
        """The ids under which the story view looks for a creature's own words."""
        being = self.being
        return tuple(filter(None, (being.kind, being.base))) if isinstance(being, Foe) else ()

    @property
    def body(self) -> Body:
        return self.being.body

    def change(self, **changes: Any) -> None:
        self.being = replace(self.being, **changes)

    def change_body(self, **changes: Any) -> None:
        self.change(body=replace(self.body, **changes))

    def armour(self, kind: Kind) -> int:
        return self.kit.armour.stops(kind) + self.being.bonus(f"{kind} armour")


class Scene:
    def __init__(self, referee: Referee, heroes: Sequence[Figure], now: int) -> None:
        self.referee, self.heroes, self.now = referee, heroes, now
        self.note = referee.note
        self.known_as: dict[str, str] = {}  # what the story view calls a foe, by its name
        self.auto: bool | None = None  # in a fight, whether the program is playing it

    def called(self, name: str) -> str:
        return self.known_as.get(name, name)

    def mark(
        self, kind: BeatKind, who: str = "", how: str = "", *, whom: str = "", **more: Any
    ) -> None:
        """Mark the last event. `more` is any other fields of its `Beat`."""
        if not self.referee.player:
            self.referee.mark_as(Beat(kind, self.called(who), how, self.called(whom), **more))
            for name, alias in self.known_as.items():
                self.referee.mark_also(Beat("alias", alias, what=name))

    def aside(self, text: str, tone: Tone = "plain") -> None:
        """Tell a note that is no turning point of a fight."""
        self.note(text, tone)
        self.mark("aside")

    def test(self, figure: Figure, attempt: Attempt, what: str, passes: str, fails: str) -> int:
        """Roll and return the Success Levels. `passes` and `fails` are keys of the words."""
        levels = roll(self.referee, attempt).levels
        self.mark("trial", figure.name, passes if levels else fails, what=what)
        return levels

    def decide(
        self, text: str, options: Callable[[], Iterable[Option]], advice: Callable[[], str]
    ) -> str:
        def offered() -> Iterable[Option]:
            wise = advice()
            marked = [replace(each, sensible=each.id == wise) for each in options()]
            return marked if self.auto is None else (*marked, AUTO)

        if not self.auto:
            advise = advice if self.auto is None else lambda: AUTO.id
            answer = self.referee.ask(lambda: LazyPrompt(text, offered, advise))
            if answer != AUTO.id:
                return answer
            self.auto = True
        return advice()

    def new_turn(self, seconds: int = TURN) -> None:
        self.now += seconds
        for figure in self.heroes:
            figure.had_feat = figure.had_okay = False
