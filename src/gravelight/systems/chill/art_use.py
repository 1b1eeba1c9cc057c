"""Using the Art outside a fight."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import cast

from gravelight.core.frozen import frozen, replace
from gravelight.core.line_prompt import ASIDE
from gravelight.core.prompts import Option, OptionPrompt
from gravelight.engine.run import Run
from gravelight.systems.chill import unscripted
from gravelight.systems.chill.rules import art, harm
from gravelight.systems.chill.rules.afflicting import afflict
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.fight.battle import OpenVision
from gravelight.systems.chill.tables import Vision
from gravelight.systems.chill.world import change, put, world


@frozen
class ArtTarget:
    """Something to use a discipline on. `subject` is what its daily limit is counted against."""

    subject: str = ""
    label: str = ""
    reveal: Callable[[], None] | None = None


def open_visions(run: Run) -> Iterator[OpenVision]:
    """Yield the story's visions that are open, and have not been seen."""
    visions: Mapping[str, Vision] = run.adventure.system_tables["visions"]
    for id, vision in visions.items():
        if id not in world(run).unseen.visions and run.holds(vision.when):
            label = f"{vision.subject}, “{vision.words}”" if vision.words else vision.subject
            yield OpenVision(
                id, vision.art, vision.subject, label, partial(vision.text.paragraphs, run)
            )


def show(run: Run, vision: OpenVision) -> None:
    unseen = world(run).unseen
    change(run, unseen=replace(unseen, visions=(*unseen.visions, vision.id)))
    run.tell(*vision.paragraphs())


def patients(run: Run, id: str) -> list[ArtTarget]:
    party = world(run).party
    return [ArtTarget(each.id, each.short_name) for each in party if art.would_restore(each, id)]


def users(run: Run, id: str, among: Sequence[ArtTarget]) -> list[Envoy]:
    return [
        each for each in world(run).party if each.able and allowed_targets(run, each, id, among)
    ]


def allowed_targets(run: Run, user: Envoy, id: str, among: Sequence[ArtTarget]) -> list[ArtTarget]:
    party, now = world(run).party, run.state.clock
    return [each for each in among if art.may_try(user, party, id, each.subject, now)]


def perform(run: Run, id: str, willing: Sequence[Envoy], among: Sequence[ArtTarget]) -> bool:
    """Use a discipline, asking who, on whom and at what cost. Return whether it worked."""
    best = partial(max, willing, key=lambda each: art.chance(each, id))
    decides = id in (*art.COSTLY, art.DREAM)  # who pays for it is the player's to say
    user = cast(
        Envoy,
        run.choose_member(
            "Who tries?", willing, partial(art.odds_and_cost, id=id), best, is_routine=not decides
        ),
    )
    target = _choose(run, allowed_targets(run, user, id, among))
    if run.script.is_free and decides:  # no choice has shown the cost beforehand
        terms = f"{user.short_name}'s chance is {art.odds_and_cost(user, id)}"
        run.note(f"{terms}. Any Willpower spent on the odds is extra.", topic=ASIDE)
    spent = int(art.ask_what_to_spend(run, user, id))
    user = art.spend(run, user, spent)
    user, worked = art.practise(run, user, id, target.subject, spent, run.state.clock)
    put(run, user)
    run.update(actor=user.id)
    if worked and target.reveal:
        target.reveal()
    elif worked:
        for envoy in world(run).party:
            put(run, _affected(run, envoy, user, id, target))
    if run.script.is_free and not (worked and target.reveal):
        unscripted.tell_of_the_art(run, id, worked=worked)
    return worked


def _choose(run: Run, among: Sequence[ArtTarget]) -> ArtTarget:
    if len(among) == 1:
        return among[0]
    ids = [each.subject for each in among]
    ids = ids if len(set(ids)) == len(ids) else [each.label for each in among]
    options = tuple(Option(id, each.label) for id, each in zip(ids, among, strict=True))
    dire = (e.id for e in world(run).party if e.id in ids and art.needs_restoring(e))
    return among[
        ids.index(run.ask(lambda: OptionPrompt("On whom?", options, lambda: next(dire, ids[0]))))
    ]


def _affected(run: Run, envoy: Envoy, user: Envoy, id: str, target: ArtTarget) -> Envoy:
    now = run.state.clock
    if not envoy.alive or envoy.fled:
        return envoy
    if id in art.RESTORATIONS and envoy.id == target.subject:
        return art.restore(run, envoy, user, id, now)
    if id == art.PERCEPTION and envoy.id != user.id:
        return art.raise_perception(envoy, now)
    if id == art.SHIELD:
        return art.shield(run, envoy, now, touched=True)
    return afflict(envoy, "warded", until=now + harm.ROUND) if id == art.SPHERE else envoy
