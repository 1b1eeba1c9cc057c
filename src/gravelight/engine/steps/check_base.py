"""What every system's checks share: settling who rolls, and showing their odds."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from statistics import mean
from typing import Any

from gravelight.core.odds import at_least_one, percent
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Who, WithOutcomes, whom
from gravelight.story.validation.fields import Number


class CheckBase(WithOutcomes):
    """The base of a check. A system gives `title`, `chance`, and a `run` that uses `rollers`."""

    has_odds = True

    modifier: Number | None = None
    who: Who | None = None

    @property
    def title(self) -> str:
        """What is tested."""
        raise NotImplementedError

    def chance(self, run: Run, member: Any) -> Fraction:
        raise NotImplementedError

    def can_try(self, run: Run, member: Any, *, on_a_choice: bool) -> bool:
        """Say whether a member who is able to act may try this check."""
        return True

    def why_no_one(self, run: Run) -> str:
        return ""

    def tried_by(self, run: Run, member: Any) -> str:
        """Name what the member would use, where there is more than one way."""
        return self.title

    def best(self, run: Run, members: Sequence[Any]) -> Any:
        return max(members, key=partial(self.chance, run))

    def eased(self, run: Run, member: Any) -> int:
        """Work out the author's `modifier` for that member."""
        return self.modifier.evaluate(run.what_if(actor=member.id)) if self.modifier else 0

    def willing(self, run: Run, *, on_a_choice: bool) -> Sequence[Any]:
        """List everyone who could end up rolling."""
        able = (member for member in run.members if member.able)
        fit = [member for member in able if self.can_try(run, member, on_a_choice=on_a_choice)]
        if self.who in (None, "choose", "best", "random", "each"):
            return fit
        return whom(run, self.who, fit, "")

    def rollers(self, run: Run) -> Sequence[Any]:
        """Settle who rolls, asking if need be. If no one can, tell the player so."""
        on_a_choice = run.frame.owner.startswith("choices/")
        willing = self.willing(run, on_a_choice=on_a_choice)
        who = self.who or ("choose" if on_a_choice else "best")
        if not willing:
            run.note(f"{self.title}: {self.why_no_one(run) or 'no one can try'}.")
        elif who == "choose":
            odds, best = partial(self._own_odds, run), partial(self.best, run, willing)
            # An author who writes who = "choose" means it to be a decision.
            return [run.choose_member("Who tries?", willing, odds, best, is_routine=not self.who)]
        elif who == "best":
            return [self.best(run, willing)]
        elif who == "random":
            return whom(run, who, willing, "")
        return willing

    def obstacle(self, run: Run) -> str:
        if self.willing(run, on_a_choice=True):
            return ""
        return f"{self.title} · {self.why_no_one(run) or 'no one who could try is able to'}"

    def forecast(self, run: Run) -> str:
        willing = self.willing(run, on_a_choice=True)
        if not willing:
            return f"{self.title} · no one can try"
        odds = [self.chance(run, member) for member in willing]
        if len(willing) > 1 and self.who == "each":
            return f"{self.title} · all try, {percent(at_least_one(odds))}"
        if len(willing) > 1 and self.who == "random":
            return f"{self.title} · whoever it falls to, {percent(mean(odds))}"
        best = self.best(run, willing)
        lead_in = "best " if len(willing) > 1 and self.who != "best" else ""
        return f"{self.tried_by(run, best)} · {lead_in}{best.short_name} {percent(max(odds))}"

    def _own_odds(self, run: Run, member: Any) -> str:
        return f"{self.tried_by(run, member)} {percent(self.chance(run, member))}"
