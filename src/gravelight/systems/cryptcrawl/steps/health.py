"""Steps that harm and mend outside a fight."""

from collections.abc import Sequence
from typing import Annotated, Any, cast

from pydantic import Field

from gravelight.core.dice import Formula
from gravelight.core.frozen import replace
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Possible, WayToLose, Who, whom, within_reach
from gravelight.story.codes import Invalid
from gravelight.story.validation.fields import one_of, reading
from gravelight.story.vocabulary import Context
from gravelight.systems.cryptcrawl import first_aid
from gravelight.systems.cryptcrawl.rules import harm
from gravelight.systems.cryptcrawl.rules.beings import Warrior
from gravelight.systems.cryptcrawl.rules.cards import DAMAGE, recharge
from gravelight.systems.cryptcrawl.tables import DamageKind, table_like
from gravelight.systems.cryptcrawl.world import put, world

_MOST_DAMAGE = 9999


def _read_amount(raw: Any, context: Context) -> int | Formula:
    if isinstance(raw, str):
        return Formula.parse(raw)
    if type(raw) is not int or not 1 <= raw <= _MOST_DAMAGE:
        message = f"damage is a number from 1 to {_MOST_DAMAGE}, or dice such as '2d6'"
        raise Invalid("bad-value", message)
    return raw


def chosen(run: Run, who: str, question: str) -> list[Warrior]:
    return cast(list[Warrior], whom(run, who, within_reach(run, who), question))


def _see_to(run: Run, warrior: Warrior) -> None:
    if warrior.state == "senseless":
        put(run, harm.come_round(run, warrior))
    elif warrior.state == "dying":
        first_aid.rescue(run, warrior)


class HurtStep(Action, keyword="hurt"):
    hurt: Annotated[
        dict[DamageKind, Annotated[int | Formula, reading(_read_amount)]],
        Field(min_length=1),
        table_like('hurt.normal = "1d6"'),
    ]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        for warrior in chosen(run, self.who, "Who bears it?"):
            for kind, amount in self.hurt.items():
                if isinstance(amount, Formula):
                    amount = run.roll(amount, f"Damage to {warrior.short_name}", topic="damage")
                    run.mark("working")
                if amount > 0 and warrior.standing:
                    news = f"{warrior.short_name} takes {harm.in_words(amount, kind)}."
                    run.note(news, "bad", f"{kind}-damage")
                    what = harm.gauge_lost_to(kind)
                    run.mark("harm", warrior.short_name, "is_hurt", what=what, amount=amount)
                    warrior = harm.wound(run, warrior, amount, kind)
            put(run, warrior)
        # In a fight the fallen are left to its rounds, and have until the next Cool Down.
        for warrior in () if world(run).fight else world(run).party:
            _see_to(run, warrior)

    def possibilities(self) -> Sequence[Possible]:
        hurt, fatal = Possible("hurt"), Possible("no one is left standing", falls=True)
        return [hurt] if set(self.hurt) == {"subdual"} else [hurt, fatal]

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("retreat",)


class RestoreStep(Action, keyword="restore"):
    restore: Annotated[str, one_of("all", "toughness", "aces", *DAMAGE)]
    who: Who = "actor"

    def run(self, run: Run) -> None:
        kinds = [each for each in DAMAGE if self.restore in (each, "all", "toughness")]
        for warrior in chosen(run, self.who, "Who is restored?"):
            warrior = harm.heal(run, warrior, harm.mendable(warrior, kinds), kinds)
            if self.restore in ("all", "aces") and any(card.drained for card in warrior.hand):
                run.note(f"{warrior.short_name}'s Aces are recharged.", "good")
                warrior = replace(warrior, hand=recharge(warrior.hand))
            put(run, warrior)
