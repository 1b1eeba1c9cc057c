"""One use of a discipline while it takes effect, and the few things that most of them do."""

from collections.abc import Iterable
from typing import Any

from gravelight.core.beats import Beat
from gravelight.core.dice import Formula
from gravelight.core.frozen import frozen, replace
from gravelight.core.grammar import capitalised
from gravelight.core.referee import Referee
from gravelight.systems.chill.rules.afflicting import prolong
from gravelight.systems.chill.rules.curses import entry_of
from gravelight.systems.chill.rules.disciplines import Discipline, Way
from gravelight.systems.chill.rules.fear import fear_check
from gravelight.systems.chill.rules.fight import movement
from gravelight.systems.chill.rules.fight.battle import Battle
from gravelight.systems.chill.rules.fight.fighter import Fighter
from gravelight.systems.chill.rules.fight.state import FLEE
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.sky import MINUTE
from gravelight.systems.chill.rules.spells import Spell
from gravelight.systems.chill.rules.weapons import Article, with_article

USUAL_FEAR = 3  # the column, for what has none of its own


@frozen
class Use:
    battle: Battle
    user: Fighter
    way: Way

    @property
    def discipline(self) -> Discipline:
        return self.battle.context.disciplines[self.way.id]

    @property
    def referee(self) -> Referee:
        return self.battle.referee

    @property
    def by(self) -> str:
        return entry_of(self.user.being)

    @property
    def is_automatic(self) -> bool:
        return self.way.id in self.user.being.traits.automatic

    @property
    def is_secret(self) -> bool:
        only_begun = self.way.stages == 1 and not self.under_way
        return self.discipline.secret or (self.discipline.subtle and only_begun)

    def altered(self, **changes: Any) -> "Use":
        return replace(self, way=replace(self.way, **changes))

    @property
    def target(self) -> Fighter:
        return self.battle.fighters.get(self.way.target, self.user)

    @property
    def article(self) -> Article | None:
        return next((each for each in self.target.kit.articles if each.id == self.way.item), None)

    @property
    def victims(self) -> list[Fighter]:
        """Those whom it is aimed at and can reach."""
        if self.discipline.area in ("all", "air"):
            return [each for each in self.battle.enemies(self.user) if self.reaches(each)]
        return [self.target] if self.target.in_room and self.reaches(self.target) else []

    def reaches(self, victim: Fighter) -> bool:
        discipline, user, being = self.discipline, self.user, victim.being
        if being.under("warded") or (discipline.is_subjection and being.under("shielded")):
            return False
        reach = "any" if self.way.sure or discipline.area == "air" else discipline.range
        if reach == "gaze":
            hold = being.has("influenced")
            reach = "touch" if user.being.traits.incorporeal else "sight"
            if hold and hold.by == self.by:
                return True
            if reach == "sight" and being.under("blind"):
                return False
        if reach == "sight":
            return self.battle.sees(user, victim.square)
        if isinstance(reach, int):
            return user.feet_to(victim) <= reach
        return reach == "any" or user.beside(victim)

    def after(self, seconds: int) -> int:
        """Return when an effect of that length ends. If the other side has acted, add a round."""
        is_late = self.battle.first not in (None, self.user.side)
        return self.battle.now + seconds + (ROUND if is_late else 0)

    @property
    def until(self) -> int:
        return self.after(self.discipline.lingers or self.way.units * self.discipline.seconds)

    def roll(self, dice: Formula, unit: str) -> int:
        return self.referee.roll(dice, f"{unit} of {self.discipline.name}", secret=True)

    def inflict(self, victim: Fighter, kind: str, until: int, **details: Any) -> None:
        fleeting = self.way.unseen and until - self.battle.now <= MINUTE
        victim.being = prolong(victim.being, kind, until, by=self.by, fleeting=fleeting, **details)

    def record_spell(self, **changes: Any) -> None:
        spell = Spell(self.way.id, self.by, self.user.being.willpower, self.until)
        self.battle.unseen = self.battle.unseen.with_spell(replace(spell, **changes))

    @property
    def under_way(self) -> Spell | None:
        """The spell of its earlier stages, if this use builds on them."""
        spell = self.battle.unseen.spell(self.way.id, self.battle.now)
        aim = (self.by, self.way.target, self.way.item)
        return spell if spell and (spell.by, spell.target, spell.item) == aim else None

    def show(self, line: str = "", item: str = "") -> None:
        """Tell `line`, or else the story's own words, or else the discipline's usual ones."""
        if self.way.words and not line:
            self.referee.note(self.way.words, "bad")
        else:
            thing = with_article(self.article.name) if self.article else ""
            names = {"user": self.user.name, "target": self.target.name, "thing": thing}
            words = (line or self.discipline.shows).format(item=item, **names)
            self.referee.note(capitalised(words), "bad")
        self.mark_as_seen()
        if not (self.way.unseen or line or self.referee.player):
            self._mark_its_effect()

    def _mark_its_effect(self) -> None:
        """Have the story view add, in brackets, what the thing that was shown does."""
        id = self.way.id
        beat = Beat("state", self.target.name, what=id, ids=(id,), why=("effect",))
        if self.discipline.area == "all":
            beat = replace(beat, kind="power", who=self.user.name)
        self.referee.mark_as(beat)

    def mark_as_seen(self) -> None:
        """Mark what was just told as the discipline's effect. Outside a fight, that is prose."""
        if self.way.unseen:
            self.referee.mark("sight", what=self.way.id)
        elif self.discipline.area == "all":  # its victims' results are told after it
            self.referee.mark("power", self.user.name, what=self.way.id)

    def rout(self, victim: Fighter, until: int) -> None:
        self.inflict(victim, "routed", until)
        if self.battle.first == self.user.side and victim.can_act:
            victim.stance = replace(victim.stance, panicked=True)
            movement.declare(self.battle, victim, FLEE)

    def frighten(self, victims: Iterable[Fighter], column: int = USUAL_FEAR) -> None:
        for victim in victims:
            being = victim.being
            if being.traits.nature == "human" and not being.under("warded"):
                victim.being, flees = fear_check(self.referee, being, column)
                if flees:
                    victim.disrupted = True
                    self.rout(victim, self.after(ROUND))
