"""Acting, Disguise, Forgery, Mechanics, Filching, Photography and Gambling."""

from collections.abc import Iterable
from typing import Any

from gravelight.core.frozen import replace
from gravelight.core.matching import suggestion
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.story.references import Mention
from gravelight.story.validation.expressions import within_bounds
from gravelight.story.validation.tables import Problem
from gravelight.story.vocabulary import Context
from gravelight.systems.chill import bestiary, lore
from gravelight.systems.chill.casework.use_base import Craft, Job
from gravelight.systems.chill.facts.casebook import book, drop_work
from gravelight.systems.chill.rules.casework.state import Task
from gravelight.systems.chill.rules.keys import SUCCESS

GUISES = ("acting", "disguise")


class Pretence(Craft):
    """Acting or Forgery. Even a failure is recorded, for `rely_on` to find out."""

    needs: tuple[str, ...] = ("upon",)

    def finish(self, job: Job) -> str:
        run, task = job.run, job.task
        if task.skill in GUISES:  # no one is two people at once
            own = (w for w in book(run).works if w.who == task.who and w.skill in GUISES)
            drop_work(run, *(each for each in own if each.subject != job.step.upon))
        job.leave_work(modifier=job.step.eased(run, job.envoy))
        return task.result


class Disguise(Pretence):
    def cross_check(self, raw: dict[str, Any], context: Context) -> Iterable[Problem]:
        if "on" in raw:
            message = (
                "no one knows how good a disguise is until it is seen: put 'on' on a 'rely_on'"
            )
            yield Problem(("on",), message, at_key=True, code="bad-value")

    def finish(self, job: Job) -> str:
        super().finish(job)
        job.run.note(f"{job.envoy.subject} is in disguise: {job.subject.title}.")
        return SUCCESS


class Mechanics(Craft):
    def finish(self, job: Job) -> str:
        run, result = job.run, job.result
        if job.failed or not (job.step.upon and result.lasts and result.uses):
            return super().finish(job)
        if job.subject.trap:
            job.leave_work(count=result.uses.roll(run, "Its uses", secret=True))
        else:
            job.leave_work(until=run.state.clock + result.lasts.roll(run, "It lasts", secret=True))
        return job.task.result


class Filching(Craft):
    keys = ("observer",)

    def finish(self, job: Job) -> str:
        run, lasts = job.run, job.result.lasts
        if job.step.upon:
            unnoticed = lasts.roll(run, "Until it is missed", secret=True) if lasts else 0
            job.leave_work(until=run.state.clock + unnoticed)
        return job.task.result


class Photography(Craft):
    needs = ("upon",)
    outcomes = ("blank",)

    def finish(self, job: Job) -> str:
        run, sitter = job.run, job.subject.creature
        if job.failed:
            return job.task.result
        if sitter:
            creature = bestiary.creature(run.adventure, sitter)
            lore.study(run, sitter, ())
            if creature.traits.casts_no_image or creature.traits.visibility == "invisible":
                lore.notice(run, creature.kind, "casts_no_image")
                run.note(f"{job.subject.title}: the picture is sharp, and there is no one in it.")
                return "blank"
        run.note("The picture comes out.", "good")
        job.step.hand_over(run, job.task)
        return super().finish(job)


class Gambling(Craft):
    keys = ("stakes", "purse")
    serves_the_party = True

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

    def begin(self, job: Job) -> Task:
        stakes = sorted(set(job.step.stakes))
        if len(stakes) == 1:
            return replace(job.task, amount=stakes[0])
        options = tuple(Option(str(each), f"{each:,}") for each in stakes)
        asked = OptionPrompt("For what stakes?", options, lambda: options[0].id)
        return replace(job.task, amount=int(job.run.ask(lambda: asked)))

    def finish(self, job: Job) -> str:
        run, purse, won = job.run, job.step.purse, job.task.amount * (job.result.amount or 0)
        verb = "wins" if won > 0 else "loses"
        run.note(f"{job.envoy.subject} {verb} {abs(won):,}.", "good" if won > 0 else "bad")
        if purse:
            total = within_bounds(int(run.state.variables[purse]) + won)
            run.update(variables={**run.state.variables, purse: total})
        return super().finish(job)
