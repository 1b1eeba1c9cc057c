"""Asking the player what to spend each Action on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from gravelight.core.frozen import replace
from gravelight.core.names import counted
from gravelight.core.prompts import LazyPrompt, Option
from gravelight.engine.menus import BACK, option
from gravelight.systems.cryptcrawl.fight import odds
from gravelight.systems.cryptcrawl.fight.foe_tactics import is_thrifty, sensible
from gravelight.systems.cryptcrawl.rules.fight import rollers
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Deed, Moment
from gravelight.systems.cryptcrawl.wording import SEGMENT_TITLES, card_effect

AUTO = Option("auto", "Auto: the whole fight", key="f")
AUTO_ROUND = Option("auto-round", "Auto: this round", key="a")
MORE = Option("more", "More…", key="e")
_PASS, _ARMOUR_UP, _SUBDUE = "pass", "armour-up", "subdue"
_BLANKETS = (_PASS, _ARMOUR_UP, AUTO_ROUND.id, AUTO.id)
_ATTACKS = ("strike", "shoot")
_SELDOM = ("withdraw", "draw", "hide", "appeal", "approach", "potion", "flee")
_MOST_TARGETS = 3  # listed one by one; more are behind a second question


class Orders:
    """The mind of a round: the program's for the monsters, and the player's for the party."""

    def __init__(self) -> None:
        self.auto_round = False
        self.armouring = False

    def __call__(self, battle: Battle, moment: Moment) -> Deed | None:
        if moment.deeds[0].by.hostile:
            return sensible(battle, moment)
        if not (battle.fight.auto or self.auto_round):
            answer = self._manual(battle, moment)
            if not isinstance(answer, str):
                return answer
            self.auto_round = True
            battle.fight = replace(battle.fight, auto=answer == AUTO.id)
        return sensible(battle, moment)

    def _manual(self, battle: Battle, moment: Moment) -> Deed | str | None:
        dazed = next((deed.by for deed in moment.deeds if deed.by.dazed), None)
        if dazed and moment.segment in ("warm-up", "go-time"):
            ways = [deed for deed in moment.deeds if deed.by is dazed]
            if len(ways) == 1:  # there is nothing else that they could do
                return ways[0]
            return _Menu(battle, Moment(moment.segment, ways), may_pass=False).ask()
        if moment.segment != "warm-up":
            return _Menu(battle, moment).ask()
        if not self.armouring:
            answer = _Menu(battle, moment).ask()
            if answer != _ARMOUR_UP:
                return answer
            self.armouring = True
        return next(iter(_armour_for_all(moment.deeds)), None)


def _armour_for_all(deeds: Iterable[Deed]) -> list[Deed]:
    """As much as each can activate, and still have an Action for their turn."""
    chosen: dict[str, Deed] = {}
    for deed in deeds:
        if deed.kind == "armour" and deed.actions < deed.by.stance.actions and is_thrifty(deed):
            chosen.setdefault(deed.by.id, deed)
    return list(chosen.values())


class _Menu:
    def __init__(self, battle: Battle, moment: Moment, *, may_pass: bool = True) -> None:
        self.battle, self.moment, self.may_pass = battle, moment, may_pass
        self.fighter = moment.deeds[0].by
        self.for_all = moment.segment == "warm-up" and may_pass
        self.named = self.for_all and len(battle.party) > 1

    def ask(self) -> Deed | str | None:
        """A deed; none to let the moment pass; or an answer that speaks for everyone."""
        more = False
        while True:
            answer = self.prompt(self.title(), partial(self.options, more))
            deeds = self.groups(more).get(answer, []) if answer not in _BLANKETS else []
            if len(deeds) > 1:
                answer = self.prompt("Which one?", partial(self.targets, deeds))
                deeds = [each for each in deeds if each.whom.id == answer]
            if deeds:
                return deeds[0]
            if answer in _BLANKETS:
                return None if answer == _PASS else answer
            if answer == _SUBDUE:
                self.fighter.shift(subduing=not self.fighter.stance.subduing)
            more = answer == MORE.id

    def prompt(self, text: str, options: Callable[[], Iterable[Option]]) -> str:
        battle, segment = self.battle, SEGMENT_TITLES[self.moment.segment]
        asking = "" if self.for_all else self.fighter.id
        battle.fight = replace(battle.fight, asking=asking, segment=segment)
        answer = battle.referee.ask(lambda: LazyPrompt(text, options, lambda: AUTO.id))
        battle.fight = replace(battle.fight, asking="", segment="")
        return answer

    def title(self) -> str:
        if self.for_all:
            return "Warm Up"
        threat, fighter = self.moment.threat, self.fighter
        left = f"{fighter.name} has {counted(fighter.stance.actions, 'Action')}"
        if threat is None:
            return f"{SEGMENT_TITLES[self.moment.segment]}: {left}"
        verb = "shoots" if threat.kind == "shoot" else "attacks"
        verb = "could strike too" if self.moment.in_passing else verb
        return f"Reaction: {threat.by.name} {verb} at +{rollers.attacker(threat).bonus}, and {left}"

    def is_tucked_away(self, deed: Deed) -> bool:
        """In Go Time, what is seldom wanted is under More, unless it is wanted now."""
        if self.moment.segment == "warm-up":
            return deed.kind == "draw"
        is_friendly = deed.kind == "close" and not deed.whom.hostile
        in_reach = deed.kind == "close" and any(e.kind in _ATTACKS for e in self.moment.deeds)
        if self.moment.segment != "go-time" or (deed.target and not deed.whom.active):
            return False
        return (deed.kind in _SELDOM or is_friendly or in_reach) and deed != self.advised

    @cached_property
    def advised(self) -> Deed | None:
        return sensible(self.battle, self.moment)

    def groups(self, more: bool) -> dict[str, list[Deed]]:
        """By option id. Deeds that differ only in their target may share an option."""
        alike = defaultdict(list)
        for deed in self.moment.deeds:
            if self.is_tucked_away(deed) == more:
                alike[deed.by.id, odds.id_of(deed, aimed=False)].append(deed)
        groups: dict[str, list[Deed]] = {}
        for (who, id), deeds in alike.items():
            prefix = f"{who} " * self.named
            if len(deeds) > (1 if deeds[0].card else _MOST_TARGETS):
                groups[prefix + id] = deeds
            else:
                groups |= {prefix + odds.id_of(deed): [deed] for deed in deeds}
        return groups

    def options(self, more: bool) -> Iterator[Option]:
        if not more and self.may_pass:
            yield from self.leading_options()
        for id, deeds in self.groups(more).items():
            yield self.option(id, deeds)
        if more:
            yield BACK
        else:
            yield from self.trailing_options()
        yield from (AUTO_ROUND, AUTO)

    def leading_options(self) -> Iterator[Option]:
        moment, threat = self.moment, self.moment.threat
        if self.for_all:
            if armour := _armour_for_all(moment.deeds):
                costs = (
                    f"{e.by.name} {e.armour} for {counted(e.actions, 'Action')}" for e in armour
                )
                yield option(_ARMOUR_UP, "Armour up, and begin", ", ".join(costs))
            yield option(_PASS, "Begin", "roll initiative, and keep the Actions")
        elif threat and moment.in_passing:
            yield option(_PASS, "Ignore it", "it strikes if they get away")
        elif threat:
            yield Option(_PASS, "Free defence", explain=partial(odds.risk, self.battle, threat))

    def trailing_options(self) -> Iterator[Option]:
        segment = self.moment.segment
        if self.may_pass and segment == "go-time":
            yield Option(_PASS, "Hold the rest", key="o")
        elif self.may_pass and segment == "cool-down":
            yield option(_PASS, "Keep the Aces", "each unspent Action heals 1")
        if any(deed.kind == "strike" for deed in self.moment.deeds):
            words = "Strike to kill" if self.fighter.stance.subduing else "Strike to subdue"
            yield Option(_SUBDUE, words, key="d")
        if self.groups(more=True):
            yield MORE

    def option(self, id: str, deeds: Sequence[Deed]) -> Option:
        deed = deeds[0]
        detail = partial(odds.detail, self.battle, deed, self.moment.threat)
        prefix = f"{deed.by.name}: " * self.named
        if len(deeds) == 1:
            return Option(id, prefix + odds.label(deed), explain=detail)
        label = prefix + odds.label(deed, "a foe" if deed.whom.hostile else "a friend") + "…"
        if deed.card:
            return option(id, label, card_effect(deed.card))
        return Option(id, label, explain=lambda: f"{deed.whom.name}: {detail()}")

    def targets(self, deeds: Sequence[Deed]) -> Iterator[Option]:
        for deed in deeds:
            detail = partial(odds.detail, self.battle, deed, self.moment.threat)
            yield Option(deed.whom.id, deed.whom.name, explain=detail)
        yield from (BACK, AUTO_ROUND, AUTO)
