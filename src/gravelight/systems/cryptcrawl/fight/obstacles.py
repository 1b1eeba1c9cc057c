"""Orders that the player may expect in Go Time and cannot give, each with the reason."""

from collections.abc import Iterator

from gravelight.core.grammar import counted
from gravelight.core.prompts import Option
from gravelight.systems.cryptcrawl.rules import gear, harm
from gravelight.systems.cryptcrawl.rules.fight.allowed import POTION_ACTIONS, is_barred
from gravelight.systems.cryptcrawl.rules.fight.battle import Battle, Fighter


def usual(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    """Yield those for the main menu."""
    if not battle.enemies(fighter):
        return
    if reason := _why_no_shot(battle, fighter):
        yield Option("no-shot", "Shoot", reason)
    done = {feat.goal for feat in battle.fight.feats}
    for goal in battle.setting.goals:
        if goal.id not in done and goal.actions > fighter.stance.actions:
            yield Option(f"no-goal {goal.id}", goal.text, _needs(goal.actions))


def rare(battle: Battle, fighter: Fighter) -> Iterator[Option]:
    """Yield those for the menu under More."""
    if fighter.stance.actions < POTION_ACTIONS and harm.potions_for(fighter.being, fighter.being):
        yield Option("no-potion", "Drink a potion", _needs(POTION_ACTIONS))
    if any(map(fighter.beside, battle.enemies(fighter))):
        yield Option("no-hiding", "Hide", "a foe is too close")
    if not battle.fight.escape:
        yield Option("no-escape", "Run for the way out", "there is none")


def _needs(actions: int) -> str:
    return f"needs {counted(actions, 'Action')}"


def _why_no_shot(battle: Battle, fighter: Fighter) -> str:
    held = fighter.stance.held
    if held.kind != "missile":
        return ""
    if not gear.has_a_shot(fighter.being.pack, held):
        return f"no {held.ammunition.lower()} left"
    if held.name in fighter.stance.empty:
        return "not loaded"
    if is_barred(battle, fighter):
        return f"engaged by {battle.attackers(fighter)[0].name}"
    return "" if battle.targets(fighter) else "no foe is in sight"
