"""Finding out about a topic: from memory, from books, or from the people round about."""

from collections.abc import Iterator, Sequence

from gravelight.core.prompts import Option
from gravelight.engine.attempts.menu import submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action
from gravelight.story.clock import HOUR
from gravelight.systems.chill import bestiary, lore, unscripted
from gravelight.systems.chill.at_will import rolls, scene
from gravelight.systems.chill.at_will.deed import Deed, say, words
from gravelight.systems.chill.at_will.topics import Topic, learn_of, topic, with_answered
from gravelight.systems.chill.catalog import methods_of
from gravelight.systems.chill.facts import journal
from gravelight.systems.chill.facts.casebook import casebook
from gravelight.systems.chill.facts.tables import facts, is_a_legend
from gravelight.systems.chill.fight.asides import PHOTOGRAPHED
from gravelight.systems.chill.rules.casework.methods import Result, legend_parts_found
from gravelight.systems.chill.rules.keys import FAILURE
from gravelight.systems.chill.world import envoy_named, world

LORE = "legend-lore"
WITH_A_PHOTOGRAPH = 20
_SKILLS = {
    "subjects": ("history", "anthropology", LORE, "geography", "antiques", "art-criticism"),
    "creatures": (LORE, "anthropology", "history", "biology", "art-criticism"),
    "people": ("journalism", "history"),
    "items": ("antiques", "art-criticism", "history", "anthropology"),
}
_FOLKLORE = ("wards", "habits", "defence")  # of a creature: what any scholar can come by
EVERYTHING = ("wards", "end", "habits", "defence", "attack", "ways")


class _Study(Deed):
    method_of: str

    def step(self, run: Run, aim: Aim) -> Action:
        about = topic(run, aim.about)
        skills = _SKILLS.get(about.section, _SKILLS["subjects"])
        if self.method_of == "research":
            skills = tuple(dict.fromkeys((*skills, "journalism")))
        if self._hearsay(run, about) and any(e.able and e.skill(LORE) for e in world(run).party):
            skills = (LORE,)
        kind = (
            bestiary.creature(run.adventure, about.id).kind if about.section == "creatures" else ""
        )
        bonus = WITH_A_PHOTOGRAPH if world(run).unseen.knows(kind, PHOTOGRAPHED) else 0
        return rolls.task(run, aim, self.method_of, *skills, bonus=bonus)

    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        about = topic(run, aim.about)
        if outcome == FAILURE or not (
            self._finds(run, about, outcome) or unscripted.tell_of_a_find(run, aim.attempt)
        ):
            say(run, aim.attempt, "nothing")

    def _finds(self, run: Run, about: Topic, outcome: str) -> bool:
        results = methods_of(self.method_of)[LORE].results
        knows_lore = envoy_named(run, run.actor.id).skill(LORE)
        if about.section == "creatures" and outcome in results:
            headings = EVERYTHING if knows_lore else _FOLKLORE
            return learn_of(run, about.id, headings, results[outcome].facts or None)
        if knows_lore and outcome in results and self._sift(run, about, results[outcome]):
            return True
        return scene.point_to(run, lambda step: getattr(step, "topic", None) == about.id)

    def _hearsay(self, run: Run, about: Topic) -> list[str]:
        """List the parts of a legend that the party has heard, and cannot yet judge."""
        if about.section != "subjects" or not is_a_legend(run, about.id):
            return []
        heard = (id for id in casebook(run).found if id not in casebook(run).sifted)
        return [id for id in heard if id in facts(run) and facts(run)[id].subject == about.id]

    def _sift(self, run: Run, about: Topic, result: Result) -> bool:
        heard = self._hearsay(run, about)
        false = [id for id in heard if facts(run)[id].untrue]
        settled = legend_parts_found(result, [id for id in heard if id not in false], false)
        return journal.find(run, settled, sifted=True)


class Recall(_Study):
    method_of = "inquire"


class Research(_Study):
    method_of, is_an_errand = "research", True


class AskAround(Deed):
    """An hour's gossip. A full investigation is a choice, which an author writes."""

    takes, is_an_errand, needs = HOUR, True, ("speech",)

    def step(self, run: Run, aim: Aim) -> Action:
        return rolls.check(run, aim, "personality", "investigation", "journalism")

    def tell(self, run: Run, aim: Aim, outcome: str) -> None:
        super().tell(run, aim, outcome)
        if outcome != FAILURE:
            scene.point_to(run, scene.tests("investigation", "journalism"))


DEEDS: dict[str, Deed] = {"recall": Recall(), "research": Research(), "ask-around": AskAround()}


def entries(run: Run, known: Sequence[Topic]) -> Iterator[Option]:
    met = [topic(run, each.entry) for each in lore.encountered(run)]  # books have more on these

    def by_topic(id: str, *first: Option) -> Option:
        topics = with_answered(run, known if id == "ask-around" else [*known, *met], id)
        listed = (DEEDS[id].entry(run, Aim(id, about=each.id), each.name) for each in topics)
        return submenu(
            f"{id}…",
            words(id)["label"],
            (*first, *listed),
            words(id)["summary"],
            question=f"{words(id)['label']}: about what?",
            if_empty="you have come across nothing yet",
        )

    gossip = DEEDS["ask-around"].entry(run, Aim("ask-around"), "Whatever people are saying")
    ways = (by_topic("recall"), by_topic("research"), by_topic("ask-around", gossip))
    yield submenu("find-out", "Find out", ways, "recall, research, ask around")
