"""The Art between fights: what there is to use it on, and using it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import cast

from gravelight.core.frozen import frozen, replace
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.run import Run
from gravelight.story.validation.steps import walk
from gravelight.systems.chill import lore
from gravelight.systems.chill.catalog import SENSE
from gravelight.systems.chill.rules import art, harm
from gravelight.systems.chill.rules.afflicting import afflict
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.fight.battle import Glimpse
from gravelight.systems.chill.steps.check import CheckStep
from gravelight.systems.chill.tables import Vision
from gravelight.systems.chill.world import change, put, world


@frozen
class Occasion:
    """Something to use a discipline on. `subject` is what its daily limit is counted against."""

    subject: str = ""
    label: str = ""
    reveal: Callable[[], None] | None = None


def glimpses(run: Run) -> Iterator[Glimpse]:
    """Yield the story's visions that are open, and have not been seen."""
    visions: Mapping[str, Vision] = run.adventure.system_tables["visions"]
    for id, vision in visions.items():
        if id not in world(run).unseen.visions and run.holds(vision.when):
            label = f"{vision.subject}, “{vision.words}”" if vision.words else vision.subject
            yield Glimpse(
                id, vision.art, vision.subject, label, partial(vision.text.paragraphs, run)
            )


def _show(run: Run, glimpse: Glimpse) -> None:
    unseen = world(run).unseen
    change(run, unseen=replace(unseen, visions=(*unseen.visions, glimpse.id)))
    run.tell(*glimpse.paragraphs())


def _dream_of(run: Run, id: str, topic: str) -> None:
    run.note("The dream is all riddles and bad puns, but by morning its sense is plain.", "good")
    run.note(f"The bestiary has more under: {lore.TOPICS[topic]}.", "good")
    lore.study(run, id, [topic])


def _dreams(run: Run) -> Iterator[Occasion]:
    """Yield what a dream could tell of each creature at large, for when there is no vision."""
    for creature in lore.encountered(run):
        topics = [fact.topic for fact in lore.unlearnt(run, creature)]
        at_large = creature.entry not in world(run).destroyed
        if topics and at_large and creature.traits.nature == "unknown":
            topic = "end" if "end" in topics else topics[0]
            yield Occasion(reveal=partial(_dream_of, run, creature.entry, topic))


def patients(run: Run, id: str) -> list[Occasion]:
    party = world(run).party
    return [Occasion(each.id, each.short_name) for each in party if art.would_restore(each, id)]


def occasions(run: Run, id: str) -> list[Occasion]:
    """List what the discipline would do some good on. With nothing, it is not offered."""
    party = world(run).party
    if id in art.RESTORATIONS:
        return patients(run, id)
    if id == art.PERCEPTION:
        if not (_tests_perception(run) or any(each.has("blurred") for each in party)):
            return []
        could_gain = sum(each.able and not each.has("keen-eyed") for each in party)
        return [Occasion()] if could_gain > 1 else []
    if id == art.SHIELD:
        exposed = run.node.safe is False and not any(each.has("shielded") for each in party)
        return [Occasion()] if exposed or any(map(art.subjections, party)) else []
    if id == art.DREAM and not run.node.safe:
        return []
    shown = (each for each in glimpses(run) if each.art == id)
    found = [Occasion(each.subject, each.label, partial(_show, run, each)) for each in shown]
    if id == art.DREAM:
        return [*found, *_dreams(run)][:1]
    return found


def _tests_perception(run: Run) -> bool:
    known, key = run.adventure.context.compiled, ("tests perception", run.state.node)
    if key not in known:
        steps = (step for choice in run.node.choices for step in walk(choice.steps))
        known[key] = any(
            isinstance(s, CheckStep) and {"perception", SENSE} & set(s.check) for s in steps
        )
    return bool(known[key])


def users(run: Run, id: str, among: Sequence[Occasion]) -> list[Envoy]:
    return [each for each in world(run).party if each.able and open_to(run, each, id, among)]


def open_to(run: Run, user: Envoy, id: str, among: Sequence[Occasion]) -> list[Occasion]:
    party, now = world(run).party, run.state.clock
    return [each for each in among if art.may_try(user, party, id, each.subject, now)]


def perform(run: Run, id: str, willing: Sequence[Envoy], among: Sequence[Occasion]) -> bool:
    """Use a discipline, asking who, on whom and at what cost. Return whether it worked."""
    best = partial(max, willing, key=lambda each: art.chance(each, id))
    user = cast(
        Envoy, run.choose_member("Who tries?", willing, partial(art.prospects, id=id), best)
    )
    occasion = _choose(run, open_to(run, user, id, among))
    spent = int(art.ask_what_to_spend(run, user, id))
    user = art.spend(run, user, spent)
    user, worked = art.practise(run, user, id, occasion.subject, spent, run.state.clock)
    put(run, user)
    run.update(actor=user.id)
    if worked and occasion.reveal:
        occasion.reveal()
    elif worked:
        for envoy in world(run).party:
            put(run, _affected(run, envoy, user, id, occasion))
    return worked


def _choose(run: Run, among: Sequence[Occasion]) -> Occasion:
    if len(among) == 1:
        return among[0]
    ids = [each.subject for each in among]
    ids = ids if len(set(ids)) == len(ids) else [each.label for each in among]
    options = tuple(Option(id, each.label) for id, each in zip(ids, among, strict=True))
    dire = (e.id for e in world(run).party if e.id in ids and art.needs_restoring(e))
    return among[
        ids.index(run.ask(lambda: OptionPrompt("On whom?", options, lambda: next(dire, ids[0]))))
    ]


def _affected(run: Run, envoy: Envoy, user: Envoy, id: str, occasion: Occasion) -> Envoy:
    now = run.state.clock
    if not envoy.alive or envoy.fled:
        return envoy
    if id in art.RESTORATIONS and envoy.id == occasion.subject:
        return art.restore(run, envoy, user, id, now)
    if id == art.PERCEPTION and envoy.id != user.id:
        return art.sharpen(envoy, now)
    if id == art.SHIELD:
        return art.shield(run, envoy, now, touched=True)
    return afflict(envoy, "warded", until=now + harm.ROUND) if id == art.SPHERE else envoy
