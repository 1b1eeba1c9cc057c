"""Acting, Disguise, Forgery, Mechanics, Filching, Photography and Gambling."""

from collections.abc import Iterable
from typing import Any, cast

from gravelight.core.frozen import replace
from gravelight.core.matching import suggestion
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.variables import change
from gravelight.story.references import Mention
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import bestiary, lore
from gravelight.systems.chill.casework.use_base import SkillRule, SkillUse
from gravelight.systems.chill.facts.casebook import casebook, drop_work
from gravelight.systems.chill.rules.casework.state import Task
from gravelight.systems.chill.rules.keys import SUCCESS

IMPERSONATIONS = ("acting", "disguise")


class Deception(SkillRule):
    """Acting or Forgery. Even a failure is recorded, for `rely_on` to find out."""

    needs: tuple[str, ...] = ("upon",)

    def finish(self, use: SkillUse) -> str:
        run, task = use.run, use.task
        if task.skill in IMPERSONATIONS:  # no one is two people at once
            own = (
                w for w in casebook(run).works if w.who == task.who and w.skill in IMPERSONATIONS
            )
            drop_work(run, *(each for each in own if each.subject != use.step.upon))
        use.record_work(modifier=use.step.eased(run, use.envoy))
        return task.result


class Disguise(Deception):
    def cross_check(self, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        if "on" in raw:
            message = (
                "no one knows how good a disguise is until it is seen: put 'on' on a 'rely_on'"
            )
            yield Problem(("on",), message, at_key=True, code="bad-value")

    def finish(self, use: SkillUse) -> str:
        super().finish(use)
        use.run.note(f"{use.envoy.subject} is in disguise: {use.subject.title}.")
        return SUCCESS


class Mechanics(SkillRule):
    def finish(self, use: SkillUse) -> str:
        run, result = use.run, use.result
        if use.failed or not (use.step.upon and result.lasts and result.uses):
            return super().finish(use)
        if use.subject.trap:
            use.record_work(count=result.uses.roll(run, "Its uses", secret=True))
        else:
            use.record_work(until=run.state.clock + result.lasts.roll(run, "It lasts", secret=True))
        return use.task.result


class Filching(SkillRule):
    keys = ("observer",)

    def finish(self, use: SkillUse) -> str:
        run, lasts = use.run, use.result.lasts
        if use.step.upon:
            unnoticed = lasts.roll(run, "Until it is missed", secret=True) if lasts else 0
            use.record_work(until=run.state.clock + unnoticed)
        return use.task.result


class Photography(SkillRule):
    needs = ("upon",)
    outcomes = ("blank",)

    def finish(self, use: SkillUse) -> str:
        run, sitter = use.run, use.subject.creature
        if use.failed:
            return use.task.result
        if sitter:
            creature = bestiary.creature(run.adventure, sitter)
            lore.study(run, sitter, ())
            if creature.traits.casts_no_image or creature.traits.visibility == "invisible":
                lore.notice(run, creature.kind, "casts_no_image")
                run.note(f"{use.subject.title}: the picture is sharp, and there is no one in it.")
                return "blank"
        run.note("The picture comes out.", "good")
        use.step.give_facts(run, use.task)
        return super().finish(use)


class Gambling(SkillRule):
    keys = ("stakes", "purse")
    needs_no_subject = True

    def cross_check(self, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        numbers = [name for name, kind in context.variables.items() if kind is int]
        if not isinstance(purse := raw.get("purse"), str):
            return
        context.recorder.field = "purse"
        context.recorder.add(Mention("vars", purse, purse))
        if purse not in numbers:
            hint = suggestion(purse, numbers) or "; declare it under [vars]"
            message = f"there is no variable '{purse}' that holds a number{hint}"
            yield Problem(("purse",), message, code="unknown-variable")

    def begin(self, use: SkillUse) -> Task:
        stakes = sorted(set(use.step.stakes))
        if len(stakes) == 1:
            return replace(use.task, amount=stakes[0])
        options = tuple(Option(str(each), f"{each:,}") for each in stakes)
        asked = OptionPrompt("For what stakes?", options, lambda: options[0].id)
        return replace(use.task, amount=int(use.run.ask(lambda: asked)))

    def finish(self, use: SkillUse) -> str:
        run, purse, won = use.run, use.step.purse, use.task.amount * (use.result.amount or 0)
        verb = "wins" if won > 0 else "loses"
        run.note(f"{use.envoy.subject} {verb} {abs(won):,}.", "good" if won > 0 else "bad")
        if purse:
            change(run, purse, cast(int, run.state.variables[purse]) + won)
        return super().finish(use)
