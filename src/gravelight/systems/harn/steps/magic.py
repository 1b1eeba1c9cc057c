"""The `cast` and `invoke` steps."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from pydantic import Field

from gravelight.core.grammar import capitalised
from gravelight.core.prompts import OptionPrompt
from gravelight.engine.menus import option
from gravelight.engine.run import Run
from gravelight.story.validation.fields import naming, one_of
from gravelight.systems.harn import supernatural, timekeeping
from gravelight.systems.harn.creatures import creature
from gravelight.systems.harn.powers import powers
from gravelight.systems.harn.regions import Noise
from gravelight.systems.harn.rules import magic, mastery, religion
from gravelight.systems.harn.rules.beings import Being
from gravelight.systems.harn.rules.magic import CANTS, GESTURES, Power
from gravelight.systems.harn.rules.mastery import Attempt, Grade
from gravelight.systems.harn.steps.check_base import MasteryCheck
from gravelight.systems.harn.steps.faith import Spent, ask_stake
from gravelight.systems.harn.tables import CreatureId
from gravelight.systems.harn.world import change, living, put, region


def perform(run: Run, being: Being, power: Power, attempt: Attempt, points: int = 0) -> Grade:
    """Cast or invoke outside a fight. Healing goes to the worst hurt, and a ward to the caster."""
    being, result = supernatural.use(run, being, power, attempt, points)
    put(run, being)
    if mastery.succeeds(result):
        worst = max(living(run), key=lambda each: each.body.injury)
        put(run, supernatural.apply_benefits(run, power, worst if power.heals else being))
    run.update(clock=run.state.clock + power.seconds)
    timekeeping.see_to_the_fallen(run)
    return result


class _UsePower(MasteryCheck):
    is_its_own_reward: ClassVar = True

    def power(self, run: Run) -> Power:
        raise NotImplementedError

    def can_try(self, run: Run, member: Being, *, on_a_choice: bool) -> bool:
        return self.power(run).is_known_to(member)

    def why_no_one(self, run: Run) -> str:
        known = any(map(self.power(run).is_known_to, living(run)))
        return "" if known else f"no one knows {self.power(run).name}"

    def tried_by(self, run: Run, member: Being) -> str:
        return self.power(run).name


class CastStep(_UsePower, keyword="cast"):
    title: ClassVar = "A spell"

    cast: Annotated[str, naming("spells")]
    cant: Annotated[str, one_of(*CANTS)] | None = None
    gesture: Annotated[str, one_of(*GESTURES)] | None = None
    noise: Noise | None = None
    watched_by: CreatureId | None = None

    def power(self, run: Run) -> Power:
        return powers(run.adventure)[f"spells/{self.cast}"]

    def _casting(self, run: Run, being: Being, cant: str, gesture: str) -> Attempt:
        noise = self.noise or region(run).noise
        return magic.casting(being, self.power(run), cant, gesture, noise)

    def attempt(self, run: Run, being: Being) -> Attempt:
        """Return the casting, with the best cant and gesture wherever the author left a choice."""
        return self._casting(run, being, self.cant or "shouted", self.gesture or "dance")

    def play(self, run: Run, being: Being) -> str:
        watcher = creature(run.adventure, self.watched_by) if self.watched_by else None
        cant = self.cant or _manner(run, "The cant", CANTS, watcher, "hearing")
        gesture = self.gesture or _manner(run, "The gesture", GESTURES, watcher, "eyesight")
        attempt = self._casting(run, being, cant, gesture).eased(self.eased(run, being))
        result = perform(run, being, self.power(run), attempt)
        senses = magic.noticing(watcher, cant, gesture) if watcher else []
        noticed = any(mastery.succeeds(mastery.make(run, each)) for each in senses)
        if watcher and noticed:
            run.note(f"{watcher.subject} notices.", "bad")
        change(run, noticed=noticed)
        return result


def _manner(
    run: Run, text: str, ways: Mapping[str, tuple[int, int]], watcher: Being | None, sense: str
) -> str:
    """Ask for a cant or a gesture. With no one to notice, take the boldest without asking."""
    if watcher is None:
        return list(ways)[-1]

    def detail(modifier: int, times: int) -> str:
        risk = mastery.clamp(watcher.attributes[sense] * times) if times else 0
        return f"EML {modifier:+} · noticed {risk}%"

    options = tuple(option(id, capitalised(id), detail(*each)) for id, each in ways.items())
    return run.ask(lambda: OptionPrompt(text, options, lambda: options[0].id))


class InvokeStep(_UsePower, keyword="invoke"):
    title: ClassVar = "An invocation"

    invoke: Annotated[str, naming("invocations")]
    ground: Annotated[str, one_of(*religion.GROUNDS)] | None = None
    prepared: Annotated[int, Field(ge=5, le=10)] | None = None
    grace: Annotated[int, Field(ge=0, le=50)] = 0
    spend: Spent | None = None

    def power(self, run: Run) -> Power:
        return powers(run.adventure)[f"invocations/{self.invoke}"]

    def _unpaid(self, run: Run, being: Being) -> Attempt:
        power, ground = self.power(run), self.ground or supernatural.ground_for(run, being)
        attempt = religion.invoking(being, power.name, power.level, ground)
        return attempt.plus(("prepared", self.prepared or 0), ("grace", self.grace))

    def attempt(self, run: Run, being: Being) -> Attempt:
        return self._unpaid(run, being).plus(("piety", min(self.spend or 0, being.piety)))

    def play(self, run: Run, being: Being) -> str:
        unpaid = self._unpaid(run, being).eased(self.eased(run, being))
        if self.spend is None:
            points = offering(run, being, unpaid)
        else:
            points = min(self.spend, being.piety)
        return perform(run, being, self.power(run), unpaid.plus(("piety", points)), points)


def offering(run: Run, being: Being, unpaid: Attempt) -> int:
    most = max(0, min(religion.MOST_SPENT, being.piety, mastery.HIGHEST - unpaid.total))
    return ask_stake(run, being, most, lambda n: mastery.clamp(unpaid.total + n), 0)
