"""Asking S.A.V.E. for things. The party gets on with the case until they come."""

from collections.abc import Iterator, Sequence

from gravelight.core.events import Note
from gravelight.core.prompts import Option
from gravelight.engine.attempts import answers
from gravelight.engine.attempts.menu import submenu
from gravelight.engine.attempts.scopes import Aim
from gravelight.engine.run import Run
from gravelight.engine.steps.base import Action, Again, Branch, Call, Next
from gravelight.story.clock import MINUTE, Span, in_words
from gravelight.story.validation.expressions import Expression
from gravelight.systems.chill import goods
from gravelight.systems.chill.at_will.deed import REPORTED, Deed, money, say, words
from gravelight.systems.chill.at_will.studies import EVERYTHING
from gravelight.systems.chill.at_will.topics import Topic, learn_of, topic, with_answered
from gravelight.systems.chill.goods import preparations, prepare
from gravelight.systems.chill.people.headquarters import CONTACTS, MONEY, AidStep, funds_left
from gravelight.systems.chill.rules.beings import Envoy
from gravelight.systems.chill.rules.keys import SUCCESS
from gravelight.systems.chill.rules.preparations import Parcel
from gravelight.systems.chill.world import world

INFORMATION, EQUIPMENT = "information", "equipment"
REMITTANCE = 1_000


def lacking(run: Run, id: str) -> list[Envoy]:
    party = world(run).party
    return [e for e in party if e.able and goods.BOUGHT + id not in goods.held_by(run, e.id)]


def hand_out(run: Run, id: str) -> None:
    """Give the thing to an envoy who has none: by default the lead, or the next after them."""
    if among := lacking(run, id):
        first = next((each for each in among if each.id == run.lead.id), among[0])
        taker = run.choose_member("Who carries it?", among, best=lambda: first, is_routine=True)
        goods.give(run, taker.id, id)
        run.tell(Note(f"{taker.short_name} has: {goods.name_of(id)}", "good"))


def _aid(service: str, delay: Span | None = None) -> AidStep:
    amount = Expression.constant(REMITTANCE) if service == MONEY else None
    return AidStep.model_construct(aid=service, sum=amount, delay=delay, **REPORTED)


class Write(Deed):
    takes, is_an_errand = 15 * MINUTE, True

    def __init__(self, service: str) -> None:
        self.service = service

    def bar(self, run: Run, aim: Aim) -> str:
        if all(each.dismissed for each in world(run).party if each.alive):
            return "S.A.V.E. has dismissed you"
        if any((e.service, e.about) == (self.service, aim.about) for e in preparations(run).post):
            return "already sent for"
        if self.service == MONEY and funds_left(run) < REMITTANCE:
            return "S.A.V.E. can spare no more"
        has_none = self.service != EQUIPMENT or lacking(run, aim.about)
        return "" if has_none else "everyone has one"

    def terms(self, run: Run, aim: Aim) -> str:
        return f"comes in {in_words(_aid(self.service).duration().seconds)}"

    def conclude(self, run: Run, aim: Aim, outcome: str) -> None:
        written, delay = answers.answered(run), _aid(self.service).duration().seconds
        parcel = Parcel(
            self.service, run.state.clock + delay, aim.about, written.owner if written else ""
        )
        prepare(run, post=(*preparations(run).post, parcel))
        say(run, "post", "sent", delay=in_words(delay))


class OpenThePost(Action):
    """Opens one parcel each time that it is run, until none is due."""

    def run(self, run: Run) -> Next:
        parcel = next((e for e in preparations(run).post if e.due <= run.state.clock), None)
        if parcel is None:
            return None
        prepare(run, post=tuple(each for each in preparations(run).post if each is not parcel))
        is_answered = parcel.answer in run.adventure.owners
        if parcel.service == EQUIPMENT:
            hand_out(run, parcel.about)
        elif parcel.service == MONEY or (parcel.service == CONTACTS and not is_answered):
            run.move_frame(run.frame.index)  # the step takes a frame with no progress as its start
            if (
                _aid(parcel.service, Span(0)).run(run) == Branch(SUCCESS)
                and parcel.service == MONEY
            ):
                goods.earn(run, REMITTANCE)
        elif not is_answered:
            about = topic(run, parcel.about)
            say(run, "post", "reply", what=about.name)
            if not (about.section == "creatures" and learn_of(run, about.id, EVERYTHING)):
                say(run, "post", "nothing")
        return Call(parcel.answer, resume=True) if is_answered else Again()


OPEN = (OpenThePost.model_construct(),)
DEEDS: dict[str, Deed] = {
    "save-information": Write(INFORMATION),
    "save-gear": Write(EQUIPMENT),
    "save-money": Write(MONEY),
    "save-contacts": Write(CONTACTS),
}


def entries(run: Run, known: Sequence[Topic]) -> Iterator[Option]:
    def about(id: str, names: dict[str, str]) -> Option:
        listed = (DEEDS[id].entry(run, Aim(id, about=each), names[each]) for each in names)
        summary, empty = DEEDS[id].terms(run, Aim(id)), "you have come across nothing yet"
        return submenu(f"{id}…", words(id)["label"], listed, summary, if_empty=empty)

    cases = [each for each in known if each.section != "items"]
    topics = {each.id: each.name for each in with_answered(run, cases, "save-information")}
    lent = {id: goods.name_of(id) for id, price in goods.prices().items() if price is None}
    ways = (
        about("save-information", topics),
        about("save-gear", lent),
        DEEDS["save-money"].entry(run, Aim("save-money"), f"For {money(run, REMITTANCE)}"),
        DEEDS["save-contacts"].entry(run, Aim("save-contacts")),
    )
    yield submenu("save", "Ask S.A.V.E.", ways, "for information, gear, money or names")
