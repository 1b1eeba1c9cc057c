"""What the Art could do some good on between scenes, and the options for using it."""

from collections.abc import Iterator, Sequence
from functools import partial

from gravelight.core.prompts import Option
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.validation.steps import walk
from gravelight.systems.chill import art_use, lore
from gravelight.systems.chill.art_use import ArtTarget
from gravelight.systems.chill.catalog import DISCIPLINES, SENSE
from gravelight.systems.chill.remedies import option, routine
from gravelight.systems.chill.rules import art
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.harm import ROUND
from gravelight.systems.chill.steps.check import CheckStep
from gravelight.systems.chill.timekeeping import spend_moments
from gravelight.systems.chill.world import world


class _UseTheArt(Action):
    discipline: str

    def run(self, run: Run) -> None:
        among = _useful_targets(run, self.discipline)
        if willing := art_use.users(run, self.discipline, among):
            art_use.perform(run, self.discipline, willing, among)
            spend_moments(run, ROUND)


ROUTINES = {f"party:{id}": routine(_UseTheArt, discipline=id) for id in DISCIPLINES}


def options(run: Run) -> Iterator[Option]:
    party = world(run).party
    for id in dict.fromkeys(each.id for envoy in party for each in envoy.art):
        among = _useful_targets(run, id)
        if among and (able := art_use.users(run, id, among)):
            best = max(able, key=lambda each: art.chance(each, id))
            open = art_use.allowed_targets(run, best, id, among)
            label = DISCIPLINES[id].name
            if id == art.DREAM:
                label = "Sleep until dawn, and seek a dream"
            elif open[0].label:
                label += f": {open[0].label}" if len(open) == 1 else "…"
            needy = [e for e in party if any(each.subject == e.id for each in open)]
            detail = f"{best.short_name} {art.odds_and_cost(best, id)}"
            yield option(id, label, detail, advised=_is_wise(id, needy, party))


def _is_wise(id: str, needy: Sequence[Envoy], party: Sequence[Envoy]) -> bool:
    if id == art.STAMINA:
        return any(each.body.lost_to_wounds or art.needs_restoring(each) for each in needy)
    if id == art.SHIELD:
        return any(each.kind != "influenced" for envoy in party for each in art.subjections(envoy))
    return id == art.WILLPOWER


def _useful_targets(run: Run, id: str) -> list[ArtTarget]:
    """List what the discipline would do some good on. With nothing, it is not offered."""
    party = world(run).party
    if id in art.RESTORATIONS:
        return art_use.patients(run, id)
    if id == art.PERCEPTION:
        if not (_tests_perception(run) or any(each.has("blurred") for each in party)):
            return []
        could_gain = sum(each.able and not each.has("keen-eyed") for each in party)
        return [ArtTarget()] if could_gain > 1 else []
    if id == art.SHIELD:
        exposed = run.node.safe is False and not any(each.has("shielded") for each in party)
        return [ArtTarget()] if exposed or any(map(art.subjections, party)) else []
    if id == art.DREAM and not run.node.safe:
        return []
    shown = (each for each in art_use.open_visions(run) if each.art == id)
    found = [
        ArtTarget(each.subject, each.label, partial(art_use.show, run, each)) for each in shown
    ]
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


def _dreams(run: Run) -> Iterator[ArtTarget]:
    """Yield what a dream could tell of each creature at large, for when there is no vision."""
    for creature in lore.encountered(run):
        topics = [fact.topic for fact in lore.unlearnt(run, creature)]
        at_large = creature.entry not in world(run).destroyed
        if topics and at_large and creature.traits.nature == "unknown":
            topic = "end" if "end" in topics else topics[0]
            yield ArtTarget(reveal=partial(_dream_of, run, creature.entry, topic))


def _dream_of(run: Run, id: str, topic: str) -> None:
    run.note("The dream is all riddles and bad puns, but by morning its sense is plain.", "good")
    run.note(f"The bestiary has more under: {lore.TOPICS[topic]}.", "good")
    lore.study(run, id, [topic])
