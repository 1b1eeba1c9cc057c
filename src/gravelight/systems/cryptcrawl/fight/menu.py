"""Asking the player what to spend each Action on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial

from gravelight.core.frozen import replace
from gravelight.core.grammar import counted
from gravelight.core.prompts import Option
from gravelight.engine.fight_menu import MORE_KEY, Chooser, Entry, Menu
from gravelight.engine.menus import option
from gravelight.systems.cryptcrawl.fight import auto_play, foe_tactics, odds
from gravelight.systems.cryptcrawl.fight.foe_tactics import is_thrifty
from gravelight.systems.cryptcrawl.rules.fight import rollers
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Deed, Moment
from gravelight.systems.cryptcrawl.wording import SEGMENT_TITLES, card_effect

MORE = Option("more", "More…", key="e", other_key=MORE_KEY)
_PASS, _ARMOUR_UP, _SUBDUE = "pass", "armour-up", "subdue"
_ATTACKS = ("strike", "shoot")
_SELDOM = ("withdraw", "draw", "hide", "appeal", "approach", "potion", "flee")
_MOST_TARGETS = 3  # listed one by one; more are behind a second question

Choice = Deed | str  # or else _PASS, _ARMOUR_UP or _SUBDUE


class Orders:
    """Chooses every deed of a round: the monsters' by their tactics, and the party's by asking."""

    def __init__(self, battle: Battle) -> None:
        self.chooser = Chooser(battle.referee, "fight" if battle.fight.auto else "")
        self.armouring = False

    def __call__(self, battle: Battle, moment: Moment) -> Deed | None:
        if moment.deeds[0].by.hostile:
            return foe_tactics.Tactics.choose(battle, moment)
        chosen = None if self.chooser.auto else self._ask(battle, moment)
        if chosen is None:
            return auto_play.AutoPlay.choose(battle, moment)
        return chosen if isinstance(chosen, Deed) else None

    def _ask(self, battle: Battle, moment: Moment) -> Choice | None:
        dazed = next((deed.by for deed in moment.deeds if deed.by.dazed), None)
        if dazed and moment.segment in ("warm-up", "go-time"):
            ways = [deed for deed in moment.deeds if deed.by is dazed]
            if len(ways) == 1:  # there is nothing else that they could do
                return ways[0]
            return _Deeds(battle, Moment(moment.segment, ways), may_pass=False).ask(self.chooser)
        if not (self.armouring and moment.segment == "warm-up"):
            chosen = _Deeds(battle, moment).ask(self.chooser)
            if chosen != _ARMOUR_UP:
                return chosen
            self.armouring = True
        return next(iter(_armour_for_all(moment.deeds)), _PASS)


def _armour_for_all(deeds: Iterable[Deed]) -> list[Deed]:
    """Pick the most armour that each can activate, and still have an Action for their turn."""
    chosen: dict[str, Deed] = {}
    for deed in deeds:
        if deed.kind == "armour" and deed.actions < deed.by.stance.actions and is_thrifty(deed):
            chosen.setdefault(deed.by.id, deed)
    return list(chosen.values())


class _Deeds:
    """The menu of one moment."""

    def __init__(self, battle: Battle, moment: Moment, *, may_pass: bool = True) -> None:
        self.battle, self.moment, self.may_pass = battle, moment, may_pass
        self.fighter = moment.deeds[0].by
        self.for_all = moment.segment == "warm-up" and may_pass
        self.named = self.for_all and len(battle.party) > 1

    def ask(self, chooser: Chooser) -> Choice | None:
        """Put the menu to the player. Meanwhile the board shows the segment, and who is asked."""
        battle, fight = self.battle, self.battle.fight
        asking = "" if self.for_all else self.fighter.id
        battle.fight = replace(fight, asking=asking, segment=SEGMENT_TITLES[self.moment.segment])
        while (chosen := chooser.choose(Menu[Choice](self.title(), self.main))) == _SUBDUE:
            self.fighter.shift(subduing=not self.fighter.stance.subduing)
        battle.fight = replace(fight, auto=chooser.auto_to_the_end)
        return chosen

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

    def is_under_more(self, deed: Deed) -> bool:
        """Whether a deed is listed under More: it is seldom wanted, and is not advised now."""
        if self.moment.segment == "warm-up":
            return deed.kind == "draw"
        is_friendly = deed.kind == "close" and not deed.whom.hostile
        in_reach = deed.kind == "close" and any(e.kind in _ATTACKS for e in self.moment.deeds)
        if self.moment.segment != "go-time" or (deed.target and not deed.whom.active):
            return False
        return (deed.kind in _SELDOM or is_friendly or in_reach) and deed != self.advised

    @cached_property
    def advised(self) -> Deed | None:
        return auto_play.AutoPlay.choose(self.battle, self.moment)

    def groups(self, more: bool) -> dict[str, list[Deed]]:
        """Group the deeds by option id. Deeds that differ only in their target may share one."""
        alike = defaultdict(list)
        for deed in self.moment.deeds:
            if self.is_under_more(deed) == more:
                alike[deed.by.id, odds.id_of(deed, aimed=False)].append(deed)
        groups: dict[str, list[Deed]] = {}
        for (who, id), deeds in alike.items():
            prefix = f"{who} " if self.named else ""
            if len(deeds) > (1 if deeds[0].card else _MOST_TARGETS):
                groups[prefix + id] = deeds
            else:
                groups |= {prefix + odds.id_of(deed): [deed] for deed in deeds}
        return groups

    def main(self) -> Iterator[Entry[Choice]]:
        yield from ((each, each.id) for each in self.leading_options() if self.may_pass)
        yield from self.entries(more=False)
        yield from ((each, each.id) for each in self.trailing_options())
        if self.groups(more=True):
            yield MORE, Menu[Choice](self.title(), partial(self.entries, more=True))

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

    def entries(self, more: bool) -> Iterator[Entry[Choice]]:
        for id, deeds in self.groups(more).items():
            chosen = (
                Menu[Choice]("Which one?", partial(self.targets, deeds)) if deeds[1:] else deeds[0]
            )
            yield self.option(id, deeds), chosen

    def option(self, id: str, deeds: Sequence[Deed]) -> Option:
        deed = deeds[0]
        detail = partial(odds.detail, self.battle, deed, self.moment.threat)
        prefix = f"{deed.by.name}: " if self.named else ""
        if len(deeds) == 1:
            return Option(id, prefix + odds.label(deed), explain=detail)
        label = prefix + odds.label(deed, "a foe" if deed.whom.hostile else "a friend") + "…"
        if deed.card:
            return option(id, label, card_effect(deed.card))
        return Option(id, label, explain=lambda: f"{deed.whom.name}: {detail()}")

    def targets(self, deeds: Sequence[Deed]) -> Iterator[Entry[Choice]]:
        for deed in deeds:
            detail = partial(odds.detail, self.battle, deed, self.moment.threat)
            yield Option(deed.whom.id, deed.whom.name, explain=detail), deed
