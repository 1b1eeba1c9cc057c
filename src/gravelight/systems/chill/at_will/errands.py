"""Errands in town: shopping, cards, false papers, and an hour with someone who matters."""

from collections.abc import Iterator, Sequence

from gravelight.core.prompts import Option
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.menu import submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Next
from gravelight.story.clock import HOUR, MINUTE
from gravelight.systems.chill import goods
from gravelight.systems.chill.at_will import advantages, post, rolls
from gravelight.systems.chill.at_will.deed import Deed, money
from gravelight.systems.chill.at_will.topics import Topic
from gravelight.systems.chill.catalog import methods_of
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.preparations import Advantage

STAKES = 10  # the least that the book allows


class Buy(Deed):
    takes, is_an_errand, is_by_day = 15 * MINUTE, True, True
    needs = ("move",)

    def bar(self, run: Run, aim: Aim) -> str:
        if (price := goods.prices()[aim.about] or 0) > goods.cash(run):
            return f"costs {money(run, price)}"
        return "" if post.lacking(run, aim.about) else "everyone has one"

    def terms(self, run: Run, aim: Aim) -> str:
        return f"costs {money(run, goods.prices()[aim.about] or 0)}"

    def conclude(self, run: Run, aim: Aim, outcome: str) -> Next:
        """An answer about this very thing is in place of it, so that it can give a story's item."""
        answer = answers.answer_to(run, aim)
        goods.earn(run, -(goods.prices()[aim.about] or 0))
        if not (answer and answer.about and answer.success):
            post.hand_out(run, aim.about)
        return answers.answered(run)


class Gamble(Deed):
    is_an_errand, failures = True, (FAILURE, "L")

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "use", "gambling")

    def bar(self, run: Run, aim: Aim) -> str:
        return f"needs a stake of {money(run, STAKES)}" if goods.cash(run) < STAKES else ""

    def terms(self, run: Run, aim: Aim) -> str:
        return f"stakes of {money(run, STAKES)}"

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        before = goods.cash(run)
        goods.earn(run, STAKES * (methods_of("use")["gambling"].results[outcome].amount or 0))
        won = goods.cash(run) - before
        verb = "wins" if won > 0 else "loses"
        run.note(
            f"{run.actor.short_name} {verb} {money(run, abs(won))}.", "good" if won > 0 else "bad"
        )


class Forge(Deed):
    is_an_errand = True

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "use", "forgery")

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        if outcome != FAILURE:
            advantages.gain(run, Advantage(advantages.PAPERS, outcome))


class Appointment(Deed):
    takes, is_an_errand, is_by_day = HOUR, True, True

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "use", "modeling")

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        if outcome != FAILURE:
            advantages.gain(run, Advantage(advantages.INTRODUCTION, SUCCESS))


DEEDS: dict[str, Deed] = {
    "buy": Buy(),
    "gamble": Gamble(),
    "forge": Forge(),
    "appointment": Appointment(),
}


def entries(run: Run, known: Sequence[Topic]) -> Iterator[Option]:
    priced = (id for id, price in goods.prices().items() if price)
    wares = (DEEDS["buy"].entry(run, Aim("buy", about=id), goods.name_of(id)) for id in priced)
    question = f"Buy what? You have {money(run, goods.cash(run))}."
    ways = (
        submenu(
            "shop", "Buy something", wares, "garlic, salt, a mirror, a lamp", question=question
        ),
        *post.entries(run, known),
        *(DEEDS[id].entry(run, Aim(id)) for id in ("gamble", "forge", "appointment")),
    )
    yield submenu("errands", "Run an errand", ways, "shop, write to S.A.V.E., play cards")
