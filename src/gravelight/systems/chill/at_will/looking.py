"""Sensing the Unknown, and the ordinary ways of looking about."""

from collections.abc import Iterator

from gravelight.core.prompts import Option
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.menu import submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.clock import DAY, HOUR, MINUTE
from gravelight.systems.chill import bestiary, guards, unscripted
from gravelight.systems.chill.at_will import rolls, scene
from gravelight.systems.chill.at_will.deed import Deed, say, words
from gravelight.systems.chill.at_will.topics import learn_of
from gravelight.systems.chill.catalog import SENSE, methods_of
from gravelight.systems.chill.characters import kit_of
from gravelight.systems.chill.goods import preparations
from gravelight.systems.chill.people.acquaintance import being
from gravelight.systems.chill.rules.beings import Creature
from gravelight.systems.chill.rules.conditions import KINDS
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.rules.preparations import Trace
from gravelight.systems.chill.scores import name_of
from gravelight.systems.chill.world import world

_GREAT_EVIL = 100  # an Evil Way score
# The skills that can read a place, each with what it learns of a creature that was fought there.
_EXPERTS = {
    "anthropology": "",
    "antiques": "",
    "art-criticism": "",
    "biology": "defence",
    "forensics": "attack",
    "forgery": "",
    "geography": "",
    "history": "",
    "legend-lore": "wards",
    "mechanics": "",
    "medicine": "attack",
}


def _trace(run: Run) -> Trace | None:
    trace = preparations(run).traces.get(guards.place(run))
    return (
        trace if trace and trace.creature in run.adventure.context.names["creatures"].ids else None
    )


class _Looking(Deed):
    """A failure reads as a success that finds nothing does, and neither says that all is clear."""

    def finds(self, run: Run, aim: Aim) -> bool:
        """Tell what a success finds. Return whether there was anything."""
        raise NotImplementedError

    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        if outcome == FAILURE or not (
            self.finds(run, aim) or unscripted.tell_of_a_find(run, aim.attempt)
        ):
            say(run, aim.attempt, "nothing", skill=name_of(aim.about) if aim.about else "")


class Sense(_Looking):
    takes = ROUND

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.check(run, aim, SENSE)

    def finds(self, run: Run, aim: Aim) -> bool:
        sensed = [*self._sensed(run)]
        for key, names in sensed:
            say(run, "sense", key, **names)
        return bool(sensed) or scene.point_to(run, scene.tests(SENSE))

    def _sensed(self, run: Run) -> Iterator[tuple[str, dict[str, str]]]:
        ahead = (each for each in scene.foes_ahead(run) if each[1].traits.nature == "unknown")
        for label, creature in [*ahead][:1]:
            yield "ahead", {"what": label, "strength": _strength(creature)}
        if world(run).unseen.spells:
            yield "at_work", {}
        if trace := _trace(run):
            ago = run.state.clock - trace.at
            age = words("sense")["ages"][(ago >= HOUR) + (ago >= DAY)]
            creature = bestiary.creature(run.adventure, trace.creature)
            yield "passed", {"age": age, "strength": _strength(creature)}
        for envoy in world(run).party:
            if envoy.alive and any(KINDS[each.kind].way for each in envoy.conditions):
                yield "on_someone", {"whom": envoy.short_name}


def _strength(creature: Creature) -> str:
    score = creature.traits.evil_way
    return str(words("sense")["strengths"][(score > 0) + (score >= _GREAT_EVIL)])


class Search(_Looking):
    takes = 10 * MINUTE

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.check(run, aim, "perception", "investigation", secret=True)

    def finds(self, run: Run, aim: Aim) -> bool:
        kinds = (scene.tests("perception", "investigation"), scene.finds_something(run))
        return any(scene.point_to(run, each) for each in kinds)


class Listen(_Looking):
    takes = MINUTE

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.check(run, aim, "perception", secret=True)

    def finds(self, run: Run, aim: Aim) -> bool:
        for label, creature in scene.foes_ahead(run):
            if creature.traits.nature != "unknown":
                say(run, "listen", "ahead", what=label)
                return True
        return False


class Track(_Looking):
    takes = 10 * MINUTE

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "use", "tracking")

    def finds(self, run: Run, aim: Aim) -> bool:
        for label, creature in scene.foes_ahead(run):
            if not (creature.traits.incorporeal or creature.traits.flies):
                say(run, "track", "ahead", what=label)
                return True
        trace = _trace(run)
        is_read = trace and learn_of(run, trace.creature, ["habits"], most=1)
        return bool(is_read) or scene.point_to(run, scene.tests("tracking"))


class Examine(_Looking):
    def seconds(self, run: Run, aim: Aim) -> int:
        method = methods_of("inquire").get(aim.about)
        return 0 if method and method.before.most else 10 * MINUTE

    def step(self, run: Run, aim: Aim) -> Action:
        if aim.about in methods_of("inquire"):
            return rolls.task(run, aim, "inquire", aim.about)
        return rolls.check(run, aim, aim.about, secret=True)

    def finds(self, run: Run, aim: Aim) -> bool:
        trace, topic = _trace(run), _EXPERTS.get(aim.about)
        is_read = trace and topic and learn_of(run, trace.creature, [topic])
        return bool(is_read) or scene.point_to(run, scene.tests(aim.about))


class PickLock(_Looking):
    takes = 10 * MINUTE

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.task(run, aim, "use", "lockpicking")

    def finds(self, run: Run, aim: Aim) -> bool:
        return scene.point_to(run, scene.tests("lockpicking"))


class Photograph(Deed):
    """A photographer has a camera. Anyone else needs one, and is untrained."""

    takes = 5 * MINUTE

    def step(self, run: Run, aim: Aim) -> Action:
        things = (thing for each in world(run).party for thing in kit_of(run, each).articles)
        has_a_camera = any("camera" in each.counts_as for each in things)
        return rolls.task(run, aim, "use", "photography", desperate=has_a_camera)

    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        if outcome == FAILURE:
            super().tell(run, aim, outcome)
        else:
            say(
                run,
                "photograph",
                "taken",
                whom=being(run, aim.to).short_name if aim.to else "the place",
            )
            scene.point_to(run, scene.tests("photography"))


DEEDS: dict[str, Deed] = {
    "sense": Sense(),
    "search": Search(),
    "listen": Listen(),
    "track": Track(),
    "examine": Examine(),
    "pick-lock": PickLock(),
    "photograph": Photograph(),
}


def entries(run: Run) -> Iterator[Option]:
    yield DEEDS["sense"].entry(run, Aim("sense"))
    asked = (each.answer.about for each in answers.open_answers(run) if each.attempt == "examine")
    skills = sorted(
        dict.fromkeys(filter(None, (*_EXPERTS, *asked))),
        key=lambda id: not any(each.skill(id) for each in world(run).party),
    )
    experts = (DEEDS["examine"].entry(run, Aim("examine", about=id), name_of(id)) for id in skills)
    ways = [
        *(DEEDS[id].entry(run, Aim(id)) for id in ("search", "listen", "track", "photograph")),
        submenu("experts", "Take an expert's look", experts, "by any skill that suits the place"),
        DEEDS["pick-lock"].entry(run, Aim("pick-lock")),
    ]
    yield submenu("look", "Look about", ways, "search, listen, track, photograph, examine")
