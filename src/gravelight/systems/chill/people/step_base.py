"""The base classes of the steps that deal with people and animals."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar, cast

from gravelight.core.grammar import capitalised
from gravelight.core.matching import loose
from gravelight.engine.frames import spend
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Possible, Who, WithOutcomes, whom
from gravelight.story.adventure import Adventure
from gravelight.story.validation.steps import walk
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import fitness
from gravelight.systems.chill.people.acquaintance import being, is_felled
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.faculties import Need
from gravelight.systems.chill.world import world

_NO_SPEAKER = "No one who could speak is able to"


class SocialStep(WithOutcomes):
    # In each, an outcome that is not listed falls to those after it.
    chains: ClassVar[tuple[tuple[str, ...], ...]] = ()
    failures: ClassVar[tuple[str, ...]] = ()
    needs: ClassVar[tuple[Need, ...]] = ("speech",)  # of whoever does it for the party

    @property
    def whose(self) -> str:
        """The value of its keyword, which is usually a person's id."""
        return cast(str, getattr(self, self.keyword))

    @property
    def results(self) -> Sequence[str]:
        """The outcomes that it can come to, apart from those that only stand in."""
        return self.outcomes

    def is_final(self, result: str) -> bool:
        """Whether nothing better can come of trying again."""
        return False

    def stand_ins(self, outcome: str) -> Sequence[str]:
        falling = (chain[chain.index(outcome) :] for chain in self.chains if outcome in chain)
        return next(falling, (outcome,))

    def possibilities(self) -> Sequence[Possible]:
        found: dict[object, Possible] = {}
        for result in self.results:
            branch = self.branch_for(result)
            failure, final = self.fails(result), self.is_final(result)
            title = f"{self.keyword} {self.whose}: {result}"
            possible = Possible(title, branch, failure=failure, final=final)
            found.setdefault((branch, failure, final), possible)
        return list(found.values())

    def fails(self, result: str) -> bool:
        return result in self.failures

    def felled_obstacle(self, run: Run) -> str:
        felled = is_felled(run, self.whose)
        return f"{being(run, self.whose).subject} is past talking" if felled else ""

    def party_obstacle(self, run: Run) -> str:
        """Say why the party cannot talk to them, for a step with no speaker of its own."""
        anyone_can = any(envoy.able for envoy in world(run).party)
        reason = self.felled_obstacle(run) or self.silence(run)
        return reason or ("" if anyone_can else _NO_SPEAKER)

    def silence(self, run: Run) -> str:
        return capitalised(fitness.party_obstacle(run, *self.needs))

    def is_barred(self, run: Run) -> bool:
        """Return whether something stops this step, and tell the player what."""
        if reason := self.obstacle(run):
            run.note(f"{reason}.")
        return bool(reason)

    def earlier_answer(self, run: Run) -> str:
        if not (place := _answer_marks(run.adventure).get(id(self))):
            return ""  # a step that was typed in free play is a new question each time
        owner, mark = place
        marks = run.state.spent.get(owner, ())
        return next((each.removeprefix(mark) for each in marks if each.startswith(mark)), "")

    def record_answer(self, run: Run, answer: str) -> None:
        """Record the answer as a `once` mark, so that `forget` clears it and rewording does not."""
        if place := _answer_marks(run.adventure).get(id(self)):
            owner, mark = place
            spend(run, owner, mark + answer)


@lru_cache(maxsize=16)
def _answer_marks(adventure: Adventure) -> dict[int, tuple[str, str]]:
    places = {}
    for owner, holder in adventure.owners.items():
        twins = Counter[str]()
        for step in walk(holder.steps):
            if isinstance(step, SocialStep) and id(step) not in places:
                name = f"{step.keyword} {step.whose}"
                twins[name] += 1
                places[id(step)] = owner, f"{name} {twins[name]}: "
    return places


class SpokenStep(SocialStep):
    """A step in which one envoy does the talking."""

    has_odds = True
    question: ClassVar[str] = "Who speaks?"

    who: Who | None = None

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        if loose(str(raw.get("who"))) == "each":
            message = f"one envoy does the talking in '{cls.keyword}', not each"
            yield Problem(("who",), message, code="bad-value")

    def can_speak(self, run: Run, envoy: Envoy) -> bool:
        return True

    def speakers(self, run: Run) -> Sequence[Envoy]:
        fit = [envoy for envoy in fitness.able_to(run, *self.needs) if self.can_speak(run, envoy)]
        if self.who in (None, "choose", "best", "random"):
            return fit
        return cast(Sequence[Envoy], whom(run, self.who, fit, ""))

    def speaker(self, run: Run, best: Envoy, explain: Callable[[Envoy], str]) -> Envoy:
        """Settle who speaks. By default, ask on a choice, and elsewhere take the best."""
        who = self.who or ("choose" if run.frame.owner.startswith("choices/") else "best")
        chosen = best
        if who == "choose":
            among = self.speakers(run)
            chosen = cast(
                Envoy,
                run.choose_member(
                    self.question, among, explain, lambda: best, is_routine=not self.who
                ),
            )
        elif who == "random":
            chosen = cast(Envoy, whom(run, who, self.speakers(run), "")[0])
        run.update(actor=chosen.id)
        return chosen

    def with_odds(self, run: Run, title: str, best: Envoy, odds: str) -> str:
        several = len(self.speakers(run)) > 1 and self.who != "best"
        lead_in = "at best " if self.who == "random" else "best "
        return f"{title} · {lead_in if several else ''}{best.short_name} {odds}"

    def obstacle(self, run: Run) -> str:
        return self.felled_obstacle(run) or (
            "" if self.speakers(run) else self.silence(run) or self.why_no_one(run)
        )

    def why_no_one(self, run: Run) -> str:
        return _NO_SPEAKER
