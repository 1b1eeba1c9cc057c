"""The `art` step."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, cast

from gravelight.engine.run import Run
from gravelight.engine.steps.base import Branch, Possible, WayToLose, Who, WithOutcomes, whom
from gravelight.story.validation.fields import Line, naming
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import art_use
from gravelight.systems.chill.art_use import ArtTarget
from gravelight.systems.chill.catalog import DISCIPLINES
from gravelight.systems.chill.rules import art
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.tables import too_many_words
from gravelight.systems.chill.world import world


class ArtStep(WithOutcomes, keyword="art"):
    has_odds = True
    may_revive = True
    outcomes = ("success", "failure")
    decides = ("foreseen",)

    art: Annotated[str, naming("disciplines")]
    who: Who = "choose"
    subject: Line = ""
    words: Line = ""

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterator[Problem]:
        yield from super().cross_check(raw, context)
        yield from too_many_words(raw)

    def run(self, run: Run) -> Branch | None:
        willing = self._willing(run)
        if not willing:
            run.note(f"{self._name}: no one can try.")
            return self.first_listed("failure")
        if self.who == "best":
            willing = [max(willing, key=lambda each: art.chance(each, self.art))]
        elif self.who == "random":
            willing = cast(list[Envoy], whom(run, self.who, willing, ""))
        worked = art_use.perform(run, self.art, willing, self._targets(run))
        if worked and self.words:
            run.note(f"The words go out: “{self.words}”")
        return self.first_listed("success" if worked else "failure")

    def _targets(self, run: Run) -> list[ArtTarget]:
        """List what it can be used on. A `subject` is someone outside the party."""
        if self.art in art.RESTORATIONS and not self.subject:
            return art_use.patients(run, self.art)
        return [ArtTarget(self.subject)]

    def _willing(self, run: Run) -> list[Envoy]:
        able = art_use.users(run, self.art, self._targets(run))
        if self.who in ("choose", "best", "random", "each"):
            return able
        return cast(list[Envoy], whom(run, self.who, able, ""))

    @property
    def _name(self) -> str:
        return DISCIPLINES[self.art].name

    def obstacle(self, run: Run) -> str:
        if self._willing(run):
            return ""
        adepts = [each for each in world(run).party if each.alive and each.discipline(self.art)]
        if not adepts:
            return f"{self._name} · needs a discipline no one has"
        return f"{self._name} · cannot be tried {'again yet' if self._targets(run) else 'now'}"

    def forecast(self, run: Run) -> str:
        best = max(self._willing(run), key=lambda each: art.chance(each, self.art), default=None)
        return (
            f"{self._name} · {best.short_name} {art.odds_and_cost(best, self.art)}" if best else ""
        )

    def possibilities(self) -> Sequence[Possible]:
        return (
            Possible(f"{self._name}: success", self.first_listed("success")),
            Possible(f"{self._name}: failure", self.first_listed("failure"), failure=True),
        )

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("retreat",)
