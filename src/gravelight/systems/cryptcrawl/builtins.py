"""What expressions can ask about Spirit Warriors."""

from typing import cast

from gravelight.engine.run import Run
from gravelight.story.vocabulary import Builtin
from gravelight.systems.cryptcrawl.catalog import catalog_of
from gravelight.systems.cryptcrawl.rules import gear
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.world import world


def _actor(run: Run) -> Warrior:
    return cast(Warrior, run.actor)


def _living(run: Run) -> list[Warrior]:
    return [each for each in world(run).party if each.alive]


def _carries(run: Run, id: str) -> bool:
    wanted = catalog_of(run.adventure).gear[id]
    return any(wanted in gear.of_kind(each.pack, wanted.kind) for each in _living(run))


def _has_ace(run: Run, id: str) -> bool:
    ace = catalog_of(run.adventure).aces[id]
    return any(card.ace == ace and not card.drained for e in _living(run) for card in e.hand)


def _has_expertise(run: Run, id: str) -> bool:
    return any(catalog_of(run.adventure).expertises[id] in e.expertises for e in _living(run))


def _is_spent(warrior: Warrior) -> bool:
    return bool(warrior.wounds) or any(card.drained for card in warrior.hand)


def needs_rest(run: Run) -> bool:
    """Whether the temple's bath would heal, recharge or revive anyone."""
    return any(e.state == "dead" or (e.alive and _is_spent(e)) for e in world(run).party)


def _foe_stands(run: Run, kind: str) -> bool:
    fight = world(run).fight
    return any(foe.kind == kind and foe.standing for foe in (fight.foes if fight else ()))


def _round(run: Run) -> int:
    fight = world(run).fight
    return fight.round if fight else 0


BUILTINS = {
    "carries": Builtin(bool, _carries, "gear"),
    "has_ace": Builtin(bool, _has_ace, "aces"),
    "has_expertise": Builtin(bool, _has_expertise, "expertises"),
    "foe_stands": Builtin(bool, _foe_stands, "creatures"),
    "actor.toughness": Builtin(int, lambda run: _actor(run).toughness),
    "actor.lives": Builtin(int, lambda run: _actor(run).lives),
    "actor.circle": Builtin(int, lambda run: _actor(run).circle),
    "actor.appearance": Builtin(str, lambda run: _actor(run).appearance),
    "fight.round": Builtin(int, _round),
    "party.gold": Builtin(int, lambda run: sum(e.purse for e in _living(run)) // gear.GOLD),
    "party.dead": Builtin(int, lambda run: sum(e.state == "dead" for e in world(run).party)),
    "party.needs_rest": Builtin(bool, needs_rest),
}
