"""The course of any attempt: its entry in the menu, its time, its roll, and what comes of it."""

from typing import Any

from gravelight.core.events import Paragraph
from gravelight.core.grammar import capitalised, counted
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.menu import Attempt, attempt
from gravelight.engine.attempts.scopes import Aim, all_tables
from gravelight.engine.menus import any_of
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Branch, Next
from gravelight.story.clock import MINUTE, in_words
from gravelight.story.validation.expressions import Expression
from gravelight.systems.chill import fitness, unscripted
from gravelight.systems.chill.at_will import cues
from gravelight.systems.chill.catalog import DATA
from gravelight.systems.chill.rules.faculties import Need
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.rules.sky import is_night
from gravelight.systems.chill.world import world

LONG = 10 * MINUTE  # too long to spend where there is danger
REPORTED: dict[str, Any] = {"on": {SUCCESS: (), FAILURE: ()}}  # so a step says how it went


class Deed:
    """One kind of attempt. By default it runs its `step`, and tells its words from at_will.toml."""

    takes = 0  # seconds before the step, which may take more
    is_an_errand = False  # it needs a town, a post office or a library
    is_by_day = False
    needs: tuple[Need, ...] = ()  # of someone in the party, beyond what its step asks
    failures: tuple[str, ...] = (FAILURE,)

    def step(self, run: Run, aim: Aim) -> Action | None:
        """Return the story step that rolls for it, if anything is rolled."""
        return None

    def bar(self, run: Run, aim: Aim) -> str:
        """Say why it cannot be tried, beyond what would stop its step."""
        return ""

    def seconds(self, run: Run, aim: Aim) -> int:
        return self.takes

    def terms(self, run: Run, aim: Aim) -> str:
        """Return a few words on its cost or its use, for the menu."""
        return str(words(aim.attempt).get("terms", ""))

    def perform(self, run: Run, aim: Aim) -> Next | str:
        """Return the outcome; or what its step asks for, if that is not yet done."""
        step = self.step(run, aim)
        after = step.run(run) if step else Branch(SUCCESS)
        return after.name if isinstance(after, Branch) else after

    def apply(self, run: Run, aim: Aim, outcome: str) -> None:
        """Do what the rules say of that outcome, whether or not the author has an answer."""

    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        """Give the answer for when the author has none."""
        if outcome in self.failures:
            say(run, aim.attempt, FAILURE)
        elif not unscripted.tell_of_a_find(run, aim.attempt):
            say(run, aim.attempt, SUCCESS)

    def conclude(self, run: Run, aim: Aim, outcome: str) -> Next:
        self.apply(run, aim, outcome)
        if written := answers.answered(run, outcome not in self.failures):
            return written
        self.tell(run, aim, outcome)
        return None

    def entry(self, run: Run, aim: Aim, label: str = "") -> Attempt:
        def detail() -> str:
            step, seconds = self.step(run, aim), self.seconds(run, aim)
            time = in_words(seconds) if seconds >= MINUTE else ""
            parts = (step.forecast(run) if step else "", time, self.terms(run, aim))
            return " · ".join(filter(None, parts))

        def locked() -> str:
            step = self.step(run, aim)
            reason = self._wrong_moment(run, aim, step) or (step.obstacle(run) if step else "")
            return reason or self.bar(run, aim)

        label = label or words(aim.attempt)["label"]
        return attempt(run, aim, label, detail, locked, lambda: cues.of(run, aim, label))

    def _wrong_moment(self, run: Run, aim: Aim, step: Action | None) -> str:
        party, answer = world(run).party, answers.answer_to(run, aim)
        more = step.duration() if step else None
        seconds = self.seconds(run, aim) + (more.seconds if more else 0)
        if not any(each.able for each in party):
            return "no one is fit to"
        if reason := fitness.party_obstacle(run, *self.needs):
            return reason
        if seconds >= MINUTE and any(each.alive and each.body.bleeding for each in party):
            return "not while someone is bleeding"
        if answer is None and run.node.safe is False and (seconds >= LONG or self.is_an_errand):
            return "there is no time for that here"
        if answer is None and self.is_an_errand and not run.node.safe:
            return "do this from somewhere safe"
        is_shut = self.is_by_day and is_night(run.state.clock)
        return "not until morning" if is_shut and not (answer and answer.routines) else ""


def words(name: str) -> dict[str, Any]:
    return DATA["at_will.toml"].get(name, {})  # type: ignore[no-any-return]


def say(run: Run, name: str, key: str, **names: str) -> None:
    """Tell one of the lines that at_will.toml has under that name and key, if it has any."""
    if lines := words(name).get(key):
        line = any_of(run, lines).format(**{"who": run.actor.short_name, **names})
        run.tell(Paragraph(capitalised(line)))


def money(run: Run, amount: int) -> str:
    """Word a sum in the story's own coin, or else in the book's."""
    coins = (each.coin for each in all_tables(run.adventure).values() if each.coin)
    coin = next(coins, words("buy")["coin"])
    return f"{amount:,} {counted(amount, coin).partition(' ')[2]}"


def eased(run: Run, aim: Aim, by: int = 0) -> Expression | None:
    """Return a step's `modifier`: the author's for this attempt, and `by` more."""
    amount = answers.modifier(run, aim) + by
    return Expression.constant(amount) if amount else None
