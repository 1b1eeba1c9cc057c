"""What an attack and its defence mean to the story. Each word is a key of data/words.toml."""

from gravelight.core.beats import OPENING, Beat
from gravelight.core.frozen import frozen
from gravelight.systems.harn.rules.fight.battle import Battle
from gravelight.systems.harn.rules.fight.state import Defence, Order
from gravelight.systems.harn.rules.injury import Attack
from gravelight.systems.harn.rules.mastery import Grade, succeeds


def why_it_lands(result: Grade, answer: Grade | None, defence: Defence) -> tuple[str, ...]:
    """Say why a blow got past its defence."""
    if (result, answer) == ("CS", "MS") and defence.guard in ("block", "dodge"):
        return (f"beats_{defence.guard}",)
    failures = {None: "undefended", "CF": f"botched_{defence.guard}", "MF": f"late_{defence.guard}"}
    guard = "unguarded" if defence.guard == "counterstrike" else failures.get(answer, "")
    return tuple(filter(None, ("perfect" if result == "CS" else "", guard)))


@frozen
class Exchange:
    """An attack in melee and its defence, as rolled. With no defence, `answer` is None."""

    attacker: str
    order: Order
    defence: Defence
    result: Grade
    answer: Grade | None

    def why(self, striker: str) -> tuple[str, ...]:
        """Give the reasons for a blow or a hold of either side's."""
        if striker == self.attacker:
            return why_it_lands(self.result, self.answer, self.defence)
        return ("perfect",) if self.answer == "CS" else ()

    def mark_failure(self, battle: Battle, *, leaves_an_opening: bool = False) -> None:
        """Mark an attack that did not land. Only one that succeeded is told as stopped."""
        attack, guard, why = self._attack(battle), self.defence.guard, ""
        if succeeds(self.result):
            how = "dodged" if guard == "dodge" else "parried"
            attack = attack.told_as("wrestled") if guard == "grapple" else attack
            why = "both_perfect" if self.result == "CS" else f"perfect_{guard}"
            why = why if self.answer == "CS" else ""
        else:
            how = "fumble" if self.result == "CF" else "miss"
            if self.answer == "CF":  # which may cost the defender a weapon or their footing
                why = f"botched_{guard}"
            elif self.result == self.answer and guard in ("block", "counterstrike"):
                attack = attack.told_as("both-fail")
        attack = attack.told_as("grab") if self.order.act == "grapple" else attack
        attack.because(why, OPENING if leaves_an_opening else "").mark(battle.referee, how)

    def mark_aside(self, battle: Battle, how: str) -> None:
        """Mark what became of an attack that was met by a counterstrike."""
        attack = self._attack(battle)
        battle.referee.mark_as(Beat("aside", attack.who, how, attack.whom, ids=attack.ids))

    def mark_hold(self, battle: Battle, holder: str, order: Order) -> None:
        by = battle.attack_by(holder, order.target, battle.weapon(holder, order.weapon), "grab")
        why = (*by.why, *self.why(holder), *(() if holder == self.attacker else ("in_reply",)))
        ids = battle[holder].being.kinds
        battle.referee.mark_as(
            Beat("state", by.who, "seizes", by.whom, order.part, ids=ids, why=why)
        )

    def _attack(self, battle: Battle) -> Attack:
        order = self.order
        weapon = battle.weapon(self.attacker, order.weapon)
        manner = "grab" if order.act == "grapple" else order.aspect or weapon.best_aspect
        return battle.attack_by(self.attacker, order.target, weapon, manner)
