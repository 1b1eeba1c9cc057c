"""The `use` step: a skill that does something, rather than finds something out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import PrivateAttr

from gravelight.core.frozen import replace
from gravelight.core.grammar import listed
from gravelight.core.matching import loose
from gravelight.engine.run import Run
from gravelight.engine.steps.base import FALL, LOST, Possible, WayToLose
from gravelight.story.validation.steps import Effect
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill.casework.faults import listed_outcomes, misused_skills
from gravelight.systems.chill.casework.field_skills import Explosives, Tracking
from gravelight.systems.chill.casework.healing_skills import Medicine
from gravelight.systems.chill.casework.hypnotism import Hypnotism
from gravelight.systems.chill.casework.practical_skills import (
    Deception,
    Disguise,
    Filching,
    Gambling,
    Mechanics,
    Photography,
)
from gravelight.systems.chill.casework.survival import Survival
from gravelight.systems.chill.casework.use_base import SkillRule, SkillUse, UseKeys
from gravelight.systems.chill.catalog import NAMES, SKILLS
from gravelight.systems.chill.facts import journal
from gravelight.systems.chill.rules.action_table import DEGREES, column_for
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.casework.state import Task
from gravelight.systems.chill.rules.checks import SKILL_COLUMN
from gravelight.systems.chill.rules.keys import FAILURE, SUCCESS
from gravelight.systems.chill.scores import Rating

SKILL_RULES: Mapping[str, SkillRule] = {
    "acting": Deception(),
    "disguise": Disguise(),
    "explosives": Explosives(),
    "filching": Filching(),
    "forgery": Deception(),
    "gambling": Gambling(),
    "hypnotism": Hypnotism(),
    "journalism": SkillRule(),
    "lockpicking": SkillRule(),
    "mechanics": Mechanics(),
    "medicine": Medicine(),
    "modeling": SkillRule(),
    "outdoor-survival": Survival(),
    "photography": Photography(),
    "tracking": Tracking(),
}
_OWN_OUTCOMES = {name: id for id, rule in SKILL_RULES.items() for name in rule.outcomes}
_OWN_KEYS = {key: id for id, rule in SKILL_RULES.items() for key in rule.keys}


class UseStep(UseKeys, keyword="use"):
    outcomes = (SUCCESS, FAILURE, *DEGREES, *_OWN_OUTCOMES)
    decides = ("holds", "missed", "suspected")

    _more_time: int = PrivateAttr(0)

    def model_post_init(self, context: Any) -> None:
        super().model_post_init(context)
        if context and self.use in SKILL_RULES:
            self._more_time = self.rule.more_time(context.raw("subjects", self.upon))

    @classmethod
    def cross_check(cls, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        yield from super().cross_check(raw, context)
        yield from misused_skills(cls.keyword, raw, "use")
        skill = NAMES["skills"].find(str(raw.get("use")))
        if skill is None or skill not in SKILL_RULES:
            return
        for key in (key for key in raw if _OWN_KEYS.get(key, skill) != skill):
            message = f"'{key}' is only for {SKILLS[_OWN_KEYS[key]].name}"
            yield Problem((key,), message, True, code="conflicting-keys")
        for name in listed_outcomes(raw):
            if (owner := _OWN_OUTCOMES.get(loose(name), skill)) != skill:
                message = f"only {SKILLS[owner].name} has the outcome '{name}'"
                yield Problem(("on", name), message, at_key=True, code="unknown-outcome")
        if missing := [f"'{key}'" for key in SKILL_RULES[skill].needs if key not in raw]:
            yield Problem(
                ("use",), f"{SKILLS[skill].name} needs {listed(missing)}", code="missing-key"
            )
        yield from SKILL_RULES[skill].cross_check(raw, context)

    @property
    def rule(self) -> SkillRule:
        return SKILL_RULES[self.use]

    @property
    def tested(self) -> Sequence[str]:
        return (self.use,)

    @property
    def topic(self) -> str | None:
        return self.upon

    @property
    def is_its_own_reward(self) -> bool:
        return bool(self.upon) or self.rule.needs_no_subject

    def bar(self, run: Run, envoy: Envoy, id: str) -> str:
        return super().bar(run, envoy, id) or self.rule.bar(run, self, envoy)

    def needs_a_roll(self, run: Run, rating: Rating) -> bool:
        return self.rule.rolls(self)

    def column(self, run: Run) -> int:
        return column_for(self.observer.evaluate(run)) if self.observer else SKILL_COLUMN

    def longest(self, skill: str) -> int:
        return super().longest(skill) + self._more_time

    def begin(self, run: Run, task: Task) -> Task:
        return self.rule.begin(SkillUse(run, self, task))

    def after_the_roll(self, run: Run, task: Task) -> Task:
        return self.rule.after_the_roll(SkillUse(run, self, super().after_the_roll(run, task)))

    def conclude(self, run: Run, task: Task) -> str:
        self.tell_result(run, task)
        outcome = self.rule.finish(SkillUse(run, self, task))
        journal.find(run, self.sought(run, task))
        return outcome

    def stand_ins(self, outcome: str) -> Sequence[str]:
        if outcome in ("blank", "misfire"):
            return outcome, FAILURE
        return ("S", *super().stand_ins("L")) if outcome == "S" else super().stand_ins(outcome)

    def _winnings(self, code: str) -> list[int]:
        return [each * (self.method(self.use).results[code].amount or 0) for each in self.stakes]

    def effects(self) -> Iterable[Effect]:
        return [Effect("sets", self.purse)] if self.purse else []

    def possibilities(self) -> Sequence[Possible]:
        found = [*super().possibilities()]
        if self.purse:
            results = zip(found, self.method(self.use).results, strict=True)
            return [
                replace(possible, adds=((self.purse, won),))
                for possible, code in results
                for won in self._winnings(code)
            ]
        for name in self.rule.outcomes:
            found.append(FALL if name == LOST else Possible(name, self.branch_for(name)))
        return found

    def ways_to_lose(self) -> Sequence[WayToLose]:
        return ("fall",) if LOST in self.rule.outcomes else ()
